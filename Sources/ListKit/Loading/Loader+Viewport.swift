/// The rows that the host has on screen. It is tied to its first row, so it keeps its place as pages arrive.
struct Viewport: Sendable {
    private let firstRow: ListID?
    private let reported: Range<Int>

    init(_ rows: Range<Int>, in contents: ListContents) {
        reported = rows.clamped(to: 0..<Int(Int32.max))
        firstRow = contents.projection.shown.row(at: reported.lowerBound, beneath: contents.navigation.level)
            .map { contents.items.forest.rowID(of: $0.slot) }
    }

    /// When a refresh has taken the reader's row away, the old indices would have it load pages until it reached them.
    mutating func returnToTopIfLost(in contents: ListContents) {
        guard let firstRow, contents.items.forest.slot(of: firstRow) == nil else { return }
        self = Viewport(0..<reported.count, in: contents)
    }

    func rows(in frame: Frame) -> Range<Int> {
        let start = firstRow.flatMap(frame.forest.slot(of:)).flatMap(frame.rowIndex(of:)) ?? reported.lowerBound
        return start..<start + reported.count
    }
}

extension Loader {
    /// The threshold, cut to a size that cannot overflow.
    var margin: Int { min(max(policy.threshold, 0), Int(Int32.max)) }

    /// Loads the next or previous page of each parent whose end is on screen or near it.
    mutating func lookAhead(in draft: inout ListDraft) {
        shouldLookAhead = false
        guard let viewport, draft.contents.loads.incompleteCount > 0 else { return }
        let frame = Frame(draft.contents)
        let window = viewport.rows(in: frame)
        // It may have been reported before there was a row to tie it to.
        self.viewport = Viewport(window, in: draft.contents)
        let rows = ListSnapshot(frame).rows[window]
        let above = rows.first.map { frame.forest.ancestors(of: $0.slot).prefix { $0 != frame.level } } ?? []
        let open = frame.forest.parentCount == 0 ? [] : rows.filter { $0.expansion == .open }.map(\.slot)
        for parent in [frame.level] + above + open where !frame.contents.loads.isComplete(parent) {
            let loading = frame.contents.loads[parent]
            let span = frame.rows(beneath: parent) ?? 0..<0
            if loading.hasMore, span.upperBound - window.upperBound <= margin { load(.append, of: parent, in: &draft) }
            if loading.hasPrevious, window.lowerBound - span.lowerBound <= margin {
                load(.prepend, of: parent, in: &draft)
            }
        }
    }
}

extension Frame {
    /// Where the rows beneath a parent are, or would be if it were open. `nil` if the parent is not on the screen's level.
    func rows(beneath parent: Slot) -> Range<Int>? {
        (parent == level ? 0 : rowIndex(of: parent).map { $0 + 1 }).map {
            $0..<$0 + outline.tally(under: parent)[.rows]
        }
    }
}
