/// What is visible: the source order, and on top of it a sorted and a searched arrangement of the same nodes.
///
/// Every edit is made in each outline that exists, so dropping a sort or a search is O(1) and brings back the order
/// and the expansion from before it. Outside a search, opening a node opens it in both of the others. A filter hides
/// its nodes in all three.
struct Projection: Sendable {
    struct Sorted: Sendable {
        let order: SiblingOrder
        var outline: Outline
    }

    var source: Outline = Outline()
    var sorted: Sorted?
    var search: SearchProjection?
    var sieve: Sieve?

    /// The arrangement that a search starts from.
    var unsearched: Outline { sorted?.outline ?? source }

    /// Whether a search, a sort or a filter is in force.
    var isRearranged: Bool { search != nil || sorted != nil || sieve != nil }

    /// The arrangement on screen.
    var shown: Outline { search?.outline ?? sorted?.outline ?? source }

    mutating func forEachOutline(_ body: (inout Outline) -> Void) {
        body(&source)
        sorted?.outline.apply(body)
        search?.outline.apply(body)
    }

    /// Changes the outlines in which opening and closing take effect.
    mutating func forEachExpandable(_ body: (inout Outline) -> Void) {
        if search != nil {
            search?.outline.apply(body)
        } else {
            body(&source)
            sorted?.outline.apply(body)
        }
    }

    /// Replaces the children of `parent`, whose own subtrees are complete. The caller propagates.
    mutating func setChildren(_ slots: ArraySlice<Slot>, of parent: Slot, in items: Items) {
        assert(slots.allSatisfy { items.forest.parent(of: $0) == parent }, "The forest is told first")
        sift(slots, in: items.forest)
        countPassing(slots, of: parent)
        source.setChildren(slots, of: parent)
        let ordered = sorted?.order.sort(slots, in: items)[...] ?? slots
        sorted?.outline.setChildren(ordered, of: parent)
        placeSections(among: slots, under: parent, in: items.forest)
        search?.setChildren(ordered, of: parent)
        if items.forest.flags(of: parent).contains(.section) {
            let isVacant = slots.isEmpty && items.forest.flags(of: parent).isImpliedSection
            forEachOutline { $0.places[parent].isVacant = isVacant }
        }
    }

    /// Puts detached nodes among the children of `parent`, at `index` in source order.
    mutating func attach(
        _ slots: ArraySlice<Slot>, to parent: Slot, at index: Int, in items: Items, log: inout ChangeLog
    ) {
        assert(slots.allSatisfy { items.forest.parent(of: $0) == parent }, "The forest is told first")
        sift(slots, in: items.forest)
        source.insert(slots, under: parent, at: index)
        placeSections(among: slots, under: parent, in: items.forest)
        search?.prepare(slots, under: parent)
        if let order = sorted?.order {
            attachSorted(slots, to: parent, by: order, in: items)
        } else {
            search?.outline.insert(slots, under: parent, at: index)
        }
        recountPassing(slots, haveJoined: true, parent, in: items.forest, log: &log)
        search?.didAttach(slots, to: parent, log: &log)
        updateVacancy(of: parent, in: items)
        rerank(slots, under: parent, log: &log)
    }

    private mutating func attachSorted(
        _ slots: ArraySlice<Slot>, to parent: Slot, by order: SiblingOrder, in items: Items
    ) {
        guard slots.count * 4 < source.tally(under: parent)[.all] || slots.count == 1 else {
            let ordered = order.sort(source.children(of: parent)[...], in: items)
            sorted?.outline.setChildren(ordered[...], of: parent)
            sorted?.outline.propagate(from: parent)
            search?.setOrder(ordered[...], under: parent)
            search?.outline.propagate(from: parent)
            return
        }
        for slot in slots {
            let index = order.index(for: slot, under: parent, in: unsearched, source: source, items: items)
            sorted?.outline.insert([slot], under: parent, at: index)
            search?.outline.insert([slot], under: parent, at: index)
        }
    }

