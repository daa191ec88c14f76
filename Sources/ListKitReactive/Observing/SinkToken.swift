/// Keeps a subscription alive. Dropping the token cancels it.
public final class SinkToken: Sendable {
    private let onCancel: Locked<(@Sendable () -> Void)?>

    /// Creates a token that runs `onCancel` once, when it is cancelled or dropped.
    public init(onCancel: @escaping @Sendable () -> Void) {
        self.onCancel = Locked(onCancel)
    }

    deinit {
        cancel()
    }

    /// Ends the subscription, without waiting.
    ///
    /// No call starts afterwards, except one that another thread had already claimed.
    public func cancel() {
        onCancel.withLock { $0.take() }?()
    }

    /// Keeps the subscription for as long as `bag` lives.
    public func store(in bag: SinkBag) {
        bag.tokens.withLock { $0.append(self) }
    }
}

/// Keeps many subscriptions alive. Dropping the bag cancels them. Use it from any thread.
public final class SinkBag: Sendable {
    fileprivate let tokens: Locked<[SinkToken]> = Locked([])

    /// Creates an empty bag.
    public init() {}

    deinit {
        cancelAll()
    }

    /// Cancels every subscription in the bag. The bag can be filled again.
    public func cancelAll() {
        var removed: [SinkToken] = []
        tokens.withLock { swap(&$0, &removed) }
        for token in removed { token.cancel() }
    }
}
