/// What the loader wants done outside its own values.
enum LoadOrder: Sendable {
    case fetch(id: Int, PageRequest<ListCursor>)
    case timer(id: Int, Duration)
    case cancel(id: Int)
    /// The work has ended by itself.
    case release(id: Int)
}

/// What comes back from an order.
enum LoadOutcome: Sendable {
    case page(ListSource.Page, continues: Bool)
    /// The list has read another page to answer a query itself.
    case progress(ListProgress)
    case failure(ListFailure)
    case streamEnded
    case timer
}

/// The requests and timers that are open, and the requests that wait for their turn under the concurrency limit.
struct RequestQueue: Sendable {
    struct Request: Sendable {
        let parent: ListID
        let page: PageRequest<ListCursor>
        /// For a stream that has answered, its latest list.
        var list: ListSource.Page?
        var timeout: Int?

        var hasAnswered: Bool { list != nil }
    }

    enum Timer: Sendable {
        case wait(parent: ListID)
        case timeout(request: Int)
        case progress(parent: ListID)
        case draftWait
    }

    let policy: ListLoadPolicy
    /// The loader's clock. It numbers requests and timers, so a later one has a higher number.
    var lastID: Int = 0
    var orders: [LoadOrder] = []
    /// What has ended and may hold the host's objects, to let go of outside the lock.
    var released: [any Sendable] = []
    private(set) var requests: [Int: Request] = [:]
    private var timers: [Int: (purpose: Timer, delay: Duration)] = [:]
    private var waiting: Queue<Int> = Queue()
    private var running: Set<Int> = []

    init(policy: ListLoadPolicy) {
        self.policy = policy
    }

    mutating func add(_ request: Request, id: Int) {
        requests[id] = request
        waiting.append(id)
    }

    var isEmpty: Bool { requests.isEmpty && timers.isEmpty }

    /// Orders all that is running anew, for another list that has taken a copy.
    mutating func restart() {
        for id in running.sorted() { orders += requests[id].map { [.fetch(id: id, $0.page)] } ?? [] }
        for (id, timer) in timers.sorted(by: { $0.key < $1.key }) { orders.append(.timer(id: id, timer.delay)) }
    }

    /// Starts as many waiting requests as the limit allows.
    mutating func dispatch() {
        while running.count < max(policy.concurrencyLimit ?? .max, 1), let id = waiting.popFirst() {
            guard let request = requests[id] else { continue }
            running.insert(id)
            let timeout = policy.timeout.map { startTimer(.timeout(request: id), after: $0) }
            requests[id]?.timeout = timeout
            orders.append(.fetch(id: id, request.page))
        }
    }

    @discardableResult
    mutating func startTimer(_ timer: Timer, after delay: Duration, id: Int? = nil) -> Int {
        if id == nil { lastID += 1 }
        timers[id ?? lastID] = (timer, delay)
        orders.append(.timer(id: id ?? lastID, delay))
        return id ?? lastID
    }

    /// The purpose of a timer that has fired, unless it was cancelled first.
    mutating func takeTimer(_ id: Int) -> Timer? {
        orders.append(.release(id: id))
        return timers.removeValue(forKey: id)?.purpose
    }

    /// The request that has answered, unless it was cancelled first. A stream that has given a `list` stays open, but frees its turn.
    mutating func takeRequest(_ id: Int, list: ListSource.Page? = nil) -> Request? {
        guard let request = requests[id] else { return nil }
        running.remove(id)
        if let timeout = request.timeout { cancel(timeout) }
        requests[id] = list.map { Request(parent: request.parent, page: request.page, list: $0) }
        released.append(request)
        if list == nil { orders.append(.release(id: id)) }
        return request
    }

    /// Gives a request that has gone on to another of the source's pages its whole time again.
    mutating func restartTimeout(of id: Int) {
        guard let old = requests[id]?.timeout, let timeout = policy.timeout else { return }
        cancel(old)
        let new = startTimer(.timeout(request: id), after: timeout)
        requests[id]?.timeout = new
    }

    mutating func cancel(_ id: Int) {
        timers[id] = nil
        running.remove(id)
        if let request = requests.removeValue(forKey: id) {
            if let timeout = request.timeout { cancel(timeout) }
            released.append(request)
        }
        orders.append(.cancel(id: id))
    }
}
