import ListKit

/// How ``ListTextRenderer/printAll(_:as:sortedBy:on:messages:)`` writes rows.
public struct ListFormat: Hashable, Sendable {
    private let name: String

    /// ``text`` on a terminal. Anywhere else a table is ``tsv``.
    public static let automatic: ListFormat = ListFormat(name: "automatic")
    /// As the renderer draws them for a person: a table is aligned, under its headings.
    public static let text: ListFormat = ListFormat(name: "text")
    /// One line a row, with tabs between its values and no heading. A tab, a line break or a backslash in a value is
    /// written as `\t`, `\n`, `\r` or `\\`.
    public static let tsv: ListFormat = ListFormat(name: "tsv")
    /// CSV under a line of headings. Text that a spreadsheet would run as a formula gets an apostrophe in front.
    public static let csv: ListFormat = ListFormat(name: "csv")
    /// An array of objects, one a line, whose keys are the fields' names, or else the columns' titles.
    public static let json: ListFormat = ListFormat(name: "json")
}

/// Writes the values of a table's rows for a program to read.
struct RecordWriter {
    private let format: ListFormat
    private let columns: [ListColumn]
    private let levelCount: Int
    private let csv: CSV
    private let output: TerminalOutput

    /// With `levels` of groups, the records are the innermost groups.
    init(_ format: ListFormat, columns: [ListColumn], levels: [GroupLevel], csv: CSV, to output: TerminalOutput) {
        self.format = format
        self.csv = csv
        let ofRows = columns.isEmpty ? [ListColumn("title")] : columns
        self.columns = levels.isEmpty ? ofRows : Self.columns(of: levels, columns)
        levelCount = levels.count
        self.output = output
    }

    private static func columns(of levels: [GroupLevel], _ own: [ListColumn]) -> [ListColumn] {
        func column(_ title: String, named name: String, value: @escaping @Sendable (ListRow) -> FieldValue?)
            -> ListColumn
        {
            var column = ListColumn(title)
            (column.name, column.value) = (name, value)
            return column
        }
        let keys = levels.enumerated().map { index, level in
            column(level.title, named: level.name) { $0.group?.path[index].key }
        }
        let count = column("Count", named: "count") { $0.group.map { .integer(Int64($0.count)) } }
        let sums = own.compactMap { summed -> ListColumn? in
            guard summed.isSummed, let field = summed.field, let schema = summed.schema else { return nil }
            return column(summed.title, named: field.name) { $0.sum(of: field, in: schema)?.value(as: field.kind) }
        }
        return keys + [count] + sums
    }

    func write(_ rows: ListRows) throws(TerminalError) {
        var text = format == .json ? "[" : ""
        if format == .csv { text = csv.line(columns.map { csv.heading($0.title, of: $0.field) }) }
        var isFirst = true
        for row in rows where levelCount == 0 ? !row.isSectionHeader : row.group?.path.count == levelCount {
            if format == .json { text += isFirst ? "\n" : ",\n" }
            isFirst = false
            text += line(columns.map { value(of: row, in: $0) })
            guard text.utf8.count >= 1 << 16 else { continue }
            guard try output.write(bytes: Array(text.utf8)) else { return }
            text = ""
        }
        if format == .json { text += isFirst ? "]\n" : "\n]\n" }
        try output.write(bytes: Array(text.utf8))
    }

    private func value(of row: ListRow, in column: ListColumn) -> FieldValue? {
        if let value = column.value { return value(row) }
        guard let cell = column.cell else { return .text(row.title) }
        return cell(row).map { .text($0.description) }
    }

    private func line(_ values: [FieldValue?]) -> String {
        switch format {
        case .json:
            let members = zip(columns, values).map {
                Self.json(.text($0.name ?? $0.title)) + ":" + Self.json($1)
            }
            return "{" + members.joined(separator: ",") + "}"
        case .csv:
            // A file keeps its control characters, which CSV has no way to escape.
            return csv.line(
                values.map { value in
                    guard output.isTerminal, case .text(let text) = value else { return value }
                    return .text(Sanitizer.visible(text))
                })
        default: return values.map { Self.tsv($0?.text ?? "") }.joined(separator: "\t") + "\n"
        }
    }

    private static func tsv(_ text: String) -> String {
        var escaped = ""
        escaped.append(text) {
            switch $0 {
            case "\t": "\\t"
            case "\n": "\\n"
            case "\r": "\\r"
            case "\\": "\\\\"
            default: $0.visibleForm
            }
        }
        return escaped
    }

    private static func json(_ value: FieldValue?) -> String {
        guard let value else { return "null" }
        switch value {
        case .integer, .unsigned, .decimal, .boolean: return value.text
        case .number(let number) where number.isFinite: return value.text
        default:
            var quoted = "\""
            quoted.append(value.text) { $0.jsonForm }
            return quoted + "\""
        }
    }
}
