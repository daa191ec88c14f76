import Synchronization

/// One observer's place in a broadcaster.
// Unchecked: `held` belongs to whichever thread is draining, and the broadcaster's lock hands that role over.
final class Outlet<Value: Sendable>: @unchecked Sendable {
    let observer: Observer<Value>
    let isLossless: Bool
    /// The observer's backlog, if it has one and the values can be merged.
    let backlog: Backlog?
    /// Everything that arrived while the backlog was full, as one value.
    var held: Value?
    private let cancelled: Atomic<Bool> = Atomic(false)

    init(_ observer: Observer<Value>, canMerge: Bool) {
        self.observer = observer
        switch observer.pace {
        case .lossless: (isLossless, backlog) = (true, nil)
        case .direct: (isLossless, backlog) = (false, nil)
        case .buffered(let shared): (isLossless, backlog) = (false, canMerge ? shared : nil)
        }
    }

    var isCancelled: Bool { cancelled.load(ordering: .acquiring) }

    func cancel() {
        cancelled.store(true, ordering: .releasing)
    }

    func send(_ value: Value) {
        if !isCancelled { observer.send(value) }
    }

    func sendHeld() {
        if let value: Value = held.take() { send(value) }
    }

    func finish() {
        sendHeld()
        if !isCancelled { observer.finish() }
    }
}
