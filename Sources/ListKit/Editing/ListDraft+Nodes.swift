// The steps that every structural edit is made of. Each keeps the forest, the outlines and the selection in step.
extension ListDraft {
    /// Adds a node that is in no list of children yet.
    mutating func makeNode(_ box: ItemBox, hash: UInt32, twin: Slot?, node: Forest.Node) -> Slot {
        let slot = forest.add(box, hash: hash, twin: twin, node: node)
        if node.flags.contains(.parent) { prepareParent(slot, flags: node.flags) }
        matchDetached(slot)
        log.didMakeNode()
        return slot
    }

    mutating func prepareParent(_ slot: Slot, flags: NodeFlags) {
        if flags.contains(.lazy) { contents.loads.setUnloaded(slot) }
        guard contents.startsOpen(flags) else { return }
        let isSection = flags.contains(.section)
        contents.projection.forEachOutline { outline in
            outline.places[slot].isOpen = true
            outline.places[slot].isVacant = isSection
        }
    }

    mutating func matchDetached(_ slot: Slot) {
        guard contents.projection.search != nil,
            let isMatch = contents.projection.search?.criteria.accepts(slot, in: contents.items)
        else { return }
        contents.projection.search?.setMatch(isMatch, at: slot)
    }

    /// Frees a node. The caller has taken it out of its parent's list, or is about to replace that list.
    mutating func forget(_ slot: Slot) {
        if contents.items.forest.nodes[slot].flags.contains(.lazy) { effects.abandoned.append(slot) }
        if contents.navigation.focus == slot {
            contents.navigation.focus = .nowhere
            didLoseFocus = true
        }
        contents.loads.clear(slot)
        contents.selection.forget(slot)
        contents.projection.forget(slot)
        releaseItemLater(at: slot)
        forest.free(slot)
        log.didFreeNodes()
    }

    /// Keeps an item that only this draft holds until the lock is released, as its `deinit` is the host's code.
    mutating func releaseItemLater(at slot: Slot) {
        let box = contents.items.forest.items.boxes[slot]
        if box !== base.contents.items.forest.items.boxes[slot] { effects.released.append(box) }
    }

    /// Gives `parent` a new list of children, whose subtrees are complete. Its ancestors are not told.
    mutating func rebuild(_ parent: Slot, children: ArraySlice<Slot>) {
        contents.projection.setChildren(children, of: parent, in: contents.items)
        guard parent != .root else { return }
        contents.selection.setCounts(contents.selection.counts(of: children, in: forest), below: parent)
    }

    mutating func attach(_ slots: ArraySlice<Slot>, to parent: Slot, at index: Int) {
        guard !slots.isEmpty else { return }
        makeParent(parent)
        contents.projection.attach(slots, to: parent, at: index, in: contents.items, log: &log)
        if parent != .root {
            contents.selection.add(contents.selection.counts(of: slots, in: forest), from: parent, in: forest)
        }
        log.touch(slots)
        touch(parent)
    }

    mutating func detach(_ slot: Slot) {
        rememberFocus()
        let parent = forest.parent(of: slot)
        contents.projection.detach(slot, in: contents.items, log: &log)
        if parent != .root {
            contents.selection.add(
                contents.selection.counts(of: [slot], in: forest), times: -1, from: parent, in: forest)
        }
        log.touch(slot)
        touch(parent)
    }

    /// Turns a leaf into a parent.
    mutating func makeParent(_ slot: Slot) {
        guard slot != .root, !forest.flags(of: slot).contains(.parent) else { return }
        forest.setFlags(forest.flags(of: slot).union(.parent), at: slot)
        prepareParent(slot, flags: forest.flags(of: slot))
        contents.projection.forEachOutline { $0.propagate(from: slot) }
        touch(slot)
    }

    mutating func remove(_ slot: Slot) {
        let trail = levelTrail
        record(.removed, slot)
        detach(slot)
        if contents.projection.source.tally(under: slot).all == 0 {
            forget(slot)
        } else {
            for member in contents.projection.source.subtree(of: slot) { forget(member) }
        }
        keepLevel(on: trail)
    }

    /// Removes the nodes that are still there when their turn comes.
    mutating func remove(_ slots: [Slot]) {
        for slot in slots where forest.isLive(slot) { remove(slot) }
    }

    mutating func removeAll() {
        abandonLoads(beneath: .root)
        guard forest.count > 0 else { return }
        guard !isUndoable else { return remove(contents.projection.source.children(of: .root)) }
        rememberFocus()
        let old = contents
        effects.released.append(old.items.forest.items)
        contents.items.forest = Forest(identity: forest.identity, lastSerial: forest.lastSerial)
        contents.projection = Projection(
            sorted: old.projection.sorted.map { Projection.Sorted(order: $0.order, outline: Outline()) },
            search: old.projection.search.map {
                SearchProjection($0.criteria, matches: [], over: Outline(), scope: .root)
            })
        contents.selection = Selection(mode: old.selection.mode)
        contents.selection.isEditing = old.selection.isEditing
        contents.navigation = Navigation()
        contents.loads = LoadTable()
        contents.loads.set(old.loads[.root], at: .root)
        didLoseFocus = didLoseFocus || old.navigation.focus != .nowhere
        effects.arrivals = []
        log.didFreeNodes()
        touchEverything()
    }

    /// Stops the loads of `parent` and clears its cursors, since the host has said what its children are.
    mutating func abandonLoads(beneath parent: Slot) {
        guard contents.settings.hasSource else { return }
        if parent == .root { effects.abandonsAll = true } else { effects.abandoned.append(parent) }
        setLoading(ListLoading(), of: parent)
    }

    mutating func setLoading(_ loading: ListLoading, of slot: Slot) {
        guard contents.loads[slot] != loading else { return }
        contents.loads.set(loading, at: slot)
        log.touch(slot)
        didChangeScreen = true
    }
}

extension ListSettings {
    /// The flags that `box` has as a node, given those that it was staged with.
    func flags(for box: ItemBox, staged: NodeFlags) -> NodeFlags {
        guard !staged.contains(.section) else { return staged }
        var flags = staged
        if options.isSelectable?(AnyListItem(box, names: names)) ?? true { flags.insert(.selectable) }
        if isLazy?(AnyListItem(box, names: names)) == true { flags.formUnion([.parent, .lazy]) }
        return flags
    }
}
