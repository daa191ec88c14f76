import ListKit

/// Prints the rows of one list, each as soon as its place and its form are certain.
struct RowPrinter {
    private var renderer: ListTextRenderer
    private let format: ListFormat
    private let output: TerminalOutput
    private let limit: Int?
    private var remaining: Int
    private var records: RecordWriter?
    /// The rows that are to be drawn as text once all are known.
    private var undrawn: Range<Int>?
    /// Whether it has stopped before the end of the list, as no more rows were wanted.
    private var hasStopped: Bool = false
    private var hasGap: Bool = false

    init(_ renderer: ListTextRenderer, as format: ListFormat, limit: Int?, to output: TerminalOutput) {
        self.renderer = renderer
        self.renderer.footer = { _ in nil }
        self.renderer.note = { _, _ in nil }
        if !output.isTerminal { self.renderer.header = { _ in nil } }
        self.format = format
        self.output = output
        self.limit = limit
        remaining = limit ?? .max
    }

    mutating func read(_ service: ListService) async throws(TerminalError) {
        var walk = RowWalk(service)
        var isLoaded = false
        while remaining > 0, let (rows, snapshot) = await walk.next() {
            if !isLoaded, snapshot.rearrangesPages, snapshot.hasUnloadedRows {
                while await walk.next() != nil {}
                (walk, isLoaded) = (RowWalk(service), true)
                continue
            }
            hasGap = walk.hasGap
            let isRead = try format == .text ? draw(rows, of: snapshot) : write(rows, of: snapshot)
            guard isRead else {
                hasStopped = true
                return
            }
        }
        hasStopped = remaining <= 0
    }

    mutating func finish(_ snapshot: ListSnapshot) throws(TerminalError) {
        guard format == .text else {
            var records = records ?? makeWriter(for: snapshot)
            return try records.finish(isWhole: shortfall(of: snapshot) == nil)
        }
        if let undrawn { _ = try draw(undrawn, of: snapshot) }
    }

    /// Why the rows that were printed are not all that were asked for, if they are not.
    func shortfall(of snapshot: ListSnapshot) -> String? {
        if case .error(let failure) = snapshot.listState { return failure.message }
        func cause(_ loading: ListLoading, under parent: ListRow?) -> String? {
            if let failure = loading.failure { return failure.message }
            guard !hasStopped, parent == nil || parent?.expansion == .open else { return nil }
            // Rows that have been printed may be dropped from the top level, and are then not missed.
            let needsStart = hasGap || undrawn != nil || parent != nil
            let lacksRows = !loading.hasLoaded || loading.hasMore || (loading.hasPrevious && needsStart)
            return lacksRows || snapshot.listState == .loading ? "Not all the rows have loaded" : nil
        }
        if let own = cause(snapshot.loading, under: nil) { return own }
        guard snapshot.hasParents else { return nil }
        for row in snapshot.rows where row.expansion != .leaf {
            if let own = cause(row.loading, under: row) { return "\(row.title): \(own)" }
        }
        return nil
    }

    /// What to say if it has drawn a total that counts rows which the limit left out.
    func noteOnTotal(of snapshot: ListSnapshot) -> String? {
        guard format == .text, let limit, limit > 0 else { return nil }
        let leftRowsOut = limit < snapshot.rows.count || snapshot.loading.hasMore
        guard leftRowsOut, renderer.totals(of: snapshot) != nil else { return nil }
        return "The total is of all the rows, and not just the first \(limit)."
    }

    // MARK: Text

    /// Columns and guides depend on the rows to come, so only plain lines are drawn at once.
    private mutating func draw(_ rows: ListRows, of snapshot: ListSnapshot) throws(TerminalError) -> Bool {
        let window = rows.startIndex..<rows.startIndex + min(rows.count, remaining)
        guard !window.isEmpty else { return true }
        remaining -= window.count
        let isPlain = renderer.columns.isEmpty && !snapshot.hasParents && !output.isTerminal
        if isPlain, undrawn == nil { return try draw(window, of: snapshot) }
        undrawn = min(undrawn?.lowerBound ?? .max, window.lowerBound)..<window.upperBound
        return true
    }

    private func draw(_ window: Range<Int>, of snapshot: ListSnapshot) throws(TerminalError) -> Bool {
        var context = RenderContext(snapshot, width: output.width)
        context.window = window
        return try renderer.write(context, to: output)
    }

    // MARK: Records

    private mutating func write(_ rows: ListRows, of snapshot: ListSnapshot) throws(TerminalError) -> Bool {
        var writer = records.take() ?? makeWriter(for: snapshot)
        defer { records = writer }
        let (levelCount, isNarrowed) = (snapshot.levelsOfGroups.count, snapshot.matchCount != nil)
        for row in rows {
            let isOnlyOnTheWay = row.isSectionHeader || (isNarrowed && row.expansion != .leaf && !row.isMatch)
            guard levelCount == 0 ? !isOnlyOnTheWay : row.group?.path.count == levelCount else { continue }
            guard try writer.write(row) else { return false }
            remaining -= 1
            if remaining == 0 { break }
        }
        return try writer.flush()
    }

    private func makeWriter(for snapshot: ListSnapshot) -> RecordWriter {
        RecordWriter(
            format, columns: renderer.columns, levels: snapshot.levelsOfGroups, csv: CSV(zone: snapshot.readersZone),
            to: output)
    }
}

extension ListSnapshot {
    /// Those of the query, unless the reader has drilled down to its rows.
    fileprivate var levelsOfGroups: [GroupLevel] {
        let levels = question.terms?.groups ?? []
        return header.path.count < levels.count ? levels : []
    }
}
