import ListKit

/// Takes lines a piece at a time, so that printing never has to put them together.
protocol LineSink {
    /// Whether more lines are of no use.
    var isClosed: Bool { get }

    mutating func append(_ piece: StyledText)
    /// Ends a line that scrolls with the row at `index`. A note's `row` is the parent that it speaks of.
    mutating func endLine(of row: ListRow, at index: Int, isNote: Bool)
}

/// A drawn line, and what a click on it means.
struct RowLine {
    let text: StyledText
    let row: ListRow
    let index: Int
    let isNote: Bool
}

/// Keeps the lines.
struct LineCollector: LineSink {
    private(set) var lines: [RowLine] = []
    private var current: StyledText = StyledText()

    var isClosed: Bool { false }

    mutating func append(_ piece: StyledText) {
        current += piece
    }

    mutating func endLine(of row: ListRow, at index: Int, isNote: Bool) {
        lines.append(RowLine(text: current, row: row, index: index, isNote: isNote))
        current = StyledText()
    }
}

/// Writes the lines in blocks.
struct LineStream: LineSink {
    private static let blockSize: Int = 1 << 16

    private let output: TerminalOutput
    private let styling: Styling
    private var block: [UInt8] = []
    private var failure: TerminalError?
    private(set) var isClosed: Bool = false

    init(_ output: TerminalOutput) {
        self.output = output
        styling = output.styling
    }

    mutating func append(_ piece: StyledText) {
        if !piece.isEmpty { piece.encode(into: &block, styling: styling) }
    }

    mutating func endLine(of row: ListRow, at index: Int, isNote: Bool) {
        block.append(0x0A)
        if block.count >= Self.blockSize { flush() }
    }

    /// Adds whole lines, if there are any.
    mutating func add(_ text: StyledText?) {
        guard let text, !text.isEmpty else { return }
        append(text)
        block.append(0x0A)
    }

    /// Returns whether the reader took everything.
    mutating func finish() throws(TerminalError) -> Bool {
        flush()
        if let failure { throw failure }
        return !isClosed
    }

    private mutating func flush() {
        defer { block.removeAll(keepingCapacity: true) }
        guard !isClosed else { return }
        do {
            isClosed = try !output.write(bytes: block)
        } catch {
            failure = error
            isClosed = true
        }
    }
}
