/// The matches of some criteria in one state of the list: the part of a search that looks at every item.
struct SearchScan: Sendable {
    let criteria: Criteria
    private(set) var matches: [Slot] = []
    private var items: Items

    /// Scans `items`, or gives `nil` once `isCancelled` says so.
    init?(_ criteria: Criteria, in items: Items, isCancelled: () -> Bool = { false }) {
        self.criteria = criteria
        self.items = items
        let boxes: PagedArray<ItemBox> = items.forest.items
        let vacant: ItemBox = .vacant
        for page: Int in 0...(Int(items.forest.slotLimit) / boxes.pageSize) {
            if page & 255 == 0, isCancelled() { return nil }
            var slot: Slot = Slot(page * boxes.pageSize)
            for box: ItemBox in boxes.page(page) {
                if box !== vacant, criteria.accepts(AnyListItem(box, names: items.names)),
                    !items.forest.flags(of: slot).contains(.section)
                {
                    matches.append(slot)
                }
                slot += 1
            }
        }
    }

    /// Brings the matches up to `newer`, asking the criteria only about the items that are different.
    mutating func catchUp(with newer: Items) {
        let old: PagedArray<ItemBox> = items.forest.items
        let new: PagedArray<ItemBox> = newer.forest.items
        matches.removeAll { old[$0] !== new[$0] }
        for slot: Slot in 1..<newer.forest.slotLimit where old[slot] !== new[slot] {
            if newer.forest.isLive(slot), criteria.accepts(slot, in: newer) { matches.append(slot) }
        }
        items = newer
    }
}
