// What has to hold at the end of every commit. Debug builds check it, on lists that are short enough for that to be
// quick.
extension Loader {
    func checkInvariants(of draft: ListDraft) {
        let pendingCount = draft.overlay?.edits.rowCount ?? 0
        if pager.busy.isEmpty, pager.interrupted.isEmpty, pendingCount == 0 {
            assert(journal.isEmpty, "The journal keeps changes that nothing in flight or pending is older than")
        }
        assert(journal.feedCount <= FeedLog.limit + pendingCount, "The journal is past its cap")
        assert(live?.placers.allSatisfy(draft.results.isInOrder) != false, "A row is out of order, or not in the span")
    }
}

extension ListContents {
    /// Whether each item of a page has a node. A sectioned list leaves out items that are headers.
    func hasRows(for boxes: [ItemBox], under parent: Slot) -> Bool {
        boxes.filter { node(listedAs: $0, under: parent) == nil }.allSatisfy {
            settings.shape?.home($0) == nil && settings.shape != nil
        }
    }

    /// Whether the rows and the sections are in the order of the query, if the list knows it, and within what is loaded.
    fileprivate func isInOrder(by placer: Placer) -> Bool {
        guard items.forest.count <= Overlay.checkedRowLimit, let order = placer.order, order.keys != nil else {
            return true
        }
        func rows(_ slots: [Slot]) -> [ItemBox] { slots.map { items.forest.items[$0] }.filter(order.isAbout) }
        let top = projection.source.children(of: .root)
        // What the host puts under an ordinary row is in the host's order.
        let headers = top.filter { items.forest.flags(of: $0).contains(.section) }
        let sections = headers.map { rows(projection.source.children(of: $0)) }
        let all = rows(pagedRows(under: .root))
        // The host may change an object under the list.
        guard !all.contains(where: { type(of: $0.base) is AnyClass }) else { return true }
        let implied = zip(headers, sections).filter { items.forest.flags(of: $0.0).isImpliedSection }
        let isSorted = ([rows(top), implied.compactMap(\.1.first)] + sections).allSatisfy { rows in
            !zip(rows, rows.dropFirst()).contains { order.precedes($1, $0) }
        }
        return isSorted && all.allSatisfy { placer.span.contains($0, in: order) }
    }
}
