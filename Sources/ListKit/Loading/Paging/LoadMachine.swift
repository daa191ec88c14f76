/// Decides what one parent asks its source for. An event goes in and commands come out; it touches nothing itself.
///
/// Each of its three lanes (refresh, append and prepend) is idle, waiting, running or failed. A request has a number
/// from the loader's clock, and an answer whose number no lane is running is late and is dropped. A refresh cancels the
/// other lanes and *walks*: it holds its pages until it has rows to show, so that the swap is one commit and never
/// flashes empty. A *background* refresh is one that the reader did not ask for: it waits for their loads, and keeps
/// their pages.
struct LoadMachine: Sendable {
    private enum Phase: Sendable {
        case idle
        /// In a debounce or a back-off.
        case waiting(Fetch)
        case running(Fetch)
        case failed(Fetch, ListFailure)

        var fetch: Fetch? {
            switch self {
            case .waiting(let fetch), .running(let fetch): fetch
            case .idle, .failed: nil
            }
        }

        var status: ListLoadStatus {
            switch self {
            case .idle: .idle
            case .waiting, .running: .loading
            case .failed(_, let failure): .failed(failure)
            }
        }

        var isIdle: Bool { if case .idle = self { true } else { false } }

        var heldSince: Int? { isIdle ? nil : fetch?.held.first?.askedAt }
    }

    /// How long the offsets of a page are trusted. After that, someone else may have removed or added rows before it.
    private static var offsetLifetime: Duration { .seconds(10) }

    private let policy: ListLoadPolicy
    private var phases: (refresh: Phase, append: Phase, prepend: Phase) = (.idle, .idle, .idle)
    private var hasLoaded: Bool
    private var isStale: Bool = false
    private var cursors: Cursors
    /// How many rows have been removed from the parent and inserted into it so far.
    private var drift: Drift = Drift()
    private var emptyPages: Int = 0
    /// Whether the last page may add nothing and still not count as empty.
    private var wasCatchingUp: Bool = false
    /// Whether it was read again, so that the reader has yet to get the page that they asked for.
    private var wasOverlap: Bool = false
    private var walk: RefreshWalk = RefreshWalk()
    /// A stream that has answered and is still open.
    private var stream: Fetch?
    /// The loads that were asked for while a background refresh ran, or the refresh while they did.
    private var deferred: Set<Lane> = []
    /// How many rows to read again, once an invalidation gets its turn.
    private var invalidRows: Int?
    /// The request that the counts came with, if they were asked for alone.
    private var countedAt: Int = 0
    /// The time of the event that it is handling, and when a page last came at each end.
    private var now: Duration = .zero
    private var readAt: [Lane: Duration] = [:]
    /// The query that the rows answer.
    private(set) var loadedQuery: Question

    /// A machine at rest, for rows that stand as `loading` says.
    init(_ loading: ListLoading, query: Question, policy: ListLoadPolicy) {
        self.policy = policy
        hasLoaded = loading.hasLoaded
        loadedQuery = query
        cursors = Cursors(loading)
    }

    // MARK: What it shows

    var loading: ListLoading {
        var loading = ListLoading()
        loading.refresh = phases.refresh.status
        loading.append = phases.append.status
        loading.prepend = phases.prepend.status
        loading.hasLoaded = hasLoaded
        loading.isStale = isStale
        let next = cursors.key(for: .append)
        let previous = cursors.key(for: .prepend)
        loading.hasMore = next != nil
        loading.hasPrevious = previous != nil
        loading.nextCursor = next?.cursor
        loading.previousCursor = previous?.cursor
        loading.totalCount = cursors.totalCount
        loading.facets = cursors.facets
        return loading
    }

    /// The ids of all that is waiting, running or streaming.
    var openIDs: [Int] { Lane.allCases.compactMap { self[$0].fetch?.id } + (stream.map { [$0.id] } ?? []) }

    /// When the oldest of the pages that it holds back was asked for.
    var heldSince: Int? {
        [walk.firstAnswer?.askedAt, phases.append.heldSince, phases.prepend.heldSince].lazy.compactMap { $0 }.min()
    }

    /// Whether a machine made from `loading` would serve as well as this one.
    var isAtRest: Bool {
        phases.refresh.isIdle && phases.append.isIdle && phases.prepend.isIdle && stream == nil
            && cursors.pageCount <= 1 && loading.isComplete
    }

    /// Whether a page of offsets has lately been added to others, or is about to be.
    func hasJustJoinedOffsets(at now: Duration) -> Bool {
        guard cursors.offsets != nil else { return false }
        let isRecent = readAt.values.contains { now - $0 <= Self.offsetLifetime }
        return loading.isLoading || (isRecent && cursors.pageCount + cursors.pagesBehind > 1)
    }

