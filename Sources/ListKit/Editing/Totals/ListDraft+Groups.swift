// The groups of a list with no source. Edits know nothing of them, and may leave a row anywhere. These steps then put
// each row that was touched in its group.
extension ListDraft {
    mutating func regroup() {
        guard !contents.settings.hasSource, let terms = contents.query.terms else { return }
        guard !terms.groups.isEmpty || !contents.$grouping.isAbsent else { return }
        let trail = levelTrail
        var grouping = contents.grouping ?? Grouping()
        let touched = log.slots.withoutRepeats.filter(forest.isLive)
        if !$overlay.isAbsent { grouping.remember(log.slots, leaving: base.forest, for: forest) }
        if log.isWholesale || touched.contains(where: { isStrayGroup($0, under: terms) }) {
            regroupAll(by: terms, &grouping)
        } else {
            regroup(touched, by: terms, &grouping)
        }
        keepLevel(on: trail)
        if $overlay.isAbsent { grouping.forgetAbsentRows() }
        // The results beneath an overlay may still have groups, and show them again.
        contents.grouping = terms.groups.isEmpty && $overlay.isAbsent ? nil : grouping
    }

    /// Whether a node is a group of another query, or lies in another place than its own.
    private func isStrayGroup(_ slot: Slot, under terms: Terms) -> Bool {
        guard let group = contents.ownGroup(at: slot) else { return false }
        let parent = forest.parent(of: slot)
        let above = parent == .root ? [] : contents.ownGroup(at: parent)?.path
        return above != group.path.dropLast() || !terms.groups.starts(with: group.path.map(\.level))
    }

    private mutating func regroup(_ touched: [Slot], by terms: Terms, _ grouping: inout Grouping) {
        var groups = touched.filter { contents.ownGroup(at: $0) != nil }
        let rows = touched.filter { slot in
            let parent = forest.parent(of: slot)
            return contents.ownGroup(at: slot) == nil && (parent == .root || contents.ownGroup(at: parent) != nil)
        }
        let newcomers = rows.filter { forest.parent(of: $0) == .root }.map { (index: sourceIndex(of: $0), slot: $0) }
        // If no row is left in a group, they have all been replaced.
        if newcomers.count == forest.count - forest.sectionCount { grouping.startAfresh() }
        for slot in newcomers.sorted(by: <).map(\.slot) + rows { grouping.number(slot, in: forest) }

        for slot in rows {
            let (item, old) = (contents.items[slot], forest.parent(of: slot))
            var home = Slot.root
            for group in terms.schema.describes(item) ? terms.groups(of: item) : [] {
                home = forest.slot(of: ListID(group)) ?? add(group, under: home)
            }
            guard home != old else { continue }
            let outline = contents.projection.source
            let index = (0..<childCount(of: home)).firstFailing { index in
                outline.child(of: home, at: index, by: .all).map { grouping.ordinal(of: $0.slot) } ?? 0
                    < grouping.ordinal(of: slot)
            }
            try? relocate(slot, to: home, at: home == .root ? .last : position(at: index, under: home))
            groups.append(old)
        }
        while let slot = groups.popLast() {
            guard contents.ownGroup(at: slot) != nil, childCount(of: slot) == 0 else { continue }
            groups.append(forest.parent(of: slot))
            if !$overlay.isAbsent { keepMarks(of: slot) }
            remove(slot)
        }
    }

    /// O(n). With no levels, it puts the rows back at the top in the order that they had.
    private mutating func regroupAll(by terms: Terms, _ grouping: inout Grouping) {
        let (rows, oldGroups) = contents.members(of: .root)
        if rows.allSatisfy({ forest.parent(of: $0) == .root }) { grouping.startAfresh() }
        for slot in rows { grouping.number(slot, in: forest) }
        let inOrder = rows.map { (grouping.ordinal(of: $0), $0) }.sorted(by: <).map(\.1)

        rememberFocus()
        touchEverything()
        rebuilding(beneath: .root) { draft in
            var runs: [(parent: Slot, children: [Slot])] = []
            draft.part(inOrder, under: .root, by: terms, into: &runs)
            let kept = Set(runs.map(\.parent))
            for slot in oldGroups where !kept.contains(slot) { draft.forget(slot) }
            for run in runs { draft.rebuild(run.parent, children: run.children[...]) }
        }
    }

