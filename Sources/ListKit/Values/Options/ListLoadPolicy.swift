/// How a service asks its source for rows. Times are measured on ``ListOptions/clock``.
public struct ListLoadPolicy: Hashable, Sendable {
    /// How failed loads are tried again without being asked.
    public struct Backoff: Hashable, Sendable {
        /// How many times to try again before the failure shows.
        public var retries: Int
        /// The first wait. Each one after it is twice as long.
        public var initialDelay: Duration
        /// The longest wait, unless a failure's ``ListFailure/retryAfter`` asks for more.
        public var maximumDelay: Duration
        /// How much of a wait may be cut off at random, from 0 to 1, so that clients do not all return at once.
        public var jitter: Double

        /// A back-off with these values.
        public init(
            retries: Int = 3, initialDelay: Duration = .seconds(1), maximumDelay: Duration = .seconds(30),
            jitter: Double = 0.5
        ) {
            self.retries = retries
            self.initialDelay = initialDelay
            self.maximumDelay = maximumDelay
            self.jitter = jitter
        }

        func delay(beforeRetry number: Int, atLeast asked: Duration?) -> Duration {
            // Doubling or scaling the largest durations would trap.
            let longest = min(max(maximumDelay, .zero), Timekeeper.longestDelay)
            var full = min(max(initialDelay, .zero), longest)
            for _ in 1..<min(max(number, 1), 64) where full < longest { full *= 2 }
            let cut = jitter > 0 ? Double.random(in: 0...min(jitter, 1)) : 0
            return max(min(full, longest) * (1 - cut), asked ?? .zero)
        }
    }

    /// How near to the last row the visible rows must come for the next page to load; 0 is the last row itself.
    public var threshold: Int
    /// How long a query waits for a newer one before it is sent.
    public var debounce: Duration
    /// Whether ``ListAction/search(_:)`` is a query to the source, and not a search of the loaded rows.
    public var searchesSource: Bool
    /// Whether a refresh walks on through as many pages as had loaded before it swaps the rows.
    public var refreshesAllPages: Bool
    /// How many pages in a row may add no visible row before loading stops with ``ListError/Kind/emptyPages``.
    public var emptyPageLimit: Int
    /// How many rows one parent keeps. Far pages are dropped past it, and come back on demand.
    public var rowLimit: Int?
    /// How failed loads are tried again. `nil` means only when asked.
    public var backoff: Backoff?
    /// How long one request may take before it fails with ``ListError/Kind/timedOut``.
    public var timeout: Duration?
    /// How long a load runs before ``ListLoading/showsProgress``, so that a quick one shows no spinner.
    public var progressDelay: Duration
    /// How many requests may run at once. The rest wait their turn.
    public var concurrencyLimit: Int?
    /// Whether rows that would come in above the first wait behind ``ListSnapshot/newRowCount``.
    ///
    /// It holds those of ``ListService/loadNewer()``, of a feed and of an invalidation. A refresh shows everything.
    public var holdsNewRows: Bool
    /// How many rows a list reads for one page of a query that its source does not answer, before it fails with
    /// ``ListError/Kind/readLimit``.
    public var readLimit: Int
    /// Whether the rows that have not loaded show as placeholders, so that any row can be scrolled to.
    ///
    /// It needs a source with a total that can seek: a collection, a table, ``ListSource/queries(_:pageSize:_:counts:)``
    /// or ``ListSource/countedOffsets(pageSize:_:)``. A list with sections or lazy children has none.
    public var showsPlaceholders: Bool

    /// A policy with these values.
    public init(
        threshold: Int = 10, debounce: Duration = .milliseconds(250), searchesSource: Bool = false,
        refreshesAllPages: Bool = false, emptyPageLimit: Int = 20, rowLimit: Int? = nil, backoff: Backoff? = nil,
        timeout: Duration? = nil, progressDelay: Duration = .zero, concurrencyLimit: Int? = nil,
        holdsNewRows: Bool = false, readLimit: Int = 100_000, showsPlaceholders: Bool = false
    ) {
        self.threshold = threshold
        self.debounce = debounce
        self.searchesSource = searchesSource
        self.refreshesAllPages = refreshesAllPages
        self.emptyPageLimit = emptyPageLimit
        self.rowLimit = rowLimit
        self.backoff = backoff
        self.timeout = timeout
        self.progressDelay = progressDelay
        self.concurrencyLimit = concurrencyLimit
        self.holdsNewRows = holdsNewRows
        self.readLimit = readLimit
        self.showsPlaceholders = showsPlaceholders
    }
}
