// What follows when the host's edits have joined the results.
extension Loader {
    /// Acts on the edits that have ended since it was last called. It has to be, before a page or a feed's change lands.
    mutating func takeEndedEdits(in draft: inout ListDraft) {
        let joined = exchange(&draft.record.joined, with: [])
        // The changes that the pages of a failed refresh would need are not kept for its retry.
        for parent in pager.interrupted where live != nil || !joined.isEmpty {
            tell(parent, in: &draft) { $0.discardRefreshPages() }
        }
        if !joined.isEmpty {
            didJoin(joined, since: draft.record.resultsBefore.take() ?? draft.base.forest, in: &draft)
            draft.effects.released.append(joined)
        }
        if exchange(&draft.record.endedSweep, with: false) { askAgain(in: &draft) }
        guard exchange(&draft.record.endedOutOfOrder, with: false) else { return }
        askStreamsAgain(in: &draft)
        askAgain(in: &draft)
        if draft.results.loads.hasLoaded(.root), !hasHostsRows, pager.top?.stream == nil {
            assert(pager.busy.contains(.root), "Edits have ended out of order, and the source is not being asked")
        }
    }

    private mutating func didJoin(_ edits: [PendingEdit], since before: Forest, in draft: inout ListDraft) {
        readAhead.startAfresh()
        let forest = draft.results.items.forest
        if draft.contents.settings.hasSource, draft.contents.showsTotalsInRows,
            edits.contains(where: { $0.call != nil })
        {
            askAgain(in: &draft)
        }
        if edits.contains(where: { needsReload(after: $0, in: forest, releasing: &draft.effects.released) }) {
            askAgain(in: &draft)
        }
        let removals = edits.filter(\.change.isInsert).compactMap(journal.news(during:)).filter(\.change.isRemoval)
        for edit in edits {
            for entry in pager.busy.isEmpty ? [] : edit.entries(in: draft.results) {
                journal.add(entry, releasing: &draft.effects.released)
            }
            rowLimit?.spare(edit.change.row, since: before, in: forest)
        }
        let ids = edits.map(\.change.modelID)
        recentAnswers.apply(edits.map(\.change), releasing: &draft.effects.released)
        let placers = placers(in: draft)
        // A feed with versions may have brought a newer model than the one that a call was confirmed with.
        let newer = versions(
            newerThan: edits.filter { $0.call != nil }.compactMap(\.change.item), in: before, by: placers)
        if live != nil {
            draft.editResults { results in
                for entry in newer where results.forest.slot(of: entry.change.modelID) != nil {
                    _ = results.apply(entry, by: placers)
                }
                let sections = ids.compactMap(forest.slot(of:)).map { forest.lastingID(of: forest.parent(of: $0)) }
                for id in ids { results.removeIfOutside(id, by: placers) }
                results.putInOrder(ids + sections, since: before)
            }
        }
        let time = time
        live?.didEdit(ids.filter { forest.slot(of: $0) != nil }, at: time)
        shiftPages(
            by: edits.map { ($0.change, $0.madeAt) },
            to: Set(ids).compactMap(forest.slot(of:)).map { forest.items[$0] }, since: before, in: &draft)
        // A row can only have been removed after it was inserted, so that is the newer change.
        for removal in removals {
            if let feed = removal.feed { hear([.change(removal.change)], from: feed, in: &draft) }
        }
    }

    /// Whether the source may have something else than what a confirmed edit has made of the results.
    private func needsReload(after edit: PendingEdit, in results: Forest, releasing released: inout [any Sendable])
        -> Bool
    {
        // Clearing has removed only the rows that were loaded.
        if edit.change.isClear { return edit.change.row.id == .root }
        guard edit.call != nil else { return false }
        // A feed that invalidates does not say what it has skipped.
        if live != nil, let invalidatedAt, invalidatedAt >= edit.madeAt { return true }
        if edit.change.isMove, edit.change.row.slot(in: results) == nil {
            return edit.change.place?.parent.slot(in: results) != nil
        }
        return journal.contradicts(edit, releasing: &released)
    }
}

extension PendingEdit {
    /// What it takes to make a confirmed edit again over a page, given the results that it has joined.
    fileprivate func entries(in results: ListContents) -> [Journal.Entry] {
        guard let confirmedAt, !change.isClear else { return [] }
        var entry = Journal.Entry(change: change, time: confirmedAt)
        let (forest, outline) = (results.items.forest, results.projection.source)
        guard change.place != nil, let slot = change.row.slot(in: forest) else { return [entry] }

        // The row stays behind the one that it follows now, whatever a page adds at the end.
        let elder = outline.child(of: forest.parent(of: slot), at: outline.offset(of: slot, by: .all) - 1, by: .all)
        let position: Position<ListID> = elder.map { .after(forest.lastingID(of: $0.slot)) } ?? .first
        entry.change.place?.positions.insert(position, at: 0)
        guard change.isMove else {
            // A page may have an older row with the same id.
            return [
                entry, Journal.Entry(change: RowChange(.put(forest.items[slot]), of: change.row), time: confirmedAt),
            ]
        }
        // A page of its new parent will take the row away, if that was asked for before the move.
        var insert = entry
        insert.change.kind = .insert(forest.items[slot])
        insert.change.flags = forest.flags(of: slot).intersection([.parent, .unlisted])
        insert.isForMove = true
        return [insert, entry]
    }
}
