import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct SeedTests {
    @Test func aCacheShowsAtOnceAndTheLoadUnderWayReplacesIt() async throws {
        let rig = try await Rig()
        #expect(rig.service.seed(posts([2, 3])))
        rig.service.select(id(2))
        let request = try await rig.next()
        #expect(!request.isCancelled)
        try await request.answer(posts([1, 2]), next: 1)
        try rig.recorder.expect(
            transcript: """
                loading [refresh loading]
                items [stale, refresh loading]
                  - P2
                  - P3
                items [stale, refresh loading]
                  - P2 [selected]
                  - P3
                items [has more]
                  - P1
                  - P2 [selected]
                """)
    }

    @Test func aCacheOutlivesAFailureAndAsksForNothingItself() async throws {
        let script = ScriptedSource<Int>()
        let service = ListService(source: script.source)
        service.seed(posts([1]))
        try await script.expectNoRequest()
        service.send(.refresh())
        try await script.nextRequest().fail()
        #expect(service.snapshot.ids == [1] && service.snapshot.isStale && service.listState == .items)
        service.send(.retry())
        try await script.nextRequest().answer([])
        #expect(service.listState == .empty && !service.snapshot.isStale)
    }

    @Test func aCacheReplacesAnErrorScreen() async throws {
        let rig = try await Rig()
        try await rig.next().fail()
        #expect(rig.service.seed(posts([1])))
        #expect(rig.service.listState == .items && rig.loading.refresh.failure != nil)
    }

    @Test(arguments: [[], [1]]) func aCacheThatComesAfterTheAnswerChangesNothing(answer: [Int]) async throws {
        let rig = try await Rig(rows: answer)
        #expect(!rig.service.seed([Post(1, "old"), Post(2)]))
        try rig.recorder.finish()
    }

    @Test func aCacheForAnotherQueryChangesNothing() async throws {
        let rig = try await Rig(rows: [1])
        _ = await rig.start { await $0.load("a") }
        _ = await rig.start { await $0.load("b", seed: posts([20])) }
        #expect(rig.ids == [20] && rig.service.snapshot.isStale)
        #expect(!rig.service.seed(posts([10]), for: "a") && !rig.service.seed(posts([21]), for: "b"))
        try await rig.next().answer(posts([11]))
        #expect(rig.ids == [20])
        try await rig.next().answer(posts([22]))
        #expect(rig.ids == [22] && !rig.service.snapshot.isStale)
    }

    @Test func anEmptyCacheTakesTheOldQuerysRowsAwayAndLeavesRoomForALateOne() async throws {
        let rig = try await Rig(rows: [1])
        _ = await rig.start { await $0.load("a", seed: posts([])) }
        #expect(rig.service.listState == .loading && rig.ids == [] && !rig.service.snapshot.isStale)
        #expect(rig.service.seed(posts([10]), for: "a") && rig.ids == [10])
        try await rig.next().answer(posts([11]))
        _ = await rig.start { await $0.load("a", seed: posts([])) }
        #expect(rig.ids == [11])
    }

    @Test func theCacheOfOneQueryGoesWhenAnotherFails() async throws {
        let rig = try await Rig()
        rig.service.seed(posts([1]))
        _ = try await rig.next()
        _ = await rig.start { await $0.load("b") }
        try await rig.next().fail()
        #expect(rig.ids == [] && !rig.service.snapshot.isStale && rig.service.listState.error != nil)
    }

    @Test func aCorruptCacheIsReportedAndFresherRowsWin() async throws {
        let feed = ListFeed<Post>()
        let script = ScriptedSource<Int>()
        let service = ListService(source: script.source.following(feed, where: { $0.id < 100 }))
        let recorder = ListRecorder(service)
        service.send(.refresh())
        _ = try await script.nextRequest()
        feed.update(Post(2, "edited"))
        feed.remove(id: 3)
        service.seed([Post(1), Post(1, "again"), Post(2), Post(3), Post(100, "another reader's")])
        try recorder.expect(items: [Post(1, "again"), Post(2, "edited")])
        try recorder.expect(diagnostics: [.repeatedID])
    }

    @Test func aCacheDoesNotReplaceARowThatTheHostHasAdded() {
        let service = ListService(source: ScriptedSource<Int>().source)
        service.appendItems([Post(1, "Mine")])
        #expect(service.seed(posts(1...2)))
        #expect(service.items.map(\.title) == ["Mine", "P2"])
    }

    @Test func aPendingEditShowsThroughTheCacheAndTheAnswer() async throws {
        let rig = try await Rig()
        let call = try await rig.optimistically { $0.appendItems([Post(9)]) }
        rig.service.seed(posts([1]))
        #expect(rig.ids == [1, 9])
        try await rig.next().answer(posts([2]))
        try await call.fail()
        #expect(rig.ids == [2])
    }

    @Test func afterASignOutACacheIsTakenOnlyWithTheNextRefresh() async throws {
        let rig = try await Rig(rows: [1])
        rig.service.removeAllItems()
        #expect(!rig.service.seed(posts([1])))
        let request = try await rig.request(ListAction.refresh)
        #expect(rig.service.seed(posts([2])) && rig.ids == [2])
        try await request.answer(posts([3]))
        #expect(rig.ids == [3] && !rig.service.snapshot.isStale)
    }

    @Test func aRestoredViewShowsInTheCacheAndThenWaitsForItsPage() async throws {
        let rig = try await Rig()
        var state = ListViewState()
        state.selected = ["Post:3"]
        state.focused = "Post:3"
        rig.service.restore(state)
        rig.service.seed(posts([1, 2, 3]))
        #expect(rig.service.selectedID == id(3))
        try await rig.next().answer(posts([1, 2]), next: 2)
        try await rig.request(ListAction.loadMore).answer(posts([3]))
        #expect(rig.service.selectedID == id(3) && rig.service.focusedID == id(3))
    }

    @Test func aListWithNoSourceRefusesACache() throws {
        let service = ListService()
        let recorder = ListRecorder(service)
        #expect(!service.seed(posts([1])))
        try recorder.expect(diagnostics: [.refused])
    }
}
