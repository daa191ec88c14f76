/// An error, with what a screen needs to show it and what a retry needs to know.
///
/// A source may throw one itself, to set a code, a public message or a time to wait.
public struct ListFailure: Error, Equatable, Sendable, CustomStringConvertible {
    /// The error as it was thrown.
    public let underlying: any Error
    /// What went wrong, for the person at this machine. It may hold private details.
    public var message: String
    /// A name for the kind of failure that programs can test. Remote clients see it.
    public var code: String?
    /// What remote clients may be told. Without one they get a general sentence.
    public var publicMessage: String?
    /// Whether trying again might work. Back-off leaves a failure alone if not.
    public var isRetryable: Bool
    /// How long the other side asked to be left alone.
    public var retryAfter: Duration?

    /// Wraps an error. A `ListFailure` is not wrapped again, and keeps whatever is not given here.
    public init(
        _ error: any Error, message: String? = nil, code: String? = nil, publicMessage: String? = nil,
        isRetryable: Bool? = nil, retryAfter: Duration? = nil
    ) {
        let inner = error as? ListFailure
        let kind = (error as? ListError)?.kind
        self.underlying = inner?.underlying ?? error
        self.message = message ?? inner?.message ?? Self.message(of: error)
        self.code = code ?? inner?.code ?? kind?.rawValue
        self.publicMessage = publicMessage ?? inner?.publicMessage
        self.isRetryable = isRetryable ?? inner?.isRetryable ?? Self.isTransient(error)
        self.retryAfter = retryAfter ?? inner?.retryAfter
    }

    /// A failure that is only a message.
    public init(
        message: String, code: String? = nil, publicMessage: String? = nil, isRetryable: Bool = true,
        retryAfter: Duration? = nil
    ) {
        self.init(
            PlainError(description: message), code: code, publicMessage: publicMessage, isRetryable: isRetryable,
            retryAfter: retryAfter)
    }

    /// The message.
    public var description: String { message }

    /// Whether both say the same about errors of one type.
    public static func == (left: ListFailure, right: ListFailure) -> Bool {
        type(of: left.underlying) == type(of: right.underlying) && left.message == right.message
            && left.code == right.code && left.publicMessage == right.publicMessage
            && left.isRetryable == right.isRetryable && left.retryAfter == right.retryAfter
    }

    private struct PlainError: Error, CustomStringConvertible {
        let description: String
    }
}
