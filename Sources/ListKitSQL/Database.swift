import ListKit

extension ListSQL {
    /// A database, reached through one closure that runs a statement with your own driver.
    ///
    /// ```swift
    /// let db = ListSQL.Database(.sqlite) { sql in [sql.values] }  // Yours binds the values, and gives the rows.
    /// print(try await db.run("SELECT \(7)") == [[.integer(7)]])  // true
    /// ```
    public struct Database: Sendable {
        /// Its way of writing SQL.
        public let dialect: Dialect
        private let driver: @Sendable (Statement) async throws -> [[Value?]]

        /// Makes a database.
        ///
        /// - Parameters:
        ///   - dialect: Which one it is.
        ///   - driver: Runs a statement, which may write, on any connection, and gives all its rows. `nil` is `NULL`.
        ///     From SQLite, give each value as it is stored. From PostgreSQL, give its text: a table selects no other
        ///     type.
        public init(_ dialect: Dialect, _ driver: @escaping @Sendable (Statement) async throws -> [[Value?]]) {
            self.dialect = dialect
            self.driver = driver
        }

        /// Runs a statement of your own, and gives its rows.
        @discardableResult
        public func run(_ sql: ListSQL) async throws -> [[Value?]] { try await driver(sql.statement(dialect)) }

        /// Runs a statement whose rows have `width` columns, and holds the driver to that.
        func rows(_ sql: ListSQL, width: Int) async throws -> [[Value?]] {
            let rows = try await run(sql)
            guard let odd = rows.first(where: { $0.count != width }) else { return rows }
            throw ListFailure(lasting: "The driver gave a row of \(odd.count) columns for a statement with \(width).")
        }

        /// The same for rows that are wanted as text. `NULL` is empty.
        func texts(_ sql: ListSQL, width: Int) async throws -> [[String]] {
            try await rows(sql, width: width).map { row in row.map { $0?.text ?? "" } }
        }
    }
}

extension ListFailure {
    /// A fault in a table or its declaration, which trying again will not mend. Clients do not see its message.
    init(lasting message: String) {
        self.init(message: message, isRetryable: false)
    }
}
