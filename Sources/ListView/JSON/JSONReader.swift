/// Finds the rows of JSON documents: records where they have those, and otherwise keys and values.
struct JSONReader {
    private let settings: InputSettings
    private(set) var records: JSONRecords
    private var data: JSONData
    private var documentCount: Int = 0
    /// How many documents lack the value that `--root` names, and what the first has in its place.
    private var misses: (count: Int, advice: String) = (0, "")

    init(_ settings: InputSettings) {
        self.settings = settings
        records = JSONRecords(settings)
        data = JSONData(limits: settings.limits)
    }

    mutating func read(_ document: Int, of tape: JSONTape, isLone: Bool, into rows: inout RowCollector) throws {
        documentCount += 1
        let (top, isFound) = tape.follow(settings.root ?? "", from: document)
        guard isFound else {
            let keys = tape[top].kind == .object ? Self.listing(Array(tape.children(of: top)), in: tape) : ""
            misses = (
                misses.count + 1, misses.count > 0 || keys.isEmpty ? misses.advice : " (it could go on with \(keys))"
            )
            return
        }
        if settings.format == .data {
            return try data.add(top, of: tape, named: isLone ? nil : String(documentCount - 1), into: &rows)
        }
        let elements = tape[top].kind == .array ? Array(tape.children(of: top)) : []
        let hasRecords = elements.contains { tape[$0].kind == .object }
        guard isLone else {
            let isPage = hasRecords || (tape[top].kind == .array && (elements.isEmpty || settings.root != nil))
            return try records.add(isPage ? elements : [top], of: tape, into: &rows)
        }
        if hasRecords {
            try records.add(elements, of: tape, into: &rows)
        } else if tape[top].kind == .array, !elements.contains(where: { tape[$0].isContainer }) {
            for element in elements { try data.add(element, of: tape, named: nil, isQuoted: false, into: &rows) }
        } else if let array = envelope(top, in: tape, findings: &rows.findings) {
            try records.add(Array(tape.children(of: array)), of: tape, into: &rows)
        } else if tape[top].kind == .object, records.isOfTree(top, in: tape) || settings.wantsRecords {
            try records.add([top], of: tape, into: &rows)
        } else {
            try data.add(top, of: tape, named: nil, into: &rows)
        }
    }

    mutating func finish(into rows: inout RowCollector) throws {
        if let root = settings.root, misses.count > 0 {
            guard misses.count < documentCount else {
                throw Problem("there is no value at \"\(root)\", which --root names\(misses.advice)")
            }
            rows.findings.warn("\(misses.count) of the \(documentCount) documents had no value at \"\(root)\"")
        }
        records.finish(into: &rows)
    }

    /// The one array of objects in an object that has no name of its own, as an API wraps its answer.
    private func envelope(_ object: Int, in tape: JSONTape, findings: inout Findings) -> Int? {
        guard tape[object].kind == .object else { return nil }
        let keys = Array(tape.children(of: object))
        let lists = keys.filter { tape.holdsOnly(.object, $0 + 1) && (tape[$0 + 1].next > $0 + 2 || keys.count == 1) }
        guard lists.count == 1, !records.isNamed(object, in: tape) else { return nil }
        guard keys.count > 1 else { return lists[0] + 1 }
        guard tape.content(of: lists[0]).text != "children" else { return nil }
        let others = Self.listing(keys.filter { $0 != lists[0] }, in: tape)
        findings.warn("the rows are those of \(Self.listing(lists, in: tape)); to see \(others) too, use --from data")
        return lists[0] + 1
    }

    private static func listing(_ keys: [Int], in tape: JSONTape) -> String {
        let names = keys.prefix(6).map { "\"\(tape.content(of: $0).prefix(40).text)\"" }
        return (names + (keys.count > 6 ? ["..."] : [])).joined(separator: ", ")
    }
}
