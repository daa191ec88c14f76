import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Writes one statement. All that differs between the databases in a name, a value or a condition is here.
struct SQLWriter {
    let dialect: ListSQL.Dialect
    private(set) var statement: ListSQL.Statement = ListSQL.Statement()

    init(_ dialect: ListSQL.Dialect) {
        self.dialect = dialect
    }

    var isPostgres: Bool { dialect == .postgres }

    mutating func write(_ sql: String) {
        statement.text += sql
        statement.parts[statement.parts.count - 1] += sql
    }

    mutating func write(_ sql: ListSQL) {
        for piece in sql.pieces {
            switch piece {
            case .text(let text): write(text)
            case .value(let value): bind(value, storedAs: .usual)
            case .condition(let terms, let text): writeCondition(terms, searching: text)
            }
        }
    }

    /// Writes each element, with `separator` between them.
    mutating func write<Element>(
        _ elements: some Sequence<Element>, separatedBy separator: String, _ body: (inout SQLWriter, Element) -> Void
    ) {
        for (index, element) in elements.enumerated() {
            if index > 0 { write(separator) }
            body(&self, element)
        }
    }

    // MARK: Names

    /// SQLite takes an unknown name in double quotes for text, which would hide a wrong column. It does not in
    /// backticks.
    func quoted(_ name: String) -> String {
        let quote = isPostgres ? "\"" : "`"
        return quote + name.replacing(quote, with: quote + quote) + quote
    }

    /// A field's value, with NaN as `NULL` and text compared by its bytes or in `collation`.
    func expression(of field: Field, collation: String? = nil) -> String {
        let plain = field.sql.map { "(\($0))" } ?? quoted(field.name)
        switch (field.kind, field.traits.storage) {
        case (.number, _): return isPostgres ? "NULLIF(\(plain), 'NaN')" : plain
        case (.text, _), (_, .lowerCase):
            // The cast lets a column be of an enum type.
            return plain + (isPostgres ? "::text" : "") + " COLLATE "
                + quoted(collation ?? (isPostgres ? "C" : "BINARY"))
        default: return plain
        }
    }

    /// A field's value as a filter spells it. It is for text, integers and `Bool`.
    func text(of field: Field) -> String {
        let value = expression(of: field)
        return switch field.kind {
        case .text: value
        case .boolean: "CASE WHEN \(value) THEN 'true' WHEN NOT \(value) THEN 'false' END"
        default: "CAST(\(value) AS text)"
        }
    }

    // MARK: Values

    mutating func bind(_ value: ListSQL.Value, cast: String = "") {
        statement.values.append(value)
        statement.text += isPostgres ? "$\(statement.values.count)" : "?"
        statement.parts.append("")
        guard isPostgres else { return }
        // Without a type, PostgreSQL would give a number that of the column, and fail on one that does not fit.
        switch value {
        case .integer: write("::bigint")
        case .real: write("::float8")
        case .text: write(cast.isEmpty ? "" : "::text::" + cast)
        case .blob: write("::bytea")
        }
    }

