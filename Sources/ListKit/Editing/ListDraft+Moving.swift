extension ListDraft {
    func sourceIndex(of slot: Slot) -> Int { contents.projection.source.offset(of: slot, by: .all) }

    func childCount(of parent: Slot) -> Int { contents.projection.source.tally(under: parent)[.all] }

    /// Moves a node so that it ends up at `index` among the children of `parent` in source order; `nil` is the end.
    mutating func move(_ slot: Slot, to parent: Slot, at index: Int?) throws(ListError) {
        let stays = forest.parent(of: slot) == parent
        let last = childCount(of: parent) - (stays ? 1 : 0)
        let index = index ?? last
        let id = forest.items[slot].id
        guard (0...last).contains(index) else {
            throw ListError(.outOfRange, "The index \(index) is outside 0...\(last)", ids: [id])
        }
        guard stays || !forest.isWithin(parent, slot) else {
            let ids = [id, forest.items[parent].id]
            throw ListError(.cycle, "A row cannot move under itself or its own descendant", ids: ids)
        }
        guard stays || forest.identity == .global || forest.clash(with: id, under: parent) == nil else {
            throw ListError(.repeatedID, "The new parent already has a child with this id", ids: [id])
        }
        guard !stays || sourceIndex(of: slot) != index else { return }
        detach(slot)
        forest.setParent(parent, of: slot)
        attach([slot], to: parent, at: index)
        record(.moved, slot)
    }

    enum Side {
        case before, after
    }

    /// Moves a node next to `anchor`, which may have another parent.
    mutating func move(_ slot: Slot, _ side: Side, _ anchor: Slot) throws(ListError) {
        guard slot != anchor else { return }
        let parent = forest.parent(of: anchor)
        var index = sourceIndex(of: anchor) + (side == .after ? 1 : 0)
        if forest.parent(of: slot) == parent, sourceIndex(of: slot) < index { index -= 1 }
        try move(slot, to: parent, at: index)
    }

    /// Moves visible children of `parent` to before the one at `destination`, as a drag does.
    mutating func move(offsets: [Int], to destination: Int, in parent: Slot) throws(ListError) {
        try refuseUnderSort()
        let outline = contents.projection.shown
        let count = outline.tally(under: parent)[.shown]
        let moved = Set(offsets)
        if let stray = offsets.first(where: { $0 < 0 || $0 >= count })
            ?? ((0...count).contains(destination) ? nil : destination)
        {
            throw ListError(.outOfRange, "The offset \(stray) is outside the \(count) visible rows")
        }
        func child(_ offset: Int) -> Slot? { outline.child(of: parent, at: offset, by: .shown)?.slot }
        let slots = moved.sorted().compactMap(child)
        // A block that is dropped where it stands changes nothing, not even its place among hidden rows.
        if let first = moved.min(), moved.max() == first + moved.count - 1,
            (first...first + moved.count).contains(destination)
        {
            return
        }
        if let anchor = (destination..<count).first(where: { !moved.contains($0) }).flatMap(child) {
            for slot in slots { try move(slot, .before, anchor) }
        } else if let anchor = (0..<destination).last(where: { !moved.contains($0) }).flatMap(child) {
            for slot in slots.reversed() { try move(slot, .after, anchor) }
        }
    }

    func refuseUnderSort() throws(ListError) {
        guard contents.projection.sorted != nil else { return }
        throw ListError(.refused, "Rows cannot be dragged while the list is sorted")
    }
}
