/// For each node, how many rows count beneath it, and their sum of each summed field.
///
/// It is brought up to date after the edits, from the nodes that they touched. So it has its own link from each node to
/// the parent whose sums include it, and every sum is always right for those links. A change costs O(depth).
struct SubtreeSums: Sendable {
    struct Link: PageElement {
        static var blank: Link { Link() }
        static var pageBits: Int { 6 }

        var parent: Slot = .nowhere
        /// That of the node, as a slot may since have been given to another.
        var serial: UInt32 = 0
        var countBelow: Int32 = 0
        var isCounted: Bool = false
        /// Whether a search has found it.
        var isMatch: Bool = false
    }

    /// What a node brings to its own sums, and to those of its ancestors.
    struct Share {
        /// `nil` if it does not count.
        let item: AnyListItem?
        let isMatch: Bool
    }

    private struct Own: PageElement {
        static var blank: Own { Own() }
        static var pageBits: Int { 3 }

        var value: FieldValue?
    }

    let schema: Schema
    private(set) var links: PagedArray<Link> = PagedArray()
    private var columns: [(own: PagedArray<Own>, below: PagedArray<Sum>)]
    /// The revision of the list that it is up to date with.
    var revision: Int = -1

    init(_ schema: Schema) {
        self.schema = schema
        columns = schema.summed.map { _ in (PagedArray(), PagedArray()) }
    }

    // MARK: Reading

    /// The sum of a node and all beneath it, or `nil` if the field is not one of those that it sums.
    func sum(of field: Field, at slot: Slot) -> Sum? {
        schema.summed.firstIndex(where: field.readsProperty).map { sum(inColumn: $0, at: slot) }
    }

    private func sum(inColumn column: Int, at slot: Slot) -> Sum {
        var sum = columns[column].below[slot]
        sum.add(Sum(columns[column].own[slot].value))
        return sum
    }

    /// Only the count and the sums.
    func totals(at slot: Slot) -> Totals {
        var totals = Totals(of: schema.summed)
        totals.count = Int(count(at: slot))
        for column in columns.indices { totals.summaries[column].sum = sum(inColumn: column, at: slot) }
        return totals
    }

    private func count(at slot: Slot) -> Int32 { links[slot].countBelow + (links[slot].isCounted ? 1 : 0) }

    func hasSameSums(at slot: Slot, as other: SubtreeSums, at otherSlot: Slot) -> Bool {
        guard schema === other.schema else { return false }
        return columns.indices.allSatisfy { sum(inColumn: $0, at: slot) == other.sum(inColumn: $0, at: otherSlot) }
    }

    // MARK: Writing

    /// Adds a node whose descendants have all been added, and none of whose ancestors has.
    mutating func addFromBelow(_ slot: Slot, _ share: Share, in forest: Forest) {
        let node = forest.nodes[slot]
        links[slot] = Link(
            parent: node.parent, serial: node.serial, countBelow: links[slot].countBelow, isCounted: share.item != nil,
            isMatch: share.isMatch)
        links[node.parent].countBelow += count(at: slot)
        for column in columns.indices {
            if let item = share.item { columns[column].own[slot].value = schema.summed[column].read(item) }
            let sum = sum(inColumn: column, at: slot)
            columns[column].below[node.parent].add(sum)
        }
    }

    /// Makes the links of some nodes those of the forest. Each parent whose sums change is added to `changed`.
    mutating func relink(_ slots: [Slot], in forest: Forest, changed: inout [Slot]) {
        func hasChangedHands(_ slot: Slot) -> Bool { slot > .root && links[slot].serial != forest.nodes[slot].serial }
        let moved = slots.filter {
            hasChangedHands($0) || links[$0].parent != forest.parent(of: $0) || hasChangedHands(links[$0].parent)
        }
        // All leave first, so that the links never form a cycle, and no sum goes through a slot that has changed hands.
        for slot in moved where links[slot].parent != .nowhere {
            carry(slot, times: -1, changed: &changed)
            links[slot].parent = .nowhere
        }
        for slot in moved where hasChangedHands(slot) {
            links[slot] = Link(serial: forest.nodes[slot].serial)
            for column in columns.indices { (columns[column].own[slot], columns[column].below[slot]) = (Own(), .zero) }
        }
        for slot in moved where forest.isLive(slot) && links[slot].parent == .nowhere {
            links[slot].parent = forest.parent(of: slot)
            carry(slot, times: 1, changed: &changed)
        }
    }

    /// Gives a linked node another share.
    mutating func set(_ share: Share, at slot: Slot, changed: inout [Slot]) {
        let link = links[slot]
        if link.isMatch != share.isMatch { links[slot].isMatch = share.isMatch }
        var didChange = link.isCounted != (share.item != nil)
        if didChange {
            links[slot].isCounted.toggle()
            addToAncestors(of: slot, count: link.isCounted ? -1 : 1)
        }
        for column in columns.indices {
            let (old, new) = (columns[column].own[slot].value, share.item.flatMap(schema.summed[column].read))
            guard old != new else { continue }
            columns[column].own[slot].value = new
            var difference = Sum(new)
            difference.add(Sum(old), times: -1)
            addToAncestors(of: slot, difference, times: 1, inColumn: column)
            didChange = true
        }
        guard didChange else { return }
        if link.countBelow > 0 { changed.append(slot) }
        changed += ancestors(of: slot)
    }

    private mutating func carry(_ slot: Slot, times factor: Int, changed: inout [Slot]) {
        guard count(at: slot) > 0 else { return }
        addToAncestors(of: slot, count: count(at: slot) * Int32(factor))
        for column in columns.indices {
            addToAncestors(of: slot, sum(inColumn: column, at: slot), times: factor, inColumn: column)
        }
        changed += ancestors(of: slot)
    }

    private mutating func addToAncestors(of slot: Slot, count: Int32) {
        for ancestor in ancestors(of: slot) { links[ancestor].countBelow += count }
    }

    private mutating func addToAncestors(of slot: Slot, _ sum: Sum, times factor: Int, inColumn column: Int) {
        var ancestor = links[slot].parent
        while ancestor != .nowhere {
            columns[column].below[ancestor].add(sum, times: factor)
            ancestor = links[ancestor].parent
        }
    }

    /// By the links, up to the root or to a node that has left its parent.
    private func ancestors(of slot: Slot) -> [Slot] {
        var found: [Slot] = []
        var ancestor = links[slot].parent
        while ancestor != .nowhere {
            found.append(ancestor)
            ancestor = links[ancestor].parent
        }
        return found
    }
}

extension Sum: PageElement {
    static var blank: Sum { .zero }
    static var pageBits: Int { 3 }
}

extension Items {
    /// What a node sorts by: its own value, or its sum if rows count beneath it.
    func sortValue(of field: Field, at slot: Slot) -> FieldValue? {
        if field.traits.isSummed, let link = sums?.links[slot], link.countBelow > 0,
            link.serial == forest.nodes[slot].serial, let sum = sums?.sum(of: field, at: slot)
        {
            return sum.value(as: field.kind)
        }
        return field.read(self[slot])
    }
}
