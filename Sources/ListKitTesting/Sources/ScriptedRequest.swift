import ListKit

/// A request that a ``ScriptedSource`` holds until the test answers it or fails it.
///
/// Both return once the service has dealt with the reply, so the next line of the test can check the list.
public final class ScriptedRequest<Cursor: Hashable & Sendable>: Sendable, CustomStringConvertible {
    typealias Reply = Result<ListPage<Cursor>, any Error>

    private struct State {
        var caller: CheckedContinuation<ListPage<Cursor>, any Error>?
        var isCancelled: Bool = false
        /// Whether its source is gone, so that nothing but cancellation can be relied on to end it.
        var isAbandoned: Bool = false
        var repliedAt: String?
    }

    private let request: PageRequest<Cursor>
    let executor: TrackingExecutor?
    private let state: Locked<State> = Locked(State())

    init(_ request: PageRequest<Cursor>) {
        self.request = request
        executor = .current
    }

    /// Where the page starts; `nil` for the first.
    public var cursor: Cursor? { request.cursor }
    /// What to search for; empty for everything.
    public var query: String { request.query }
    /// The row whose children are wanted; `nil` for the top level.
    public var parent: AnyListItem? { request.parent }
    /// Which way from the cursor the page lies.
    public var direction: PageDirection { request.direction }
    /// Whether the service has cancelled it. It can still be answered, as a late answer.
    public var isCancelled: Bool { state.withLock { $0.isCancelled } }
    /// Its cursor, parent and query in words, such as `page 40 under src`.
    public var description: String { request.summary }

    /// The query or the parameters that were given to `ListService.load(_:)`, if they are a `Value`.
    public func parameters<Value>(as type: Value.Type) -> Value? { request.parameters(as: type) }

    /// Answers with a page of models.
    public func answer<Item: Identifiable & Sendable>(
        _ items: some Sequence<Item>, next: Cursor? = nil, previous: Cursor? = nil, totalCount: Int? = nil,
        file: StaticString = #filePath, line: UInt = #line
    ) async throws where Item.ID: Sendable {
        try await reply(.success(ListPage(items, next: next, previous: previous, totalCount: totalCount)), file, line)
    }

    /// Answers with a page of mixed types, or of `[]`.
    public func answer(
        _ items: [AnyListItem], next: Cursor? = nil, previous: Cursor? = nil, totalCount: Int? = nil,
        file: StaticString = #filePath, line: UInt = #line
    ) async throws {
        try await reply(.success(ListPage(items, next: next, previous: previous, totalCount: totalCount)), file, line)
    }

    /// Makes the source throw.
    public func fail(_ error: any Error = SimulatedError(), file: StaticString = #filePath, line: UInt = #line)
        async throws
    {
        try await reply(.failure(error), file, line)
    }

    /// Suspends the source's caller until there is a reply. `didSuspend` is called once a reply can be given.
    func hold(didSuspend: () -> Void) async throws -> ListPage<Cursor> {
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { caller in
                state.withLock { $0.caller = caller }
                didSuspend()
            }
        } onCancel: {
            endIfUnwanted { $0.isCancelled = true }
        }
    }

    func abandon() {
        endIfUnwanted { $0.isAbandoned = true }
    }

    private func endIfUnwanted(after change: (inout State) -> Void) {
        let caller = state.withLock { state in
            change(&state)
            return state.isCancelled && state.isAbandoned ? state.caller.take() : nil
        }
        caller?.resume(throwing: CancellationError())
    }

    private func reply(_ reply: Reply, _ file: StaticString, _ line: UInt) async throws {
        let caller = try state.withLock { state in
            if let place = state.repliedAt {
                let problem = "The request (\(self)) already had its reply, at \(place)."
                throw ListTestFailure([problem, "Await nextRequest() for the one after it."], file: file, line: line)
            }
            state.repliedAt = "\("\(file)".split(separator: "/").last ?? ""):\(line)"
            return state.caller.take()
        }
        caller?.resume(with: reply)
        await executor?.idle()
    }
}
