// Making a change on another state of the list than the one that it was first made on.
extension ListDraft {
    /// Does nothing where the row or its parent is missing.
    ///
    /// - Throws: If a move would now form a cycle, or meet a sibling with its id.
    mutating func apply(_ change: RowChange) throws(ListError) {
        guard let slot = slot(for: change) else { return add(change) }
        let old = forest.items[slot]
        switch change.kind {
        case .put, .patch:
            guard let item = change.updated(old), item !== old else { return }
            effects.released.append(item)
            update(slot, toStored: item)
        case .move:
            try move(slot, as: change)
        case .insert:
            if change.flags.contains(.parent) { makeParent(slot) }
        case .remove:
            remove(slot)
        case .clear:
            // The rows of a source are removed one by one, and it goes on loading.
            guard slot != .root || !contents.settings.hasSource else { return }
            makeParent(slot)
            abandonLoads(beneath: slot)
            merge(ListTree(flat: []), into: slot, .replace)
        }
    }

    /// The node that a change is about. For an insert, that is a row that has its id already.
    func slot(for change: RowChange) -> Slot? {
        if let slot = change.row.slot(in: forest) { return slot }
        guard !change.isMove, let parent = change.place?.parent.slot(in: forest) else { return nil }
        return forest.clash(with: change.modelID, under: parent)
    }

    /// The first of a place's positions whose anchor is under `parent`, and passes a test.
    func position(in place: Place, under parent: Slot, isAnchor: (ListID) -> Bool) -> Position<Slot>? {
        func sibling(_ id: ListID) -> Slot? {
            guard isAnchor(id), let slot = forest.slot(of: id), forest.parent(of: slot) == parent else { return nil }
            return slot
        }
        return place.positions.compactMap { $0.map(sibling) }.first
    }

    /// Adds one node, with the serial that `id` has.
    @discardableResult
    mutating func add(_ item: ItemBox, as id: ListID, flags: NodeFlags, under parent: Slot, at position: Position<Slot>)
        -> Slot
    {
        var tree = ListTree(flat: [item])
        tree.flags = [flags]
        tree.serials = [id.serial]
        return merge(tree, into: parent, .insert(at: index(of: position, under: parent))).slots[0]
    }

    private mutating func add(_ change: RowChange) {
        guard case .insert(let item) = change.kind, let (parent, position) = destination(of: change) else { return }
        let slot = add(item, as: change.row.id, flags: change.flags, under: parent, at: position)
        noteIfOrphan(slot)
        adoptOrphans(by: [slot])
    }

    private mutating func move(_ slot: Slot, as change: RowChange) throws(ListError) {
        // A row that went to a parent which is not loaded is not loaded either.
        guard let parent = destination(of: change)?.parent else { return remove(slot) }
        // Under path identity, a page that lists the row in its old place or its new one makes a second node for it.
        for twin in [change.row.successor(in: forest), forest.child(change.modelID, of: parent)] {
            guard let twin, forest.isLive(twin), change.row.isOlder(than: twin, in: forest) else { continue }
            if !forest.isWithin(slot, twin), !forest.isWithin(parent, twin) { remove(twin) }
        }
        try relocate(slot, to: parent, at: destination(of: change)?.position ?? .last)
        markUnlisted(slot)
    }

    mutating func destination(of change: RowChange) -> (parent: Slot, position: Position<Slot>)? {
        guard let place = change.place else { return nil }
        guard let parent = place.parent.slot(in: forest) ?? place.header.map({ section(for: $0) }) else { return nil }
        return (parent, position(in: place, under: parent) { $0 != change.row.id } ?? .last)
    }
}
