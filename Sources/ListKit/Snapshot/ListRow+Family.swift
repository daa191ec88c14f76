extension ListRow {
    /// The row that this one is a child of.
    public var parent: ListRow? {
        let parent = frame.forest.parent(of: slot)
        return parent == .root || isPlaceholder
            ? nil : ListRow(frame: frame, slot: parent, knownDepth: knownDepth.flatMap { $0 > 0 ? $0 - 1 : nil })
    }

    /// The parent, its parent, and so on up to a top-level row. Lazy.
    public var ancestors: some Sequence<ListRow> {
        sequence(first: self, next: \.parent).dropFirst()
    }

    /// The loaded children in their order on screen, those that a search hides included. O(their number).
    public var children: [ListRow] {
        let depth = slot == frame.level ? 0 : knownDepth.map { $0 + 1 }
        return frame.outline.children(of: slot).map { ListRow(frame: frame, slot: $0, knownDepth: depth) }
    }

    /// How many children have loaded.
    public var childCount: Int { frame.outline.tally(under: slot)[.all] }

    /// How many children show when it is open. It is less than ``childCount`` during a search.
    public var visibleChildCount: Int { frame.outline.tally(under: slot)[.shown] }

    /// Its place among its visible siblings, from 0. O(log n).
    public var position: Int {
        if let placeholder { return Int(placeholder.index) }
        return frame.outline.offset(of: slot, by: .shown) + gapsAround.before
    }

    /// The number of visible rows that have its parent, itself included.
    public var siblingCount: Int {
        if let placeholder { return Int(placeholder.siblingCount) }
        return frame.outline.tally(under: frame.forest.parent(of: slot))[.shown] + gapsAround.before + gapsAround.after
    }

    /// Whether no visible sibling follows it.
    public var isLastSibling: Bool {
        guard !isPlaceholder else { return position == siblingCount - 1 }
        return frame.outline.sibling(after: slot, by: .shown) == nil && gapsAround.after == 0
    }

    private var gapsAround: Gaps { frame.forest.parent(of: slot) == .root ? frame.gaps : Gaps() }
}

extension ListSnapshot {
    /// Every loaded row beneath `id`, or in the whole list, each followed by its descendants. Lazy.
    ///
    /// Rows come in their order on screen, whether or not they are visible. An unknown id has none.
    public func depthFirst(beneath id: ListID? = nil) -> some Sequence<ListRow> {
        let frame = frame
        let top = id.map { frame.forest.slot(of: $0) ?? frame.forest.slotLimit } ?? .root
        let knowsDepth = top == .root && frame.level == .root
        return frame.outline.walk(beneath: top, visibleOnly: false).lazy.map {
            ListRow(frame: frame, slot: $0.slot, knownDepth: knowsDepth ? $0.depth : nil)
        }
    }

    /// The rows of ``depthFirst(beneath:)``, a level at a time. Lazy.
    public func breadthFirst(beneath id: ListID? = nil) -> some Sequence<ListRow> {
        let frame = frame
        let top = id.map { frame.forest.slot(of: $0) ?? frame.forest.slotLimit } ?? .root
        var eldest = Queue<Slot>()
        if let first = frame.outline.firstChild(of: top, by: .all) { eldest.append(first) }
        return sequence(state: (eldest: eldest, next: Slot?.none)) { state -> ListRow? in
            guard let slot = state.next ?? state.eldest.popFirst() else { return nil }
            if let child = frame.outline.firstChild(of: slot, by: .all) { state.eldest.append(child) }
            state.next = frame.outline.sibling(after: slot, by: .all)
            return ListRow(frame: frame, slot: slot)
        }
    }
}
