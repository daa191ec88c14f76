/// A breadth-first opening of lazy parents.
struct Expander: Sendable {
    /// How many parents load at once, so that the node limit is not overshot by a whole level.
    static var width: Int { 8 }

    /// How many levels `expandAll` loads. A commit costs O(depth), so an endless chain must stop before the node limit.
    static var depthLimit: Int { 1_000 }

    /// `nil` is the root.
    private var waiting: Queue<ListID?> = Queue()
    /// How many levels to open from each waiting parent down.
    private var waitingLevels: [ListID?: Int] = [:]
    var active: [Slot: Int] = [:]
    var nodeLimit: Int = 0
    var loadedNodes: Int = 0
    var hasReportedLimit: Bool = false

    /// The limit that keeps a parent from loading. For `expandAll`, levels count down from `Int.max`.
    func limit(reachedWith levels: Int) -> String? {
        if loadedNodes >= nodeLimit { return "\(nodeLimit) rows" }
        return levels > .max / 2 && .max - levels > Self.depthLimit ? "\(Self.depthLimit) levels" : nil
    }

    mutating func add(_ request: ExpansionRequest, in draft: ListDraft) {
        nodeLimit = request.nodeLimit
        loadedNodes = 0
        hasReportedLimit = false
        for start in request.starts where draft.forest.isLive(start.slot) {
            lineUp(start.slot, levels: start.levels, in: draft)
        }
    }

    mutating func next() -> (id: ListID?, levels: Int)? {
        waiting.popFirst().map { ($0, waitingLevels.removeValue(forKey: $0) ?? 0) }
    }

    mutating func dropWaiting() {
        waiting = Queue()
        waitingLevels = [:]
    }

    private mutating func lineUp(_ slot: Slot, levels: Int, in draft: ListDraft) {
        let id = slot == .root ? nil : draft.forest.rowID(of: slot)
        if waitingLevels.updateValue(levels, forKey: id) == nil { waiting.append(id) }
    }

    /// Counts the rows of a page, and lines up the parents among them.
    mutating func didLoad(_ merge: Merge, in draft: inout ListDraft) {
        // A parent that is still waiting here may be loading anyway, because it is open and a refresh reached it.
        let id = merge.target == .root ? nil : draft.forest.rowID(of: merge.target)
        guard let levels = active[merge.target] ?? waitingLevels[id] else { return }
        loadedNodes += merge.madeCount
        for slot in merge.placed where draft.forest.flags(of: slot).contains(.parent) {
            let remaining = levels - 1 - draft.forest.depth(of: slot, below: merge.target)
            guard remaining > 0 else { continue }
            if draft.forest.flags(of: slot).contains(.lazy) {
                lineUp(slot, levels: remaining, in: draft)
            } else {
                draft.setFoldAlone(.open, of: slot)
            }
        }
    }
}

extension Loader {
    /// Starts the loads that the expansion has room for.
    mutating func expand(in draft: inout ListDraft) {
        for slot in expansion.active.keys.filter({ !busy.contains($0) }).sorted() {
            if slot == .root || !advance(slot, levels: expansion.active[slot] ?? 0, in: &draft) {
                expansion.active[slot] = nil
            }
        }
        while expansion.active.count < Expander.width, let (id, levels) = expansion.next() {
            guard let slot = id.map(draft.forest.slot(of:)) ?? .root, canLoad(slot, in: draft) else { continue }
            if slot != .root { draft.setFoldAlone(.open, of: slot) }
            if advance(slot, levels: levels, in: &draft) { expansion.active[slot] = levels }
        }
    }

    /// Asks for the next page of `slot`. Returns whether there is one to wait for.
    private mutating func advance(_ slot: Slot, levels: Int, in draft: inout ListDraft) -> Bool {
        let loading = draft.contents.loads[slot]
        guard !loading.isLoading else { return true }
        guard loading.failure == nil, !loading.hasLoaded || loading.hasMore || stale.contains(slot) else {
            return false
        }
        if let limit = expansion.limit(reachedWith: levels) {
            let ids = slot == .root ? [] : [draft.forest.items[slot].id]
            let error = ListError(.nodeLimit, "Expanding stopped at its limit of \(limit)", ids: ids)
            send(.halt(ListFailure(error)), to: slot, in: &draft)
            if !expansion.hasReportedLimit { draft.report(error) }
            expansion.hasReportedLimit = true
            expansion.dropWaiting()
            return false
        }
        load(.append, of: slot, in: &draft)
        return busy.contains(slot)
    }
}
