/// Which offsets of a parent's rows are known to be loaded without a gap, as rows are removed and inserted.
///
/// A removal moves every later row up by one, so the next page would skip a row. The window shrinks instead, and the
/// next page is the one that holds its end. Offsets stay multiples of the limit, so that page overlaps rows that are
/// loaded. Where it cannot be known whether the server had made a change when it answered, the window assumes the
/// worse.
///
/// A parent's *drift* is the running count of rows removed from it and inserted into it. A time is a value of the
/// counter that numbers requests.
struct OffsetWindow: Sendable {
    let limit: Int
    /// Where the first page that was read began.
    let origin: Int
    /// Rows before this may not be loaded.
    private var start: Int
    /// Every row from `start` up to this is loaded.
    private var end: Int
    /// No loaded row lies at or past this.
    private var reach: Int
    private var isAtEnd: Bool = false
    /// The source's last total, with the list's own edits since.
    private var total: Int?
    /// For each page that came while edits were pending: when, and how far the rows are whole even if those had been
    /// made.
    private var doubts: [(time: Int, end: Int, lane: Lane)] = []
    /// Whether rows may be missing between loaded ones.
    private(set) var hasGap: Bool = false

    /// An empty window, at the start of the page that will come first.
    init(from page: Range<Int>, limit: Int) {
        self.limit = limit
        origin = page.lowerBound
        start = origin
        end = origin
        reach = origin
    }

    var nextOffset: Int? { isAtEnd ? nil : end / limit * limit }

    var previousOffset: Int? { start == 0 ? nil : (start - 1) / limit * limit }

    /// The offset of the loaded page at the end that `lane` loads, if the rows are whole up to it.
    func outermost(at lane: Lane) -> Int? {
        guard start < end, !hasGap else { return nil }
        return (lane == .append ? end - 1 : start) / limit * limit
    }

    /// Gives up that page, which now has none of the loaded rows. Returns `false` if it is the only one.
    mutating func retreat(at lane: Lane) -> Bool {
        guard let page = outermost(at: lane), page != outermost(at: lane.opposite) else { return false }
        if lane == .append { end = page } else { start = page + limit }
        return true
    }

    /// Follows the list's own edits. One that was pending may have reached the server before any page since: a removal
    /// then left a gap before a page that was read forward, and an insert after one that was read backward.
    mutating func follow(_ change: Drift, pendingSince: Int?) {
        for doubt in doubts where doubt.time > pendingSince ?? .max && doubt.end < end {
            guard (doubt.lane == .append ? change.removed : change.inserted) > 0 else { continue }
            end = doubt.end
            isAtEnd = false
            hasGap = true
        }
        stepBack(by: change.removed)
        if start > 0 { start += change.inserted }
        reach += change.inserted
        total = total.map { $0 + change.inserted - change.removed }
    }

    private mutating func stepBack(by count: Int) {
        end = max(end - count, 0)
        for index in doubts.indices { doubts[index].end = max(doubts[index].end - count, 0) }
    }

    /// Takes in a page that was read forward, and says in `answer` how it lies to the loaded rows. A total that has
    /// fallen adds to the parent's `drift`.
    mutating func addAhead(_ answer: inout Answer, offsets: Range<Int>, drift: inout Drift) {
        let missed = drift.removed - answer.bookmark.drift.removed
        let newTotal = answer.page.thinnedFrom?.totalCount ?? answer.page.totalCount
        if let old = total, let new = newTotal, new < old {
            stepBack(by: old - new)
            drift.removed += min(old - new, reach)
        }
        total = newTotal.map { min(max($0, 0), Int(Int32.max)) }
        answer.isReread = offsets.lowerBound < reach
        if answer.page.thinnedFrom == nil { answer.index = max(offsets.lowerBound - start, 0) }
        answer.fillsGap = hasGap
        reach = max(reach, offsets.upperBound)
        let covered = max(offsets.upperBound - missed, 0)
        if let doubtfulAt = answer.doubtfulAt {
            doubts.append((doubtfulAt, offsets.lowerBound == 0 ? covered : end, .append))
        } else {
            doubts = []
        }
        guard offsets.lowerBound <= end else {
            hasGap = true
            return
        }
        if answer.isReread, covered > end { answer.catchesUp = true }
        end = max(end, covered)
        isAtEnd = answer.page.next == nil
        hasGap = hasGap && !isAtEnd && offsets.upperBound < reach
    }

    /// Takes in a page that was read backward.
    mutating func addBehind(_ answer: inout Answer, offsets: Range<Int>, drift: Drift) {
        answer.isReread = drift != Drift() || offsets.upperBound > start
        if let time = answer.doubtfulAt { doubts.append((time, offsets.upperBound, .prepend)) } else { doubts = [] }
        let missed = drift.inserted - answer.bookmark.drift.inserted
        guard offsets.upperBound >= start else { return }
        start = offsets.lowerBound == 0 ? 0 : min(start, offsets.lowerBound + missed)
    }

    /// Gives up a page at the end that `lane` loads.
    mutating func drop(_ offsets: Range<Int>, since change: Drift, at lane: Lane) {
        if lane == .append {
            end = min(end, max(offsets.lowerBound - change.removed, 0))
            isAtEnd = false
            hasGap = false
        } else {
            start = max(start, offsets.upperBound + change.inserted)
        }
    }
}
