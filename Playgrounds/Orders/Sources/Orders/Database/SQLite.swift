import CSQLite
import Foundation
import ListKitSQL

/// A connection to a file, or by default to one that is deleted when it closes.
///
/// It is safe to share, as the lock guards the connection. Each C pointer is used only while its statement lives.
final class SQLite: Driver, @unchecked Sendable {
    let dialect: ListSQL.Dialect = .sqlite
    private let lock: NSLock = NSLock()
    private var connection: OpaquePointer?
    private var listener: ChangedIDs.Continuation?

    init(path: String = "") throws {
        guard sqlite3_open(path, &connection) == SQLITE_OK else {
            throw DatabaseError("SQLite could not open the database.")
        }
    }

    deinit { sqlite3_close(connection) }

    func rows(_ sql: String, _ values: [ListSQL.Value]) throws -> [[ListSQL.Value?]] {
        try lock.withLock {
            func check(_ status: Int32, is expected: Int32 = SQLITE_OK) throws {
                guard status == expected else { throw DatabaseError(String(cString: sqlite3_errmsg(connection))) }
            }
            var prepared: OpaquePointer?
            try check(sqlite3_prepare_v2(connection, sql, -1, &prepared, nil))
            defer { sqlite3_finalize(prepared) }
            for (index, value) in zip(Int32(1)..., values) { try check(Self.bind(value, at: index, in: prepared)) }
            var rows: [[ListSQL.Value?]] = []
            var status = sqlite3_step(prepared)
            while status == SQLITE_ROW {
                rows.append((0..<sqlite3_column_count(prepared)).map { Self.value(at: $0, in: prepared) })
                status = sqlite3_step(prepared)
            }
            try check(status, is: SQLITE_DONE)
            return rows
        }
    }

    func run(script: String) throws {
        try lock.withLock {
            guard sqlite3_exec(connection, script, nil, nil, nil) == SQLITE_OK else {
                throw DatabaseError(String(cString: sqlite3_errmsg(connection)))
            }
        }
    }

    /// The hook runs inside a statement, under the lock, so a row is read again only once that has ended.
    func listen() -> ChangedIDs {
        let (ids, continuation) = ChangedIDs.make()
        lock.withLock {
            listener = continuation
            // Safe: the hook goes with the connection, which this object owns.
            let hook:
                @convention(c) (UnsafeMutableRawPointer?, Int32, UnsafePointer<CChar>?, UnsafePointer<CChar>?, Int64) ->
                    Void = { owner, _, _, _, id in
                        owner.map { Unmanaged<SQLite>.fromOpaque($0).takeUnretainedValue() }?.listener?.send(Int(id))
                    }
            sqlite3_update_hook(connection, hook, Unmanaged.passUnretained(self).toOpaque())
        }
        return ids
    }

    private static func value(at column: Int32, in statement: OpaquePointer?) -> ListSQL.Value? {
        func bytes(from start: UnsafeRawPointer?) -> UnsafeRawBufferPointer {
            UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
        }
        return switch sqlite3_column_type(statement, column) {
        case SQLITE_INTEGER: .integer(sqlite3_column_int64(statement, column))
        case SQLITE_FLOAT: .real(sqlite3_column_double(statement, column))
        case SQLITE_TEXT: .text(String(decoding: bytes(from: sqlite3_column_text(statement, column)), as: UTF8.self))
        case SQLITE_BLOB: .blob(Array(bytes(from: sqlite3_column_blob(statement, column))))
        default: nil
        }
    }

    private static func bind(_ value: ListSQL.Value, at index: Int32, in statement: OpaquePointer?) -> Int32 {
        // `SQLITE_TRANSIENT`, a macro that Swift does not import. It has SQLite copy the bytes.
        let copying = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        return switch value {
        case .integer(let whole): sqlite3_bind_int64(statement, index, whole)
        case .real(let number): sqlite3_bind_double(statement, index, number)
        case .text(let text): sqlite3_bind_text(statement, index, text, Int32(text.utf8.count), copying)
        case .blob(let bytes): sqlite3_bind_blob(statement, index, bytes, Int32(bytes.count), copying)
        }
    }
}
