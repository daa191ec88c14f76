import ListKitTesting
import TestSupport

// What can happen in a run. A step is the seed of its own choices, so that leaving one out does not change the rest.
extension EverythingRun {
    /// Returns what happened, if anything did.
    func take(_ step: UInt64) async -> String? {
        var random = SeededGenerator(seed: step)
        switch random.below(20) {
        case 0...3: return changeOnServer(&random)
        case 4, 5:
            guard !news.isEmpty else { return nil }
            if board.kind == .versionedDatabase { news.swapAt(0, random.below(news.count)) }
            let count = random.oneIn(4) ? news.count : 1
            sendNews(count)
            return "the feed sends \(count)"
        case 6, 7:
            if board.kind.hasOffsets, random.oneIn(2) || clock.now.offset.components.seconds.isMultiple(of: 4) {
                sendNews(news.count)
            }
            await clock.advance(by: .seconds(1))
            return "a second passes"
        case 8:
            await drain()
            return "all requests end"
        case 9:
            await clock.settle()
            return "tasks run"
        case 10...12: return await load(&random)
        case 13, 14: return look(&random)
        case 15, 16: return await beginCall(&random)
        case 17:
            guard let index = random.pick(Array(calls.indices)), calls[index].perform != nil else { return nil }
            perform(callAt: index)
            return "the server takes \(calls[index].name)"
        case 18: return calls.isEmpty ? nil : await reply(toCallAt: random.below(calls.count))
        default: return random.oneIn(4) ? burst(&random) : await editPlainly(&random)
        }
    }

    func query(_ random: inout SeededGenerator) -> ListQuery<Job> {
        var query = Job.schema.all.sorted(by: random.oneIn(3) ? \Job.id : \Job.rank, descending: random.oneIn(3))
        if random.oneIn(3) { query = query.filter(\.team, in: [random.below(3), random.below(3)]) }
        return random.oneIn(6) ? query.matching("x") : query
    }

    // MARK: The server

    @discardableResult
    private func save(_ job: Job) -> Job {
        var job = job
        let old = board.jobs.value[job.id]
        job.version = (old?.version ?? 0) + 1
        board.jobs.send(board.jobs.value.merging([job.id: job]) { $1 })
        if board.kind == .collection {
            board.collection.upsert(job)
        } else {
            news.append(old == nil ? .upsert(job) : .update(job))
        }
        // A feed that puts new rows first has to tell of them before a page does.
        if board.kind.isTimeline, old == nil { sendNews(news.count) }
        return job
    }

    private func delete(_ id: Int) {
        for step in board.jobs.value.values.filter({ $0.project == id }).map(\.id).sorted() { delete(step) }
        board.jobs.send(board.jobs.value.filter { $0.key != id })
        if board.kind == .collection { board.collection.remove(id: id) } else { news.append(.remove(id: id)) }
    }

    private func newJob(rank: Int, team: Int, project: Int? = nil) -> Job {
        lastID += 1
        return Job(id: lastID, rank: rank, team: team, project: project)
    }

    /// Half of the ranks are before all the others, so that many rows come in at the top.
    private func rank(_ random: inout SeededGenerator) -> Int { random.oneIn(2) ? -lastID : random.below(30) }

    private func anyJob(_ random: inout SeededGenerator) -> Job? {
        random.pick(board.jobs.value.values.sorted { $0.id < $1.id })
    }

    func sendNews(_ count: Int) {
        for change in news.prefix(count) { board.feed.send(change) }
        news.removeFirst(count)
    }

    private func changeOnServer(_ random: inout SeededGenerator) -> String {
        guard var job = anyJob(&random), !random.oneIn(3) else {
            let project = anyJob(&random).flatMap { board.kind == .tree && $0.isProject ? $0.id : nil }
            return "someone adds \(save(newJob(rank: rank(&random), team: random.below(3), project: project)).title)"
        }
        switch random.below(6) {
        case 0, 1:
            delete(job.id)
            return "someone removes \(job.id)"
        case 2: job.team = random.below(3)
        case 3: job.tag = job.tag == "x" ? "y" : "x"
        default: job.rank = rank(&random)
        }
        return "someone saves \(save(job).title)"
    }

    private func burst(_ random: inout SeededGenerator) -> String? {
        guard let job = anyJob(&random), news.isEmpty else { return nil }
        for _ in 0..<1_030 {
            if board.kind == .collection { board.collection.upsert(job) } else { board.feed.update(job) }
        }
        return "a burst repeats \(job.title)"
    }

    // MARK: The reader

    private func load(_ random: inout SeededGenerator) async -> String? {
        let (name, work): (String, @Sendable (ListService) async -> Void)
        switch random.below(14) {
        case 0...3: (name, work) = ("loadMore", { await $0.loadMore() })
        case 4: (name, work) = ("loadPrevious", { await $0.loadPrevious() })
        case 5: (name, work) = ("loadNewer", { await $0.loadNewer() })
        case 6: (name, work) = ("refresh", { await $0.refresh() })
        case 7: (name, work) = ("invalidate", { $0.invalidate() })
        case 8:
            (name, work) = random.oneIn(2) ? ("cancelLoading", { $0.cancelLoading() }) : ("retry", { await $0.retry() })
        case 9: (name, work) = ("settled", { await $0.settled() })
        case 10:
            guard let cursor = list.snapshot.loading.nextCursor, !list.snapshot.loading.refresh.isLoading else {
                return nil
            }
            (name, work) = ("refresh from \(cursor)", { await $0.refresh(from: cursor) })
        default:
            guard board.kind.hasSchema else { return nil }
            // A list cannot know that a cached row was removed before it loaded, and would keep that selected.
            let alive = cache.filter { board.jobs.value[$0.id] != nil }
            let (query, cached) = (query(&random), random.oneIn(2) ? Array(alive.prefix(random.below(8))) : nil)
            name = "load \(query.sort) \(JobQuestion(query).teams ?? []) '\(query.text)', cache \(cached?.count ?? -1)"
            work = { list in
                if let cached { await list.load(query, seed: cached) } else { await list.load(query) }
            }
        }
        openAwaits.send(openAwaits.value + 1)
        clock.task { [list, openAwaits] in
            await work(list)
            openAwaits.send(openAwaits.value - 1)
        }
        await clock.settle()
        return name
    }

