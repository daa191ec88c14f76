/// The rows that the host has on screen. It is tied to its first row, so it keeps its place as pages arrive.
struct Viewport: Sendable {
    private let firstRow: ListID?
    private let reported: Range<Int>

    init(_ rows: Range<Int>, in contents: ListContents) {
        reported = rows.clamped(to: 0..<Int(Int32.max))
        firstRow = contents.projection.shown.row(at: reported.lowerBound, beneath: contents.navigation.level)
            .map { contents.items.forest.rowID(of: $0.slot) }
    }

    func rows(in frame: Frame) -> Range<Int> {
        let start: Int = firstRow.flatMap(frame.forest.slot(of:)).flatMap(frame.rowIndex(of:)) ?? reported.lowerBound
        return start..<start + reported.count
    }
}

extension Loader {
    /// The threshold, cut to a size that cannot overflow.
    var margin: Int { min(max(policy.threshold, 0), Int(Int32.max)) }

    /// Loads the next or previous page of each parent whose end is on screen or near it.
    mutating func lookAhead(in draft: inout ListDraft) {
        shouldLookAhead = false
        guard let viewport: Viewport, draft.contents.loads.incompleteCount > 0 else { return }
        let frame: Frame = Frame(draft.contents)
        let window: Range<Int> = viewport.rows(in: frame)
        let rows: ListRows = ListSnapshot(frame).rows[window]
        let above: [Slot] = rows.first.map { frame.forest.ancestors(of: $0.slot).prefix { $0 != frame.level } } ?? []
        let open: [Slot] = frame.forest.parentCount == 0 ? [] : rows.filter { $0.expansion == .open }.map(\.slot)
        for parent: Slot in [frame.level] + above + open where !frame.contents.loads.isComplete(parent) {
            let loading: ListLoading = frame.contents.loads[parent]
            let start: Int = parent == frame.level ? 0 : (frame.rowIndex(of: parent) ?? 0) + 1
            let end: Int = start + frame.outline.tally(under: parent)[.rows]
            if loading.hasMore, end - window.upperBound <= margin { load(.append, of: parent, in: &draft) }
            if loading.hasPrevious, window.lowerBound - start <= margin { load(.prepend, of: parent, in: &draft) }
        }
    }
}
