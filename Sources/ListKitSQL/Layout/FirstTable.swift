import ListKit

/// The table that a `FROM` clause starts with. Its rows are the ones that are listed, written and indexed.
struct FirstTable: Sendable {
    private struct Member: Sendable {
        let name: String
        let canBeNull: Bool
        let isRowID: Bool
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
                SELECT attname::text, attnotnull::int::text, '0'::text FROM pg_attribute
                WHERE attrelid = to_regclass(\(.text(sql.statement(dialect).text))::text) AND attnum > 0 AND NOT attisdropped
                """
            } else {
                """
                SELECT name, `notnull`, pk AND upper(type) = 'INTEGER' AND max(pk) OVER () = 1
                FROM pragma_table_xinfo(\(pragmaArguments))
                """
            }
        members = try await db.texts(question, width: 3).map { row in
            // In SQLite a primary key may be `NULL`, unless it is the rowid.
            let (isNotNull, isRowID) = (row[1] == "1", row[2] == "1")
            return Member(name: row[0], canBeNull: isOuter || !(isNotNull || isRowID), isRowID: isRowID)
        }
    }

    /// The column in whose order SQLite keeps its rows, if it has one.
    var rowID: ListSQL? { members.first(where: \.isRowID).map { "\(qualifier).\(trusted: dialect.quoted($0.name))" } }

    /// Its name and its schema, as SQLite's functions for the catalog take them.
    var pragmaArguments: ListSQL { [name, schema].compactMap { $0.map { ListSQL(.text($0)) } }.joined(by: ", ") }

    var hasColumns: Bool { !members.isEmpty }

    /// Where a field is, if it names one of this table's columns. Such a column wins over another table's of its name.
    func place(of field: FieldShape) -> ColumnPlace? {
        guard let name = field.sql.map(columnName(in:)) ?? field.name else { return nil }
        let member = members.first { $0.name == name } ?? members.first { $0.name.lowercased() == name.lowercased() }
        return member.map {
            ColumnPlace(
                field: field, stored: "\(qualifier).\(trusted: dialect.quoted($0.name))", ownName: $0.name,
                canBeNull: $0.canBeNull)
        }
    }

    /// The name in an expression that is no more than a column, of this table or of none that it names.
    private func columnName(in expression: String) -> String? {
        var rest = expression[...]
        guard let (table, column) = Self.takeQualifiedName(from: &rest, dialect), rest.allSatisfy(\.isWhitespace) else {
            return nil
        }
        return table == nil || table?.lowercased() == (alias ?? name).lowercased() ? column : nil
    }

    /// A column as a statement on this table alone has it, or `nil` if it may be another table's.
    func local(_ column: any Column) -> (any Column)? {
        guard let name = column.place.ownName else { return isAlone && alias == nil ? column : nil }
        var local = column
        local.place.stored = ListSQL(trusted: dialect.quoted(name))
        return local
    }
}
