/// Decides what one parent asks its source for. Its methods are events, and it answers them with `commands`; it touches
/// nothing itself.
///
/// Each of its three lanes (refresh, append and prepend) is idle, loading or failed. A request has a number from the
/// loader's clock, and an answer whose number no lane has is late and is dropped. A refresh cancels the other lanes and
/// *walks*: it collects pages until it has rows to show, so that the swap is one commit and never flashes empty. A
/// *reload* is a refresh that the reader did not ask for: it waits for their loads, and reads their pages again.
struct LoadMachine: Sendable {
    /// A request, or the wait before one.
    struct Fetch: Sendable {
        enum Purpose: Sendable {
            case page
            /// The first page of a refresh that starts in the middle.
            case startFromCursor
            /// One of the pages from the first on, which are read until they meet the loaded rows.
            case newerRows
            /// The outermost loaded page, read again to see whether others have shifted its offsets.
            case overlap
        }

        var id: Int = 0
        let lane: Lane
        var key: PageKey
        let query: Question
        /// How many times back-off has tried it again.
        var retries: Int = 0
        /// How many of the parent's rows had been removed and inserted when the key was worked out.
        var drift: Drift
        /// The pages read so far on the way to the loaded rows.
        var earlierPages: [Answer] = []
        var purpose: Purpose = .page
    }

    enum Urgency: Sendable {
        case atOnce, debounced, reload
    }

    enum Command: Sendable {
        case start(Fetch)
        case wait(id: Int, Duration)
        case cancel(id: Int)
        case beginRefresh
        case endRefresh
        case rows(RowCommand)
    }

    enum RowCommand: Sendable {
        case swap(Replacement)
        case merge(Answer, at: Lane)
        /// The pages from the first up to the loaded rows, as one.
        case addNewer(Answer)
        /// The rows answer another query, and must go.
        case clear
    }

    /// How long the offsets of a page are trusted. After that, someone else may have removed or added rows before it.
    private static var offsetLifetime: Duration { .seconds(10) }

    let policy: ListLoadPolicy
    /// The loader's counter and the list's time, which the pager sets before each event.
    var clock: Int = 0
    var now: Duration = .zero
    var commands: [Command] = []

    var fetches: [Lane: Fetch] = [:]
    var failures: [Lane: (fetch: Fetch, failure: ListFailure)] = [:]
    /// A stream that has answered and is still open.
    var stream: Fetch?
    var walk: RefreshWalk = RefreshWalk()
    /// The loads that were asked for while a reload ran, or the reload while they did.
    var deferred: Set<Lane> = []
    /// How many rows to read again, once an invalidation gets its turn.
    private var invalidRows: Int?

