// A model that the server gives back for a call.
extension Overlay {
    /// Gives the row of a call the `saved` item. A draft takes its id, as if it had had it from the start.
    ///
    /// - Returns: The draft's id from now on.
    mutating func save(_ saved: ItemBox, as row: ListID?, for call: Int, beside shown: inout ListDraft) -> ListID? {
        let item = shown.stored(saved)
        // A draft may come after its section's header, and before its children.
        let own = edits.calls[call]?.compactMap { edits[$0] }.filter { $0.key.row.type == item.id.type } ?? []
        let ofRow = own.filter { $0.key.row == row ?? own[0].key.row && !$0.change.isMove }
        guard var edit = ofRow.last(where: \.change.mayBeNew) ?? ofRow.last, !edit.change.isRemoval else { return nil }
        let old = id(of: edit.change.row)
        shown.effects.released.append(edit)
        outdate(old)
        guard case .insert(let draft) = edit.change.kind, let place = edit.change.place else {
            if item.id == edit.change.modelID { edits.change(edit.key) { $0.change.kind = .put(item) } }
            return nil
        }
        // The saved item has what the call went on to do to its draft.
        for later in ofRow where later.order > edit.order && later.change.isUpdate {
            remove(later, releasing: &shown.effects)
        }
        edit.change.kind = .insert(item)
        edit.change.place = home(of: item, after: draft, under: place.parent.id) ?? place
        edits.change(edit.key) { $0 = edit }
        if item.id != edit.change.modelID {
            // The results may have the saved row already, in any section.
            let parent = place.header == nil ? place.parent.slot(in: forest) : .root
            let twin = parent.flatMap { forest.pagedChild(item.id, of: $0) }
            edit.change.row.id = twin.map(forest.lastingID(of:)) ?? shown.forest.reserveRowID(for: item)
            renameNode(old, to: edit.change.row.id, with: item, in: &shown)
            renameEdits(of: old, to: edit.change.row.id, releasing: &shown.effects)
        }
        // If they do, the insert adds nothing, and this gives it the item.
        enqueue([edit.making(RowChange(.put(item), of: edit.change.row))], atFront: true)
        return edit.change.row.id
    }

    /// The node is renamed where it stands, so that the reader's selection and focus stay with it.
    private mutating func renameNode(_ old: ListID, to new: ListID, with item: ItemBox, in shown: inout ListDraft) {
        unhide(new)
        outdate(new)
        // The node is not the draft's, but that of a row which has the same id.
        if forest.slot(of: old) != nil { return outdate(old, withChildren: true) }
        guard let slot = shown.forest.slot(of: old) else {
            shown.contents.marks.byID[new] = shown.contents.marks.byID[old]
            return
        }
        let author = exchange(&shown.record.author, with: .overlay)
        if let twin = shown.forest.slot(of: new) {
            try? shown.relocate(slot, to: shown.forest.parent(of: twin), at: .after(twin))
        }
        if shown.replace(slot, with: item, serial: new.serial) { setPlacement(placements[old], of: new) }
        shown.record.author = author
    }

    private mutating func renameEdits(of old: ListID, to new: ListID, releasing effects: inout Effects) {
        for edit in placings(under: old) {
            edits.change(edit.key) { $0.change.place?.parent.id = new }
            outdate(id(of: edit.change.row))
        }
        for var edit in edits(of: old) {
            remove(edit, releasing: &effects)
            // An update that holds a whole model has the old id in it.
            if let whole = edit.change.item, whole.id != new.ofModel { continue }
            edit.change.row.id = new
            edits.change(queueOf: new) { $0.insert(edit, at: $0.prefix { $0.order <= edit.order }.count) }
            if let call = edit.call { edits.calls[call]?.append(edit.key) }
        }
    }
}
