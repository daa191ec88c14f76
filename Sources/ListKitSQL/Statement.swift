import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension ListSQL.Statement {
    init(_ sql: ListSQL, in dialect: ListSQL.Dialect) {
        self.init()
        let pieces = dialect.expanded(sql).pieces
        let isOverLimit = pieces.count { if case .bound = $0 { true } else { false } } > dialect.valueLimit
        for piece in pieces {
            switch piece {
            case .text(let text): write(text)
            // A database may read the text of a real number as its neighbour, so those are the last to give way.
            case .bound(.real(let number)) where values.count < dialect.valueLimit: bind(.real(number), in: dialect)
            case .bound(let value): isOverLimit ? write(dialect.spelled(value)) : bind(value, in: dialect)
            case .value, .condition: assertionFailure("These have been expanded.")
            }
        }
    }

    private mutating func write(_ sql: String) {
        text += sql
        parts[parts.count - 1] += sql
    }

    private mutating func bind(_ value: ListSQL.Value, in dialect: ListSQL.Dialect) {
        values.append(value)
        text += dialect == .postgres ? "$\(values.count)" : "?"
        parts.append("")
        guard dialect == .postgres else { return }
        // Without a type, PostgreSQL would give a number that of the column, and fail on one that does not fit.
        switch value {
        case .integer: write("::bigint")
        case .real: write("::float8")
        case .text: break
        case .blob: write("::bytea")
        }
    }
}

extension ListSQL.Dialect {
    /// The most values that every version and driver binds to one statement.
    fileprivate var valueLimit: Int { self == .postgres ? 32_767 : 999 }

    /// SQLite takes an unknown name in double quotes for text, which would hide a wrong column. It does not in
    /// backticks.
    func quoted(_ name: String) -> String {
        let quote = self == .postgres ? "\"" : "`"
        return quote + name.replacing(quote, with: quote + quote) + quote
    }

    /// A value as SQL. Text is written as numbers, so none of it can be taken for anything else.
    fileprivate func spelled(_ value: ListSQL.Value) -> String {
        switch (value, self == .postgres) {
        case (.integer(let whole), _): return "(\(whole))"
        case (.real(let number), true): return "'\(number)'::float8"
        case (.real(let number), false): return "(\(number.description.replacing("inf", with: "9e999")))"
        case (.blob(let bytes), true): return "decode('\(bytes.hexadecimal)', 'hex')"
        case (.blob(let bytes), false): return "x'\(bytes.hexadecimal)'"
        case (.text(let text), true): return "convert_from(decode('\(text.utf8.hexadecimal)', 'hex'), 'UTF8')"
        case (.text(let text), false):
            // A function takes at most 127 arguments.
            let codes = text.unicodeScalars.map(\.value.description)
            let calls = stride(from: 0, through: codes.count, by: 100).map {
                "char(\(codes[$0...].prefix(100).joined(separator: ",")))"
            }
            return "(\(calls.joined(separator: " || ")))"
        }
    }

    /// The same SQL, with the host's values and queries written for this database.
    fileprivate func expanded(_ sql: ListSQL) -> ListSQL {
        var expanded: ListSQL = ""
        for piece in sql.pieces {
            switch piece {
            case .text(let text): expanded += ListSQL(trusted: text)
            case .bound(let value): expanded += ListSQL(value)
            case .value(let value): expanded += value.map(bound) ?? "NULL"
            case .condition(let terms, let text):
                let conditions = Conditions(dialect: self) { unseenColumn(for: FieldShape($0, in: terms.schema)) }
                expanded += self.expanded("(\(conditions.all(of: terms, searching: text)))")
            }
        }
        return expanded
    }

    private func unseenColumn(for field: FieldShape) -> any Column {
        let place = ColumnPlace(field, in: self)
        guard self == .sqlite else { return PostgresColumn(unseen: place) }
        return SQLiteColumn(place: place, survey: field.isID && field.kind == .integer ? .regular : .notMade)
    }

    private func bound(_ value: FieldValue) -> ListSQL {
        guard self == .postgres else { return ListSQL(ValueForm(value.kind, .usual, sample: nil).stored(value)) }
        let text = ListSQL.Value.text(value.text)
        return switch value {
        case .integer(let whole): ListSQL(.integer(whole))
        case .number(let number): ListSQL(.real(number))
        case .text: ListSQL(text)
        case .unsigned, .decimal: PostgresType.exactly(value.text)
        case .boolean: "\(text)::text::boolean"
        case .date: "\(text)::text::timestamptz"
        case .uuid: "\(text)::text::uuid"
        }
    }
}