    func isIdle(_ lane: Lane) -> Bool { self[lane].isIdle }

    /// The pages that the request with this id follows, if it is one for newer rows.
    func newerPages(before id: Int) -> [Answer]? {
        phases.prepend.fetch.flatMap { $0.id == id && $0.purpose == .newerRows ? $0.held : nil }
    }

    /// The refresh that the request with this id is part of, if any.
    func refreshWalk(awaiting id: Int) -> RefreshWalk? { phases.refresh.fetch?.id == id ? walk : nil }

    /// Whether a caller that asked for `lane` has still to wait.
    func isAwaited(_ lane: Lane) -> Bool {
        let isRefreshing = phases.refresh.fetch != nil && !walk.isBackground
        return isRefreshing || (lane != .refresh && (self[lane].fetch != nil || deferred.contains(lane)))
    }

    // MARK: Events

    /// Takes one event. `clock` is the counter that numbers requests.
    mutating func handle(_ event: Event, at now: Duration, clock: inout Int) -> [Command] {
        self.now = now
        switch event {
        case .refresh(let query, let urgency, let origin):
            return refresh(query: query, urgency, from: origin, clock: &clock)
        case .invalidate(let rows):
            // A list that was never asked to load has nothing to be wrong about, and a stream keeps its own rows fresh.
            if hasLoaded || !phases.refresh.isIdle, stream == nil { invalidRows = rows }
        case .load(let lane): return load(lane, clock: &clock)
        case .loadNewer: return loadNewer(clock: &clock)
        case .seeded(let query, let hasRows):
            forgetRows(answering: query)
            isStale = hasRows
        case .retry: return retry(clock: &clock)
        case .cancel: return cancel()
        case .answer(let id, let page, let arrival): return take(page, for: id, arrival, clock: &clock)
        case .failure(let id, let failure, let hasRows):
            return takeRunning(id).map { fail($0, with: failure, hasRows: hasRows, clock: &clock) } ?? []
        case .waitEnded(let id):
            guard let fetch = Lane.allCases.compactMap({ self[$0].fetch }).first(where: { $0.id == id }) else {
                return []
            }
            return [start(fetch, clock: &clock)]
        case .streamEnded(let id):
            if stream?.id == id { stream = nil }
        case .merged(let lane, let addedRows): return goOn(lane, addedRows: addedRows, clock: &clock)
        case .dropped(let page, let lane):
            cursors.drop(page, at: lane, drift: drift)
        case .cut(let lane, let cursor): cursors.cut(at: lane, cursor)
        case .counted(let total, let facets, let askedAt):
            cursors.totalCount = total
            cursors.facets = facets
            countedAt = askedAt
        case .edited(let shift):
            drift.removed += shift.drift.removed
            drift.inserted += shift.drift.inserted
            cursors.follow(shift)
            walk.cursors.follow(shift)
        case .discardRefreshPages:
            guard case .failed(let fetch, let failure) = phases.refresh else { return [] }
            phases.refresh = .failed(firstFetch(query: fetch.query), failure)
            walk = RefreshWalk(walk.plan)
        case .halt(let failure):
            let fetch = hasLoaded ? nextFetch(.append) : firstFetch(query: loadedQuery)
            if let fetch, self[fetch.lane].isIdle { self[fetch.lane] = .failed(fetch, failure) }
        case .resume: return resume(clock: &clock)
        }
        return []
    }

    private mutating func refresh(query: Question, _ urgency: Urgency, from origin: ListCursor? = nil, clock: inout Int)
        -> [Command]
    {
        if urgency == .background {
            // A stream keeps its own rows fresh. Otherwise it waits for the reader's loads, and for the retry of a
            // failure.
            guard stream == nil else { return [] }
            guard !loading.isLoading, loading.failure == nil else {
                deferred.insert(.refresh)
                return []
            }
        }
        return beginRefresh(query: query, urgency, from: origin, clock: &clock)
    }

