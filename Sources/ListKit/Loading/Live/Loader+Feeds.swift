/// What the loader keeps for a list that follows feeds.
struct LiveState: Sendable {
    /// One for each feed, in the order of the source's.
    var feeds: [LiveRows]
    /// `nil` if the source gives no counts.
    var recounter: Recounter?
    /// How many rows a page of a source with a schema has.
    let pageSize: Int?
    /// The ends at which rows over the limit are dropped, in that order: away from where the last ones were added.
    var farEnds: [Lane] = []

    init?(_ source: ListSource?) {
        guard let source, !source.followings.isEmpty else { return nil }
        feeds = source.followings.map(LiveRows.init)
        recounter = source.queries?.count.map { _ in Recounter() }
        pageSize = source.queries?.pageSize
    }
}

// How a list follows its feeds. A *word* is what a feed, or the host, last said of one row.
extension Loader {
    /// Loads as many rows again as there are, once the loads under way have ended.
    mutating func invalidate(in draft: inout ListDraft) {
        send(.invalidate(rows: draft.truth.pagedRowCount + held.count), to: .root, in: &draft)
    }

    /// Takes in the events of the feed with this index.
    mutating func hear(_ events: [FeedEvent], from feed: Int, in draft: inout ListDraft) {
        let forest = draft.truth.items.forest
        var words: [LiveRows.Word] = []
        var needsReload = false
        for event in events {
            switch event {
            case .row(let news) where news.box != nil && live?.feeds[feed].following.knows.showsChanges == false:
                needsReload = true
            case .row(var news):
                news.mayBeNew = news.mayBeNew && forest.slot(of: news.id) == nil
                words.append(LiveRows.Word(news: news, time: time))
            case .invalidation: needsReload = true
            }
        }
        let outcome = take(words, from: feed, in: &draft)
        // The rows that a change is compared with are not those that a refresh will bring.
        let changesCounts = outcome.changesCounts || !pager.isIdle(.refresh, of: .root)
        if !words.isEmpty { noteChange(toCounts: changesCounts) }
        shift(by: outcome, in: &draft)
        if needsReload || outcome.needsReload { reloadForFeed(in: &draft) }

        guard outcome.drift != Drift() else { return }
        if outcome.drift.inserted > 0 { live?.farEnds = [.append, .prepend] }
        draft.settle()
        loadNearScreen(in: &draft)
    }

    private mutating func take(
        _ words: [LiveRows.Word], from feed: Int, asStrays: Bool = false, in draft: inout ListDraft
    ) -> LiveRows.Outcome {
        if !pager.busy.isEmpty || draft.pending != nil {
            live?.feeds[feed].remember(words, releasing: &draft.effects.released)
        }
        let addsRows = hasAnswer(in: draft)
        var outcome = LiveRows.Outcome()
        var words = words
        if policy.holdsNewRows, addsRows, !asStrays, let rows = live?.feeds[feed] {
            draft.effects.released.append(words.map { held[$0.news.id] })
            words = hold(words, of: rows, counting: &outcome, in: draft)
        }
        live?.feeds[feed].apply(words, asStrays: asStrays, addsRows: addsRows, to: &draft, counting: &outcome)
        return outcome
    }

    /// Whether the rows are an answer of the source's.
    private func hasAnswer(in draft: ListDraft) -> Bool {
        !hasHostsRows && draft.truth.loads.hasLoaded(.root)
    }

    private mutating func reloadForFeed(in draft: inout ListDraft) {
        if !hasHostsRows || pager.busy.contains(.root) { invalidate(in: &draft) }
    }

    /// Keeps offsets right, and a total that the source cannot be asked for.
    private mutating func shift(by outcome: LiveRows.Outcome, in draft: inout ListDraft) {
        guard live?.recounter == nil else { return }
        var drift = outcome.drift
        // A row that was not loaded may have been in a page that is on its way, before the first, or passed over.
        let passesOverRows = draft.contents.settings.leavesPart?(draft.contents.answeredQuery) ?? false
        if pager.busy.contains(.root) || draft.truth.loads[.root].hasPrevious || passesOverRows {
            drift.removed += outcome.unloadedRemovals
        }
        guard drift != Drift() else { return }
        let growth = outcome.drift.inserted - outcome.drift.removed
        send(.edited(drift, growth: growth, pendingSince: nil), to: .root, in: &draft)
    }

    // MARK: The host's edits

