/// Which of the four screens a list shows. There will never be a fifth case.
///
/// ```swift
/// let service = ListService()
/// service.listState = .error(CancellationError())
/// print(service.listState == .error)  // true
/// if case .error(let failure) = service.listState {
///     print(failure.underlying is CancellationError)  // true
/// }
/// ```
///
/// What four cases cannot say, such as a refresh running behind the rows, is in ``ListSnapshot/loading``.
public enum ListState: Equatable, Sendable {
    /// There is nothing to show yet, or the host said so.
    case loading
    /// The rows could not be had.
    case error(ListFailure)
    /// At least one row is visible.
    case items
    /// No row is visible. ``ListSnapshot/emptyReason`` says why.
    case empty

    /// The failure, if this is ``error(_:)-enum.case``.
    public var error: ListFailure? {
        if case .error(let failure) = self { failure } else { nil }
    }

    /// The error state, for an error of any type.
    @_disfavoredOverload
    public static func error(_ error: any Error) -> ListState { .error(ListFailure(error)) }

    /// What `.error` with no failure stands for, in a comparison such as `listState == .error`.
    public enum AnyFailure: Sendable {
        /// The error state, whatever its failure.
        case error
    }

    /// Whether the state is ``error(_:)-enum.case``.
    public static func == (state: ListState, _: AnyFailure) -> Bool { state.error != nil }

    /// Whether the state is any other.
    public static func != (state: ListState, _: AnyFailure) -> Bool { state.error == nil }
}

/// Why a list has no rows to show.
public struct ListEmptyReason: Hashable, Sendable, CustomStringConvertible {
    /// A name for the reason that stays the same across releases, such as `noData`.
    public let description: String

    /// There are no rows at all.
    public static let noData: ListEmptyReason = ListEmptyReason(description: "noData")
    /// Nothing matches the search, the filter or the query.
    public static let noMatches: ListEmptyReason = ListEmptyReason(description: "noMatches")
    /// Nothing that has loaded matches, but some pages or branches have not loaded.
    public static let noMatchesSoFar: ListEmptyReason = ListEmptyReason(description: "noMatchesSoFar")
}
