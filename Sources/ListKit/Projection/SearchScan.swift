/// The matches of some criteria in one state of the list: the part of a search that looks at every item.
struct SearchScan: Sendable {
    let criteria: Criteria
    private(set) var matches: [Slot] = []
    private var items: Items

    /// Scans `items`, or gives `nil` once `isCancelled` says so.
    init?(_ criteria: Criteria, in items: Items, isCancelled: () -> Bool = { false }) {
        self.criteria = criteria
        self.items = items
        let boxes = items.forest.items.boxes
        let pages = 0...(Int(items.forest.slotLimit) / boxes.pageSize)
        func scan(_ accepts: (ItemBox) -> Bool) -> [Slot]? {
            var found: [Slot] = []
            for number in pages {
                if number & 255 == 0, isCancelled() { return nil }
                let page = boxes.page(number)
                for offset in page.indices {
                    if let box = page[offset], accepts(box) {
                        found.append(Slot(number * boxes.pageSize + offset))
                    }
                }
            }
            return found
        }
        // The usual search has a loop of its own, in which nothing but the title is retained.
        let found =
            if case .folded(let text) = criteria.pattern, !criteria.hasTests, items.names == nil {
                scan { text.occurs(in: $0.title) }
            } else {
                scan { criteria.accepts(AnyListItem($0, names: items.names)) }
            }
        guard let found else { return nil }
        matches = found.filter { !items.forest.flags(of: $0).contains(.section) }
    }

    /// Brings the matches up to `newer`, asking the criteria only about the items that are different.
    mutating func catchUp(with newer: Items) {
        let old = items.forest.items.boxes
        let new = newer.forest.items.boxes
        matches.removeAll { old[$0] !== new[$0] }
        for slot in 1..<newer.forest.slotLimit where old[slot] !== new[slot] {
            if newer.forest.isLive(slot), criteria.accepts(slot, in: newer) { matches.append(slot) }
        }
        items = newer
    }
}
