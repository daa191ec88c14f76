import ListKit

/// A source that a test drives by hand: it takes each request, looks at it, and replies in any order.
///
/// Requests come in the order in which the service made them. Start a load without waiting for it, with
/// `service.send(.refresh())`, since `await service.refresh()` would wait for a reply that the test has yet to give.
public final class ScriptedSource<Cursor: Hashable & Sendable>: Sendable {
    private struct State {
        var requests: [ScriptedRequest<Cursor>] = []
        var takenCount: Int = 0
        var isDropped: Bool = false
    }

    private let state: Monitor<State> = Monitor(State())
    /// Runs the requests of a service that has no manual clock.
    private let clock: ManualClock = ManualClock()
    private let timeout: Duration

    /// Creates a source. `timeout` is how long, in real time, an awaited request may take to come.
    public init(timeout: Duration = .seconds(10)) {
        self.timeout = timeout
    }

    deinit {
        state.update { $0.isDropped = true }
        for request in requests { request.abandon() }
    }

    /// What to give the service. For a tree, add `withChildren(where:)`.
    public var source: ListSource {
        var source = ListSource.pages { [state] (page: PageRequest<Cursor>) in
            let request = ScriptedRequest(page)
            return try await request.hold {
                let isDropped = state.update { state in
                    state.requests.append(request)
                    return state.isDropped
                }
                if isDropped { request.abandon() }
            }
        }
        source.tracker = clock
        return source
    }

    /// Every request that has come, in order, whether or not it was taken.
    public var requests: [ScriptedRequest<Cursor>] { state.state.requests }

    /// The oldest request not yet taken, waiting for it if need be. Throws if none comes.
    public func nextRequest(file: StaticString = #filePath, line: UInt = #line) async throws -> ScriptedRequest<Cursor>
    {
        let request: ScriptedRequest<Cursor>? = await state.wait(timeout: timeout) { state in
            guard state.takenCount < state.requests.count else { return nil }
            state.takenCount += 1
            return state.requests[state.takenCount - 1]
        }
        if let request {
            await request.executor?.idle()
            return request
        }
        try Task.checkCancellation()
        let earlier = requests.map(\.description)
        let advice =
            earlier.isEmpty
            ? ["A service asks for nothing until it is told to: send it .refresh() first."]
            : ["Those before it were:"] + earlier.abridged.indented
        throw ListTestFailure(["No request came within \(timeout)."] + advice, file: file, line: line)
    }

    /// Throws if there is a request that has not been taken. It lets tasks that have started run, and waits no longer.
    ///
    /// If the service has a ``ManualClock`` and has made no request so far, settle that clock first.
    public func expectNoRequest(file: StaticString = #filePath, line: UInt = #line) async throws {
        await clock.settle()
        await requests.last?.executor?.idle()
        let seen = state.state
        let extra = seen.requests[seen.takenCount...].map(\.description)
        guard !extra.isEmpty else { return }
        throw ListTestFailure(
            ["\(counted(extra.count, "request")) not expected:"] + extra.abridged.indented, file: file, line: line)
    }
}
