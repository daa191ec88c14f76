/// A publisher with a current value: an observer gets that first, then every later one. Use it from any thread.
///
/// ```swift
/// let count = StateSubject(1)
/// count.send(2)
/// let token = count.sink { value in
///     print(value)  // 2
/// }
/// token.cancel()
/// ```
///
/// Dropping the subject finishes it.
public final class StateSubject<Output: Sendable>: ValuePublisher {
    private let current: Locked<Output>
    private let broadcaster: Broadcaster<Output>

    /// Creates a subject that holds `value`.
    public init(_ value: Output) {
        current = Locked(value)
        broadcaster = Broadcaster(current: value) { $0 }
    }

    deinit {
        broadcaster.finish()
    }

    /// The values, without the means to send one.
    public var publisher: AnyValuePublisher<Output> { broadcaster.publisher }

    /// The value sent last. Setting it sends. A read followed by a write, such as `+= 1`, is two steps, and another
    /// thread can come between them.
    public var value: Output {
        get { current.withLock { $0 } }
        set { send(newValue) }
    }

    /// Replaces the current value and sends it to every observer. It never waits for another thread's observers.
    public func send(_ value: Output) {
        var replaced = value
        current.withLock { current in
            swap(&current, &replaced)
            broadcaster.enqueue(value)
        }
        broadcaster.deliver()
        // Its `deinit` is host code, so it must outlast the lock.
        withExtendedLifetime(replaced) {}
    }

    /// Ends every loop over `values` and releases the observers. Later values are stored and not published.
    public func finish() {
        broadcaster.finish()
    }
}
