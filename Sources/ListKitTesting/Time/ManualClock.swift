import ListKitReactive

/// A clock that moves only when a test advances it.
///
/// ```swift
/// let clock = ManualClock()
/// let script = ScriptedSource<Int>()
/// let service = ListService(source: script.source, options: ListOptions(clock: clock))
/// service.query("tea")
/// await clock.advance(by: .milliseconds(250))
/// print(try await script.nextRequest().query)  // tea
/// ```
///
/// Give it to a service, or to `debounce` or `throttle`. It then also runs their tasks, one step at a time, which is
/// how ``advance(by:)`` knows that the work it woke is done. It follows that work into child tasks, actors and the
/// main actor. It cannot follow it into real I/O or a `Task { }`, so start tasks with its `task`.
public final class ManualClock: Clock {
    /// A moment on a manual clock.
    public struct Instant: InstantProtocol {
        /// The time since the clock was made.
        public let offset: Duration

        /// The moment `duration` later.
        public func advanced(by duration: Duration) -> Instant { Instant(offset: offset + duration) }

        /// The time from this moment to `other`.
        public func duration(to other: Instant) -> Duration { other.offset - offset }

        /// Whether `lhs` is earlier than `rhs`.
        public static func < (lhs: Instant, rhs: Instant) -> Bool { lhs.offset < rhs.offset }
    }

    private struct Timer {
        let id: Int
        let deadline: Duration
        let action: @Sendable () -> Void
    }

    private struct State {
        var now: Duration = .zero
        /// By deadline, and among equals in the order set.
        var timers: [Timer] = []
        var lastID: Int = 0
    }

    private let state: Locked<State> = Locked(State())
    let executor: TrackingExecutor

    /// Creates a clock at offset zero.
    public convenience init() {
        self.init(executor: TrackingExecutor())
    }

    init(executor: TrackingExecutor) {
        self.executor = executor
    }

    /// The present moment.
    public var now: Instant { Instant(offset: state.withLock { $0.now }) }

    /// Zero: the clock can tell any two moments apart.
    public var minimumResolution: Duration { .zero }

    /// How long each timer and sleeping task has still to wait, shortest first.
    public var pendingDelays: [Duration] {
        state.withLock { state in state.timers.map { $0.deadline - state.now } }
    }

    /// Moves time on, stopping at each deadline on the way, and returns once the work that this woke has committed
    /// or is waiting for something else. Time never moves back.
    public func advance(by duration: Duration) async {
        await settle()
        let end = now.offset + duration
        while let timer = moveToNextTimer(upTo: end) {
            executor.run(timer.action)
            await settle()
        }
    }

    /// Returns once every task that the clock runs has finished or is waiting, on the main actor too.
    public func settle() async {
        await executor.idle()
    }

    /// Starts a task that ``advance(by:)`` and ``settle()`` wait for.
    @discardableResult
    public func task<Result: Sendable>(_ work: @escaping @Sendable () async -> Result) -> Task<Result, Never> {
        executor.task(work)
    }

    /// The same for work that can throw. Its error comes from the task's `value`.
    @discardableResult
    public func task<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) -> Task<Value, any Error> {
        executor.throwingTask(work)
    }

    /// Throws if ``advance(by:)`` or ``settle()`` may have returned too soon: a task that the clock does not follow has
    /// slept on it, or has made a scripted request on behalf of one that it does.
    public func expectAllWorkFollowed(file: StaticString = #filePath, line: UInt = #line) throws {
        let lines = executor.watch.report(startWith: "clock.task")
        if !lines.isEmpty { throw ListTestFailure(lines, file: file, line: line) }
    }

    /// Suspends until the clock has been advanced to `deadline`, or throws when the task is cancelled.
    public func sleep(until deadline: Instant, tolerance: Duration? = nil) async throws {
        executor.checkTask("slept on its clock")
        let (alarm, bell) = AsyncStream<Never>.makeStream()
        let timer = schedule({ _ in deadline.offset }, action: { bell.finish() })
        for await _ in alarm {}
        timer.cancel()
        try Task.checkCancellation()
    }

    private func moveToNextTimer(upTo end: Duration) -> Timer? {
        state.withLock { state in
            let isDue = state.timers.first.map { $0.deadline <= end } ?? false
            let timer = isDue ? state.timers.removeFirst() : nil
            state.now = max(state.now, timer?.deadline ?? end)
            return timer
        }
    }

    private func schedule(_ deadline: (_ now: Duration) -> Duration, action: @escaping @Sendable () -> Void)
        -> SinkToken
    {
        executor.checkThread()
        executor.watch.noteActivity()
        let pending = Locked<(@Sendable () -> Void)?>(action)
        let fire: @Sendable () -> Void = { pending.withLock { $0.take() }?() }
        let id: Int? = state.withLock { state in
            let timer = Timer(id: state.lastID + 1, deadline: deadline(state.now), action: fire)
            guard timer.deadline > state.now else { return nil }
            state.lastID = timer.id
            let place = state.timers.lastIndex { $0.deadline <= timer.deadline }.map { $0 + 1 } ?? 0
            state.timers.insert(timer, at: place)
            return timer.id
        }
        if id == nil { executor.run(fire) }
        return SinkToken { [state] in
            _ = pending.withLock { $0.take() }
            state.withLock { $0.timers.removeAll { $0.id == id } }
        }
    }
}

extension ManualClock: WorkTracking {
    package func after(_ delay: Duration, _ action: @escaping @Sendable () -> Void) -> SinkToken {
        schedule({ $0 + delay }, action: action)
    }

    package func spawn(_ work: @escaping @Sendable () async -> Void) -> Task<Void, Never> {
        task(work)
    }
}