    /// Places the rows that the host has changed, where the list knows their order.
    ///
    /// - Returns: The changes that it did not take.
    mutating func place(_ changes: [RowChange], in draft: inout ListDraft) -> [RowChange] {
        guard let feeds = live?.feeds, !hasHostsRows else { return changes }
        var rest = changes
        for (index, feed) in feeds.enumerated() {
            let own = rest.filter { $0.namesWholeRow && feed.following.isAbout($0.id) }

            let forest = draft.truth.items.forest
            let words = own.map { change in
                let news = RowNews(id: change.id.ofModel, box: forest.slot(of: change.id).map { forest.items[$0] })
                return LiveRows.Word(news: news, time: time, isHosts: true)
            }
            if zip(own, words).contains(where: { feed.contradicts($1.news, pendingSince: $0.pendingSince) }) {
                reloadForFeed(in: &draft)
            }
            guard feed.placer(in: draft.contents).precedes != nil else { continue }
            rest.removeAll { feed.following.isAbout($0.id) }
            guard !own.isEmpty else { continue }
            var outcome = take(words, from: index, asStrays: true, in: &draft)
            outcome.unloadedRemovals = 0
            shift(by: outcome, in: &draft)
            noteChange(toCounts: true)
        }
        return rest
    }

    // MARK: Answers

    /// Corrects answers for `parent` by what the feeds have said since they were asked for.
    mutating func correct(
        _ answers: inout [Answer], under parent: ListID, at lane: Lane, answering question: Question,
        in draft: inout ListDraft
    ) {
        let refused = answers.flatMap(\.page.refused).map(\.id)
        if !refused.isEmpty {
            draft.report(ListError(.inconsistentSource, "The source gave rows that fail its `where`", ids: refused))
        }
        guard var live = live.take() else { return }
        defer { self.live = live }
        var pages = answers.map(\.page)
        for index in live.feeds.indices {
            let placer = live.feeds[index].placer(in: draft.contents, answering: question)
            // Children have no span, and nothing is added to them.
            var feed = live.feeds[index]
            let isUnsure = feed.correct(&pages, at: lane, askedAt: answers.askedAt, by: placer, in: draft.truth)
            if isUnsure, parent == .root {
                _ = pager.send(
                    .invalidate(
                        rows: pages.reduce(lane == .refresh ? 0 : draft.truth.pagedRowCount) { $0 + $1.boxes.count }),
                    to: .root, in: &draft)
            }
            if parent == .root { draft.effects.released.append(exchange(&live.feeds[index], with: feed)) }
        }
        draft.effects.released.append(answers)
        for index in answers.indices { answers[index].page = pages[index] }
        guard parent == .root else { return }
        // A reader who had the first rows keeps them through a refresh.
        let keepsFirstRows = lane == .refresh ? !draft.truth.loads[.root].hasPrevious : lane == .prepend
        live.farEnds = [keepsFirstRows ? .append : .prepend]
        if lane == .refresh {
            live.farEnds.append(keepsFirstRows ? .prepend : .append)
            live.recounter?.didCount(askedAt: answers.askedAt)
        }
        if lane != .refresh || answers.count > 1 { live.recounter?.didLoadPage() }
    }

    /// Puts in order the rows of a page that has just been added, if it lies among rows that were loaded before.
    mutating func placeRows(of answer: Answer, after before: ListContents, in draft: inout ListDraft) {
        for feed in live?.feeds ?? [] {
            guard let precedes = feed.placer(in: draft.contents).precedes else { continue }
            let ids = answer.page.boxes.map(\.id).filter(feed.following.isAbout)
            // The feed has yet to tell of the write that moved such a row.
            let overlaps = answer.isReread || ids.contains { before.items.forest.slot(of: $0) != nil }

            guard overlaps || before.settings.shape != nil else { continue }
            draft.editTruth { truth in
                let slots = overlaps ? ids.compactMap(truth.forest.slot(of:)) : []
                var strays = Set(slots)
                for slot in slots where strays.remove(slot) != nil { truth.place(slot, by: precedes, strays: strays) }
                truth.orderSections(by: precedes)
            }
        }
    }

    // MARK: The row limit

    /// The feed whose rows are in the order of their query, so that they can be cut at any row and not only by pages.
    func keysetFeed(in contents: ListContents, answering question: Question? = nil) -> (index: Int, terms: Terms)? {
        live?.feeds.enumerated().lazy.compactMap { index, feed in
            feed.placer(in: contents, answering: question).keyset.map { (index, $0) }
        }
        .first
    }

