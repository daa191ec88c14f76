import ListKit
import ListKitTerminal

/// Writes a line for each row, for scripts.
struct PathWriter {
    private let terminator: UInt8
    private let output: TerminalOutput
    private var paths: RowPaths
    private var buffer: [UInt8] = []

    init(listing: any Listing, options: Options, output: TerminalOutput) {
        paths = RowPaths(listing: listing, options: options)
        terminator = options.endsWithNUL ? .nul : .lineFeed
        self.output = output
    }

    /// Writes the visible rows of a list, or those of them that match its search.
    mutating func write(visible rows: ListRows, onlyMatches: Bool) throws {
        for row in rows {
            paths.step(to: row, at: row.depth)
            guard try (onlyMatches && !row.isMatch) || emit(paths.current) else { return }
        }
        try output.write(bytes: buffer)
    }

    /// Writes what `line` gives for each row that is a line of the input.
    mutating func write(_ rows: some Sequence<ListRow>, line: (ListRow, Entry) -> [UInt8]) throws {
        for row in rows {
            guard try row.item.as(Entry.self).map({ try emit(line(row, $0)) }) != false else { return }
        }
        try output.write(bytes: buffer)
    }

    /// Returns whether anyone still reads the output.
    private mutating func emit(_ path: [UInt8]) throws -> Bool {
        let isAmbiguous = path.withBytes { $0.offset(of: terminator) < $0.count }
        let line = isAmbiguous ? GitQuoting.quoted(path) : path
        if output.isTerminal {
            buffer += StyledText(line.text).expandingTabs().description.utf8
        } else {
            buffer += line
        }
        buffer.append(terminator)
        guard buffer.count >= OpenFile.chunkSize else { return true }
        defer { buffer.removeAll(keepingCapacity: true) }
        return try output.write(bytes: buffer)
    }
}
