/// All the loading of one list, as a plain value. It passes word between its parts:
///
/// - `Pager` has a machine for each parent, which decides what to ask for, and the queue of requests.
/// - `Journal` has the changes that an answer in flight is older than.
/// - `ReadAhead` says which pages the screen is near, and `RowLimit` which far ones to drop.
/// - `Expander` says which lazy parents to open next.
/// - `LiveState` says where a feed's rows belong, and when to ask for the counts again.
///
/// It writes the results in two ways: `land` for a page, and `hear` for a feed's changes. `catchUp` ends every commit
/// by reading the draft's record. What it wants done outside, it leaves as orders in the queue. A parent is the root
/// or a lazy row of the results, and is named by its id.
struct Loader: Sendable {
    let policy: ListLoadPolicy
    var pager: Pager
    var journal: Journal = Journal()
    var readAhead: ReadAhead
    var rowLimit: RowLimit?
    var expander: Expander = Expander()
    var live: LiveState?
    var draftTimer: Int?
    /// When the top-level rows were last asked for from the start, and last said to be out of date.
    var refreshedAt: Int = 0
    var invalidatedAt: Int?
    /// Whether a reload that was due has been cancelled. It starts again when the list is next used.
    private var owesReload: Bool = false
    /// Whether the host has replaced the source's top-level rows since, as at a sign-out.
    var hasHostsRows: Bool = false

    init(policy: ListLoadPolicy, source: ListSource? = nil, now: @escaping @Sendable () -> Duration = { .zero }) {
        live = LiveState(source)
        self.policy = policy
        pager = Pager(policy: policy, now: now)
        readAhead = ReadAhead(policy: policy)
        rowLimit = policy.rowLimit.map(RowLimit.init)
    }

    /// Goes up with each request and answer, so that edits can be put in order among them.
    var time: Int { pager.queue.lastID }

    /// Whether the work that was due at `time` has ended. What later changes have led to may be under way.
    func isSettled(since time: Int) -> Bool {
        let isOnlyReloading = refreshedAt > time && Lane.allCases.allSatisfy { !pager.isAwaited($0, of: .root) }
        let isCounted = live?.recounter.map { $0.hasCounted(since: time) } ?? true
        return isCounted && pager.busy.allSatisfy { $0 == .root && isOnlyReloading }
    }

    mutating func takeOrders() -> [LoadOrder] { exchange(&pager.queue.orders, with: []) }

    // MARK: The host's calls

    mutating func refresh(
        _ parent: ListID, _ urgency: LoadMachine.Urgency = .atOnce, from cursor: ListCursor? = nil,
        in draft: inout ListDraft
    ) {
        let query = pager.query(for: parent, in: draft)
        tell(parent, in: &draft) { $0.refresh(query, urgency, from: cursor) }
    }

    mutating func setQuery(_ query: Question, _ urgency: LoadMachine.Urgency, in draft: inout ListDraft) {
        guard let loading = draft.results.loading(of: .root) else { return }
        let isAnswered = loading.refresh.isLoading || (loading.hasLoaded && loading.refresh.failure == nil)
        guard query != draft.contents.query || !isAnswered || urgency == .atOnce else { return }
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

    // MARK: Answers and timers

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
        let results = draft.results
        let mayOverlap = rowLimit != nil || page.offsets != nil
        let arrival = LoadMachine.Arrival(
            continues: continues, isInDoubt: draft.overlay?.edits.all.allSatisfy(\.change.isUpdate) == false,
            loadedIndices: mayOverlap
                ? page.boxes.indices.filter { results.hasListed(page.boxes[$0], under: parent) } : [],
            approach: approach(with: page, answering: id, in: draft))
        tell(parent, in: &draft) { $0.take(page, for: id, arrival) }
        draft.settle()
        loadNearScreen(in: &draft)
    }

    /// How near a page brings the pages before it to the loaded rows, if they are read for newer rows or as a reload.
    private func approach(with page: ListSource.Page, answering id: Int, in draft: ListDraft) -> Approach? {
        guard let top = pager.top else { return nil }
        if let fetch = top.fetches[.prepend], fetch.id == id, fetch.purpose == .newerRows {
            return Approach(fetch.earlierPages.map(\.page) + [page], toRowsOf: draft, pageLimit: policy.emptyPageLimit)
        }
        let walk = top.walk
        guard top.fetches[.refresh]?.id == id, walk.isReload, walk.mayEnd(with: page) else { return nil }
        // Rows that are held do not show, so they cannot stand in for any that the reader has.
        let isInUse = policy.holdsNewRows ? { _ in true } : RowsInUse(in: draft, readAhead: readAhead).contains
        let pagesLeft = policy.emptyPageLimit - walk.extraPages
        return Approach(walk.answers.map(\.page) + [page], toRowsThat: isInUse, of: draft, pagesLeft: pagesLeft)
    }

    /// A stream cannot be asked, but its latest list is what it would say, and a newer one follows if there is any.
    private mutating func askStreamsAgain(in draft: inout ListDraft) {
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
    }

    // MARK: The end of a commit

