import Foundation
import ListKitTesting
import Testing

/// Outages, restarts and an outbox's server in a race.
@Suite(.timeLimit(.minutes(20))) struct OutageTests {
    struct Counter: Identifiable { let id: Int }

    struct Bump: ListMutation {
        let amount: Int

        func apply(to counters: inout ListEdits<Counter>) {}
    }

    /// Adds two edits, and requires the server to have taken each once.
    func scenario(hasFile: Bool, hasOutage: Bool = false) -> RaceExplorer.Scenario {
        { @MainActor race in
            let taken = StateSubject([Int]())
            let send = race.server { (edit: Bump) in taken.send(taken.value + [edit.amount]) }
            let file = try hasFile ? race.folder.appending(path: "outbox") : nil
            let app = try race.launch { [clock = race.clock] in
                try ListOutbox(ListFeed<Counter>(), file: file, clock: clock, send: send)
            }
            for amount in 1...2 { try app.current.add(Bump(amount: amount)) }
            if hasOutage { race.outage { await app.current.retry() } }
            race.checkAtEnd("each edit is taken once") { taken.value == [1, 2] }
        }
    }

    @Test func anOutboxWithAFileSurvivesEveryOrder() async throws {
        let coverage = try await RaceExplorer(isStrict: true, includesFailures: false).explore(scenario(hasFile: true))
        #expect(coverage.isExhaustive && coverage.orderCount > 20)
        try await RaceExplorer(isStrict: true, limit: 100).explore(scenario(hasFile: true, hasOutage: true))
    }

    @Test func theExplorerFindsTheRestartThatLosesAnEditInMemory() async throws {
        let failure = await #expect(throws: ListTestFailure.self) {
            try await RaceExplorer(includesFailures: false).explore(scenario(hasFile: false))
        }
        #expect(failure?.message.contains("1. restart") == true)
    }

    @Test func whileOfflineARequestCanOnlyFailAndOnlyOnce() async throws {
        let failure = await #expect(throws: ListTestFailure.self) {
            try await RaceExplorer.replay(["go offline", "fail ping", "answer ping #2"]) { race in
                race.start { while !Task.isCancelled, (try? await race.request("ping")) == nil {} }
                race.outage()
            }
        }
        #expect(failure?.message.hasSuffix(#"What can happen: ["come online"]"#) == true)
    }

    @Test func anAppThatOutlivesItsRestartIsNamed() async throws {
        let failure = await #expect(throws: ListTestFailure.self) {
            try await RaceExplorer().explore { @MainActor race in
                let file = try race.folder.appending(path: "outbox")
                let app = try race.launch { try ListOutbox(ListFeed<Counter>(), file: file) { (_: Bump, _) in } }
                race.checkView("it is there") { [leaked = app.current] in
                    leaked.waiting.isEmpty && app.current.waiting.isEmpty
                }
            }
        }
        #expect(failure?.message.contains("Another outbox has the file") == true)
    }

    @Test func aClocksTaskCanThrow() async throws {
        let clock = ManualClock()
        let task = clock.task {
            try await clock.sleep(for: .seconds(1))
            throw SimulatedError()
        }
        await clock.advance(by: .seconds(1))
        await #expect(throws: SimulatedError.self) { try await task.value }
        try clock.expectAllWorkFollowed()
    }
}
