/// Knows which rows the host has on screen, and so which parents' ends are near enough to load their next pages.
///
/// A page normally takes the end further from the screen, and loading stops. Under a sort its rows may land anywhere,
/// so pages that do not are counted, and only so many are loaded until the reader scrolls or edits.
struct ReadAhead: Sendable {
    /// One end of one parent's rows.
    struct Edge: Hashable, Sendable {
        let parent: ListID
        let lane: Lane
    }

    /// The rows on screen. It is tied to its first row, so it keeps its place as pages arrive.
    private struct Viewport: Sendable {
        let firstRow: ListID?
        let reported: Range<Int>

        init(_ rows: Range<Int>, in contents: ListContents) {
            reported = rows.clamped(to: 0..<Int(Int32.max))
            firstRow = contents.projection.shown.row(at: reported.lowerBound, beneath: contents.navigation.level)
                .map { contents.items.forest.rowID(of: $0.slot) }
        }

        func rows(in frame: Frame) -> Range<Int> {
            let start = firstRow.flatMap(frame.forest.slot(of:)).flatMap(frame.rowIndex(of:)) ?? reported.lowerBound
            return start..<start + reported.count
        }
    }

    private static var fruitlessPageLimit: Int { 20 }

    /// The threshold, cut to a size that cannot overflow.
    private let margin: Int
    private var viewport: Viewport?
    /// The furthest that each edge has been from the screen.
    private var distances: [Edge: Int] = [:]
    private var fruitlessPages: Int = 0

    init(policy: ListLoadPolicy) {
        margin = min(max(policy.threshold, 0), Int(Int32.max))
    }

    mutating func report(_ rows: Range<Int>, in contents: ListContents) {
        let new = Viewport(rows, in: contents)
        if new.firstRow != viewport?.firstRow || new.reported.count != viewport?.reported.count { startAfresh() }
        viewport = new
    }

    /// The reader has done something, so pages that led nowhere before may be worth loading now.
    mutating func startAfresh() {
        distances = [:]
        fruitlessPages = 0
    }

    /// Loads nothing more until the reader scrolls or edits.
    mutating func pause() {
        distances = [:]
        fruitlessPages = Self.fruitlessPageLimit
    }

    /// When a refresh has taken the reader's row away, the old indices would load pages until they were reached again.
    mutating func returnToTopIfLost(in contents: ListContents) {
        guard let old = viewport, let firstRow = old.firstRow, contents.items.forest.slot(of: firstRow) == nil else {
            return
        }
        viewport = Viewport(0..<old.reported.count, in: contents)
    }

    /// The rows on screen and within the threshold of it.
    func nearRows(in frame: Frame) -> Range<Int>? {
        viewport.map { $0.rows(in: frame) }.map { $0.lowerBound - margin - 1..<$0.upperBound + margin + 1 }
    }

    /// The edges that are on screen or near it, and whose next pages should be asked for now.
    mutating func takeEdgesToLoad(in contents: ListContents, pager: Pager) -> [Edge] {
        guard let viewport, contents.loads.incompleteCount > 0 else { return [] }
        let frame = Frame(contents)
        let window = viewport.rows(in: frame)
        // It may have been reported before there was a row to tie it to.
        self.viewport = Viewport(window, in: contents)
        let rows = ListSnapshot(frame).rows[window]
        let above = rows.first.map { frame.forest.ancestors(of: $0.slot).prefix { $0 != frame.level } } ?? []
        let open = frame.forest.parentCount == 0 ? [] : rows.filter { $0.expansion == .open }.map(\.slot)
        var edges: [Edge] = []
        for parent in [frame.level] + above + open where !contents.loads.isComplete(parent) {
            let loading = contents.loads[parent]
            let span = frame.rows(beneath: parent) ?? 0..<0
            let ends = [
                (Lane.append, loading.hasMore && loading.append == .idle, span.upperBound - window.upperBound),
                (Lane.prepend, loading.hasPrevious && loading.prepend == .idle, window.lowerBound - span.lowerBound),
            ]
            for (lane, canLoad, distance) in ends where canLoad && distance <= margin {
                let edge = Edge(parent: frame.forest.rowID(of: parent), lane: lane)
                // A reload does not count, or steady invalidations would keep the reader from their pages.
                if !pager.isAwaited(lane, of: edge.parent), isWorthLoading(edge, at: distance) { edges.append(edge) }
            }
        }
        return edges
    }

    private mutating func isWorthLoading(_ edge: Edge, at distance: Int) -> Bool {
        guard fruitlessPages < Self.fruitlessPageLimit else { return false }
        if let furthest = distances[edge], distance <= furthest {
            fruitlessPages += 1
        } else {
            distances[edge] = distance
        }
        return true
    }
}

extension Frame {
    /// Where the rows beneath a parent are, or would be if it were open. `nil` if the parent is not on the screen's
    /// level.
    func rows(beneath parent: Slot) -> Range<Int>? {
        (parent == level ? 0 : rowIndex(of: parent).map { $0 + 1 }).map {
            $0..<$0 + outline.tally(under: parent)[.rows]
        }
    }
}
