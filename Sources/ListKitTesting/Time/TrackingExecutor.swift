import Dispatch
import ListKitReactive

/// Runs tasks one step at a time, in order, and knows when none of them can go on, here or on the main actor.
///
/// Resuming a task enqueues it here before `resume` returns, so a chain of tasks that wake each other never looks idle.
final class TrackingExecutor: TaskExecutor {
    private struct State {
        var queue: DispatchQueue
        /// Whether to change to the main queue, which it can when it has no job under way.
        var wantsMainQueue: Bool = false
        var started: Int = 0
        var unfinished: Int = 0
        var waiters: [@Sendable (_ started: Int) -> Void] = []
    }

    /// What a task that was started here hands down to its own tasks.
    @TaskLocal private static var origin: (executor: TrackingExecutor, name: String, ticket: EscapeWatch.Ticket)?

    /// The executor that the running task, or the one that made it, was started on.
    static var current: TrackingExecutor? { origin?.executor }

    let watch: EscapeWatch = EscapeWatch()
    private let state: Locked<State>
    /// Each of its queues has itself under this key.
    private static let queueKey: DispatchSpecificKey<ObjectIdentifier> = DispatchSpecificKey()
    /// Marked once, as replacing a mark would free it under another thread that is reading it.
    private static let mainQueue: DispatchQueue = marked(.main)

    /// On the main queue, its tasks and those of the main actor take turns in one order that repeats.
    init(isOnMainQueue: Bool = false) {
        let queue =
            isOnMainQueue ? Self.mainQueue : Self.marked(DispatchQueue(label: "ListKitTesting.TrackingExecutor"))
        state = Locked(State(queue: queue))
    }

    /// Being called on the main actor shows that the main queue is served.
    @MainActor func moveToMainQueue() { state.withLock { $0.wantsMainQueue = true } }

    private static func marked(_ queue: DispatchQueue) -> DispatchQueue {
        queue.setSpecific(key: queueKey, value: ObjectIdentifier(queue))
        return queue
    }

    func enqueue(_ job: consuming ExecutorJob) {
        // Safe: the job is run exactly once, and the closure keeps this executor alive until then.
        let job = UnownedJob(job)
        run { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
    }

    func run(_ work: @escaping @Sendable () -> Void) {
        checkThread()
        let queue = state.withLock { state in
            if state.wantsMainQueue, state.unfinished == 0 { state.queue = Self.mainQueue }
            state.started += 1
            state.unfinished += 1
            return state.queue
        }
        queue.async {
            work()
            let (waiters, started) = self.state.withLock { state in
                state.unfinished -= 1
                return (state.unfinished == 0 ? exchange(&state.waiters, with: []) : [], state.started)
            }
            for waiter in waiters { waiter(started) }
        }
    }

    /// A task with no name takes that of the one which starts it.
    func task<Result: Sendable>(named name: String? = nil, _ work: @escaping @Sendable () async -> Result)
        -> Task<Result, Never>
    {
        asOrigin(named: name) { Task(executorPreference: self) { await work() } }
    }

    func throwingTask<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) -> Task<Value, any Error> {
        asOrigin(named: nil) { Task(executorPreference: self) { try await work() } }
    }

    private func asOrigin<Started>(named name: String?, _ start: () -> Started) -> Started {
        let name = name ?? Self.origin?.name ?? ""
        return Self.$origin.withValue((self, name, watch.ticket(forTask: name)), operation: start)
    }

    /// Runs `work` in the caller's task, as if that had been started here.
    func adopting(_ work: () async throws -> Void) async rethrows {
        try await Self.$origin.withValue((self, "", watch.ticket(forTask: "")), operation: work)
    }

    /// Notes a call that another thread has made.
    func checkThread() {
        let own = state.withLock { ObjectIdentifier($0.queue) }
        if DispatchQueue.getSpecific(key: Self.queueKey) != own { watch.noteOtherThread() }
    }

    /// Notes `deed` if the running task is not one of those that are followed.
    func checkTask(_ deed: @autoclosure () -> String) {
        // Safe: neither the task nor its executor is used outside the closure.
        let isFollowed = withUnsafeCurrentTask { $0?.unownedTaskExecutor == asUnownedTaskExecutor() }
        if !isFollowed { watch.note("A task that was not started through the test kit \(deed()).") }
    }

    /// Returns once every task here has finished or is suspended, and the main actor has run what they left it.
    func idle() async {
        await withCheckedContinuation { caller in whenIdle { caller.resume() } }
    }

    private func whenIdle(_ done: @escaping @Sendable () -> Void) {
        let flush: @Sendable (Int) -> Void = { started in
            MainQueue.flush { isServed in
                if !isServed { self.watch.note("The main thread is blocked, so its work could not run.") }
                if self.state.withLock({ $0.started }) == started { done() } else { self.whenIdle(done) }
            }
        }
        let started: Int? = state.withLock { state in
            if state.unfinished > 0 { state.waiters.append(flush) }
            return state.unfinished > 0 ? nil : state.started
        }
        if let started { flush(started) }
    }
}
