// The steps that every structural edit is made of, for the host and for a merge alike. Each keeps the forest, the
// outlines and the selection in step.
extension ListDraft {
    /// Whether a step has to tell a node's ancestors.
    enum Linkage {
        case linked
        /// A merge is about to build the list of the node's parent afresh, and all the sums with it.
        case unlinked
    }

    /// Adds a node that is in no list of children yet.
    mutating func makeNode(_ box: ItemBox, hash: UInt32, twin: Slot?, node: Forest.Node) -> Slot {
        let slot = forest.add(box, hash: hash, twin: twin, node: node)
        if node.flags.contains(.lazy) {
            contents.loads.setUnloaded(slot)
            _ = contents.selection.note(.unloaded, of: slot)
        }
        if node.flags.contains(.parent) { openIfItStartsOpen(slot, flags: node.flags) }
        matchUnlinked(slot)
        log.didMakeNode()
        if contents.items.sums != nil { log.touch(slot) }
        note(slot, didMove: true)
        return slot
    }

    private mutating func openIfItStartsOpen(_ slot: Slot, flags: NodeFlags) {
        guard contents.startsOpen(flags) else { return }
        contents.projection.forEachOutline { outline in
            outline.places[slot].isOpen = true
            outline.places[slot].isVacant = flags.isImpliedSection
        }
    }

    private mutating func matchUnlinked(_ slot: Slot) {
        guard contents.projection.search != nil || contents.projection.sieve != nil else { return }
        let items = contents.items
        contents.projection.judge(slot, in: items)
        contents.projection.search?.match(slot, in: items)
    }

    /// Frees a node. The caller has taken it out of its parent's list, or is about to replace that list.
    mutating func forget(_ slot: Slot) {
        if contents.items.forest.nodes[slot].flags.contains(.lazy) { record.abandon(forest.rowID(of: slot)) }
        note(slot, didMove: true)
        if record.author.keepsMarks { keepMarks(of: slot) }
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
        if contents.items.sums != nil { log.touch(slot) }
    }

    /// Keeps an item that only this draft holds until the lock is released, as its `deinit` is the host's code.
    mutating func releaseItemLater(at slot: Slot) {
        let box = contents.items.forest.items.boxes[slot]
        if box !== base.contents.items.forest.items.boxes[slot] { effects.released.append(box) }
    }

    /// Gives a node another item with the same id.
    mutating func setItem(_ box: ItemBox, of slot: Slot, _ linkage: Linkage) {
        let oldTitle = contents.projection.search?.criteria.readsPaths == true ? contents.items[slot].title : nil
        let didPass = contents.projection.sieve?.grains[slot].passes
        releaseItemLater(at: slot)
        forest.setItem(box, at: slot)
        note(slot)
        guard linkage == .linked else { return matchUnlinked(slot) }
        contents.projection.itemDidChange(at: slot, in: contents.items, log: &log)
        if let oldTitle,
            oldTitle != contents.items[slot].title || didPass != contents.projection.sieve?.grains[slot].passes
        {
            contents.projection.pathsDidChange(beneath: slot, in: contents.items, log: &log)
        }
        if contents.selection.exceptions != nil { effects.arrivals.append(slot) }
        touch(slot)
    }

    /// Makes a node a leaf, a parent or a lazy parent, and selectable or not. A new leaf must have lost its children.
    mutating func setFlags(_ now: NodeFlags, of slot: Slot, _ linkage: Linkage) {
        let was = forest.flags(of: slot)
        guard now != was else { return }
        let gained = now.subtracting(was)
        let lost = was.subtracting(now)
        if record.author.keepsMarks { keepMarks(of: slot, losing: lost) }
        if !gained.isEmpty, contents.marks.byID[forest.lastingID(of: slot)] != nil { effects.arrivals.append(slot) }
        var counts = Selection.Counts(
            selectable: gained.contains(.selectable) ? 1 : lost.contains(.selectable) ? -1 : 0)
        if lost.contains(.selectable), contents.selection.contains(slot) {
            contents.selection.mark(slot, as: .deselected)
            counts.selected = -1
        }
        forest.setFlags(now, at: slot)
        if lost.contains(.parent) { contents.projection.forEachOutline { $0.places[slot].isOpen = false } }
        if gained.contains(.parent) { openIfItStartsOpen(slot, flags: now) }
        if gained.contains(.lazy) || lost.contains(.lazy) { unload(slot, linkage) }
        note(slot)
        guard linkage == .linked else { return }
        contents.selection.add(counts, from: forest.parent(of: slot), in: forest)
        if was.contains(.parent) != now.contains(.parent) {
            contents.projection.forEachOutline { $0.propagate(from: slot) }
        }
        touch(slot)
    }

