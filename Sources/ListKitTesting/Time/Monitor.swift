import ListKitReactive

/// A locked value that tasks can wait on. Every wait has a real-time limit, so that a wrong test fails and never hangs.
package final class Monitor<State: Sendable>: Sendable {
    private struct Guarded {
        var state: State
        var waiters: [AsyncStream<Void>.Continuation] = []
    }

    private let guarded: Locked<Guarded>

    package init(_ state: State) {
        guarded = Locked(Guarded(state: state))
    }

    package var state: State { guarded.withLock { $0.state } }

    /// Changes the state, and has every waiter look again.
    @discardableResult
    package func update<Result>(_ change: (inout State) throws -> Result) rethrows -> Result {
        var waiters: [AsyncStream<Void>.Continuation] = []
        defer { for waiter in waiters { waiter.yield() } }
        return try guarded.withLock { guarded in
            swap(&waiters, &guarded.waiters)
            return try change(&guarded.state)
        }
    }

    /// Waits until `take` returns something. The result is `nil` if time runs out or the task is cancelled first.
    package func wait<Result>(timeout: Duration, until take: (inout State) -> Result?) async -> Result? {
        if let result = guarded.withLock({ take(&$0.state) }) { return result }
        let (changes, waiter) = AsyncStream<Void>.makeStream()
        let timer = Timekeeper(ContinuousClock()).after(timeout) { waiter.finish() }
        defer { timer.cancel() }
        waiter.yield()
        for await _ in changes {
            let result = guarded.withLock { guarded in
                let result = take(&guarded.state)
                if result == nil { guarded.waiters.append(waiter) }
                return result
            }
            if let result { return result }
        }
        return guarded.withLock { take(&$0.state) }
    }
}
