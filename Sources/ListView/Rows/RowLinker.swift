/// Joins rows to the parents that they name, in whatever order they come, and passes them on parents first.
///
/// A row whose parent never comes, or that is its own ancestor, is reported and shown at the top level.
struct RowLinker {
    struct Row {
        let id: Int
        var parent: Int?
        /// The row's id in the input and its parent's, as numbers of the table of ids.
        let key: Int?
        let parentKey: Int?
        let line: Int
        let record: Record
    }

    /// Ways to say "no parent", unless a row really has that id.
    private static let rootMarks: Set<String> = ["0", "-1", "#", "null"]

    /// The first row that has each key, or `.noIndex`.
    private var owners: [Int32] = []
    private var isPlaced: [Bool] = []
    private var waitingForKey: [Int: [Row]] = [:]
    private var waitingForRow: [Int: [Row]] = [:]
    /// Where each key that several rows have is first repeated. It matters only if some row names it as a parent.
    private var repeats: [Int: Int] = [:]
    private var parentKeys: Set<Int> = []

    mutating func add(_ row: Row, into rows: inout RowCollector) {
        while isPlaced.count <= row.id { isPlaced.append(false) }
        if let key = row.key { claim(key, for: row) }
        var row = row
        if let parentKey = row.parentKey {
            parentKeys.insert(parentKey)
            guard parentKey < owners.count, owners[parentKey] != .noIndex else {
                return waitingForKey[parentKey, default: []].append(row)
            }
            row.parent = Int(owners[parentKey])
        }
        attach(row, into: &rows)
    }

    mutating func finish(ids: NameTable, into rows: inout RowCollector) {
        func name(_ key: Int?) -> String { key.map { ids.name(of: $0).prefix(80).text } ?? "" }
        for (key, line) in repeats.filter({ parentKeys.contains($0.key) }).sorted(by: { $0.key < $1.key }) {
            rows.findings.warn("line \(line): id \(name(key)) is repeated; its children are under the first such row")
        }
        let waiting = waitingForKey.values.joined().sorted { $0.id < $1.id }
        let orphans = waiting.filter { !Self.rootMarks.contains(name($0.parentKey)) }
        if let first = orphans.first {
            let others = orphans.count > 1 ? ", nor those of \(orphans.count - 1) more" : ""
            rows.findings.warn("line \(first.line): no row is its parent \(name(first.parentKey))\(others)")
        }
        for row in waiting { attach(row, into: &rows) }
        breakCycles(into: &rows) { name($0.key) }
    }

    private mutating func claim(_ key: Int, for row: Row) {
        while owners.count <= key { owners.append(.noIndex) }
        guard owners[key] == .noIndex else {
            if repeats[key] == nil { repeats[key] = row.line }
            return
        }
        owners[key] = Int32(row.id)
        guard !waitingForKey.isEmpty, var children = waitingForKey.removeValue(forKey: key) else { return }
        for index in children.indices { children[index].parent = row.id }
        waitingForRow[row.id] = children
    }

    private mutating func attach(_ row: Row, into rows: inout RowCollector) {
        if let parent = row.parent, !isPlaced[parent] {
            return waitingForRow[parent, default: []].append(row)
        }
        var next: Row? = row
        var stack: [Row] = []
        while let row = next {
            if !isPlaced[row.id] {
                isPlaced[row.id] = true
                rows.batch.add(row.record, id: row.id, parent: row.parent)
                if !waitingForRow.isEmpty { stack += waitingForRow.removeValue(forKey: row.id)?.reversed() ?? [] }
            }
            next = stack.popLast()
        }
    }

    /// Every row that still waits is in a cycle or beneath one.
    private mutating func breakCycles(into rows: inout RowCollector, name: (Row) -> String) {
        let stuck = Dictionary(
            uniqueKeysWithValues: waitingForRow.values.joined().map { ($0.id, $0) })
        for start in stuck.keys.sorted() where !isPlaced[start] {
            var trail: [Row] = []
            var visited: Set<Int> = []
            var id: Int? = start
            while let row = id.flatMap({ stuck[$0] }), visited.insert(row.id).inserted {
                trail.append(row)
                id = row.parent
            }
            let cycle = trail.drop { $0.id != id }
            guard var first = cycle.first else { continue }
            let shown = cycle.prefix(8).map(name) + (cycle.count > 8 ? ["..."] : []) + [name(first)]
            rows.findings.warn("line \(first.line): the parents form a cycle: \(shown.joined(separator: " -> "))")
            first.parent = nil
            attach(first, into: &rows)
        }
    }
}