    private func look(_ random: inout SeededGenerator) -> String? {
        let rows = list.snapshot.rows
        switch random.below(10) {
        case 0, 1:
            list.showNewRows()
            return "showNewRows"
        case 2, 3:
            let start = random.int(0...rows.count)
            list.reportVisibleRows(start..<start + 2)
            return "show from \(start)"
        case 4:
            list.selectAllMatching()
            return "selectAllMatching"
        case 5:
            let action = random.one(of: [ListAction.search("t1"), .search(""), .sortByTitle, .clearSort])
            list.send(action)
            return "\(action.kind) \(action.text ?? "")"
        default:
            guard let row = random.pick(rows.filter { !$0.isSectionHeader }) else { return nil }
            let action = random.one(of: [
                ListAction.toggleSelection(row.id), .toggleSelection(row.id), .focus(row.id), .toggle(row.id),
            ])
            list.send(action)
            return "\(action.kind) \(row.title)"
        }
    }

    /// An edit that the server has made already.
    private func editPlainly(_ random: inout SeededGenerator) async -> String? {
        await clock.settle()
        guard calls.isEmpty, news.isEmpty, var job = random.pick(shown).flatMap({ board.jobs.value[$0.id] }) else {
            return nil
        }
        guard !random.oneIn(3) else {
            delete(job.id)
            list.of(Job.self).remove(job.id)
            return "plainly remove \(job.id)"
        }
        (job.rank, job.team) = (rank(&random), random.below(3))
        list.updateItems([save(job)])
        return "plainly save \(job.title)"
    }

    // MARK: Optimistic edits

    private func beginCall(_ random: inout SeededGenerator) async -> String? {
        let (replies, reply) = AsyncStream<Job?>.makeStream()
        @Sendable func confirm() async throws -> Job {
            for await case let job? in replies.prefix(1) { return job }
            throw SimulatedError()
        }
        let (jobs, rank, team) = (list.of(Job.self), rank(&random), random.below(3))
        let target = random.pick(shown.filter { $0.id < 1_000 })
        var call: Call
        switch (random.below(9), target) {
        case (0, let job?), (1, let job?):
            call = Call(name: "remove \(job.id)", reply: reply) { [unowned self] in
                defer { if board.jobs.value[job.id] != nil { delete(job.id) } }
                return board.jobs.value[job.id]
            }
            clock.task { _ = try? await jobs.remove(job.id, confirm: confirm) }
        case (2...5, let job?):
            let (setsRank, returnsModel) = (random.oneIn(2), random.oneIn(2))
            @Sendable func change(_ job: inout Job) { if setsRank { job.rank = rank } else { job.team = team } }
            call = Call(name: "set \(job.id) to \(setsRank ? "r\(rank)" : "t\(team)")", reply: reply) {
                [unowned self] in
                guard var job = board.jobs.value[job.id] else { return nil }
                change(&job)
                return save(job)
            }
            clock.task {
                if returnsModel {
                    _ = try? await jobs.update(job.id, change, confirm: confirm)
                } else {
                    try? await jobs.update(job.id, change) { _ = try await confirm() }
                }
            }
        case (6, let job?):
            call = Call(name: "tag team \(team)", reply: reply) { [unowned self] in
                for var other in board.jobs.value.values.sorted(by: { $0.id < $1.id }) where other.team == team {
                    other.tag = "y"
                    save(other)
                }
                return job
            }
            clock.task { _ = try? await jobs.update(where: { $0.team == team }, { $0.tag = "y" }, confirm: confirm) }
        default:
            // The saved row's id would put it in another place than its draft, which only its feed could tell.
            guard !board.kind.isTimeline else { return nil }
            let (draft, index) = (
                Job(id: 1_000 + random.below(1_000_000), rank: rank, team: team), random.oneIn(2) ? 0 : nil
            )
            call = Call(name: "insert \(draft.title)", reply: reply) { [unowned self] in
                save(newJob(rank: rank, team: team))
            }
            clock.task { _ = try? await jobs.insert(draft, at: index, confirm: confirm) }
        }
        if random.oneIn(3) { call.perform = nil }
        calls.append(call)
        await clock.settle()
        return "optimistically \(call.name)"
    }

    /// The server makes edits in any order, whatever the order of its replies.
    private func perform(callAt index: Int) {
        guard let perform = calls[index].perform else { return }
        calls[index].perform = nil
        calls[index].saved = perform()
    }

    func reply(toCallAt index: Int) async -> String {
        perform(callAt: index)
        let call = calls.remove(at: index)
        call.reply.yield(call.saved)
        await clock.settle()
        return "\(call.name) \(call.saved.map { "ends as \($0.title)" } ?? "fails")"
    }
}
