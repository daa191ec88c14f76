import ListKitTesting
import TestSupport

/// One seeded run of a live list with every feature at once. When all has ended, the list must show a stretch of what
/// its query gives afresh, with its counts, and paging must lead to the rest.
final class EverythingRun {
    struct Fault: Error {
        let text: String
    }

    /// An optimistic edit that has yet to get its reply.
    struct Call {
        let name: String
        let reply: AsyncStream<Job?>.Continuation
        /// Makes the edit on the server. It is `nil` once that is done, or if the server will refuse it.
        var perform: (() -> Job?)?
        var saved: Job?
    }

    /// Says what is wrong with an update, if anything is.
    typealias Check = @Sendable (ListUpdate) -> String?

    let board: JobBoard
    let list: ListService
    let options: ListOptions
    let cache: [Job]
    let section: (@Sendable (Job) -> Int)?
    let openAwaits = StateSubject(0)
    var lastID: Int
    var calls: [Call] = []
    /// The writes that the feed has yet to tell of.
    var news: [ListFeed<Job>.Change] = []
    private let faults = StateSubject<[String]>([])
    private var story: [(event: String, list: ListSnapshot)] = []
    private var token: SinkToken?

    var clock: ManualClock { board.clock }
    var shown: [Job] { list.of(Job.self).visible }

    private init(seed: Int, check: @escaping Check) {
        var random = SeededGenerator(seed)
        let kind = random.one(of: JobBoard.Kind.allCases)
        lastID = random.below(24)
        cache = (0..<lastID).map { id in
            let project =
                kind == .tree && id > 6 && !id.isMultiple(of: 3) && random.oneIn(2) ? 3 * random.below(3) : nil
            return Job(
                id: id, rank: random.below(30), team: random.below(3), tag: random.one(of: ["x", "y"]), project: project
            )
        }
        let pageSize = random.int(2...5)
        board = JobBoard(kind, jobs: cache, pageSize: pageSize, seed: random.next())
        // Where the list does not know the order, a section has to be one stretch of the rows.
        let byTeam: (@Sendable (Job) -> Int)? = kind.isTimeline || kind == .tree ? nil : { @Sendable in $0.team }
        let byID: (@Sendable (Job) -> Int)? = kind == .tree ? nil : { @Sendable in $0.id / 5 }
        section = random.one(of: [nil, nil, nil, byTeam, byID])

        var policy = ListLoadPolicy(threshold: random.below(2), debounce: .zero, refreshesAllPages: random.oneIn(4))
        if random.oneIn(3) { policy.rowLimit = pageSize * random.int(1...3) }
        if random.oneIn(4) { policy.backoff = ListLoadPolicy.Backoff(jitter: 0) }
        if random.oneIn(6) { policy.timeout = .seconds(9) }
        if random.oneIn(6) { policy.concurrencyLimit = 1 }
        policy.holdsNewRows = random.oneIn(3)
        policy.emptyPageLimit = 100
        var options = ListOptions(
            identity: random.oneIn(5) ? .path : nil, selectionMode: .multiple, loading: policy, clock: board.clock)
        options.selectionOutlivesRows = random.oneIn(2)
        self.options = options
        var source = board.source
        if let section { source = source.sectioned(by: section) }
        list = ListService(source: random.oneIn(4) ? source.sharingRequests() : source, options: options)
        token = list.updates.sink { [faults] update in
            let ids = update.snapshot.of(Job.self).all.map(\.id)
            if let fault = Set(ids).count < ids.count ? "a row is there twice" : check(update) {
                faults.send(faults.value + [fault])
            }
        }
    }

    /// Runs the steps of a seed. If that goes wrong, gives the story of as few of them as still do.
    static func failure(seed: Int, check: @escaping Check) async -> String? {
        var random = SeededGenerator(seed: ~UInt64(seed))
        return await shortestStory(of: (0..<60).map { _ in random.next() }) { steps in
            // Safe: only the one task below uses it, and this waits for that.
            nonisolated(unsafe) let run = EverythingRun(seed: seed, check: check)
            return await run.clock.task { await run.story(of: steps, seed: seed) }.value
        }
    }

    private func story(of steps: [UInt64], seed: Int) async -> String? {
        do {
            try await start(SeededGenerator(seed))
            for step in steps {
                if let event = await take(step) { try note(event) }
            }
            try await finish()
            return nil
        } catch {
            for call in calls { call.reply.finish() }
            calls = []
            let policy = options.loading
            let setting =
                "seed \(seed): \(board.kind), row limit \(policy.rowLimit ?? 0), holds \(policy.holdsNewRows), "
                + "path \(options.identity != nil), outlives \(options.selectionOutlivesRows)"
            let lines = story.map { "\($0.event)  =>  \(Self.sketch(of: $0.list))" }
            return ([setting] + lines + ["FAULT: \((error as? Fault)?.text ?? "\(error)")"]).joined(separator: "\n  ")
        }
    }

    private static func sketch(of list: ListSnapshot) -> String {
        let rows = list.rows.map { String(repeating: ".", count: $0.depth) + $0.title + ($0.isSelected ? "*" : "") }
        let loading = list.loading
        let states = [loading.refresh, loading.append, loading.prepend].map {
            $0.isLoading ? "L" : $0.failure == nil ? "-" : "F"
        }
        return ((loading.hasPrevious ? ["…"] : []) + rows + (loading.hasMore ? ["…"] : [])).joined(separator: " ")
            + " | \(states.joined()) total \(loading.totalCount ?? -1) new \(list.newRowCount)"
    }

