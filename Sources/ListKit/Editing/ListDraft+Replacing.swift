// A row that takes another id.
extension ListDraft {
    /// Gives a node an item that may have another id, and takes over a row that has that id already.
    mutating func replace(_ slot: Slot, with incoming: ItemBox, serial: UInt32 = 0) -> Bool {
        let old = forest.items[slot]
        let box = stored(incoming)
        guard box.id != old.id else {
            update(slot, to: box)
            return true
        }
        let twin = forest.clash(with: box.id, under: forest.parent(of: slot))
        if forest.flags(of: slot).contains(.section) || twin.map({ forest.isWithin(slot, $0) }) == true {
            report(ListError(.refused, "This row cannot take that id", ids: [old.id, box.id]))
            return false
        }
        let before = recordsChanges ? self : nil
        let serial = twin.map { forest.rowID(of: $0).serial } ?? serial
        let changeCount = record.changes.count
        if let twin { absorb(twin, into: slot) }
        rename(slot, to: box, serial: serial)
        updateFlags(of: slot)
        if let before {
            effects.released.append(Array(record.changes[changeCount...]))
            record.changes.removeSubrange(changeCount...)
            recordReplacing(slot, as: before)
        }
        rehome([(slot, old)])
        if record.author != .overlay { adoptOrphans(by: [slot]) }
        return true
    }

    /// To every other state of the list, a new row takes the old one's place and children, and the old one goes.
    private mutating func recordReplacing(_ slot: Slot, as before: ListDraft) {
        let old = before.place(at: .after(slot), under: forest.parent(of: slot))
        let place = old.fitted(to: forest.items[slot], by: contents.settings.shape)
        recordInsert(of: slot, at: place)
        // The new row may have been there already.
        record(.put(forest.items[slot]), of: slot)
        record.changes.append(RowChange(.move, of: name(of: slot), to: place))
        for child in contents.projection.source.children(of: slot) {
            record.changes.append(RowChange(.move, of: before.name(of: child), to: Place(parent: name(of: slot))))
        }
        record.changes.append(RowChange(.remove, of: before.name(of: slot)))
    }

    private mutating func absorb(_ twin: Slot, into slot: Slot) {
        for child in contents.projection.source.children(of: twin) { try? relocate(child, to: slot, at: .last) }
        let wasSelected = contents.selection.contains(twin)
        if contents.navigation.focus == twin { setFocus(slot) }
        remove(twin)
        if wasSelected { mark([slot], as: .selected) }
    }

    /// Makes a node another row. To all but the reader, the old one has gone and a new one has come.
    mutating func rename(_ slot: Slot, to box: ItemBox, serial: UInt32) {
        let old = forest.rowID(of: slot)
        if record.author.keepsMarks { keepMarks(of: slot) }
        releaseItemLater(at: slot)
        forest.rename(slot, to: box, serial: serial)
        if contents.selection.exceptions?.remove(old) == true { noteException(slot, .deselected) }
        if contents.selection.contains(slot) { noteException(slot, .selected) }
        if forest.flags(of: slot).contains(.lazy) {
            record.abandon(old)
            unload(slot, .linked)
        }
        contents.projection.itemDidChange(at: slot, in: contents.items, log: &log)
        contents.projection.pathsDidChange(beneath: slot, in: contents.items, log: &log)
        if childCount(of: slot) > 0 { touchEverything() } else { touch(slot) }
    }
}
