/// The machine of each parent that is loading, has failed or has more pages, and the queue of their requests.
///
/// It passes events to the machines, carries out their commands about requests and timers, and shows their states in
/// the draft. Commands about rows it hands back. Parents are named by id, so they outlast a pending removal.
struct Pager: Sendable {
    private struct Entry: Sendable {
        var machine: LoadMachine
        /// Which loading or error state the host had set by hand when the refresh began. The refresh ends only that
        /// one.
        var hostStateVersion: Int?
        var progressTimer: Int?
        var showsProgress: Bool = false
        var reading: (request: Int, progress: ListProgress)?
    }

    private let policy: ListLoadPolicy
    /// A list that polls would otherwise flash its spinner every few seconds.
    private let hidesReloads: Bool
    /// Reads the list's clock.
    let now: @Sendable () -> Duration
    private var entries: [ListID: Entry] = [:]
    var queue: RequestQueue
    /// The parents with a load under way.
    private(set) var busy: Set<ListID> = []
    /// The parents whose refresh failed part of the way through its pages, and that keep those for a retry.
    private(set) var interrupted: Set<ListID> = []
    /// Closed parents whose children are from before a refresh, and load again when they are opened.
    private(set) var stale: Set<ListID> = []

    init(policy: ListLoadPolicy, hidesReloads: Bool, now: @escaping @Sendable () -> Duration) {
        self.hidesReloads = hidesReloads
        self.now = now
        self.policy = policy
        self.queue = RequestQueue(policy: policy)
    }

    /// The parents that have a machine, in no order.
    var parents: some Collection<ListID> { entries.keys }

    func isAwaited(_ lane: Lane, of parent: ListID) -> Bool { entries[parent]?.machine.isAwaited(lane) ?? false }

    /// The machine of the top level, once it has been asked for anything.
    var top: LoadMachine? { entries[.root]?.machine }

    func isIdle(_ lane: Lane, of parent: ListID) -> Bool { entries[parent]?.machine.status(lane) ?? .idle == .idle }

    /// Whether a parent's rows are as fresh as any: it is neither stale nor being refreshed.
    func isCurrent(_ parent: ListID) -> Bool { !stale.contains(parent) && isIdle(.refresh, of: parent) }

    /// Whether a parent has offsets or a total that edits could put out.
    func countsRows(of parent: ListID, in results: ListContents) -> Bool {
        entries[parent] != nil || results.loading(of: parent)?.totalCount != nil
    }

    /// When the oldest answer that may yet become rows was asked for. O(requests).
    var oldestRequest: Int? {
        let collected = busy.union(interrupted).compactMap { entries[$0]?.machine.collectingSince }
        return (queue.requests.filter { !$0.value.hasAnswered }.keys + collected).min()
    }

    /// The root asks for the newest query; any other parent, for the one that its row answers.
    func query(for parent: ListID, in draft: ListDraft) -> Question {
        parent == .root ? draft.contents.query : draft.contents.answeredQuery
    }

    /// Gives an event to the machine of `parent`, and returns what that wants done to the rows. Call `publish` once it
    /// has been.
    @discardableResult
    mutating func tell(_ parent: ListID, in draft: inout ListDraft, _ event: (inout LoadMachine) -> Void)
        -> LoadMachine.RowCommand?
    {
        if entries.index(forKey: parent) == nil, let loading = draft.results.loading(of: parent) {
            entries[parent] = Entry(machine: LoadMachine(loading, query: query(for: parent, in: draft), policy: policy))
        }
        guard var entry = entries.removeValue(forKey: parent) else { return nil }
        // Pages that it lets go of hold the host's objects.
        if entry.machine.collectingSince != nil { queue.released.append(entry.machine) }
        (entry.machine.clock, entry.machine.now) = (queue.lastID, now())
        entry.machine.keepsPosition = parent == .root && draft.contents.knowsPosition
        event(&entry.machine)
        queue.lastID = entry.machine.clock

        var rows: LoadMachine.RowCommand?
        for command in exchange(&entry.machine.commands, with: []) {
            switch command {
            case .start(let fetch): queue.add(Self.request(fetch, under: parent, in: draft.results.items), id: fetch.id)
            case .wait(let id, let delay): queue.startTimer(.wait(parent: parent), after: delay, id: id)
            case .cancel(let id): queue.cancel(id)
            case .beginRefresh:
                entry.hostStateVersion = draft.contents.hostStateVersion
                stale.remove(parent)
            case .endRefresh:
                let isHostsStateOld = entry.hostStateVersion.take() == draft.contents.hostStateVersion
                if parent == .root, isHostsStateOld { draft.setListState(.items) }
            case .rows(let command):
                assert(rows == nil, "One event changes the rows once")
                rows = command
            }
        }
        entries[parent] = entry
        return rows
    }

