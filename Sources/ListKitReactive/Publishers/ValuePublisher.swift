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

    /// This publisher, calling `count` with 1 once an observer has been attached, and with -1 before it is detached.
    package func countingObservers(_ count: @escaping @Sendable (Int) -> Void) -> AnyValuePublisher {
        AnyValuePublisher { observer in
            let token = attach(observer)
            count(1)
            return SinkToken {
                count(-1)
                token.cancel()
            }
        }
    }

    /// This publisher.
    public var publisher: AnyValuePublisher<Output> { self }
}
