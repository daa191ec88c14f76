/// Where a parent's next and previous pages start, and how many rows it has in all.
///
/// For a source of cursors, each end has a stack: the source's own cursor, and on top of it those of the pages that
/// the row limit dropped. For a source of offsets, an `OffsetWindow` works both out.
///
/// A page's *onward* cursor is the one that it gave in the direction in which it was read. *Drift* is the running count
/// of rows removed from the parent and inserted into it. A time is a value of the counter that numbers requests.
struct Cursors: Sendable {
    /// What a page did for the reader's progress.
    enum Progress {
        case advanced
        /// It went over offsets that had been read before, and got further than the last time.
        case caughtUp
        /// Its onward cursor is one that was followed already.
        case looped(ListCursor)
    }

    private var ahead: [Neighbour] = []
    private var behind: [Neighbour] = []
    private var seen: Set<PageKey> = []
    var offsets: OffsetWindow?
    /// How many pages were read forward.
    private(set) var pageCount: Int = 0
    /// Where the first of them started, if not at the top, and how many pages from before it were read.
    private var origin: ListCursor?
    private(set) var pagesBehind: Int = 0
    var totalCount: Int?
    var facets: [String: [ListCount]] = [:]

    init() {}

    /// The cursors of rows that stand as `loading` says.
    init(_ loading: ListLoading) {
        ahead = loading.nextCursor.map { [Neighbour(key: PageKey(cursor: $0))] } ?? []
        behind = loading.previousCursor.map { [Neighbour(key: PageKey(cursor: $0, direction: .backward))] } ?? []
        pageCount = 1
        totalCount = loading.totalCount
        facets = loading.facets
    }

    /// Whether rows may be missing between loaded ones, so that the next page should not wait to be asked for.
    var hasGap: Bool { offsets?.hasGap ?? false }

    func key(for lane: Lane) -> PageKey? {
        guard let offsets else { return (lane == .prepend ? behind : ahead).last?.key }
        guard lane == .prepend else { return offsets.nextOffset.map { PageKey(cursor: ListCursor($0)) } }
        return offsets.previousOffset.map { PageKey(cursor: ListCursor($0), direction: .backward) }
    }

    /// What a refresh has to read to cover the same pages, and at least this many rows.
    func planToReadAgain(rows: Int) -> RefreshWalk.Plan {
        guard origin != nil, key(for: .prepend) != nil else {
            return RefreshWalk.Plan(pages: pageCount + (origin == nil ? 0 : pagesBehind), rows: rows)
        }
        return RefreshWalk.Plan(origin: origin, pages: pageCount, pagesBehind: pagesBehind, rows: rows)
    }

    /// Moves past a page. `doubtfulAt` is the time, if edits are pending.
    mutating func pass(_ answer: inout Answer, at lane: Lane, drift: inout Drift, doubtfulAt: Int?) -> Progress {
        let key = answer.bookmark.key
        if pageCount == 0 { origin = key.cursor }
        if let span = answer.page.offsets {
            var window = offsets ?? OffsetWindow(from: span, limit: answer.page.thinnedFrom?.pageSize ?? span.count)
            defer { offsets = window }
            guard lane != .prepend else {
                pagesBehind = max(pagesBehind, (window.origin - span.lowerBound + span.count - 1) / span.count)
                window.addBehind(&answer, offsets: span, drift: drift, doubtfulAt: doubtfulAt)
                return .advanced
            }
            let didGrow = window.addAhead(&answer, offsets: span, drift: &drift, doubtfulAt: doubtfulAt)
            pageCount = max(pageCount, (span.upperBound - window.origin + span.count - 1) / span.count)
            return answer.isReread && didGrow ? .caughtUp : .advanced
        }
        if pageCount == 0 {
            behind = answer.page.previous.map { [Neighbour(key: PageKey(cursor: $0, direction: .backward))] } ?? []
        }
        if let dropped = (lane == .prepend ? behind.popLast() : ahead.popLast())?.dropped {
            // The cursors of the pages beyond it still hold, unless this one now ends elsewhere.
            guard lane.direction == key.direction, dropped.onward != answer.bookmark.onward else { return .advanced }
            seen = []
            if lane == .prepend { behind = [] } else { ahead = [] }
        }
        seen.insert(key)
        if lane == .prepend { pagesBehind += 1 } else { pageCount += 1 }
        guard let cursor = answer.bookmark.onward else { return .advanced }
        let onward = Neighbour(key: PageKey(cursor: cursor, direction: key.direction))
        if lane == .prepend { behind.append(onward) } else { ahead.append(onward) }
        return seen.contains(onward.key) ? .looped(cursor) : .advanced
    }

    /// Whether a dropped page, read again towards the loaded rows, ends elsewhere than it did. It may fall short of
    /// them.
    func hasMoved(_ page: Bookmark, at lane: Lane) -> Bool {
        guard let dropped = (lane == .prepend ? behind : ahead).last?.dropped else { return false }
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
        let neighbour = Neighbour(key: page.key, dropped: page)
        if lane == .append { ahead.append(neighbour) } else { behind.append(neighbour) }
    }

    /// Makes `cursor` the way on from one end, whatever was known of the pages beyond it.
    mutating func cut(at lane: Lane, _ cursor: ListCursor) {
        let neighbours = [Neighbour(key: PageKey(cursor: cursor, direction: lane.direction))]
        seen = []
        guard lane == .append else {
            behind = neighbours
            return
        }
        ahead = neighbours
        pageCount = max(pageCount - 1, 1)
    }

    mutating func follow(_ shift: Shift) {
        offsets?.follow(shift.drift, pendingSince: shift.pendingSince)
        guard let total = totalCount else { return }
        let (sum, overflows) = max(total, 0).addingReportingOverflow(shift.growth)
        if !overflows { totalCount = max(sum, 0) }
    }
}
