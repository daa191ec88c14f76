/// What a page did to the results.
struct PageOutcome {
    var madeCount: Int = 0
    /// The lazy parents that a refresh kept, whose own children are now old, and whether their items changed.
    var keptParents: [(id: ListID, didChange: Bool)] = []
    /// The lazy parents that a page has taken over, with children from no one knows when.
    var adoptedParents: [ListID] = []
}

// Writing a page as the source gave it. A row is *unlisted* while no page has listed it where it is, as when the host
// or a feed has put it there.
extension ListDraft {
    /// Readies the nodes that a page lists: brings them here from other parents, and makes lazy those that now are.
    ///
    /// `isRepeat` says whether another parent's claim to a row is as good as this page's, which is then reported.
    mutating func gather(_ boxes: [ItemBox], under parent: Slot, isRepeat: (ListID) -> Bool) {
        let isLazy = contents.settings.isLazy
        let sectionsHaveTwins = forest.identity == .path && contents.settings.shape != nil
        guard contents.hasLazyRows || sectionsHaveTwins, forest.count > 0 else { return }
        var repeats: [ListID] = []
        for box in boxes {
            guard let slot = contents.node(listedAs: box, under: parent) else { continue }
            // So that the rows which the host put under it stay until its own have loaded.
            if childCount(of: slot) > 0, isLazy?(AnyListItem(box, names: contents.settings.names)) == true {
                setFlags(forest.flags(of: slot).union(.lazy), of: slot, .linked)
            }
            let origin = forest.pagedParent(of: slot)
            guard origin != parent else {
                // A row that has changed its section is still the same row.
                if sectionsHaveTwins { update(slot, toStored: box) }
                continue
            }
            // Between two reads, a row of a group or of a table's tree may well have moved.
            if !isUnlisted(slot), !contents.showsTotalsInRows, let origin, isRepeat(forest.rowID(of: origin)) {
                repeats.append(box.id)
            }
            var home = parent
            if parent == .root, case .section(let header)? = contents.settings.shape?.home(box) {
                home = section(for: header)
            }
            if (try? relocate(slot, to: home, at: .last)) != nil { markUnlisted(slot) }
        }
        if !repeats.isEmpty {
            report(ListError(.repeatedID, "Another parent had this id; with path identity both can", ids: repeats))
        }
    }

    /// Makes `boxes` the children of `parent`. Rows that the host has placed since they were asked for are `newer`.
    mutating func replaceRows(with boxes: [ItemBox], under parent: Slot, isNewQuery: Bool, newer: Set<ListID>)
        -> PageOutcome
    {
        let before = forest
        let rules = Merge.Rules(keepsLoadedChildren: !isNewQuery, reportsRepeats: false)
        let merge = merge(arrange(boxes, isPlaced: parent != .root), into: parent, .replace, rules: rules)
        var outcome = PageOutcome(madeCount: merge.madeCount)
        guard contents.hasLazyRows else { return outcome }
        for slot in merge.scope where merge.marks[slot] != .unclaimed && forest.flags(of: slot).contains(.lazy) {
            if !contents.loads.hasLoaded(slot) { outdateChildren(of: slot, but: newer) }
            guard contents.loads[slot] != .unloaded else { continue }
            outcome.keptParents.append((forest.rowID(of: slot), forest.items[slot] !== before.items[slot]))
        }
        return outcome
    }

