/// What some changes did to the number and the offsets of one parent's rows.
struct Shift {
    /// How many rows they remove and insert.
    var drift: Drift = Drift()
    /// What they add to the total.
    var growth: Int = 0
    /// The time when the oldest of them was made, if any had been pending.
    var pendingSince: Int?

    fileprivate mutating func add(removed: Int = 0, inserted: Int = 0, growth: Int, pendingSince time: Int?) {
        drift.removed += removed
        drift.inserted += inserted
        self.growth += growth
        pendingSince = [pendingSince, time].compactMap { $0 }.min()
    }
}

extension Loader {
    /// Keeps offsets and totals right after changes to the results, and returns whether any had to follow.
    ///
    /// `versions` has the latest items of their rows. One that is not loaded now, but passes the query, has only gone
    /// beyond the loaded pages.
    @discardableResult
    mutating func shiftPages(
        by changes: [(change: RowChange, pendingSince: Int?)], to versions: [ItemBox], since before: Forest,
        in draft: inout ListDraft
    ) -> Bool {
        let results = draft.results
        let after = results.items.forest
        // A row that was not loaded may have been in a page that is on its way, before the first, or passed over.
        var unsure = pager.busy
        if results.loads[.root].hasPrevious || results.settings.leavesPart?(draft.contents.answeredQuery) == true {
            unsure.insert(.root)
        }
        var shifts: [ListID: Shift] = [:]
        for own in Dictionary(grouping: changes, by: \.change.row.id).values {
            let (from, to) = (before.pagedParent(ofRow: own[0].change.row), after.pagedParent(ofRow: own[0].change.row))
            let since = own.compactMap(\.pendingSince).min()
            let didLeave = from != to || own.contains { $0.change.isRemoval || $0.change.isMove }
            let didCome = from != to || own.contains { $0.change.place != nil }
            if let from, didLeave {
                shifts[from, default: Shift()].add(removed: 1, growth: from == to ? 0 : -1, pendingSince: since)
            }
            if let to, didCome {
                shifts[to, default: Shift()].add(inserted: 1, growth: from == to ? 0 : 1, pendingSince: since)
            }
            guard from == nil, own.contains(where: \.change.isRemoval) else { continue }
            for parent in unsure { shifts[parent, default: Shift()].add(removed: 1, growth: 0, pendingSince: since) }
        }
        let beyond = versions.filter {
            after.slot(of: $0.id) == nil && results.settings.admits($0, under: draft.contents.answeredQuery)
        }
        if !beyond.isEmpty, !draft.contents.hasLazyRows { shifts[.root, default: Shift()].growth += beyond.count }
        for parent in results.inOrder(Array(shifts.keys)) { shift(parent, by: shifts[parent] ?? Shift(), in: &draft) }
        return !shifts.isEmpty
    }

    mutating func shift(_ parent: ListID, by shift: Shift, in draft: inout ListDraft) {
        // Such a source has no offsets, and is asked for its total.
        let isRecounted = parent == .root && live?.recounter != nil
        if !isRecounted, pager.countsRows(of: parent, in: draft.results) {
            tell(parent, in: &draft) { $0.follow(shift) }
        }
    }
}

extension Forest {
    /// The root or lazy parent whose pages would list a row, if that is here.
    func pagedParent(ofRow name: RowName) -> ListID? {
        guard let slot = name.slot(in: self), slot != .root else { return nil }
        return pagedParent(of: slot).map(rowID(of:))
    }
}
