// Rows that come in above the first: from `loadNewer`, from a feed, or with a reload. They are in the results like any
// others. While they are held behind a count, or may be a pending draft's saved row, they are only hidden.
extension Loader {
    /// How long new rows wait for the reply to a draft, which says whether one of them is that draft.
    static var draftWait: Duration { .seconds(2) }

    mutating func loadNewer(in draft: inout ListDraft) {
        resumeReload(in: &draft)
        guard let loading = draft.results.loading(of: .root) else { return }
        if loading.hasPrevious {
            load(.prepend, of: .root, in: &draft)
        } else if loading.hasLoaded, !hasHostsRows, ListedRows(in: draft.results, but: draft.heldRows).count > 0 {
            tell(.root, in: &draft) { $0.loadNewer() }
        } else if !pager.isAwaited(.refresh, of: .root) {
            // No row came with a page, so there is nothing to meet but a cache.
            refresh(.root, reach: loading.isStale ? .cache : nil, in: &draft)
        }
    }

    /// Takes in the pages that have met the loaded rows.
    mutating func addNewer(_ answer: Answer, in draft: inout ListDraft) -> [Reload] {
        let (before, boxes) = (draft.results, answer.page.boxes)
        let listed = ListedRows(in: before, but: draft.heldRows)
        var changed = Set(journal.entries(since: answer.askedAt).map(\.change.modelID))
        if let overlay = draft.overlay { changed.formUnion(overlay.edits.all.map(\.change.modelID)) }
        let gone = listed.passedOver(by: answer, in: before, order: draft.contents.rowOrders.first, areNewer: changed)
        for id in gone { rowLimit?.forget(id, under: .root) }
        draft.editResults { results in
            results.remove(gone.compactMap(results.forest.slot(of:)))
            // So that they take their places in these pages.
            for slot in listed.risen(in: boxes).compactMap(results.forest.slot(of:)) { results.markUnlisted(slot) }
        }
        live?.add(answer.page, at: .prepend)
        let outcome = land([answer], under: .root, to: .add(.prepend), in: &draft)
        let new = draft.newRows(among: boxes, since: before)
        pager.tell(.root, in: &draft) { $0.follow(Shift(drift: Drift(removed: gone.count, inserted: new.count))) }
        let leading = boxes.prefix(listed.runs(in: boxes).last?.lowerBound ?? boxes.count)
        hide(new, holding: policy.holdsNewRows ? Set(leading.map(\.id)) : [], in: &draft)
        // They have no cursor of their own to come back by, so they count as rows of the first page.
        rowLimit?.growFirstPage(by: draft.rowIDs(of: boxes, under: .root))
        didShowOnTop(in: &draft)
        return outcome.adoptedParents.map { ($0, .reload) }
    }

    mutating func showNewRows(in draft: inout ListDraft) {
        guard !draft.heldRows.isEmpty else { return }
        // The row limit has dropped the rows that they lie above.
        guard !draft.results.loads[.root].hasPrevious else { return refresh(.root, in: &draft) }
        draft.showHeldRows()
        didShowOnTop(in: &draft)
        pager.publish(.root, in: &draft)
    }

    private mutating func didShowOnTop(in draft: inout ListDraft) {
        live?.farEnds = [.append, .prepend]
        if rowLimit?.isFirstPageTooLong(heldCount: draft.heldRows.count) == true { invalidate(in: &draft) }
        dropFarPages(of: .root, at: .append, in: &draft)
    }