    /// Adds a page at the end that `lane` loads.
    ///
    /// A row that an earlier page listed stays where it is, and an unlisted one takes its place in this page. `reread`
    /// is the page itself, if it lies among loaded rows: those that it lists then say where its others go.
    mutating func addPage(_ boxes: [ItemBox], under parent: Slot, at lane: Lane, reread: Answer? = nil) -> PageOutcome {
        let known = forest.count == 0 ? [] : contents.nodes(listedAs: boxes, under: parent)
        let fixed = Set(known.filter { !isUnlisted($0) })
        var starts: [Position<Slot>] = []
        if let reread {
            starts = known.filter(fixed.contains).map(Position.before)
            // A feed may have put newer rows above those that it has told of.
            if lane == .prepend { starts += known.map(Position.before) }
            if starts.isEmpty, lane == .append, let start = start(of: reread, with: known, under: parent) {
                starts = [start]
            }
        }
        let rules = Merge.Rules(reportsRepeats: false, prependsEverywhere: lane == .prepend)
        let tree = arrange(boxes, isPlaced: parent != .root)
        let made = merge(tree, into: parent, .insert(at: lane == .prepend ? 0 : nil), rules: rules).madeCount
        let adopted = known.filter { !fixed.contains($0) && forest.flags(of: $0).contains(.lazy) }
            .filter { contents.loads[$0] != .unloaded }
        let outcome = PageOutcome(madeCount: made, adoptedParents: adopted.map(forest.rowID(of:)))
        guard known.count > fixed.count || reread != nil else { return outcome }

        var seen: Set<Slot> = reread == nil ? fixed : []
        // Under each section, the last row that is in its place.
        var elders: [Slot: Slot] = [:]
        for slot in contents.nodes(listedAs: boxes, under: parent) where seen.insert(slot).inserted {
            let home = forest.parent(of: slot)
            let elder = elders.updateValue(slot, forKey: home)
            guard !fixed.contains(slot) else { continue }
            let position = elder.map(Position.after) ?? starts.first { $0.anchor.map(forest.parent(of:)) == home }
            try? relocate(slot, to: home, at: position ?? (lane == .prepend ? .first : .last))
            markListed(slot)
        }
        return outcome
    }

    /// Where a page begins that was read again and shares no row with an earlier one. O(loaded rows).
    private func start(of page: Answer, with hostsRows: [Slot], under parent: Slot) -> Position<Slot>? {
        guard let index = page.index else { return nil }
        let rows = contents.pagedRows(under: parent)
        // The host has guessed the place of its rows well, if as many lie before them as before this page.
        if let own = hostsRows.first, rows.firstIndex(of: own) ?? 0 >= index { return .before(own) }
        let listed = rows.filter { !isUnlisted($0) }
        if page.fillsGap, index < listed.count { return .before(listed[index]) }
        return listed.last.map(Position.after)
    }

    /// Gives a lazy parent its first rows. Those that the host put under it beforehand are not the source's to replace.
    mutating func addFirstPage(_ boxes: [ItemBox], under parent: Slot) -> PageOutcome {
        let old = contents.projection.source.children(of: parent).filter { !isUnlisted($0) }
        let listed = Set(old.isEmpty ? [] : contents.nodes(listedAs: boxes, under: parent))
        for slot in old {
            if listed.contains(slot) { markUnlisted(slot) } else { remove(slot) }
        }
        return addPage(boxes, under: parent, at: .prepend)
    }

    /// After a refresh, a parent's first page is newer than the rows that the host had put under it, and replaces them.
    private mutating func outdateChildren(of parent: Slot, but newer: Set<ListID>) {
        var unloaded = [parent]
        while let parent = unloaded.popLast() {
            for slot in contents.projection.source.children(of: parent) {
                if !contents.loads.hasLoaded(slot) { unloaded.append(slot) }
                if !newer.contains(forest.items[slot].id) { markListed(slot) }
            }
        }
    }

    private func isUnlisted(_ slot: Slot) -> Bool { forest.flags(of: slot).contains(.unlisted) }

    private mutating func markListed(_ slot: Slot) {
        setFlags(forest.flags(of: slot).subtracting(.unlisted), of: slot, .linked)
    }
}

extension ListContents {
    /// The node that an item of a page for `parent` stands for. Under global identity it may lie anywhere.
    func node(listedAs box: ItemBox, under parent: Slot) -> Slot? {
        items.forest.identity == .global ? items.forest.slot(of: box.id) : items.forest.pagedChild(box.id, of: parent)
    }

    func nodes(listedAs boxes: [ItemBox], under parent: Slot) -> [Slot] {
        boxes.compactMap { node(listedAs: $0, under: parent) }
    }

    /// Whether an earlier page of `parent` has listed this item.
    func hasListed(_ box: ItemBox, under parent: ListID) -> Bool {
        let forest = items.forest
        guard let top = forest.slot(ofParent: parent), let slot = node(listedAs: box, under: top) else { return false }
        return forest.pagedParent(of: slot) == top && !forest.flags(of: slot).contains(.unlisted)
    }

    /// The id of an item that is `parent` itself or one of its ancestors.
    func ancestor(of parent: ListID, among boxes: [ItemBox]) -> ListID? {
        let forest = items.forest
        guard forest.identity == .global, let slot = forest.slot(of: parent) else { return nil }
        return boxes.lazy.map(\.id).first { id in
            forest.slot(of: id).map { forest.parent(of: $0) != slot && forest.isWithin(slot, $0) } ?? false
        }
    }
}
