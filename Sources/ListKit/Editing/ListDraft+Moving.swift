extension ListDraft {
    func sourceIndex(of slot: Slot) -> Int { contents.projection.source.offset(of: slot, by: .all) }

    func childCount(of parent: Slot) -> Int { contents.projection.source.tally(under: parent)[.all] }

    /// The index in source order that a position has now.
    func index(of position: Position<Slot>, under parent: Slot) -> Int {
        switch position {
        case .first: 0
        case .last: childCount(of: parent)
        case .before(let anchor): sourceIndex(of: anchor)
        case .after(let anchor): sourceIndex(of: anchor) + 1
        }
    }

    /// What an index stands for: an end, or the place after a row.
    func position(at index: Int, under parent: Slot) -> Position<Slot> {
        guard let elder = contents.projection.source.child(of: parent, at: index - 1, by: .all) else { return .first }
        return index == childCount(of: parent) ? .last : .after(elder.slot)
    }

    /// Moves a node, with its subtree. It is the step behind every move, and records no change.
    mutating func relocate(_ slot: Slot, to parent: Slot, at position: Position<Slot>) throws(ListError) {
        let stays = forest.parent(of: slot) == parent
        let id = forest.items[slot].id
        guard stays || !forest.isWithin(parent, slot) else {
            let ids = [id, forest.items[parent].id]
            throw ListError(.cycle, "A row cannot move under itself or its own descendant", ids: ids)
        }
        if !stays, forest.identity == .path { try refuseTwin(of: id, under: parent) }
        var index = index(of: position, under: parent)
        if stays {
            let own = sourceIndex(of: slot)
            if own < index { index -= 1 }
            guard own != index else { return }
        }
        detach(slot)
        forest.setParent(parent, of: slot)
        attach([slot], to: parent, at: index)
        if !stays { pathsDidChange(of: [slot]) }
        note(slot, didMove: true)
    }

    private func refuseTwin(of id: ListID, under parent: Slot) throws(ListError) {
        guard forest.clash(with: id, under: parent) != nil else { return }
        throw ListError(.repeatedID, "The new parent already has a child with this id", ids: [id])
    }

    /// Moves a node for the host.
    mutating func move(_ slot: Slot, to parent: Slot, at position: Position<Slot>) throws(ListError) {
        if parent == .root || forest.items[parent].group != nil || forest.items[slot].group != nil {
            try refuseAmongGroups()
        }
        let change = recordsChanges ? RowChange(.move, of: name(of: slot), to: place(at: position, under: parent)) : nil
        // A row that is at that end of the loaded ones already still passes those that have not loaded.
        let mayPassOthers = position.anchor == nil && !contents.loads.isComplete(parent)
        let revision = contents.revision
        try relocate(slot, to: parent, at: position)
        if contents.revision != revision || mayPassOthers { markUnlisted(slot) }
        if let change { record.changes.append(change) }
    }

    /// Moves a node so that it ends up at `index` among the children of `parent` in source order; `nil` is the end.
    mutating func move(_ slot: Slot, to parent: Slot, at index: Int?) throws(ListError) {
        guard let index else { return try move(slot, to: parent, at: .last) }
        let stays = forest.parent(of: slot) == parent
        let last = childCount(of: parent) - (stays ? 1 : 0)
        guard (0...last).contains(index) else {
            throw ListError(.outOfRange, "The index \(index) is outside 0...\(last)", ids: [forest.items[slot].id])
        }
        let isPastItself = stays && sourceIndex(of: slot) < index
        try move(slot, to: parent, at: position(at: index + (isPastItself ? 1 : 0), under: parent))
    }

    enum Side {
        case before, after
    }

    /// Moves a node next to `anchor`, which may have another parent.
    mutating func move(_ slot: Slot, _ side: Side, _ anchor: Slot) throws(ListError) {
        guard slot != anchor else { return }
        try move(slot, to: forest.parent(of: anchor), at: side == .before ? .before(anchor) : .after(anchor))
    }

    /// Moves visible children of `parent` to before the one at `destination`, as a drag does.
    mutating func move(offsets: [Int], to destination: Int, in parent: Slot) throws(ListError) {
        try refuseUnderSort()
        let outline = contents.projection.shown
        let start = parent == .root ? Gaps(contents).before : 0
        let loaded = start..<start + outline.tally(under: parent)[.shown]
        let isDroppable = (start...loaded.upperBound).contains(destination)
        if let stray = offsets.first(where: { !loaded.contains($0) }) ?? (isDroppable ? nil : destination) {
            throw ListError(.outOfRange, "The offset \(stray) is outside the \(loaded.count) visible rows")
        }
        let slots = Set(offsets).sorted().compactMap { outline.child(of: parent, at: $0 - start, by: .shown)?.slot }
        guard let position = position(ofDropping: slots, at: destination - start, in: parent) else { return }
        for slot in position.leansOnStart ? slots.reversed() : slots { try move(slot, to: parent, at: position) }
    }

    /// Where rows go that are dropped before the visible child with an offset. It is `nil` for a block that is dropped
    /// where it stands, which changes nothing, not even its place among hidden rows.
    func position(ofDropping slots: [Slot], at destination: Int, in parent: Slot) -> Position<Slot>? {
        let outline = contents.projection.shown
        let moved = Set(slots.filter { forest.parent(of: $0) == parent }.map { outline.offset(of: $0, by: .shown) })
        if let first = moved.min(), moved.max() == first + moved.count - 1,
            (first...first + moved.count).contains(destination)
        {
            return nil
        }
        func other(_ offset: Int?) -> Slot? { offset.flatMap { outline.child(of: parent, at: $0, by: .shown)?.slot } }
        let next = other((destination..<outline.tally(under: parent)[.shown]).first { !moved.contains($0) })
        let previous = other((0..<destination).last { !moved.contains($0) })
        return next.map(Position.before) ?? previous.map(Position.after) ?? .last
    }

    private func refuseAmongGroups() throws(ListError) {
        if contents.answeredQuery.isGrouped { throw ListError(.refused, "Rows cannot be moved while they are grouped") }
    }

    func refuseUnderSort() throws(ListError) {
        try refuseAmongGroups()
        guard contents.projection.sorted != nil || contents.projection.search?.ranking != nil else { return }
        throw ListError(.refused, "Rows cannot be dragged while the list is sorted")
    }
}
