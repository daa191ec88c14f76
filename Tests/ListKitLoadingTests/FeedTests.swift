import ListKitTesting
import TestSupport
import Testing

/// Feeds over sources with no schema.
@Suite struct FeedTests {
    let script = ScriptedSource<Int>()
    let clock = ManualClock()
    let feed = ListFeed<Post>()

    func list(
        _ source: ListSource, rows: some Sequence<Int>, next: Int? = nil, total: Int? = nil, rowLimit: Int? = nil
    ) async throws -> ListService {
        let options = ListOptions(selectionMode: .multiple, loading: ListLoadPolicy(rowLimit: rowLimit), clock: clock)
        let service = ListService(source: source, options: options)
        service.send(.refresh())
        try await script.nextRequest().answer(posts(rows), next: next, totalCount: total)
        return service
    }

    @Test func updatesAndRemovalsApplyByIDAndOtherEventsAreRoutine() async throws {
        let first = try await list(script.source.following(feed), rows: 1...3, next: 4, total: 9)
        let second = try await list(script.source.following(feed), rows: [3, 7])
        let diagnostics = first.diagnostics.record()
        feed.upsert(Post(3, "Liked"))
        feed.upsert(Post(3, "Liked"))
        feed.remove(id: 1)
        feed.remove(id: 1)
        feed.upsert(Post(50))
        feed.remove(id: 51)
        await first.settled()
        await second.settled()
        #expect(first.snapshot.rows.map(\.title) == ["P2", "Liked"])
        #expect(second.snapshot.rows.map(\.title) == ["Liked", "P7"])
        #expect(first.snapshot.loading.totalCount == 8)
        #expect(diagnostics.values.isEmpty)
        try await script.expectNoRequest()
    }

    @Test func theHostSaysWhereANewRowGoes() async throws {
        let byTitle = ListPlacement<Post>.sorted { $0.title < $1.title }
        let cases: [(ListPlacement<Post>, next: Int?, [Int])] = [
            (.first, 9, [8, 3, 2, 4, 6]), (.last, nil, [2, 4, 6, 3, 8]), (.last, 9, [2, 4, 6]),
            (byTitle, 9, [1, 2, 3, 4, 6]), (byTitle, nil, [1, 2, 3, 4, 6, 8]),
        ]
        for (placement, next, wanted) in cases {
            let service = try await list(
                script.source.following(feed, newRows: placement), rows: [2, 4, 6], next: next)
            feed.upsert(Post(3))
            feed.upsert(Post(8))
            feed.upsert(Post(6))
            feed.update(Post(1))
            await service.settled()
            #expect(service.snapshot.ids == wanted)
        }
    }

    @Test func aNewRowBringsItsSectionToTheTop() async throws {
        let source = script.source.following(feed, newRows: .first).sectioned { (post: Post) in post.id / 10 }
        let service = try await list(source, rows: [21, 20, 11])
        for id in [22, 30] { feed.upsert(Post(id)) }
        await service.settled()
        #expect(service.snapshot.rows.map(\.title) == ["3", "P30", "2", "P22", "P21", "P20", "1", "P11"])
    }

    @Test func aSortedListKeepsTheEdgeOfItsPagesWhenTheLastRowGoes() async throws {
        let source = script.source.following(feed, newRows: .sorted { $0.id < $1.id })
        let service = try await list(source, rows: [2, 6], next: 7)
        feed.remove(id: 6)
        await service.settled()
        feed.upsert(Post(5))
        await service.settled()
        #expect(service.snapshot.ids == [2, 5])
    }

    @Test(arguments: [ListAction.refresh(), .loadMore()])
    func aChangeWinsOverTheAnswerInFlight(action: ListAction) async throws {
        let service = try await list(script.source.following(feed, newRows: .first), rows: [9, 8], next: 7)
        service.send(action)
        let request = try await script.nextRequest()
        feed.upsert(Post(10))
        feed.update(Post(7, "Edited"))
        feed.remove(id: 6)
        await clock.settle()
        service.select(id(10))
        try await request.answer(posts(request.cursor == nil ? [9, 8, 7, 6] : [7, 6]))
        #expect(service.snapshot.rows.map(\.title) == ["P10", "P9", "P8", "Edited"])
        #expect(service.snapshot.selectedIDs == [id(10)])
    }

