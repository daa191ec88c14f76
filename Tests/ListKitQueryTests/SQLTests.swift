import Foundation
import ListKitSQL
import Testing

/// The shape of literals. Playgrounds/Orders runs them, and tables, in both databases.
@Suite struct SQLTests {
    @Test(arguments: [ListSQL.Dialect.sqlite, .postgres]) func aClientsTextIsOnlyEverBound(dialect: ListSQL.Dialect)
        throws
    {
        let text = "';drop/**/table%_"
        let query = try schema.all.filter(\.assignee, in: [text]).filter(ListFilter("customer", .contains, [text]))
        let sql: ListSQL = "UPDATE orders SET customer = \(text), status = \(Status.paid) WHERE \(query.matching(text))"
        let statement = sql.statement(dialect)
        #expect(!statement.text.contains("drop"))
        #expect(statement.values.starts(with: [text, "paid", text, text].map { .text($0) }))
    }

    @Test func eachValueHasAFormThatEveryDriverBinds() {
        let (day, price) = (Date(timeIntervalSince1970: 86_400), Decimal(5) / 2)
        let sql: ListSQL = "VALUES (\(7), \(true), \(day), \(price), \(nil as Int?))"
        let sqlite = sql.statement(.sqlite)
        #expect(sqlite.values == [.integer(7), .integer(1), .text("1970-01-02 00:00:00.000"), .real(2.5)])
        #expect(sqlite.parts.joined(separator: "?") == "VALUES (?, ?, ?, ?, NULL)")
        let casts = "VALUES ($1::bigint, $2::text::boolean, $3::text::timestamptz, $4::text::numeric, NULL)"
        #expect(sql.statement(.postgres).text == casts)
    }
}
