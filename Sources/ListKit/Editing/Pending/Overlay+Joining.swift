// How confirmed edits become results.
extension Overlay {
    /// Moves the edits that are ready into the results, and then those that were waiting for them.
    mutating func join(beside shown: inout ListDraft) {
        var mayJoin: Bool { !ready.isEmpty || (edits.calls.isEmpty && !edits.isEmpty) }
        guard mayJoin else { return }
        var draft = draftOfResults(beside: &shown)
        if shown.record.resultsBefore == nil { shown.record.resultsBefore = forest }
        while mayJoin {
            // Once every call has ended, edits that still wait do so only for each other.
            let isLastTry = ready.isEmpty
            let keys = isLastTry ? edits.all.map(\.key) : exchange(&ready, with: [])
            for key in keys.sorted(by: { $0.number < $1.number }) {
                guard let edit = edits[key], edit.confirmedAt != nil, edit.change.isRemoval || isFirst(edit) else {
                    continue
                }
                if !isLastTry, let other = prerequisite(of: edit) {
                    waiting[other.number, default: []].append(key)
                } else if let placed = apply(edit, to: &draft, beside: shown) ?? (isLastTry ? [:] : nil) {
                    didJoin(edit, in: &draft, beside: &shown)
                    ranks.merge(placed) { $1 }
                }
            }
        }
    }

    private func isFirst(_ edit: PendingEdit) -> Bool {
        edits(of: id(of: edit.change.row)).first?.number == edit.number
    }

    /// An edit of another row that has to end first: one that makes the parent that this edit puts its row under, or
    /// empties it or an ancestor. A move also waits for the moves of those, without which it might form a cycle.
    private func prerequisite(of edit: PendingEdit) -> PendingEdit? {
        guard let place = place(of: edit) else { return nil }
        let parent = id(of: place.parent)
        let slot = forest.slot(ofParent: parent)
        if slot == nil, place.header == nil, let insert = edits(of: parent).first(where: \.change.isInsert) {
            return insert
        }
        let above = [parent] + forest.ancestors(of: slot ?? .root).map(forest.lastingID(of:)) + [.root]
        return above.flatMap(edits(of:)).last { other in
            let isMove = !other.change.isInsert && self.place(of: other) != nil
            return other.order < edit.order && (other.change.takesChildren || (isMove && !edit.change.isInsert))
        }
    }

    /// Where an edit puts its row. An update does so by naming another section or parent.
    func place(of edit: PendingEdit) -> Place? {
        if let place = edit.change.place { return place }
        return placements[id(of: edit.change.row)].flatMap { $0.number == edit.order ? $0.place : nil }
    }

    /// Returns the ranks of the rows that the edit has placed, or `nil` if it cannot be made, as a move that would form
    /// a cycle.
    private func apply(_ edit: PendingEdit, to draft: inout ListDraft, beside shown: ListDraft) -> [ListID: Int]? {
        guard edit.isFor(shown.contents.query) else { return [:] }
        if let entry = entry(of: edit.key.row, under: shown.contents.answeredQuery), edit.change.isUpdate {
            try? draft.apply(entry)
        }
        guard (try? draft.apply(edit.change)) != nil else { return nil }
        let placed = ranks(after: edit, in: &draft)
        for (id, rank) in placed { draft.pass(rowsRanked: ranks, with: id, ofRank: rank) }
        let id = id(of: edit.change.row)
        if placements[id]?.number == edit.order, shown.contents.rowOrders.isEmpty {
            draft.order(id, as: shown) { other in !edits(of: other).contains { place(of: $0) != nil } }
        }
        return placed
    }

    private mutating func didJoin(_ edit: PendingEdit, in draft: inout ListDraft, beside shown: inout ListDraft) {
        let id = id(of: edit.change.row)
        var edit = edit
        // Nothing that was to happen to a row matters once it has gone.
        for earlier in edits(of: id).prefix(while: { $0.number != edit.number }) {
            edit.madeAt = min(edit.madeAt, earlier.madeAt)
            remove(earlier, releasing: &shown.effects)
        }
        remove(edit, releasing: &shown.effects)
        if edit.change.isInsert || edit.change.isRemoval { unhide(id) }
        if edit.change.isClear { discardPlacings(beneath: id, before: edit.order, releasing: &shown.effects) }
        accept(&draft, beside: &shown)
        if let old = outside[id] {
            noteVersion(
                edit.change.isRemoval ? nil : edit.change.updated(old) ?? old, of: id, releasing: &shown.effects)
        }
        guard edit.isFor(shown.contents.query) else { return }
        shown.record.joined.append(edit)
        // A new row whose parent has gone is still there for the later edits that have taken it elsewhere.
        guard edit.change.isInsert, draft.slot(for: edit.change) == nil else { return }
        for (move, place) in moves(of: id) where move.order > edit.order {
            var insert = edit.change
            insert.place = place
            enqueue([move.making(insert)], atFront: true)
        }
    }

    private func ranks(after edit: PendingEdit, in draft: inout ListDraft) -> [ListID: Int] {
        // An update that changes a row's section puts it last, as it does a header that it makes.
        var placed: [ListID: Int] = [:]
        for touch in draft.record.touched where touch.didMove && draft.forest.slot(of: touch.id) != nil {
            placed[touch.id] = edit.order
        }
        guard let slot = draft.slot(for: edit.change), let position = draft.destination(of: edit.change)?.position
        else {
            return placed
        }
        let id = draft.forest.lastingID(of: slot)
        if edit.change.isMove || placed[id] != nil { placed[id] = Self.rank(of: edit.order, at: position) }
        return placed
    }
}

extension ListDraft {
    /// Moves a row that has just been placed past the guides that show on its other side. Later edits may have moved or
    /// removed the rows that it was placed by.
    fileprivate mutating func order(_ id: ListID, as shown: ListDraft, isGuide: (ListID) -> Bool) {
        guard let slot = forest.slot(of: id), let own = shown.forest.slot(of: id) else { return }
        let parent = forest.parent(of: slot)
        for start in [Position.before(slot), .after(slot)] {
            var last: Slot?
            _ = advance(start, under: parent) { other in
                guard let theirs = shown.forest.slot(of: other),
                    shown.forest.parent(of: theirs) == shown.forest.parent(of: own),
                    isGuide(other)
                else { return true }
                guard start.leansOnStart == (shown.sourceIndex(of: theirs) < shown.sourceIndex(of: own)) else {
                    return false
                }
                last = forest.slot(of: other)
                return true
            }
            if let last { try? relocate(slot, to: parent, at: start.leansOnStart ? .after(last) : .before(last)) }
        }
    }

    /// Moves a row that has just been placed past those that later edits have put at the same position.
    fileprivate mutating func pass(rowsRanked ranks: [ListID: Int], with id: ListID, ofRank rank: Int) {
        guard let slot = forest.slot(of: id) else { return }
        let parent = forest.parent(of: slot)
        let start: Position<Slot> = rank < 0 ? .after(slot) : .before(slot)
        let position = advance(start, under: parent) { start.passes(ranks[$0], asRank: rank) }
        try? relocate(slot, to: parent, at: position)
    }
}
