/// How one kind of load stands.
public struct ListLoadStatus: Equatable, Sendable, CustomStringConvertible {
    /// Whether a request is running, or waiting for its turn, a debounce or a back-off.
    public let isLoading: Bool
    /// Why the last request failed. It stays until a retry or a refresh.
    public let failure: ListFailure?

    /// Nothing is running and nothing failed.
    public static let idle: ListLoadStatus = ListLoadStatus(isLoading: false, failure: nil)
    /// A load is under way.
    public static let loading: ListLoadStatus = ListLoadStatus(isLoading: true, failure: nil)

    /// The last load failed.
    public static func failed(_ failure: ListFailure) -> ListLoadStatus {
        ListLoadStatus(isLoading: false, failure: failure)
    }

    /// `idle`, `loading`, or `failed` with the message.
    public var description: String { failure.map { "failed: \($0.message)" } ?? (isLoading ? "loading" : "idle") }
}

/// How far a list has read to answer a query that its source does not.
public struct ListProgress: Equatable, Sendable {
    /// How many of the source's rows it has read.
    public internal(set) var rowsRead: Int
    /// How many the source has, if it said.
    public internal(set) var totalCount: Int?
}

/// How the children of one parent, or the top-level rows, stand with their source.
public struct ListLoading: Equatable, Sendable {
    /// The first load, and every refresh or query after it.
    public package(set) var refresh: ListLoadStatus = .idle
    /// The page after the last row.
    public package(set) var append: ListLoadStatus = .idle
    /// The page before the first row.
    public package(set) var prepend: ListLoadStatus = .idle
    /// Whether the source has answered. It is `true` for rows that have no source.
    public package(set) var hasLoaded: Bool = true
    /// Whether there are rows after the last.
    public package(set) var hasMore: Bool = false
    /// Whether there are rows before the first.
    public package(set) var hasPrevious: Bool = false
    /// Where the next page starts.
    public package(set) var nextCursor: ListCursor?
    /// Where the page before starts.
    public package(set) var previousCursor: ListCursor?
    /// How many rows there are in all, if the source said. On a level of groups, it is the number of those.
    public package(set) var totalCount: Int?
    /// Whether to draw a spinner: a load is running, and has been for ``ListLoadPolicy/progressDelay``.
    public package(set) var showsProgress: Bool = false
    /// How far the list has got, while it reads more than one page to answer a query itself.
    public package(set) var progress: ListProgress?

    package var figures: Figures = Figures()
    /// Whether the rows are a cache's, and the source has yet to replace them.
    var isStale: Bool = false
    /// How many of the query's rows lie before the first that is loaded, in a list that counts from the top.
    var rowsBefore: Int?

    package init() {}

    /// Whether any of the three loads is under way.
    public var isLoading: Bool { refresh.isLoading || append.isLoading || prepend.isLoading }

    /// The first failure among the three loads.
    public var failure: ListFailure? { refresh.failure ?? append.failure ?? prepend.failure }

    var isComplete: Bool { hasLoaded && !hasMore && !hasPrevious }

    static var unloaded: ListLoading {
        var loading = ListLoading()
        loading.hasLoaded = false
        return loading
    }
}
