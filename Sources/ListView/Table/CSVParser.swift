/// Reads CSV or TSV as people save it. It says which lines it has not taken for records, and why.
struct CSVParser: FormatParser {
    private static let totalsLabels: [String] = ["total", "totals", "grand total", "sum", "summe", "gesamt"]
    /// Most rows are ruled out by these, before any text is made of them.
    private static let totalsInitials: [UInt8] = totalsLabels.compactMap(\.utf8.first)

    private let settings: InputSettings
    private let isTSV: Bool
    private var layout: CSVLayout?
    private var table: TableBuilder
    private var row: CSVRow = CSVRow()
    private var unread: [UInt8] = []
    private var rowCount: Int = 0
    private var heading: [UInt8] = []
    private var width: Int = 0
    /// The rows that have more or fewer cells than the heading.
    private var ragged: (first: String, count: Int) = ("", 0)
    /// The line of the last row, if that looks like one of totals.
    private var totalsLine: Int?

    init(_ settings: InputSettings, isTSV: Bool) {
        self.settings = settings
        self.isTSV = isTSV
        table = TableBuilder(settings)
        (table.line, table.isLinking) = (1, false)
    }

    var columns: [Column] { table.settledColumns }

    mutating func read(_ chunk: Bytes, into rows: inout RowCollector) throws {
        unread += chunk
        try drain(isLast: false, into: &rows)
        guard unread.count > settings.limits.lineLength else { return }
        let hint = unread.contains(.quote) ? "; a quote may not be closed" : ""
        throw Problem(settings.limits.lineLengthExceeded.description + hint).at("line \(table.line)")
    }

    mutating func finish(into rows: inout RowCollector) throws {
        try drain(isLast: true, into: &rows)
        table.finish(into: &rows)
        if ragged.count > 0 {
            rows.findings.warn(
                ragged.first + (ragged.count > 1 ? ", and \(ragged.count - 1) more lines differ too" : ""))
        }
        if let totalsLine { rows.findings.warn("line \(totalsLine) looks like totals, but is counted as a record") }
    }

    private func isLabelOfTotals(_ text: Bytes) -> Bool {
        guard let first = row.fields.first(where: { !$0.range.isEmpty }), first.range.count < 16,
            Self.totalsInitials.contains(text[first.range.lowerBound].lowercased)
        else { return false }
        let label = text.part(first.range).text.lowercased().filter { $0 != ":" }
        return Self.totalsLabels.contains { row.filledCount < width ? label.hasPrefix($0) : label == $0 }
    }

    private func layout(of text: Bytes, isLast: Bool) -> CSVLayout? {
        let separators = Array((settings.format == .tsv ? "\t" : isTSV ? "\t,;|" : ",;\t|").utf8)
        return CSVLayout(
            text, separators: separators, hasHeading: settings.hasHeading, rowsNeeded: rowsNeeded(in: text),
            isLast: isLast)
    }

    /// A pipe is given the time to bring as much as one read of a file would, so that its pauses change nothing.
    private func rowsNeeded(in text: Bytes) -> Int {
        // The limit is on one row, and not on all that are held back.
        if text.count > settings.limits.lineLength { return 1 }
        return settings.wantsRowsEarly || text.count >= OpenFile.chunkSize ? 5 : CSVLayout.sampleSize
    }

    private mutating func drain(isLast: Bool, into rows: inout RowCollector) throws {
        var (offset, text) = (0, [UInt8]())
        swap(&text, &unread)
        try text.withBytes { text in
            layout = layout ?? layout(of: text, isLast: isLast)
            guard let layout else { return }
            while offset < text.count, row.read(text, from: offset, separator: layout.separator, isLast: isLast) {
                guard table.line <= settings.limits.rows else {
                    throw settings.limits.rowsExceeded.at("line \(table.line)")
                }
                if row.filledCount > 0 { try take(text, by: layout, into: &rows) }
                (offset, rowCount) = (row.next, rowCount + 1)
                table.line += row.lineCount
            }
        }
        text.removeFirst(offset)
        unread = text
    }

    private mutating func take(_ text: Bytes, by layout: CSVLayout, into rows: inout RowCollector) throws {
        let (whole, line) = (text.part(row.range), table.line)
        if row.hasOpenQuote, !isTSV {
            rows.findings.fail("line \(line): a quote is not closed, so it is shown as it stands")
        }
        // Most programs that write TSV quote nothing, so two stray quotes can swallow the rows between them.
        if isTSV, row.lineCount > 1, whole.count(where: { $0 == .tab }) >= row.fields.count {
            rows.findings.warn("line \(line): quotes join \(row.lineCount) lines with their tabs, which may be rows")
        }
        if rowCount < layout.rowsAbove {
            if rowCount == 0, layout.namesSeparator { return }
            return rows.findings.warn("line \(line) is above the heading, and is left out: \(whole.prefix(80).text)")
        }
        if width == 0 {
            try readHeading(text, by: layout, findings: &rows.findings)
            if layout.hasHeading { return }
        } else if layout.hasHeading, heading.withBytes(whole.equals) {
            return rows.findings.warn("line \(line) repeats the heading, and is left out")
        }
        let used = row.usedCount
        if used > width || row.fields.count < width {
            if ragged.count == 0 { ragged.first = "line \(line) has \(row.fields.count) of \(width) cells" }
            ragged.count += 1
        }
        totalsLine = isLabelOfTotals(text) ? line : nil
        while table.columns.count < used { try table.addColumn("") }
        table.startRecord(whole)
        for column in 0..<used {
            let field = row.fields[column]
            if field.hasDoubledQuotes {
                table.addCell(row.content(of: field, in: text), in: column)
            } else {
                let start = field.range.lowerBound - row.range.lowerBound
                table.addCell(
                    at: start..<start + field.range.count, in: column, form: field.range.isEmpty ? .null : .text)
            }
        }
        try table.endRecord(into: &rows)
    }

    private mutating func readHeading(_ text: Bytes, by layout: CSVLayout, findings: inout Findings) throws {
        heading = Array(text.part(row.range))
        width = row.usedCount
        if layout.separator == UInt8(ascii: ";") { table.likelyMark = .comma }
        for field in row.fields[..<width] {
            let name = layout.hasHeading ? row.content(of: field, in: text).text : ""
            if !name.isEmpty, table.columns.contains(where: { $0.heading == name }) {
                findings.warn(
                    "line \(table.line): the heading \"\(name.prefix(40))\" is repeated, so its field has a number")
            }
            try table.addColumn(name)
        }
        table.isLinking = table.hasTreeColumns || settings.keys != RecordKeys()
    }
}