    mutating func bind(_ value: FieldValue?, storedAs storage: Field.Storage) {
        switch (value, storage) {
        case (nil, _): write("NULL")
        case (.integer(let whole), _): bind(.integer(whole))
        case (.unsigned(let whole), _): bind(exactly: whole.description)
        case (.number(let number), _): bind(.real(number))
        case (.text(let text), _): bind(.text(text))
        case (.boolean(let flag), _):
            write("(")
            bind(.integer(flag ? 1 : 0))
            write(isPostgres ? " <> 0)" : ")")

        case (.decimal(let decimal), .scaled(let places)):
            let scaled = decimal * Decimal(sign: .plus, exponent: places, significand: 1)
            // One that overflows is beyond every integer as it is.
            bind(exactly: (scaled.isNaN ? decimal : scaled).description)
        case (.decimal(let decimal), _): bind(exactly: decimal.description)

        // PostgreSQL would not use the index of a column of integers to compare it with a real number.
        case (.date(let instant), .seconds):
            bind(Int64(exactly: instant.seconds).map { .integer($0) } ?? .real(instant.seconds))
        case (.date(let instant), .milliseconds): bind(exactly: (Decimal(instant.microseconds) / 1_000).description)
        // PostgreSQL would read its text as Gregorian.
        case (.date(let instant), _) where isPostgres && instant.isJulian:
            write("to_timestamp(")
            bind(.real(instant.seconds))
            write(")")
        case (.date(let instant), _):
            let text = instant.text(showsMilliseconds: true)
            bind(.text(isPostgres ? text : String(text.dropLast().replacing("T", with: " "))), cast: "timestamptz")

        // Safe: the bytes are copied before the closure ends.
        case (.uuid(let uuid), .bytes): bind(.blob(withUnsafeBytes(of: uuid.uuid) { Array($0) }))
        case (.uuid(let uuid), .lowerCase): bind(.text(uuid.uuidString.lowercased()))
        case (.uuid(let uuid), _): bind(.text(uuid.uuidString), cast: "uuid")
        }
    }

    /// Binds a decimal number as exactly as the database can hold it.
    private mutating func bind(exactly digits: String) {
        if let whole = Int64(digits) { return bind(.integer(whole)) }
        bind(isPostgres ? .text(digits) : .real(Double(digits) ?? .nan), cast: "numeric")
    }

    // MARK: Conditions

    mutating func writeCondition(_ terms: Terms, searching text: String) {
        let words = Terms.words(in: text)
        guard !terms.conditions.isEmpty || !words.isEmpty else { return write("1 = 1") }
        write("(")
        write(terms.conditions, separatedBy: " AND ") { $0.write($1) }
        if !terms.conditions.isEmpty, !words.isEmpty { write(" AND ") }
        write(words, separatedBy: " AND ") { writer, word in
            writer.write(terms.schema.searched.isEmpty ? "(1 = 0" : "(")
            writer.write(terms.schema.searched, separatedBy: " OR ") { $0.writeTest(that: $1, contains: word) }
            writer.write(")")
        }
        write(")")
    }

    mutating func write(_ condition: Condition) {
        let field = condition.field
        let value = expression(of: field)
        func compare(_ sign: String) {
            write("\(value) \(sign) ")
            bind(condition.values[0], storedAs: field.traits.storage)
        }
        switch condition.test {
        case .in, .ne: writeMembership(condition, of: value)
        case .gt: compare(">")
        case .gte: compare(">=")
        case .lt: compare("<")
        case .lte: compare("<=")
        case .contains: writeTest(that: field, contains: condition.values[0]?.text.foldingASCIICase ?? "")
        case .null: write(value + (condition.values[0] == .boolean(true) ? " IS NULL" : " IS NOT NULL"))
        }
    }

    private mutating func writeMembership(_ condition: Condition, of value: String) {
        let field = condition.field
        let isIn = condition.test == .in
        let passesNull = condition.values.contains(nil) == isIn
        let present = condition.values.compactMap { $0 }
        if present.isEmpty {
            write(isIn ? "(1 = 0" : "(\(value) IS NOT NULL")
        } else {
            write("(\(value) \(isIn ? "IN" : "NOT IN") (")
            write(present, separatedBy: ", ") { $0.bind($1, storedAs: field.traits.storage) }
            write(")")
        }
        write(passesNull && field.isOptional ? " OR \(value) IS NULL)" : ")")
    }

    /// Not `LIKE`, so `%` and `_` need no escaping. Under these collations `lower` folds only ASCII letters.
    private mutating func writeTest(that field: Field, contains part: String) {
        write("\(isPostgres ? "strpos" : "instr")(lower(\(text(of: field))), ")
        bind(.text(part))
        write(") > 0")
    }
}
