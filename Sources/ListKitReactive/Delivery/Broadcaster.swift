/// Delivers values to observers in one order, one call at a time, outside every lock.
///
/// No thread waits for another. Whoever finds the queue idle drains it, and everyone else leaves their values behind.
// Unchecked: `queue` is guarded by `lock`. `latest` belongs to whichever thread is draining.
package final class Broadcaster<Value: Sendable>: @unchecked Sendable {
    private typealias Step = DeliveryQueue<Value>.Step

    /// How many of other threads' values one caller delivers before a background task takes over.
    static var turnLength: Int { 32 }

    private let lock: Lock = Lock()
    private var queue: DeliveryQueue<Value> = DeliveryQueue()
    private var latest: Value?
    private let greeting: (@Sendable (Value) -> Value)?
    private let merge: ((Value, Value) -> Value)?

    /// A broadcaster of events: an observer gets only what is enqueued after it subscribes.
    package init() {
        greeting = nil
        merge = Self.mergeFunction
    }

    /// A broadcaster of state: an observer first gets `greeting` of the latest value, then every later value.
    package init(current: Value, greeting: @escaping @Sendable (Value) -> Value) {
        latest = current
        self.greeting = greeting
        merge = Self.mergeFunction
    }

    private static var mergeFunction: ((Value, Value) -> Value)? {
        func open<Merging: Coalescing>(_: Merging.Type) -> ((Value, Value) -> Value)? {
            { (older: Merging, newer: Merging) -> Merging in older.followed(by: newer) } as? (Value, Value) -> Value
        }
        guard let type: any Coalescing.Type = Value.self as? any Coalescing.Type else { return nil }
        return open(type)
    }

    /// The values, as a publisher. It holds this broadcaster and not its owner.
    package var publisher: AnyValuePublisher<Value> {
        AnyValuePublisher { self.attach($0) }
    }

    /// Fixes a value's place in the order. It runs and releases nothing, so the caller may hold its own lock.
    package func enqueue(_ value: Value) {
        lock.lock()
        queue.append(value, merge: merge)
        lock.unlock()
    }

    /// Runs the observers on what is queued, unless that is under way already. Call it with no lock held.
    package func deliver() {
        var redundant: [Value] = []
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

    /// `enqueue` and then `deliver`, without touching the queue when it is idle.
    package func send(_ value: Value) {
        lock.lock()
        guard !queue.isDraining, queue.steps.isEmpty else {
            queue.append(value, merge: merge)
            lock.unlock()
            return deliver()
        }
        queue.isDraining = true
        let outlets: [Outlet<Value>] = queue.outlets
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

    /// Returns once everything enqueued before the call has been delivered.
    package func delivered() async {
        guard lock.withLock({ queue.isDraining || !queue.steps.isEmpty }) else { return }
        await withCheckedContinuation { post(.mark($0)) }
    }

    /// Delivers what is queued, then ends every subscription. Later values are ignored.
    package func finish() {
        lock.withLock {
            queue.isFinished = true
            queue.append(.end)
        }
        deliver()
    }

    private func attach(_ observer: Observer<Value>) -> SinkToken {
        let outlet: Outlet<Value> = Outlet(observer, canMerge: merge != nil)
        lock.withLock {
            queue.append(.join(outlet))
            if queue.isFinished { queue.append(.end) }
        }
        deliver()
        // Weak, so that a token which outlives the stream holds neither the closure nor the latest value.
        return SinkToken { [weak self, weak outlet] in
            guard let outlet else { return }
            outlet.cancel()
            if let self { lock.withLock { queue.remove(outlet) } }
            withExtendedLifetime(outlet) {}
        }
    }

    private func post(_ step: Step) {
        lock.withLock { queue.append(step) }
        deliver()
    }

    /// Call it holding the lock, having set `isDraining`.
    private func drainAndUnlock() {
        var turn: Int = Self.turnLength
        var reached: [CheckedContinuation<Void, Never>] = []
        while true {
            var step: Step? = turn > 0 ? queue.steps.popFirst() : nil
            if case .mark(let waiter) = step {
                reached.append(waiter)
                continue
            }
            let handsOver: Bool = step == nil && !queue.steps.isEmpty
            var outlets: [Outlet<Value>] = []
            switch step {
            case .join(let outlet): if !outlet.isCancelled { queue.outlets.append(outlet) }
            case .end: swap(&outlets, &queue.outlets)
            case nil: queue.isDraining = handsOver
            default: outlets = queue.outlets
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
    private func perform(_ step: consuming Step?, for outlets: consuming [Outlet<Value>]) -> Int {
        switch step {
        case .value(let value, let sender):
            broadcast(value, to: outlets)
            return sender == .current ? 0 : 1
        case .merged(let value, let parts):
            if greeting != nil { latest = value }
            for outlet in outlets {
                for part in outlet.isLossless ? parts : [value] { offer(part, to: outlet) }
            }
        case .join(let outlet):
            if let greeting, let latest { offer(greeting(latest), to: outlet) }
        case .resume(let outlet):
            outlet.sendHeld()
        case .end:
            for outlet in outlets { outlet.finish() }
        case .mark, nil:
            break
        }
        return 1
    }

    private func broadcast(_ value: Value, to outlets: consuming [Outlet<Value>]) {
        if greeting != nil { latest = value }
        for outlet in outlets {
            if outlet.backlog == nil { outlet.send(value) } else { offer(value, to: outlet) }
        }
    }

    /// Sends a value, or holds it back while the observer's buffer is full.
    private func offer(_ value: Value, to outlet: Outlet<Value>) {
        guard let backlog: Backlog = outlet.backlog, let merge else { return outlet.send(value) }
        if let held: Value = outlet.held {
            outlet.held = merge(held, value)
            return
        }
        let isPaused: Bool = backlog.pauseIfFull { [weak self, weak outlet] in
            if let outlet { self?.post(.resume(outlet)) }
        }
        if isPaused { outlet.held = value } else { outlet.send(value) }
    }
}
