// What a machine does with the outcome of a request.
extension LoadMachine {
    /// What the machine cannot see of an answer's circumstances.
    struct Arrival: Sendable {
        /// The request is a stream, and may answer again.
        let continues: Bool
        /// How far the pages have come, if they are read for newer rows or as a reload.
        let approach: Approach?
        /// Edits are pending that may have added or removed rows on the server.
        var hasDoubtfulTotal: Bool = false
        /// Where in the page the rows are that an earlier page has listed, if the pages can overlap.
        var loadedIndices: [Int] = []
    }

    mutating func take(_ page: ListSource.Page, for id: Int, _ arrival: Arrival) {
        let isLaterList = stream?.id == id
        guard var fetch = takeFetch(id) else { return }
        clock += 1
        var askedAt = id
        if isLaterList {
            // A stream's later lists are asked for by no one, and are as new as anything that the list knows.
            (askedAt, fetch.drift, walk.isReload) = (clock, drift, true)
        }
        let onward = fetch.key.direction == .forward ? page.next : page.previous
        let bookmark = Bookmark(
            key: fetch.key, onward: onward, offsets: page.offsets, drift: fetch.drift)
        var answer = Answer(page: page, bookmark: bookmark, askedAt: askedAt)
        if arrival.hasDoubtfulTotal { answer.doubtfulAt = clock }
        guard fetch.lane != .refresh else {
            if arrival.continues { stream = fetch }
            return walkOn(after: answer, query: fetch.query, arrival.approach)
        }
        // The source's total may or may not count the edits that overlap its answer, so the list keeps its own.
        let isSure = bookmark.drift == drift && !arrival.hasDoubtfulTotal && id > cursors.countedAt
        if let total = page.totalCount, isSure || cursors.totalCount == nil { cursors.totalCount = total }
        if let approach = arrival.approach {
            readNewer(after: fetch.earlierPages + [answer], approach)
        } else if fetch.purpose == .overlap {
            takeOverlap(answer, at: fetch.lane, loadedIndices: arrival.loadedIndices)
        } else if !fetch.earlierPages.isEmpty || cursors.hasMoved(bookmark, at: fetch.lane) {
            let end = fetch.key.direction == .forward ? page.boxes.count - 1 : 0
            rejoin(after: fetch.earlierPages + [answer], at: fetch.lane, hasMet: arrival.loadedIndices.contains(end))
        } else {
            merge(answer, at: fetch.lane)
        }
    }

    /// The request that an answer is for, whose lane is then idle. A late answer finds none.
    private mutating func takeFetch(_ id: Int) -> Fetch? {
        if stream?.id == id { return stream.take() }
        return fetches.values.first { $0.id == id }.flatMap { fetches.removeValue(forKey: $0.lane) }
    }

    private mutating func merge(_ answer: Answer, at lane: Lane) {
        var answer = answer
        readAt[lane] = now
        if let cursor = cursors.pass(&answer, at: lane, drift: &drift) { block(lane, with: .repeated(cursor)) }
        commands.append(.rows(.merge(answer, at: lane)))
    }

    /// Follows a page that showed the reader nothing new with the next, up to the policy's limit.
    mutating func didMerge(_ answer: Answer, at lane: Lane, addedRows: Bool) {
        if addedRows { emptyPages = 0 } else if !answer.catchesUp { emptyPages += 1 }
        guard !addedRows || answer.isOverlap, status(lane) == .idle, let fetch = nextFetch(lane) else { return }
        if answer.catchesUp || emptyPages < policy.emptyPageLimit { return start(fetch) }
        block(lane, with: .emptyPages(emptyPages))
    }

    /// The outermost page has been read again. If none of its rows is loaded, others have shifted the offsets by more
    /// than a page, and it steps back. Past the last loaded page, only a reload can say where the rows are.
    private mutating func takeOverlap(_ answer: Answer, at lane: Lane, loadedIndices: [Int]) {
        guard let first = loadedIndices.first, let last = loadedIndices.last else {
            if cursors.offsets?.retreat(at: lane) == true, let further = nextFetch(lane) { return start(further) }
            beginRefresh(loadedQuery, .reload)
            deferred.insert(lane)
            return
        }
        var answer = answer
        // The reader has asked for the rows at that end, and not for those that have come among the loaded ones.
        answer.page.boxes = Array(lane == .append ? answer.page.boxes[first...] : answer.page.boxes[...last])
        (answer.isOverlap, answer.catchesUp) = (true, true)
        merge(answer, at: lane)
    }

    /// A dropped page that now ends elsewhere may leave a gap, so pages are collected until they meet the rows.
    private mutating func rejoin(after pages: [Answer], at lane: Lane, hasMet: Bool) {
        guard !hasMet, let last = pages.last?.bookmark, let onward = last.onward else {
            return merge(Answer(joining: pages), at: lane)
        }
        guard pages.count < policy.emptyPageLimit else { return block(lane, with: .emptyPages(pages.count)) }
        let key = PageKey(cursor: onward, direction: last.key.direction)
        start(Fetch(lane: lane, key: key, query: loadedQuery, drift: drift, earlierPages: pages))
    }

