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

    /// The rows that pages from the first on should have listed, and have not. Those that `areNewer` than the pages
    /// say nothing, and stay.
    func passedOver(by answer: Answer, in results: ListContents, order: RowOrder?, areNewer: Set<ListID>) -> [ListID] {
        let (forest, boxes) = (results.items.forest, answer.page.boxes)
        let given = Set(boxes.map(\.id))
        let rows = results.pagedRows(under: .root).filter {
            ranks[forest.items[$0].id] != nil && !areNewer.contains(forest.items[$0].id)
        }
        let passed: [Slot]
        if answer.bookmark.onward == nil {
            passed = rows
        } else if let order, let end = boxes.last(where: order.isAbout) {
            passed = rows.filter { order.isAbout(forest.items[$0]) && order.precedes(forest.items[$0], end) }
        } else {
            passed = self.rows(rows, before: boxes, in: results)
        }
        return passed.map { forest.items[$0].id }.filter { !given.contains($0) }
    }

    /// Those of some rows that lie before one which the pages list in its old place.
    private func rows(_ rows: [Slot], before boxes: [ItemBox], in results: ListContents) -> [Slot] {
        let forest = results.items.forest
        let (given, risen) = (Dictionary(boxes.map { ($0.id, $0) }) { $1 }, Set(risen(in: boxes)))
        var (listed, reached): (Set<Slot>, Set<Slot>) = ([], [])
        return rows.reversed().filter { slot in
            let (item, parent) = (forest.items[slot], forest.parent(of: slot))
            if let new = given[item.id], !risen.contains(item.id) {
                // The last one may have moved up too, if it has changed.
                let isLast = listed.insert(parent).inserted
                if !isLast || item.hasEqualModel(to: new) { reached.insert(parent) }
            }
            // Across sections, only their first rows are in the source's order.
            let isFirst = results.projection.source.offset(of: slot, by: .all) == 0
            let opensEarlierSection = isFirst && !reached.isEmpty && forest.flags(of: parent).isImpliedSection
            return reached.contains(parent) || opensEarlierSection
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