    /// Turns a leaf into a parent.
    mutating func makeParent(_ slot: Slot) {
        if slot != .root { setFlags(forest.flags(of: slot).union(.parent), of: slot, .linked) }
    }

    /// Notes that no page has listed a node where it is now.
    mutating func markUnlisted(_ slot: Slot) {
        if contents.settings.hasSource { setFlags(forest.flags(of: slot).union(.unlisted), of: slot, .linked) }
    }

    /// Forgets what a node's source has said of its children. A lazy parent that is open then loads them again.
    mutating func unload(_ slot: Slot, _ linkage: Linkage) {
        record.abandon(forest.rowID(of: slot))
        setLoading(forest.flags(of: slot).contains(.lazy) ? .unloaded : ListLoading(), of: slot, linkage)
        note(slot)
        requestChildren(of: slot)
    }

    mutating func setLoading(_ loading: ListLoading, of slot: Slot, _ linkage: Linkage = .linked) {
        guard contents.loads[slot] != loading else { return }
        contents.loads.set(loading, at: slot)
        let counts = contents.selection.note(loading, of: slot)
        if linkage == .linked, slot != .root {
            contents.selection.add(counts, from: forest.parent(of: slot), in: forest)
        }
        log.touch(slot)
        didChangeScreen = true
    }

    /// Gives `parent` a new list of children, whose subtrees are complete. Its ancestors are not told.
    mutating func rebuild(_ parent: Slot, children: ArraySlice<Slot>) {
        contents.projection.setChildren(children, of: parent, in: contents.items)
        guard parent != .root else { return }
        contents.selection.setCounts(contents.selection.counts(of: children, in: forest), below: parent)
    }

    /// Lets `body` rebuild all that lies beneath `parent`, and then tells its ancestors.
    mutating func rebuilding(beneath parent: Slot, _ body: (inout ListDraft) -> Void) {
        let wasKept = contents.projection.search?.hits[parent].isKept ?? false
        let oldCounts = contents.selection.counts(below: parent)
        body(&self)
        contents.projection.settle(from: parent, in: forest, log: &log)
        contents.projection.search?.propagate(from: parent, wasKept: wasKept, log: &log)
        contents.projection.forEachOutline { $0.propagate(from: parent) }
        if parent != .root { contents.projection.rerank([parent], under: forest.parent(of: parent), log: &log) }
        contents.projection.pathsDidChange(beneath: parent, in: contents.items, log: &log)
        var change = contents.selection.counts(below: parent)
        change.add(oldCounts, times: -1)
        if parent != .root { contents.selection.add(change, from: forest.parent(of: parent), in: forest) }
        touch(parent)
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

    /// Matches nodes that have another parent again, with their subtrees, if a search looks at paths.
    mutating func pathsDidChange(of slots: ArraySlice<Slot>) {
        guard contents.projection.search?.criteria.readsPaths == true else { return }
        for slot in slots {
            contents.projection.itemDidChange(at: slot, in: contents.items, log: &log)
            contents.projection.pathsDidChange(beneath: slot, in: contents.items, log: &log)
        }
    }

    mutating func detach(_ slot: Slot) {
        rememberFocus()
        let parent = forest.parent(of: slot)
        contents.projection.detach(slot, in: contents.items, log: &log)
        if parent != .root {
            recordLeaving(parent)
            contents.selection.add(
                contents.selection.counts(of: [slot], in: forest), times: -1, from: parent, in: forest)
            // A parent that has lost its last row may have more pages to show.
            if contents.settings.hasSource, childCount(of: parent) == 0 { requestChildren(of: parent) }
        }
        log.touch(slot)
        touch(parent)
    }
}

extension ListSettings {
    /// The flags that `box` has as a node, given those that it was staged with.
    func flags(for box: ItemBox, staged: NodeFlags) -> NodeFlags {
        guard !staged.contains(.section) else { return staged }
        var flags = staged
        if box.group != nil { return hasSource ? staged.union([.parent, .lazy]) : .header }
        if options.isSelectable?(AnyListItem(box, names: names)) ?? true { flags.insert(.selectable) }
        if isLazy?(AnyListItem(box, names: names)) == true { flags.formUnion([.parent, .lazy]) }
        return flags
    }
}
