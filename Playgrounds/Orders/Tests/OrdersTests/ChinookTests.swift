import Foundation
import ListKitSQL
import ListKitWeb
import Testing

@testable import Orders

/// Chinook's published answers, from its own scripts with no column changed.
@Suite(.needsSamples) struct ChinookTests {
    func load(_ engine: Engine) throws -> Chinook {
        try Chinook(engine.open(), from: #require(Engine.samples) + "/chinook", total: [.summed])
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

    @Test(arguments: Engine.available) func groupsByCountryAndMonthAreThoseOfPlainSQL(engine: Engine) async throws {
        let chinook = try load(engine)
        let name = { Chinook.name($0, in: chinook.db.dialect) }
        let month = engine == .sqlite ? "strftime('%Y-%m', invoicedate)" : "to_char(invoice_date, 'YYYY-MM')"
        func plain(by keys: String...) throws -> [String] {
            let sql: ListSQL = """
                SELECT \(trusted: keys.joined(separator: " || '/' || ")) || ' ' || COUNT(*) || ' ' \
                || CAST(ROUND(SUM(total) * 100) AS integer) FROM invoice GROUP BY \(trusted: keys.joined(separator: ", "))
                """
            return try chinook.db.run(sql).compactMap { $0[0].text }.sorted()
        }
        let all = chinook.schema.all
        let cases = [
            (all.grouped(by: \.country), try plain(by: name("billing_country")), 24),
            (all.grouped(by: \.date, per: .month), try plain(by: month), 60),
            (
                all.grouped(by: \.country).thenGrouped(by: \.date, per: .month),
                try plain(by: name("billing_country"), month), 319
            ),
        ]
        let rows = try await chinook.invoices.rows(all)
        for (query, expected, count) in cases {
            #expect(expected.count == count)
            let sources = [chinook.invoices.source, ListCollection(rows, schema: chinook.schema).source]
            for list in sources.map({ ListService(source: $0) }) + [ListService(rows)] {
                await list.load(query)
                let groups = await list.innermostGroups(depth: query.groups.count - 1).map { row in
                    let path = ([row] + row.ancestors).reversed().map(\.title).joined(separator: "/")
                    return
                        "\(path) \(row.item.as(ListGroup.self)?.count ?? 0) \((row.sum(of: \Invoice.total) ?? 0) * 100)"
                }
                #expect(groups.sorted() == expected)
                #expect(list.snapshot.sum(of: \Invoice.total) == Decimal(string: "2328.6"))
            }
        }
    }

    @Test(arguments: Engine.available) func aSearchFindsTheWayToAnEmployee(engine: Engine) async throws {
        struct Employee: Identifiable, Decodable {
            let id: Int
            let boss: Int?
            let name: String
        }
        let db = try load(engine).db
        let name = { Chinook.name($0, in: db.dialect) }
        let schema = ListSchema<Employee>([
            .field("id", \.id, sql: name("employee_id")), .field("boss", \.boss, sql: name("reports_to")),
            .field("name", \.name, [.searched], sql: name("last_name")),
        ])
        let list = ListService(source: ListSQL.Table(schema, in: db.database, from: "employee").tree(parentID: \.boss))
        await list.load(schema.all.matching("king"))
        await list.settled()
        #expect(list.of(Employee.self).visible.map(\.name) == ["Adams", "Mitchell", "King"])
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
