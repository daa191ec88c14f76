/// A stable order among siblings. Rows that have no key keep their source order, after those that have one.
struct SiblingOrder: Sendable {
    /// Says that two orders are the same, where that is known.
    var name: String?
    /// Whether it is that of a query which a list answers in place.
    var isOfQuery: Bool = false
    /// The fields that it goes by, if it is an order of a schema.
    var keys: [SortKey] = []
    private let precedes: @Sendable (Slot, Slot, Items) -> Bool
    private let sortAll: @Sendable (ArraySlice<Slot>, Items) -> [Slot]

    /// `sortAll` is a quicker way to the same order, if there is one.
    init<Key>(
        key: @escaping @Sendable (AnyListItem) -> Key?, by less: @escaping @Sendable (Key, Key) -> Bool,
        sortAll: (@Sendable (ArraySlice<Slot>, Items) -> [Slot])? = nil
    ) {
        precedes = { first, second, items in
            guard let firstKey = key(items[first]) else { return false }
            return key(items[second]).map { less(firstKey, $0) } ?? true
        }
        // Each key is read once, not once for each comparison.
        self.sortAll =
            sortAll ?? { slots, items in
                var keys: [Key] = []
                let (keyed, others) = items.readKeys(of: slots, by: key) { keys.append($0) }
                return keyed.indices.sorted { less(keys[$0], keys[$1]) }.map { keyed[$0] } + others
            }
    }

    /// The order of a query, if it has one. A parent goes by its sum of a summed field.
    init?(_ terms: Terms) {
        guard !terms.keysInForce.isEmpty else { return nil }
        let (order, describes) = (terms.order, terms.schema.describes)
        isOfQuery = true
        keys = terms.keysInForce
        precedes = { first, second, items in
            guard describes(items[first]) else { return false }
            guard describes(items[second]) else { return true }
            return order.precedes { index in
                let field = order[index].field
                return (items.sortValue(of: field, at: first), items.sortValue(of: field, at: second))
            }
        }
        sortAll = { slots, items in
            var rows: [AnyListItem] = []
            let (keyed, others) = items.readKeys(of: slots, by: { describes($0) ? $0 : nil }, { rows.append($0) })
            let ranking = order.ranking(count: rows.count) { field in
                field.traits.isSummed ? keyed.map { items.sortValue(of: field, at: $0) } : rows.map(field.read)
            }
            return ranking.map { keyed[$0] } + others
        }
    }

    /// Whether a parent's place depends on the rows beneath it.
    var readsSums: Bool { keys.contains(where: \.field.traits.isSummed) }

    /// Whether a child still belongs between its neighbours. All the others must be in order.
    func isInPlace(_ slot: Slot, under parent: Slot, in sorted: Outline, items: Items) -> Bool {
        let index = sorted.offset(of: slot, by: .all)
        if let elder = sorted.child(of: parent, at: index - 1, by: .all), !precedes(elder.slot, slot, items) {
            return false
        }
        return sorted.sibling(after: slot, by: .all).map { precedes(slot, $0, items) } ?? true
    }

    func sort(_ slots: ArraySlice<Slot>, in items: Items) -> [Slot] {
        slots.count < 2 ? Array(slots) : sortAll(slots, items)
    }

    /// Where `slot` belongs among the sorted children of `parent`.
    func index(for slot: Slot, under parent: Slot, in sorted: Outline, source: Outline, items: Items) -> Int {
        assert(source.parent(of: slot) == parent, "Ties go by source order, so the node must be there already")
        let sourceIndex = source.offset(of: slot, by: .all)
        var range = 0..<sorted.tally(under: parent)[.all]
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            guard let other = sorted.child(of: parent, at: middle, by: .all)?.slot else { break }
            let comesFirst =
                precedes(slot, other, items)
                || (!precedes(other, slot, items) && sourceIndex < source.offset(of: other, by: .all))
            range = comesFirst ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }
}

extension Items {
    /// Gives `take` the key of each node that has one, and returns those nodes and the others.
    @inline(__always)
    func readKeys<Key>(of slots: ArraySlice<Slot>, by key: (AnyListItem) -> Key?, _ take: (Key) -> Void) -> (
        keyed: [Slot], others: [Slot]
    ) {
        var boxes = PagedArray.Reader(forest.items.boxes)
        var keyed: [Slot] = []
        var others: [Slot] = []
        keyed.reserveCapacity(slots.count)
        for slot in slots {
            if let key = key(AnyListItem(boxes[slot] ?? .vacant, names: names)) {
                take(key)
                keyed.append(slot)
            } else {
                others.append(slot)
            }
        }
        return (keyed, others)
    }
}
