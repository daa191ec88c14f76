/// What the reader had done to rows that an edit has taken away, or made leaves or unselectable, and that may come
/// back: opened, unfolded or selected them.
struct ReaderMarks: Sendable {
    /// A part is `nil` where the row was as it starts, or has been given that part back.
    fileprivate struct Marks {
        var fold: Fold?
        var detail: Fold?
        var membership: Selection.Membership?

        var isEmpty: Bool { fold == nil && detail == nil && membership == nil }

        func over(_ older: Marks?) -> Marks {
            Marks(
                fold: fold ?? older?.fold, detail: detail ?? older?.detail, membership: membership ?? older?.membership)
        }
    }

    /// Only for rows that differ from how they start.
    fileprivate var byRow: [ListID: Marks] = [:]
    /// The rows whose earlier marks a draft has taken.
    fileprivate var spent: Set<ListID> = []

    var count: Int { byRow.count }

    mutating func deselectAll() {
        for (id, marks) in byRow where marks.membership == .selected { byRow[id]?.membership = nil }
    }

    mutating func forget(_ id: ListID) { byRow[id] = nil }

    mutating func rename(_ old: ListID, to new: ListID) {
        if let marks = byRow.removeValue(forKey: old) { byRow[new] = marks }
    }

    mutating func add(_ newer: ReaderMarks) {
        for id in newer.spent { forget(id) }
        byRow.merge(newer.byRow) { $1.over($0) }
    }
}

extension ListDraft {
    /// Notes the marks of a row that is about to go, or only those that go with the flags that it is `losing`.
    mutating func keepReaderMarks(of slot: Slot, losing: NodeFlags = [.parent, .selectable, .showsDetail]) {
        let flags = forest.flags(of: slot)
        let isOpen = contents.projection.source.places[slot].isOpen
        let marks = ReaderMarks.Marks(
            fold: losing.contains(.parent) && isOpen != contents.startsOpen(flags) ? Fold(isOpen: isOpen) : nil,
            detail: flags.intersection(losing).contains(.showsDetail) ? .open : nil,
            membership: losing.contains(.selectable) && contents.selection.contains(slot) ? .selected : nil)
        guard !marks.isEmpty else { return }
        let id = forest.rowID(of: slot)
        let older = readerMarks?.byRow[id]
        readerMarks?.byRow[id] = marks.over(older)
    }

    /// Gives rows that have come back what they had, from this draft's marks and from `earlier` ones.
    mutating func restoreReaderMarks(of slots: [Slot], or earlier: ReaderMarks) {
        var selected: [Slot] = []
        // From the bottom up, so that opening a node is not carried through a long chain of open ancestors.
        for slot in slots.reversed() {
            let id = forest.rowID(of: slot)
            let older = readerMarks?.spent.contains(id) == true ? nil : earlier.byRow[id]
            guard var marks = readerMarks?.byRow[id]?.over(older) ?? older else { continue }
            let flags = forest.flags(of: slot)
            if flags.contains(.parent), let fold = marks.fold.take() { setRememberedFold(fold, of: slot) }
            if let detail = marks.detail.take() { setDetail(detail, of: slot) }
            if flags.contains(.selectable), marks.membership.take() == .selected { selected.append(slot) }
            readerMarks?.spent.insert(id)
            readerMarks?.byRow[id] = marks.isEmpty ? nil : marks
        }
        let taken = contents.selection.count + contents.selection.unloaded.count
        mark(contents.selection.mode == .multiple ? selected : Array(selected.prefix(max(1 - taken, 0))), as: .selected)
    }
}
