import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct TestSourceTests {
    @Test(arguments: [false, true]) func requestsComeInOrderAndAReplyHasCommittedWhenItReturns(hasClock: Bool)
        async throws
    {
        let script = ScriptedSource<String>()
        let service = ListService(
            source: script.source.withChildren { (_: Tea) in true },
            options: hasClock ? ListOptions(clock: ManualClock()) : ListOptions())
        let recorder = ListRecorder(service)
        async let query: Void = service.refresh(query: "a")
        try await script.nextRequest().answer(teas, next: "n", previous: "p")
        await query
        for tea in teas { service.expand(ListID(tea)) }
        service.send(.loadPrevious())
        var requests: [ScriptedRequest<String>] = []
        for _ in 0..<6 { requests.append(try await script.nextRequest()) }
        #expect(requests.map { $0.parent?.as(Tea.self) } == teas + [nil])
        let last = requests.removeLast()
        #expect(last.cursor == "p" && last.direction == .backward && last.query == "a")
        #expect(last.description == "previous page p for 'a'")
        for (index, request) in requests.reversed().enumerated() {
            try await request.answer([Tea(id: 10 + index, title: "Leaf")])
            #expect(recorder.updates.last?.snapshot.itemCount == 6 + index)
        }
        #expect(!last.isCancelled)
        service.removeAllItems()
        #expect(last.isCancelled)
        try await script.expectNoRequest()
    }

    @Test func misuseFailsWithAMessage() async throws {
        let script = ScriptedSource<Int>(timeout: instant)
        #expect(
            await failure { _ = try await script.nextRequest() } == """
                No request came within 0.001 seconds.
                A service asks for nothing until it is told to: send it .refresh() first.
                """)
        let service = ListService(source: script.source)
        service.send(.refresh())
        #expect(await failure { try await script.expectNoRequest() } == "1 request not expected:\n  first page")
        let request = try await script.nextRequest()
        try await request.answer(teas, line: 7)
        #expect(
            await failure { try await request.fail() } == """
                The request (first page) already had its reply, at TestSourceTests.swift:7.
                Await nextRequest() for the one after it.
                """)
        #expect(service.items.count == 5)
        #expect(await failure { _ = try await script.nextRequest() }.hasSuffix("Those before it were:\n  first page"))
    }

    @Test func aDroppedScriptLeavesNoTaskSuspendedOnceItIsCancelled() async throws {
        var script: ScriptedSource<Int>? = ScriptedSource()
        let source = try #require(script?.source)
        let early = Task { try await source.page() }
        _ = try await script?.nextRequest()
        early.cancel()
        script = nil
        let late = Task { try await source.page() }
        late.cancel()
        for task in [early, late] { await #expect(throws: CancellationError.self) { try await task.value } }
    }

    @Test func cannedSourcePagesAndFailsAsOftenAsListed() async throws {
        let service = ListService(source: .canned(teas, pageSize: 2, failingPages: [2, 2]))
        await service.refresh()
        await service.loadMore()
        await service.retry()
        #expect(service.snapshot.loading.append == .failed(ListFailure(SimulatedError())))
        await service.retry()
        await service.loadMore()
        #expect(service.items(of: Tea.self) == teas)
        await service.refresh(query: "EY")
        try ListTranscript(service.snapshot).expect("items [query \"EY\", total 2]\n  - Ceylon\n  - Earl Grey")
    }

    @Test func theExplorerFindsNoStaleAnswerInAService() async throws {
        let coverage = try await RaceExplorer().explore { race in
            let service = race.service(source: .canned(teas, pageSize: 1))
            for query in ["a", "an", "ey"] { race.step("type \(query)") { await service.refresh(query: query) } }
            race.check(service, "rows at rest answer the query") { snapshot in
                snapshot.loading.isLoading
                    || snapshot.rows.allSatisfy { $0.title.lowercased().contains(snapshot.query) }
            }
        }
        #expect(coverage.isExhaustive && coverage.orderCount == 120)
    }

    @Test func theExplorerShowsTheSnapshotThatBrokeAnInvariant() async {
        let message = await failure {
            try await RaceExplorer().explore { race in
                let service = race.service(source: .canned(teas, pageSize: 1))
                race.start {
                    await service.refresh()
                    await service.loadMore()
                }
                race.checkAtEnd(service, "no row or two") { $0.itemCount != 1 }
            }
        }
        #expect(
            message.hasPrefix(
                """
                The invariant "no row or two" does not hold after:
                  1. answer first page
                  2. fail page 1
                It was given:
                  items [append failed "Simulated failure", has more, total 5]
                    - Assam
                """))
    }
}
