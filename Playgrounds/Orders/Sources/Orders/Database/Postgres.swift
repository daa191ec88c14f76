import CPostgres
import Foundation
import ListKitSQL

/// A connection through libpq, with values sent and read as text.
///
/// It is safe to share, as the lock guards the connection. Each C pointer is used only while its result lives.
final class Postgres: Database, @unchecked Sendable {
    private struct Cursor: Row {
        let result: OpaquePointer?
        let index: Int32

        func text(_ column: Int32) -> String? {
            PQgetisnull(result, index, column) == 1 ? nil : String(cString: PQgetvalue(result, index, column))
        }

        func integer(_ column: Int32) -> Int { atol(PQgetvalue(result, index, column)) }
    }

    let dialect: ListSQL.Dialect = .postgres
    private let lock: NSLock = NSLock()
    private var connection: OpaquePointer?

    init(_ address: String) throws {
        connection = PQconnectdb(address)
        guard PQstatus(connection) == CONNECTION_OK, PQsetClientEncoding(connection, "UTF8") == 0 else {
            throw DatabaseError(String(cString: PQerrorMessage(connection)))
        }
        try run("SET client_min_messages = warning")
        try run("SET temp_buffers = '256MB'")
    }

    deinit { PQfinish(connection) }

    func read<Value>(_ sql: String, _ values: [ListSQL.Value], _ decode: (any Row) throws -> Value) throws -> [Value] {
        let copies = values.map { strdup(Self.text(of: $0)) }
        defer { for copy in copies { free(copy) } }
        return try lock.withLock {
            let texts = copies.map { UnsafePointer($0) }
            let result = PQexecParams(connection, sql, Int32(values.count), nil, texts, nil, nil, 0)
            defer { PQclear(result) }
            guard [PGRES_TUPLES_OK, PGRES_COMMAND_OK].contains(PQresultStatus(result)) else {
                throw DatabaseError(String(cString: PQerrorMessage(connection)))
            }
            return try (0..<PQntuples(result)).map { try decode(Cursor(result: result, index: $0)) }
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
