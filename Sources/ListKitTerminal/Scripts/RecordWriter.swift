import ListKit

/// Writes the values of a table's rows for a program to read.
struct RecordWriter {
    /// A value, or a number with the digits that its source wrote.
    private struct Cell {
        var value: FieldValue?
        var isSpelledNumber: Bool = false
    }

    private static let blockSize: Int = 1 << 16

    private let format: ListFormat
    private let columns: [ListColumn]
    private let readers: [(ListRow, AnyListItem) -> Cell]
    /// What goes before each value in a JSON object.
    private let keys: [String]
    private let csv: CSV
    private let output: TerminalOutput
    private var text: String = ""
    private var isFirst: Bool = true

    /// With `levels` of groups, the records are the innermost groups.
    init(_ format: ListFormat, columns: [ListColumn], levels: [GroupLevel], csv: CSV, to output: TerminalOutput) {
        self.format = format
        self.csv = csv
        self.output = output
        let ofRows = columns.isEmpty ? [ListColumn("title")] : columns
        self.columns = levels.isEmpty ? ofRows : Self.columns(of: levels, columns)
        readers = self.columns.map { Self.reader(of: $0, isJSON: format == .json || format == .jsonLines) }
        // A reader of JSON keeps only one value of a key, and a field may be called `count` too.
        var taken: Set<String> = []
        keys = self.columns.map { column in
            var name = column.name ?? column.title
            while !taken.insert(name).inserted { name += "_2" }
            return Self.json(.text(name)) + ":"
        }
        text = start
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

    /// Returns whether anyone still reads the output.
    mutating func write(_ row: ListRow) throws(TerminalError) -> Bool {
        if format == .json { text += isFirst ? "\n" : ",\n" }
        isFirst = false
        let item = row.item
        add(readers.map { $0(row, item) })
        return text.utf8.count < Self.blockSize ? true : try flush()
    }

    /// Nothing is written before the first row, so that a list which fails at once prints nothing.
    mutating func flush() throws(TerminalError) -> Bool {
        guard !isFirst else { return true }
        defer { text.removeAll(keepingCapacity: true) }
        return try output.write(bytes: Array(text.utf8))
    }

    mutating func finish(isWhole: Bool) throws(TerminalError) {
        guard isWhole || !isFirst else { return }
        if format == .json { text += isFirst ? "]\n" : "\n]\n" }
        try output.write(bytes: Array(text.utf8))
    }

    private var start: String {
        switch format {
        case .json: return "["
        case .headedTSV: return columns.map { Self.tsv($0.title) }.joined(separator: "\t") + "\n"
        case .csv:
            let line = csv.line(columns.map { visible(csv.heading($0.title, of: $0.field)) })
            // Excel takes a file that starts with these letters for another format.
            guard line.hasPrefix("ID"), let end = line.firstIndex(where: { $0 == "," || $0.isNewline }) else {
                return line
            }
            return "\"" + line[..<end] + "\"" + line[end...]
        default: return ""
        }
    }

    private static func reader(of column: ListColumn, isJSON: Bool) -> (ListRow, AnyListItem) -> Cell {
        guard let field = column.field, let spell = field.spell, field.kind != .boolean else {
            if let value = column.value { return { row, _ in Cell(value: value(row)) } }
            guard let cell = column.cell else { return { row, _ in Cell(value: .text(row.title)) } }
            return { row, _ in Cell(value: cell(row).map { .text($0.description) }) }
        }
        guard column.holdsNumbers else { return { _, item in Cell(value: spell(item).map { .text($0) }) } }
        return { [read = field.read] _, item in
            guard let spelling = spell(item) else { return Cell() }
            if isPlain(spelling, for: read(item)) { return Cell(value: .text(spelling), isSpelledNumber: true) }
            guard let value = read(item) else { return Cell(value: .text(spelling)) }
            // JSON has no number `1.234,5`, and gets the value.
            guard !isJSON else { return Cell(value: value) }
            let isHarmless = spelling.allSatisfy { $0.isNumber || $0.isCurrencySymbol || "+-.,%eE ".contains($0) }
            return Cell(value: .text(spelling), isSpelledNumber: isHarmless)
        }
    }

    /// Whether a text is its value in digits that JSON takes too.
    private static func isPlain(_ text: String, for value: @autoclosure () -> FieldValue?) -> Bool {
        var (wholeDigits, decimals, startsWithZero) = (0, Int?.none, false)
        for byte in text.utf8.dropFirst(text.utf8.first == UInt8(ascii: "-") ? 1 : 0) {
            switch byte {
            case UInt8(ascii: ".") where decimals == nil: decimals = 0
            case UInt8(ascii: "0")...UInt8(ascii: "9"):
                if wholeDigits == 0 { startsWithZero = byte == UInt8(ascii: "0") }
                if decimals == nil { wholeDigits += 1 } else { decimals? += 1 }
            default: return false
            }
        }
        guard wholeDigits > 0, decimals != 0, wholeDigits == 1 || !startsWithZero else { return false }
        // A point before three digits may part thousands.
        return decimals != 3 || value().map { FieldValue(text, as: $0.kind) == $0 } == true
    }

    private mutating func add(_ cells: [Cell]) {
        switch format {
        case .json, .jsonLines:
            let members = zip(keys, cells).map {
                $0 + ($1.isSpelledNumber ? $1.value?.text ?? "" : Self.json($1.value))
            }
            text += "{" + members.joined(separator: ",") + (format == .json ? "}" : "}\n")
        case .csv: text += csv.line(cells.map { visible($0.value) }) { cells[$0].isSpelledNumber }
        default: text += cells.map { Self.tsv($0.value?.text ?? "") }.joined(separator: "\t") + "\n"
        }
    }

    /// A file keeps its control characters, which CSV has no way to escape.
    private func visible(_ value: FieldValue?) -> FieldValue? {
        guard output.isTerminal, case .text(let text) = value else { return value }
        return .text(Sanitizer.visible(text))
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