    /// Gives each row its parent in the forest, and lists the children of each parent, innermost first. It recurses only
    /// on the levels of the query.
    private mutating func part(
        _ rows: [Slot], under parent: Slot, by terms: Terms, into runs: inout [(parent: Slot, children: [Slot])]
    ) {
        let outer = contents.ownGroup(at: parent)
        var children = rows
        if let level = terms.groups.dropFirst(outer?.path.count ?? 0).first {
            let (items, order) = (contents.items, GroupOrder(level, under: terms))
            let parts = Dictionary(grouping: rows.filter { terms.schema.describes(items[$0]) }) {
                level.key(for: level.field.read(items[$0]), in: terms.timeZone)
            }
            let places = parts.keys.map { GroupOrder.Place(figure: nil, key: $0) }.sorted(by: order.precedes)
            children = places.map { place in
                let group = ListGroup(GroupStep(level: level, key: place.key), within: outer)
                let slot = forest.slot(of: ListID(group)) ?? makeNode(for: group, under: parent)
                let totals = forest.items[slot].branch?.totals ?? Totals(of: [])
                if contents.ownGroup(at: slot)?.path != group.path {
                    setItem(group.box(with: totals), of: slot, .unlinked)
                }
                part(parts[place.key] ?? [], under: slot, by: terms, into: &runs)
                return slot
            }
            children += rows.filter { !terms.schema.describes(items[$0]) }
        }
        for child in children { forest.setParent(parent, of: child) }
        runs.append((parent, children))
    }

    private mutating func add(_ group: ListGroup, under parent: Slot) -> Slot {
        let slot = makeNode(for: group, under: parent)
        attach([slot], to: parent, at: 0)
        return slot
    }

    /// A group that this commit has taken away comes back as the reader had it.
    private mutating func makeNode(for group: ListGroup, under parent: Slot) -> Slot {
        let box = group.box(with: Totals(of: []))
        let slot = makeNode(box, hash: box.id.tableHash, twin: nil, node: Forest.Node(parent: parent, flags: .header))
        if !contents.marks.isEmpty { effects.arrivals.append(slot) }
        guard let old = base.forest.slot(of: box.id) else { return slot }
        let wasOpen = base.contents.projection.source.places[old].isOpen
        contents.projection.forEachOutline { $0.places[slot].isOpen = wasOpen }
        if didLoseFocus, base.contents.navigation.focus == old {
            (contents.navigation.focus, didLoseFocus) = (slot, false)
        }
        return slot
    }

    /// Gives the groups among some nodes their present totals, and their places by those.
    mutating func retotalGroups(among slots: [Slot]) {
        guard let terms = contents.query.terms, let sums = contents.items.sums else { return }
        let groups = slots.filter { contents.ownGroup(at: $0) != nil }.withoutRepeats
        for slot in groups where forest.items[slot].branch?.totals != sums.totals(at: slot) {
            if let group = contents.ownGroup(at: slot) {
                setItem(group.box(with: sums.totals(at: slot)), of: slot, .linked)
            }
        }
        for (parent, siblings) in Dictionary(grouping: groups, by: forest.parent(of:)) {
            let order = GroupOrder(terms.groups[contents.ownGroup(at: parent)?.path.count ?? 0], under: terms)
            @Sendable func place(of box: ItemBox) -> GroupOrder.Place {
                order.place(ofKey: box.group?.step.key, with: box.branch?.totals ?? Totals(of: []))
            }
            func key(of slot: Slot, in contents: ListContents) -> ItemBox? {
                contents.ownGroup(at: slot).map { _ in contents.items.forest.items[slot] }
            }
            sort(siblings, under: parent, by: { order.precedes(place(of: $0), place(of: $1)) }, key: key)
        }
    }
}