    /// Acts on what the draft's record means for loading.
    mutating func catchUp(with draft: inout ListDraft) {
        draft.settle()
        dropAbandoned(in: &draft)
        // The changes that the pages of a failed refresh would need are not kept for its retry.
        for parent in pager.interrupted where live != nil || !draft.record.joined.isEmpty {
            tell(parent, in: &draft) { $0.discardRefreshPages() }
        }
        if !draft.record.joined.isEmpty {
            follow(draft.record.joined, since: draft.record.resultsBefore ?? draft.base.forest, in: &draft)
        }
        if draft.record.endedOutOfOrder { askStreamsAgain(in: &draft) }
        if draft.record.endedOutOfOrder || draft.record.endedSweep { askAgain(in: &draft) }
        repeat {
            let requests = exchange(&draft.record.requests, with: [])
            for request in requests { take(request, in: &draft) }
            expand(in: &draft)
            for case .children(let parent) in requests { loadIfWanted(parent, in: &draft) }
        } while !draft.record.requests.isEmpty
        if draft.contents.revision != draft.base.contents.revision {
            loadIfWanted(draft.forest.rowID(of: draft.contents.navigation.level), ifUnloaded: false, in: &draft)
        }
        if live != nil { catchUpWithFeeds(in: &draft) }
        let heldCount = draft.heldRows.count
        if exchange(&draft.contents.newRowCount, with: heldCount) != heldCount { draft.didChangeScreen = true }
        timeDraftWait(in: draft)
        pruneJournal(in: &draft)
        pager.queue.dispatch()
        draft.effects.released += exchange(&pager.queue.released, with: [])
    }

    /// Cancels the loads of the parents that have gone from the results, or whose children the host replaced.
    mutating func dropAbandoned(in draft: inout ListDraft) {
        for parent in exchange(&draft.record.abandoned, with: []) {
            guard parent == .root else {
                pager.drop(parent)
                rowLimit?.forget(parent)
                expander.finish(parent)
                continue
            }
            pager.dropAll()
            stopCounting()
            hasHostsRows = true
            forgetAnswer(in: &draft)
            rowLimit?.forgetAll()
            expander = Expander()
            // The host's own rows stand as the answer to whatever was being asked.
            draft.contents.answeredQuery = draft.contents.query
        }
    }

    private mutating func take(_ request: CommitRecord.Request, in draft: inout ListDraft) {
        switch request {
        case .query(let query): setQuery(query, .atOnce, in: &draft)
        case .expand(let request): expander.add(request)
        case .stopExpanding: expander = Expander()
        case .children: break
        }
    }

    /// Loads for a parent that the reader has open, if it has nothing to show or only old rows.
    private mutating func loadIfWanted(_ parent: ListID, ifUnloaded: Bool = true, in draft: inout ListDraft) {
        guard let slot = draft.forest.slot(ofParent: parent), slot == .root || draft.wantsChildren(of: slot) else {
            return
        }
        guard !pager.isAwaited(.refresh, of: parent) else { return }
        let loading = draft.contents.loads[slot]
        // Rows that a search or a filter hides count as rows here, because those never load.
        let isEmptied =
            loading.hasLoaded && !loading.isComplete
            && draft.contents.projection.source.tally(under: slot).rows == 0
            && !draft.contents.projection.mayHideRows(under: slot)
        let isDue =
            ifUnloaded && (pager.stale.contains(parent) || draft.results.loading(of: parent)?.hasLoaded == false)
        if isDue || isEmptied { load(isDue || loading.hasMore ? .append : .prepend, of: parent, in: &draft) }
    }

    mutating func loadNearScreen(in draft: inout ListDraft) {
        for edge in readAhead.takeEdgesToLoad(in: draft.contents, pager: pager) {
            load(edge.lane, of: edge.parent, in: &draft)
        }
    }

    /// Starts the loads that the expander has room for.
    private mutating func expand(in draft: inout ListDraft) {
        for parent in expander.active where !pager.busy.contains(parent) {
            // The reader pages through the top level, however far the list is opened.
            if parent == .root || !readOn(parent, in: &draft) { expander.finish(parent) }
        }
        while let parent = expander.activateNext() {
            if let slot = draft.forest.slot(of: parent) { draft.setFoldAlone(.open, of: slot) }
            if !readOn(parent, in: &draft) { expander.finish(parent) }
        }
    }

    /// Asks for the next page of a parent that is being expanded. Returns whether there is one to wait for.
    private mutating func readOn(_ parent: ListID, in draft: inout ListDraft) -> Bool {
        guard let loading = draft.results.loading(of: parent) else { return false }
        guard !loading.isLoading else { return true }
        guard loading.failure == nil, !loading.hasLoaded || loading.hasMore || pager.stale.contains(parent) else {
            return false
        }
        if let error = expander.stop(at: parent, in: &draft) {
            tell(parent, in: &draft) { $0.halt(with: error) }
        } else {
            load(.append, of: parent, in: &draft)
        }
        return pager.busy.contains(parent)
    }
}

extension ListContents {
    /// Parents in the order in which they arrived, so that requests come in the same order in every run.
    func inOrder(_ parents: [ListID]) -> [ListID] {
        parents.sorted { items.forest.slot(ofParent: $0) ?? .nowhere < items.forest.slot(ofParent: $1) ?? .nowhere }
    }
}