    private mutating func beginRefresh(
        query: Question, _ urgency: Urgency, from origin: ListCursor? = nil, clock: inout Int
    ) -> [Command] {
        let commands = openIDs.map(Command.cancel) + [.beginRefresh]
        phases = (.idle, .idle, .idle)
        stream = nil
        deferred = []
        let rows = invalidRows.take() ?? 0
        var plan = RefreshWalk.Plan(origin: origin)
        if urgency == .background {
            // With nothing loaded, it does what the refresh that failed was to do.
            plan = hasLoaded ? cursors.planToReadAgain(rows: rows) : RefreshWalk.Plan(origin: walk.plan.origin)
        } else if policy.refreshesAllPages, query == loadedQuery, origin == nil {
            plan = RefreshWalk.Plan(pages: cursors.pageCount, rows: rows)
        }
        walk = RefreshWalk(plan, isBackground: urgency == .background)
        var fetch = firstFetch(query: query)
        guard urgency == .debounced else { return commands + [start(fetch, clock: &clock)] }
        clock += 1
        fetch.id = clock
        phases.refresh = .waiting(fetch)
        return commands + [.debounce(id: fetch.id)]
    }

    private mutating func load(_ lane: Lane, clock: inout Int) -> [Command] {
        guard phases.refresh.fetch == nil else {
            if walk.isBackground { deferred.insert(lane) }
            return []
        }
        guard hasLoaded else { return phases.refresh.isIdle ? refresh(query: loadedQuery, .atOnce, clock: &clock) : [] }
        guard self[lane].isIdle, let fetch = nextFetch(lane) else { return [] }
        emptyPages = 0
        return [start(fetch, clock: &clock)]
    }

    private mutating func loadNewer(clock: inout Int) -> [Command] {
        // A refresh brings the newer rows too, and so does a stream.
        guard phases.refresh.fetch == nil else { return load(.prepend, clock: &clock) }
        guard stream == nil, phases.prepend.fetch == nil else { return [] }
        return [start(newerFetch(), clock: &clock)]
    }

    private mutating func resume(clock: inout Int) -> [Command] {
        guard !deferred.isEmpty || cursors.hasGap || invalidRows != nil, phases.refresh.fetch == nil else { return [] }
        var commands: [Command] = []
        for lane in [Lane.append, .prepend] where deferred.remove(lane) != nil { commands += load(lane, clock: &clock) }
        if cursors.hasGap, phases.append.isIdle, let fetch = nextFetch(.append) {
            commands.append(start(fetch, clock: &clock))
        }
        guard !loading.isLoading else { return commands }
        // Unlike a stream's refresh, an invalidation does not wait for a failure to be retried.
        if invalidRows != nil { return commands + beginRefresh(query: loadedQuery, .background, clock: &clock) }
        guard !deferred.isEmpty else { return commands }
        deferred = []
        return commands + refresh(query: loadedQuery, .background, clock: &clock)
    }

    private mutating func retry(clock: inout Int) -> [Command] {
        emptyPages = 0
        walk.emptyPages = 0
        if case .failed(let fetch, _) = phases.refresh {
            // Like any refresh, it ends the page loads that went on meanwhile.
            let commands = openIDs.map(Command.cancel) + (walk.answers.isEmpty ? [.beginRefresh] : [])
            phases = (.idle, .idle, .idle)
            walk.isBackground = false
            var again = walk.answers.isEmpty ? firstFetch(query: fetch.query) : fetch
            again.retries = 0
            return commands + [start(again, clock: &clock)]
        }
        return [Lane.append, .prepend].compactMap { lane in
            guard case .failed(let failed, _) = self[lane] else { return nil }
            self[lane] = .idle
            return (failed.purpose == .newerRows ? newerFetch() : nextFetch(lane)).map { start($0, clock: &clock) }
        }
    }

    /// Stops what is waiting or running. Failures stay, and so does a stream that has answered.
    private mutating func cancel() -> [Command] {
        var commands: [Command] = []
        for lane in Lane.allCases {
            guard let fetch = self[lane].fetch else { continue }
            commands.append(.cancel(id: fetch.id))
            self[lane] = .idle
            if lane == .refresh { walk = RefreshWalk() }
        }
        deferred = []
        invalidRows = nil
        return commands
    }

    // MARK: Requests

    private subscript(lane: Lane) -> Phase {
        get { lane == .refresh ? phases.refresh : lane == .append ? phases.append : phases.prepend }
        set {
            switch lane {
            case .refresh: phases.refresh = newValue
            case .append: phases.append = newValue
            case .prepend: phases.prepend = newValue
            }
        }
    }

    private func firstFetch(query: Question) -> Fetch {
        let origin = walk.plan.origin
        return Fetch(
            lane: .refresh, key: PageKey(cursor: origin), query: query, drift: drift,
            purpose: origin == nil ? .page : .startFromCursor)
    }

    private func newerFetch(from cursor: ListCursor? = nil, after held: [Answer] = []) -> Fetch {
        Fetch(
            lane: .prepend, key: PageKey(cursor: cursor), query: loadedQuery, drift: drift, held: held,
            purpose: .newerRows)
    }