    mutating func detach(_ slot: Slot, in items: Items, log: inout ChangeLog) {
        let parent = source.parent(of: slot)
        forEachOutline { $0.detach(slot) }
        recountPassing([slot], haveJoined: false, parent, in: items.forest, log: &log)
        search?.didDetach(slot, from: parent, log: &log)
        updateVacancy(of: parent, in: items)
        rerank([], under: parent, log: &log)
    }

    /// Follows a change to the item of an attached node: where it sorts, and whether it matches.
    mutating func itemDidChange(at slot: Slot, in items: Items, log: inout ChangeLog) {
        if let order = sorted?.order {
            sorted?.outline.detach(slot)
            search?.outline.detach(slot)
            attachSorted([slot], to: source.parent(of: slot), by: order, in: items)
        }
        judge(slot, in: items)
        settle(from: slot, in: items.forest, log: &log)
        if search != nil { rematch(slot, in: items, log: &log) }
    }

    /// Sorts again some parents whose sums have changed, each of which is named once.
    mutating func sumsDidChange(at slots: [Slot], in items: Items, log: inout ChangeLog) {
        guard let order = sorted?.order, order.readsSums else { return }
        let byParent = slots.map { (parent: items.forest.parent(of: $0), slot: $0) }.sorted { $0 < $1 }
        var rest = byParent[...]
        while let parent = rest.first?.parent {
            let siblings = rest.prefix { $0.parent == parent }.map(\.slot)[...]
            rest = rest.dropFirst(siblings.count)
            if siblings.count == 1, order.isInPlace(siblings[0], under: parent, in: unsearched, items: items) {
                continue
            }
            for slot in siblings {
                sorted?.outline.detach(slot)
                search?.outline.detach(slot)
            }
            attachSorted(siblings, to: parent, by: order, in: items)
            rerank(siblings, under: parent, log: &log)
            log.touch(siblings)
        }
    }

    /// Matches again the descendants that have a node in their paths, if a search looks at those.
    mutating func pathsDidChange(beneath top: Slot, in items: Items, log: inout ChangeLog) {
        guard search?.criteria.readsPaths == true else { return }
        var level = [top]
        for _ in 0..<SearchPattern.pathDepth {
            level = level.flatMap(source.children(of:))
            for slot in level { rematch(slot, in: items, log: &log) }
        }
    }

    private mutating func rematch(_ slot: Slot, in items: Items, log: inout ChangeLog) {
        search?.rematch(slot, in: items, log: &log)
        rerank([slot], under: source.parent(of: slot), log: &log)
    }

    mutating func forget(_ slot: Slot) {
        forEachOutline { $0.forget(slot) }
        search?.forget(slot)
        sieve?.forget(slot)
    }

    /// Sorts every parent's children, or with `nil` goes back to source order.
    mutating func setOrder(_ order: SiblingOrder?, in items: Items) {
        sorted = order.map { Sorted(order: $0, outline: source) }
        guard order != nil || search != nil else { return }
        let parents = items.forest.parentCount == 0 ? [.root] : source.subtree(of: .root)
        for parent in parents where source.tally(under: parent).all > 1 {
            let children = source.children(of: parent)
            let ordered = order?.sort(children[...], in: items) ?? children
            if ordered != children { sorted?.outline.setChildren(ordered[...], of: parent) }
            search?.setOrder(ordered[...], under: parent)
        }
    }

    private mutating func placeSections(among slots: ArraySlice<Slot>, under parent: Slot, in forest: Forest) {
        guard search != nil, forest.parentCount > 0 else { return }
        let unsearched = unsearched
        for slot in slots where forest.flags(of: slot).contains(.section) {
            search?.placeSection(slot, atTop: parent == .root, unsearched: unsearched)
        }
    }

    private mutating func updateVacancy(of parent: Slot, in items: Items) {
        guard items.forest.flags(of: parent).contains(.section) else { return }
        let isVacant = source.tally(under: parent).all == 0 && items.forest.flags(of: parent).isImpliedSection
        forEachOutline { outline in
            outline.places[parent].isVacant = isVacant
            outline.propagate(from: parent)
        }
    }
}

extension Outline {
    /// Lets a closure change an outline that is reached through an optional, in place.
    fileprivate mutating func apply(_ body: (inout Outline) -> Void) { body(&self) }
}
