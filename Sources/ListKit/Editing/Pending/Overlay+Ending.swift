// How pending edits end.
extension Overlay {
    mutating func confirm(_ call: Int, beside shown: inout ListDraft) {
        guard let ended = edits.calls.removeValue(forKey: call) else { return }
        if sweeps.contains(where: { $0.call == call }) { shown.record.endedSweep = true }
        for key in ended {
            edits.change(key) { [time = shown.record.time] in $0.confirmedAt = time }
            if fallBehindOvertakers(key) || edits[key]?.isOvertaken == true { shown.record.endedOutOfOrder = true }
        }
        end(call, freeing: ended, beside: &shown)
    }

    mutating func drop(_ call: Int, beside shown: inout ListDraft) {
        guard let ended = edits.calls.removeValue(forKey: call) else { return }
        discard(ended, releasing: &shown.effects)
        end(call, freeing: [], beside: &shown)
    }

    private mutating func end(_ call: Int, freeing keys: [PendingEdit.Key], beside shown: inout ListDraft) {
        sweeps.removeAll { $0.call == call }
        drafts.remove(call)
        if drafts.isEmpty { stopAwaitingDrafts() }
        join(keys + exchange(&stuck, with: []).sorted { $0.number < $1.number }, beside: &shown)
    }

    /// Of two calls that edit one row, the last to end wins. Returns whether a later call had ended before this edit.
    private mutating func fallBehindOvertakers(_ key: PendingEdit.Key) -> Bool {
        guard let edit = edits[key] else { return false }
        let own = edits(of: id(of: edit.change.row))
        // What was done to a new row needs the row.
        guard !own.contains(where: { $0.call == edit.call && $0.change.isInsert }) else { return false }
        let later = own.drop { $0.number != edit.number }
        guard let last = later.last(where: { $0.confirmedAt != nil && $0.call != nil && $0.call != edit.call }) else {
            return false
        }
        edits.change(queueOf: key.model) { queue in
            queue.removeAll { $0.number == edit.number }
            let passed = queue.lastIndex {
                $0.number == last.number || ($0.call == edit.call && $0.number < edit.number)
            }
            queue.insert(edit, at: (passed ?? -1) + 1)
        }
        outdate(id(of: edit.change.row))
        if let first = edits(of: id(of: edit.change.row)).first { stuck.append(first.key) }
        return true
    }

    /// Gives the row of a call the item that the server has `saved`. A draft takes its id, as if it had had it from the
    /// start.
    mutating func save(_ saved: ItemBox, for call: Int, beside shown: inout ListDraft) {
        let own = edits.calls[call]?.compactMap { edits[$0] } ?? []
        guard var edit = own.last(where: { !$0.change.isMove }) else { return }
        let item = shown.stored(saved)
        let old = id(of: edit.change.row)
        shown.effects.released.append(edit)
        outdate(old)
        guard edit.change.isInsert else {
            if item.id == edit.change.modelID { edits.change(edit.key) { $0.change.kind = .put(item) } }
            return
        }
        edit.change.kind = .insert(item)
        if let header = edit.change.place?.header, case .section(let home)? = results.settings.shape?.home(item) {
            if home.id != header.id { edit.change.place = Place(in: home) }
        }
        edits.change(edit.key) { $0 = edit }
        let id = item.id == edit.change.modelID ? old : rename(old, to: item, beside: &shown)
        // The results may have the row already.
        edit.change = RowChange(.put(item), of: edit.change.row)
        edit.change.row.id = id
        _ = edits.add([edit], atFront: true)
    }