    @Test func aRemovalShiftsTheOffsets() async throws {
        let rows = StateSubject(posts(1...9))
        let source = ListSource.offsets(pageSize: 3) { Array(rows.value.dropFirst($0.offset).prefix($0.limit)) }
        let service = ListService.timeless(source: source.following(feed))
        await service.refresh()
        rows.send(posts(2...9))
        feed.remove(id: 1)
        await service.settled()
        for _ in 0..<4 { await service.loadMore() }
        #expect(service.snapshot.ids == Array(2...9))
    }

    @Test func whereFiltersChangesAndPages() async throws {
        let source = script.source.following(feed, where: { $0.title != "Secret" }, newRows: .first)
        let service = try await list(source, rows: [1, 2], next: 3)
        let diagnostics = service.diagnostics.record()
        feed.upsert(Post(1, "Secret"))
        feed.upsert(Post(5, "Secret"))
        service.send(.loadMore())
        try await script.nextRequest().answer([Post(3, "Secret"), Post(4)])
        #expect(service.snapshot.ids == [2, 4])
        #expect(diagnostics.values.map(\.description) == ["The source gave rows that fail its `where`: Post:3."])
        let stateless = ListSource.all { [Post(1, "Secret"), Post(2)] }.following(feed, where: { $0.title != "Secret" })
        #expect(await stateless.snapshot().ids == [2])
    }

    @Test func aConditionThatCannotSeeTheParametersAsksTheSource() async throws {
        let blind = try await list(script.source.following(feed, newRows: .first), rows: [])
        let sighted = try await list(
            script.source.following(feed, where: { (post, parity: Int?) in post.id % 2 == parity }, newRows: .first),
            rows: [])
        for service in [blind, sighted] {
            _ = clock.task { await service.load(0) }
            try await script.nextRequest().answer(posts([2]))
        }
        for id in [3, 4] { feed.upsert(Post(id)) }
        await clock.settle()
        #expect(sighted.snapshot.ids == [4, 2])
        #expect(blind.snapshot.ids == [2])
        try await script.nextRequest().answer(posts([4, 2]))
        #expect(blind.snapshot.ids == [4, 2])
    }

    @Test func underARowLimitOnlyPagesBringRows() async throws {
        let service = try await list(script.source.following(feed, newRows: .first), rows: [2, 1], rowLimit: 2)
        feed.upsert(Post(3))
        await clock.settle()
        #expect(service.snapshot.ids == [2, 1])
        try await script.nextRequest().answer(posts([3, 2]), next: 1)
        #expect(service.snapshot.ids == [3, 2])
    }

    @Test func childrenFollowByIDAlsoFromASourceOfTheirOwn() async throws {
        let source = script.source.withChildren(
            where: { (post: Post) in post.isFolder }, from: script.source.following(feed))
        let service = try await list(source, rows: [1_000, 1])
        service.expand(id(1_000))
        let request = try await script.nextRequest()
        feed.remove(id: 2)
        try await request.answer(posts(2...4))
        feed.upsert(Post(3, "Edited"))
        feed.remove(id: 4)
        await service.settled()
        #expect(service.snapshot.rows.map(\.title) == ["P1000", "Edited", "P1"])
    }

    @Test func noRowReturnsAfterASignOutUntilTheNextRefresh() async throws {
        let service = try await list(script.source.following(feed, newRows: .first), rows: [1])
        service.removeAllItems()
        feed.upsert(Post(2))
        feed.invalidate()
        await service.settled()
        #expect(service.snapshot.ids.isEmpty)
        try await script.expectNoRequest()
        service.send(.refresh())
        try await script.nextRequest().answer(posts([5]))
        feed.upsert(Post(6))
        await service.settled()
        #expect(service.snapshot.ids == [6, 5])
    }

