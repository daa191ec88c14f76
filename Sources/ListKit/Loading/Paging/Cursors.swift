/// Where a parent's next and previous pages start, and how many rows it has in all.
///
/// For a source of cursors, each end has a stack: the source's own cursor, and on top of it those of the pages that
/// the row limit dropped. For a source of offsets, an `OffsetWindow` works both out.
///
/// A page's *onward* cursor is the one that it gave in the direction in which it was read. *Drift* is the running count
/// of rows removed from the parent and inserted into it. A time is a value of the counter that numbers requests.
struct Cursors: Sendable {
    private var neighbours: [Lane: [Neighbour]] = [:]
    private var seen: Set<PageKey> = []
    var offsets: OffsetWindow?
    /// How many pages were read forward.
    private(set) var pageCount: Int = 0
    /// Where the first of them started, if not at the top, and how many pages from before it were read.
    private var origin: ListCursor?
    private(set) var pagesBehind: Int = 0
    var totalCount: Int?
    /// The request that the counts came with, if they were asked for alone.
    var countedAt: Int = 0
    var figures: Figures = Figures()

    init() {}

    /// The cursors of rows that stand as `loading` says.
    init(_ loading: ListLoading) {
        lead(.append, to: loading.nextCursor)
        lead(.prepend, to: loading.previousCursor)
        pageCount = 1
        totalCount = loading.totalCount
        figures = loading.figures
    }

    /// Whether rows may be missing between loaded ones, so that the next page should not wait to be asked for.
    var hasGap: Bool { offsets?.hasGap ?? false }

    /// Whether the loaded pages began at a cursor, and have not been read back to the first.
    var startsInMiddle: Bool { origin != nil && key(for: .prepend) != nil }

    func key(for lane: Lane) -> PageKey? {
        guard let offsets else { return neighbours[lane]?.last?.key }
        guard lane == .prepend else { return offsets.nextOffset.map { PageKey(cursor: ListCursor($0)) } }
        return offsets.previousOffset.map { PageKey(cursor: ListCursor($0), direction: .backward) }
    }

    /// What a refresh has to read to cover the same pages, and at least this many rows.
    func planToReadAgain(rows: Int) -> RefreshWalk.Plan {
        guard startsInMiddle else {
            return RefreshWalk.Plan(pages: pageCount + (origin == nil ? 0 : pagesBehind), rows: rows)
        }
        return RefreshWalk.Plan(origin: origin, pages: pageCount, pagesBehind: pagesBehind, rows: rows)
    }

    /// Moves past a page. Returns its onward cursor if that is one which was followed already.
    mutating func pass(_ answer: inout Answer, at lane: Lane, drift: inout Drift) -> ListCursor? {
        let key = answer.bookmark.key
        if pageCount == 0 { origin = key.cursor }
        if let span = answer.page.offsets {
            var window = offsets ?? OffsetWindow(from: span, limit: answer.page.thinnedFrom?.pageSize ?? span.count)
            if lane == .prepend {
                pagesBehind = max(pagesBehind, (window.origin - span.lowerBound + span.count - 1) / span.count)
                window.addBehind(&answer, offsets: span, drift: drift)
            } else {
                pageCount = max(pageCount, (span.upperBound - window.origin + span.count - 1) / span.count)
                window.addAhead(&answer, offsets: span, drift: &drift)
            }
            offsets = window
            return nil
        }
        if pageCount == 0 { lead(.prepend, to: answer.page.previous) }
        if let dropped = neighbours[lane]?.popLast()?.dropped {
            // The cursors of the pages beyond it still hold, unless this one now ends elsewhere.
            guard lane.direction == key.direction, dropped.onward != answer.bookmark.onward else { return nil }
            seen = []
        }
        seen.insert(key)
        if lane == .prepend { pagesBehind += 1 } else { pageCount += 1 }
        lead(lane, to: answer.bookmark.onward)
        return answer.bookmark.onward.flatMap {
            seen.contains(PageKey(cursor: $0, direction: key.direction)) ? $0 : nil
        }
    }

    /// Makes `cursor` the only way on from one end.
    private mutating func lead(_ lane: Lane, to cursor: ListCursor?) {
        neighbours[lane] = cursor.map { [Neighbour(key: PageKey(cursor: $0, direction: lane.direction))] }
    }

    /// Whether a dropped page, read again towards the loaded rows, ends elsewhere than it did. It may fall short of
    /// them.
    func hasMoved(_ page: Bookmark, at lane: Lane) -> Bool {
        guard let dropped = neighbours[lane]?.last?.dropped else { return false }
        return lane.direction != dropped.key.direction && page.onward != dropped.onward
    }

    /// Makes a dropped page the next one of `lane`.
    mutating func drop(_ page: Bookmark, at lane: Lane, drift: Drift) {
        if let span = page.offsets {
            let change = Drift(
                removed: drift.removed - page.drift.removed, inserted: drift.inserted - page.drift.inserted)
            offsets?.drop(span, since: change, at: lane)
            return
        }
        neighbours[lane, default: []].append(Neighbour(key: page.key, dropped: page))
    }

    /// The rows beyond `cursor` have been dropped, and with them whatever was known of their pages.
    mutating func cut(at lane: Lane, _ cursor: ListCursor) {
        lead(lane, to: cursor)
        seen = []
        if lane == .append { pageCount = max(pageCount - 1, 1) }
    }

    mutating func follow(_ shift: Shift) {
        offsets?.follow(shift.drift, pendingSince: shift.pendingSince)
        guard let total = totalCount else { return }
        let (sum, overflows) = max(total, 0).addingReportingOverflow(shift.growth)
        if !overflows { totalCount = max(sum, 0) }
    }
}
