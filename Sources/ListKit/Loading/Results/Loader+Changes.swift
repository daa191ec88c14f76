// The one way in which a feed's changes become results, and what follows from those and the host's alike.
extension Loader {
    /// Loads as many rows again as there are, once the loads under way have ended.
    mutating func invalidate(in draft: inout ListDraft) {
        invalidatedAt = time
        tell(.root, in: &draft) { [rows = draft.results.pagedRowCount] in $0.invalidate(rows: rows) }
    }

    /// The same, unless the host has put rows of its own in place of the source's.
    mutating func askAgain(in draft: inout ListDraft) {
        if !hasHostsRows || pager.busy.contains(.root) { invalidate(in: &draft) }
    }

    /// Takes in the events of the feed with this index.
    mutating func hear(_ events: [FeedEvent], from feed: Int, in draft: inout ListDraft) {
        let before = draft.results.items.forest
        let placer = placers(in: draft)[feed]
        var changes: [RowChange] = []
        var isUnsure = false
        for event in events {
            switch event {
            case .change(let change) where change.item != nil && !placer.following.knows.showsChanges:
                isUnsure = true
            case .change(var change):
                change.mayBeNew = change.mayBeNew && before.slot(of: change.modelID) == nil
                changes.append(change)
            case .invalidation:
                isUnsure = true
            }
        }
        if !changes.isEmpty, !apply(changes, from: feed, in: &draft) { isUnsure = true }
        if isUnsure { askAgain(in: &draft) } else { resumeReload(in: &draft) }
    }

    /// Returns `false` if only the source can say what some change means for this list.
    private mutating func apply(_ changes: [RowChange], from feed: Int, in draft: inout ListDraft) -> Bool {
        let (before, shownBefore) = (draft.results.items.forest, draft.contents)
        let placers = placers(in: draft)
        let time = time
        let entries = changes.map { Journal.Entry(change: $0, time: time, feed: feed) }
        for entry in entries where !pager.busy.isEmpty || draft.awaitsNews(of: entry.change.modelID) {
            journal.add(entry, releasing: &draft.effects.released)
        }
        let ids = changes.map(\.modelID)
        draft.prepareOverlay { $0.supersedeUpdates(of: ids, confirmedBefore: .max, releasing: &$1) }
        let isSure = draft.editResults { results in
            let unsure = entries.filter { !results.apply($0, by: placers) }
            results.putInOrder(ids, since: before)
            return unsure.isEmpty
        }
        hideNewRows(among: ids, by: placers[feed], since: before, shown: shownBefore, in: &draft)
        draft.keepSelection(from: shownBefore)
        for change in changes where change.item.map(placers[feed].admits) != true {
            _ = draft.deselectUnloaded(change.modelID)
        }

        let after = draft.results.items.forest
        // The rows that a change is compared with are not those that a refresh will bring.
        let keepsCounts =
            pager.isIdle(.refresh, of: .root) && ids.allSatisfy { placers[feed].countsAlike($0, in: before, after) }
        live?.recounter?.didHear(of: ids, keepingCounts: keepsCounts, at: time)
        if shiftPages(by: changes.map { ($0, nil) }, since: before, in: &draft) {
            if after.count > before.count { live?.farEnds = [.append, .prepend] }
            draft.settle()
            loadNearScreen(in: &draft)
        }
        // A row that was not loaded may have been above the first, or not.
        let mayHaveShifted =
            placers[feed].span.startsAtOffset && changes.contains { $0.isRemoval && before.slot(of: $0.modelID) == nil }
        // The source may have made a change between two pages of offsets, and the later then skipped a row.
        let movesRows = placers[feed].order != nil || ids.contains { after.slot(of: $0) == nil }
        return isSure && !mayHaveShifted && !(movesRows && pager.top?.hasJustJoinedOffsets(at: pager.now()) == true)
    }

    /// Acts on the host's edits that have joined the results in this commit.
    mutating func follow(_ edits: [PendingEdit], since before: Forest, in draft: inout ListDraft) {
        readAhead.startAfresh()
        let forest = draft.results.items.forest
        if edits.contains(where: { isInDoubt($0, in: forest) }) { askAgain(in: &draft) }
        for edit in edits {
            // It stays only until the source has answered, and must not outlive that in the selection.
            if journal.news(during: edit)?.isRemoval == true {
                draft.mark(edit.change.row.slot(in: draft.forest).map { [$0] } ?? [], as: .deselected)
            }
            if !pager.busy.isEmpty { write(edit, of: draft.results, releasing: &draft.effects.released) }
            rowLimit?.spare(edit.change.row, since: before, in: forest)
        }
        let ids = edits.map(\.change.modelID)
        if !draft.contents.rowOrders.isEmpty {
            draft.editResults { [placers = placers(in: draft)] results in
                for id in ids { results.removeIfOutside(id, by: placers) }
                results.putInOrder(ids, since: before)
            }
        }
        let time = time
        live?.recounter?.didEdit(ids.filter { forest.slot(of: $0) != nil }, at: time)
        shiftPages(by: edits.map { ($0.change, $0.madeAt) }, since: before, in: &draft)
    }

