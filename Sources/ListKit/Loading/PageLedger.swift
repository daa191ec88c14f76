/// Which rows came with which page, kept only under a row limit.
struct PageLedger: Sendable {
    struct Page: Sendable {
        let key: LoadMachine.PageKey
        let ids: [ListID]
    }

    private(set) var pages: [Page] = []
    private(set) var ids: Set<ListID> = []

    mutating func add(_ key: LoadMachine.PageKey, boxes: [ItemBox], under parent: Slot, atEnd: Bool, in forest: Forest)
    {
        let own = boxes.compactMap { forest.clash(with: $0.id, under: parent) }
            .filter { forest.isWithin($0, parent) }.map(forest.rowID(of:)).filter { ids.insert($0).inserted }
        pages.insert(Page(key: key, ids: own), at: atEnd ? pages.count : 0)
    }

    mutating func remove(atEnd: Bool) {
        ids.subtract((atEnd ? pages.removeLast() : pages.removeFirst()).ids)
    }
}

extension Loader {
    /// Drops pages from the end that `lane` loads, until the rows fit or the next page has to be spared.
    mutating func dropFarPages(
        _ entry: inout Entry, of parent: Slot, on lane: LoadMachine.Lane, limit: Int, in draft: inout ListDraft
    ) {
        while entry.ledger.ids.count > limit, entry.ledger.pages.count > 1, entry.machine[lane].isIdle,
            let page = lane == .append ? entry.ledger.pages.last : entry.ledger.pages.first,
            !mustSpare(page, at: lane, of: parent, in: Frame(draft.contents))
        {
            entry.ledger.remove(atEnd: lane == .append)
            draft.remove(page.ids.compactMap(draft.forest.slot(of:)))
            _ = entry.machine.handle(.dropped(lane, page.key), lastID: &queue.lastID)
        }
    }

    /// Rows within the threshold of the screen are spared too, or dropping them would load them again at once.
    private func mustSpare(_ page: PageLedger.Page, at lane: LoadMachine.Lane, of parent: Slot, in frame: Frame) -> Bool
    {
        let near = viewport.map { $0.rows(in: frame) }.map {
            $0.lowerBound - margin - 1..<$0.upperBound + margin + 1
        }
        // A page that a search hides has no rows to be near, but its end of the list has a place.
        let end = frame.rows(beneath: parent).map { lane == .append ? $0.upperBound : $0.lowerBound }
        if let end, near?.contains(end) == true { return true }
        let pending = Set(optimisticEdits.values.flatMap(\.edits.touchedIDs))
        let held = [frame.level, frame.contents.navigation.focus].filter { $0 > .root }
        return page.ids.contains { id in
            guard !edited.contains(id), !pending.contains(id) else { return true }
            guard let slot = frame.forest.slot(of: id) else { return false }
            let rows = frame.rowIndex(of: slot).map { $0..<$0 + frame.outline.tally(of: slot)[.rows] }
            return frame.contents.selection.contains(slot)
                || frame.contents.selection.coverage(below: slot) != .noneSelected
                || held.contains { frame.forest.isWithin($0, slot) } || rows.flatMap { near?.overlaps($0) } == true
        }
    }
}
