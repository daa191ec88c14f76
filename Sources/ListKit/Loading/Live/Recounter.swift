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
    /// The loaded rows that the host has changed and the feed has not. The counts may be of either version.
    private var editedRows: Set<ListID> = []
    /// What the pending edits added to the counts in the last commit, and whether the results have changed since.
    private var pendingCounts: CountChanges = CountChanges()
    private var didChangeResults: Bool = false
    /// What they used to add for changes that are in the results now, and not yet in the counts.
    private var uncounted: CountChanges = CountChanges()

    var isDue: Bool { changedAt != nil }
    var wantsRequest: Bool { changedAt != nil && request == nil }

    func hasCounted(since time: Int) -> Bool { changedAt == nil || countedAt > time }

    /// `keepingCounts` says whether the loaded rows show that a feed's changes leave the counts as they are.
    mutating func didHear(of rows: [ListID], keepingCounts: Bool, at time: Int) {
        let wereEdited = rows.compactMap { editedRows.remove($0) }
        if !keepingCounts || trailsRows || !wereEdited.isEmpty { changedAt = time }
        trailsRows = false
        didChangeResults = true
    }

    mutating func didEdit(_ rows: [ListID], at time: Int) {
        editedRows.formUnion(rows)
        changedAt = time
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

    /// Forgets the edits of rows that are no longer loaded, as a change of such a row is always counted.
    mutating func forgetEdits(ofRowsNotIn forest: Forest) {
        if editedRows.count > 2 * forest.count { editedRows = editedRows.filter { forest.slot(of: $0) != nil } }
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