    /// The query that the rows answer.
    var loadedQuery: Question
    var hasLoaded: Bool
    var isStale: Bool = false
    var cursors: Cursors
    /// How many rows have been removed from the parent and inserted into it so far.
    var drift: Drift = Drift()
    var emptyPages: Int = 0
    /// When a page last came at each end.
    var readAt: [Lane: Duration] = [:]
    /// Whether the list counts from the top, which the pager sets too. A refresh then starts where the rows are.
    var keepsPosition: Bool = false
    /// How many rows lie before the first, while any do and that is known.
    var rowsBefore: Int?
    /// Where the last refresh began if it was a seek, until the rows on screen are loaded.
    var lastSeek: Int?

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
        (loading.refresh, loading.append, loading.prepend) = (status(.refresh), status(.append), status(.prepend))
        loading.hasLoaded = hasLoaded
        loading.isStale = isStale
        let (next, previous) = (cursors.key(for: .append), cursors.key(for: .prepend))
        (loading.hasMore, loading.nextCursor) = (next != nil, next?.cursor)
        (loading.hasPrevious, loading.previousCursor) = (previous != nil, previous?.cursor)
        loading.totalCount = cursors.totalCount
        loading.figures = cursors.figures
        loading.rowsBefore = position
        return loading
    }

    func status(_ lane: Lane) -> ListLoadStatus {
        if let failure = failures[lane]?.failure { return .failed(failure) }
        return fetches[lane] == nil ? .idle : .loading
    }

    /// The ids of all that is waiting, running or streaming.
    var openIDs: [Int] { (Lane.allCases.map { fetches[$0] } + [stream]).compactMap { $0?.id } }

    /// When the oldest of the pages that it has collected was asked for.
    var collectingSince: Int? {
        (fetches.values.map(\.earlierPages.first) + [walk.firstAnswer]).compactMap { $0?.askedAt }.min()
    }

    /// Whether a machine made from `loading` would serve as well as this one.
    var isAtRest: Bool { openIDs.isEmpty && failures.isEmpty && cursors.pageCount <= 1 && loading.isComplete }

    /// Whether a caller that asked for `lane` has still to wait.
    func isAwaited(_ lane: Lane) -> Bool {
        if fetches[.refresh] != nil, !walk.isReload { return true }
        guard lane != .refresh else { return false }
        return fetches[lane] != nil || deferred.contains(lane)
    }

    /// Whether a page of offsets has lately been added to others, or is about to be.
    func hasJustJoinedOffsets(at now: Duration) -> Bool {
        guard cursors.offsets != nil else { return false }
        guard fetches.isEmpty else { return true }
        return cursors.pageCount + cursors.pagesBehind > 1 && readAt.values.contains { now - $0 <= Self.offsetLifetime }
    }

    // MARK: What the host asks for

    /// `origin` is where to start, if not at the first page.
    mutating func refresh(
        _ query: Question, _ urgency: Urgency, from origin: ListCursor? = nil, reach: RefreshWalk.Reach? = nil
    ) {
        guard urgency == .reload else {
            beginRefresh(query, urgency, from: origin)
            // The rows may answer another query, or lie any distance from the first page.
            if query == loadedQuery, !cursors.startsInMiddle, position ?? 0 == 0 { walk.plan.reach = reach }
            return
        }
        // A stream keeps its own rows fresh.
        guard stream == nil else { return }
        if fetches.isEmpty, failures.isEmpty { beginRefresh(query, .reload) } else { deferred.insert(.refresh) }
    }

    /// The rows may be out of date. A reload is to read at least this many again.
    mutating func invalidate(rows: Int) {
        // A list that was never asked to load has nothing to be wrong about.
        let wasAsked = hasLoaded || status(.refresh) != .idle
        if wasAsked, stream == nil { invalidRows = rows }
    }

    mutating func load(_ lane: Lane) {
        if fetches[.refresh] != nil {
            if walk.isReload { deferred.insert(lane) }
        } else if !hasLoaded {
            if failures[.refresh] == nil { beginRefresh(loadedQuery, .atOnce) }
        } else if status(lane) == .idle, let fetch = nextFetch(lane) {
            emptyPages = 0
            start(fetch)
        }
    }

    mutating func loadNewer() {
        // A refresh brings the newer rows too, and so does a stream.
        guard fetches[.refresh] == nil else { return load(.prepend) }
        if stream == nil, fetches[.prepend] == nil { start(newerFetch()) }
    }

    mutating func retry() {
        emptyPages = 0
        walk.emptyPages = 0
        guard let failed = failures[.refresh]?.fetch else {
            for lane in [Lane.append, .prepend] {
                guard let failed = failures.removeValue(forKey: lane)?.fetch else { continue }
                if let again = failed.purpose == .newerRows ? newerFetch() : nextFetch(lane) { start(again) }
            }
            return
        }
        // Like any refresh, it ends the page loads that went on meanwhile.
        stopEverything()
        walk.isReload = false
        guard walk.answers.isEmpty else { return start(failed) }
        commands.append(.beginRefresh)
        start(firstFetch(failed.query))
    }

    /// Stops what is waiting or running. Failures stay, and so does a stream that has answered.
    mutating func cancel() {
        if fetches[.refresh] != nil { walk = RefreshWalk() }
        commands += Lane.allCases.compactMap { fetches.removeValue(forKey: $0) }.map { .cancel(id: $0.id) }
        (deferred, invalidRows, lastSeek) = ([], nil, nil)
    }

    // MARK: What has happened to the rows

    /// They are now a cache's, or none, and no answer to `query`.
    mutating func forgetRows(answering query: Question, areCached: Bool = false) {
        hasLoaded = false
        isStale = areCached
        loadedQuery = query
        cursors = Cursors()
    }

    mutating func follow(_ shift: Shift) {
        drift.removed += shift.drift.removed
        drift.inserted += shift.drift.inserted
        cursors.follow(shift)
        walk.cursors.follow(shift)
    }

    /// The pages that a failed refresh has collected are out of date, so a retry has to start again.
    mutating func discardRefreshPages() {
        if failures[.refresh] != nil { walk = RefreshWalk(walk.plan) }
    }

    /// What would load next must not.
    mutating func halt(with error: ListError) {
        guard let fetch = hasLoaded ? nextFetch(.append) : firstFetch(loadedQuery) else { return }
        if status(fetch.lane) == .idle { failures[fetch.lane] = (fetch, ListFailure(error)) }
    }

    /// Every command has been carried out, so what was put off may start.
    mutating func resume() {
        guard fetches[.refresh] == nil else { return }
        for lane in [Lane.append, .prepend] where deferred.remove(lane) != nil { load(lane) }
        if cursors.hasGap, status(.append) == .idle, let fetch = nextFetch(.append) { start(fetch) }
        guard fetches.isEmpty else { return }
        // Unlike the reload of a stream's child, an invalidation does not wait for a failure to be retried.
        if invalidRows != nil { return beginRefresh(loadedQuery, .reload) }
        if deferred.remove(.refresh) != nil { refresh(loadedQuery, .reload) }
    }

    // MARK: Requests

    mutating func beginRefresh(_ query: Question, _ urgency: Urgency, from origin: ListCursor? = nil) {
        let rows = invalidRows ?? 0
        var plan = RefreshWalk.Plan(origin: origin)
        if origin == nil, query == loadedQuery, let position, position > 0 || urgency == .reload {
            plan = planToRead(position..<position + rows)
        } else if urgency == .reload {
            // With nothing loaded, it does what the refresh that failed was to do.
            plan = hasLoaded ? cursors.planToReadAgain(rows: rows) : RefreshWalk.Plan(origin: walk.plan.origin)
        } else if policy.refreshesAllPages, query == loadedQuery, origin == nil {
            plan = RefreshWalk.Plan(pages: cursors.pageCount, rows: rows)
        }
        beginWalk(plan, for: query, urgency)
    }

    mutating func beginWalk(_ plan: RefreshWalk.Plan, for query: Question, _ urgency: Urgency) {
        stopEverything()
        commands.append(.beginRefresh)
        (deferred, invalidRows, lastSeek) = ([], nil, nil)
        walk = RefreshWalk(plan, isReload: urgency == .reload)
        start(firstFetch(query), after: urgency == .debounced ? policy.debounce : nil)
    }

    private mutating func stopEverything() {
        commands += openIDs.map(Command.cancel)
        (fetches, failures, stream) = ([:], [:], nil)
    }

    func firstFetch(_ query: Question) -> Fetch {
        var fetch = Fetch(lane: .refresh, key: PageKey(cursor: walk.plan.origin), query: query, drift: drift)
        if walk.plan.origin != nil { fetch.purpose = .startFromCursor }
        return fetch
    }

    func newerFetch() -> Fetch {
        Fetch(lane: .prepend, key: PageKey(), query: loadedQuery, drift: drift, purpose: .newerRows)
    }

    func nextFetch(_ lane: Lane) -> Fetch? {
        guard let key = cursors.key(for: lane) else { return nil }
        var fetch = Fetch(lane: lane, key: key, query: loadedQuery, drift: drift)
        if let readAt = readAt[lane], now - readAt > Self.offsetLifetime,
            let offset = cursors.offsets?.outermost(at: lane)
        {
            fetch.key.cursor = ListCursor(offset)
            fetch.purpose = .overlap
        }
        return fetch
    }

    mutating func start(_ fetch: Fetch, after delay: Duration? = nil) {
        var fetch = fetch
        clock += 1
        fetch.id = clock
        fetches[fetch.lane] = fetch
        failures[fetch.lane] = nil
        commands.append(delay.map { .wait(id: fetch.id, $0) } ?? .start(fetch))
    }

    mutating func endWait(_ id: Int) {
        if let fetch = fetches.values.first(where: { $0.id == id }) { start(fetch) }
    }
}
