/// Makes a tree of a listing of files, and a row of each line of any other text.
struct TextParser: FormatParser {
    private static let sampleSize: Int = 200

    /// Whether a line that git may have quoted is shown as the name that it stands for.
    private let unquotes: Bool
    private var splitter: LineSplitter
    private var tree: PathTree
    /// `nil` until a line has a separator. Up to then, both ways give the same rows.
    private var isListing: Bool?
    private var sample: [String] = []
    /// The lines from that one on, while others that came with it are looked at.
    private var held: [(bytes: [UInt8], number: Int)] = []

    init(_ settings: InputSettings) {
        let isGuess = settings.format == nil && settings.separator == [.slash]
        isListing = settings.format == .lines || settings.isFlat ? false : isGuess ? nil : true
        splitter = LineSplitter(limits: settings.limits)
        tree = PathTree(separator: settings.separator, limits: settings.limits, keepsRepeats: isGuess)
        unquotes = settings.format != .lines
    }

    var columns: [Column] { [] }

    mutating func read(_ chunk: Bytes, into rows: inout RowCollector) throws {
        var splitter = splitter
        defer { self.splitter = splitter }
        try splitter.split(chunk) { try take($0, into: &rows) }
        try decide(into: &rows)
    }

    mutating func finish(into rows: inout RowCollector) throws {
        var splitter = splitter
        try splitter.finish { try take($0, into: &rows) }
        try decide(into: &rows)
    }

    private mutating func take(_ line: LineSplitter.Line, into rows: inout RowCollector) throws {
        if isListing == nil {
            if line.isNULSeparated { isListing = true }
            if sample.count < Self.sampleSize { sample.append(line.bytes.prefix(1_000).text) }
            if isListing == nil, !held.isEmpty || line.bytes.contains(.slash) {
                return held.append((Array(line.bytes), line.number))
            }
        }
        guard isListing == false else { return try tree.add(line, to: &rows) }
        // Lines that are no listing go on from the numbers that the tree has used.
        let id = tree.count + line.number
        rows.findings.checkEncoding(of: line.bytes, at: "line \(line.number)")
        guard unquotes, !line.isNULSeparated, let name = GitQuoting.unquoted(line.bytes, isCertain: false) else {
            return rows.add(id: id, parent: nil, name: line.bytes)
        }
        name.withBytes { rows.add(id: id, parent: nil, name: $0) }
    }

    private mutating func decide(into rows: inout RowCollector) throws {
        guard isListing == nil, !held.isEmpty else { return }
        isListing = Self.isListing(sample)
        for (bytes, number) in held {
            do {
                try bytes.withBytes {
                    try take(LineSplitter.Line(bytes: $0, number: number, isNULSeparated: false), into: &rows)
                }
            } catch let problem as Problem {
                throw problem.at("line \(number)")
            }
        }
        held = []
    }

    /// Names of files may hold anything, but few look like sentences, like columns or like the lines of a log.
    private static func isListing(_ lines: [String]) -> Bool {
        let byFirstPart = Dictionary(grouping: Set(lines)) { $0.prefix { $0 != "/" } }
        let others = lines.count { line in
            if line.first == " " || line.contains(/\t|  | \/|: |,.*,|\d:\d\d:\d/) { return true }
            let first = line.prefix { $0 != "/" }
            return first.contains(/[ ,;]/) && byFirstPart[first]?.count == 1 && !line.contains(/\.[A-Za-z]\w{0,4}"?$/)
        }
        return others * 4 <= lines.count
    }
}
