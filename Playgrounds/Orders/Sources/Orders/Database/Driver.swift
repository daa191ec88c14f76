import ListKitSQL

/// Just enough of a driver for this example: one connection, whose calls block.
/// A real backend uses GRDB, SQLKit or PostgresNIO.
protocol Driver: Sendable {
    var dialect: ListSQL.Dialect { get }

    func rows(_ sql: String, _ values: [ListSQL.Value]) throws -> [[ListSQL.Value?]]

    /// Runs several statements, which have no values.
    func run(script: String) throws

    /// Starts listening for the id of each order that is written or deleted.
    func listen() throws -> ChangedIDs
}

typealias ChangedIDs = AsyncThrowingStream<Int, any Error>

extension ChangedIDs {
    static func make() -> (stream: ChangedIDs, continuation: Continuation) {
        makeStream(bufferingPolicy: .bufferingOldest(1_000))
    }
}

extension ChangedIDs.Continuation {
    /// Ends the stream if its reader is far behind. Its relay then starts again, and has every view reload.
    func send(_ id: Int) {
        if case .dropped = yield(id) { finish(throwing: DatabaseError("Too many orders changed to read each.")) }
    }
}

extension Driver {
    var database: ListSQL.Database { ListSQL.Database(dialect) { try rows($0.text, $0.values) } }

    @discardableResult
    func run(_ sql: ListSQL) throws -> [[ListSQL.Value?]] {
        let statement = sql.statement(dialect)
        return try rows(statement.text, statement.values)
    }
}

struct DatabaseError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}
