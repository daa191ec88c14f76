/// Makes a table's rows of JSON objects, and of the objects that those name as their children.
struct JSONRecords {
    /// The fields of nested objects get dotted columns down to this level.
    private static let depthLimit: Int = 4

    private let settings: InputSettings
    private var table: TableBuilder
    /// Numbers each key under the column of its object, as the table numbers its columns.
    private var keys: NameTable = NameTable()
    private var hasSeenChildren: Bool = false

    init(_ settings: InputSettings) {
        self.settings = settings
        table = TableBuilder(settings)
    }

    var columns: [Column] { table.settledColumns }

    mutating func add(_ elements: [Int], of tape: JSONTape, into rows: inout RowCollector) throws {
        var stack: [(index: Int, container: Int?)] = elements.reversed().map { ($0, nil) }
        while let (index, container) = stack.popLast() {
            let children = children(of: index, in: tape)
            table.line = Int(tape[index].line)
            try readCells(of: index, in: tape, omitting: children)
            table.record.isFolder = children != nil
            let id = try table.endRecord(inside: container, into: &rows)
            guard let children else { continue }
            if !hasSeenChildren, settings.wantsRecords, settings.keys.children == nil,
                tape.content(of: children - 1).text.lowercased() == "items"
            {
                rows.findings.warn(
                    "line \(table.line): \"items\" are rows beneath their record; to keep them in it, give --children-key ''"
                )
            }
            hasSeenChildren = true
            let inside = tape[children].kind == .array ? Array(tape.children(of: children)) : [children]
            stack += inside.reversed().map { ($0, id) }
        }
    }

    mutating func finish(into rows: inout RowCollector) {
        table.finish(into: &rows)
        guard let key = settings.keys.children, !key.isEmpty, !hasSeenChildren, !table.columns.isEmpty else { return }
        rows.findings.warn("no record has children in \"\(key)\", which --children-key names")
    }

    func isNamed(_ object: Int, in tape: JSONTape) -> Bool {
        roles(in: object, of: tape).contains { $0.roles.titleRank != nil || $0.roles.isID }
    }

    /// Whether an object names its children or its parent.
    func isOfTree(_ object: Int, in tape: JSONTape) -> Bool {
        children(of: object, in: tape) != nil
            || roles(in: object, of: tape).contains { $0.roles.isParent && !tape[$0.value].isContainer }
    }

    private func roles(in object: Int, of tape: JSONTape) -> [(roles: Roles, value: Int)] {
        tape.children(of: object).map { (Roles(of: tape.content(of: $0).text, given: settings.keys), $0 + 1) }
    }

    /// `contents` and `items` often hold other things, such as an order's lines, so they count only with named objects.
    private func children(of object: Int, in tape: JSONTape) -> Int? {
        guard tape[object].kind == .object else { return nil }
        if let path = settings.keys.children {
            let (index, isFound) = tape.follow(path, from: object)
            return isFound && index != object && tape[index].isContainer && tape[index - 1].kind == .string
                ? index : nil
        }
        let key = tape.children(of: object).first { key in
            guard tape[key + 1].isContainer else { return false }
            let name = tape.withContent(of: key) { $0.text.lowercased() }
            guard ["contents", "items"].contains(name) else { return name == "children" }
            return tape.holdsOnly(.object, key + 1)
                && ([object] + tape.children(of: key + 1).prefix(1)).allSatisfy { isNamed($0, in: tape) }
        }
        return key.map { $0 + 1 }
    }

    private mutating func readCells(of index: Int, in tape: JSONTape, omitting children: Int?) throws {
        let text = tape.text.part(tape[index].range)
        // A record is kept as it was written, if that is one line and holds no other record.
        guard children != nil || text.endOfLine(from: 0) < text.count else { return try readCells(of: index, in: tape) }
        try tape.compact(index, omitting: children).withBytes { line in
            var scanner = JSONScanner(line, limits: settings.limits)
            try readCells(of: 0, in: scanner.scan())
        }
    }

    private mutating func readCells(of top: Int, in tape: JSONTape) throws {
        table.startRecord(tape.text.part(tape[top].range))
        guard tape[top].kind == .object else {
            let name = Array("value".utf8)
            let own = try name.withBytes { (key: Bytes) throws -> Int? in try column(named: key, under: nil) }
            if let own { addCell(top, of: tape, in: own, record: top) }
            table.record.title = tape.content(of: top)
            return
        }
        try addMembers(of: top, in: tape, under: nil, depth: 1, record: top)
    }

    private mutating func addMembers(of object: Int, in tape: JSONTape, under parent: Int?, depth: Int, record: Int)
        throws
    {
        for key in tape.children(of: object) {
            guard let column = try tape.withContent(of: key, { try column(named: $0, under: parent) }) else { continue }
            addCell(key + 1, of: tape, in: column, record: record)
            guard tape[key + 1].kind == .object, depth < Self.depthLimit else { continue }
            try addMembers(of: key + 1, in: tape, under: column, depth: depth + 1, record: record)
        }
    }

    private mutating func addCell(_ index: Int, of tape: JSONTape, in column: Int, record: Int) {
        let value = tape[index]
        guard !value.hasEscapes else { return table.addCell(tape.content(of: index), in: column) }
        let quotes = value.kind == .string ? 1 : 0
        let start = Int(value.start - tape[record].start)
        let form: Cell.Form = value.kind == .string ? .text : value.kind == .null ? .null : .json
        table.addCell(at: start + quotes..<start + value.range.count - quotes, in: column, form: form)
    }

    /// Past the limit, a nested field gets no column. It is still in the cell of its object.
    private mutating func column(named key: Bytes, under parent: Int?) throws -> Int? {
        if let known = keys.existingNumber(of: key, under: parent) { return known }
        guard parent == nil || table.columns.count < settings.limits.columns else { return nil }
        try table.addColumn(
            parent.map { table.columns[$0].heading + "." + key.text } ?? key.text, isNested: parent != nil)
        return keys.number(of: key, under: parent)
    }
}
