import ListKit

/// Where a page lies among all the rows.
///
/// A cursor's offset drifts as others write, and each end of the list puts it right.
struct PageSpan: Sendable {
    let count: Int
    let rows: Range<Int>?
    let total: Int?

    init(of page: ListSnapshot, from edge: Int?, _ direction: PageDirection, total known: Int?, isCounted: Bool) {
        let count = page.rows.count { row in
            !row.isSectionHeader && (row.depth == 0 || row.parent?.isSectionHeader == true)
        }
        self.count = count
        let loading = page.loading
        var start = edge.map { max(direction == .forward ? $0 : $0 - count, 0) }
        if count > 0, !loading.hasMore, isCounted, let known { start = max(known - count, 0) }
        if count > 0, !loading.hasPrevious { start = 0 }
        rows = start.map { $0..<$0 + count }
        guard count > 0, !isCounted, let end = rows?.upperBound else {
            total = known
            return
        }
        total = loading.hasMore ? known.map { max($0, end + 1) } : end
    }
}
