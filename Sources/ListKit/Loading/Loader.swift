/// All the loading of one list, as a plain value: a machine for each parent, and what their commands do to a draft.
struct Loader: Sendable {
    /// One parent that is loading, has failed, or has more pages.
    struct Entry: Sendable {
        var machine: LoadMachine
        /// The pages of a refresh that has not swapped yet.
        var held: [(key: LoadMachine.PageKey, boxes: [ItemBox])] = []
        /// The journal's time when the first held page was asked for.
        var heldSince: Int?
        /// The version of the host's state that the refresh may end.
        var hostStateVersion: Int = 0
        var progressTimer: Int?
        var showsProgress: Bool = false
        var ledger: PageLedger = PageLedger()
    }

    /// A page that has arrived, with the journal's time when it was asked for.
    struct Arrival {
        let boxes: [ItemBox]
        let since: Int
    }

    let policy: ListLoadPolicy
    var entries: [Slot: Entry] = [:]
    var queue: RequestQueue
    var journal: EditJournal = EditJournal()
    /// The optimistic edits whose calls have not returned. A later one has a higher number.
    var optimisticEdits: [Int: OptimisticEdit] = [:]
    /// The parents with a load under way.
    private(set) var busy: Set<Slot> = []
    /// Closed parents whose children are from before a refresh, and load again when they are opened.
    var stale: Set<Slot> = []
    var expansion: Expander = Expander()
    var viewport: Viewport?
    /// The rows that the host has edited, which a row limit spares.
    var edited: Set<ListID> = []
    /// Whether a page has arrived since the viewport was last checked.
    var shouldLookAhead: Bool = false

    init(policy: ListLoadPolicy) {
        self.policy = policy
        self.queue = RequestQueue(policy: policy)
    }

    /// Whether the host's edits have to be noted: for an answer to come, a row limit, or a parent with more pages.
    var wantsEdits: Bool {
        !busy.isEmpty || policy.rowLimit != nil || entries[.root]?.heldSince != nil
            || entries.count > (entries[.root] == nil ? 0 : 1)
    }

    func isLoading(_ lane: LoadMachine.Lane, of slot: Slot) -> Bool {
        entries[slot]?.machine[lane].pending != nil
    }

    /// Gives an event to the machine of `slot`, and carries out its commands.
    mutating func send(_ event: LoadMachine.Event, to slot: Slot, arrival: Arrival? = nil, in draft: inout ListDraft) {
        var entry =
            entries.removeValue(forKey: slot)
            ?? Entry(
                machine: LoadMachine(draft.contents.loads[slot], query: query(for: slot, in: draft), policy: policy))
        var reloads: [Slot] = []
        var commands: [LoadMachine.Command] = entry.machine.handle(event, lastID: &queue.lastID).reversed()
        while let command = commands.popLast() {
            guard let next = run(command, for: slot, &entry, arrival, reloads: &reloads, in: &draft)
            else {
                continue
            }
            commands.insert(contentsOf: entry.machine.handle(next, lastID: &queue.lastID).reversed(), at: 0)
        }
        publish(entry, of: slot, in: &draft)
        dropAbandoned(in: &draft)
        for child in reloads {
            if draft.wantsChildren(of: child) { refresh(child, in: &draft) } else { markStale(child, in: &draft) }
        }
    }

