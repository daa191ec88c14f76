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
        var hasGrown: Bool = false
    }

    private let limit: Int
    private var ledgers: [ListID: Ledger] = [:]

    init(_ limit: Int) {
        self.limit = limit
    }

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

    /// Adds rows to the first top-level page.
    mutating func growFirstPage(by rows: [ListID]) {
        guard var ledger = ledgers.removeValue(forKey: .root), !ledger.pages.isEmpty else { return }
        let new = rows.filter { ledger.rows.insert($0).inserted }
        ledger.pages[0].rows += new
        if !new.isEmpty { ledger.hasGrown = true }
        ledgers[.root] = ledger
    }

    /// Whether newer rows have made the first top-level page longer than the limit, so that it can never be dropped.
    func isFirstPageTooLong(heldCount: Int) -> Bool {
        guard let ledger = ledgers[.root], ledger.hasGrown else { return false }
        return ledger.pages[0].rows.count - heldCount > limit
    }

    mutating func forget(_ parent: ListID) { ledgers[parent] = nil }

    mutating func forgetAll() { ledgers = [:] }

    /// Spares the pages of a row that the host has edited, and of its ancestors, where it was and where it is.
    mutating func spare(_ row: RowName, since before: Forest, in after: Forest) {
        for forest in [before, after] {
            guard let own = row.slot(in: forest), own != .root else { continue }
            for slot in [own] + forest.ancestors(of: own) {
                guard let top = forest.pagedParent(of: slot) else { continue }
                let id = forest.rowID(of: slot)
                let parent = forest.rowID(of: top)
                if let index = pageIndex(of: id, under: parent) { ledgers[parent]?.pages[index].isEdited = true }
                if after.slot(of: id) == nil { forget(id, under: parent) }
            }
        }
    }

    /// Takes a row that has gone out of its page, so that it belongs to the next that lists it.
    mutating func forget(_ id: ListID, under parent: ListID) {
        guard let index = pageIndex(of: id, under: parent) else { return }
        ledgers[parent]?.pages[index].rows.removeAll { $0 == id }
        ledgers[parent]?.rows.remove(id)
    }

    private func pageIndex(of id: ListID, under parent: ListID) -> Int? {
        guard let ledger = ledgers[parent], ledger.rows.contains(id) else { return nil }
        return ledger.pages.firstIndex { $0.rows.contains(id) }
    }

    /// The page to drop next from the end that `lane` loads, if the rows do not fit and it need not be spared.
    mutating func takeFarPage(of parent: ListID, at lane: Lane, heldCount: Int, inUse: () -> RowsInUse) -> Page? {
        guard let ledger = ledgers[parent], ledger.rows.count - heldCount > limit, ledger.pages.count > 1 else {
            return nil
        }
        let index = lane == .append ? ledger.pages.count - 1 : 0
        let page = ledger.pages[index]
        guard !page.isEdited, !inUse().includes(page.rows, of: parent, at: lane) else { return nil }
        ledgers[parent]?.pages.remove(at: index)
        ledgers[parent]?.rows.subtract(page.rows)
        return page
    }
}

extension Bookmark {
    /// The page's first offset as it would be had no row been removed, which puts pages of different times in order.
    fileprivate var settledOffset: Int { (offsets?.lowerBound ?? 0) + drift.removed }
}
