/// How near the pages from the first on have come to the rows that were loaded before.
///
/// One loaded row among them proves nothing: it may be pinned, have moved up, or have come from the host or a feed.
enum Approach: Sendable {
    /// They have come far enough. If a row is named, any after it are older than the loaded ones.
    case met(ListID?)
    case onItsWay
    /// As many pages as are allowed have not met them.
    case tooFar(pages: Int)

    /// So many loaded rows in their old order, at the end of the pages, show that nothing new comes after them.
    private static let proofLength: Int = 3

    /// For pages of newer rows, which have to reach the first of the loaded ones. O(loaded rows).
    init(_ pages: [ListSource.Page], toRowsOf draft: ListDraft, pageLimit: Int) {
        let boxes = pages.flatMap(\.boxes)
        let loaded = ListedRows(in: draft.results, but: draft.heldRows)
        let seen = Set(boxes.compactMap(loaded.rank))
        if let run = loaded.runs(in: boxes).last, let rank = loaded.rank(of: boxes[run.upperBound - 1]) {
            let passedOver = rank + 1 - seen.count { $0 <= rank }
            let isProof = run.upperBound == boxes.count && run.count >= Self.proofLength && passedOver <= seen.count
            // Where rows have gone from the source, the pages end beyond the loaded ones, or with the source.
            let hasPassed = pages.last?.next == nil && draft.results.loads[.root].hasMore
            if isProof || hasPassed || 2 * seen.count > loaded.count {
                self = .met(boxes[run.upperBound - 1].id)
                return
            }
        }
        // Pages' worth of rows that the host or a feed has added lie on the way, and are no gap.
        let allowed = pageLimit + loaded.unlistedCount / max(pages[0].boxes.count, 1)
        self = pages.count < allowed ? .onItsWay : .tooFar(pages: pages.count)
    }

    /// For the pages of a reload, which have to reach the last of the rows that the reader is using. O(loaded rows).
    init(_ pages: [ListSource.Page], toRowsThat isInUse: (ListID) -> Bool, of draft: ListDraft, pagesLeft: Int) {
        let forest = draft.results.items.forest
        let rows = draft.results.pagedRows(under: .root).filter { !draft.isHeld(forest.items[$0].id) }
        let boxes = pages.flatMap(\.boxes)
        let listed = Set(boxes.map(\.id))
        let missing = rows.indices.filter {
            !listed.contains(forest.items[rows[$0]].id) && isInUse(forest.rowID(of: rows[$0]))
        }
        // A missing row has gone if the pages have passed its place.
        var hasPassed = true
        if let order = draft.contents.rowOrders.first, let end = boxes.last(where: order.isAbout) {
            hasPassed = !missing.contains { order.precedes(end, forest.items[rows[$0]]) }
        } else if let depth = missing.last {
            // Then most of as many old rows have come as lay above it, and enough others after them.
            let known = Set(rows.map { forest.items[$0].id }).intersection(listed)
            let trailingCount = boxes.reversed().prefix { !known.contains($0.id) }.count
            hasPassed = 2 * known.count > depth && known.count + trailingCount > depth
        }
        if hasPassed {
            self = .met(nil)
        } else {
            self = pagesLeft > 0 ? .onItsWay : .tooFar(pages: pages.count)
        }
    }
}

extension ListError {
    static func gap(after pages: Int) -> ListError {
        ListError(.gap, "The new rows do not reach the loaded ones within \(pages) pages, so refresh the list")
    }
}
