/// What the loader keeps for a list that follows feeds.
struct LiveState: Sendable {
    let followings: [Following]
    /// One for each feed, while the rows are an answer of the source's.
    var placers: [Placer] = []
    /// `nil` if the source gives no counts.
    var recounter: Recounter?
    /// How many rows a page of a source with a schema has.
    let pageSize: Int?
    /// The ends at which rows over the limit are dropped, in that order: away from where the last ones were added.
    var farEnds: [Lane] = []
    var obstacles: [Lane: Obstacle] = [:]
    /// That of the first placer, with no bounds.
    var interest: FeedInterest = FeedInterest()
    /// The loaded rows that the host has changed and the feed has not. The source may have another version.
    var editedRows: Set<ListID> = []
    /// When the host last edited the results, unless a refresh has been asked for and has landed since.
    var editedAt: Int?

    init?(_ source: ListSource?) {
        guard let source, !source.followings.isEmpty else { return nil }
        followings = source.followings
        recounter = source.queries?.count.map { _ in Recounter() }
        pageSize = source.queries?.pageSize
    }

    /// Starts again from the pages of a refresh, which are about to replace `results`.
    mutating func begin(_ replacement: Replacement, in results: ListContents) {
        placers = followings.map { Placer($0, answering: replacement.question, settings: results.settings) }
        interest = Self.interest(of: placers[0], answering: replacement.question, isCounted: recounter != nil)
        if editedAt ?? .max < replacement.answers.askedAt { (editedAt, editedRows) = (nil, []) }
        for (index, answer) in replacement.answers.enumerated() {
            add(answer.page, at: index == 0 ? .refresh : .append)
        }
        recounter?.didCount(askedAt: replacement.answers.askedAt)
        // A reader who had the first rows keeps them.
        farEnds = results.loads[.root].hasPrevious ? [.prepend, .append] : [.append, .prepend]
    }

    mutating func didEdit(_ rows: [ListID], at time: Int) {
        editedRows.formUnion(rows)
        editedAt = time
        recounter?.didChangeRows(keepingCounts: false, at: time)
    }

    /// `keepingCounts` says whether the loaded rows show that a feed's changes leave the counts as they are.
    mutating func didHear(of rows: [ListID], keepingCounts: Bool, at time: Int) {
        let wereEdited = rows.compactMap { editedRows.remove($0) }
        recounter?.didChangeRows(keepingCounts: keepingCounts && wereEdited.isEmpty, at: time)
    }

    /// Forgets the edits of rows that are no longer loaded, as a change of such a row is always counted.
    mutating func forgetEdits(ofRowsNotIn forest: Forest) {
        if editedRows.count > 2 * forest.count { editedRows = editedRows.filter { forest.slot(of: $0) != nil } }
    }

    mutating func add(_ page: ListSource.Page, at lane: Lane) {
        for index in placers.indices { placers[index].widenSpan(by: page, at: lane) }
        obstacles = [:]
        guard lane != .refresh else { return }
        farEnds = [lane.opposite]
        recounter?.didLoadPage()
    }
}

extension Loader {
    /// One for each feed. While the rows are a cache's or the host's own, they add none.
    func placers(in draft: ListDraft) -> [Placer] {
        guard let live else { return [] }
        guard live.placers.isEmpty else { return live.placers }
        return live.followings.map {
            Placer($0, answering: draft.contents.answeredQuery, settings: draft.contents.settings, addsRows: false)
        }
    }

    mutating func catchUpWithFeeds(in draft: inout ListDraft) {
        if !draft.results.loads.hasLoaded(.root), live?.placers.isEmpty == false { forgetAnswer(in: &draft) }
        for lane in live?.farEnds ?? [] { cutFarRows(at: lane, in: &draft) }
        live?.forgetEdits(ofRowsNotIn: draft.results.items.forest)
        countIfDue(in: &draft)
    }

    /// Takes the answer to a request for the counts alone, or `nil` for a failure.
    mutating func receiveCounts(_ page: ListSource.Page?, of id: Int, in draft: inout ListDraft) {
        _ = pager.queue.takeRequest(id)
        live?.recounter?.request = nil
        live?.recounter?.didCount(askedAt: id)
        // A reload has a status to show its failure in, and a back-off.
        guard let page else { return askAgain(in: &draft) }
        tell(.root, in: &draft) { machine in
            (machine.cursors.totalCount, machine.cursors.figures) = (page.totalCount, page.figures)
            machine.cursors.countedAt = id
        }
    }

    /// A total that only follows the loaded rows misses what a feed says of the others, until none is left to load.
    mutating func countRowsIfComplete(in draft: inout ListDraft) {
        guard let live, live.recounter == nil, let loading = pager.top?.loading else { return }
        guard loading.isComplete, loading.totalCount != nil else { return }
        pager.tell(.root, in: &draft) { [count = draft.results.pagedRowCount] in $0.cursors.totalCount = count }
    }

    mutating func showPendingCounts(in draft: inout ListDraft) {
        let ofOverlay = draft.overlay?.counts ?? CountChanges()
        let counts = live?.recounter?.withUncounted(ofOverlay) ?? ofOverlay
        guard counts != draft.contents.pendingCounts ?? CountChanges() else { return }
        draft.contents.pendingCounts = counts
        draft.didChangeScreen = true
    }

    mutating func stopCounting() {
        live?.recounter?.stop()
        if let id = live?.recounter?.request.take() { pager.queue.cancel(id) }
    }

    private mutating func countIfDue(in draft: inout ListDraft) {
        guard !draft.results.loads[.root].refresh.isLoading else {
            // The counts that a refresh brings are newer, and may be of another query.
            if let id = live?.recounter?.request.take() { pager.queue.cancel(id) }
            return
        }
        guard live?.recounter?.wantsRequest == true else { return }
        guard live?.placers.isEmpty == false else { return stopCounting() }
        var request = PageRequest<ListCursor>(draft.contents.answeredQuery)
        request.counting = .alone
        pager.queue.lastID += 1
        pager.queue.add(RequestQueue.Request(parent: .root, page: request), id: time)
        live?.recounter?.request = pager.queue.lastID
    }
}
