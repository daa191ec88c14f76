extension ListDraft {
    /// Updates the rows that have these items' ids, and gives how many there were.
    mutating func update(_ boxes: [ItemBox]) -> Int {
        var unresolved: [ListID] = []
        for box: ItemBox in boxes {
            if let slot: Slot = forest.slot(of: box.id) { update(slot, to: box) } else { unresolved.append(box.id) }
        }
        report(unresolved: unresolved)
        return boxes.count - unresolved.count
    }

    /// Gives an attached node a new item with the same id.
    mutating func update(_ slot: Slot, to incoming: ItemBox) {
        let old: ItemBox = forest.items[slot]
        guard let box: ItemBox = old.replacement(by: contents.settings.shape?.stored(incoming) ?? incoming) else {
            return
        }
        forest.setItem(box, at: slot)
        let was: NodeFlags = forest.flags(of: slot)
        let now: NodeFlags = contents.settings.flags(for: box, staged: was.subtracting(.selectable))
        if now != was { changeFlags(of: slot, from: was, to: now) }
        contents.projection.itemDidChange(at: slot, in: contents.items, log: &log)
        touch(slot)
        record(.updated, slot)
        if let home: TreeShape.Home = contents.settings.shape?.home(box) { rehome(slot, to: home, from: old) }
    }

    private mutating func changeFlags(of slot: Slot, from was: NodeFlags, to now: NodeFlags) {
        if !now.contains(.selectable) { setSelected([slot], false) }
        forest.setFlags(now, at: slot)
        if now.contains(.selectable) != was.contains(.selectable) {
            let change: Selection.Counts = Selection.Counts(selectable: now.contains(.selectable) ? 1 : -1)
            contents.selection.add(change, from: forest.parent(of: slot), in: forest)
        }
        if now.contains(.lazy), !was.contains(.lazy) { contents.loads.setUnloaded(slot) }
    }

    /// Moves a node whose new item names another section or parent.
    private mutating func rehome(_ slot: Slot, to home: TreeShape.Home, from old: ItemBox) {
        do {
            switch (home, contents.settings.shape?.home(old)) {
            case (.section(let header), .section(let oldHeader)) where header.id != oldHeader.id:
                var tree: ListTree = ListTree(flat: [header])
                tree.flags = [.header]
                try move(slot, to: merge(tree, into: .root, .insert(at: nil)).slots[0], at: nil)
            case (.parent(let parent), .parent(let oldParent)) where parent != oldParent:
                try move(slot, to: require(parent: parent), at: nil)
            default:
                break
            }
        } catch {
            report(error)
        }
    }
}