    /// After a reload, holds the new rows that come before most of the loaded ones. A few of those may be pinned above
    /// them. Any other refresh shows everything.
    mutating func hideNewRows(of replacement: Replacement, since before: ListContents, in draft: inout ListDraft) {
        let keepsScreen = replacement.joinsCache || (replacement.isReload && !replacement.isFirstLoad)
        guard keepsScreen else { return draft.showHeldRows() }
        let boxes = replacement.answers.flatMap(\.page.boxes)
        guard policy.holdsNewRows, replacement.answers[0].page.previous == nil else {
            draft.showHeldRows()
            if draft.overlay != nil { hide(draft.newRows(among: boxes, since: before), holding: [], in: &draft) }
            return
        }
        let runs = ListedRows(in: before, but: draft.heldRows).runs(in: boxes)
        let start = runs.reversed().max { $0.count < $1.count }?.lowerBound ?? 0
        let leading = Set(boxes[..<start].map(\.id))
        let (below, forest) = (Set(boxes[start...].map(\.id)).subtracting(leading), draft.results.items.forest)
        draft.showHeldRows { below.contains($0) || forest.slot(of: $0) == nil }
        hide(draft.newRows(among: boxes, since: before), holding: leading, in: &draft)
    }

    /// After a feed's changes, holds the new rows that lie above the first that was `shown`, and no others.
    mutating func hideNewRows(
        among ids: [ListID], by placer: Placer, since before: Forest, shown: ListContents, in draft: inout ListDraft
    ) {
        guard policy.holdsNewRows || draft.overlay != nil else { return }
        let forest = draft.results.items.forest
        let firstShown = shown.projection.source.walk(beneath: .root, visibleOnly: false).lazy
            .compactMap { before.slot(of: shown.items.forest.items[$0.slot].id) }
            .first { before.pagedParent(of: $0) == .root }
        let isHolding = !draft.heldRows.isEmpty
        let above = ids.filter { id in
            guard policy.holdsNewRows, let slot = forest.slot(of: id) else { return false }
            guard let firstShown else { return isHolding }
            guard let order = placer.order else { return placer.rule.isFirst || draft.isHeld(id) }
            return order.precedes(forest.items[slot], before.items[firstShown])
        }
        let others = Set(ids).subtracting(above)
        draft.show(others.filter(draft.isHeld))
        hide(ids.filter { before.slot(of: $0) == nil && forest.slot(of: $0) != nil }, holding: Set(above), in: &draft)
    }

    /// Hides rows that have just joined the results: behind the count if they are among `held`, and otherwise for as
    /// long as one of them may be a pending draft.
    private mutating func hide(_ new: [ListID], holding held: Set<ListID>, in draft: inout ListDraft) {
        let awaitsDrafts = draft.overlay?.savingCalls.isEmpty == false
        // A row that the reader has edited is not new to them, and may be showing already.
        let hidden = new.filter { (awaitsDrafts || held.contains($0)) && draft.overlay?.edits.has($0) != true }
        guard !hidden.isEmpty else { return }
        draft.withOverlay { overlay, _ in
            for id in hidden {
                if held.contains(id) { overlay.held.insert(id) } else { overlay.awaitingDrafts.insert(id) }
                overlay.outdate(modelID: id)
            }
        }
    }

    /// Runs a timer for as long as rows wait for a draft's reply.
    mutating func timeDraftWait(in draft: ListDraft) {
        if draft.overlay?.awaitingDrafts.isEmpty == false {
            if draftTimer == nil { draftTimer = pager.queue.startTimer(.draftWait, after: Self.draftWait) }
        } else if let timer = draftTimer.take() {
            pager.queue.cancel(timer)
        }
    }
}

extension ListDraft {
    var heldRows: Set<ListID> { overlay?.held ?? [] }

    func isHeld(_ id: ListID) -> Bool { heldRows.contains(id.ofModel) }

    mutating func showHeldRows(where isDue: (ListID) -> Bool = { _ in true }) {
        show(heldRows.filter(isDue))
    }

    fileprivate mutating func show(_ held: Set<ListID>) {
        guard !held.isEmpty else { return }
        withOverlay { overlay, _ in
            for id in held { overlay.unhide(id) }
        }
    }

    /// The ids of those of a page's rows that the top level has now, and did not have `before`.
    fileprivate func newRows(among boxes: [ItemBox], since before: ListContents) -> [ListID] {
        let results = results
        let new = boxes.filter {
            before.node(listedAs: $0, under: .root) == nil && results.node(listedAs: $0, under: .root) != nil
        }
        return Array(Set(new.map(\.id)))
    }
}
