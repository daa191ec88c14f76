// How a feed's changes become results.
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
        let (before, placer) = (draft.results.items.forest, placers(in: draft)[feed])
        var changes: [RowChange] = []
        for case .change(var change) in events where change.isRemoval || placer.following.knows.showsChanges {
            if before.slot(of: change.modelID) != nil {
                change.mayBeNew = false
            } else if change.mayBeLate {
                // Only the source knows if the row is back, which matters if it is near or a page or an edit may have it.
                guard placer.verdict(on: change) == .absent, pager.busy.isEmpty, draft.$overlay.isAbsent else {
                    continue
                }
            }
            changes.append(change)
        }
        let recounts = events.count(where: \.isRecount)
        if recounts > 0 { live?.didHear(of: [], keepingCounts: false, at: pager.queue.lastID) }
        // Any other event is an invalidation, or stands for one.
        var isSure = changes.count + recounts == events.count
        if !changes.isEmpty {
            if !apply(changes, from: feed, in: &draft) { isSure = false }
            if draft.contents.showsTotalsInRows { isSure = false }
            if mayHaveSkippedRows(after: changes, by: placer, since: before, in: draft) { isSure = false }
            recount(after: changes, by: placer, since: before, in: &draft)
        }
        if isSure { resumeReload(in: &draft) } else { askAgain(in: &draft) }
    }

    /// Journals a feed's changes and makes them on the results. Pending edits then show over those as over any others.
    ///
    /// - Returns: `false` if only the source can say what some change means for this list.
    private mutating func apply(_ changes: [RowChange], from feed: Int, in draft: inout ListDraft) -> Bool {
        let (before, shownBefore, placers) = (draft.results.items.forest, draft.contents, placers(in: draft))
        let ids = changes.map(\.modelID)
        recentAnswers.apply(changes, releasing: &draft.effects.released)
        let entries = changes.map { Journal.Entry(change: $0, time: time, feed: feed) }
        for entry in entries where !entry.change.mayBeOutdated {
            guard !pager.busy.isEmpty || draft.awaitsNews(of: entry.change.modelID) else { continue }
            journal.add(entry, releasing: &draft.effects.released)
        }
        draft.prepareOverlay { $0.supersedeUpdates(of: ids, confirmedBefore: .max, releasing: &$1) }
        let isSure = draft.editResults { results in
            let unsure = entries.filter { !results.apply($0, by: placers) }
            results.putInOrder(ids, since: before)
            return unsure.isEmpty
        }
        if draft.overlay.map({ ids.contains(where: $0.edits.has) }) == true {
            draft.withOverlay { overlay, shown in
                for change in changes {
                    overlay.noteVersion(change.item, of: change.modelID, releasing: &shown.effects)
                }
            }
        }
        hideNewRows(among: ids, by: placers[feed], since: before, shown: shownBefore, in: &draft)
        if rowLimit != nil {
            let after = draft.results.items.forest
            for id in ids where after.slot(of: id) == nil { rowLimit?.forget(id, under: .root) }
        }
        // A selection may outlive a row that leaves the query, but not one that leaves the source.
        draft.keepSelection(from: shownBefore, among: ids)
        let keepsSelection = draft.contents.selectionOutlivesRows ? placers[feed].admits : placers[feed].answers
        for change in changes where !draft.contents.selection.unloaded.isEmpty {
            let isStillThere = change.item.map(keepsSelection) == true && !change.mayBeOutdated
            if !isStillThere { _ = draft.deselectUnloaded(change.modelID) }
        }
        return isSure
    }

    /// Whether a feed's changes may have shifted the source's offsets in a way that the list could not follow.
    private func mayHaveSkippedRows(
        after changes: [RowChange], by placer: Placer, since before: Forest, in draft: ListDraft
    ) -> Bool {
        // A row that was not loaded, or is no longer, may have passed the first.
        let after = draft.results.items.forest
        // Placeholders show the total, and nothing says whether that has counted a row which was not loaded.
        let needsTotal = draft.contents.countsFromTop && live?.recounter == nil && pager.top?.cursors.totalCount != nil
        if needsTotal, changes.contains(where: { $0.isRemoval && before.slot(of: $0.modelID) == nil }) { return true }
        let isPastFirstRow = pager.top?.isPastFirstRow == true
        if isPastFirstRow, pager.top?.walk.plan.origin != nil { return true }
        for change in changes where placer.span.startsAtOffset || isPastFirstRow {
            let (wasLoaded, isLoaded) = (before.slot(of: change.modelID) != nil, after.slot(of: change.modelID) != nil)
            if isPastFirstRow, !wasLoaded || !(isLoaded || change.isRemoval) { return true }
            if change.isRemoval ? !wasLoaded : placer.order != nil && !(wasLoaded && isLoaded) { return true }
        }
        // The source may have made a change between two pages, and the later then skipped a row.
        guard pager.top?.hasJustJoinedOffsets(at: pager.now()) == true else { return false }
        return placer.order != nil || changes.contains { after.slot(of: $0.modelID) == nil }
    }

    /// Makes the counts and the offsets follow a feed's changes, and loads what those have brought near the screen.
    private mutating func recount(
        after changes: [RowChange], by placer: Placer, since before: Forest, in draft: inout ListDraft
    ) {
        let (ids, after, time) = (changes.map(\.modelID), draft.results.items.forest, time)
        // The rows that a change is compared with are not those that a refresh will bring.
        let keepsCounts =
            pager.isIdle(.refresh, of: .root) && changes.allSatisfy { placer.keepsCounts($0, from: before, to: after) }
        live?.didHear(of: ids, keepingCounts: keepsCounts, at: time)
        var seen: Set<ListID> = []
        let left = changes.reversed().filter { before.slot(of: $0.modelID) != nil && after.slot(of: $0.modelID) == nil }
        let versions = left.filter { seen.insert($0.modelID).inserted }.compactMap(\.item)
        guard shiftPages(by: changes.map { ($0, nil) }, to: versions, since: before, in: &draft) else { return }
        if after.count > before.count { live?.farEnds = [.append, .prepend] }
        draft.settle()
        loadNearScreen(in: &draft)
    }

    /// Forgets the changes that no answer in flight could undo, and that no pending edit has to be checked against.
    mutating func pruneJournal(in draft: inout ListDraft) {
        guard !journal.isEmpty else { return }
        let pendingCount = draft.overlay?.edits.rowCount ?? 0
        let isIdle = pager.busy.isEmpty && pager.interrupted.isEmpty && pendingCount == 0
        let isFull = journal.feedCount > FeedLog.limit + pendingCount
        guard isIdle || isFull || journal.hasGrown else { return }
        draft.effects.released.append(journal)
        guard !isIdle else {
            journal = Journal()
            return
        }
        journal.forget(before: pager.oldestRequest ?? .max, but: draft.awaitsNews)
        guard isFull, journal.feedCount > FeedLog.limit / 2 + pendingCount else { return }
        journal.forgetFeeds()
        askAgain(in: &draft)
    }
}

extension ListDraft {
    /// Whether a pending edit may turn out to be about this row.
    fileprivate func awaitsNews(of id: ListID) -> Bool {
        guard let overlay else { return false }
        return overlay.edits.has(id) || !overlay.savingCalls.isEmpty
    }
}

extension ListContents {
    /// How many rows the top level's pages have given. O(1), unless there are both sections and other parents.
    var pagedRowCount: Int {
        guard settings.shape?.addsHeaders == true else { return projection.source.tally(under: .root)[.all] }
        let forest = items.forest
        return forest.parentCount == forest.sectionCount
            ? forest.count - forest.sectionCount : pagedRows(under: .root).count
    }
}
