/// How to read an input.
struct InputSettings: Sendable {
    /// `nil` to tell from the input itself.
    var format: InputFormat?
    var separator: [UInt8] = [.slash]
    var keys: JSONKeys = JSONKeys()
    var limits: Limits = Limits()
}

/// Turns the UTF-8 text of one format into rows, a piece at a time.
protocol FormatParser {
    mutating func read(_ chunk: Bytes, into rows: inout RowCollector) throws
    mutating func finish(into rows: inout RowCollector) throws
}

/// Turns input into rows as it arrives, in pieces of any size. The input itself is not kept.
struct InputParser {
    private let settings: InputSettings
    private var decoder: TextDecoder = TextDecoder()
    private var detector: FormatDetector = FormatDetector()
    private var parser: (any FormatParser)?
    /// The text seen before its format was known.
    private var opening: [UInt8] = []
    private var size: Int = 0
    private var rows: RowCollector = RowCollector()

    /// - Parameter name: The name of the file, whose ending may settle the format.
    init(_ settings: InputSettings, name: [UInt8] = []) {
        self.settings = settings
        parser = (settings.format ?? .implied(byName: name)).map(makeParser)
    }

    var findings: Findings { rows.findings }

    mutating func read(_ chunk: Bytes) throws {
        size += chunk.count
        guard size <= settings.limits.inputSize else { throw settings.limits.inputSizeExceeded }
        try decode(chunk, isLast: false)
    }

    mutating func finish() throws {
        try [UInt8]().withBytes { try decode($0, isLast: true) }
        if parser == nil { try start(.paths) }
        try parser?.finish(into: &rows)
    }

    /// Hands over the rows read since the last call.
    mutating func takeRows() -> RowBatch {
        defer { rows.batch = RowBatch() }
        return rows.batch
    }

    private mutating func decode(_ chunk: Bytes, isLast: Bool) throws {
        var decoder = TextDecoder()
        swap(&decoder, &self.decoder)
        defer { self.decoder = decoder }
        try decoder.decode(chunk, isLast: isLast) { try parse($0) }
    }

    private mutating func parse(_ text: Bytes) throws {
        guard parser == nil else { return try parser?.read(text, into: &rows) ?? () }
        opening.append(contentsOf: text)
        if let format = detector.read(text) {
            try start(format)
        } else if opening.count > settings.limits.lineLength {
            try start(.paths)
        }
    }

    private mutating func start(_ format: InputFormat) throws {
        parser = makeParser(format)
        let text = opening
        opening = []
        try text.withBytes { try parse($0) }
    }

    private func makeParser(_ format: InputFormat) -> any FormatParser {
        switch format {
        case .lines: LineParser(limits: settings.limits)
        case .paths: PathParser(separator: settings.separator, limits: settings.limits)
        case .json: JSONParser(keys: settings.keys, limits: settings.limits, isGuess: settings.format == nil)
        }
    }
}
