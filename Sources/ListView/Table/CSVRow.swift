/// One row of CSV or TSV, cut into its cells.
struct CSVRow {
    struct Field {
        /// Without its quotes, and without the spaces around it.
        var range: Range<Int>
        var hasDoubledQuotes: Bool = false
    }

    private(set) var fields: [Field] = []
    /// Without its line break.
    private(set) var range: Range<Int> = 0..<0
    /// Where the next row starts.
    private(set) var next: Int = 0
    private(set) var lineCount: Int = 1
    /// Whether a quote opens a cell and nothing closes it. That cell is then read as it stands.
    private(set) var hasOpenQuote: Bool = false

    var filledCount: Int { fields.count { !$0.range.isEmpty } }
    /// How many cells it has without the empty ones at its end.
    var usedCount: Int { fields.lastIndex { !$0.range.isEmpty }.map { $0 + 1 } ?? 0 }

    /// Reads the row at `start`, unless more text may belong to it.
    mutating func read(_ text: Bytes, from start: Int, separator: UInt8, isLast: Bool) -> Bool {
        fields.removeAll(keepingCapacity: true)
        (lineCount, hasOpenQuote) = (1, false)
        func isEnd(_ index: Int) -> Bool {
            index == text.count || text[index] == separator || text[index] == .lineFeed
                || text[index] == .carriageReturn
        }
        func skippingSpaces(_ index: Int) -> Int { text[index...].firstIndex { $0 != .space } ?? text.count }
        var index = start
        while true {
            let first = skippingSpaces(index)
            index = first
            var field: Field?
            if first < text.count, text[first] == .quote {
                var (close, isDoubled) = (text.offset(of: .quote, from: first + 1), false)
                while close + 1 < text.count, text[close + 1] == .quote {
                    (close, isDoubled) = (text.offset(of: .quote, from: close + 2), true)
                }
                guard close < text.count || isLast else { return false }
                let lineBreaks = text[first..<close].count { $0 == .lineFeed }
                if close < text.count, isEnd(skippingSpaces(close + 1)) {
                    field = Field(range: first + 1..<close, hasDoubledQuotes: isDoubled)
                    index = skippingSpaces(close + 1)
                    lineCount += lineBreaks
                } else if close == text.count || lineBreaks > 0 {
                    hasOpenQuote = true
                }
            }
            while !isEnd(index) { index += 1 }
            fields.append(
                field ?? Field(range: first..<(text[first..<index].lastIndex { $0 != .space }.map { $0 + 1 } ?? first)))
            guard index < text.count, text[index] == separator else { break }
            index += 1
        }
        range = start..<index
        next = text.endOfLine(from: index)
        return isLast || next < text.count || (index < text.count && text.last == .lineFeed)
    }

    func content(of field: Field, in text: Bytes) -> [UInt8] {
        let bytes = Array(text.part(field.range))
        return field.hasDoubledQuotes ? bytes.replacing([.quote, .quote], with: [.quote]) : bytes
    }
}
