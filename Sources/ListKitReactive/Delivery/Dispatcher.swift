/// The lock and the draining behind a `Broadcaster`, which documents each call.
///
/// Everything that observers must see in order is a *step* in one queue: a value, an observer joining, the end. Adding
/// a step takes the lock only briefly. Whoever then finds no one draining becomes the drainer: it takes a step,
/// unlocks, calls the observers, and locks again for the next. Everyone else leaves their steps behind and returns, so
/// no thread waits for another, and an observer that sends again only lengthens the queue. After a turn's worth of
/// other threads' values the drainer hands over to a background task, so that no caller is kept without bound.
// Unchecked: `queue` is guarded by `lock`. `latest` belongs to whichever thread is draining.
final class Dispatcher: @unchecked Sendable {
    private typealias Step = DeliveryQueue.Step

    /// How many of other threads' values one caller delivers before a background task takes over.
    private static let turnLength: Int = 32

    private let lock: Lock = Lock()
    // Unchecked exclusivity: no access to it outlasts the lock, and no host code runs under the lock.
    @exclusivity(unchecked) private var queue: DeliveryQueue = DeliveryQueue()
    /// What a new observer gets first. The value that it was made from is not kept, since that may hold much more.
    private var latest: Parcel?
    private let greeting: ((Parcel) -> Parcel)?
    let merge: ((Parcel, Parcel) -> Parcel)?

    init(latest: Parcel?, greeting: ((Parcel) -> Parcel)?, merge: ((Parcel, Parcel) -> Parcel)?) {
        self.latest = latest
        self.greeting = greeting
        self.merge = merge
    }

    func enqueue(_ value: Parcel) {
        lock.lock()
        queue.append(value, merge: merge)
        lock.unlock()
    }

    func deliver() {
        var redundant: [Parcel] = []
        lock.lock()
        swap(&redundant, &queue.redundant)
        if queue.isDraining {
            lock.unlock()
        } else {
            queue.isDraining = true
            drainAndUnlock()
        }
        withExtendedLifetime(redundant) {}
    }

    func send(_ value: Parcel) {
        lock.lock()
        guard !queue.isDraining, queue.steps.isEmpty else {
            queue.append(value, merge: merge)
            lock.unlock()
            return deliver()
        }
        queue.isDraining = true
        let outlets = queue.lendOutlets()
        lock.unlock()
        broadcast(value, to: consume outlets)
        lock.lock()
        if queue.steps.isEmpty {
            queue.isDraining = false
            lock.unlock()
        } else {
            drainAndUnlock()
        }
    }

    func delivered() async {
        guard lock.withLock({ queue.isDraining || !queue.steps.isEmpty }) else { return }
        await withCheckedContinuation { post(.mark($0)) }
    }

    func finish() {
        lock.withLock {
            queue.isFinished = true
            queue.append(.end)
        }
        deliver()
    }

    func attach(_ outlet: Outlet) -> SinkToken {
        lock.withLock {
            queue.append(.join(outlet))
            if queue.isFinished { queue.append(.end) }
        }
        deliver()
        // Weak, so that a token which outlives the stream does not hold the latest value.
        return SinkToken { [weak self, power = outlet.power] in
            power.isOn.store(false, ordering: .releasing)
            guard let self else { return }
            withExtendedLifetime(lock.withLock { queue.removeOutlet(with: power) }) {}
        }
    }

    private func post(_ step: Step) {
        lock.withLock { queue.append(step) }
        deliver()
    }

    /// Call it holding the lock.
    private func drainAndUnlock() {
        assert(queue.isDraining, "Only the thread that claimed the queue drains it")
        var turn = Self.turnLength
        var reached: [CheckedContinuation<Void, Never>] = []
        while true {
            var step = turn > 0 ? queue.steps.popFirst() : nil
            if case .mark(let waiter) = step {
                reached.append(waiter)
                continue
            }
            let handsOver = step == nil && !queue.steps.isEmpty
            var outlets: [Outlet?] = []
            switch step {
            case .join(let outlet): queue.add(outlet)
            case .end: outlets = queue.takeOutlets()
            case nil: queue.isDraining = handsOver
            default: outlets = queue.lendOutlets()
            }
            lock.unlock()
            // Only now, so that a waiter who edits straight away finds the queue idle and is served at once.
            for waiter in reached { waiter.resume() }
            reached = []
            if handsOver { Task.detached { self.takeOver() } }
            guard step != nil else { return }
            turn -= perform(step.take(), for: consume outlets)
            lock.lock()
        }
    }

    private func takeOver() {
        lock.lock()
        drainAndUnlock()
    }

    /// Returns how much of the caller's turn the step used. What the caller's own observers send is free.
    private func perform(_ step: consuming Step?, for outlets: consuming [Outlet?]) -> Int {
        switch step {
        case .value(let value, let sender):
            broadcast(value, to: outlets)
            return sender == .current ? 0 : 1
        case .merged(let value, let parts):
            if let greeting { latest = greeting(value) }
            for case let outlet? in outlets {
                for part in outlet.isLossless ? parts : [value] { offer(part, to: outlet) }
            }
        case .join(let outlet):
            if let latest { offer(latest, to: outlet) }
        case .resume(let outlet):
            outlet.sendHeld()
        case .end:
            for case let outlet? in outlets { outlet.finish() }
        case .mark, nil:
            break
        }
        return 1
    }

    private func broadcast(_ value: Parcel, to outlets: consuming [Outlet?]) {
        if let greeting { latest = greeting(value) }
        // Safe: the array keeps each outlet alive.
        for index in outlets.indices {
            guard let unretained = outlets[index].map(Unmanaged.passUnretained) else { continue }
            Underscored.withUnretained(unretained) { outlet in
                if outlet.backlog == nil { outlet.send(value) } else { offer(value, to: outlet) }
            }
        }
        withExtendedLifetime(outlets) {}
    }

    /// Sends a value, or holds it back while the observer's buffer is full.
    /// Inlined, it would add retains to the loop over plain observers.
    @inline(never)
    private func offer(_ value: Parcel, to outlet: Outlet) {
        guard let backlog = outlet.backlog, let merge else { return outlet.send(value) }
        if let held = outlet.held {
            outlet.held = merge(held, value)
            return
        }
        let isPaused = backlog.pauseIfFull { [weak self, weak outlet] in
            if let outlet { self?.post(.resume(outlet)) }
        }
        if isPaused { outlet.held = value } else { outlet.send(value) }
    }
}