    private mutating func rename(_ old: ListID, to item: ItemBox, beside shown: inout ListDraft) -> ListID {
        // The results may have the saved row already.
        let parent = edits(of: old).compactMap { $0.change.place }.first.map {
            $0.header == nil ? $0.parent : RowName(.root)
        }
        let twin = parent?.slot(in: forest).flatMap { forest.pagedChild(item.id, of: $0) }
        let new = twin.map(forest.lastingID(of:)) ?? shown.forest.reserveRowID(for: item)
        unhide(new)
        // The node is renamed where it stands, so that the reader's selection and focus stay with it.
        let author = exchange(&shown.record.author, with: .overlay)
        if let slot = shown.forest.slot(of: old), let twin = shown.forest.slot(of: new) {
            try? shown.relocate(slot, to: shown.forest.parent(of: twin), at: .after(twin))
        }
        if let slot = shown.forest.slot(of: old), shown.replace(slot, with: item, serial: new.serial) {
            if let placement = placements[old] { setPlacement(placement, of: new) }
        } else {
            shown.contents.marks.byID[new] = shown.contents.marks.byID[old]
        }
        shown.record.author = author
        for child in rows(placedUnder: old) {
            for edit in edits(of: child) where edit.change.place.map({ id(of: $0.parent) }) == old {
                edits.change(edit.key) { $0.change.place?.parent.id = new }
            }
            outdate(child)
        }
        for var edit in edits(of: old) {
            remove(edit, releasing: &shown.effects)
            // An update that holds a whole model has the old id in it.
            if let whole = edit.change.item, whole.id != item.id { continue }
            edit.change.row.id = new
            edits.change(queueOf: new) { queue in
                queue.insert(edit, at: queue.firstIndex { $0.number > edit.number } ?? queue.count)
            }
            if let call = edit.call { edits.calls[call]?.append(edit.key) }
        }
        outdate(new)
        return new
    }

    // MARK: Edits that never join the results

    /// Takes an edit out of its queue.
    mutating func remove(_ edit: PendingEdit, releasing effects: inout Effects) {
        outdate(id(of: edit.change.row), withChildren: edit.change.isClear || edit.change.isRemoval)
        edits.change(queueOf: edit.key.model) { $0.removeAll { $0.number == edit.number } }
        effects.released.append(edit)
    }

    /// Removes edits, and those that put rows under a row which only these had made.
    mutating func discard(_ keys: [PendingEdit.Key], releasing effects: inout Effects) {
        var line = keys
        while let key = line.popLast() {
            guard let edit = edits[key] else { continue }
            let id = id(of: edit.change.row)
            remove(edit, releasing: &effects)
            if let next = edits(of: id).first, next.confirmedAt != nil { stuck.append(next.key) }
            let isGone = forest.slot(of: id) == nil && !edits(of: id).contains(where: \.change.isInsert)
            guard edit.change.isInsert, isGone else { continue }
            for other in rows(placedUnder: id).flatMap(edits(of:)) {
                guard let place = other.change.place, place.header == nil else { continue }
                if self.id(of: place.parent) == id { line.append(other.key) }
            }
        }
    }

    /// The host has said what lies beneath a parent, so no earlier edit puts a row there, however it ends. O(p).
    mutating func discardPlacings(beneath parent: ListID, before number: Int, releasing effects: inout Effects) {
        guard let top = forest.slot(ofParent: parent) else { return }
        func isBeneath(_ name: RowName) -> Bool {
            top == .root || name.slot(in: forest).map { forest.isWithin($0, top) } == true
        }
        for edit in Array(edits.all) where edit.number < number {
            guard let target = edit.change.isClear ? edit.change.row : edit.change.place?.parent, isBeneath(target)
            else {
                continue
            }
            if edit.change.isMove, !isBeneath(edit.change.row) {
                // The row has left its old place, and is not in the new one either.
                edits.change(edit.key) { $0.change = RowChange(.remove, of: edit.change.row) }
                outdate(id(of: edit.change.row))
                continue
            }
            // An insert may have come with the removal of the row that it replaces.
            let removals = edits(of: id(of: edit.change.row)).filter { $0.call == edit.call && $0.change.isRemoval }
            discard([edit.key] + removals.filter { $0.number < edit.number }.map(\.key), releasing: &effects)
        }
    }

    /// Deletes the confirmed updates of some rows that still wait, as the source has said what it has after them.
    mutating func supersedeUpdates(of ids: [ListID], confirmedBefore time: Int, releasing effects: inout Effects) {
        let older = ids.flatMap(edits.queue(of:)).filter { $0.change.isUpdate && $0.confirmedAt ?? time < time }
        for edit in older {
            edits.change(queueOf: edit.key.model) { queue in
                for index in queue.indices where queue[index].number < edit.number { queue[index].isOvertaken = true }
            }
        }
        discard(older.map(\.key), releasing: &effects)
    }

    // MARK: Hidden rows

    mutating func unhide(_ id: ListID) {
        guard hides(id) else { return }
        held.remove(id.ofModel)
        awaitingDrafts.remove(id.ofModel)
        outdate(modelID: id.ofModel)
    }

    mutating func stopAwaitingDrafts() {
        for id in exchange(&awaitingDrafts, with: []) { outdate(modelID: id) }
    }

    mutating func outdate(modelID id: ListID) {
        outdate(forest.slot(of: id).map(forest.lastingID(of:)) ?? id)
    }
}