    /// Drops rows from one end, a page's worth at a time, while there are more than the limit.
    private mutating func cutFarRows(at lane: Lane, in draft: inout ListDraft) {
        guard let limit = policy.rowLimit, let size = live?.pageSize, draft.truth.pagedRowCount > max(limit, size),
            hasAnswer(in: draft), pager.isIdle(lane, of: .root), let (feed, terms) = keysetFeed(in: draft.contents)
        else { return }
        let forest = draft.truth.items.forest
        let order = terms.order
        var rows = draft.truth.pagedRows(under: .root).filter { terms.schema.describes(AnyListItem(forest.items[$0])) }
        if draft.contents.settings.shape != nil { rows.sort { order.precedes(forest.items[$0], forest.items[$1]) } }
        if lane == .prepend { rows.reverse() }
        while rows.count > max(limit, size) {
            let far = rows.suffix(size).map(forest.rowID(of:))
            let near = readAhead.nearRows(in: Frame(draft.contents))
            guard !RowLimit.isInUse(far, of: .root, at: lane, near: near, in: draft) else { return }
            rows.removeLast(size)
            drop(far, under: .root, in: &draft)
            draft.editTruth { $0.orderSections { order.precedes($0, $1) } }
            let edge = forest.items[rows[rows.count - 1]]
            if lane == .prepend {
                live?.feeds[feed].span.start = .at(edge)
            } else {
                live?.feeds[feed].span.end = .at(edge)
            }
            let cursor = QueryCursors(terms, text: draft.contents.answeredQuery.text).cursor(atFirstOf: [edge])
            send(.cut(at: lane, cursor), to: .root, in: &draft)
        }
    }

    // MARK: Counts

    private mutating func noteChange(toCounts changesCounts: Bool) {
        let time = time
        live?.recounter?.didHearChange(toCounts: changesCounts, at: time)
    }

    /// Takes the answer to a request for the counts alone, or `nil` for a failure.
    mutating func receiveCounts(_ page: ListSource.Page?, of id: Int, in draft: inout ListDraft) {
        _ = pager.queue.takeRequest(id, staysOpen: false)
        live?.recounter?.request = nil
        live?.recounter?.didCount(askedAt: id)
        // A reload has a status to show its failure in, and a back-off.
        guard let page else { return reloadForFeed(in: &draft) }
        send(.counted(total: page.totalCount, facets: page.facets), to: .root, in: &draft)
    }

    mutating func stopCounting() {
        live?.recounter?.stop()
        if let id = live?.recounter?.request.take() { pager.queue.cancel(id) }
    }

    // MARK: The end of a commit

    mutating func catchUpWithFeeds(in draft: inout ListDraft) {
        // The words that the pages of a failed refresh would need are not kept for its retry.
        for parent in pager.holding { send(.discardRefreshPages, to: parent, in: &draft) }
        for lane in live?.farEnds ?? [] { cutFarRows(at: lane, in: &draft) }
        forgetOldWords(in: &draft)
        countIfDue(in: &draft)
    }

    private mutating func forgetOldWords(in draft: inout ListDraft) {
        for index in live.map(\.feeds.indices) ?? 0..<0 {
            let count = live?.feeds[index].words.count ?? 0
            let isIdle = pager.busy.isEmpty && draft.pending == nil
            guard count > (isIdle ? 0 : FeedLog.limit) else { continue }
            let oldest = isIdle ? nil : [pager.oldestRequest, draft.pending?.log.oldest].compactMap { $0 }.min()
            if live?.feeds[index].forgetWords(before: oldest ?? .max, releasing: &draft.effects.released) == true {
                reloadForFeed(in: &draft)
            }
        }
    }

    private mutating func countIfDue(in draft: inout ListDraft) {
        guard !draft.truth.loads[.root].refresh.isLoading else {
            // The counts that a refresh brings are newer, and may be of another query.
            if let id = live?.recounter?.request.take() { pager.queue.cancel(id) }
            return
        }
        guard live?.recounter?.wantsRequest == true else { return }
        guard hasAnswer(in: draft) else { return stopCounting() }
        var request = PageRequest<ListCursor>(draft.contents.answeredQuery)
        request.counting = .alone
        pager.queue.lastID += 1
        pager.queue.add(RequestQueue.Request(parent: .root, page: request), id: time)
        live?.recounter?.request = pager.queue.lastID
    }
}

extension RowChange {
    /// Whether it says all that there is to know of its row: that the truth has its item, or that it has gone.
    fileprivate var namesWholeRow: Bool {
        switch kind {
        case .inserted, .updated, .moved, .removed, .removedUnloaded, .arrivedEarly: true
        case .restated, .forgotten, .updatedUnloaded: false
        }
    }
}

extension ListContents {
    /// How many rows the top level's pages have given. O(n) with sections, else O(1).
    fileprivate var pagedRowCount: Int {
        settings.shape?.addsHeaders == true
            ? pagedRows(under: .root).count : projection.source.tally(under: .root)[.all]
    }
}
