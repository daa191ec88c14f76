/// The requests of a race that have yet to be answered, and what may become of each.
struct Network {
    struct Request {
        /// With a number, if it has been asked for before.
        let name: String
        fileprivate let plainName: String
        /// Whether its caller tries again without end, so that it may fail only once.
        fileprivate let isPersistent: Bool
        let reply: CheckedContinuation<Void, any Error>
    }

    private(set) var requests: [Request] = []
    var isOffline: Bool = false
    private var timesAsked: [String: Int] = [:]
    /// The names of those that have failed, while online and while offline.
    private var failed: [Bool: Set<String>] = [:]

    mutating func add(_ name: String, isPersistent: Bool, reply: CheckedContinuation<Void, any Error>) {
        let count = timesAsked[name, default: 0] + 1
        timesAsked[name] = count
        let numbered = count == 1 ? name : "\(name) #\(count)"
        requests.append(Request(name: numbered, plainName: name, isPersistent: isPersistent, reply: reply))
    }

    /// With no network, each name fails once, and then waits for it. So every run ends.
    func mayFail(_ request: Request, includingFailures: Bool) -> Bool {
        let hasFailed = failed[isOffline]?.contains(request.plainName) == true
        if isOffline { return !hasFailed }
        return includingFailures && !(request.isPersistent && hasFailed)
    }

    mutating func remove(at index: Int, failing: Bool) -> Request {
        if failing { failed[isOffline, default: []].insert(requests[index].plainName) }
        return requests.remove(at: index)
    }
}
