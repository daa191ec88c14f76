import Dispatch

/// The matches of some criteria in one state of the list: the part of a search that looks at every item.
struct SearchScan: Sendable {
    struct Match: Sendable {
        let slot: Slot
        let score: Int
    }

    /// The slots that one core takes at a time.
    private static let shareSize: Int = 4096
    /// The shares between two looks at whether the search was cancelled.
    private static let sharesInRound: Int = 32

    let criteria: Criteria
    private(set) var matches: [Match] = []
    private var items: Items

    /// Scans `items`, or gives `nil` once `isCancelled` says so.
    init?(_ criteria: Criteria, in items: Items, arrangedAs projection: Projection, isCancelled: () -> Bool) {
        self.criteria = criteria
        self.items = items
        guard !items.forest.isSparse else {
            match(projection.source.subtree(of: .root).dropFirst())
            return
        }
        let candidates = projection.search.flatMap { criteria.narrows($0.criteria) ? $0.hits : nil }
        let shareCount = Int(items.forest.slotLimit) / Self.shareSize + 1
        let width = criteria.asksHost ? 1 : Self.sharesInRound
        for first in stride(from: 0, to: shareCount, by: width) {
            guard !isCancelled() else { return nil }
            let count = min(width, shareCount - first)
            let found = Locked([[Match]](repeating: [], count: count))
            DispatchQueue.concurrentPerform(iterations: count) { [self] share in
                let own = scan(share: first + share, among: candidates)
                found.withLock { $0[share] = own }
            }
            for share in found.withLock({ $0 }) { matches += share }
        }
    }

    private func scan(share: Int, among candidates: PagedArray<SearchProjection.Hit>?) -> [Match] {
        let slots = Slot(share * Self.shareSize)..<min(Slot((share + 1) * Self.shareSize), items.forest.slotLimit)
        func scan(_ score: (Slot, ItemBox) -> Int?) -> [Match] {
            var hits = candidates.map(PagedArray.Reader.init)
            var boxes = PagedArray.Reader(items.forest.items.boxes)
            var found: [Match] = []
            for slot in slots {
                guard hits?[slot].isMatch ?? true, let box = boxes[slot], let score = score(slot, box) else { continue }
                found.append(Match(slot: slot, score: score))
            }
            return found
        }
        // The usual search has a loop of its own, in which nothing but the title is retained.
        guard let pattern = criteria.pattern, case .title = pattern.subject, !pattern.isCustom, pattern.rank == nil,
            !criteria.hasTests, pattern.typesWithHiddenIDs.isEmpty, items.names == nil
        else { return scan { slot, _ in criteria.score(of: slot, in: items) } }
        var nodes = PagedArray.Reader(items.forest.nodes)
        let found =
            switch pattern.test {
            case .folded(let text): scan { text.occurs(in: $1.title) ? 0 : nil }
            default: scan { pattern.score(of: $1.title) }
            }
        return found.filter { !nodes[$0.slot].flags.contains(.section) }
    }

    /// Brings the matches up to `newer`, asking the criteria only about the nodes that are different.
    mutating func catchUp(with newer: Items, arrangedAs outline: Outline) {
        let old = items.forest
        let new = newer.forest
        let readsPaths = criteria.readsPaths
        func differs(_ slot: Slot) -> Bool {
            old.items.boxes[slot] !== new.items.boxes[slot]
                || (readsPaths && old.parent(of: slot) != new.parent(of: slot))
        }
        func isStale(_ slot: Slot) -> Bool {
            differs(slot) || (readsPaths && new.isLive(slot) && newer.path(above: slot).contains(where: differs))
        }
        matches.removeAll { isStale($0.slot) }
        items = newer
        match(outline.subtree(of: .root).dropFirst().filter(isStale)[...])
    }

    private mutating func match(_ slots: ArraySlice<Slot>) {
        for slot in slots {
            if let score = criteria.score(of: slot, in: items) { matches.append(Match(slot: slot, score: score)) }
        }
    }
}
