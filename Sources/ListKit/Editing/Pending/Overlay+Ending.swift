// How pending edits end.
extension Overlay {
    mutating func confirm(_ call: Int, beside shown: inout ListDraft) {
        guard let ended = edits.calls.removeValue(forKey: call) else { return }
        if sweeps[call] != nil { shown.record.endedSweep = true }
        for key in ended {
            edits.change(key) { [time = shown.record.time] in $0.confirmedAt = time }
            guard let edit = edits[key] else { continue }
            outdate(id(of: edit.change.row))
            if fallBehindOvertakers(edit) || edit.isOvertaken { shown.record.endedOutOfOrder = true }
        }
        ready += ended
        end(call, beside: &shown)
    }

    mutating func drop(_ call: Int, beside shown: inout ListDraft) {
        guard let ended = edits.calls.removeValue(forKey: call) else { return }
        discard(ended, releasing: &shown.effects)
        end(call, beside: &shown)
    }

    private mutating func end(_ call: Int, beside shown: inout ListDraft) {
        shown.effects.released.append(sweeps.removeValue(forKey: call))
        starts[call] = nil
        savingCalls.remove(call)
        if savingCalls.isEmpty { stopAwaitingDrafts() }
        join(beside: &shown)
    }

    /// Of two calls that edit one row, the last to end wins. Returns whether a later call had ended before this edit.
    private mutating func fallBehindOvertakers(_ edit: PendingEdit) -> Bool {
        let id = id(of: edit.change.row)
        let own = edits(of: id).filter { $0.call == edit.call }
        let later = edits(of: id).drop { $0.number != edit.number }.filter { $0.call != edit.call }
        // What was done to a new row needs the row first.
        guard let overtaker = later.last(where: \.isOfConfirmedCall), !own.contains(where: \.change.isInsert) else {
            return false
        }
        let passed = [overtaker.number] + own.filter { $0.order < edit.order }.map(\.number)
        edits.change(queueOf: edit.key.row) { queue in
            queue.removeAll { $0.number == edit.number }
            queue.insert(edit, at: queue.lastIndex { passed.contains($0.number) }.map { $0 + 1 } ?? queue.count)
        }
        outdate(id)
        ready += edits(of: id).prefix(1).map(\.key)
        return true
    }

    /// Deletes the confirmed updates of some rows that still wait, as the source has said what it has after them.
    mutating func supersedeUpdates(of ids: [ListID], confirmedBefore time: Int, releasing effects: inout Effects) {
        for edit in ids.flatMap(edits.all(ofModel:)) where edit.change.isUpdate {
            guard let confirmedAt = edit.confirmedAt, confirmedAt < time else { continue }
            for earlier in edits(of: id(of: edit.change.row)) where earlier.order < edit.order {
                edits.change(earlier.key) { $0.isOvertaken = true }
            }
            discard([edit.key], releasing: &effects)
        }
    }

    /// Takes an edit out of its queue, and readies those that were waiting for it.
    mutating func remove(_ edit: PendingEdit, releasing effects: inout Effects) {
        let id = id(of: edit.change.row)
        outdate(id, withChildren: edit.change.takesChildren)
        edits.change(queueOf: edit.key.row) { $0.removeAll { $0.number == edit.number } }
        if let next = edits(of: id).first, next.confirmedAt != nil { ready.append(next.key) }
        ready += waiting.removeValue(forKey: edit.number) ?? []
        effects.released.append(edit)
    }

    /// Removes edits that will never join the results, and those that put rows under a row which only these had made.
    private mutating func discard(_ keys: [PendingEdit.Key], releasing effects: inout Effects) {
        var line = keys
        while let key = line.popLast() {
            guard let edit = edits[key] else { continue }
            let id = id(of: edit.change.row)
            remove(edit, releasing: &effects)
            guard edit.change.isInsert, forest.slot(of: id) == nil, !edits(of: id).contains(where: \.change.isInsert)
            else { continue }
            // A header is made again for the rows that need it.
            line += placings(under: id).filter { $0.change.place?.header == nil }.map(\.key)
        }
    }

    /// The edits that put rows under a parent.
    func placings(under parent: ListID) -> [PendingEdit] {
        rows(placedUnder: parent).flatMap(edits(of:)).filter { $0.change.place.map { id(of: $0.parent) } == parent }
    }

    /// The host has said what lies beneath a parent, so no earlier edit puts a row there, however it ends. O(p).
    mutating func discardPlacings(beneath parent: ListID, before number: Int, releasing effects: inout Effects) {
        guard let top = forest.slot(ofParent: parent) else { return }
        func isBeneath(_ name: RowName?) -> Bool {
            guard let name else { return false }
            guard let slot = name.slot(in: forest) else { return top == .root }
            return forest.isWithin(slot, top)
        }
        for edit in Array(edits.all) where edit.order < number {
            guard isBeneath(edit.change.isClear ? edit.change.row : edit.change.place?.parent) else { continue }
            let id = id(of: edit.change.row)
            if edit.change.isMove, !isBeneath(edit.change.row) {
                // The row has left its old place, and is not in the new one either.
                edits.change(edit.key) { $0.change = RowChange(.remove, of: edit.change.row) }
                outdate(id)
            } else {
                // An insert may have come with the removal of the row that it replaces.
                let removals = edits(of: id).prefix { $0.number != edit.number }.filter(\.change.isRemoval)
                discard([edit.key] + removals.filter { $0.call == edit.call }.map(\.key), releasing: &effects)
            }
        }
    }
}
