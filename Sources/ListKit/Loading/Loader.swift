/// All the loading of one list, as a plain value. It joins up these parts:
///
/// - `Pager` has a machine for each parent, which decides what to ask for, and the queue of requests.
/// - `Journal` has the changes that an answer in flight is older than.
/// - `ReadAhead` says which pages the screen is near, and `RowLimit` which far ones to drop.
/// - `Expander` says which lazy parents to open next.
/// - `LiveState` says where a feed's rows belong, and when to ask for the counts again.
/// - `RecentAnswers` has the rows of earlier questions, for when one is asked again and fails.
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
    var recentAnswers: RecentAnswers = RecentAnswers()
    var draftTimer: Int?
    /// When the top-level rows were last asked for from the start, and last said to be out of date.
    var refreshedAt: Int = 0
    var invalidatedAt: Int?
    /// Whether a reload that was due has been cancelled. It starts again when the list is next used.
    var owesReload: Bool = false
    /// Whether the host has replaced the source's top-level rows, as at a sign-out.
    var hasHostsRows: Bool = false

    init(policy: ListLoadPolicy, source: ListSource? = nil, now: @escaping @Sendable () -> Duration = { .zero }) {
        live = LiveState(source)
        self.policy = policy
        pager = Pager(policy: policy, hidesReloads: source?.pollInterval != nil, now: now)
        readAhead = ReadAhead(policy: policy)
        rowLimit = policy.rowLimit.map(RowLimit.init)
    }

    /// Goes up with each request and answer, so that edits can be put in order among them.
    var time: Int { pager.queue.lastID }

    /// Whether the work that was due at `time` has ended. What later changes have led to may be under way.
    func isSettled(since time: Int) -> Bool {
        guard live?.recounter?.hasCounted(since: time) != false else { return false }
        guard pager.busy == [.root] else { return pager.busy.isEmpty }
        return refreshedAt > time && !Lane.allCases.contains { pager.isAwaited($0, of: .root) }
    }

    mutating func takeOrders() -> [LoadOrder] { exchange(&pager.queue.orders, with: []) }

    /// Acts on what the draft's record means for loading.
    mutating func catchUp(with draft: inout ListDraft) {
        draft.settle()
        dropAbandoned(in: &draft)
        takeEndedEdits(in: &draft)
        repeat {
            let requests = exchange(&draft.record.requests, with: [])
            for request in requests { take(request, in: &draft) }
            expand(in: &draft)
            for case .children(let parent) in requests { loadIfWanted(parent, in: &draft) }
        } while !draft.record.requests.isEmpty
        if draft.contents.revision != draft.base.contents.revision {
            loadIfWanted(draft.forest.rowID(of: draft.contents.navigation.level), ifUnloaded: false, in: &draft)
        }
        if draft.contents.countsFromTop { followRearranging(in: &draft) }
        if live != nil { catchUpWithFeeds(in: &draft) }
        let heldCount = draft.heldRows.count
        if exchange(&draft.contents.newRowCount, with: heldCount) != heldCount { draft.didChangeScreen = true }
        showPendingCounts(in: &draft)
        timeDraftWait(in: draft)
        pruneJournal(in: &draft)
        pager.queue.dispatch()
        checkInvariants(of: draft)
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
            draft.effects.released.append(exchange(&recentAnswers, with: RecentAnswers()))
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
        let hasNoFreshRows = pager.stale.contains(parent) || draft.results.loading(of: parent)?.hasLoaded == false
        if ifUnloaded, hasNoFreshRows { return load(.append, of: parent, in: &draft) }
        // Rows that a search or a filter hides count as rows here, because those never load.
        let projection = draft.contents.projection
        guard loading.hasLoaded, !loading.isComplete, projection.source.tally(under: slot).rows == 0,
            !projection.mayHideRows(under: slot)
        else { return }
        load(loading.hasMore ? .append : .prepend, of: parent, in: &draft)
    }

    mutating func loadNearScreen(in draft: inout ListDraft) {
        if draft.contents.countsFromTop, seekIfFar(in: &draft) { return }
        for edge in readAhead.takeEdgesToLoad(in: draft.contents, pager: pager) {
            load(edge.lane, of: edge.parent, in: &draft)
        }
    }
}

extension ListContents {
    /// Parents in the order in which they arrived, so that requests come in the same order in every run.
    func inOrder(_ parents: [ListID]) -> [ListID] {
        parents.map { (id: $0, slot: items.forest.slot(ofParent: $0) ?? .nowhere) }.sorted { $0.slot < $1.slot }.map(
            \.id)
    }
}
