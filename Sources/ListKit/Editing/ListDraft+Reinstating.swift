extension ListDraft {
    /// Puts nodes back where they were in `old`, an earlier state of this list.
    ///
    /// One that is still here moves. One that is gone returns with its subtree, expansion and selection.
    /// One whose parent is gone stays as it is.
    mutating func reinstate(_ ids: [ListID], from old: ListContents) {
        let was = old.items.forest
        let order = old.projection.source
        // Parents and elder siblings first, so that each node finds those that it is placed by.
        let wanted: [(depth: Int, index: Int, slot: Slot)] = Set(ids.compactMap(was.slot(of:)))
            .map { (was.depth(of: $0), order.offset(of: $0, by: .all), $0) }.sorted { $0 < $1 }
        for (_, oldIndex, oldSlot) in wanted {
            let oldParent = was.parent(of: oldSlot)
            guard let parent = oldParent == .root ? .root : forest.slot(of: was.rowID(of: oldParent)) else {
                continue
            }
            let elder = (0..<oldIndex).reversed().lazy.compactMap { [forest] index in
                order.child(of: oldParent, at: index, by: .all).flatMap { forest.slot(of: was.rowID(of: $0.slot)) }
            }.first { forest.parent(of: $0) == parent }
            guard let slot = forest.slot(of: was.rowID(of: oldSlot)) else {
                restore(oldSlot, from: old, under: parent, at: elder.map { sourceIndex(of: $0) + 1 } ?? 0)
                continue
            }
            do {
                if let elder {
                    try move(slot, .after, elder)
                } else {
                    try move(slot, to: parent, at: 0)
                }
            } catch {
                report(error)
            }
        }
    }

    private mutating func restore(
        _ top: Slot, from old: ListContents, under parent: Slot, at index: Int
    ) {
        let was = old.items.forest
        var members: [Slot] = []
        var boxes: [ItemBox] = []
        var parents: [Int32] = []
        var positions: [Slot: Int32] = [was.parent(of: top): .nowhere]
        for slot in old.projection.source.subtree(of: top) {
            guard let above = positions[was.parent(of: slot)], forest.slot(of: was.rowID(of: slot)) == nil
            else { continue }
            positions[slot] = Int32(members.count)
            members.append(slot)
            boxes.append(was.items[slot])
            parents.append(above)
        }
        let flags = members.map { was.flags(of: $0).subtracting(.selectable) }
        var (tree, origins) = ListTree.arranging(boxes, parents: parents, flags: flags)
        members = origins.map { members[Int($0)] }
        tree.serials = members.map { was.nodes[$0].serial }
        let rules = Merge.Rules(keepsItem: { _, _ in true }, reportsRepeats: false)
        let slots = merge(tree, into: parent, .insert(at: index), rules: rules).slots
        // From the bottom up, so that opening a node is not carried through a long chain of open ancestors.
        for (oldSlot, slot) in zip(members, slots).reversed()
        where was.flags(of: oldSlot).contains(.parent) {
            if was.flags(of: oldSlot).contains(.lazy) { setLoading(old.loads[oldSlot].atRest, of: slot) }
            setRememberedFold(Fold(isOpen: old.projection.source.places[oldSlot].isOpen), of: slot)
        }
        let selected = zip(members, slots).filter { old.selection.contains($0.0) }.map(\.1)
        if contents.selection.mode == .multiple || contents.selection.count == 0 { mark(selected, as: .selected) }
    }
}

extension ListLoading {
    /// The same rows and cursors, with nothing running or failed.
    fileprivate var atRest: ListLoading {
        var loading = self
        loading.refresh = .idle
        loading.append = .idle
        loading.prepend = .idle
        loading.showsProgress = false
        return loading
    }
}
