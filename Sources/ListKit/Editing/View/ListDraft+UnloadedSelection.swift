// The part of a selection that is not among the loaded rows: rows that have left, and all that match.
extension ListDraft {
    mutating func selectAllMatching(but keys: Set<String> = [], knowing ids: [String: ListID] = [:]) {
        guard contents.selection.mode == .multiple else { return }
        replaceSelection(with: [])
        contents.selection.exceptions = KeyedRows()
        for key in keys {
            if let id = ids[key] {
                contents.selection.exceptions?.insert(id, key: key)
            } else {
                contents.selection.unmetExceptions.insert(key)
            }
        }
        didChangeScreen = true
        selectArrivals(from: [.root])
        touchEverything()
    }

    /// Leaves selected just the rows that are so now.
    mutating func stopSelectingAll() {
        contents.selection.unmetExceptions = []
        if contents.selection.exceptions.take() != nil { touchEverything() }
    }

    mutating func noteException(_ slot: Slot, _ membership: Selection.Membership) {
        guard contents.selection.exceptions != nil else { return }
        let id = forest.rowID(of: slot)
        let key = contents.key(of: slot)
        let wasEmpty = contents.selection.exceptions?.isEmpty
        switch membership {
        case .selected:
            contents.selection.exceptions?.remove(key: key)
            contents.selection.exceptions?.remove(id)
        case .deselected: contents.selection.exceptions?.insert(id, key: key)
        }
        // With no exception, a parent's unloaded children count as selected, so every such parent's row changes.
        if contents.selection.exceptions?.isEmpty != wasEmpty, forest.parentCount > 0 { touchEverything() }
    }

    /// Selects the rows beneath and including `tops` that were selected before they loaded.
    mutating func selectArrivals(from tops: [Slot]) {
        guard contents.selection.exceptions != nil || !contents.selection.unloaded.isEmpty else { return }
        let arrived = contents
        var wanted: [Slot] = []
        for top in tops where arrived.items.forest.isLive(top) {
            arrived.forEachKey(from: top) { slot, key in
                let isMatch = arrived.projection.isMatch(slot) ?? true
                let id = arrived.items.forest.rowID(of: slot)
                if contents.selection.unmetExceptions.remove(key) != nil {
                    contents.selection.exceptions?.insert(id, key: key)
                }
                let isException = contents.selection.exceptions.map { $0.contains(key: key) || $0.key(of: id) != nil }
                // Under path identity, a row that comes back has a new id, and one that moves has a new key.
                if isException == true, forest.identity == .path { contents.selection.exceptions?.insert(id, key: key) }
                let isCovered = isMatch && isException == false
                if contents.selection.unloaded.remove(key: key) || isCovered { wanted.append(slot) }
            }
        }
        mark(wanted, as: .selected)
    }

    /// Keeps selected the rows that were so in `before`, and that the source has unloaded since.
    ///
    /// It costs O(selected rows), unless the caller can say which `rows` may have gone.
    mutating func keepSelection(from before: ListContents, among rows: [ListID]? = nil) {
        guard contents.keepsUnloadedSelection, contents.selection.exceptions == nil else { return }
        // A row that goes takes those beneath it along.
        let gone = rows?.compactMap(before.items.forest.slot(of:)).filter {
            !forest.holdsSameNode(at: $0, as: before.items.forest)
        }
        let suspects = gone?.flatMap(before.projection.source.subtree(of:)).filter(before.selection.contains)
        for slot in suspects ?? before.selection.slots {
            let id = before.items.forest.rowID(of: slot)
            if forest.slot(of: id) == nil { contents.selection.unloaded.insert(id, key: before.key(of: slot)) }
        }
    }

    mutating func keepSelectionForNewQuery(from before: ListContents) {
        guard !contents.selectionOutlivesRows else { return keepSelection(from: before) }
        if !contents.selection.unloaded.isEmpty { didChangeScreen = true }
        contents.selection.unloaded = KeyedRows()
    }

    /// Returns whether `id` named a selected row that is not loaded.
    mutating func deselectUnloaded(_ id: ListID) -> Bool {
        // Under path identity, a model's id does not say which row it was.
        let isBare = forest.identity == .path && id.serial == 0
        let named = isBare ? contents.selection.unloaded.ids.filter(id.hasSameModel(as:)) : [id]
        guard named.count(where: { contents.selection.unloaded.remove($0) }) > 0 else { return false }
        didChangeScreen = true
        return true
    }

    /// Replaces the selection. An id may also name a row that is selected and not loaded.
    mutating func replaceSelection(withIDs ids: Set<ListID>) {
        let unloaded = contents.selection.unloaded
        replaceSelection(with: resolve(ids.filter { unloaded.key(of: $0) == nil }))
        for id in ids where contents.selection.mode == .multiple || contents.selection.count == 0 {
            if let key = unloaded.key(of: id) { contents.selection.unloaded.insert(id, key: key) }
        }
    }

    /// A new selection replaces all that was waiting for rows to come, or to come back.
    mutating func forgetUnloadedSelection() {
        stopSelectingAll()
        didChangeScreen = didChangeScreen || !contents.selection.unloaded.isEmpty
        contents.selection.unloaded = KeyedRows()
        contents.marks.deselectAll()
    }
}
