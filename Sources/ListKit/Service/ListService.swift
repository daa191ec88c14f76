/// The state behind one list screen: its rows, what is open, selected and searched, and how it is loading.
///
/// ```swift
/// struct Tea: ListItem { let id: Int; let title: String }
///
/// let service = ListService([Tea(id: 1, title: "Assam")])
/// service.append(Tea(id: 2, title: "Bancha"))
/// service.search("ban")
/// print(service.snapshot.rows.map(\.title))  // ["Bancha"]
/// ```
///
/// Call it from any thread. Each edit, all of which are listed under ``ListEditing``, is one commit that gives a new
/// ``snapshot`` and one update. Dropping the service cancels its loads and ends its publishers.
public final class ListService: ListEditing, DraftLender, Sendable {
    /// Held for the whole of a commit.
    let state: Locked<ServiceState>
    /// Held only to swap or read the reference, so that reading never waits for a commit.
    let current: Locked<Frame>
    /// Its place in a cohort. It is held while an update of the leader's is put in order, and never for longer.
    let seat: Locked<Cohort.Seat?> = Locked(nil)
    let updateBroadcaster: Broadcaster<ListUpdate>
    private let eventBroadcaster: Broadcaster<ListEvent> = Broadcaster()
    let source: ListSource?

    /// What was wrong with the rows that the service was made with, before anyone could observe ``diagnostics``.
    public let initialDiagnostics: [ListError]

    init(
        tree: ListTree?, source: ListSource? = nil, options: ListOptions, prepare: (inout ListDraft) -> Void = { _ in }
    ) {
        let settings = ListSettings(options, shape: tree?.shape ?? source?.shape, source: source)
        var draft = ListDraft(ListContents(settings, identity: tree?.identity ?? .global))
        if let tree { draft.merge(tree, into: .root, .insert(at: nil)) }
        prepare(&draft)
        let frame = Frame(draft.contents)
        self.source = source
        state = Locked(ServiceState(options: options, source: source))
        current = Locked(frame)
        updateBroadcaster = Broadcaster(current: ListUpdate(ListSnapshot(frame))) { ListUpdate($0.snapshot) }
        initialDiagnostics = draft.effects.events.compactMap(\.diagnostic)
        if let followings = source?.followings, !followings.isEmpty { subscribe(to: followings) }
        if let interval = source?.pollInterval { poll(after: interval) }
    }

    deinit {
        if let seat = seat.withLock({ $0 }) { seat.cohort.remove(seat) }
        state.withLock { $0.runner.cancelAll() }.perform()
        state.withLock { $0.search?.task }?.cancel()
        updateBroadcaster.finish()
        eventBroadcaster.finish()
    }

    /// The list as of the last commit. O(1), and it never waits for a commit that is under way.
    public var snapshot: ListSnapshot { ListSnapshot(current.withLock { $0 }) }

    /// The current snapshot, and then one update for each commit, in order, one call at a time.
    ///
    /// Observers run outside every lock, and may edit. With one thread and no nesting, they have run when the edit
    /// returns. One that falls far behind gets a single update that leads from what it last saw to the present.
    public var updates: AnyValuePublisher<ListUpdate> { updateBroadcaster.publisher }

    /// What was wrong with an edit or an action, such as a repeated or an unknown id.
    public var diagnostics: AnyValuePublisher<ListError> { eventBroadcaster.publisher.compactMap(\.diagnostic) }

    /// The rows that were activated with ``ListAction/activate(_:)`` outside edit mode. None is ever skipped.
    public var activations: AnyValuePublisher<ListRow> { eventBroadcaster.publisher.compactMap(\.activation) }

    /// The rows that a delete action removed, as they were before it.
    public var deletions: AnyValuePublisher<ListRow> { eventBroadcaster.publisher.compactMap(\.deletion) }

    /// The rows that a move action moved, as they are after it.
    public var moves: AnyValuePublisher<ListRow> { eventBroadcaster.publisher.compactMap(\.move) }

    /// Makes many edits as one commit, with one update. If `edits` throws, nothing changes.
    ///
    /// Edit the list that `edits` is given. It may read any service, but editing one stops the program.
    @discardableResult
    public func batch<Result>(_ edits: (borrowing ListBatch) throws -> Result) rethrows -> Result {
        try withDraft { try ListBatch.lend(&$0, to: edits) }
    }

    /// Makes the list as a new one with no rows, as at a sign-out.
    ///
    /// Its rows, pending edits, query, search, sort, filter and marks go, and its loads and streams are cancelled. A list
    /// with a source is loading again, and asks for nothing until it is told to. Observers stay.
    public func reset() {
        source?.outdateRequests()
        commit { draft, state in
            state.readFeeds(into: &draft)
            state.loader.reset(source: source)
            draft.reset()
        }
    }

    /// Lends the list to one edit, and commits it.
    func lendDraft<Result>(to edit: (inout ListDraft) throws -> Result) rethrows -> Result {
        try commit { draft, _ in try edit(&draft) }
    }

