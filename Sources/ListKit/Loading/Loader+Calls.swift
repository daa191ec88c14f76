// What the host asks of the loader.
extension Loader {
    mutating func refresh(
        _ parent: ListID, _ urgency: LoadMachine.Urgency = .atOnce, from cursor: ListCursor? = nil,
        reach: RefreshWalk.Reach? = nil, in draft: inout ListDraft
    ) {
        let query = pager.query(for: parent, in: draft)
        tell(parent, in: &draft) { $0.refresh(query, urgency, from: cursor, reach: reach) }
    }

    /// Loads for a screen that has come into view, and disturbs neither its rows nor a load that is under way.
    mutating func appear(in draft: inout ListDraft) {
        guard let loading = draft.results.loading(of: .root), !pager.isAwaited(.refresh, of: .root) else { return }
        if loading.hasLoaded, !hasHostsRows {
            invalidate(in: &draft)
        } else {
            refresh(.root, from: pager.top?.walk.plan.origin, reach: .rowsInUse, in: &draft)
        }
    }

    mutating func setQuery(_ query: Question, _ urgency: LoadMachine.Urgency, in draft: inout ListDraft) {
        guard let loading = draft.results.loading(of: .root) else { return }
        if urgency == .debounced, query == draft.contents.query {
            // A keystroke that changes nothing asks again only if there is no answer, and none on its way.
            guard !loading.refresh.isLoading, !loading.hasLoaded || loading.refresh.failure != nil else { return }
        }
        tell(.root, in: &draft) { $0.refresh(query, $0.policy.debounce > .zero ? urgency : .atOnce) }
        draft.setQuery(query)
    }

    mutating func load(_ lane: Lane, of parent: ListID, in draft: inout ListDraft) {
        resumeReload(in: &draft)
        if pager.stale.contains(parent) {
            refresh(parent, in: &draft)
        } else {
            tell(parent, in: &draft) { $0.load(lane) }
        }
    }

    /// Asks again for what failed under `parent`, or anywhere. Returns the parents that it asked for.
    @discardableResult
    mutating func retry(_ parent: ListID?, in draft: inout ListDraft) -> [ListID] {
        let results = draft.results
        let parents = parent.map { [$0] } ?? Array(pager.parents)
        let failed = results.inOrder(parents.filter { results.loading(of: $0)?.failure != nil })
        for parent in failed { tell(parent, in: &draft) { $0.retry() } }
        resumeReload(in: &draft)
        // An error that the host set has no request of its own, so trying again means starting again.
        guard failed.isEmpty, parent ?? .root == .root, draft.contents.hostState?.error != nil else { return failed }
        refresh(.root, in: &draft)
        return [.root]
    }

    mutating func cancel(in draft: inout ListDraft) {
        expander = Expander()
        readAhead.pause()
        if live?.recounter?.isDue == true { invalidatedAt = time }
        owesReload = true
        stopCounting()
        for parent in draft.results.inOrder(Array(pager.busy)) {
            let wasRefreshing = draft.results.loading(of: parent)?.refresh.isLoading == true
            pager.tell(parent, in: &draft) { $0.cancel() }
            pager.publish(parent, in: &draft)
            guard parent != .root else {
                draft.setQuery(draft.contents.answeredQuery)
                continue
            }
            // An open parent that has never loaded would look empty.
            if let slot = draft.forest.slot(of: parent), !draft.contents.loads.hasLoaded(slot) {
                draft.setFoldAlone(.closed, of: slot)
                draft.setRememberedFold(.closed, of: slot)
            }
            if wasRefreshing { pager.markStale(parent, in: &draft) }
        }
    }

    mutating func resumeReload(in draft: inout ListDraft) {
        guard exchange(&owesReload, with: false), let invalidatedAt, invalidatedAt >= refreshedAt else { return }
        // A refresh that has been asked for since will do.
        if !pager.isAwaited(.refresh, of: .root) { askAgain(in: &draft) }
    }

    /// Cancels everything, and becomes the loader of a new list. Its clock goes on, so that no late answer finds a
    /// request.
    mutating func reset(source: ListSource?) {
        pager.dropAll()
        stopCounting()
        if let draftTimer { pager.queue.cancel(draftTimer) }
        var new = Loader(policy: policy, source: source, now: pager.now)
        new.pager.queue = pager.queue
        new.pager.queue.released.append(self)
        self = new
    }

    mutating func reportVisibleRows(_ rows: Range<Int>, in draft: inout ListDraft) {
        readAhead.report(rows, in: draft.contents)
        loadNearScreen(in: &draft)
    }
}
