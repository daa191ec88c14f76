/// What a service keeps besides its snapshot. Only the thread that is committing touches it.
struct ServiceState: Sendable {
    /// A caller that is waiting for some work to end.
    struct Waiter: Sendable {
        let isDone: @Sendable (ServiceState) -> Bool
        let continuation: CheckedContinuation<Void, Never>
    }

    @OutOfLine var overlay: Overlay?
    var loader: Loader
    var runner: LoadRunner
    /// The list's place in each feed that its source follows.
    var readers: [FeedLog.Reader] = []
    /// What the first of those feeds has been told.
    var interest: FeedInterest = FeedInterest()
    var waiting: WaitingEdits = WaitingEdits()
    /// The newest search that is running in the background.
    var search: (id: Int, text: String, task: Task<Void, Never>)?
    /// A search to cancel once the lock is released.
    var overtakenSearch: Task<Void, Never>?
    var pollTimer: SinkToken?
    var waiters: [Int: Waiter] = [:]
    var sharing: Sharing
    var lastID: Int = 0

    init(options: ListOptions, source: ListSource?) {
        loader = Loader(policy: options.loading, source: source, now: options.clock.stopwatch())
        runner = LoadRunner(source: source, options: options)
        sharing = Sharing(source, options)
    }

    mutating func swapOverlay(with draft: inout ListDraft) {
        swap(&_overlay, &draft.$overlay)
    }

    mutating func nextID() -> Int {
        lastID += 1
        return lastID
    }

    mutating func takeFinishedWaiters() -> [Waiter] {
        guard !waiters.isEmpty else { return [] }
        let finished = waiters.filter { $0.value.isDone(self) }.keys.sorted()
        return finished.compactMap { waiters.removeValue(forKey: $0) }
    }
}
