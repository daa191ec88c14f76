/// The top-level rows that pages have given, to compare newer pages with. A row's *rank* is its place among them.
struct ListedRows {
    private var ranks: [ListID: Int] = [:]
    /// Sections have taken the rows out of the source's order.
    private let isRegrouped: Bool
    /// How many other rows the top level has.
    let unlistedCount: Int

    /// O(loaded rows).
    init(in results: ListContents, but held: Set<ListID>) {
        let forest = results.items.forest
        let rows = results.pagedRows(under: .root)
        for slot in rows where !forest.flags(of: slot).contains(.unlisted) && !held.contains(forest.items[slot].id) {
            ranks[forest.items[slot].id] = ranks.count
        }
        isRegrouped = results.settings.shape?.addsHeaders == true
        unlistedCount = rows.count - ranks.count
    }

    var count: Int { ranks.count }

    func rank(of box: ItemBox) -> Int? { ranks[box.id] }

    /// The stretches of `boxes` that are such rows, in their old order. A row that a page repeats ends none.
    func runs(in boxes: [ItemBox]) -> [Range<Int>] {
        var runs: [Range<Int>] = []
        for (index, box) in boxes.enumerated() {
            guard let rank = rank(of: box) else { continue }
            let elder = runs.last?.upperBound == index ? self.rank(of: boxes[index - 1]) : nil
            let start = elder.map { isRegrouped || $0 <= rank } == true ? runs.removeLast().lowerBound : index
            runs.append(start..<index + 1)
        }
        return runs
    }

    /// The rows that pages from the first on should have listed, and have not: each lies before one that they do list.
    func passedOver(by boxes: [ItemBox], in results: ListContents, isWholeSource: Bool) -> [ListID] {
        let (forest, given) = (results.items.forest, Set(boxes.map(\.id)))
        let settled = given.subtracting(risen(in: boxes))
        var reached: Set<Slot> = []
        return results.pagedRows(under: .root).reversed().compactMap { slot in
            let (id, parent) = (forest.items[slot].id, forest.parent(of: slot))
            guard ranks[id] != nil else { return nil }
            if settled.contains(id) { reached.insert(parent) }
            // Across sections, only their first rows are in the source's order.
            let isFirst = results.projection.source.offset(of: slot, by: .all) == 0
            let opensEarlierSection = isFirst && !reached.isEmpty && forest.flags(of: parent).isImpliedSection
            let isPassed = isWholeSource || reached.contains(parent) || opensEarlierSection
            return isPassed && !given.contains(id) ? id : nil
        }
    }

    /// The rows that have moved up: `boxes` has them before rows that they used to follow.
    func risen(in boxes: [ItemBox]) -> [ListID] {
        var highest = Int.max
        var seen: Set<ListID> = []
        return boxes.reversed().compactMap { box in
            guard !isRegrouped, let rank = rank(of: box), seen.insert(box.id).inserted else { return nil }
            highest = min(highest, rank)
            return rank > highest ? box.id : nil
        }
    }
}
