import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct QueryTests {
    static let immediate = ListLoadPolicy(debounce: .zero)

    @Test func onlyTheLastKeystrokeIsSentAndOlderRequestsStopAtOnce() async throws {
        let rig = try await Rig(.root, ListLoadPolicy(debounce: .seconds(3), searchesSource: true), rows: [1], next: 1)
        let page = try await rig.request(ListAction.loadMore)
        rig.service.query("a")
        #expect(page.isCancelled)
        let settled = await rig.start { await $0.settled() }
        await rig.clock.advance(by: .seconds(2))
        rig.service.send(.search("ab"))
        await rig.clock.advance(by: .seconds(2))
        try await rig.expectQuiet()
        await rig.clock.advance(by: .seconds(1))
        let request = try await rig.next()
        #expect(request.query == "ab" && request.cursor == nil && !settled.hasReturned)
        try await request.answer([Post(2, "No such letters")])
        #expect(rig.ids == [2] && settled.hasReturned)
        rig.service.query("ab")
        #expect(!rig.loading.isLoading)
    }

    @Test func pagesChildrenAndRefreshesCarryTheQuery() async throws {
        let rig = try await Rig(.root, Self.immediate, rows: [1_000])
        try await rig.open(1_000, with: [1])
        rig.service.query("a")
        try await rig.next().answer(posts([1_000]), next: 1)
        #expect(rig.ids == [1_000])
        try await rig.next().answer(posts([2]))
        try await rig.request(ListAction.loadMore).answer(posts([3]))
        _ = try await rig.request(ListAction.refresh)
        #expect(
            rig.script.requests.suffix(3).map(\.description) == [
                "first page under P1000 for 'a'", "page 1 for 'a'", "first page for 'a'",
            ])
    }

    @Test func aFailedNewQueryIsAnErrorAndItsRetryAsksForIt() async throws {
        let rig = try await Rig(.root, Self.immediate, rows: [1], next: 1)
        rig.service.query("a")
        try await rig.next().fail()
        #expect(rig.ids.isEmpty && !rig.loading.hasMore)
        let retry = try await rig.request(ListAction.retry)
        #expect(retry.query == "a")
        try await retry.answer([])
        try rig.recorder.expect(states: [.error, .loading, .empty(.noMatches)])
    }

    @Test func theEmptyReasonBelongsToTheQueryThatWasAnswered() async throws {
        let rig = try await Rig(.root, Self.immediate, rows: [])
        rig.service.query("zzz")
        try rig.recorder.expect(states: [])
        try await rig.next().answer([])
        rig.service.query("")
        try await rig.next().answer(posts([1]))
        try rig.recorder.expect(states: [.empty(.noMatches), .items])
    }

    @Test func noOrderOfRepliesShowsOneQuerysRowsAsAnothers() async throws {
        let all = [Post(1, "a"), Post(2, "a"), Post(3, "b"), Post(4, "b")]
        let coverage = try await RaceExplorer().explore { race in
            let service = race.service(source: .canned(all, pageSize: 1))
            race.start { await service.refresh(query: "a") }
            race.step("more") { await service.loadMore() }
            race.step("type b") { service.query("b") }
            race.step("retry") { await service.retry() }
            race.check(service, "rows at rest answer the query") { snapshot in
                snapshot.loading.refresh.isLoading || snapshot.rows.allSatisfy { $0.title == snapshot.query }
            }
            race.check(service, "it never looks empty") { $0.listState != .empty }
            race.checkAtEnd(service, "nothing spins") { !$0.loading.isLoading && $0.listState != .loading }
        }
        #expect(coverage.isExhaustive && coverage.orderCount > 100)
    }
}