    /// Runs `body` on a draft and publishes the result. `body` must throw, if at all, before it touches the state.
    func commit<Result>(_ body: (inout ListDraft, inout ServiceState) throws -> Result) rethrows -> Result {
        // The draft outlives the lock, so that items which it drops are released outside it.
        var draft = ListDraft(current.withLock { $0 })
        var aftermath = Aftermath()
        var didLeaveCohort = false
        defer {
            aftermath.cancellations?.perform()
            aftermath.search?.cancel()
            if aftermath.didPublish || didLeaveCohort { updateBroadcaster.deliver() }
            for member in aftermath.members { member.updateBroadcaster.deliver() }
            if aftermath.didAnnounce { eventBroadcaster.deliver() }
            if let key = aftermath.sharingKey { share(as: key) }
            for waiter in aftermath.waiters { waiter.continuation.resume() }
            withExtendedLifetime(draft) {}
        }
        CommitGuard.enter()
        defer { CommitGuard.leave() }
        return try state.withLock { state in
            if state.sharing.key != nil { didLeaveCohort = leaveCohort(&state, releasing: &draft.effects.released) }
            let latest = current.withLock { $0 }
            if latest !== draft.base {
                let overtaken = exchange(&draft, with: ListDraft(latest))
                draft.effects.released += [overtaken.base, overtaken.effects]
            }
            // Lent to the draft, so that it is changed in place.
            state.swapOverlay(with: &draft)
            defer { state.swapOverlay(with: &draft) }
            draft.record.time = state.loader.time
            draft.beginPlainEdits()
            let result = try body(&draft, &state)
            aftermath = publish(&draft, &state)
            return result
        }
    }

    /// What is left to do once the lock is released.
    private struct Aftermath {
        var didPublish: Bool = false
        var didAnnounce: Bool = false
        var cancellations: LoadRunner.Cancellations?
        var search: Task<Void, Never>?
        var waiters: [ServiceState.Waiter] = []
        var members: [ListService] = []
        var sharingKey: Cohort.Key?
    }

    private func publish(_ draft: inout ListDraft, _ state: inout ServiceState) -> Aftermath {
        let hasSource = draft.contents.settings.hasSource
        draft.endPlainEdits()
        if !draft.record.joined.isEmpty { source?.outdateRequests() }
        if hasSource { state.loader.catchUp(with: &draft) }
        if state.waiting.showIfDue(in: &draft, loader: state.loader) { state.loader.catchUp(with: &draft) }
        draft.settle()
        draft.overlay?.checkInvariants(against: draft.contents)
        let isOnlyAboutPending = draft.logPendingChanges()
        var aftermath = Aftermath(didPublish: draft.didChange, didAnnounce: !draft.effects.events.isEmpty)
        if draft.didChange { draft.stamp() }
        let frame = Frame(draft.contents, results: draft.overlay.map { Frame($0.results) })
        current.withLock { $0 = frame }
        if draft.didChange {
            var update = ListUpdate(ListSnapshot(frame), previous: ListSnapshot(draft.base), log: draft.log)
            update.isOnlyAboutPending = isOnlyAboutPending
            updateBroadcaster.enqueue(update)
            if let cohort = state.sharing.cohort {
                aftermath.members = cohort.handOn(update, releasing: &draft.effects.released)
                draft.effects.released.append(cohort)
            }
        }
        for event in draft.effects.events { eventBroadcaster.enqueue(event) }
        let isSearchStale = state.search?.text != draft.contents.pendingSearchText
        aftermath.search = state.overtakenSearch.take() ?? (isSearchStale ? state.search.take()?.task : nil)
        if hasSource {
            state.tellFeed(of: &draft)
            aftermath.cancellations = runOrders(of: &state)
            aftermath.sharingKey = state.offerToShare(self, after: &draft)
        }
        aftermath.waiters = state.takeFinishedWaiters()
        return aftermath
    }

    func runOrders(of state: inout ServiceState) -> LoadRunner.Cancellations {
        let (orders, era) = (state.loader.takeOrders(), state.sharing.era)
        return state.runner.run(orders) { [weak self] in self?.receive($1, of: $0, in: era) }
    }

    func announce(_ event: ListEvent) { eventBroadcaster.send(event) }

    /// Returns once `isDone`, and every commit up to then has been delivered; or at once if the caller is cancelled.
    nonisolated(nonsending) func wait(until isDone: @escaping @Sendable (ServiceState) -> Bool) async {
        let (id, timekeeper) = state.withLock { ($0.nextID(), $0.runner.timekeeper) }
        await withTaskCancellationHandler {
            await withCheckedContinuation { (continuation: CheckedContinuation<Void, Never>) in
                state.withLock { state in
                    guard !Task.isCancelled, !isDone(state) else { return continuation.resume() }
                    state.waiters[id] = ServiceState.Waiter(isDone: isDone, continuation: continuation)
                }
            }
        } onCancel: {
            // In a task of its own, as the canceller may be host code inside a commit, which holds this lock.
            timekeeper.spawn { self.state.withLock { $0.waiters.removeValue(forKey: id) }?.continuation.resume() }
        }
        await delivered()
    }

    /// Returns once all that has been committed has been delivered. It leaves the caller's actor, so a caller on the
    /// main actor comes back behind the observers that are in line there.
    package func delivered() async {
        await updateBroadcaster.delivered()
        await eventBroadcaster.delivered()
    }

    /// The requests that have been sent to the source, or wait their turn, and have not answered.
    package var openRequests: [PageRequest<ListCursor>] {
        state.withLock {
            $0.loader.pager.queue.requests.filter { !$0.value.hasAnswered }.sorted { $0.key < $1.key }.map(\.value.page)
        }
    }
}

extension ListService: CustomReflectable {
    /// Shows only the state, so that `dump` and a failed expectation neither walk the storage nor read past a lock.
    public var customMirror: Mirror { Mirror(self, children: ["listState": listState]) }
}
