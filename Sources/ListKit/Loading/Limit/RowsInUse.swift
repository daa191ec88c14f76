/// The rows that the reader is using: those on or near the screen, focused, selected or being edited, and their
/// ancestors. The row limit does not drop them, and a reload reads on to them.
struct RowsInUse {
    private let frame: Frame
    private let near: Range<Int>?
    private var edited: Set<ListID> = []

    /// O(pending edits).
    init(in draft: ListDraft, readAhead: ReadAhead) {
        frame = Frame(draft.contents)
        near = readAhead.nearRows(in: frame)
        guard let overlay = draft.overlay else { return }
        let names = overlay.edits.all.flatMap { [$0.change.row, $0.change.place?.parent] }
        for slot in names.compactMap({ $0?.slot(in: overlay.forest) }) {
            edited.formUnion(([slot] + overlay.forest.ancestors(of: slot)).map(overlay.forest.rowID(of:)))
        }
    }

    func contains(_ id: ListID) -> Bool {
        guard !edited.contains(id) else { return true }
        guard let slot = frame.forest.slot(of: id) else { return false }
        let selection = frame.contents.selection
        // A selection that outlives its rows does not need them.
        let needsSelectedRows = !frame.contents.keepsUnloadedSelection && selection.exceptions == nil
        if needsSelectedRows, selection.contains(slot) || selection.coverage(below: slot) != .noneSelected {
            return true
        }
        let places = [frame.level, frame.contents.navigation.focus].filter { $0 != .root && $0 != .nowhere }
        if places.contains(where: { frame.forest.isWithin($0, slot) }) { return true }
        guard let near, let index = frame.rowIndex(of: slot) else { return false }
        return near.overlaps(index..<index + frame.outline.tally(of: slot)[.rows])
    }

    /// Whether any of the rows at one end of a parent is in use. Those that a search hides have no place on screen,
    /// but their end of the list has, and dropping them would load them again at once.
    func includes(_ rows: [ListID], of parent: ListID, at lane: Lane) -> Bool {
        if let span = frame.forest.slot(ofParent: parent).flatMap(frame.rows(beneath:)), let near {
            if near.contains(lane == .append ? span.upperBound : span.lowerBound) { return true }
        }
        return rows.contains(where: contains)
    }
}