    /// Goes on towards the loaded rows from the first page. No row is added until they are reached.
    private mutating func readNewer(after pages: [Answer], _ approach: Approach) {
        var last: ListID?
        switch (approach, pages.last?.bookmark.onward) {
        case (.met(let id), _):
            last = id
        case (.onItsWay, let next?):
            var fetch = newerFetch()
            (fetch.key.cursor, fetch.earlierPages) = (next, pages)
            return start(fetch)
        case (.tooFar(let count), _?):
            return giveUp(newerFetch(), with: ListFailure(ListError.gap(after: count)), hasRows: true)
        case (_, nil):
            break
        }
        let joined = Answer(newer: pages, through: last)
        if joined.page.figures != Figures(), joined.askedAt > cursors.countedAt {
            cursors.figures = joined.page.figures
        }
        commands.append(.rows(.addNewer(joined)))
    }

    // MARK: Refreshing

    private mutating func walkOn(after answer: Answer, query: Question, _ approach: Approach?) {
        let stop = walk.add(answer, drift: &drift, emptyPageLimit: policy.emptyPageLimit)
        var next = walk.nextKey
        var gap: ListError?
        if case .onItsWay = approach { next = walk.readExtraPage() }
        if case .tooFar(let count) = approach { gap = .gap(after: count) }

        if let gap, walk.plan.reach == .cache || (walk.isReload && policy.holdsNewRows) {
            // The reader has asked that the screen not change under them.
            walk = RefreshWalk()
            return giveUp(firstFetch(query), with: ListFailure(gap), hasRows: true)
        }
        if let next {
            let onward = Fetch(lane: .refresh, key: next, query: query, drift: drift)
            guard let stop else { return start(onward) }
            guard walk.hasItems else { return giveUp(onward, with: ListFailure(stop), hasRows: hasLoaded) }
        }
        if walk.plan.origin != nil, !walk.hasItems {
            // The rows at the cursor have gone, and an empty page may have no cursor back to the others.
            walk = RefreshWalk(RefreshWalk.Plan(rows: walk.plan.rows), isReload: walk.isReload)
            return start(firstFetch(query))
        }
        endWalk(query: query, gap: gap, wasShifted: answer.bookmark.drift != drift)
        if let stop { block(.append, with: stop) }
    }

    private mutating func endWalk(query: Question, gap: ListError?, wasShifted: Bool) {
        let done = exchange(&walk, with: RefreshWalk())
        let replacement = Replacement(
            answers: done.answers, question: query, isNewQuery: query != loadedQuery, isFirstLoad: !hasLoaded,
            isReload: done.isReload, joinsCache: done.plan.reach == .cache, gap: gap)
        let ownTotal = wasShifted && !replacement.isNewQuery ? cursors.totalCount : nil
        cursors = done.cursors
        rowsBefore = done.answers.first?.rowsBefore
        cursors.totalCount = ownTotal ?? done.answers.compactMap(\.page.totalCount).last
        cursors.figures = done.firstAnswer?.page.figures ?? Figures()
        (hasLoaded, isStale, loadedQuery) = (true, false, query)
        emptyPages = 0
        readAt = [.append: now, .prepend: now]
        commands += [.rows(.swap(replacement)), .endRefresh]
    }

    // MARK: Failures

    /// `hasRows` says whether the parent has rows to keep showing.
    mutating func fail(_ id: Int, with failure: ListFailure, hasRows: Bool) {
        guard var fetch = takeFetch(id) else { return }
        guard failure.isRetryable, let backoff = policy.backoff, fetch.retries < backoff.retries else {
            return giveUp(fetch, with: failure, hasRows: hasRows)
        }
        fetch.retries += 1
        start(fetch, after: backoff.delay(beforeRetry: fetch.retries, atLeast: failure.retryAfter))
    }

    private mutating func block(_ lane: Lane, with error: ListError) {
        if let fetch = nextFetch(lane) { failures[lane] = (fetch, ListFailure(error)) }
    }

    private mutating func giveUp(_ fetch: Fetch, with failure: ListFailure, hasRows: Bool) {
        var fetch = fetch
        (fetch.earlierPages, fetch.retries) = ([], 0)
        failures[fetch.lane] = (fetch, failure)
        guard fetch.lane == .refresh else { return }
        let isNewQuery = fetch.query != loadedQuery
        // With no rows left to show, a retry is a first load again, and not an empty screen.
        if isNewQuery || !hasRows { forgetRows(answering: fetch.query) }
        if isNewQuery { commands.append(.rows(.clear)) }
        commands.append(.endRefresh)
    }
}
