extension ListSource {
    /// This source, whose lists share their work, as those of a collection or a table do.
    ///
    /// It is asked once for all the lists and endpoints that want the same page or counts at the same time. No list joins
    /// a request that began before the latest change in a feed that it follows, or before the latest invalidation or
    /// edit of any list on this source. Live lists that show the same rows also take each change once between them.
    ///
    /// Use it only if the answer depends on nothing but the request. Call it last, and keep the result.
    public func sharingRequests() -> ListSource {
        var source = sharing(in: SharedRequests(), after: followings.map(\.log)) { _ in true }
        source.identity = Identity(store: Stamp())
        return source
    }

    /// This source, which is asked once for the counts that a write has put out of date in many lists.
    package func sharingRecounts<Item>(in shared: SharedRequests, after feed: ListFeed<Item>) -> ListSource {
        sharing(in: shared, after: [feed.log]) { $0.counting == .alone }
    }

    private func sharing(
        in shared: SharedRequests, after logs: [FeedLog], where isShared: @escaping @Sendable (Request) -> Bool
    ) -> ListSource {
        var source = self
        source.sharedRequests.append(shared)
        source.load = { request, update in
            guard isShared(request) else { return try await load(request, update) }
            var marked = request
            marked.feedMarks += logs.map(\.mark)
            return try await shared.answer(marked, within: queries?.scopes ?? []) { didStream in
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
/// stream, those who waited for it start again, and one of them leads. Counts that were asked for alone are kept
/// until the next change, for the lists that come to ask a little later.
package final class SharedRequests: Sendable {
    private typealias Outcome = Result<ListSource.Page?, any Error>

    private struct Key: Hashable, Sendable {
        let scopes: [QueryScope]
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
        /// All are of the same era and marks.
        var counts: [Key: ListSource.Page] = [:]

        mutating func keep(_ page: ListSource.Page, for key: Key) {
            let isOfSameTime = counts.keys.first.map { ($0.era, $0.feedMarks) == (key.era, key.feedMarks) }
            if isOfSameTime == false { counts = [:] }
            counts[key] = page
        }
    }

    private let state: Locked<State> = Locked(State())

    package init() {}

    /// Keeps later requests from joining those that are under way.
    func outdate() { state.withLock { $0.era += 1 } }

    fileprivate func answer(
        _ request: ListSource.Request, within scopes: [QueryScope],
        by load: (_ didStream: @Sendable () -> Void) async throws -> ListSource.Page?
    ) async throws -> ListSource.Page? {
        while true {
            try Task.checkCancellation()
            let (outcomes, waiter) = AsyncStream<Outcome>.makeStream()
            let key = key(for: request, within: scopes)
            if let counts = state.withLock({ $0.counts[key] }) { return counts }
            let (caller, flight) = join(key, under: request.parent, as: waiter)
            guard flight.leader != caller else { return try await lead(key, as: caller, load) }
            defer { state.withLock { $0.flights[key]?.waiters[caller] = nil } }
            guard flight.parent == request.parent else { return try await load {} }
            for await outcome in outcomes { return try outcome.get() }
        }
    }

    private func key(for request: ListSource.Request, within scopes: [QueryScope]) -> Key {
        Key(
            scopes: scopes, question: request.question, textBytes: Array(request.question.text.utf8),
            cursor: request.cursor, direction: request.direction, parent: request.parent?.id,
            isInherited: !request.ancestors.isEmpty, pageSize: request.pageSize, skip: request.skip,
            counting: request.counting, feedMarks: request.feedMarks, era: state.withLock { $0.era })
    }

    private func join(_ key: Key, under parent: AnyListItem?, as waiter: AsyncStream<Outcome>.Continuation)
        -> (caller: Int, flight: Flight)
    {
        state.withLock { state in
            state.lastCaller += 1
            let new = Flight(leader: state.lastCaller, parent: parent)
            state.flights[key, default: new].waiters[state.lastCaller] = waiter
            let flight = state.flights[key] ?? new
            return (state.lastCaller, Flight(leader: flight.leader, parent: flight.parent))
        }
    }

    private func lead(
        _ key: Key, as leader: Int, _ load: (_ didStream: @Sendable () -> Void) async throws -> ListSource.Page?
    ) async throws -> ListSource.Page? {
        @Sendable func end(with outcome: Outcome?) {
            let flight = state.withLock { state -> Flight? in
                guard state.flights[key]?.leader == leader else { return nil }
                let isOfFeed = key.counting == .alone && !key.feedMarks.isEmpty
                if isOfFeed, !Task.isCancelled, case .success(let page?) = outcome { state.keep(page, for: key) }
                return state.flights.removeValue(forKey: key)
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
