extension ListDraft {
    func fold(of slot: Slot) -> Fold {
        Fold(
            isOpen: contents.projection.search?.outline.places[slot].isOpen
                ?? contents.projection.source.places[slot].isOpen)
    }

    /// Whether the children of a lazy parent are on screen, or on the way to what is.
    func wantsChildren(of slot: Slot) -> Bool {
        fold(of: slot) == .open || contents.projection.source.places[slot].isOpen
            || forest.isWithin(contents.navigation.level, slot)
    }

    /// Has the loader see whether a lazy parent has children to load.
    mutating func requestChildren(of slot: Slot) {
        if forest.flags(of: slot).contains(.lazy) { record.requests.append(.children(of: forest.rowID(of: slot))) }
    }

    /// Opens or closes a parent as a person would. Returns `false` for a leaf.
    mutating func setFold(_ fold: Fold, of slot: Slot) -> Bool {
        guard forest.flags(of: slot).contains(.parent) else { return false }
        if fold == .open, options.isAccordion { closeSiblings(of: slot) }
        setFoldAlone(fold, of: slot)
        return true
    }

    mutating func setFoldAlone(_ fold: Fold, of slot: Slot) {
        if fold == .open { requestChildren(of: slot) }
        guard self.fold(of: slot) != fold else { return }
        contents.projection.forEachExpandable { $0.setFold(fold, of: slot) }
        touch(slot)
    }

    /// Opens or closes a parent in the expansion that is there outside a search.
    mutating func setRememberedFold(_ fold: Fold, of slot: Slot) {
        guard contents.projection.search != nil else { return setFoldAlone(fold, of: slot) }
        if fold == .open { requestChildren(of: slot) }
        contents.projection.source.setFold(fold, of: slot)
        contents.projection.sorted?.outline.setFold(fold, of: slot)
        touch(slot)
    }

    /// Sets that expansion for every node, parents first, summing once.
    mutating func setRememberedOpen(_ slots: [Slot], to isOpen: (Int) -> Bool) {
        _ = contents.projection.source.setOpen(slots, top: .root, to: isOpen)
        _ = contents.projection.sorted?.outline.setOpen(slots, top: .root, to: isOpen)
        touchEverything()
    }

    private mutating func closeSiblings(of slot: Slot) {
        let outline = contents.projection.shown
        let parent = forest.parent(of: slot)
        for rank in 0..<outline.tally(under: parent)[.open] {
            guard let sibling = outline.child(of: parent, at: rank, by: .open)?.slot, sibling != slot else {
                continue
            }
            setFoldAlone(.closed, of: sibling)
        }
    }

    /// Opens the first `levels` levels of parents from `top` down, and closes the rest. The root is no level.
    ///
    /// A lazy parent that has not loaded is left for the loader, which opens it as it asks for its children.
    mutating func open(_ top: Slot, levels: Int, nodeLimit: Int) {
        guard top == .root || forest.flags(of: top).contains(.parent) else { return }
        var parents = [top]
        var depths = [0]
        let deepest = top == .root ? levels : levels - 1
        var children: [Slot] = []
        var next = 0
        while next < parents.count {
            children.removeAll(keepingCapacity: true)
            contents.projection.source.appendChildren(of: parents[next], to: &children)
            for child in children where forest.flags(of: child).contains(.parent) {
                parents.append(child)
                depths.append(depths[next] + 1)
            }
            next += 1
        }
        let loads = contents.loads
        var didChange = false
        contents.projection.forEachExpandable { outline in
            didChange = outline.setOpen(parents, top: top) { position in
                depths[position] > deepest ? false : loads.hasLoaded(parents[position]) ? true : nil
            }
        }
        if didChange {
            log.touch(parents[(top == .root ? 1 : 0)...])
            touch(top)
        }
        if top == .root { forgetRestoredFolds() }
        guard contents.settings.hasSource else { return }
        if top == .root, levels < .max { record.requests.append(.stopExpanding) }
        var starts: [(id: ListID, depth: Int)] = []
        for (slot, depth) in zip(parents, depths) where depth <= deepest {
            if loads.hasLoaded(slot) { requestChildren(of: slot) }
            let isLazy = slot == .root ? deepest > 0 && !loads.hasLoaded(.root) : forest.flags(of: slot).contains(.lazy)
            if isLazy { starts.append((forest.rowID(of: slot), depth)) }
        }
        guard !starts.isEmpty else { return }
        record.requests.append(.expand(ExpansionRequest(starts: starts, deepest: deepest, nodeLimit: nodeLimit)))
    }

    /// Opens the ancestors of a node, and leaves a drill level that it is not in. Returns whether it is then visible.
    mutating func reveal(_ slot: Slot) -> Bool {
        guard !isVisible(slot) else { return true }
        let ancestors = Array(forest.ancestors(of: slot))
        let outline = contents.projection.shown
        let isInLevel = contents.navigation.level == .root || ancestors.contains(contents.navigation.level)
        let closed = ancestors.prefix { !isInLevel || $0 != contents.navigation.level }
        guard !(closed + [slot]).contains(where: { outline.places[$0].isHidden }) else { return false }
        if !isInLevel {
            contents.navigation.forward = []
            forgetRestoredPlace()
            setLevel(.root)
        }
        // From the bottom up, so that each step stops at a parent that is still closed.
        for ancestor in closed { _ = setFold(.open, of: ancestor) }
        return true
    }

    func isVisible(_ slot: Slot) -> Bool {
        contents.projection.shown.isVisible(slot, beneath: contents.navigation.level)
    }

    mutating func setDetail(_ fold: Fold, of slot: Slot) {
        if Fold(isOpen: forest.flags(of: slot).contains(.showsDetail)) != fold { toggleDetail(of: slot) }
    }

    mutating func toggleDetail(of slot: Slot) {
        forest.setFlags(forest.flags(of: slot).symmetricDifference(.showsDetail), at: slot)
        log.touch(slot)
    }
}
