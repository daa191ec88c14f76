/// One row for each distinct part of the paths, as `find`, `git ls-files` and `tar -t` print them.
struct PathParser: FormatParser {
    private var splitter: LineSplitter
    private var tree: PathTree

    init(separator: [UInt8], limits: Limits) {
        splitter = LineSplitter(limits: limits)
        tree = PathTree(separator: separator, limits: limits)
    }

    mutating func read(_ chunk: Bytes, into rows: inout RowCollector) throws {
        try splitter.split(chunk) { try tree.add($0, to: &rows) }
    }

    mutating func finish(into rows: inout RowCollector) throws {
        try splitter.finish { try tree.add($0, to: &rows) }
    }
}

/// The paths seen so far.
private struct PathTree {
    private let separator: [UInt8]
    private let limits: Limits
    private var names: NameTable = NameTable()
    /// The rows along the previous path. Neighbouring lines mostly share them, which saves the look-ups.
    private var previous: [Int] = []

    init(separator: [UInt8], limits: Limits) {
        self.separator = separator
        self.limits = limits
    }

    mutating func add(_ line: LineSplitter.Line, to rows: inout RowCollector) throws {
        try separator.withBytes { separator in
            if !line.isNULSeparated, let unquoted = GitQuoting.unquoted(line.bytes) {
                try unquoted.withBytes { try add($0, cutAt: separator, line: line.number, to: &rows) }
            } else {
                try add(line.bytes, cutAt: separator, line: line.number, to: &rows)
            }
        }
    }

    private mutating func add(_ path: Bytes, cutAt separator: Bytes, line: Int, to rows: inout RowCollector) throws {
        var depth = 0
        var start = 0
        var endsWithName = false
        while start <= path.count {
            let end = path.offset(of: separator, from: start)
            let part = path.part(start..<end)
            endsWithName = part.count > 1 || (part.count == 1 && part[0] != .dot)
            let isRoot = end == 0 && !path.isEmpty
            if endsWithName || isRoot {
                try descend(to: isRoot ? separator : part, at: depth, line: line, rows: &rows)
                depth += 1
            }
            start = end + separator.count
        }
        if depth > 0, !endsWithName { rows.batch.markFolder(previous[depth - 1]) }
    }

    private mutating func descend(to name: Bytes, at depth: Int, line: Int, rows: inout RowCollector) throws {
        if depth < previous.count {
            if names.isName(name, of: previous[depth]) { return }
            previous.removeLast(previous.count - depth)
        }
        guard depth < limits.nesting else { throw limits.nestingExceeded }
        let parent = previous.last
        let unused = names.count
        let id = names.number(of: name, under: parent)
        previous.append(id)
        guard id == unused else { return }
        guard id < limits.rows else { throw limits.rowsExceeded }
        rows.findings.checkEncoding(of: name, at: "line \(line)")
        rows.batch.add(id: id, parent: parent, name: name)
    }
}