    private func nextFetch(_ lane: Lane) -> Fetch? {
        guard let key = cursors.key(for: lane) else { return nil }
        let isOld = now - (readAt[lane] ?? now) > Self.offsetLifetime
        guard isOld, let offset = cursors.offsets?.outermostOffset(at: lane) else {
            return Fetch(lane: lane, key: key, query: loadedQuery, drift: drift)
        }
        let again = PageKey(cursor: ListCursor(offset), direction: lane.direction)
        return Fetch(lane: lane, key: again, query: loadedQuery, drift: drift, purpose: .overlap)
    }

    private mutating func start(_ fetch: Fetch, clock: inout Int) -> Command {
        var fetch = fetch
        clock += 1
        fetch.id = clock
        self[fetch.lane] = .running(fetch)
        return .start(fetch)
    }

    /// The request that an answer is for, whose lane is then idle. A late answer finds none.
    private mutating func takeRunning(_ id: Int) -> Fetch? {
        if stream?.id == id { return stream.take() }
        for lane in Lane.allCases {
            guard case .running(let fetch) = self[lane], fetch.id == id else { continue }
            self[lane] = .idle
            return fetch
        }
        return nil
    }

    // MARK: Answers

    private mutating func take(_ page: ListSource.Page, for id: Int, _ arrival: Arrival, clock: inout Int) -> [Command]
    {
        // A stream's later lists are asked for by no one, and are as new as anything that the list knows.
        let isLaterList = stream?.id == id
        guard let fetch = takeRunning(id) else { return [] }
        clock += 1
        let onward = fetch.key.direction == .forward ? page.next : page.previous
        let bookmark = Bookmark(
            key: fetch.key, onward: onward, offsets: page.offsets, drift: isLaterList ? drift : fetch.drift)
        var answer = Answer(page: page, bookmark: bookmark, askedAt: isLaterList ? clock : id)
        let doubtfulAt = arrival.isInDoubt ? clock : nil
        guard fetch.lane != .refresh else {
            if isLaterList { walk.isBackground = true }
            if arrival.continues { stream = fetch }
            return walkOn(after: answer, query: fetch.query, arrival.approach, doubtfulAt: doubtfulAt, clock: &clock)
        }
        // The source's total may or may not count the edits that overlap its answer, so the list keeps its own.
        let isSure = bookmark.drift == drift && !arrival.isInDoubt
        if cursors.totalCount == nil || (isSure && id > countedAt) {
            cursors.totalCount = page.totalCount ?? cursors.totalCount
        }
        if fetch.purpose == .overlap, !arrival.hasLoadedRow, let offsets = page.offsets,
            cursors.offsets?.retreat(from: offsets, at: fetch.lane) == true, let further = nextFetch(fetch.lane)
        {
            return [start(further, clock: &clock)]
        }
        if let approach = arrival.approach { return readOn(after: fetch.held + [answer], approach, clock: &clock) }
        // A dropped page that now ends elsewhere may leave a gap, so pages are read on and held until they meet the
        // rows.
        if !fetch.held.isEmpty || cursors.hasMoved(bookmark, at: fetch.lane) {
            let held = fetch.held + [answer]
            if let onward, !arrival.endsOnLoadedRow {
                guard held.count < policy.emptyPageLimit else {
                    block(fetch.lane, with: .emptyPages(held.count))
                    return []
                }
                let key = PageKey(cursor: onward, direction: fetch.key.direction)
                return [
                    start(
                        Fetch(lane: fetch.lane, key: key, query: fetch.query, drift: drift, held: held), clock: &clock)
                ]
            }
            answer = Answer(joining: held)
        }
        readAt[fetch.lane] = now
        wasOverlap = fetch.purpose == .overlap
        wasCatchingUp = wasOverlap
        switch cursors.pass(&answer, at: fetch.lane, drift: &drift, doubtfulAt: doubtfulAt) {
        case .advanced: break
        case .caughtUp: wasCatchingUp = true
        case .looped(let cursor): block(fetch.lane, with: .repeated(cursor))
        }
        return [.merge(answer, at: fetch.lane)]
    }

    /// Goes on towards the loaded rows from the first page. No row is added until they are reached.
    private mutating func readOn(after pages: [Answer], _ approach: Approach, clock: inout Int) -> [Command] {
        var last: ListID?
        switch (approach, pages.last?.bookmark.onward) {
        case (.met(let id), _): last = id
        case (.onItsWay, let next?): return [start(newerFetch(from: next, after: pages), clock: &clock)]
        case (.tooFar(let count), _?):
            return giveUp(newerFetch(), with: ListFailure(ListError.gap(after: count)), hasRows: true)
        case (_, nil): break
        }
        let joined = Answer(newer: pages, through: last)
        if !joined.page.facets.isEmpty, joined.askedAt > countedAt { cursors.facets = joined.page.facets }
        return [.addNewer(joined)]
    }

