import Foundation
import Testing

@testable import ListKitTesting

/// The kit follows work onto the main actor, and says so when work escapes it.
@Suite(.timeLimit(.minutes(20))) struct FollowingTests {
    @Test func theStaleAnswerOfAMainActorLoaderIsFoundEveryTimeWithBothCoresBusy() async throws {
        let isOver = StateSubject(false)
        for _ in 0..<2 { Thread.detachNewThread { while !isOver.value {} } }
        defer { isOver.send(true) }
        let explorer = RaceExplorer(isStrict: true, includesFailures: false)
        for _ in 0..<200 {
            let message = await failure { try await explorer.explore(typing(dropsOldAnswers: false)) }
            try #require(message.hasSuffix(#"replay(["type t", "type tea", "answer tea", "answer t"], scenario)"#))
            let coverage = try await explorer.explore(typing(dropsOldAnswers: true))
            try #require(coverage.isExhaustive && coverage.orderCount == 3)
        }
    }

    @Test func theClockWaitsForWorkOnTheMainActor() async throws {
        for _ in 0..<100 {
            let clock = ManualClock()
            let steps = StateSubject(0)
            clock.task { @MainActor in
                for _ in 0..<3 {
                    try? await clock.sleep(for: .seconds(1))
                    Task { steps.value += 1 }
                }
            }
            await clock.advance(by: .seconds(2))
            try #require(steps.value == 2)
            await clock.advance(by: .seconds(1))
            try clock.expectAllWorkFollowed()
        }
    }

    @Test func theClockNamesASleeperThatItDoesNotFollow() async {
        let clock = ManualClock()
        try? await clock.sleep(for: .zero)
        #expect(
            await failure { try clock.expectAllWorkFollowed() } == """
                Some work could not be followed:
                  A task that was not started through the test kit slept on its clock.
                Start tasks with clock.task, and give the test's clock to every service and to whatever waits.
                """)
    }

    enum Escape: CaseIterable {
        case task, mainActorTask, detachedTask, serviceOnAnotherClock

        func start(in race: Race) async {
            switch self {
            case .task: Task { try await race.request("a") }
            case .mainActorTask: Task { @MainActor in try await race.request("a") }
            case .detachedTask: Task.detached { try await race.request("a") }
            case .serviceOnAnotherClock: await ListService(source: race.holding(.canned(teas))).refresh()
            }
        }
    }

    @Test(arguments: Escape.allCases)
    func workThatEscapesIsNeverCalledExhaustive(escape: Escape) async throws {
        let scenario: RaceExplorer.Scenario = { race in race.step("go") { await escape.start(in: race) } }
        for _ in 0..<20 {
            let coverage = try await RaceExplorer(limit: 10).explore(scenario)
            try #require(!coverage.isExhaustive && !coverage.unfollowedWork.isEmpty)
        }
        let message = await failure { try await RaceExplorer(isStrict: true, limit: 10).explore(scenario) }
        #expect(message.hasPrefix("Some work could not be followed:\n"))
        #expect(message.hasSuffix("race.start, and give the test's clock to every service and to whatever waits."))
    }

    /// Stands for real time or I/O: another thread ends it, once the explorer has found nothing left to happen.
    static func waitElsewhere(in race: Race) async {
        let watch = race.clock.executor.watch
        await Task.detached(priority: .high) { await watch.waitUntilLingering() }.value
    }

    @Test(arguments: [true, false]) func aFollowedTaskThatAnotherThreadWakesIsAnEscape(asks: Bool) async throws {
        let coverage = try await RaceExplorer(limit: 10).explore { race in
            race.step("type") {
                await Self.waitElsewhere(in: race)
                if asks, !Task.isCancelled { try? await race.request("a") }
            }
        }
        #expect(coverage.unfollowedWork == ["Work went on after real time, real I/O or another thread had woken it."])
    }

    @Test func aTaskThatListensForEverIsNoEscape() async throws {
        let coverage = try await RaceExplorer(isStrict: true).explore { race in
            let service = race.service(source: .canned(teas))
            race.start { for await _ in service.updates.values {} }
            race.step("refresh") { await service.refresh() }
        }
        #expect(coverage.isExhaustive && coverage.orderCount == 2)
    }

    @Test func aListenerHidesNoOtherTask() async throws {
        let coverage = try await RaceExplorer().explore { race in
            let quiet = EventSubject<Int>()
            race.start { for await _ in quiet.values {} }
            race.step("load") {
                if (try? await race.request("a")) == nil { await Self.waitElsewhere(in: race) }
                withExtendedLifetime(quiet) {}
            }
            race.checkAtEnd("kept") { withExtendedLifetime(quiet) { true } }
        }
        #expect(!coverage.isExhaustive)
    }

    @Test func changesKeepTheirOrderAndFallEverywhereAmongTheSteps() async throws {
        let orders = StateSubject<Set<String>>([])
        try await RaceExplorer().explore { race in
            let order = StateSubject("")
            for name in ["a", "b"] { race.step(name) { order.value += name } }
            for name in ["1", "2"] { race.change(name) { order.value += name } }
            race.checkAtEnd("noted") { orders.value.insert(order.value).inserted }
        }
        #expect(orders.value == ["ab12", "a1b2", "a12b", "1ab2", "1a2b", "12ab"])
    }

    @Test func aViewIsCheckedAfterEachEvent() async {
        let message = await failure {
            try await RaceExplorer().explore { @MainActor race in
                let search = SearchBox(dropsOldAnswers: true)
                race.step("type") { await search.type("tea") { try await race.request($0) } }
                race.checkView("the answer is never behind") { search.shown == search.query }
            }
        }
        #expect(message.hasPrefix("The invariant \"the answer is never behind\" does not hold after:\n  1. type\nTo"))
    }
}
