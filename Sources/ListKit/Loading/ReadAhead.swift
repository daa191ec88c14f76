/// Knows which rows the host has on screen, and so which parents' ends are near enough to load their next pages.
///
/// A page normally takes the end further from the screen, and loading stops. Under a sort its rows may land anywhere,
/// so pages that do not are counted, and only so many are loaded until the reader scrolls or edits. So are
/// those on the way to a screen that lies past all the rows.
struct ReadAhead: Sendable {
    /// One end of one parent's rows.
    struct Edge: Hashable, Sendable {
        let parent: ListID
        let lane: Lane
    }

    /// The rows on screen. Unless they count from the top, it is tied to its first row, so it keeps its place as pages
    /// arrive.
    private struct Viewport: Sendable {
        var firstRow: ListID?
        let reported: Range<Int>

        init(_ rows: Range<Int>, in contents: ListContents) {
            reported = rows.clamped(to: 0..<Int(Int32.max))
            guard !contents.hasFixedViewport else { return }
            firstRow = contents.projection.shown.row(at: reported.lowerBound, beneath: contents.navigation.level)
                .map { contents.items.forest.rowID(of: $0.slot) }
        }

        /// By indices that count only loaded rows.
        func rows(in frame: Frame) -> Range<Int> {
            if let start = frame.gaps.start { return reported.shifted(by: -start) }
            let start = firstRow.flatMap(frame.forest.slot(of:)).flatMap(frame.rowIndex(of:)) ?? reported.lowerBound
            return start..<start + reported.count
        }
    }

    private static var fruitlessPageLimit: Int { 20 }

    /// The threshold, cut to a size that cannot overflow.
    let margin: Int
    private var viewport: Viewport?
    /// What the host last reported.
    private(set) var lastReport: Range<Int>?
    /// The furthest that each edge has been from the screen.
    private var distances: [Edge: Int] = [:]
    private var fruitlessPages: Int = 0

    init(policy: ListLoadPolicy) {
        margin = min(max(policy.threshold, 0), Int(Int32.max))
    }

    mutating func report(_ rows: Range<Int>, in contents: ListContents) {
        let new = Viewport(rows, in: contents)
        let isSamePlace = new.firstRow == viewport?.firstRow && (new.firstRow != nil || rows == lastReport)
        if !isSamePlace || new.reported.count != viewport?.reported.count { startAfresh() }
        (viewport, lastReport) = (new, rows)
    }

    mutating func returnToTop(in contents: ListContents) {
        viewport = viewport.map { Viewport(0..<$0.reported.count, in: contents) }
    }

    private func viewport(of contents: ListContents) -> Viewport? {
        contents.window.map { Viewport($0, in: contents) } ?? viewport
    }

    /// The rows on screen, for a list that counts from the top.
    func wantedRows(in contents: ListContents) -> Range<Int>? { viewport(of: contents)?.reported }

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
        if let firstRow = viewport?.firstRow, contents.items.forest.slot(of: firstRow) == nil {
            returnToTop(in: contents)
        }
    }

    /// The rows on screen and within the threshold of it.
    func nearRows(in frame: Frame) -> Range<Int>? {
        guard let rows = viewport(of: frame.contents)?.rows(in: frame) else { return nil }
        // A live view that cannot say how many rows it has dropped needs those before its window, to count them.
        let needsAllBefore = frame.contents.window != nil && frame.gaps.start == nil
        return (needsAllBefore ? 0 : rows.lowerBound) - margin - 1..<rows.upperBound + margin + 1
    }

    /// The edges that are on screen or near it, and whose next pages should be asked for now.
    mutating func takeEdgesToLoad(in contents: ListContents, pager: Pager) -> [Edge] {
        guard let viewport = viewport(of: contents), contents.loads.incompleteCount > 0 else { return [] }
        let frame = Frame(contents)
        let window = viewport.rows(in: frame)
        // It may have been reported before there was a row to tie it to.
        if !contents.hasFixedViewport { self.viewport = Viewport(window, in: contents) }
        let mayWalk = contents.window != nil && window.lowerBound <= ListSnapshot.walkedRowLimit
        let isOutOfReach = window.lowerBound > frame.rowCount && !mayWalk
        let rows = frame.loadedRows(window)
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
                if !pager.isAwaited(lane, of: edge.parent),
                    isWorthLoading(edge, at: distance, isOutOfReach: isOutOfReach)
                {
                    edges.append(edge)
                }
            }
        }
        return edges
    }

    private mutating func isWorthLoading(_ edge: Edge, at distance: Int, isOutOfReach: Bool) -> Bool {
        guard fruitlessPages < Self.fruitlessPageLimit else { return false }
        if isOutOfReach || distance <= distances[edge, default: .min] {
            fruitlessPages += 1
        } else {
            distances[edge] = distance
        }
        return true
    }
}

extension ListContents {
    fileprivate var hasFixedViewport: Bool { countsFromTop || window != nil }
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
