import ListKit

/// A piece of SQL. In a literal, the literal parts are SQL and all that is interpolated is bound.
///
/// ```swift
/// let name = "O'Brien"
/// let sql: ListSQL = "DELETE FROM orders WHERE customer = \(name)"
/// print(sql.statement(.sqlite).text)  // DELETE FROM orders WHERE customer = ?
/// ```
///
/// A `ListQuery` stands for the condition that its rows pass.
public struct ListSQL: Hashable, Sendable {
    /// A database's way of writing SQL.
    public struct Dialect: Hashable, Sendable {
        private let name: String

        /// SQLite 3.30 or later. Values are written as `?`.
        public static let sqlite: Dialect = Dialect(name: "sqlite")
        /// PostgreSQL 13 or later, with a database in UTF-8. Values are written as `$1`, with the casts that they need.
        public static let postgres: Dialect = Dialect(name: "postgres")
    }

    /// A value that is bound or read. These are the kinds that every driver has; the statement casts them to any other.
    public enum Value: Hashable, Sendable {
        /// A whole number.
        case integer(Int64)
        /// A floating-point number.
        case real(Double)
        /// Text.
        case text(String)
        /// Bytes.
        case blob([UInt8])
    }

    /// SQL for one database, with its values apart.
    public struct Statement: Hashable, Sendable {
        /// The SQL, with a placeholder for each value.
        public internal(set) var text: String = ""
        /// The values, in the order of their placeholders.
        public internal(set) var values: [Value] = []
        /// The SQL before, between and after the values, for a library that writes its own placeholders.
        public internal(set) var parts: [String] = [""]
    }

    enum Piece: Hashable, Sendable {
        case text(String)
        case bound(Value)
        /// A value of the host's, whose form depends on the database.
        case value(FieldValue?)
        case condition(Terms, searching: String)
    }

    private(set) var pieces: [Piece] = []

    /// The text and the values for one database.
    public func statement(_ dialect: Dialect) -> Statement { Statement(self, in: dialect) }

    /// SQL that the library has made, or that the host vouches for.
    init(trusted text: String) {
        pieces = [.text(text)]
    }

    init(_ value: Value) {
        pieces = [.bound(value)]
    }

    private mutating func append(_ piece: Piece) {
        if case .text(let more) = piece, case .text(var text)? = pieces.last {
            pieces.removeLast()
            text += more
            pieces.append(.text(text))
        } else {
            pieces.append(piece)
        }
    }

    static func += (sql: inout ListSQL, more: ListSQL) {
        for piece in more.pieces { sql.append(piece) }
    }
}

extension ListSQL: ExpressibleByStringInterpolation {
    /// Builds SQL from a literal.
    public struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var whole: ListSQL = ""

        /// Starts with nothing.
        public init(literalCapacity: Int, interpolationCount: Int) {}

        /// Appends SQL.
        public mutating func appendLiteral(_ sql: StaticString) { whole.append(.text(sql.description)) }

        /// Appends SQL that was made at run time, such as a table's name. Never pass it text from a client.
        public mutating func appendInterpolation(trusted sql: String) { whole.append(.text(sql)) }

        /// Appends another piece of SQL.
        public mutating func appendInterpolation(sql: ListSQL) { whole += sql }

        /// The same, for the library's own SQL, most of which is made of other pieces.
        mutating func appendInterpolation(_ sql: ListSQL) { whole += sql }

        mutating func appendInterpolation(_ value: Value) { whole.append(.bound(value)) }

        /// Binds a value, as a field with no storage option would.
        public mutating func appendInterpolation<Value: ListFieldValue>(_ value: Value) {
            whole.append(.value(FieldCoding<Value>.plain.encode(value)))
        }

        /// Binds a value, or `NULL`. Without this form, the compiler would warn of an optional in an interpolation.
        public mutating func appendInterpolation<Value: ListFieldValue>(_ value: Value?) {
            whole.append(.value(value.flatMap(FieldCoding<Value>.plain.encode)))
        }

        /// Binds the raw value of an enum.
        public mutating func appendInterpolation(_ value: some RawRepresentable<some ListFieldValue>) {
            appendInterpolation(value.rawValue)
        }

        /// Appends the condition that a query's rows pass, with its scopes.
        ///
        /// It has not seen the table, so it converts each value in SQL and uses no index but that of an integer id.
        public mutating func appendInterpolation<Item>(_ query: ListQuery<Item>) {
            whole.append(.condition(query.terms, searching: query.text))
        }
    }

    /// Takes a literal as SQL. It is a `StaticString` so that no text made at run time gets in this way.
    public init(stringLiteral sql: StaticString) {
        pieces = [.text(sql.description)]
    }

    /// Takes a literal as SQL, with its interpolations bound.
    public init(stringInterpolation: StringInterpolation) {
        self = stringInterpolation.whole
    }
}

extension [ListSQL] {
    func joined(by separator: ListSQL) -> ListSQL {
        var whole = first ?? ""
        for part in dropFirst() {
            whole += separator
            whole += part
        }
        return whole
    }

    /// The condition that all of these hold.
    var all: ListSQL { isEmpty ? "1 = 1" : combined(by: " AND ") }

    /// The condition that any of these holds.
    var any: ListSQL { isEmpty ? "1 = 0" : combined(by: " OR ") }

    /// SQLite refuses a chain of over 1,000 terms, so a long one is written as its two halves.
    private func combined(by word: ListSQL) -> ListSQL {
        guard count > 1 else { return self[0] }
        let parts =
            count <= 100 ? self : [prefix(count / 2), dropFirst(count / 2)].map { Array($0).combined(by: word) }
        return "(\(parts.joined(by: word)))"
    }
}
