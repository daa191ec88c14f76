extension ListDraft {
    /// Removes a node with its subtree.
    mutating func remove(_ slot: Slot) {
        let trail = levelTrail
        if recordsChanges, contents.ownGroup(at: slot) != nil {
            // Another state of the list may have its rows in other groups.
            for row in contents.members(of: slot).rows { record(.remove, of: row) }
        } else {
            record(.remove, of: slot)
        }
        detach(slot)
        if childCount(of: slot) == 0 {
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

    /// Removes rows for the host, and gives how many of the ids named one.
    mutating func remove(ids: [ListID]) -> Int {
        // A page that is on its way may hold a row that is not here.
        for id in ids where recordsChanges && id.serial == 0 {
            guard forest.representative(of: id, hash: id.tableHash) == nil else { continue }
            _ = deselectUnloaded(id)
            record.changes.append(RowChange(removing: id))
        }
        let slots = resolve(ids)
        remove(slots)
        return slots.count
    }

    /// Starts again as a new list. Only what tells its states apart goes on counting.
    mutating func reset() {
        discardOverlay()
        let old = contents
        effects.released.append(old)
        contents = ListContents(old.settings, identity: forest.identity)
        contents.items.forest.skipSerials(of: old.items.forest)
        contents.revision = old.revision
        (contents.stamp, contents.window) = (old.stamp, old.window)
        contents.testsVersion = old.testsVersion + 1
        contents.hostStateVersion = old.hostStateVersion + 1
        contents.tableSchema = old.tableSchema
        contents.selectionOutlivesRows = old.selectionOutlivesRows
        record = CommitRecord(author: .host)
        effects.arrivals = []
        didLoseFocus = false
        didChangeScreen = true
        log = .wholesale
        touchEverything()
    }

    /// Starts again with no nodes. O(1), but for releasing the items.
    mutating func removeEveryNode() {
        guard forest.count > 0 else { return }
        rememberFocus()
        let old = contents
        effects.released.append(old.items.forest.items)
        contents.items.forest = Forest(identity: forest.identity, lastSerial: forest.lastSerial)
        contents.projection = Projection(
            sorted: old.projection.sorted.map { Projection.Sorted(order: $0.order, outline: Outline()) },
            search: old.projection.search.map {
                SearchProjection($0.criteria, matches: [], over: Outline(), of: old.items.forest, scope: .root)
            }, sieve: old.projection.sieve.map { Sieve($0.tests) })
        contents.selection = Selection(mode: old.selection.mode)
        contents.selection.isEditing = old.selection.isEditing
        contents.navigation = Navigation()
        contents.orphans = SlotTable()
        contents.loads = LoadTable()
        contents.loads.set(old.loads[.root], at: .root)
        didLoseFocus = didLoseFocus || old.navigation.focus != .nowhere
        effects.arrivals = []
        log.didFreeNodes()
        touchEverything()
    }
}
