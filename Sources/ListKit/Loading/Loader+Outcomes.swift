// What comes back from requests and timers.
extension Loader {
    mutating func receive(_ outcome: LoadOutcome, of id: Int, in draft: inout ListDraft) {
        switch outcome {
        case .page(let page, let continues):
            answer(id, with: page, continues: continues, in: &draft)
        case .progress(let progress):
            pager.show(progress, ofRequest: id, in: &draft)
        case .failure(let failure):
            fail(id, with: failure, in: &draft)
        case .streamEnded:
            if let request = pager.queue.takeRequest(id) {
                tell(request.parent, in: &draft) { if $0.stream?.id == id { $0.stream = nil } }
            }
        case .timer:
            switch pager.queue.takeTimer(id) {
            case .wait(let parent): tell(parent, in: &draft) { $0.endWait(id) }
            case .progress(let parent): pager.showProgress(of: parent, in: &draft)
            case .timeout(let request):
                abort(request, with: .timedOut(after: policy.timeout ?? .zero), in: &draft)
            case .draftWait:
                draftTimer = nil
                draft.withOverlayIfAny { overlay, _ in overlay.stopAwaitingDrafts() }
            case nil: break
            }
        }
    }

    private mutating func answer(_ id: Int, with page: ListSource.Page, continues: Bool, in draft: inout ListDraft) {
        guard id != live?.recounter?.request else { return receiveCounts(page, of: id, in: &draft) }
        guard let request = pager.queue.requests[id] else { return }
        let parent = request.parent
        if let looped = draft.results.ancestor(of: parent, among: page.boxes) {
            return abort(id, with: .ownAncestor(looped), in: &draft)
        }
        _ = pager.queue.takeRequest(id, list: continues ? page : nil)
        var arrival = LoadMachine.Arrival(
            continues: continues, approach: approach(with: page, answering: id, in: draft))
        if let overlay = draft.overlay {
            // In a live list, an update may take its row out of the query.
            arrival.hasDoubtfulTotal = overlay.edits.all.contains { live != nil || !$0.change.isUpdate }
        }
        if rowLimit != nil || page.offsets != nil {
            let results = draft.results
            arrival.loadedIndices = page.boxes.indices.filter { results.hasListed(page.boxes[$0], under: parent) }
        }
        tell(parent, in: &draft) { $0.take(page, for: id, arrival) }
        draft.settle()
        loadNearScreen(in: &draft)
    }

    /// How near a page brings the pages before it to the loaded rows, if they are read for newer rows or to keep those.
    private func approach(with page: ListSource.Page, answering id: Int, in draft: ListDraft) -> Approach? {
        guard let top = pager.top else { return nil }
        if let fetch = top.fetches[.prepend], fetch.id == id, fetch.purpose == .newerRows {
            return Approach(fetch.earlierPages.map(\.page) + [page], toRowsOf: draft, pageLimit: policy.emptyPageLimit)
        }
        let walk = top.walk
        guard top.fetches[.refresh]?.id == id, walk.isReload || walk.plan.reach != nil, walk.mayEnd(with: page) else {
            return nil
        }
        // Rows that are held do not show, so they cannot stand in for any that the reader has.
        let keepsAll = walk.plan.reach == .cache || (walk.isReload && policy.holdsNewRows)
        let isInUse = keepsAll ? { _ in true } : RowsInUse(in: draft, readAhead: readAhead).contains
        // A reload's plan has the pages that the old rows take up.
        let oldPages =
            walk.isReload
            ? 0 : draft.results.pagedRowCount / max(walk.firstAnswer?.page.boxes.count ?? page.boxes.count, 1)
        let pagesLeft = max(policy.emptyPageLimit, 0) - max(walk.extraPages - oldPages, 0)
        return Approach(walk.answers.map(\.page) + [page], toRowsThat: isInUse, of: draft, pagesLeft: pagesLeft)
    }

    /// A stream cannot be asked, but its latest list is what it would say, and a newer one follows if there is any.
    mutating func askStreamsAgain(in draft: inout ListDraft) {
        for (id, request) in pager.queue.requests.sorted(by: { $0.key < $1.key }) {
            if let list = request.list { answer(id, with: list, continues: true, in: &draft) }
        }
    }

    private mutating func abort(_ id: Int, with error: ListError, in draft: inout ListDraft) {
        pager.queue.orders.append(.cancel(id: id))
        fail(id, with: ListFailure(error), in: &draft)
    }

    private mutating func fail(_ id: Int, with failure: ListFailure, in draft: inout ListDraft) {
        guard id != live?.recounter?.request else { return receiveCounts(nil, of: id, in: &draft) }
        guard let parent = pager.queue.takeRequest(id)?.parent else { return }
        let results = draft.results
        let hasRows = results.items.forest.slot(ofParent: parent).map {
            results.projection.source.tally(under: $0).all > 0
        }
        tell(parent, in: &draft) { $0.fail(id, with: failure, hasRows: hasRows == true) }
        // A failure that cannot get better, as when the reader may no longer see the rows, brings none back.
        guard parent == .root, failure.isRetryable, !pager.busy.contains(.root) else { return }
        _ = seed(recentAnswers.rows(of: draft.contents.query, in: draft.contents.settings), in: &draft)
    }
}
