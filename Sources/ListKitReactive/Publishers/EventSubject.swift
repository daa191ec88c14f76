/// A publisher of events: an observer gets what is sent after it subscribes. Use it from any thread.
///
/// ```swift
/// let taps = EventSubject<String>()
/// let token = taps.sink { name in
///     print(name)  // Save
/// }
/// taps.send("Save")
/// token.cancel()
/// ```
///
/// Dropping the subject finishes it.
public final class EventSubject<Output: Sendable>: ValuePublisher {
    private let broadcaster: Broadcaster<Output> = Broadcaster()

    /// Creates a subject with no observers.
    public init() {}

    deinit {
        broadcaster.finish()
    }

    /// The events, without the means to send one.
    public var publisher: AnyValuePublisher<Output> { broadcaster.publisher }

    /// Sends a value to every observer. It never waits for another thread.
    public func send(_ value: Output) {
        broadcaster.send(value)
    }

    /// Ends every loop over `values` and releases the observers. Later values are ignored.
    public func finish() {
        broadcaster.finish()
    }
}
