import ListKit

/// A state to expect. A bare ``error`` or ``empty`` matches any failure or reason.
public struct ListStatePattern: Sendable, CustomStringConvertible {
    /// The pattern as a failure message shows it.
    public let description: String
    let matches: @Sendable (ListSnapshot) -> Bool

    /// The loading state.
    public static let loading: ListStatePattern = Self(description: "loading") { $0.listState == .loading }
    /// The items state.
    public static let items: ListStatePattern = Self(description: "items") { $0.listState == .items }
    /// The empty state, for any reason.
    public static let empty: ListStatePattern = Self(description: "empty") { $0.listState == .empty }
    /// The error state, with any failure.
    public static let error: ListStatePattern = Self(description: "error") { $0.listState.error != nil }

    /// The empty state, for this reason.
    public static func empty(_ reason: ListEmptyReason) -> ListStatePattern {
        Self(description: "empty: \(reason)") { $0.emptyReason == reason }
    }

    /// The error state, with this message.
    public static func error(message: String) -> ListStatePattern {
        Self(description: "error: \(message.asTranscriptText)") { $0.listState.error?.message == message }
    }

    /// The error state, with this code.
    public static func error(code: String) -> ListStatePattern {
        Self(description: "error with code \(code)") { $0.listState.error?.code == code }
    }

    /// The error state, with an underlying error equal to this one.
    public static func error<Failure: Error & Equatable>(_ error: Failure) -> ListStatePattern {
        Self(description: "error equal to \(Failure.self) \(error)") {
            $0.listState.error?.underlying as? Failure == error
        }
    }
}

extension ListSnapshot {
    func hasSameState(as other: ListSnapshot) -> Bool {
        listState == other.listState && emptyReason == other.emptyReason
    }
}
