/// Decides what one parent asks its source for. An event goes in and commands come out; it touches nothing itself.
struct LoadMachine: Sendable {
    enum Lane: CaseIterable, Sendable {
        case refresh, append, prepend
    }

    /// What it takes to ask for one page.
    struct PageKey: Hashable, Sendable {
        var cursor: ListCursor?
        var direction: PageDirection = .forward
        /// The page was dropped, so the cursors around it are known already.
        var isRefetch: Bool = false
    }

    struct Fetch: Sendable {
        var id: Int = 0
        let lane: Lane
        let key: PageKey
        let query: String
        /// How many times back-off has tried it again.
        var retries: Int = 0
    }

    enum Phase: Sendable {
        case idle
        /// In a debounce or a back-off.
        case waiting(Fetch)
        case running(Fetch)
        case failed(Fetch, ListFailure)
    }

    /// What the machine needs to know of a page.
    struct Reply: Sendable {
        var isEmpty: Bool
        var next: ListCursor?
        var previous: ListCursor?
        var totalCount: Int?
        /// The request is a stream, and may answer again.
        var continues: Bool = false
    }

    enum Event: Sendable {
        case refresh(query: String, debounced: Bool)
        case load(Lane)
        case retry
        case answer(id: Int, Reply)
        case failure(id: Int, ListFailure, hasRows: Bool)
        case waitEnded(id: Int)
        /// Whether the last page showed the reader anything new.
        case merged(Lane, addedRows: Bool)
        case dropped(Lane, PageKey)
        /// What would load next must not.
        case halt(ListFailure)
    }

    enum Command: Sendable {
        case start(Fetch)
        case debounce(id: Int)
        case backOff(id: Int, retry: Int, atLeast: Duration?)
        case cancel(id: Int)
        /// A refresh begins: forget the pages that an earlier one held.
        case beginRefresh
        /// Keep the answered page until the swap.
        case hold(PageKey)
        /// Replace the rows with the held pages.
        case swap(isNewQuery: Bool)
        case merge(Lane, PageKey)
        /// The rows answer another query, and must go.
        case clearRows
        case endRefresh
    }

    /// A refresh on its way through the pages.
    struct RefreshProgress: Sendable {
        var wantedPages: Int = 1
        var pages: Int = 0
        var emptyPages: Int = 0
        var hasItems: Bool = false
        var previous: ListCursor?
    }

    let policy: ListLoadPolicy
    var phases: (refresh: Phase, append: Phase, prepend: Phase) = (.idle, .idle, .idle)
    var hasLoaded: Bool
    /// The query that the rows answer.
    var loadedQuery: String
    /// The pages after the rows, the nearest last: dropped ones, on top of the source's own next cursor.
    var ahead: [PageKey]
    var behind: [PageKey]
    var totalCount: Int?
    /// The pages answered since the last refresh began.
    var seen: Set<PageKey> = []
    var pageCount: Int = 1
    var emptyPages: Int = 0
    var walk: RefreshProgress = RefreshProgress()
    /// A stream that has answered and is still open.
    var stream: Fetch?

    /// A machine at rest, for rows that stand as `loading` says.
    init(_ loading: ListLoading, query: String, policy: ListLoadPolicy) {
        self.policy = policy
        hasLoaded = loading.hasLoaded
        loadedQuery = query
        ahead = loading.nextCursor.map { [PageKey(cursor: $0)] } ?? []
        behind = loading.previousCursor.map { [PageKey(cursor: $0, direction: .backward)] } ?? []
        totalCount = loading.totalCount
    }

    subscript(lane: Lane) -> Phase {
        get { lane == .refresh ? phases.refresh : lane == .append ? phases.append : phases.prepend }
        set {
            switch lane {
            case .refresh: phases.refresh = newValue
            case .append: phases.append = newValue
            case .prepend: phases.prepend = newValue
            }
        }
    }

    /// The ids of all that is waiting, running or streaming.
    var openIDs: [Int] { Lane.allCases.compactMap { self[$0].pending?.id } + (stream.map { [$0.id] } ?? []) }

    var loading: ListLoading {
        var loading = ListLoading()
        loading.refresh = phases.refresh.status
        loading.append = phases.append.status
        loading.prepend = phases.prepend.status
        loading.hasLoaded = hasLoaded
        loading.hasMore = !ahead.isEmpty
        loading.hasPrevious = !behind.isEmpty
        loading.nextCursor = ahead.last?.cursor
        loading.previousCursor = behind.last?.cursor
        loading.totalCount = totalCount
        return loading
    }
}

extension LoadMachine.Phase {
    var pending: LoadMachine.Fetch? {
        switch self {
        case .waiting(let fetch), .running(let fetch): fetch
        case .idle, .failed: nil
        }
    }

    var status: ListLoadStatus {
        switch self {
        case .idle: .idle
        case .waiting, .running: .loading
        case .failed(_, let failure): .failed(failure)
        }
    }

    var isIdle: Bool {
        if case .idle = self { true } else { false }
    }
}
