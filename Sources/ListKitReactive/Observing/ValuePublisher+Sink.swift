extension ValuePublisher {
    /// Calls `receive` with each value, on whichever thread is delivering, until the token is cancelled or dropped.
    public func sink(_ receive: @escaping @Sendable (Output) -> Void) -> SinkToken {
        publisher.attach(Observer(pace: .direct, send: receive, finish: {}))
    }

    /// Calls `receive` with each value on the main actor: in order, but always later than the send.
    ///
    /// Values wait as they do for ``values``. After a cancel on the main actor there is no further call.
    public func sinkOnMain(_ receive: @escaping @MainActor (Output) -> Void) -> SinkToken {
        let stream = values
        let task = Task { @MainActor in
            for await value in stream where !Task.isCancelled { receive(value) }
        }
        return SinkToken { [weak subscription = stream.token] in
            subscription?.cancel()
            task.cancel()
        }
    }

    /// Like `sink`, but values are never merged, however far behind `receive` is.
    package func losslessSink(
        _ receive: @escaping @Sendable (Output) -> Void, onFinish: @escaping @Sendable () -> Void = {}
    ) -> SinkToken {
        publisher.attach(Observer(pace: .lossless, send: receive, finish: onFinish))
    }
}