    /// Whether the source may have something else than what a confirmed edit has made of the results.
    private func isInDoubt(_ edit: PendingEdit, in results: Forest) -> Bool {
        if edit.change.isClear { return edit.change.row.id == .root }
        guard edit.call != nil else { return false }
        if live != nil, let invalidatedAt, invalidatedAt >= edit.madeAt { return true }
        let hasDestination = edit.change.place?.parent.slot(in: results) != nil
        let hasLostRow = edit.change.isMove && hasDestination && edit.change.row.slot(in: results) == nil
        return hasLostRow || journal.contradicts(edit)
    }

    private mutating func write(_ edit: PendingEdit, of results: ListContents, releasing released: inout [any Sendable])
    {
        guard !edit.change.isClear else { return }
        var entries = [Journal.Entry(change: edit.change, time: edit.confirmedAt ?? time)]
        let (forest, outline) = (results.items.forest, results.projection.source)
        if edit.change.place != nil, let slot = edit.change.row.slot(in: forest) {
            // The row stays behind the one that it follows now, whatever a page adds at the end.
            let elder = outline.child(of: forest.parent(of: slot), at: outline.offset(of: slot, by: .all) - 1, by: .all)
            entries[0].change.place?.positions.insert(
                elder.map { .after(forest.lastingID(of: $0.slot)) } ?? .first, at: 0)
            entries.append(entries[0])
            if edit.change.isMove {
                // A page of its new parent will take the row away, if that was asked for before the move.
                entries[0].change.kind = .insert(forest.items[slot])
                entries[0].change.flags = forest.flags(of: slot).intersection([.parent, .unlisted])
                entries[0].isForMove = true
            } else {
                entries[1].change = RowChange(.put(forest.items[slot]), of: edit.change.row)
            }
        }
        for entry in entries { journal.add(entry, releasing: &released) }
    }

    /// Forgets the changes that no answer in flight could undo, and that no pending edit has to be checked against.
    mutating func pruneJournal(in draft: inout ListDraft) {
        let pendingCount = draft.overlay?.edits.rowCount ?? 0
        let isIdle = pager.busy.isEmpty && pager.interrupted.isEmpty && pendingCount == 0
        let isFull = journal.feedCount > FeedLog.limit + pendingCount
        guard !journal.isEmpty, isIdle || isFull || journal.hasGrown else { return }
        draft.effects.released.append(journal)
        journal.forget(before: pager.oldestRequest ?? .max, but: draft.awaitsNews)
        guard isFull, journal.feedCount > FeedLog.limit / 2 + pendingCount else { return }
        journal.forgetFeeds()
        askAgain(in: &draft)
    }
}

extension ListDraft {
    /// Makes a change on the results. Returns `false` if only the source can say what it means for this list.
    mutating func apply(_ entry: Journal.Entry, by placers: [Placer]) -> Bool {
        guard let placer = entry.feed.map({ placers[$0] }) else {
            try? apply(entry.change)
            removeIfOutside(entry.change.modelID, by: placers)
            return true
        }
        let change = entry.change
        let slot = forest.slot(of: change.modelID)
        if let slot, let item = change.item, placer.isOlder(item, than: forest.items[slot]) { return true }
        let verdict = placer.verdict(on: change)
        if verdict == .absent {
            if let slot { remove(slot) }
        } else if let item = change.item {
            if let slot, forest.items[slot] !== item { update(slot, toStored: item) }
            if slot == nil, verdict == .present { add(item, onTop: placer.rule.isFirst) }
        }
        let staysAtItsEnd = slot != nil && placer.rule.isAnEnd
        return !forest.isAmbiguous(change.modelID) && (verdict != .unknown || staysAtItsEnd)
    }

    /// Adds a feed's row at the end of the list or of its section, or else at the top with its section.
    private mutating func add(_ item: ItemBox, onTop: Bool) {
        merge(arrange([item]), into: .root, .insert(at: nil))
        guard let slot = contents.node(listedAs: item, under: .root) else { return }
        // So that `loadNewer` does not take it for the end of the rows that the feed has missed.
        markUnlisted(slot)
        for row in [slot, forest.parent(of: slot)] where onTop && row != .root {
            try? relocate(row, to: forest.parent(of: row), at: .first)
        }
    }

    /// Where the order is known, removes a row that the host has changed so that it fails the query or is not loaded.
    fileprivate mutating func removeIfOutside(_ id: ListID, by placers: [Placer]) {
        for placer in placers where placer.order != nil && placer.following.isAbout(id) {
            guard let slot = forest.slot(of: id), forest.pagedParent(of: slot) == .root else { continue }
            if placer.verdict(on: RowChange(.put(forest.items[slot]), of: RowName(id))) == .absent { remove(slot) }
        }
    }

    /// Whether a pending edit may turn out to be about this row.
    fileprivate func awaitsNews(of id: ListID) -> Bool {
        overlay.map { $0.edits.has(id) || !$0.drafts.isEmpty } ?? false
    }
}

extension ListContents {
    /// How many rows the top level's pages have given. O(n) with sections, else O(1).
    var pagedRowCount: Int {
        settings.shape?.addsHeaders == true
            ? pagedRows(under: .root).count : projection.source.tally(under: .root)[.all]
    }
}
