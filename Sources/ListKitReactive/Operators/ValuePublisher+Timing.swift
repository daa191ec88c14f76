extension ValuePublisher {
    /// Publishes a value once `interval` has passed without a newer one.
    ///
    /// A value still waiting when the publisher finishes is sent at once.
    public func debounce(
        for interval: Duration, clock: some Clock<Duration> = ContinuousClock()
    ) -> AnyValuePublisher<Output> {
        timed(.debounce, interval, Timekeeper(clock))
    }

    /// Publishes at most one value in each `interval`: the first at once, then the newest at the end of each interval.
    ///
    /// A value still waiting when the publisher finishes is sent at once.
    public func throttle(
        for interval: Duration, clock: some Clock<Duration> = ContinuousClock()
    ) -> AnyValuePublisher<Output> {
        timed(.throttle, interval, Timekeeper(clock))
    }

    private func timed(_ rule: TimingRule, _ interval: Duration, _ time: Timekeeper) -> AnyValuePublisher<Output> {
        AnyValuePublisher { [publisher] observer in
            let junction = Junction<TimingState<Output>.Event>(pace: observer.pace)
            let timing = Serial<TimingState<Output>>(TimingState(rule: rule))
            let timer = Serial<SinkToken?>(nil)
            let token = junction.start { event in
                let (output, newTimer) = timing.state.handle(event)
                if let newTimer {
                    timer.state = time.after(interval) { [weak junction] in junction?.send(.timer(newTimer)) }
                }
                if let output { observer.send(output) }
                guard case .end = event else { return }
                junction.stop()
                observer.finish()
            }
            junction.connect(publisher, as: { .value($0) }, end: .end)
            return token
        }
    }
}

private enum TimingRule {
    case debounce
    case throttle
}

private struct TimingState<Value: Sendable> {
    enum Event: Sendable {
        case value(Value)
        case timer(Int)
        case end
    }

    let rule: TimingRule
    var waiting: Value?
    /// The number of the newest timer. A replaced timer may already have fired, and is told apart by it.
    var timer: Int = 0
    var isTiming: Bool = false

    /// Returns what to publish, and the number of a timer to start in place of the last.
    mutating func handle(_ event: Event) -> (output: Value?, timer: Int?) {
        switch event {
        case .value(let value):
            if rule == .throttle, !isTiming { return (.some(value), startTimer()) }
            waiting = .some(value)
            return (.none, rule == .debounce ? startTimer() : nil)
        case .timer(let number):
            guard number == timer else { return (.none, nil) }
            isTiming = false
            let output = waiting.take()
            return (output, rule == .throttle && output != nil ? startTimer() : nil)
        case .end:
            return (waiting.take(), nil)
        }
    }

    private mutating func startTimer() -> Int {
        isTiming = true
        timer += 1
        return timer
    }
}
