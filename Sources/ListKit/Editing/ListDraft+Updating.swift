extension ListDraft {
    /// The form in which this list stores an item, which also says what its id is.
    func stored(_ box: ItemBox) -> ItemBox { contents.settings.shape?.stored(box) ?? box }

    /// Updates the rows that have these items' ids, and gives how many there were.
    mutating func update(_ boxes: [ItemBox]) -> Int {
        var unresolved: [ListID] = []
        var changed: [(slot: Slot, old: ItemBox)] = []
        for box in boxes.map(stored) {
            guard let slot = forest.slot(of: box.id) else {
                unresolved.append(box.id)
                continue
            }
            if let old = replaceItem(at: slot, with: box) { changed.append((slot, old)) }
        }
        rehome(changed)
        report(unresolved: unresolved)
        return boxes.count - unresolved.count
    }

    /// Gives an attached node a new item with the same id.
    mutating func update(_ slot: Slot, to box: ItemBox) {
        if let old = replaceItem(at: slot, with: stored(box)) { rehome([(slot, old)]) }
    }

    /// Returns the old item, unless it was equal and so stays.
    private mutating func replaceItem(at slot: Slot, with incoming: ItemBox) -> ItemBox? {
        let old = forest.items[slot]
        guard let box = old.replacement(by: incoming) else { return nil }
        releaseItemLater(at: slot)
        forest.setItem(box, at: slot)
        let was = forest.flags(of: slot)
        let now = contents.settings.flags(for: box, staged: was.subtracting(.selectable))
        if now != was { changeFlags(of: slot, from: was, to: now) }
        contents.projection.itemDidChange(at: slot, in: contents.items, log: &log)
        touch(slot)
        record(.updated, slot)
        return old
    }

    private mutating func changeFlags(of slot: Slot, from was: NodeFlags, to now: NodeFlags) {
        if !now.contains(.selectable) { mark([slot], as: .deselected) }
        forest.setFlags(now, at: slot)
        if now.contains(.selectable) != was.contains(.selectable) {
            let change = Selection.Counts(selectable: now.contains(.selectable) ? 1 : -1)
            contents.selection.add(change, from: forest.parent(of: slot), in: forest)
        }
        if now.contains(.lazy), !was.contains(.lazy) { contents.loads.setUnloaded(slot) }
    }

    /// Moves the nodes whose new items name another section or parent.
    private mutating func rehome(_ changed: [(slot: Slot, old: ItemBox)]) {
        guard let shape = contents.settings.shape else { return }
        let leaving: [(slot: Slot, home: TreeShape.Home)] = changed.compactMap { slot, old in
            shape.home(forest.items[slot]).flatMap { $0.id == shape.home(old)?.id ? nil : (slot, $0) }
        }
        // All leave first, so that a parent and its child can change places without ever forming a cycle.
        for (slot, _) in leaving where leaving.count > 1 { try? move(slot, to: .root, at: nil) }
        for (slot, home) in leaving {
            do {
                try move(slot, to: node(for: home), at: nil)
            } catch {
                report(error)
            }
        }
    }

    private mutating func node(for home: TreeShape.Home) throws(ListError) -> Slot {
        guard case .section(let header) = home else { return try require(parent: home.id) }
        var tree = ListTree(flat: [header])
        tree.flags = [.header]
        return merge(tree, into: .root, .insert(at: nil)).slots[0]
    }
}
