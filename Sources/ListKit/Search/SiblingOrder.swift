/// A stable order among siblings. Rows that have no key keep their source order, after those that have one.
struct SiblingOrder: Sendable {
    /// Says that two orders are the same, where that is known.
    var name: String?
    private let precedes: @Sendable (AnyListItem, AnyListItem) -> Bool
    private let sortAll: @Sendable (ArraySlice<Slot>, Items) -> [Slot]

    init<Key>(key: @escaping @Sendable (AnyListItem) -> Key?, by less: @escaping @Sendable (Key, Key) -> Bool) {
        precedes = { first, second in
            guard let firstKey: Key = key(first) else { return false }
            return key(second).map { less(firstKey, $0) } ?? true
        }
        // Each key is read once, not once for each comparison.
        sortAll = { slots, items in
            var keys: [Key] = []
            var keyed: [Slot] = []
            var others: [Slot] = []
            for slot: Slot in slots {
                if let key: Key = key(items[slot]) {
                    keys.append(key)
                    keyed.append(slot)
                } else {
                    others.append(slot)
                }
            }
            return keyed.indices.sorted { less(keys[$0], keys[$1]) }.map { keyed[$0] } + others
        }
    }

    func sort(_ slots: ArraySlice<Slot>, in items: Items) -> [Slot] {
        slots.count < 2 ? Array(slots) : sortAll(slots, items)
    }

    /// Where `slot`, which is in `source` already, belongs among the sorted children of `parent`.
    func index(for slot: Slot, under parent: Slot, in sorted: Outline, source: Outline, items: Items) -> Int {
        let item: AnyListItem = items[slot]
        let sourceIndex: Int = source.offset(of: slot, by: .all)
        var range: Range<Int> = 0..<sorted.tally(under: parent)[.all]
        while !range.isEmpty {
            let middle: Int = range.lowerBound + range.count / 2
            guard let other: Slot = sorted.child(of: parent, at: middle, by: .all)?.slot else { break }
            let comesFirst: Bool =
                precedes(item, items[other])
                || (!precedes(items[other], item) && sourceIndex < source.offset(of: other, by: .all))
            range = comesFirst ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }
}