    private mutating func walkOn(
        after answer: Answer, query: Question, _ approach: Approach?, doubtfulAt: Int?, clock: inout Int
    )
        -> [Command]
    {
        let stop = walk.add(answer, drift: &drift, doubtfulAt: doubtfulAt, emptyPageLimit: policy.emptyPageLimit)
        var next = walk.nextKey
        var gap: ListError?
        switch approach {
        case .onItsWay:
            walk.extraPages += 1
            next = walk.onwardKey
        case .tooFar(let count) where policy.holdsNewRows:
            // The reader has asked that the screen not change under them.
            walk = RefreshWalk()
            return giveUp(firstFetch(query: query), with: ListFailure(ListError.gap(after: count)), hasRows: true)
        case .tooFar(let count): gap = .gap(after: count)
        case .met, nil: break
        }
        if let next {
            let onward = Fetch(lane: .refresh, key: next, query: query, drift: drift)
            guard let stop else { return [start(onward, clock: &clock)] }
            guard walk.hasItems else { return giveUp(onward, with: ListFailure(stop), hasRows: hasLoaded) }
        }
        if walk.plan.origin != nil, !walk.hasItems {
            // The rows at the cursor have gone, and an empty page may have no cursor back to the others.
            walk = RefreshWalk(RefreshWalk.Plan(rows: walk.plan.rows), isBackground: walk.isBackground)
            return [start(firstFetch(query: query), clock: &clock)]
        }
        let done = exchange(&walk, with: RefreshWalk())
        let replacement = Replacement(
            answers: done.answers, question: query, isNewQuery: query != loadedQuery, isFirstLoad: !hasLoaded,
            isBackground: done.isBackground, gap: gap)
        let ownTotal = replacement.isNewQuery || answer.bookmark.drift == drift ? nil : cursors.totalCount
        cursors = done.cursors
        cursors.totalCount = ownTotal ?? done.answers.compactMap(\.page.totalCount).last
        cursors.facets = done.firstAnswer?.page.facets ?? [:]
        hasLoaded = true
        isStale = false
        loadedQuery = query
        emptyPages = 0
        wasCatchingUp = false
        wasOverlap = false
        readAt = [.append: now, .prepend: now]
        if let stop { block(.append, with: stop) }
        return [.swap(replacement), .endRefresh]
    }

    /// Follows a page that showed the reader nothing new with the next, up to the policy's limit.
    private mutating func goOn(_ lane: Lane, addedRows: Bool, clock: inout Int) -> [Command] {
        emptyPages = addedRows ? 0 : wasCatchingUp ? emptyPages : emptyPages + 1
        guard !addedRows || wasOverlap, self[lane].isIdle, let fetch = nextFetch(lane) else { return [] }
        guard emptyPages >= policy.emptyPageLimit, !wasCatchingUp else { return [start(fetch, clock: &clock)] }
        block(lane, with: .emptyPages(emptyPages))
        return []
    }

    private mutating func block(_ lane: Lane, with error: ListError) {
        if let fetch = nextFetch(lane) { self[lane] = .failed(fetch, ListFailure(error)) }
    }

    private mutating func fail(_ fetch: Fetch, with failure: ListFailure, hasRows: Bool, clock: inout Int) -> [Command]
    {
        guard failure.isRetryable, fetch.retries < policy.backoff?.retries ?? 0 else {
            return giveUp(fetch, with: failure, hasRows: hasRows)
        }
        var again = fetch
        clock += 1
        again.id = clock
        again.retries += 1
        self[fetch.lane] = .waiting(again)
        return [.backOff(id: again.id, retry: again.retries, atLeast: failure.retryAfter)]
    }

    private mutating func giveUp(_ fetch: Fetch, with failure: ListFailure, hasRows: Bool) -> [Command] {
        var fetch = fetch
        fetch.held = []
        self[fetch.lane] = .failed(fetch, failure)
        guard fetch.lane == .refresh else { return [] }
        let isNewQuery = fetch.query != loadedQuery
        // With no rows left to show, a retry is a first load again, and not an empty screen.
        if isNewQuery || !hasRows { forgetRows(answering: fetch.query) }
        return isNewQuery ? [.clearRows, .endRefresh] : [.endRefresh]
    }

    private mutating func forgetRows(answering query: Question) {
        hasLoaded = false
        isStale = false
        loadedQuery = query
        cursors = Cursors()
    }
}
