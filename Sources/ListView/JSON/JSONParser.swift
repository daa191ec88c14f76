/// Cuts JSON into its documents as they arrive. In JSON Lines, a bad line costs no other.
struct JSONParser: FormatParser {
    /// A document that is not whole by this size is not tried again until the input ends.
    private static let retryLimit: Int = 1 << 20

    private let settings: InputSettings
    private var reader: JSONReader
    private var unread: [UInt8] = []
    /// The number of the first line of `unread`.
    private var line: Int = 1
    /// Whether the input is known to have a document on each line.
    private var hasLines: Bool
    /// After a bad line, no document may run on into the next.
    private var isLineByLine: Bool = false
    private var isFirst: Bool

    init(_ settings: InputSettings, hasLines: Bool) {
        self.settings = settings
        self.hasLines = hasLines
        isFirst = !hasLines || settings.format == .data
        reader = JSONReader(settings)
    }

    var columns: [Column] { reader.records.columns }

    mutating func read(_ chunk: Bytes, into rows: inout RowCollector) throws {
        unread += chunk
        guard unread.count <= Self.retryLimit || isLineByLine, let last = chunk.lastIndex(of: .lineFeed) else { return }
        try drain(upTo: unread.count - chunk.count + last + 1, isLast: false, into: &rows)
    }

    mutating func finish(into rows: inout RowCollector) throws {
        try drain(upTo: unread.count, isLast: true, into: &rows)
        try reader.finish(into: &rows)
    }

    private mutating func drain(upTo end: Int, isLast: Bool, into rows: inout RowCollector) throws {
        var offset = 0
        var text: [UInt8] = []
        swap(&text, &unread)
        try text.withBytes { all in
            while offset < end, let next = try take(from: offset, in: all.part(0..<end), isLast: isLast, into: &rows) {
                offset = next
            }
        }
        text.removeFirst(offset)
        unread = text
    }

    /// Reads the documents that start on one line. It returns where it has got to, or `nil` to wait for more.
    private mutating func take(from start: Int, in text: Bytes, isLast: Bool, into rows: inout RowCollector) throws
        -> Int?
    {
        let lineEnd = text.endOfLine(from: start)
        guard line <= settings.limits.rows else { throw settings.limits.rowsExceeded.at("line \(line)") }
        if text[start..<lineEnd].allSatisfy(\.isBlank) { return skipLine(to: lineEnd) }
        var scanner = JSONScanner(
            isLineByLine ? text.part(0..<lineEnd) : text, from: start, line: line, limits: settings.limits)
        do {
            let tape = try scanner.scan()
            // One document is read otherwise than the first of many.
            let isLone =
                isFirst && Int(tape[0].next) == tape.values.count && text[scanner.offset...].allSatisfy(\.isBlank)
            if isLone, !isLast { return nil }
            for document in tape.children(of: nil) { try reader.read(document, of: tape, isLone: isLone, into: &rows) }
            hasLines = hasLines || tape[0].end <= lineEnd
            (isFirst, line) = (false, scanner.line)
            return scanner.offset
        } catch let fault as JSONScanner.Fault {
            if fault.isAtEnd, !isLast, !isLineByLine { return nil }
            guard !isLineByLine else {
                rows.findings.fail(
                    fault.isAtEnd ? "line \(line): the line ends inside a value" : fault.problem.description)
                isFirst = false
                return skipLine(to: lineEnd)
            }
            isLineByLine = hasLines || hasObjectOnALine(text.part(from: lineEnd))
            if isLineByLine { return start }
            guard isLast || text.count > 1 << 16 else { return nil }
            let isGuess = settings.format == nil && settings.root == nil
            throw Problem(fault.problem.description + (isGuess ? "; if this is not JSON, use --from lines" : ""))
        }
    }

    private mutating func skipLine(to end: Int) -> Int {
        line += 1
        return end
    }

    /// A log may start with some lines of plain text.
    private func hasObjectOnALine(_ text: Bytes) -> Bool {
        text.prefix(1 << 16).split { $0 == .lineFeed || $0 == .carriageReturn }.contains { line in
            var scanner = JSONScanner(Bytes(rebasing: line), limits: settings.limits)
            return line.first == UInt8(ascii: "{") && (try? scanner.scan()) != nil
        }
    }
}
