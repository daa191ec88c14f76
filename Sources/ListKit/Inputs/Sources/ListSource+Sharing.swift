extension ListSource {
    /// This source, asked once for all the lists and endpoints that want the same page or counts at the same time.
    ///
    /// No list joins a request that began before the latest change in a feed that it follows, or before the latest
    /// invalidation or edit of any list on this source. Use it only if the answer depends on nothing but the request.
    public func sharingRequests() -> ListSource {
        let shared = SharedRequests()
        var source = self
        source.sharedRequests.append(shared)
        source.load = { request, update in
            var marked = request
            marked.feedMarks += followings.map(\.log.mark)
            return try await shared.answer(marked) { didStream in
                try await load(request) { page in
                    didStream()
                    return update(page)
                }
            }
        }
        return source
    }

    /// Keeps lists from joining the requests that are under way, as those may have read old rows.
    func outdateRequests() {
        for shared in sharedRequests { shared.outdate() }
    }
}

/// The requests of one source that are under way, and who waits for each.
///
/// The first caller, the *leader*, makes the request in its own task. If it is cancelled, or turns out to have opened a
/// stream, those who waited for it start again, and one of them leads.
final class SharedRequests: Sendable {
    private typealias Outcome = Result<ListSource.Page?, any Error>

    private struct Key: Hashable, Sendable {
        let question: Question
        /// `String` takes some texts for equal that a database does not.
        let textBytes: [UInt8]
        let cursor: ListCursor?
        let direction: PageDirection
        let parent: ListID?
        let isInherited: Bool
        let pageSize: Int?
        let skip: Int
        let counting: Counting
        let feedMarks: [FeedLog.Mark]
        let era: Int
    }

    private struct Flight: Sendable {
        let leader: Int
        /// Under path identity, rows with one id may be different parents.
        let parent: AnyListItem?
        var waiters: [Int: AsyncStream<Outcome>.Continuation] = [:]
    }

    private struct State: Sendable {
        var flights: [Key: Flight] = [:]
        var era: Int = 0
        var lastCaller: Int = 0
    }

    private let state: Locked<State> = Locked(State())

    /// Keeps later requests from joining those that are under way.
    func outdate() { state.withLock { $0.era += 1 } }

    fileprivate func answer(
        _ request: ListSource.Request, by load: (_ didStream: @Sendable () -> Void) async throws -> ListSource.Page?
    ) async throws -> ListSource.Page? {
        while true {
            try Task.checkCancellation()
            let (outcomes, waiter) = AsyncStream<Outcome>.makeStream()
            let (key, caller, flight) = join(request, as: waiter)
            guard flight.leader != caller else { return try await lead(key, as: caller, load) }
            defer { state.withLock { $0.flights[key]?.waiters[caller] = nil } }
            guard flight.parent == request.parent else { return try await load {} }
            for await outcome in outcomes { return try outcome.get() }
        }
    }

    private func join(_ request: ListSource.Request, as waiter: AsyncStream<Outcome>.Continuation)
        -> (key: Key, caller: Int, flight: Flight)
    {
        state.withLock { state in
            let key = Key(
                question: request.question, textBytes: Array(request.question.text.utf8), cursor: request.cursor,
                direction: request.direction, parent: request.parent?.id, isInherited: !request.ancestors.isEmpty,
                pageSize: request.pageSize,
                skip: request.skip, counting: request.counting, feedMarks: request.feedMarks, era: state.era)
            state.lastCaller += 1
            let new = Flight(leader: state.lastCaller, parent: request.parent)
            state.flights[key, default: new].waiters[state.lastCaller] = waiter
            let flight = state.flights[key] ?? new
            return (key, state.lastCaller, Flight(leader: flight.leader, parent: flight.parent))
        }
    }

    private func lead(
        _ key: Key, as leader: Int, _ load: (_ didStream: @Sendable () -> Void) async throws -> ListSource.Page?
    ) async throws -> ListSource.Page? {
        @Sendable func end(with outcome: Outcome?) {
            let flight = state.withLock {
                $0.flights[key]?.leader == leader ? $0.flights.removeValue(forKey: key) : nil
            }
            for waiter in flight?.waiters.sorted(by: { $0.key < $1.key }).map(\.value) ?? [] {
                if let outcome, !Task.isCancelled { waiter.yield(outcome) }
                waiter.finish()
            }
        }
        return try await withTaskCancellationHandler {
            let outcome: Outcome
            do { outcome = .success(try await load { end(with: nil) }) } catch { outcome = .failure(error) }
            end(with: outcome)
            return try outcome.get()
        } onCancel: {
            end(with: nil)
        }
    }
}