    private static func request(_ fetch: LoadMachine.Fetch, under parent: ListID, in items: Items)
        -> RequestQueue.Request
    {
        let slot = items.forest.slot(of: parent)
        var page = PageRequest(
            fetch.query, cursor: fetch.key.cursor, parent: slot.map { items[$0] }, direction: fetch.key.direction)
        if let slot {
            let above = fetch.query.text.isEmpty ? [] : Array(items.forest.ancestors(of: slot))
            page.ancestors = ([slot] + above).map { items[$0] }
        }
        if let skip = page.cursor?.as(Skip.self) { (page.cursor, page.skip) = (nil, skip.count) }
        if fetch.purpose == .startFromCursor { page.counting = .fromCursor }
        return RequestQueue.Request(parent: parent, page: page)
    }

    /// Shows a machine's state in the draft, and keeps the machine if there is more to it than that.
    mutating func publish(_ parent: ListID, in draft: inout ListDraft) {
        guard var entry = entries.removeValue(forKey: parent) else { return }
        var loading = entry.machine.loading
        let isReloading = loading.hasLoaded && loading.refresh.isLoading && entry.machine.walk.isReload
        if !loading.isLoading || (isReloading && hidesReloads) {
            if let timer = entry.progressTimer.take() { queue.cancel(timer) }
            entry.showsProgress = false
        } else if policy.progressDelay <= .zero {
            entry.showsProgress = true
        } else if !entry.showsProgress, entry.progressTimer == nil {
            entry.progressTimer = queue.startTimer(.progress(parent: parent), after: policy.progressDelay)
        }
        loading.showsProgress = entry.showsProgress
        if let reading = entry.reading, queue.requests[reading.request] != nil { loading.progress = reading.progress }
        draft.setLoadingOfResults(loading, of: parent)
        if parent == .root { draft.setAnsweredQuery(entry.machine.loadedQuery) }
        if loading.isLoading { busy.insert(parent) } else { busy.remove(parent) }
        if loading.refresh.failure != nil, entry.machine.collectingSince != nil {
            interrupted.insert(parent)
        } else {
            interrupted.remove(parent)
        }
        if parent == .root || !entry.machine.isAtRest { entries[parent] = entry }
    }

    /// The progress delay of a parent has passed.
    mutating func showProgress(of parent: ListID, in draft: inout ListDraft) {
        entries[parent]?.progressTimer = nil
        entries[parent]?.showsProgress = true
        publish(parent, in: &draft)
    }

    mutating func show(_ progress: ListProgress, ofRequest id: Int, in draft: inout ListDraft) {
        guard let parent = queue.requests[id]?.parent else { return }
        queue.restartTimeout(of: id)
        entries[parent]?.reading = (id, progress)
        publish(parent, in: &draft)
    }

    /// Cancels a parent's loads and forgets it.
    mutating func drop(_ parent: ListID) {
        stale.remove(parent)
        busy.remove(parent)
        interrupted.remove(parent)
        guard let entry = entries.removeValue(forKey: parent) else { return }
        for id in entry.machine.openIDs + (entry.progressTimer.map { [$0] } ?? []) { queue.cancel(id) }
        queue.released.append(entry)
    }

    mutating func dropAll() {
        for parent in Array(entries.keys) { drop(parent) }
        stale = []
    }

    /// Stops a parent's loads, which are from before a refresh as its rows are. It loads again when it is next wanted.
    mutating func markStale(_ parent: ListID, in draft: inout ListDraft) {
        guard let old = draft.results.loading(of: parent) else { return }
        drop(parent)
        var loading = ListLoading()
        loading.hasLoaded = old.hasLoaded
        loading.hasMore = old.hasMore || old.hasPrevious
        draft.setLoadingOfResults(loading, of: parent)
        if loading.hasLoaded { stale.insert(parent) }
    }
}

extension ListContents {
    /// A source's offsets say nothing of the rows of a query that the list answers itself.
    fileprivate var knowsPosition: Bool { countsFromTop && settings.leavesPart?(answeredQuery) != true }

    /// How the root or a lazy parent stands with the source; `nil` for any other row, which cannot load.
    func loading(of parent: ListID) -> ListLoading? {
        guard settings.hasSource, let slot = items.forest.slot(ofParent: parent) else { return nil }
        return slot == .root || items.forest.flags(of: slot).contains(.lazy) ? loads[slot] : nil
    }
}
