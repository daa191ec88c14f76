/// Everything that a publisher has sent since `record()`. Read it from any thread. Dropping it stops the recording.
public final class Recording<Value: Sendable>: Sendable {
    private let log: Locked<(values: [Value], isFinished: Bool)>
    private let token: SinkToken

    fileprivate init(_ publisher: AnyValuePublisher<Value>) {
        let log = Locked<(values: [Value], isFinished: Bool)>(([], false))
        self.log = log
        token = publisher.losslessSink(
            { value in log.withLock { $0.values.append(value) } },
            onFinish: { log.withLock { $0.isFinished = true } })
    }

    /// The values so far, oldest first. None is skipped or merged.
    public var values: [Value] { log.withLock { $0.values } }

    /// Whether the publisher has ended.
    public var isFinished: Bool { log.withLock { $0.isFinished } }

    /// Stops recording and keeps the values.
    public func cancel() {
        token.cancel()
    }
}

extension ValuePublisher {
    /// Collects every value from now on, for a test to read.
    public func record() -> Recording<Output> {
        Recording(publisher)
    }
}
