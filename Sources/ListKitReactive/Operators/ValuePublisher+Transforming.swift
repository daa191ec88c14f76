extension ValuePublisher {
    /// Publishes the result of `transform` for each value.
    public func map<Result: Sendable>(
        _ transform: @escaping @Sendable (Output) -> Result
    ) -> AnyValuePublisher<Result> {
        compactMap { .some(transform($0)) }
    }

    /// Publishes the results of `transform` that are not `nil`.
    public func compactMap<Result: Sendable>(
        _ transform: @escaping @Sendable (Output) -> Result?
    ) -> AnyValuePublisher<Result> {
        compactMap(state: ()) { _, value in transform(value) }
    }

    /// Publishes the values that pass a test.
    public func filter(_ isIncluded: @escaping @Sendable (Output) -> Bool) -> AnyValuePublisher<Output> {
        compactMap { isIncluded($0) ? .some($0) : .none }
    }

    /// Leaves out each value that `areEqual` finds the same as the last one published.
    public func removeDuplicates(
        by areEqual: @escaping @Sendable (Output, Output) -> Bool
    ) -> AnyValuePublisher<Output> {
        compactMap(state: Output?.none) { last, value in
            if let last, areEqual(last, value) { return .none }
            last = .some(value)
            return last
        }
    }

    /// Leaves out each value that equals the one before it.
    public func removeDuplicates() -> AnyValuePublisher<Output> where Output: Equatable {
        removeDuplicates { $0 == $1 }
    }

    /// Leaves out the first `count` values. A negative count is taken as zero.
    public func dropFirst(_ count: Int = 1) -> AnyValuePublisher<Output> {
        compactMap(state: count) { remaining, value in
            guard remaining > 0 else { return .some(value) }
            remaining -= 1
            return .none
        }
    }

    /// Publishes a running result. Each observer has its own, which starts from `initial`.
    public func scan<Result: Sendable>(
        _ initial: Result, _ next: @escaping @Sendable (Result, Output) -> Result
    ) -> AnyValuePublisher<Result> {
        compactMap(state: initial) { result, value in
            result = next(result, value)
            return .some(result)
        }
    }

    /// Publishes the first `count` values, then finishes and unsubscribes. A negative count is taken as zero.
    public func prefix(_ count: Int) -> AnyValuePublisher<Output> {
        AnyValuePublisher { [publisher] observer in
            guard count > 0 else {
                observer.finish()
                return SinkToken {}
            }
            let remaining = Locked(count)
            let upstream = SinkBag()
            let send: @Sendable (Output) -> Void = { value in
                let before = remaining.withLock { remaining in
                    defer { remaining = max(0, remaining - 1) }
                    return remaining
                }
                if before > 0 { observer.send(value) }
                guard before == 1 else { return }
                upstream.cancelAll()
                observer.finish()
            }
            let finish: @Sendable () -> Void = { if remaining.withLock({ $0 > 0 }) { observer.finish() } }
            publisher.attach(Observer(pace: observer.pace, send: send, finish: finish)).store(in: upstream)
            // The last value may have come before there was a token to cancel.
            if remaining.withLock({ $0 == 0 }) { upstream.cancelAll() }
            return SinkToken { upstream.cancelAll() }
        }
    }

    /// `compactMap` with a state for each observer.
    package func compactMap<State: Sendable, Result: Sendable>(
        state initial: State, _ step: @escaping @Sendable (inout State, Output) -> Result?
    ) -> AnyValuePublisher<Result> {
        AnyValuePublisher { [publisher] observer in
            let serial = Serial(initial)
            return publisher.attach(
                observer.fed { value in
                    if let result = step(&serial.state, value) { observer.send(result) }
                })
        }
    }
}