    private func note(_ event: String) throws {
        story.append((event, list.snapshot))
        if let fault = faults.value.first { throw Fault(text: fault) }
    }

    private func start(_ random: SeededGenerator) async throws {
        var random = random
        let query = board.kind.hasSchema ? query(&random) : nil
        if random.oneIn(4) { list.seed(cache.filter { $0.project == nil }.prefix(5)) }
        clock.task { [list] in
            if let query { await list.load(query) } else { await list.refresh() }
        }
        if random.oneIn(4) { await clock.settle() } else { await drain() }
        try note("start \(query?.sort ?? [])")
    }

    /// Lets every request end. A list of offsets allows for a feed that is up to ten seconds late.
    func drain() async {
        if board.kind.hasOffsets { sendNews(news.count) }
        await clock.settle()
        for _ in 0..<2_000 where !clock.pendingDelays.isEmpty { await clock.advance(by: .seconds(30)) }
    }

    private func finish() async throws {
        board.mayFail.send(false)
        list.search("")
        list.clearSort()
        while !calls.isEmpty { try note(await reply(toCallAt: 0)) }
        sendNews(news.count)
        await drain()
        try note("the feed catches up")
        // As the reader would, after a failure or a cancelled first load.
        for _ in 0..<2 {
            list.send(list.snapshot.loading.hasLoaded || list.snapshot.loading.failure != nil ? .retry() : .refresh())
            await drain()
        }
        let (count, heldCount) = (list.of(Job.self).all.count, list.snapshot.newRowCount)
        let showsAllHeld = options.loading.rowLimit == nil && !list.snapshot.loading.hasPrevious && board.kind != .tree
        list.showNewRows()
        try note("retry, and show the new rows")
        if showsAllHeld, list.of(Job.self).all.count != count + heldCount {
            throw Fault(text: "\(heldCount) were to come")
        }
        try await compare(after: "all ends")
        for (action, isDue) in [
            (ListAction.loadPrevious(), \ListLoading.hasPrevious), (.loadMore(), \ListLoading.hasMore),
        ] {
            list.reportVisibleRows(0..<0)
            for _ in 0..<(options.loading.rowLimit == nil ? 40 : 3) where list.snapshot.loading[keyPath: isDue] {
                list.send(action)
                try await compare(after: "\(action.kind)")
            }
        }
    }

    private func compare(after event: String) async throws {
        for _ in 0..<2 {
            await drain()
            list.showNewRows()
            for row in list.snapshot.rows where row.item.as(Job.self)?.isProject == true { list.expand(row.id) }
        }
        await drain()
        try note(event)
        let (snapshot, jobs) = (list.snapshot, board.jobs.value)
        guard !snapshot.loading.isLoading, openAwaits.value == 0 else { throw Fault(text: "it is still loading") }
        var question = snapshot.query(of: Job.self).map(JobQuestion.init) ?? board.fixedQuestion
        let all = question.answer(among: jobs)
        try compare(shown.filter { $0.project == nil }, standing: snapshot.loading, with: all, in: section)
        if board.kind.hasSchema {
            let counts = (0..<3).map { team in snapshot.facets["team"]?.first { $0.value == "\(team)" }?.count ?? 0 }
            guard snapshot.loading.totalCount == all.count, counts == question.countsByTeam(among: jobs) else {
                throw Fault(text: "it counts \(counts), and not \(question.countsByTeam(among: jobs)) of \(all.count)")
            }
        }
        for row in snapshot.rows where board.kind == .tree && row.expansion == .open {
            question.project = row.item.as(Job.self)?.id
            try compare(
                row.children.compactMap { $0.item.as(Job.self) }, standing: row.loading,
                with: question.answer(among: jobs))
        }
        if let exceptions = snapshot.selectionExceptions,
            snapshot.rows.contains(where: { $0.isSelectable && $0.isSelected == exceptions.contains($0.id) })
        {
            throw Fault(text: "the exceptions are \(exceptions)")
        }
        guard snapshot.selectedIDs.allSatisfy({ $0.as(Int.self).flatMap { jobs[$0] } != nil }) else {
            throw Fault(text: "rows that have gone are among the selected \(snapshot.selectedIDs)")
        }
    }

    private func compare(
        _ rows: [Job], standing loading: ListLoading, with all: [Job], in section: ((Job) -> Int)? = nil
    ) throws {
        if let failure = loading.failure { throw Fault(text: "it has failed: \(failure.message)") }
        let start = loading.hasPrevious ? all.firstIndex { job in rows.contains { $0.id == job.id } } ?? 0 : 0
        let stretch = all[start...].prefix(loading.hasMore ? max(rows.count, 1) : .max)
        var wanted = Array(stretch)
        if let section {
            let firsts = Dictionary(zip(stretch.map(section), 0...)) { first, _ in first }
            wanted.sort { firsts[section($0), default: 0] < firsts[section($1), default: 0] }
        }
        guard rows.map(\.title) == wanted.map(\.title) else {
            throw Fault(text: "the source has \(wanted.map(\.title).joined(separator: " "))")
        }
    }
}