    private mutating func run(
        _ command: LoadMachine.Command, for slot: Slot, _ entry: inout Entry, _ arrival: Arrival?,
        reloads: inout [Slot],
        in draft: inout ListDraft
    ) -> LoadMachine.Event? {
        switch command {
        case .start(let fetch):
            let page = PageRequest(
                cursor: fetch.key.cursor, query: fetch.query, parent: slot == .root ? nil : draft.contents.items[slot],
                direction: fetch.key.direction)
            queue.add(RequestQueue.Request(slot: slot, page: page, since: journal.time), id: fetch.id)
        case .debounce(let id):
            queue.startTimer(.wait(slot), after: policy.debounce, id: id)
        case .backOff(let id, let retry, let asked):
            queue.startTimer(
                .wait(slot), after: policy.backoff?.delay(beforeRetry: retry, atLeast: asked) ?? .zero, id: id)
        case .cancel(let id):
            queue.cancel(id)
        case .beginRefresh:
            entry.held = []
            entry.heldSince = nil
            entry.hostStateVersion = draft.contents.hostStateVersion
            stale.remove(slot)
        case .hold(let key):
            entry.held.append((key, arrival?.boxes ?? []))
            entry.heldSince = entry.heldSince ?? arrival?.since
        case .swap(let isNewQuery):
            reloads = swap(&entry, into: slot, isNewQuery: isNewQuery, in: &draft)
            return .merged(.append, addedRows: draft.contents.projection.shown.tally(under: slot).shown > 0)
        case .merge(let lane, let key):
            return arrival.map {
                .merged(lane, addedRows: merge($0, key: key, lane: lane, &entry, into: slot, in: &draft))
            }
        case .clearRows:
            draft.merge(ListTree(flat: []), into: slot, .replace)
            noteListed([], isNewQuery: true)
            viewport?.returnToTopIfLost(in: draft.contents)
        case .endRefresh:
            if slot == .root, entry.hostStateVersion == draft.contents.hostStateVersion { draft.setListState(.items) }
            entry.hostStateVersion = -1
        }
        return nil
    }

    /// Shows the machine's state in the draft, and keeps the entry if there is more to it than that.
    mutating func publish(_ entry: consuming Entry, of slot: Slot, in draft: inout ListDraft) {
        var loading = entry.machine.loading
        if !loading.isLoading {
            if let timer = entry.progressTimer.take() { queue.cancel(timer) }
            entry.showsProgress = false
        } else if policy.progressDelay <= .zero {
            entry.showsProgress = true
        } else if !entry.showsProgress, entry.progressTimer == nil {
            entry.progressTimer = queue.startTimer(.progress(slot), after: policy.progressDelay)
        }
        loading.showsProgress = entry.showsProgress
        draft.setLoading(loading, of: slot)
        if slot == .root, draft.contents.answeredQuery != entry.machine.loadedQuery {
            draft.contents.answeredQuery = entry.machine.loadedQuery
            draft.didChangeScreen = true
        }
        if loading.isLoading { busy.insert(slot) } else { busy.remove(slot) }
        let isAtRest =
            loading.isComplete && !loading.isLoading && loading.failure == nil && entry.machine.stream == nil
        if slot == .root || !isAtRest || entry.machine.pageCount > 1 { entries[slot] = entry }
    }

    /// Cancels the loads of the parents that the draft removed, or whose children the host replaced.
    mutating func dropAbandoned(in draft: inout ListDraft) {
        if draft.effects.abandonsAll {
            for slot in Array(entries.keys) { drop(slot) }
            stale = []
            expansion = Expander()
        }
        for slot in draft.effects.abandoned { drop(slot) }
        draft.effects.abandonsAll = false
        draft.effects.abandoned = []
    }

    mutating func drop(_ slot: Slot) {
        stale.remove(slot)
        busy.remove(slot)
        expansion.active[slot] = nil
        guard let entry = entries.removeValue(forKey: slot) else { return }
        for id in entry.machine.openIDs + (entry.progressTimer.map { [$0] } ?? []) { queue.cancel(id) }
    }

    /// A closed parent's loads are from before the refresh too, so they stop, and it loads again when it is opened.
    private mutating func markStale(_ slot: Slot, in draft: inout ListDraft) {
        drop(slot)
        var loading = ListLoading()
        loading.hasLoaded = draft.contents.loads.hasLoaded(slot)
        loading.hasMore = draft.contents.loads[slot].hasMore
        draft.setLoading(loading, of: slot)
        if loading.hasLoaded { stale.insert(slot) }
    }

    /// The root asks for the newest query; any other parent, for the one that its row answers.
    func query(for slot: Slot, in draft: ListDraft) -> String {
        slot == .root ? draft.contents.query : entries[.root]?.machine.loadedQuery ?? draft.contents.query
    }
}
