/// Knows when the total and the facets of a live list have to be asked for again.
///
/// They are never worked out from a change: the source may have counted it before the list heard of it. One request
/// runs at a time, and all that changes meanwhile makes one more. Times are the loader's.
struct Recounter: Sendable {
    /// The request that is under way.
    var request: Int?
    /// When the latest change came that the counts may lack.
    private var changedAt: Int?
    /// When the counts that the list has were asked for.
    private var countedAt: Int = 0
    /// Whether a page was read after the counts. A change that it has already may look like none, and not be in them.
    private var trailsRows: Bool = false
    /// What the pending edits added to the counts in the last commit, and whether the results have changed since.
    private var pendingCounts: CountChanges = CountChanges()
    private var didChangeResults: Bool = false
    /// What they used to add for changes that are in the results now, and not yet in the counts.
    private var uncounted: CountChanges = CountChanges()

    var isDue: Bool { changedAt != nil }
    var wantsRequest: Bool { changedAt != nil && request == nil }

    func hasCounted(since time: Int) -> Bool { changedAt == nil || countedAt > time }

    mutating func didChangeRows(keepingCounts: Bool, at time: Int) {
        if !keepingCounts || trailsRows { changedAt = time }
        trailsRows = false
        didChangeResults = true
    }

    /// What to add to the counts, given what the pending edits add. A count does not go back while it is asked for again.
    mutating func withUncounted(_ pending: CountChanges) -> CountChanges {
        let old = exchange(&pendingCounts, with: pending)
        if exchange(&didChangeResults, with: false) {
            uncounted.add(old)
            uncounted.add(pending, times: -1)
        }
        if !isDue { uncounted = CountChanges() }
        var sum = pending
        sum.add(uncounted)
        return sum
    }

    mutating func didLoadPage() { trailsRows = true }

    mutating func didCount(askedAt time: Int) {
        countedAt = time
        uncounted = CountChanges()
        if changedAt ?? .max < time { changedAt = nil }
    }

    /// Wants no counts until the next change.
    mutating func stop() { changedAt = nil }
}
