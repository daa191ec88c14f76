import CPostgres
import Foundation
import ListKitSQL

/// A connection through libpq, with values sent and read as text.
///
/// It is safe to share, as the lock guards the connection. Each C pointer is used only while its result lives.
final class Postgres: Driver, @unchecked Sendable {
    /// Where a table that servers share is kept, apart from any of the user's own.
    static let schema: String = "listkit_example"

    let dialect: ListSQL.Dialect = .postgres
    private let lock: NSLock = NSLock()
    private let address: String
    private var connection: OpaquePointer?

    init(_ address: String) throws {
        self.address = address
        try connect()
    }

    deinit { PQfinish(connection) }

    private var error: DatabaseError { DatabaseError(String(cString: PQerrorMessage(connection))) }

    private func connect() throws {
        PQfinish(connection)
        connection = PQconnectdb(address)
        guard PQstatus(connection) == CONNECTION_OK, PQsetClientEncoding(connection, "UTF8") == 0 else { throw error }
        let settings = "SET client_min_messages = warning; SET temp_buffers = '256MB'; SET search_path = \(Self.schema)"
        PQclear(PQexec(connection, settings))
    }

    /// `LISTEN` has committed when this returns, so nothing that is read afterwards can miss a write.
    func listen() throws -> ChangedIDs {
        let listener = try Postgres(address)
        try listener.run("LISTEN orders")
        let (ids, continuation) = ChangedIDs.make()
        let isWanted = StateSubject(true)
        continuation.onTermination = { _ in isWanted.send(false) }
        Thread.detachNewThread {
            do {
                while isWanted.value { for id in try listener.nextNotifications() { continuation.send(id) } }
            } catch {
                continuation.finish(throwing: error)
            }
        }
        return ids
    }

    /// Waits up to five seconds. Only the thread that `listen` starts uses this connection.
    private func nextNotifications() throws -> [Int] {
        var socket = pollfd(fd: PQsocket(connection), events: Int16(POLLIN), revents: 0)
        // A connection that is only read would never find out that its server has gone without a word.
        if poll(&socket, 1, 5_000) == 0 { PQclear(PQexec(connection, "SELECT 1")) }
        guard PQconsumeInput(connection) == 1, PQstatus(connection) == CONNECTION_OK else { throw error }
        var ids: [Int] = []
        while let notification = PQnotifies(connection) {
            ids.append(atol(notification.pointee.extra))
            PQfreemem(notification)
        }
        return ids
    }

    func rows(_ sql: String, _ values: [ListSQL.Value]) throws -> [[ListSQL.Value?]] {
        let copies = values.map { strdup(Self.text(of: $0)) }
        defer { for copy in copies { free(copy) } }
        return try lock.withLock {
            if PQstatus(connection) != CONNECTION_OK { try connect() }
            let texts = copies.map { UnsafePointer($0) }
            // A string has the type `text`, as it does in drivers that send binary values. The rest have casts.
            let types = values.map { value -> Oid in if case .text = value { 25 } else { 0 } }
            let result = PQexecParams(connection, sql, Int32(values.count), types, texts, nil, nil, 0)
            defer { PQclear(result) }
            guard [PGRES_TUPLES_OK, PGRES_COMMAND_OK].contains(PQresultStatus(result)) else { throw error }
            return (0..<PQntuples(result)).map { row in
                (0..<PQnfields(result)).map { column in
                    PQgetisnull(result, row, column) == 1
                        ? nil : .text(String(cString: PQgetvalue(result, row, column)))
                }
            }
        }
    }

    func run(script: String) throws {
        try lock.withLock {
            let result = PQexec(connection, script)
            defer { PQclear(result) }
            guard [PGRES_TUPLES_OK, PGRES_COMMAND_OK].contains(PQresultStatus(result)) else { throw error }
        }
    }

    private static func text(of value: ListSQL.Value) -> String {
        switch value {
        case .integer(let whole): whole.description
        case .real(let number): number.description
        case .text(let text): text
        case .blob(let bytes): "\\x" + bytes.map { String(256 + Int($0), radix: 16).dropFirst() }.joined()
        }
    }
}
