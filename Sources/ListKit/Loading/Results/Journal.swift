/// The changes that were made to the results since the oldest request in flight, to be made again over its answer.
///
/// It also has what a feed has said of rows whose edits are pending, to check those against when they are confirmed.
/// Times are the loader's: a change at time `t` is newer than every request numbered up to `t`.
struct Journal: Sendable {
    struct Entry: Sendable {
        var change: RowChange
        var time: Int
        /// The index of the feed that sent it, or `nil` if it is the host's.
        var feed: Int?
        /// Whether it is an insert that only brings back the row of a move.
        var isForMove: Bool = false
        /// Whether the page that it is made over may be newer than it after all.
        var mayBeLeftOut: Bool = false
        /// A later entry has a higher number.
        var number: Int = 0

        /// Whether the entry just before it makes no difference any more.
        fileprivate func replaces(_ last: Entry) -> Bool {
            guard last.feed == feed, last.change.row.id == change.row.id else { return false }
            if feed != nil, change.isRemoval { return true }
            guard case .put = change.kind, case .put = last.change.kind else { return false }
            return !last.change.mayBeNew
        }
    }

    private var entriesByRow: [ListID: [Entry]] = [:]
    private var lastNumber: Int = 0
    private(set) var count: Int = 0
    /// How many of the entries are from feeds.
    private(set) var feedCount: Int = 0
    /// How many entries were left when old ones were last forgotten.
    private var keptCount: Int = 0
    /// When the latest answer for each parent was asked for.
    var answers: [ListID: Int] = [:]

    var isEmpty: Bool { count == 0 && answers.isEmpty }

    /// Whether there is enough that some may be worth forgetting. Asking only then keeps a commit O(1).
    var hasGrown: Bool { count + answers.count > 2 * keptCount + 64 }

    mutating func add(_ entry: Entry, releasing released: inout [any Sendable]) {
        var entry = entry
        lastNumber += 1
        entry.number = lastNumber
        var entries = entriesByRow.removeValue(forKey: entry.change.modelID) ?? []
        // A row's times never fall, so that an entry is never made again without the later ones.
        entry.time = max(entry.time, entries.last?.time ?? .min)
        while let last = entries.last, entry.replaces(last) {
            released.append(entries.removeLast())
            count -= 1
            if last.feed != nil { feedCount -= 1 }
        }
        entries.append(entry)
        count += 1
        if entry.feed != nil { feedCount += 1 }
        entriesByRow[entry.change.modelID] = entries
    }

    /// The changes that are newer than a request, in order.
    func entries(since time: Int) -> [Entry] {
        entriesByRow.values.joined().filter { $0.time >= time }.sorted { $0.number < $1.number }
    }

    /// The last that a feed said of an edit's row while that was pending.
    func news(during edit: PendingEdit) -> Entry? {
        edit.call == nil ? nil : news(of: edit.change.modelID, since: edit.madeAt)
    }

    func news(of id: ListID, since time: Int) -> Entry? {
        entriesByRow[id]?.last { $0.feed != nil && $0.time >= time }
    }

    /// Whether a feed has said, while an edit was pending, that its row is not as the edit makes it. Either may be newer.
    func contradicts(_ edit: PendingEdit, releasing released: inout [any Sendable]) -> Bool {
        guard let heard = news(during: edit)?.change else { return false }
        guard let said = heard.item else { return edit.change.isInsert }
        guard let made = edit.change.updated(said) ?? edit.change.item else { return edit.change.isRemoval }
        released.append(made)
        return made !== said && !made.hasEqualModel(to: said)
    }

    /// Forgets what is older than `time`, but for the feeds' entries for the rows that are still `awaited`.
    mutating func forget(before time: Int, but isAwaited: (ListID) -> Bool) {
        entriesByRow = entriesByRow.compactMapValues { entries in
            let kept = entries.filter { $0.time >= time || ($0.feed != nil && isAwaited($0.change.modelID)) }
            return kept.isEmpty ? nil : kept
        }
        answers = answers.filter { $0.value >= time }
        count = entriesByRow.values.joined().count
        feedCount = entriesByRow.values.joined().count { $0.feed != nil }
        keptCount = count + answers.count
    }

    /// Forgets all that the feeds have said. The list then has to ask its source again.
    mutating func forgetFeeds() {
        entriesByRow = entriesByRow.mapValues { $0.filter { $0.feed == nil } }
        forget(before: .min) { _ in false }
    }
}
