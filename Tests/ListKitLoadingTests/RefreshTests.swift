import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct RefreshTests {
    @Test func aNewServiceIsLoadingAndAsksForNothing() async throws {
        let script = ScriptedSource<Int>()
        let service = ListService(source: script.source)
        service.reportVisibleRows(0..<20)
        await service.settled()
        try await script.expectNoRequest()
        #expect(service.listState == .loading)
    }

    @Test(arguments: Place.allCases, [[], [1]]) func emptyNeverShowsBeforeTheFirstRowsOrTheLastPage(
        place: Place, last: [Int]
    ) async throws {
        let rig = try await Rig(place)
        try await rig.next().answer([], next: 1)
        try await rig.next().answer([], next: 2)
        #expect(rig.recorder.updates.allSatisfy { !rig.loading(in: $0.snapshot).hasLoaded })
        try await rig.next().answer(posts(last))
        #expect(rig.ids == last && rig.loading.hasLoaded && !rig.loading.isLoading)
        try rig.recorder.expect(
            states: place == .node ? [.items] : [.loading, last.isEmpty ? .empty(.noData) : .items])
    }

    @Test(arguments: Place.allCases, [[], [1, 2]]) func whatIsOnScreenStaysUntilOneSwap(place: Place, old: [Int])
        async throws
    {
        let rig = try await Rig(place, rows: old)
        let request = try await rig.request(ListAction.refresh)
        #expect(rig.ids == old && rig.loading.refresh == .loading)
        try rig.recorder.expect(states: [])
        let count = rig.recorder.updates.count
        try await request.answer(posts([2, 3]))
        #expect(rig.recorder.updates.count == count + 1)
        #expect(rig.ids == [2, 3] && rig.loading.refresh == .idle)
    }

    @Test(arguments: Place.allCases) func aFailedRefreshKeepsTheRows(place: Place) async throws {
        let rig = try await Rig(place, rows: 1...2)
        try await rig.request(ListAction.refresh).fail(SimulatedError("Down"))
        #expect(rig.ids == [1, 2])
        #expect(rig.loading.refresh.failure?.underlying as? SimulatedError == SimulatedError("Down"))
        try rig.recorder.expect(states: [])
    }

    @Test func withNoRowsAFailureIsTheStateAndItsRetryIsLoading() async throws {
        let rig = try await Rig(rows: [])
        try await rig.request(ListAction.refresh).fail()
        try await rig.request(ListAction.retry).answer(posts([1]))
        try rig.recorder.expect(states: [.error, .loading, .items])
    }

    @Test(arguments: Place.allCases) func theNewestRefreshWinsAndTheOlderLeaveNoTrace(place: Place) async throws {
        let rig = try await Rig(place)
        let first = try await rig.next()
        let second = try await rig.request(ListAction.refresh)
        let third = try await rig.request(ListAction.refresh)
        #expect([first, second, third].map(\.isCancelled) == [true, true, false])
        rig.recorder.skip()
        try await second.fail(CancellationError())
        try rig.recorder.expect(transcript: "")
        try await third.answer(posts([3]))
        rig.recorder.skip()
        try await first.answer(posts([1]), next: 1)
        try rig.recorder.finish()
        #expect(rig.ids == [3])
    }

    @Test(arguments: Place.allCases) func aRefreshCancelsPagesAndPagesJoinARefresh(place: Place) async throws {
        let rig = try await Rig(place, rows: [1], next: 1, previous: -1)
        let pages = [try await rig.request(ListAction.loadMore), try await rig.request(ListAction.loadPrevious)]
        let refresh = try await rig.request(ListAction.refresh)
        let more = await rig.start { await $0.loadMore(rig.parent) }
        #expect(pages.map(\.isCancelled) == [true, true] && !refresh.isCancelled && !more.hasReturned)
        #expect(refresh.cursor == nil)
        try await refresh.answer(posts([5]), next: 1)
        for page in pages { try await page.answer(posts([2]), next: 2) }
        #expect(rig.ids == [5] && more.hasReturned)
        #expect(rig.loading.nextCursor == ListCursor(1) && !rig.loading.hasPrevious)
        try await rig.expectQuiet()
    }

    @Test(arguments: Place.allCases, [false, true]) func replacingTheRowsCancelsLoadsAndClearsCursors(
        place: Place, isRefreshing: Bool
    ) async throws {
        let rig = try await Rig(place, rows: [1], next: 1)
        let request = try await rig.request(isRefreshing ? ListAction.refresh : ListAction.loadMore)
        let settled = await rig.start { await $0.settled() }
        if let parent = rig.parent {
            try rig.service.setChildren(posts([7]), of: parent)
        } else {
            rig.service.setItems(posts([7]))
        }
        try await request.answer(posts([2]), next: 2)
        rig.service.send(.loadMore(rig.parent))
        #expect(request.isCancelled && settled.hasReturned)
        #expect(rig.ids == [7] && !rig.loading.hasMore && !rig.loading.isLoading)
        try await rig.expectQuiet()
    }

    @Test(arguments: Place.allCases) func selectionFocusAndExpansionSurvive(place: Place) async throws {
        let rig = try await Rig(place, rows: [1, 2, 1_000])
        try await rig.open(1_000, with: [5])
        rig.service.selectedIDs = [id(1), id(2), id(5)]
        rig.service.focusedID = id(5)
        try await rig.request(ListAction.refresh).answer(posts([1_000, 2]))
        try await rig.next().answer(posts([4, 5]))
        #expect(rig.ids == [1_000, 4, 5, 2])
        #expect(rig.service.selectedIDs == [id(2), id(5)] && rig.service.focusedID == id(5))
    }

    @Test(arguments: Place.allCases) func asAnOptionItWalksAsFarAsHadLoadedWithFreshCursors(place: Place) async throws {
        let rig = try await Rig(place, ListLoadPolicy(refreshesAllPages: true), rows: [1], next: 1)
        try await rig.request(ListAction.loadMore).answer(posts([2]), next: 2)
        try await rig.request(ListAction.refresh).answer(posts([11]), next: 21)
        rig.service.removeItems(posts([2]))
        try await rig.next().fail()
        #expect(rig.ids == [1])
        try await rig.request(ListAction.retry).answer(posts([2, 12]), next: 22)
        #expect(rig.ids == [11, 12] && rig.loading.nextCursor == ListCursor(22))
        #expect(rig.script.requests.suffix(3).map(\.cursor) == [nil, 21, 21])
        try await rig.expectQuiet()
    }

    @Test func aRefreshReadsOnToTheRowsOnScreenAndNoFurther() async throws {
        let rig = try await Rig(.root, ListLoadPolicy(threshold: 2), rows: 1...100)
        rig.show(30..<35)
        try await rig.request(ListAction.refresh).answer(posts(1...20), next: 20)
        #expect(rig.ids.count == 100)
        try await rig.next().answer(posts(21...40), next: 40)
        #expect(rig.ids == Array(1...40))
        try await rig.expectQuiet()
    }

    @Test func aStateThatTheHostSetEndsOnlyWithALaterRefresh() async throws {
        let rig = try await Rig(rows: [1], next: 1)
        let earlier = try await rig.request(ListAction.refresh)
        rig.service.fail(SimulatedError())
        try await earlier.answer(posts([2]), next: 1)
        try await rig.request(ListAction.loadMore).answer(posts([3]))
        try rig.recorder.expect(states: [.error])
        try await rig.request(ListAction.retry).answer(posts([4]))
        try rig.recorder.expect(states: [.items])
    }

    @Test func droppingTheServiceCancelsItsRequestsAndTimers() async throws {
        let script = ScriptedSource<Int>()
        let clock = ManualClock()
        var service: ListService? = ListService(
            source: script.source, options: ListOptions(loading: ListLoadPolicy(timeout: .seconds(1)), clock: clock))
        service?.send(.refresh())
        let request = try await script.nextRequest()
        service = nil
        #expect(request.isCancelled && clock.pendingDelays.isEmpty)
    }
}
