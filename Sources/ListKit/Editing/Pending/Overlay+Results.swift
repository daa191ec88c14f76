// Writing the results beneath an overlay.
extension Overlay {
    /// A draft of the results, whose new nodes get serials that the rows shown have not used.
    func draftOfResults(beside shown: inout ListDraft) -> ListDraft {
        var draft = ListDraft(results)
        draft.forest.skipSerials(of: shown.forest)
        draft.contents.rowOrders = shown.contents.rowOrders
        draft.contents.answeredQuery = shown.contents.answeredQuery
        draft.record.author = .beneathOverlay
        shown.effects.released.append(draft.base)
        return draft
    }

    /// Makes a draft the results, and takes what it has noted so far.
    ///
    /// - Parameter keepsMovedRows: Whether a row that it has lost stays for a pending move.
    mutating func accept(_ draft: inout ListDraft, beside shown: inout ListDraft, keepsMovedRows: Bool = true) {
        let before = exchange(&results, with: draft.contents)
        let touched = exchange(&draft.record.touched, with: [])
        for var touch in touched {
            // A row is placed anew only if it is the results that say where it shows.
            if placements[touch.id] != nil || forest.slot(of: touch.id) == nil { touch.didMove = false }
            outdated.append(touch)
        }
        for touch in touched where touch.didMove { ranks[touch.id] = nil }
        shown.forest.skipSerials(of: draft.forest)
        shown.record.abandoned += exchange(&draft.record.abandoned, with: [])
        shown.effects.released += exchange(&draft.effects.released, with: [])
        for id in Set(touched.lazy.map(\.id).filter(edits.has)) where forest.slot(of: id) == nil {
            guard let slot = before.items.forest.slot(of: id) else { continue }
            noteVersion(before.items.forest.items[slot], of: id, releasing: &shown.effects)
            if keepsMovedRows { keep(slot, of: before) }
        }
    }

    /// Gives a row that the results have lost, with what lay beneath it, to the pending edits that take it elsewhere.
    private mutating func keep(_ top: Slot, of old: ListContents) {
        let theirs = old.items.forest
        let parent = theirs.parent(of: top)
        // A live list's section goes because its last row has, and not the other way round.
        let followsItsRows = theirs.flags(of: parent).contains(.section) && !results.settings.followings.isEmpty
        let hasLostParent = forest.slot(ofParent: theirs.lastingID(of: parent)) == nil && !followsItsRows
        for (move, place) in moves(of: theirs.lastingID(of: top)) where move.change.isMove || hasLostParent {
            var members = [top]
            var inserts: [RowChange] = []
            while inserts.count < members.count {
                let slot = members[inserts.count]
                // A lazy parent's children load again.
                if !theirs.flags(of: slot).contains(.lazy) { members += old.projection.source.children(of: slot) }
                let place = slot == top ? place : Place(parent: RowName(theirs.parent(of: slot), in: theirs))
                var insert = RowChange(.insert(theirs.items[slot]), of: RowName(slot, in: theirs), to: place)
                insert.flags = theirs.flags(of: slot).intersection(.parent)
                if results.settings.hasSource { insert.flags.insert(.unlisted) }
                inserts.append(insert)
            }
            var kept = inserts.map(move.making)
            // What lay beneath it was there before any edit.
            for index in kept.indices.dropFirst() { kept[index].order = 0 }
            enqueue(kept, atFront: true)
        }
    }

    /// The edits that take a row elsewhere, up to any that removes it or makes it anew.
    func moves(of id: ListID) -> [(edit: PendingEdit, place: Place)] {
        edits(of: id).prefix { !$0.change.isRemoval && !$0.change.isInsert }.compactMap { edit in
            place(of: edit).map { (edit, $0) }
        }
    }
}
