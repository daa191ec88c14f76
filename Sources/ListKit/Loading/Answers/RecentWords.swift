/// Who has said what about which rows since the oldest request in flight, so that an older answer does not unsay it.
///
/// It holds the latest time for each row and not a history, and nothing while no request is in flight. Times are the
/// loader's: a word at time `t` is newer than every request numbered up to `t`.
struct RecentWords: Sendable {
    /// A row as a page lists it: its model's id, under one parent or under any.
    private struct Listing: Hashable {
        let id: ListID
        let parent: ListID?
    }

    private var updated: [ListID: Int] = [:]
    private var placed: [ListID: (time: Int, isNew: Bool)] = [:]
    private var removed: [Listing: Int] = [:]
    /// The confirmed updates of rows that were not loaded. Each counts, as it may change a single field.
    private var missed: [Listing: [(time: Int, change: @Sendable (ItemBox) -> ItemBox)]] = [:]
    private var missedCount: Int = 0
    /// When the latest answer for each parent was asked for.
    private var answered: [ListID: Int] = [:]
    /// How many words there were when the old ones were last forgotten.
    private var keptCount: Int = 0

    var count: Int { updated.count + placed.count + removed.count + missedCount + answered.count }

    /// Notes one of the host's changes to the truth.
    mutating func add(_ change: RowChange, at time: Int, identity: ListIdentity) {
        let listing = Listing(id: change.id.ofModel, parent: identity == .path ? change.pagedParent : nil)
        switch change.kind {
        case .inserted:
            updated[change.id] = time
            placed[change.id] = (time, true)
        case .updated:
            updated[change.id] = time
        case .moved(let origin):
            placed[change.id] = (time, placed[change.id]?.isNew ?? false)
            if let origin, origin != change.pagedParent { removed[Listing(id: listing.id, parent: origin)] = time }
        case .removed, .removedUnloaded:
            // Under path identity, a row that no page lists shares nothing but its name with those that one does.
            if listing.parent != nil || change.id.serial == 0 { removed[listing] = time }
        case .updatedUnloaded(let update):
            missed[listing, default: []].append((time, update))
            missedCount += 1
        case .restated, .forgotten, .arrivedEarly: break
        }
    }

    mutating func noteAnswer(for parent: ListID, askedAt time: Int) {
        answered[parent] = max(answered[parent] ?? time, time)
    }

    /// The items of an answer as they would be if it had been asked for now.
    func corrected(_ boxes: [ItemBox], under parent: Slot, askedAt time: Int, in truth: ListContents) -> [ItemBox] {
        guard count > 0 else { return boxes }
        let forest = truth.items.forest
        let parentID = forest.rowID(of: parent)
        func isNewer(_ word: Int?) -> Bool { word.map { $0 >= time } ?? false }
        return boxes.compactMap { box in
            let listings = [Listing(id: box.id, parent: parentID), Listing(id: box.id, parent: nil)]
            guard let slot = truth.node(listedAs: box, under: parent) else {
                guard !listings.contains(where: { isNewer(removed[$0]) }) else { return nil }
                return listings.flatMap { missed[$0] ?? [] }.filter { isNewer($0.time) }.reduce(box) { old, update in
                    let new = update.change(old)
                    return new.id == old.id ? new : old
                }
            }
            let id = forest.rowID(of: slot)
            let home = forest.pagedParent(of: slot)
            let isElsewhereByANewerWord =
                isNewer(placed[id]?.time) || isNewer(home.flatMap { answered[forest.rowID(of: $0)] })
            if home != parent, isElsewhereByANewerWord { return nil }
            return isNewer(updated[id]) ? forest.items[slot] : box
        }
    }

    /// The rows that the host has inserted or moved from `time` on, and whether it inserted each.
    func placedRows(since time: Int) -> [(id: ListID, isNew: Bool)] {
        placed.filter { $0.value.time >= time }.map { ($0.key, $0.value.isNew) }
    }

    func wasMoved(_ id: ListID, since time: Int) -> Bool { placed[id].map { $0.time >= time && !$0.isNew } ?? false }

    /// Whether there are enough words that some may be worth forgetting. Asking only then keeps a commit O(1).
    var hasGrown: Bool { count > 2 * keptCount + 64 }

    /// Forgets what is older than every request in flight.
    mutating func forget(before oldest: Int) {
        updated = updated.filter { $0.value >= oldest }
        placed = placed.filter { $0.value.time >= oldest }
        removed = removed.filter { $0.value >= oldest }
        missed = missed.mapValues { $0.filter { $0.time >= oldest } }.filter { !$0.value.isEmpty }
        missedCount = missed.values.reduce(0) { $0 + $1.count }
        answered = answered.filter { $0.value >= oldest }
        keptCount = count
    }
}

extension ListContents {
    /// Whether an earlier page of `parent` has listed this item.
    func hasListed(_ box: ItemBox, under parent: ListID) -> Bool {
        let forest = items.forest
        guard let top = forest.slot(ofParent: parent), let slot = node(listedAs: box, under: top) else { return false }
        return forest.pagedParent(of: slot) == top && !forest.flags(of: slot).contains(.unlisted)
    }

    /// The node that an item of a page for `parent` stands for. Under global identity it may lie anywhere.
    func node(listedAs box: ItemBox, under parent: Slot) -> Slot? {
        let forest = items.forest
        guard forest.identity == .path else { return forest.slot(of: box.id) }
        guard parent == .root, case .section(let header)? = settings.shape?.home(box) else {
            return forest.child(box.id, of: parent)
        }
        return forest.child(header.id, of: .root).flatMap { forest.child(box.id, of: $0) }
    }
}
