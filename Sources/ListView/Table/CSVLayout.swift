/// How a table has been saved, as its first rows show: its separator, and which row is its heading.
struct CSVLayout {
    static let sampleSize: Int = 50

    private(set) var separator: UInt8 = .comma
    /// How many rows come before the heading, or before the first record if there is no heading.
    private(set) var rowsAbove: Int = 0
    private(set) var hasHeading: Bool = true
    /// Whether the first line is one such as `sep=;`.
    private(set) var namesSeparator: Bool = false

    /// Gives `nil` if more text is to come, and there are not `rowsNeeded` rows yet.
    init?(_ text: Bytes, separators: [UInt8], hasHeading mayHaveHeading: Bool, rowsNeeded: Int, isLast: Bool) {
        let told = Self.namedSeparator(in: text).map { [$0] }
        let trials = (told ?? separators).map { ($0, Self.rows(in: text, separator: $0, isLast: isLast)) }
        guard isLast || trials.contains(where: { $0.1.count >= rowsNeeded }),
            let (separator, rows) = trials.max(by: { Self.agreement($0.1) < Self.agreement($1.1) })
        else { return nil }
        (self.separator, hasHeading) = (separator, mayHaveHeading)
        namesSeparator = told != nil
        rowsAbove = namesSeparator ? 1 : 0
        guard mayHaveHeading else { return }
        // A title fills a cell or two, and the names of groups of columns leave gaps that the heading does not.
        let most = rows.map(\.filledCount).max() ?? 0
        let first = rows.indices.dropFirst(rowsAbove).first {
            // A data frame's index has no heading.
            let lacksOnlyFirst = rows[$0].filledCount == most - 1 && rows[$0].fields.first?.range.isEmpty == true
            return (lacksOnlyFirst && most > 1) || rows[$0].filledCount * 2 > min(most, Self.usualWidth(of: rows))
        }
        guard let first else { return }
        rowsAbove = first
        let filled = rows[first].fields.map { text.part($0.range) }.filter { !$0.isEmpty }
        let valueCount = filled.count { Numeral($0, mark: .dot) != nil || WrittenDate($0) != nil }
        hasHeading = valueCount < filled.count && !filled.contains { WrittenDate($0)?.hasTime == true }
    }

    /// A spreadsheet that saves the line again fills it up with empty cells.
    private static func namedSeparator(in text: Bytes) -> UInt8? {
        guard text.starts(with: "sep=".utf8) else { return nil }
        let rest = text.dropFirst(4).prefix { $0 != .lineFeed && $0 != .carriageReturn }
        guard let separator = rest.first else { return nil }
        return rest.allSatisfy { $0 == separator || $0.isBlank } ? separator : nil
    }

    private static func rows(in text: Bytes, separator: UInt8, isLast: Bool) -> [CSVRow] {
        var (rows, row) = ([CSVRow](), CSVRow())
        while rows.count < sampleSize, row.next < text.count,
            row.read(text, from: row.next, separator: separator, isLast: isLast)
        {
            rows.append(row)
        }
        return rows
    }

    private static func usualWidth(of rows: [CSVRow]) -> Int {
        let widths = Dictionary(grouping: rows.filter { $0.filledCount > 0 }, by: \.fields.count)
        return widths.max { ($0.value.count, $0.key) < ($1.value.count, $1.key) }?.key ?? 0
    }

    /// How many rows a separator gives the same number of cells, and that number.
    private static func agreement(_ rows: [CSVRow]) -> (Int, Int) {
        let width = usualWidth(of: rows.filter { $0.fields.count > 1 })
        return (rows.count { $0.fields.count == width }, width)
    }
}
