import ListKit
import ListKitTerminal

/// Writes rows as their full paths, for scripts.
struct PathWriter {
    private let prefix: [UInt8]
    private let separator: [UInt8]
    private let terminator: UInt8
    private let output: TerminalOutput
    private var path: [UInt8]
    /// Where the name at each depth ends in `path`.
    private var ends: [Int] = []
    private var buffer: [UInt8] = []

    init(listing: any Listing, options: Options, output: TerminalOutput) {
        prefix = listing.pathPrefix
        path = prefix
        separator = prefix.isEmpty ? options.input.separator : [.slash]
        terminator = options.endsWithNUL ? .nul : .lineFeed
        self.output = output
    }

    /// Writes all the visible rows of a list. Each path is built from the one before it.
    mutating func write(visible rows: ListRows) throws {
        for row in rows {
            step(to: row, at: row.depth)
            guard try emit() else { return }
        }
        try output.write(bytes: buffer)
    }

    mutating func write(picked rows: [ListRow]) throws {
        for row in rows {
            for (depth, part) in (row.ancestors.reversed() + [row]).enumerated() { step(to: part, at: depth) }
            guard try emit() else { return }
        }
        try output.write(bytes: buffer)
    }

    private mutating func step(to row: ListRow, at depth: Int) {
        ends.removeLast(ends.count - depth)
        path.removeLast(path.count - (ends.last ?? prefix.count))
        // The root of absolute paths, and a PATH such as `src/`, end with a separator already.
        let isJoined = path.withBytes { $0.suffix(separator.count).elementsEqual(separator) }
        if depth > 0 || !prefix.isEmpty, !isJoined { path += separator }
        row.item.as(Entry.self)?.withName { path.append(contentsOf: $0) }
        ends.append(path.count)
    }

    /// Returns whether anyone still reads the output.
    private mutating func emit() throws -> Bool {
        let isAmbiguous = path.withBytes { $0.offset(of: terminator) < $0.count }
        let line = isAmbiguous ? GitQuoting.quoted(path) : path
        if output.isTerminal { buffer += StyledText(line.text).description.utf8 } else { buffer += line }
        buffer.append(terminator)
        guard buffer.count >= OpenFile.chunkSize else { return true }
        defer { buffer.removeAll(keepingCapacity: true) }
        return try output.write(bytes: buffer)
    }
}
