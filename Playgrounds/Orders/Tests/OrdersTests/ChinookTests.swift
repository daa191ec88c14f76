import Foundation
import ListKitSQL
import ListKitWeb
import Testing

@testable import Orders

/// Chinook's published answers, from its own scripts with no column changed.
@Suite(.needsSamples) struct ChinookTests {
    func load(_ engine: Engine) throws -> Chinook {
        try Chinook(engine.open(), from: #require(Engine.samples) + "/chinook")
    }

    @Test(arguments: Engine.available) func theInvoicesAddUp(engine: Engine) async throws {
        let chinook = try load(engine)
        let (all, invoices) = (chinook.schema.all, chinook.invoices)
        func sum(_ query: ListQuery<Invoice>) async throws -> String {
            let rows = try await invoices.rows(query)
            return "\(rows.count) worth \(rows.map(\.total).reduce(0, +))"
        }
        #expect(try await sum(all) == "412 worth 2328.6")
        #expect(try await sum(all.filter(\.country, in: ["USA"])) == "91 worth 523.06")

        let list = ListEndpoint(invoices)
        let screen = await list.respond(to: "").screen
        #expect(screen.total == 412)
        #expect(screen.facets["country"]?.count == 24)
        #expect(screen.facets["country"]?.first { $0.value == "USA" }?.count == 91)
        #expect(await list.respond(to: "filter[date][gte]=2021-02-01&filter[date][lt]=2021-03-01").screen.total == 7)
        #expect(try await invoices.delete(all.filter(\.country, in: ["Atlantis"])) == 0)
        #expect(try await invoices.update(all.filter(\.country, in: ["USA"]), set: \.total, to: 0.01) == 91)
        #expect(try await sum(all) == "412 worth 1806.45")
    }

    @Test(arguments: Engine.available) func everyOrderIsTheDatabasesOwn(engine: Engine) async throws {
        let chinook = try load(engine)
        let list = ListEndpoint(chinook.invoices)
        let text = engine == .sqlite ? " COLLATE NOCASE" : ""
        let columns = [
            "date": "invoice_date", "total": "total", "agent": "support_rep_id", "state": "billing_state" + text,
            "customer": "last_name" + text,
        ]
        for (field, column) in columns {
            for (sign, direction) in [("", ""), ("-", "DESC")] {
                let order = Chinook.name(
                    "\(column) \(direction) NULLS LAST, invoice_id \(direction)", in: chinook.db.dialect)
                let id = Chinook.name("invoice_id", in: chinook.db.dialect)
                let expected = try chinook.db.ids(
                    "SELECT \(trusted: id) FROM \(sql: chinook.join) ORDER BY \(trusted: order)")
                #expect(try await list.walk("sort=\(sign)\(field)&limit=30") == expected)
                #expect(try await list.walk("sort=\(sign)\(field)&limit=30", backward: true) == expected)
                #expect(try await list.exportedIDs("sort=\(sign)\(field)") == expected)
            }
        }
    }

    @Test(arguments: Engine.available) func theOtherTablesPageWhole(engine: Engine) async throws {
        let db = try load(engine).db
        func count<Value: ListFieldValue & Decodable>(_ table: String, by column: String, as type: Value.Type)
            async throws -> Int
        {
            let name = { Chinook.name($0, in: db.dialect) }
            let schema = ListSchema<Cell<Value>>([
                .field("id", \.id, sql: name(table + "_id")), .field("v", \.v, sql: name(column)),
            ])
            let list = ListEndpoint(ListSQL.Table(schema, in: db.database, from: "\(trusted: name(table))"))
            let ids = try await list.walk("sort=-v&limit=200")
            #expect(Set(ids).count == ids.count)
            return ids.count
        }
        #expect(try await count("invoice_line", by: "unit_price", as: Decimal.self) == 2_240)
        #expect(try await count("track", by: "composer", as: String?.self) == 3_503)
        #expect(try await count("customer", by: "company", as: String?.self) == 59)
        #expect(try await count("employee", by: "birth_date", as: Date?.self) == 8)
    }
}
