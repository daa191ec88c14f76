import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct PolicyTests {
    static let steady = ListLoadPolicy(backoff: .init(retries: 4, maximumDelay: .seconds(5), jitter: 0))

    @Test(arguments: Place.allCases) func backOffDoublesUpToItsMaximumThenGivesUp(place: Place) async throws {
        let rig = try await Rig(place, Self.steady, rows: [1], next: 1)
        let call = await rig.start { await $0.loadMore(rig.parent) }
        for seconds in [1, 2, 4, 5] {
            try await rig.next().fail()
            #expect(rig.clock.pendingDelays == [.seconds(seconds)] && rig.loading.append == .loading)
            try await rig.expectQuiet()
            await rig.clock.advance(by: .seconds(seconds))
        }
        #expect(!call.hasReturned)
        try await rig.next().fail()
        #expect(call.hasReturned && rig.loading.append.failure != nil && rig.clock.pendingDelays.isEmpty)
        #expect(rig.script.requests.suffix(5).allSatisfy { $0.cursor == 1 })
        try await rig.request(ListAction.retry).fail()
        #expect(rig.clock.pendingDelays == [.seconds(1)])
    }

    @Test func backOffHonoursRetryAfterAndLeavesHopelessFailuresAlone() async throws {
        let rig = try await Rig(.root, Self.steady)
        try await rig.next().fail(ListFailure(message: "Slow down", retryAfter: .seconds(90)))
        #expect(rig.clock.pendingDelays == [.seconds(90)])
        await rig.clock.advance(by: .seconds(90))
        try await rig.next().fail(ListFailure(message: "Forbidden", isRetryable: false))
        try rig.recorder.expect(states: [.loading, .error(message: "Forbidden")])
    }

    @Test func jitterSpreadsTheWaitsWithinItsShare() async throws {
        let rig = try await Rig(.root, ListLoadPolicy(backoff: .init(initialDelay: .seconds(8), jitter: 0.25)))
        var waits: Set<Duration> = []
        for _ in 0..<20 {
            try await rig.next().fail()
            waits.formUnion(rig.clock.pendingDelays)
            rig.service.send(.refresh())
            #expect(rig.clock.pendingDelays.isEmpty)
        }
        #expect(waits.count > 10 && waits.allSatisfy { $0 >= .seconds(6) && $0 <= .seconds(8) })
    }

    @Test(arguments: Place.allCases) func aTimeoutCancelsTheRequestAndDropsItsAnswer(place: Place) async throws {
        let rig = try await Rig(place, ListLoadPolicy(timeout: .seconds(5)))
        let slow = try await rig.next()
        await rig.clock.advance(by: .milliseconds(4_999))
        #expect(rig.loading.refresh == .loading)
        await rig.clock.advance(by: .milliseconds(1))
        try await slow.answer(posts([1]))
        #expect(slow.isCancelled && rig.loading.errorKind == .timedOut && rig.ids.isEmpty)
        try await rig.request(ListAction.retry).answer(posts([2]))
        #expect(rig.ids == [2] && rig.clock.pendingDelays.isEmpty)
    }

    @Test(arguments: Place.allCases) func aQuickLoadShowsNoProgress(place: Place) async throws {
        let rig = try await Rig(place, ListLoadPolicy(progressDelay: .seconds(2)))
        await rig.clock.advance(by: .seconds(1))
        try await rig.next().answer(posts([1]), next: 1)
        let slow = try await rig.request(ListAction.loadMore)
        await rig.clock.advance(by: .seconds(1))
        #expect(
            !rig.recorder.updates.contains { $0.snapshot.showsProgress || rig.loading(in: $0.snapshot).showsProgress })
        await rig.clock.advance(by: .seconds(1))
        #expect(rig.recorder.updates.last.map { rig.loading(in: $0.snapshot).showsProgress } == true)
        try await slow.answer(posts([2]))
        #expect(!rig.loading.showsProgress)
    }

    @Test func requestsPastTheCapWaitTheirTurnAndAreNotTimedMeanwhile() async throws {
        let rig = try await Rig(.root, ListLoadPolicy(timeout: .seconds(5), concurrencyLimit: 2), rows: 1_000...1_005)
        for folder in 1_000...1_005 { rig.service.expand(id(folder)) }
        let first = try await rig.next()
        let second = try await rig.next()
        try await rig.expectQuiet()
        #expect(rig.row(1_005)?.loading.refresh == .loading && rig.clock.pendingDelays.count == 2)
        rig.service.removeItems(posts([1_002]))
        try await first.answer([])
        try await second.fail()
        #expect(try await rig.next().parent?.id == id(1_003))
        #expect(try await rig.next().parent?.id == id(1_004))
        try await rig.expectQuiet()
        rig.service.removeItems(posts([1_003]))
        #expect(try await rig.next().parent?.id == id(1_005))
    }
}
