// Writing the results beneath an overlay.
extension Overlay {
    /// A draft of the results, whose new nodes get serials that the rows shown have not used.
    func draftOfResults(beside shown: inout ListDraft) -> ListDraft {
        var draft = ListDraft(results)
        draft.forest.skipSerials(of: shown.forest)
        draft.contents.rowOrders = shown.contents.rowOrders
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
        outdated += touched
        for touch in touched where touch.didMove { ranks[touch.id] = nil }
        shown.forest.skipSerials(of: draft.forest)
        shown.record.abandoned += exchange(&draft.record.abandoned, with: [])
        shown.effects.released += exchange(&draft.effects.released, with: [])
        guard keepsMovedRows else { return }
        for id in Set(touched.lazy.map(\.id).filter(edits.has)) where forest.slot(of: id) == nil {
            guard let slot = before.items.forest.slot(of: id) else { continue }
            for move in edits(of: id) where move.change.isMove { keep(slot, of: before, for: move) }
        }
    }

    /// Gives a pending move the row that the results have lost with its old parent, and what lay beneath it.
    private mutating func keep(_ top: Slot, of old: ListContents, for move: PendingEdit) {
        let theirs = old.items.forest
        var members = [top]
        var kept: [PendingEdit] = []
        while kept.count < members.count {
            let slot = members[kept.count]
            // A lazy parent's children load again.
            if !theirs.flags(of: slot).contains(.lazy) { members += old.projection.source.children(of: slot) }
            let place = slot == top ? move.change.place : Place(parent: RowName(theirs.parent(of: slot), in: theirs))
            var edit = move
            edit.change = RowChange(.insert(theirs.items[slot]), of: RowName(slot, in: theirs), to: place)
            edit.change.flags = theirs.flags(of: slot).intersection(.parent)
            if results.settings.hasSource { edit.change.flags.insert(.unlisted) }
            kept.append(edit)
        }
        let keys = edits.add(kept, atFront: true)
        if move.confirmedAt != nil { ready += keys }
    }

    /// Moves confirmed edits into the results. One that has an earlier edit of its row before it waits for that.
    mutating func join(_ keys: [PendingEdit.Key], beside shown: inout ListDraft) {
        guard !keys.isEmpty else { return }
        var draft = draftOfResults(beside: &shown)
        if shown.record.resultsBefore == nil { shown.record.resultsBefore = forest }
        var inLine = Set(keys.map(\.number))
        var line = Array(keys.reversed())
        while let key = line.popLast() {
            inLine.remove(key.number)
            guard var edit = edits[key], edit.confirmedAt != nil else { continue }
            let id = id(of: edit.change.row)
            let earlier = edits(of: id).prefix { $0.number != edit.number }
            guard earlier.isEmpty || edit.change.isRemoval else { continue }
            guard !awaitsParent(edit), let placed = apply(edit, to: &draft, for: shown.contents.query) else {
                ready.append(key)
                continue
            }
            // Nothing that was to happen to a row matters once it has gone.
            for other in earlier { edit.madeAt = min(edit.madeAt, other.madeAt) }
            for other in earlier + [edit] { remove(other, releasing: &shown.effects) }
            if edit.change.isInsert || edit.change.isRemoval { unhide(id) }
            accept(&draft, beside: &shown)
            ranks.merge(placed) { $1 }
            if edit.change.isClear { discardPlacings(beneath: id, before: edit.number, releasing: &shown.effects) }
            if edit.isFor(shown.contents.query) { shown.record.joined.append(edit) }
            if let next = edits(of: id).first, !inLine.contains(next.number) { line.append(next.key) }
        }
    }

    /// Whether an edit puts its row under a parent that a pending edit makes, or empties first.
    private func awaitsParent(_ edit: PendingEdit) -> Bool {
        guard !edits.calls.isEmpty, let place = edit.change.place else { return false }
        let parent = id(of: place.parent)
        if let clearing = clearing(of: parent), clearing.number < edit.number { return true }
        guard place.header == nil, forest.slot(ofParent: parent) == nil else { return false }
        return edits(of: parent).contains { $0.change.place != nil }
    }

    /// Returns the ranks of the rows that the edit has placed, or `nil` if it cannot be made until another has ended,
    /// as a move that would form a cycle.
    private func apply(_ edit: PendingEdit, to draft: inout ListDraft, for query: Question) -> [ListID: Int]? {
        guard edit.isFor(query) else { return [:] }
        do {
            try draft.apply(edit.change)
        } catch {
            // With no call left to wait for, it is dropped.
            return edits.calls.isEmpty ? [:] : nil
        }
        let placed = ranks(after: edit, in: &draft)
        for (id, rank) in placed { draft.pass(rowsRanked: ranks, with: id, ofRank: rank) }
        return placed
    }

    private func ranks(after edit: PendingEdit, in draft: inout ListDraft) -> [ListID: Int] {
        // An update that changes a row's section puts it last, as it does a header that it makes.
        var placed: [ListID: Int] = [:]
        for touch in draft.record.touched where touch.didMove && draft.forest.slot(of: touch.id) != nil {
            placed[touch.id] = edit.number
        }
        guard let slot = draft.slot(for: edit.change), let position = draft.destination(of: edit.change)?.position
        else {
            return placed
        }
        let id = draft.forest.lastingID(of: slot)
        if edit.change.isMove || placed[id] != nil { placed[id] = Self.rank(of: edit.number, at: position) }
        return placed
    }
}

extension ListDraft {
    /// Moves a row that has just been placed past those that later edits have put at the same position.
    fileprivate mutating func pass(rowsRanked ranks: [ListID: Int], with id: ListID, ofRank rank: Int) {
        guard let slot = forest.slot(of: id) else { return }
        let parent = forest.parent(of: slot)
        let start: Position<Slot> = rank < 0 ? .after(slot) : .before(slot)
        let position = advance(start, under: parent) { start.passes(ranks[$0], asRank: rank) }
        try? relocate(slot, to: parent, at: position)
    }
}
