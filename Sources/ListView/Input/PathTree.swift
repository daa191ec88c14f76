/// The paths seen so far.
struct PathTree {
    /// What a line has besides its names.
    private struct Details {
        let number: Int
        var colors: ColoredBytes?
        /// The whole line, once a part has been seen in it that no row stands for.
        var spelling: [UInt8]?
        var isDotted: Bool = false
    }

    private let separator: [UInt8]
    private let limits: Limits
    /// Whether a line that has come before is one more row, as it is where paths are only a guess.
    private let keepsRepeats: Bool
    /// Whether a line has ended at each row.
    private var isWhole: [Bool] = []
    private var names: NameTable = NameTable()
    /// The rows along the previous path. Neighbouring lines mostly share them, which saves the look-ups.
    private var previous: [Int] = []

    init(separator: [UInt8], limits: Limits, keepsRepeats: Bool) {
        self.separator = separator
        self.limits = limits
        self.keepsRepeats = keepsRepeats
    }

    var count: Int { names.count }

    mutating func add(_ line: LineSplitter.Line, to rows: inout RowCollector) throws {
        var details = Details(number: line.number)
        var other: [UInt8]?
        if rows.readsColors, line.bytes.contains(.escape) {
            details.colors = ColoredBytes(line.bytes)
            other = details.colors?.plain
        }
        func unquoted(_ line: Bytes) -> [UInt8]? { GitQuoting.unquoted(line, isCertain: !keepsRepeats) }
        if !line.isNULSeparated, let unquoted = other?.withBytes(unquoted) ?? unquoted(line.bytes) {
            details.colors = nil
            other = unquoted
        }
        try separator.withBytes { separator in
            guard let other else { return try add(line.bytes, cutAt: separator, &details, to: &rows) }
            try other.withBytes { try add($0, cutAt: separator, &details, to: &rows) }
        }
    }

    private mutating func add(
        _ path: Bytes, cutAt separator: Bytes, _ details: inout Details, to rows: inout RowCollector
    )
        throws
    {
        var depth = 0
        var start = 0
        var endsWithName = false
        while start <= path.count {
            let end = path.offset(of: separator, from: start)
            let part = path.part(start..<end)
            endsWithName = part.count > 1 || (part.count == 1 && part[0] != .dot)
            let isRoot = end == 0 && !path.isEmpty
            if endsWithName || isRoot {
                let name = isRoot ? separator : part
                let isLast = end + separator.count >= path.count
                if let id = try descend(to: name, at: depth, isLast: isLast) {
                    rows.findings.checkEncoding(of: name, at: "line \(details.number)")
                    let extra = extra(of: start..<start + name.count, in: &details)
                    rows.batch.add(id: id, parent: depth == 0 ? nil : previous[depth - 1], title: name, extra: extra)
                    if details.isDotted { rows.batch.markDotted() }
                }
                depth += 1
            } else if start == 0 {
                details.isDotted = true
            } else if end < path.count, details.spelling == nil {
                details.spelling = Array(path)
            }
            start = end + separator.count
        }
        if depth > 0, !endsWithName { rows.batch.markFolder(previous[depth - 1]) }
    }

    /// Returns the row's id if it is new.
    private mutating func descend(to name: Bytes, at depth: Int, isLast: Bool) throws -> Int? {
        guard depth < limits.nesting else { throw limits.nestingExceeded }
        if depth >= previous.count || !names.isName(name, of: previous[depth]) {
            previous.removeLast(max(previous.count - depth, 0))
            previous.append(names.number(of: name, under: previous.last))
        }
        var id = previous[depth]
        if isLast, keepsRepeats, id < isWhole.count, isWhole[id] { id = names.addUnlisted(name, under: nil) }
        guard id == isWhole.count else {
            if isLast { isWhole[id] = true }
            return nil
        }
        guard id < limits.rows else { throw limits.rowsExceeded }
        isWhole.append(isLast)
        return id
    }

    private func extra(of part: Range<Int>, in details: inout Details) -> RowBatch.Extra? {
        guard details.colors != nil || details.spelling != nil else { return nil }
        // The last part keeps a separator that ends the line, too.
        let spelling = details.spelling.map {
            $0.count - part.upperBound <= separator.count ? $0[...] : $0[..<part.upperBound]
        }
        return RowBatch.Extra(colored: details.colors?.colored(part).text, spelling: spelling)
    }
}