    @Test func aPendingEditShowsOverAChangeAndAFailureLeavesTheChange() async throws {
        let service = try await list(script.source.following(feed), rows: [1])
        let server = ScriptedSource<Int>()
        _ = clock.task {
            try? await service.of(Post.self).update(1) {
                $0.title += "!"
            } confirm: {
                try await server.source.page()
            }
        }
        let call = try await server.nextRequest()
        feed.upsert(Post(1, "Edited"))
        await service.settled()
        #expect(service.snapshot.rows.map(\.title) == ["Edited!"])
        try await call.fail()
        #expect(service.snapshot.rows.map(\.title) == ["Edited"])
    }

    @Test func anOlderVersionNeverReplacesANewerOrBringsARowBack() async throws {
        let feed = ListFeed<Post>(version: \.title.count)
        let source = script.source.following(feed, where: { $0.title != "vvv" }, newRows: .first)
        let service = try await list(source, rows: [1, 2, 3])
        // The page had "P1". The second has left, and the update of the fourth has overtaken its first upsert.
        for post in [Post(1, "v"), Post(2, "vvv"), Post(2, "vv"), Post(3, "vvvv")] { feed.upsert(post) }
        feed.update(Post(4, "vv"))
        feed.upsert(Post(4, "v"))
        await service.settled()
        #expect(service.snapshot.rows.map(\.title) == ["vv", "P1", "vvvv"])
        service.send(.refresh())
        let request = try await script.nextRequest()
        feed.upsert(Post(1, "vv"))
        try await request.answer([Post(1, "vvvvv"), Post(3, "v")])
        #expect(service.snapshot.rows.map(\.title) == ["vvvvv", "vvvv"])
    }

    @Test func everyConditionHoldsForTheChangesOfEveryFeed() async {
        let feeds = [ListFeed<Post>(), ListFeed<Post>()]
        let source = ListSource.all { posts([2]) }
            .following(feeds[0], where: { $0.id < 100 }, newRows: .last)
            .following(feeds[1], where: { $0.id.isMultiple(of: 2) }, newRows: .last)
        let service = ListService(source: source, options: ListOptions(clock: ManualClock()))
        await service.refresh()
        for (feed, ids) in zip(feeds, [[3, 4, 100], [5, 6, 102]]) {
            for post in posts(ids) { feed.upsert(post) }
            await service.settled()
        }
        #expect(service.snapshot.ids == [2, 4, 6])
    }

    // MARK: Relays

    @Test func aRelayOpensAgainWithBackOffAndInvalidatesOnceItIsListening() async throws {
        let service = try await list(script.source.following(feed), rows: [1])
        let (changes, socket) = AsyncThrowingStream<ListFeed<Post>.Change, any Error>.makeStream()
        let opens = ScriptedSource<Int>()
        let failures = StateSubject(0)
        let relay = clock.task { [feed, clock] in
            let backoff = ListLoadPolicy.Backoff(retries: .max, jitter: 0)
            await feed.relay(backoff: backoff, clock: clock, onFailure: { _ in failures.send(failures.value + 1) }) {
                _ = try await opens.source.page()
                return changes
            }
        }
        for seconds in [1, 2] {
            try await opens.nextRequest().fail()
            #expect(clock.pendingDelays == [.seconds(seconds)])
            await clock.advance(by: .seconds(seconds))
        }
        try await script.expectNoRequest()
        try await opens.nextRequest().answer([])
        try await script.nextRequest().answer(posts([1, 2]))
        socket.yield(.remove(id: 1))
        socket.finish()
        await clock.settle()
        #expect(service.snapshot.ids == [2])
        #expect(clock.pendingDelays == [.seconds(1)])
        #expect(failures.value == 2)
        relay.cancel()
        await relay.value
    }

    @Test func aRelayOfModelsEndsWhenItsRetriesAreUsedUp() async {
        let service = ListService(
            source: ListSource.all { [Post]() }.following(feed, newRows: .last), options: ListOptions(clock: clock))
        await service.refresh()
        let (models, socket) = AsyncStream<Post>.makeStream()
        let relay = clock.task { [feed] in await feed.relay(backoff: ListLoadPolicy.Backoff(retries: 0)) { models } }
        await clock.settle()
        socket.yield(Post(1))
        socket.finish()
        await relay.value
        await service.settled()
        #expect(service.snapshot.ids == [1])
    }
}
