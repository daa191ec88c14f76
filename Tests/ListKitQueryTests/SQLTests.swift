import Foundation
import ListKitSQL
import Testing

/// The shape of the statements. Playgrounds/Orders runs them in both databases.
@Suite struct SQLTests {
    /// The statement for the second page of a query.
    func statement(_ query: ListQuery<Order>, _ dialect: ListSQL.Dialect) async throws -> ListSQL.Statement? {
        let cursor = try await collection(12).source.page(for: PageRequest().asking(query)).next
        let seen = Locked<ListSQL.Statement?>(nil)
        let source = ListSource.queries(schema, pageSize: 5) { request in
            seen.withLock { $0 = request.sql(dialect, from: "orders", where: "shop = \(70) OR shop = \(71)") }
            return request.page([])
        }
        _ = try await source.page(for: PageRequest(cursor: cursor).asking(query))
        return seen.withLock { $0 }
    }

    @Test func aKeysetIsOneRangeOfAnIndexAtATime() async throws {
        let query = schema.all.sorted(by: \.cents, descending: true)
        let postgres = """
            SELECT * FROM orders WHERE (shop = $1::bigint OR shop = $2::bigint) AND 1 = 1 \
            AND ("cents", "id") < ($3::bigint, $4::bigint) ORDER BY "cents" DESC, "id" DESC LIMIT 6
            """
        #expect(try await statement(query, .postgres)?.text == postgres)
        let sqlite = try #require(await statement(query, .sqlite))
        #expect(sqlite.text.contains("AND (`cents`) < (?) UNION ALL") && !sqlite.text.contains("NULLS"))
        #expect(sqlite.values == [70, 71, 500, 70, 71, 500, 5].map { .integer($0) })
        #expect(sqlite.parts.joined(separator: "?") == sqlite.text)
    }

    @Test(arguments: [ListSQL.Dialect.sqlite, .postgres]) func aClientsTextIsOnlyEverBound(dialect: ListSQL.Dialect)
        throws
    {
        let text = "';drop/**/table%_"
        let query = try schema.all.filter(\.assignee, in: [text]).filter(ListFilter("customer", .contains, [text]))
        let sql: ListSQL = "UPDATE orders SET customer = \(text), status = \(Status.paid) WHERE \(query.matching(text))"
        let statement = sql.statement(dialect)
        #expect(!statement.text.contains("drop") && !statement.text.contains("LIKE"))
        #expect(statement.values == [text, "paid", text, text, text].map { .text($0) })
    }

    @Test func anOrderNamesItsIndex() {
        let query = schema.all.sorted(by: \.cents, descending: true)
        let expected = "CREATE INDEX IF NOT EXISTS `orders_by_shop_cents_id` ON `orders` (`shop`, (`cents`), (`id`))"
        #expect(query.indexSQL(.sqlite, on: "orders", after: ["shop"]) == expected)
        let filtered = query.filter(\.id, in: [1, 2]).filter(\.status, in: [.open]).indexSQL(.postgres, on: "orders")
        #expect(filtered.hasSuffix(#"(("status"::text COLLATE "C"), ("cents"), ("id"))"#))
        let table = String(repeating: "é", count: 30)
        let names = [query, query.sorted(by: \.status)].map {
            $0.indexSQL(.postgres, on: table).split(separator: "\"")[1]
        }
        #expect(names[0] != names[1] && names.allSatisfy { $0.utf8.count <= 63 })
        let optional = schema.all.sorted(by: \.assignee, descending: true).indexSQL(.postgres, on: "orders")
        #expect(optional.hasSuffix(#"(("assignee"::text COLLATE "C") DESC NULLS LAST, ("id") DESC)"#))
    }
}
