// What has to hold at the end of every commit. Debug builds check it, on lists that are short enough for that to be quick. It runs
// none of the host's closures.
extension Overlay {
    static var checkedRowLimit: Int { 64 }

    func checkInvariants(against shown: ListContents) {
        guard max(forest.count, edits.rowCount) <= Self.checkedRowLimit else { return }
        assert(!edits.calls.isEmpty || edits.isEmpty, "A confirmed edit has not joined the results")
        // A list's own groups follow the rows that it shows, and not the results.
        guard shown.$grouping.isAbsent else { return }
        assert(showsOnlyRowsOfResults(shown), "A row shows that neither the results nor an edit has")
        assert(showsEveryUneditedRow(shown), "A row with no edit does not show as the results have it")
    }

    private func showsOnlyRowsOfResults(_ shown: ListContents) -> Bool {
        let ids = shown.projection.source.subtree(of: .root).dropFirst().map(shown.items.forest.lastingID(of:))
        return ids.allSatisfy { rowOfResults($0) != nil || placements[$0] != nil }
    }

    /// Under each parent that shows, the rows with no edit are those of the results, in their order.
    private func showsEveryUneditedRow(_ shown: ListContents) -> Bool {
        func uneditedChildren(of parent: Slot, in list: ListContents) -> [ListID] {
            let ids = list.projection.source.children(of: parent).map(list.items.forest.lastingID(of:))
            return ids.filter { !edits.has($0) && !hides($0) && placements[$0] == nil }
        }
        return results.projection.source.subtree(of: .root).allSatisfy { slot in
            let id = forest.lastingID(of: slot)
            let isCleared = clearedAt(id) > 0 || (forest.flags(of: slot).contains(.section) && clearedAt(.root) > 0)
            guard !isCleared, let own = shown.items.forest.slot(ofParent: id) else { return true }
            let (wanted, got) = (uneditedChildren(of: slot, in: results), uneditedChildren(of: own, in: shown))
            // In a known order, the rows that edits have changed may take others with them.
            return shown.rowOrders.isEmpty ? wanted == got : Set(wanted) == Set(got)
        }
    }
}
