/// Remembers which rows came with which page, and picks the far pages to drop when a parent has too many rows.
///
/// A page is spared while it is on or near the screen, holds the focus or a selected row, or has been edited.
struct RowLimit: Sendable {
    struct Page: Sendable {
        let bookmark: Bookmark
        var rows: [ListID]
        var isEdited: Bool = false
    }

    /// The pages of one parent, in order.
    private struct Ledger: Sendable {
        var pages: [Page] = []
        var rows: Set<ListID> = []
    }

    private let limit: Int
    private var ledgers: [ListID: Ledger] = [:]

    init(_ limit: Int) {
        self.limit = limit
    }

    /// How many rows it remembers.
    var count: Int { ledgers.values.reduce(0) { $0 + $1.rows.count } }

    /// Notes a page. A row belongs to the first page that lists it.
    mutating func add(_ rows: [ListID], of answer: Answer, under parent: ListID, at lane: Lane) {
        var ledger = ledgers.removeValue(forKey: parent) ?? Ledger()
        let page = Page(bookmark: answer.bookmark, rows: rows.filter { ledger.rows.insert($0).inserted })
        if !answer.isReread {
            ledger.pages.insert(page, at: lane == .prepend ? 0 : ledger.pages.count)
        } else if !page.rows.isEmpty {
            let later = ledger.pages.firstIndex { $0.bookmark.settledOffset > answer.bookmark.settledOffset }
            ledger.pages.insert(page, at: lane == .prepend ? 0 : later ?? ledger.pages.count)
        }
        ledgers[parent] = ledger
    }

    /// Adds rows to the first top-level page. Returns whether that page alone is now over the limit.
    mutating func growFirstPage(by rows: some Sequence<ListID>) -> Bool {
        guard var ledger = ledgers.removeValue(forKey: .root) else { return false }
        defer { ledgers[.root] = ledger }
        let new = rows.filter { ledger.rows.insert($0).inserted }
        guard !new.isEmpty, !ledger.pages.isEmpty else { return false }
        ledger.pages[0].rows += new
        return ledger.pages[0].rows.count > limit
    }

    mutating func forget(_ parent: ListID) { ledgers[parent] = nil }

    mutating func forgetAll() { ledgers = [:] }

    /// Spares the pages of a row that the host has edited, and of its ancestors.
    mutating func spare(_ change: RowChange, in truth: Forest) {
        var origin = change.pagedParent
        if case .moved(let from) = change.kind { origin = from }
        if let origin { spare(change.id, under: origin, isStillThere: truth.slot(of: change.id) != nil) }
        guard let parent = change.parent.flatMap(truth.slot(of:)) else { return }
        for slot in [parent] + truth.ancestors(of: parent) {
            guard let top = truth.pagedParent(of: slot) else { continue }
            spare(truth.rowID(of: slot), under: truth.rowID(of: top), isStillThere: true)
        }
    }

    private mutating func spare(_ id: ListID, under parent: ListID, isStillThere: Bool) {
        guard ledgers[parent]?.rows.contains(id) == true,
            let index = ledgers[parent]?.pages.firstIndex(where: { $0.rows.contains(id) })
        else { return }
        ledgers[parent]?.pages[index].isEdited = true
        guard !isStillThere else { return }
        ledgers[parent]?.pages[index].rows.removeAll { $0 == id }
        ledgers[parent]?.rows.remove(id)
    }

    /// The page to drop next from the end that `lane` loads, if the rows do not fit and it need not be spared.
    mutating func takeFarPage(of parent: ListID, at lane: Lane, near: Range<Int>?, in draft: ListDraft) -> Page? {
        guard (ledgers[parent]?.rows.count ?? 0) > limit, (ledgers[parent]?.pages.count ?? 0) > 1,
            let page = lane == .append ? ledgers[parent]?.pages.last : ledgers[parent]?.pages.first,
            !page.isEdited, !Self.isInUse(page.rows, of: parent, at: lane, near: near, in: draft)
        else { return nil }
        _ = lane == .append ? ledgers[parent]?.pages.removeLast() : ledgers[parent]?.pages.removeFirst()
        ledgers[parent]?.rows.subtract(page.rows)
        return page
    }

    /// Rows `near` the screen count as in use, or dropping them would load them again at once.
    static func isInUse(_ rows: [ListID], of parent: ListID, at lane: Lane, near: Range<Int>?, in draft: ListDraft)
        -> Bool
    {
        let frame = Frame(draft.contents)
        // A page that a search hides has no rows to be near, but its end of the list has a place.
        let span = frame.forest.slot(ofParent: parent).flatMap(frame.rows(beneath:))
        if let span, near?.contains(lane == .append ? span.upperBound : span.lowerBound) == true { return true }
        let edited = draft.pending?.editedRowsAndAncestors ?? []
        let held = [frame.level, frame.contents.navigation.focus].filter { $0 != .root && $0 != .nowhere }
        let selection = frame.contents.selection
        // A selection that outlives its rows need not hold their page.
        let sparesSelected = !draft.contents.selectionOutlivesRows && selection.exceptions == nil
        return rows.contains { id in
            guard !edited.contains(id) else { return true }
            guard let slot = frame.forest.slot(of: id) else { return false }
            let rows = frame.rowIndex(of: slot).map { $0..<$0 + frame.outline.tally(of: slot)[.rows] }
            let isSelected = selection.contains(slot) || selection.coverage(below: slot) != .noneSelected
            return (sparesSelected && isSelected) || held.contains { frame.forest.isWithin($0, slot) }
                || rows.flatMap { near?.overlaps($0) } == true
        }
    }
}

extension Bookmark {
    /// The page's first offset as it would be had no row been removed, which puts pages of different times in order.
    fileprivate var settledOffset: Int { (offsets?.lowerBound ?? 0) + drift.removed }
}
