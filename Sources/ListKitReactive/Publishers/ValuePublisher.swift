/// A source of values over time.
///
/// Every publisher keeps these promises:
/// - An observer is called one value at a time, in the order sent, and outside every lock.
/// - Observers run in the order in which they subscribed.
/// - With one thread and no nesting, observers have run by the time the send returns. A value sent from inside an
///   observer, or while another thread is delivering, is queued and delivered next; the sender does not wait.
/// - An observer more than 64 list updates behind gets the rest as one update, also through operators.
///   Values of other types, and recordings, skip nothing.
///
/// Which thread runs an observer is not promised. To conform, keep a subject and return its ``publisher``.
public protocol ValuePublisher<Output>: Sendable {
    /// The type of the values.
    associatedtype Output: Sendable

    /// The same values, with the type of their source hidden.
    var publisher: AnyValuePublisher<Output> { get }
}

/// A publisher that can be observed and not sent to. It does not keep its source alive.
public struct AnyValuePublisher<Output: Sendable>: ValuePublisher {
    let attach: @Sendable (Observer<Output>) -> SinkToken

    init(attach: @escaping @Sendable (Observer<Output>) -> SinkToken) {
        self.attach = attach
    }

    /// This publisher, calling `action` each time that an observer has been attached.
    package func whenObserved(_ action: @escaping @Sendable () -> Void) -> AnyValuePublisher {
        AnyValuePublisher { observer in
            defer { action() }
            return attach(observer)
        }
    }

    /// This publisher.
    public var publisher: AnyValuePublisher<Output> { self }
}
