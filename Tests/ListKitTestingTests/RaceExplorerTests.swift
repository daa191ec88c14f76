import ListKitReactive
import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct RaceExplorerTests {
    /// Shows whichever answer comes last.
    actor NaiveLoader {
        nonisolated let shown = StateSubject("")
        private var query = ""

        func search(_ query: String, fetch: @Sendable () async throws -> Void) async {
            self.query = query
            guard (try? await fetch()) != nil else { return }
            shown.send(query == self.query ? query : "stale \(query)")
        }
    }

    static let naive: RaceExplorer.Scenario = { race in
        let loader = NaiveLoader()
        for query in ["a", "b", "c"] {
            race.step("type \(query)") { await loader.search(query) { try await race.request(query) } }
        }
        race.check(loader.shown, "no stale answer") { !$0.hasPrefix("stale") }
    }

    /// Starts some requests, and notes the order of their ends in each run.
    static func requests(_ count: Int, orders: EventSubject<[String]>) -> RaceExplorer.Scenario {
        { race in
            let ends = StateSubject<[String]>([])
            for index in 0..<count {
                race.start {
                    let isAnswered = (try? await race.request("\(index)")) != nil
                    ends.value.append("\(index)\(isAnswered ? "" : "!")")
                }
            }
            race.checkAtEnd("noted") {
                orders.send(ends.value)
                return true
            }
        }
    }

    @Test(arguments: [(0, true, 1), (3, true, 48), (6, false, 720)])
    func everyOrderIsRunOnce(count: Int, failures: Bool, expected: Int) async throws {
        let orders = EventSubject<[String]>()
        let seen = orders.record()
        let explorer = RaceExplorer(includesFailures: failures, limit: expected)
        let coverage = try await explorer.explore(Self.requests(count, orders: orders))
        #expect(coverage.isExhaustive)
        #expect([coverage.orderCount, seen.values.count, Set(seen.values).count] == [expected, expected, expected])
    }

    @Test func pastTheLimitTheSeedPicksASampleThatVariesFromTheFirstEvent() async throws {
        func sample(seed: UInt64) async throws -> [[String]] {
            let orders = EventSubject<[String]>()
            let seen = orders.record()
            let coverage = try await RaceExplorer(limit: 40, seed: seed).explore(Self.requests(6, orders: orders))
            #expect(!coverage.isExhaustive)
            #expect(coverage.orderCount == 41)
            return seen.values
        }
        let first = try await sample(seed: 1)
        #expect(try await sample(seed: 1) == first)
        #expect(try await sample(seed: 2) != first)
        #expect(Set(first.map(\.first)).count > 6)
    }

    @Test(arguments: [5_000, 30]) func staleAnswerOfANaiveLoaderIsFoundAndShortened(limit: Int) async {
        let message = await failure { try await RaceExplorer(limit: limit).explore(Self.naive) }
        #expect(
            message == """
                The invariant "no stale answer" does not hold after:
                  1. type a
                  2. type b
                  3. answer a
                It was given:
                  stale a
                To run this order alone: try await RaceExplorer.replay(["type a", "type b", "answer a"], scenario)
                """)
    }

    @Test func anOrderReplays() async throws {
        let stale = await failure { try await RaceExplorer.replay(["type a", "type b", "answer a"], Self.naive) }
        #expect(stale.hasSuffix("3. answer a\nIt was given:\n  stale a"))
        try await RaceExplorer.replay(["type a", "answer a", "type b", "fail b"], Self.naive)
        #expect(
            await failure { try await RaceExplorer.replay(["type a", "answer b"], Self.naive) } == """
                "answer b" cannot happen after ["type a"].
                What can happen: ["type b", "answer a", "fail a"]
                """)
    }

    @Test func timersAndRepeatedNamesAreEventsAndTheEndIsChecked() async {
        let message = await failure {
            try await RaceExplorer().explore { race in
                let isLoaded = StateSubject(false)
                race.start {
                    if (try? await race.request("page")) == nil {
                        try? await race.clock.sleep(for: .seconds(1))
                        guard (try? await race.request("page")) != nil else { return }
                    }
                    isLoaded.send(true)
                }
                race.checkAtEnd("it loads") { isLoaded.value }
            }
        }
        #expect(message.hasSuffix(#"replay(["fail page", "wait", "fail page #2"], scenario)"#))
    }

    @Test func scenariosThatNeverEndOrNeverRepeatAreNamed() async {
        let endless = await failure {
            try await RaceExplorer().explore { race in
                race.start { while (try? await race.request("poll")) != nil {} }
            }
        }
        #expect(endless.hasPrefix("The scenario has not ended after 200 events. The last were:\n  answer poll #197"))
        let runs = StateSubject(0)
        let changing = await failure {
            try await RaceExplorer().explore { race in
                runs.value += 1
                race.start { try? await race.request("run \(runs.value)") }
            }
        }
        #expect(
            changing.hasPrefix(#"The scenario does not repeat. After [], one run could go on with ["answer run 1""#))
    }
}
