import ListKit

/// The table that a `FROM` clause starts with. Its rows are the ones that are listed, written and indexed.
struct FirstTable: Sendable {
    private struct Member: Sendable {
        let name: String
        let canBeNull: Bool
        let isInPrimaryKey: Bool
        let declaredType: String
    }

    private static let keywords: Set<String> = [
        "join", "inner", "left", "right", "full", "cross", "natural", "indexed", "not", "tablesample",
    ]

    private let dialect: ListSQL.Dialect
    let schema: String?
    let name: String
    private let alias: String?
    /// Whether the clause names nothing else.
    let isAlone: Bool
    /// Whether a join may give rows that are not this table's.
    private let isOuter: Bool
    private var members: [Member] = []

    /// Gives `nil` for a clause that starts with anything but a name.
    init?(_ source: ListSQL, dialect: ListSQL.Dialect) {
        let text = source.statement(dialect).text
        var rest = text[...]
        guard let (schema, name) = Self.takeQualifiedName(from: &rest, dialect) else { return nil }
        var afterAlias = rest
        var alias = Self.takeName(from: &afterAlias, dialect)
        if alias?.lowercased() == "as" { alias = Self.takeName(from: &afterAlias, dialect) }
        if let word = alias, !Self.keywords.contains(word.lowercased()) { rest = afterAlias } else { alias = nil }

        self.dialect = dialect
        self.schema = schema
        self.name = name
        self.alias = alias
        isAlone = rest.allSatisfy(\.isWhitespace)
        isOuter = rest.lowercased().split { !$0.isLetter }.contains { $0 == "right" || $0 == "full" }
    }

    private static func takeQualifiedName(from text: inout Substring, _ dialect: ListSQL.Dialect) -> (String?, String)?
    {
        guard let first = takeName(from: &text, dialect) else { return nil }
        guard text.first == "." else { return (nil, first) }
        text.removeFirst()
        return takeName(from: &text, dialect).map { (first, $0) }
    }

    /// Takes a name in any kind of quotes, or in none. PostgreSQL reads one in none as lower case.
    private static func takeName(from text: inout Substring, _ dialect: ListSQL.Dialect) -> String? {
        let name = /\s*(?:"((?:[^"]|"")+)"|`([^`]+)`|\[([^\]]+)\]|([\p{L}_][\w$]*))/
        guard let (whole, inQuotes, inTicks, inBrackets, bare) = text.prefixMatch(of: name)?.output else { return nil }
        text = text[whole.endIndex...]
        guard let bare else {
            return (inQuotes?.replacing("\"\"", with: "\"") ?? inTicks ?? inBrackets).map(String.init)
        }
        return dialect == .postgres ? String(bare).foldingASCIICase : String(bare)
    }

    /// Its name in a statement.
    var sql: ListSQL {
        ListSQL(trusted: ([schema, name].compactMap { $0 }).map(dialect.quoted).joined(separator: "."))
    }

    /// What the clause calls it.
    var qualifier: ListSQL { ListSQL(trusted: dialect.quoted(alias ?? name)) }

    /// Asks the database for its columns. A function, or a table that does not exist, has none.
    mutating func readColumns(in db: ListSQL.Database) async throws {
        let question: ListSQL =
            if dialect == .postgres {
                """
                SELECT attname::text, attnotnull::int::text, (attnum = ANY (indkey))::int::text, ''::text
                FROM pg_attribute LEFT JOIN pg_index ON indrelid = attrelid AND indisprimary
                WHERE attrelid = to_regclass(\(.text(sql.statement(dialect).text))::text) AND attnum > 0 AND NOT attisdropped
                """
            } else {
                "SELECT name, `notnull`, pk > 0, upper(type) FROM pragma_table_xinfo(\(pragmaArguments))"
            }
        members = try await db.texts(question, width: 4).map {
            Member(name: $0[0], canBeNull: $0[1] != "1", isInPrimaryKey: $0[2] == "1", declaredType: $0[3])
        }
    }

    /// The column in whose order SQLite keeps its rows, if it has one. Any other primary key may be `NULL` there.
    private var rowIDMember: Member? {
        let key = members.filter(\.isInPrimaryKey)
        return key.count == 1 && key[0].declaredType == "INTEGER" ? key[0] : nil
    }

    var rowID: ListSQL? { rowIDMember.map { qualified($0.name) } }

    /// What tells its rows apart. A schema's id may do that only within a scope.
    var rowIdentity: ListSQL {
        let key = members.filter(\.isInPrimaryKey).map(\.name)
        let address = dialect == .postgres ? ["tableoid", "ctid"] : ["_rowid_"]
        return (key.isEmpty ? address : key).map(qualified).joined(by: ", ")
    }

    /// The table under the name that the clause has for it.
    var aliased: ListSQL { alias == nil ? sql : "\(sql) AS \(qualifier)" }

    private func qualified(_ column: String) -> ListSQL { "\(qualifier).\(trusted: dialect.quoted(column))" }

    /// Its name and its schema, as SQLite's functions for the catalog take them.
    var pragmaArguments: ListSQL { [name, schema].compactMap { $0.map { ListSQL(.text($0)) } }.joined(by: ", ") }

    var hasColumns: Bool { !members.isEmpty }

    /// Where a field is, if it names one of this table's columns. Such a column wins over another table's of its name.
    func place(of field: FieldShape) -> ColumnPlace? {
        guard let name = field.sql.map(columnName(in:)) ?? field.name else { return nil }
        let member = members.first { $0.name == name } ?? members.first { $0.name.lowercased() == name.lowercased() }
        guard let member else { return nil }
        let isRowID = member.name == rowIDMember?.name
        return ColumnPlace(
            field: field, stored: qualified(member.name), ownName: member.name,
            canBeNull: isOuter || (member.canBeNull && !isRowID), declaredType: member.declaredType, isRowID: isRowID)
    }

    /// The name in an expression that is no more than a column, of this table or of none that it names.
    private func columnName(in expression: String) -> String? {
        var rest = expression[...]
        guard let (table, column) = Self.takeQualifiedName(from: &rest, dialect), rest.allSatisfy(\.isWhitespace) else {
            return nil
        }
        guard let table else { return column }
        return table.lowercased() == (alias ?? name).lowercased() ? column : nil
    }

    /// A column as a statement on this table alone has it, or `nil` if it may be another table's.
    func local(_ column: any Column) -> (any Column)? {
        guard let name = column.place.ownName else { return isAlone && alias == nil ? column : nil }
        var local = column
        local.place.stored = ListSQL(trusted: dialect.quoted(name))
        return local
    }
}
