// Making a change on the results, when it is first heard of and again over a page.
extension ListDraft {
    /// Returns `false` if only the source can say what it means for this list.
    mutating func apply(_ entry: Journal.Entry, by placers: [Placer]) -> Bool {
        guard let placer = entry.feed.map({ placers[$0] }) else {
            try? apply(entry.change)
            removeIfOutside(entry.change.modelID, by: placers)
            return true
        }
        let change = entry.change
        let slot = forest.slot(of: change.modelID)
        if let slot, let item = change.item, placer.isOlder(item, than: forest.items[slot]) { return true }
        let verdict = placer.verdict(on: change)
        if slot == nil, verdict == .present, placer.rule.isAnEnd, entry.mayBeLeftOut { return false }
        if slot == nil, verdict != .absent, change.mayBeLate { return false }
        if verdict == .absent {
            if let slot { remove(slot) }
        } else if let item = change.item {
            if let slot, forest.items[slot] !== item { update(slot, toStored: item) }
            if let slot, contents.answeredQuery.isGrouped { moveToItsGroup(slot) }
            if slot == nil, verdict == .present { add(item, onTop: placer.rule.isFirst) }
        }
        if forest.isAmbiguous(change.modelID) { return false }
        // Where new rows go to an end, a loaded row never changes its place.
        if slot != nil, placer.rule.isAnEnd { return true }
        return verdict != .unknown
    }

    /// A row that has changed its group would otherwise leave with the reload of the old one, and lose its marks before
    /// it came with that of the new.
    private mutating func moveToItsGroup(_ slot: Slot) {
        guard forest.items[forest.parent(of: slot)].group != nil,
            let group = contents.answeredQuery.terms?.groups(of: contents.items[slot]).last,
            let home = forest.slot(of: ListID(group)), home != forest.parent(of: slot), contents.loads.hasLoaded(home)
        else { return }
        try? relocate(slot, to: home, at: .last)
        markUnlisted(slot)
    }

    /// Adds a feed's row at the end of the list or of its section, or else at the top with its section.
    private mutating func add(_ item: ItemBox, onTop: Bool) {
        merge(arrange([item]), into: .root, .insert(at: nil))
        guard let slot = contents.node(listedAs: item, under: .root) else { return }
        // So that `loadNewer` does not take it for the end of the rows that the feed has missed.
        markUnlisted(slot)
        guard onTop else { return }
        let parent = forest.parent(of: slot)
        try? relocate(slot, to: parent, at: .first)
        guard forest.flags(of: parent).isImpliedSection else { return }
        let declaredCount = arrange([]).boxes.count
        try? relocate(parent, to: .root, at: position(at: min(declaredCount, childCount(of: .root)), under: .root))
    }

    /// Removes a row that the host has changed so that it fails the query, or sorts beyond what is loaded.
    mutating func removeIfOutside(_ id: ListID, by placers: [Placer]) {
        for placer in placers where placer.following.isAbout(id) && contents.settings.isLazy == nil {
            guard let slot = forest.slot(of: id), forest.pagedParent(of: slot) == .root else { continue }
            if placer.verdict(on: RowChange(.put(forest.items[slot]), of: RowName(id))) == .absent { remove(slot) }
        }
    }
}
