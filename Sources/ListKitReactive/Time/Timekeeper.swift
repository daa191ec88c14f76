/// A clock that runs timers and tasks itself, so that it can tell when they have nothing left to do.
package protocol WorkTracking: Sendable {
    func after(_ delay: Duration, _ action: @escaping @Sendable () -> Void) -> SinkToken
    func spawn(_ work: @escaping @Sendable () async -> Void) -> Task<Void, Never>
}

/// Starts timers and tasks on behalf of a clock. All background work goes through one, so a test clock sees it all.
package struct Timekeeper: Sendable {
    /// A century. A delay can come from a server's header, and the system's clocks trap on one that is absurdly long.
    package static let longestDelay: Duration = .seconds(Int64(100) * 365 * 86_400)

    private let tracker: any WorkTracking

    /// Tasks go to `spawner` if there is one and the clock does not track them itself.
    package init(_ clock: some Clock<Duration>, orSpawningWith spawner: (any WorkTracking)? = nil) {
        tracker = clock as? any WorkTracking ?? Untracked(clock: clock, spawner: spawner)
    }

    /// Calls `action` once `delay` has passed, counted from this call, and never from inside this call.
    /// Dropping the token cancels the timer.
    package func after(_ delay: Duration, _ action: @escaping @Sendable () -> Void) -> SinkToken {
        tracker.after(min(max(delay, .zero), Self.longestDelay), action)
    }

    /// Runs `work` in a new task, which has the caller's priority and task-local values.
    @discardableResult
    package func spawn(_ work: @escaping @Sendable () async -> Void) -> Task<Void, Never> {
        tracker.spawn(work)
    }
}

private struct Untracked<Base: Clock<Duration>>: WorkTracking {
    let clock: Base
    let spawner: (any WorkTracking)?

    func after(_ delay: Swift.Duration, _ action: @escaping @Sendable () -> Void) -> SinkToken {
        let deadline = clock.now.advanced(by: delay)
        let task = Task {
            try await clock.sleep(until: deadline, tolerance: nil)
            try Task.checkCancellation()
            action()
        }
        return SinkToken { task.cancel() }
    }

    func spawn(_ work: @escaping @Sendable () async -> Void) -> Task<Void, Never> {
        spawner?.spawn(work) ?? Task { await work() }
    }
}

extension Clock where Duration == Swift.Duration {
    /// Gives the time since this call.
    package func stopwatch() -> @Sendable () -> Swift.Duration {
        let start = now
        return { start.duration(to: now) }
    }
}
