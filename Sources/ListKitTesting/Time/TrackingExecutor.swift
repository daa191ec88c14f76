import Dispatch
import ListKitReactive

/// Runs tasks one step at a time, in order, and knows when none of them can go on.
///
/// Resuming a task enqueues it here before `resume` returns, so a chain of tasks that wake each other never looks idle.
final class TrackingExecutor: TaskExecutor {
    private struct State {
        var unfinished: Int = 0
        var waiters: [CheckedContinuation<Void, Never>] = []
    }

    /// The executor that the running task was started on.
    @TaskLocal static var current: TrackingExecutor?

    private let queue: DispatchQueue = DispatchQueue(label: "ListKitTesting.TrackingExecutor")
    private let state: Locked<State> = Locked(State())

    func enqueue(_ job: consuming ExecutorJob) {
        // Safe: the job is run exactly once, and the closure keeps this executor alive until then.
        let job = UnownedJob(job)
        run { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
    }

    func run(_ work: @escaping @Sendable () -> Void) {
        state.withLock { $0.unfinished += 1 }
        queue.async {
            work()
            let waiters: [CheckedContinuation<Void, Never>] = self.state.withLock { state in
                state.unfinished -= 1
                guard state.unfinished == 0 else { return [] }
                defer { state.waiters = [] }
                return state.waiters
            }
            for waiter in waiters { waiter.resume() }
        }
    }

    /// Returns once every task here has finished or is suspended.
    func idle() async {
        await withCheckedContinuation { waiter in
            let isIdle = state.withLock { state in
                if state.unfinished > 0 { state.waiters.append(waiter) }
                return state.unfinished == 0
            }
            if isIdle { waiter.resume() }
        }
    }
}
