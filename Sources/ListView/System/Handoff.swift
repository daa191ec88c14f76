import Dispatch
import Synchronization

/// Carries values from one thread to another, which takes them in order and sleeps while there are none.
final class Handoff<Value: Sendable>: Sendable {
    /// A value is set to `nil` as it is taken, which frees it without moving the rest.
    private let queue: Mutex<(values: [Value?], next: Int)> = Mutex(([], 0))
    private let filled: DispatchSemaphore = DispatchSemaphore(value: 0)

    func send(_ value: Value) {
        queue.withLock { $0.values.append(value) }
        filled.signal()
    }

    func close() {
        filled.signal()
    }

    /// The next value, or `nil` at the end, after which it must not be called again.
    func take() -> Value? {
        filled.wait()
        return queue.withLock { queue in
            guard queue.next < queue.values.count else { return nil }
            defer { queue.next += 1 }
            return queue.values[queue.next].take()
        }
    }
}
