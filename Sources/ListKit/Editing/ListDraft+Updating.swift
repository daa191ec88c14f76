extension ListDraft {
    /// The form in which this list stores an item, which also says what its id is.
    func stored(_ box: ItemBox) -> ItemBox { contents.settings.shape?.stored(box) ?? box }

    /// Updates the rows that have these items' ids, and gives how many there were.
    mutating func update(_ boxes: [ItemBox]) -> Int {
        var unresolved: [ListID] = []
        var changed: [(slot: Slot, old: ItemBox)] = []
        for incoming in boxes {
            let box = stored(incoming)
            guard let slot = forest.slot(of: box.id) else {
                unresolved.append(box.id)
                if record.author == .optimistic { record.changes.append(RowChange(.put(box), of: RowName(box.id))) }
                continue
            }
            record(.put(box), of: slot)
            if let old = replaceItem(at: slot, with: box), contents.settings.shape != nil {
                changed.append((slot, old))
            }
        }
        rehome(changed)
        report(unresolved: unresolved)
        return boxes.count - unresolved.count
    }

    /// Gives a node a new item with the same id.
    mutating func update(_ slot: Slot, to box: ItemBox) {
        let box = stored(box)
        record(.put(box), of: slot)
        update(slot, toStored: box)
    }

    /// The same for an item that is in its stored form already. It records no change.
    mutating func update(_ slot: Slot, toStored box: ItemBox) {
        if let old = replaceItem(at: slot, with: box) { rehome([(slot, old)]) }
    }

    /// Returns the old item, unless it was equal and so stays.
    private mutating func replaceItem(at slot: Slot, with incoming: ItemBox) -> ItemBox? {
        let old = forest.items[slot]
        guard let box = old.replacement(by: incoming) else { return nil }
        setItem(box, of: slot, .linked)
        updateFlags(of: slot)
        return old
    }

    /// Makes the flags of a node fit its item.
    mutating func updateFlags(of slot: Slot) {
        let staged = forest.flags(of: slot).subtracting(.selectable)
        setFlags(contents.settings.flags(for: forest.items[slot], staged: staged), of: slot, .linked)
    }

    /// Moves the nodes whose new items name another section or parent.
    mutating func rehome(_ changed: [(slot: Slot, old: ItemBox)]) {
        guard !changed.isEmpty, let shape = contents.settings.shape else { return }
        let leaving: [(slot: Slot, home: TreeShape.Home)] = changed.compactMap { slot, old in
            // Only the top level has sections.
            guard !shape.addsHeaders || forest.pagedParent(of: slot) == .root else { return nil }
            return shape.home(forest.items[slot]).flatMap { $0.id == shape.home(old)?.id ? nil : (slot, $0) }
        }
        // All leave first, so that a parent and its child can change places without ever forming a cycle.
        for (slot, _) in leaving where leaving.count > 1 { try? relocate(slot, to: .root, at: .last) }
        for (slot, home) in leaving {
            do {
                try relocate(slot, to: node(for: home), at: .last)
            } catch {
                noteIfOrphan(slot)
                report(error)
            }
        }
    }

    private mutating func node(for home: TreeShape.Home) throws(ListError) -> Slot {
        guard case .section(let header) = home else { return try require(parent: home.id) }
        return section(for: header)
    }

    /// The node of a section, which is added at the end if it is not there.
    mutating func section(for header: ItemBox) -> Slot {
        if let known = forest.clash(with: header.id, under: .root) { return known }
        var tree = ListTree(flat: [header])
        tree.flags = [.header]
        return merge(tree, into: .root, .insert(at: nil)).slots[0]
    }
}
