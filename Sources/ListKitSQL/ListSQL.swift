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
public struct ListSQL: Sendable {
    /// A database's way of writing SQL.
    public struct Dialect: Hashable, Sendable {
        private let name: String

        /// SQLite 3.30 or later. Values are written as `?`.
        public static let sqlite: Dialect = Dialect(name: "sqlite")
        /// PostgreSQL, with a database in UTF-8. Values are written as `$1`, with the casts that they need.
        public static let postgres: Dialect = Dialect(name: "postgres")
    }

    /// A value to bind. These are the kinds that every driver has; the statement casts them to any other.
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

    enum Piece: Sendable {
        case text(String)
        case value(FieldValue?)
        case condition(Terms, searching: String)
    }

    var pieces: [Piece] = []

    /// The text and the values for one database.
    public func statement(_ dialect: Dialect) -> Statement {
        var writer = SQLWriter(dialect)
        writer.write(self)
        return writer.statement
    }
}

extension ListSQL: ExpressibleByStringInterpolation {
    /// Builds SQL from a literal.
    public struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var pieces: [Piece] = []

        /// Starts with nothing.
        public init(literalCapacity: Int, interpolationCount: Int) {}

        /// Appends SQL.
        public mutating func appendLiteral(_ sql: StaticString) { pieces.append(.text(sql.description)) }

        /// Appends SQL that was made at run time, such as a table's name. Never pass it text from a client.
        public mutating func appendInterpolation(trusted sql: String) { pieces.append(.text(sql)) }

        /// Appends another piece of SQL.
        public mutating func appendInterpolation(sql: ListSQL) { pieces += sql.pieces }

        /// Binds a value, as a field with no storage option would.
        public mutating func appendInterpolation<Value: ListFieldValue>(_ value: Value) {
            pieces.append(.value(FieldCoding<Value>.plain.encode(value)))
        }

        /// Binds a value, or `NULL`. Without this form, the compiler would warn of an optional in an interpolation.
        public mutating func appendInterpolation<Value: ListFieldValue>(_ value: Value?) {
            pieces.append(.value(value.flatMap(FieldCoding<Value>.plain.encode)))
        }

        /// Binds the raw value of an enum.
        public mutating func appendInterpolation(_ value: some RawRepresentable<some ListFieldValue>) {
            appendInterpolation(value.rawValue)
        }

        /// Appends the condition that a query's rows pass.
        public mutating func appendInterpolation<Item>(_ query: ListQuery<Item>) {
            pieces.append(.condition(query.terms, searching: query.text))
        }
    }

    /// Takes a literal as SQL. It is a `StaticString` so that no text made at run time gets in this way.
    public init(stringLiteral sql: StaticString) {
        pieces = [.text(sql.description)]
    }

    /// Takes a literal as SQL, with its interpolations bound.
    public init(stringInterpolation: StringInterpolation) {
        pieces = stringInterpolation.pieces
    }
}
