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

    /// The listener has been heard to work when this returns, so nothing that is read afterwards can miss a write.
    func listen() throws -> ChangedIDs {
        let listener = try Postgres(address)
        let echo = UUID().uuidString
        try listener.run(script: "LISTEN orders; LISTEN \"\(echo)\"")
        let (ids, continuation) = ChangedIDs.make()
        // Silence may be a server that has gone, or a pooler that has lent the session to someone else.
        let prove: @Sendable () throws -> Void = { [self] in
            try run("SELECT pg_notify(\(echo), '')")
            guard try listener.passNotifications(to: continuation) else {
                throw DatabaseError("LISTEN hears nothing. It needs a session of its own, and no transaction pooling.")
            }
        }
        try prove()
        let isWanted = StateSubject(true)
        continuation.onTermination = { _ in isWanted.send(false) }
        Thread.detachNewThread {
            do {
                while isWanted.value {
                    if try !listener.passNotifications(to: continuation) { try prove() }
                }
            } catch {
                continuation.finish(throwing: error)
            }
        }
        return ids
    }

    /// Waits up to five seconds for some, and returns whether any came. Only `listen` uses this connection.
    private func passNotifications(to ids: ChangedIDs.Continuation) throws -> Bool {
        var socket = pollfd(fd: PQsocket(connection), events: Int16(POLLIN), revents: 0)
        var hasHeard = false
        while !hasHeard, poll(&socket, 1, 5_000) != 0 {
            guard PQconsumeInput(connection) == 1, PQstatus(connection) == CONNECTION_OK else { throw error }
            while let notification = PQnotifies(connection) {
                if let id = Int(String(cString: notification.pointee.extra)) { ids.send(id) }
                PQfreemem(notification)
                hasHeard = true
            }
        }
        return hasHeard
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
