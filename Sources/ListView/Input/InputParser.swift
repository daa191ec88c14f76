import ListKit

/// How to read an input.
struct InputSettings: Sendable {
    /// `nil` to tell from the input itself.
    var format: InputFormat?
    var separator: [UInt8] = [.slash]
    var keys: RecordKeys = RecordKeys()
    var notation: Notation = Notation()
    /// Whether a table's first row may be its heading.
    var hasHeading: Bool = true
    /// The dotted path of the value in each JSON document that is read.
    var root: String?
    var limits: Limits = Limits()
    var readsColors: Bool = false
    /// Whether every row is a whole line or a whole path, at the top level.
    var isFlat: Bool = false
    /// Whether the options are about records, so that one object is a record too.
    var wantsRecords: Bool = false
    /// Whether records are to be grouped, which leaves no place for a tree of their own.
    var isGrouped: Bool = false
    /// Whether someone is watching the rows arrive, so that a table's layout is told from fewer of them.
    var wantsRowsEarly: Bool = false
}

/// Turns the UTF-8 text of one format into rows, a piece at a time.
protocol FormatParser {
    /// None, unless its rows are those of a table.
    var columns: [Column] { get }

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
    private var rows: RowCollector
    private let ending: String
    private var flattener: Flattener?

    /// - Parameter name: The name of the file, whose ending may settle the format.
    init(_ settings: InputSettings, name: [UInt8] = []) {
        self.settings = settings
        rows = RowCollector(readsColors: settings.readsColors)
        ending = name.contains(.dot) ? name.split(separator: .dot).last?.text.lowercased() ?? "" : ""
        if let format = settings.format ?? (settings.root == nil ? .implied(byEnding: ending) : .json) {
            choose(format)
        }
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
    mutating func takeRows() throws -> RowBatch {
        var batch = exchange(&rows.batch, with: RowBatch())
        if let flat = try flattener?.flatten(batch) { batch = flat }
        (batch.columns, batch.isFromJSON) = (parser?.columns ?? [], parser is JSONParser)
        return batch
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
        choose(format)
        let text = opening
        opening = []
        try text.withBytes { try parse($0) }
    }

    private mutating func choose(_ format: InputFormat) {
        switch format {
        case .json, .data: parser = JSONParser(settings, hasLines: ending == "jsonl" || ending == "ndjson")
        case .csv, .tsv: parser = CSVParser(settings, isTSV: format == .tsv)
        case .lines, .paths:
            parser = TextParser(settings)
            return
        }
        if settings.isFlat { flattener = Flattener(separator: settings.separator, limits: settings.limits) }
    }
}
