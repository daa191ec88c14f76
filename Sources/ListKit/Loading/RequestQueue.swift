/// What the loader wants done outside its own values.
enum LoadOrder: Sendable {
    case fetch(id: Int, PageRequest<ListCursor>)
    case timer(id: Int, Duration)
    case cancel(id: Int)
    /// The work has ended by itself.
    case release(id: Int)
}

/// The requests and timers that are open, and the requests that wait for their turn under the concurrency limit.
struct RequestQueue: Sendable {
    struct Request: Sendable {
        let slot: Slot
        let page: PageRequest<ListCursor>
        /// The journal's time when it was made; `nil` for a stream that has answered.
        var since: Int?
        var timeout: Int?
    }

    enum Timer: Sendable {
        case wait(Slot)
        case timeout(request: Int)
        case progress(Slot)
    }

    let policy: ListLoadPolicy
    var lastID: Int = 0
    var orders: [LoadOrder] = []
    private(set) var requests: [Int: Request] = [:]
    private var timers: [Int: Timer] = [:]
    private var waiting: Queue<Int> = Queue()
    private var running: Set<Int> = []

    init(policy: ListLoadPolicy) {
        self.policy = policy
    }

    mutating func add(_ request: Request, id: Int) {
        requests[id] = request
        waiting.append(id)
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
        timers[id ?? lastID] = timer
        orders.append(.timer(id: id ?? lastID, delay))
        return id ?? lastID
    }

    /// The purpose of a timer that has fired, unless it was cancelled first.
    mutating func takeTimer(_ id: Int) -> Timer? {
        orders.append(.release(id: id))
        return timers.removeValue(forKey: id)
    }

    /// The request that has answered, unless it was cancelled first. A stream stays open, but frees its turn.
    mutating func takeRequest(_ id: Int, staysOpen: Bool) -> Request? {
        guard let request = requests[id] else { return nil }
        running.remove(id)
        if let timeout = request.timeout { cancel(timeout) }
        requests[id] = staysOpen ? Request(slot: request.slot, page: request.page) : nil
        if !staysOpen { orders.append(.release(id: id)) }
        return request
    }

    mutating func cancel(_ id: Int) {
        timers[id] = nil
        running.remove(id)
        if let timeout = requests.removeValue(forKey: id)?.timeout { cancel(timeout) }
        orders.append(.cancel(id: id))
    }
}
