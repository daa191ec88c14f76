import ListKitTerminal

/// Writes paths, lines or records, one a line, for scripts.
struct LineWriter {
    private let terminator: UInt8
    private let output: TerminalOutput
    private var buffer: [UInt8] = []

    init(options: Options, output: TerminalOutput) {
        terminator = options.endsWithNUL ? .nul : .lineFeed
        self.output = output
    }

    mutating func write(all lines: some Sequence<[UInt8]>) throws {
        for line in lines {
            guard try line.withBytes({ try write($0) }) else { return }
        }
        try flush()
    }

    /// Returns whether anyone still reads the output.
    mutating func write(_ line: Bytes) throws -> Bool {
        let quoted = line.offset(of: terminator) < line.count ? GitQuoting.quoted(Array(line)) : nil
        if output.isTerminal {
            buffer += StyledText(quoted?.text ?? line.text).expandingTabs().description.utf8
        } else if let quoted {
            buffer += quoted
        } else {
            buffer += line
        }
        buffer.append(terminator)
        return buffer.count < OpenFile.chunkSize ? true : try flush()
    }

    @discardableResult
    mutating func flush() throws -> Bool {
        defer { buffer.removeAll(keepingCapacity: true) }
        return try output.write(bytes: buffer)
    }
}
