/// Runs a scenario once for each order in which its requests can be answered or fail.
///
/// ```swift
/// struct Post: Identifiable { let id: Int }
///
/// try await RaceExplorer().explore { race in
///     let service = race.service(source: .all { [Post(id: 1)] })
///     race.step("open") { await service.refresh() }
///     race.step("pull") { await service.refresh() }
///     race.check(service, "it never looks empty") { $0.listState != .empty }
/// }
/// ```
///
/// The scenario builds everything afresh on each run, and must do the same thing each time it is given the same events.
public struct RaceExplorer: Sendable {
    /// Sets up one run: makes the service, starts its work and states the invariants.
    public typealias Scenario = @Sendable (Race) async throws -> Void

    /// What an exploration that found no fault covered.
    public struct Coverage: Sendable, Equatable {
        /// How many orders were run.
        public let orderCount: Int
        /// Whether that was every order: not a sample, and with no ``unfollowedWork``.
        public let isExhaustive: Bool
        /// A sentence for each piece of work that the explorer could not follow, such as a `Task { }`'s request.
        public let unfollowedWork: [String]
    }

    private enum Outcome {
        case passed
        case broke([String])
        /// The run could not be made, which is the scenario's fault and ends the exploration.
        case invalid([String])
    }

    /// A run with more events than this is taken never to end.
    private static let eventLimit: Int = 200

    private let includesFailures: Bool
    private let limit: Int
    private let seed: UInt64
    private let isStrict: Bool

    /// Creates an explorer.
    ///
    /// - Parameters:
    ///   - isStrict: Whether it throws for work that it could not follow.
    ///   - includesFailures: Whether each request is also tried failing.
    ///   - limit: With more orders than this, a random sample of this many is run.
    ///   - seed: Picks that sample.
    public init(isStrict: Bool = false, includesFailures: Bool = true, limit: Int = 5_000, seed: UInt64 = 0) {
        self.isStrict = isStrict
        self.includesFailures = includesFailures
        self.limit = limit
        self.seed = seed
    }

    /// Runs the orders, and throws with the shortest one found that breaks an invariant.
    @discardableResult
    public func explore(file: StaticString = #filePath, line: UInt = #line, _ scenario: Scenario) async throws
        -> Coverage
    {
        try await Self.racing { executor in
            let (search, complaint) = try await search(scenario, on: executor)
            if complaint.isEmpty { await executor.watch.lingerForRaces() }
            let escapes = executor.watch.escapes
            guard complaint.isEmpty, escapes.isEmpty || !isStrict else {
                throw ListTestFailure(
                    complaint + executor.watch.report(startWith: "race.start"), file: file, line: line)
            }
            return Coverage(
                orderCount: search.runCount, isExhaustive: !search.isSampling && escapes.isEmpty,
                unfollowedWork: escapes)
        }
    }

    /// Runs one order, as a failure of ``explore(file:line:_:)`` printed it, and throws if it breaks an invariant.
    public static func replay(
        _ order: [String], file: StaticString = #filePath, line: UInt = #line, _ scenario: Scenario
    ) async throws {
        var done: [String] = []
        let outcome = try await racing { executor in
            try await RaceExplorer().run(scenario, on: executor) {
                guard done.count < order.count else { return .stop(.passed) }
                guard let index = $0.firstIndex(of: order[done.count]) else {
                    let problem = "\(order[done.count].debugDescription) cannot happen after \(done)."
                    return .stop(.invalid([problem, "What can happen: \($0)"]))
                }
                done.append($0[index])
                return .take(index)
            }
        }
        switch outcome {
        case .passed: return
        case .broke(let violation): throw ListTestFailure(report(violation, after: done), file: file, line: line)
        case .invalid(let lines): throw ListTestFailure(lines, file: file, line: line)
        }
    }

    /// The scenario shares one queue with its tasks and the main actor, so nothing runs at once and a run repeats.
    private static func racing<Result>(_ body: (TrackingExecutor) async throws -> Result) async throws -> Result {
        let executor = TrackingExecutor(isOnMainQueue: await MainQueue.isServed)
        return try await withTaskExecutorPreference(executor) { try await body(executor) }
    }

    /// Returns the lines of the failure too, if there is one.
    private func search(_ scenario: Scenario, on executor: TrackingExecutor) async throws -> (OrderSearch, [String]) {
        var search = OrderSearch(limit: limit, seed: seed)
        var shortest: (order: [String], violation: [String])?
        repeat {
            try Task.checkCancellation()
            var order: [String] = []
            let outcome = try await run(scenario, on: executor) { options in
                if let expected = search.expectedOptions, expected != options {
                    guard !executor.watch.escapes.isEmpty else {
                        return .stop(.invalid(Self.unrepeatable(after: order, expected: expected, actual: options)))
                    }
                    search.startSampling()
                }
                // Once an order has failed, only a shorter one is news.
                guard !options.isEmpty, order.count + 1 < shortest?.order.count ?? .max else { return .stop(.passed) }
                guard order.count < Self.eventLimit else { return .stop(.invalid(Self.endless(order))) }
                let index = search.choose(among: options)
                order.append(options[index])
                return .take(index)
            }
            switch outcome {
            case .passed: break
            case .broke(let violation): shortest = (order, violation)
            case .invalid(let lines): return (search, lines)
            }
        } while search.advance()
        guard let shortest else { return (search, []) }
        let remedy = "To run this order alone: try await RaceExplorer.replay(\(shortest.order), scenario)"
        return (search, Self.report(shortest.violation, after: shortest.order) + [remedy])
    }

    private enum Decision {
        case take(Int)
        case stop(Outcome)
    }

    private func run(_ scenario: Scenario, on executor: TrackingExecutor, decide: ([String]) -> Decision) async throws
        -> Outcome
    {
        let race = Race(on: executor)
        executor.watch.setRacing(true)
        defer {
            executor.watch.setRacing(false)
            race.end()
        }
        try await executor.adopting { try await scenario(race) }
        while true {
            await executor.idle()
            let events = race.events(includingFailures: includesFailures)
            if events.isEmpty, race.violation == nil, await executor.watch.lingerForTasks() { continue }
            await race.checkInvariants(isAtEnd: events.isEmpty)
            if let violation = race.violation { return .broke(violation) }
            switch decide(events.map(\.name)) {
            case .take(let index): await events[index].happen()
            case .stop(let outcome): return outcome
            }
        }
    }
}

// The wording of the failures.
extension RaceExplorer {
    private static func report(_ violation: [String], after order: [String]) -> [String] {
        let heading = "The invariant \"\(violation[0])\" does not hold"
        let events = order.enumerated().map { "\($0 + 1). \($1)" }
        let evidence = violation.count > 1 ? ["It was given:"] + violation.dropFirst().indented : []
        return [heading + (order.isEmpty ? " at the start." : " after:")] + events.indented + evidence
    }

    private static func unrepeatable(after order: [String], expected: [String], actual: [String]) -> [String] {
        [
            "The scenario does not repeat. After \(order), one run could go on with \(expected) and the next with "
                + "\(actual).",
            "Make all of its state inside the scenario, give it race.clock, and start its tasks with race.start.",
        ]
    }

    private static func endless(_ order: [String]) -> [String] {
        ["The scenario has not ended after \(order.count) events. The last were:"] + order.suffix(4).indented
    }
}
