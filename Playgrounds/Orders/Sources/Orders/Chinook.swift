import Foundation
import ListKitSQL

/// An invoice of Luis Rocha's Chinook database, with some of its customer's columns.
struct Invoice: Identifiable, Decodable, Equatable {
    let id: Int
    var customer: String
    var date: Date
    var city: String?
    var state: String?
    var country: String?
    var total: Decimal
    var agent: Int?
}

/// Chinook as it comes. Its names are like `InvoiceDate` in SQLite, and like `invoice_date` in PostgreSQL.
struct Chinook {
    let db: any Driver
    let schema: ListSchema<Invoice>
    let join: ListSQL
    let invoices: ListSQL.Table<Invoice>

    /// Loads it from a folder that has `sqlite.sql` and `postgres.sql`, into tables that go with the connection.
    /// `total` has the options of that field.
    init(_ db: any Driver, from folder: String, total: [ListFieldOption] = []) throws {
        let file = URL(fileURLWithPath: folder).appendingPathComponent(
            db.dialect == .sqlite ? "sqlite.sql" : "postgres.sql")
        let script = try String(contentsOf: file, encoding: .utf8)
        // The script for PostgreSQL starts by making a database, and connecting to that.
        let tables = script.split(separator: #"\c chinook;"#).last ?? ""
        if db.dialect == .postgres { try db.run("SET search_path = pg_temp") }
        try db.run(script: String(tables))

        let name = { Self.name($0, in: db.dialect) }
        self.db = db
        schema = ListSchema([
            .field("id", \.id, sql: name("invoice_id")),
            .field("customer", \.customer, [.searched], sql: name("last_name")),
            .field("date", \.date, sql: name("invoice_date")),
            .field("city", \.city, sql: name("billing_city")),
            .field("state", \.state, sql: name("billing_state")),
            .field("country", \.country, [.faceted], sql: name("billing_country")),
            .field("total", \.total, total),
            .field("agent", \.agent, [.faceted], sql: name("support_rep_id")),
        ])
        join = "invoice JOIN customer USING (\(trusted: name("customer_id")))"
        invoices = ListSQL.Table(schema, in: db.database, from: join)
    }

    static func name(_ name: String, in dialect: ListSQL.Dialect) -> String {
        dialect == .sqlite ? name.replacing("_", with: "") : name
    }
}
