// How a list joins a cohort and leaves it.
extension ListService {
    var cohort: Cohort? { seat.withLock { $0?.cohort } }

    /// Joins a cohort that shows the same rows. If another list does and is alone, it founds one for that to join. Call
    /// it with no lock held.
    func share(as key: Cohort.Key) {
        let own = snapshot.frame
        let loadsAhead = key.window != nil || key.visibleRows != nil
        let takesMoreRows = loadsAhead && own.contents.settings.followings.allSatisfy(\.knows.hearsEveryWrite)
        let entries = CohortDirectory.entries(for: key)
        for cohort in entries.compactMap(\.cohort) {
            let theirs = cohort.frame
            if own.canGiveWay(to: theirs, withMoreRows: takesMoreRows) {
                return join(cohort, showing: theirs, from: own)
            }
        }
        let others = entries.compactMap(\.list).filter { $0 !== self }.map(\.snapshot.frame)
        if others.contains(where: { $0.canGiveWay(to: own, withMoreRows: takesMoreRows) }) { found(key, from: own) }
    }

    private func found(_ key: Cohort.Key, from own: Frame) {
        let leader = ListService(tree: nil, source: source, options: own.contents.settings.options)
        var released: [any Sendable] = []
        defer { withExtendedLifetime(released) {} }
        let cohort = state.withLock { state -> Cohort? in
            guard isStill(showing: own, state) else { return nil }
            return leader.state.withLock { theirs in
                theirs.sharing.key = nil
                let frame = leader.copy(state, showing: own, to: &theirs, releasing: &released)
                released.append(leader.current.withLock { exchange(&$0, with: frame) })
                let cohort = Cohort(key, leader: leader)
                theirs.sharing.cohort = cohort
                return cohort
            }
        }
        guard let cohort else { return }
        cohort.keep(CohortDirectory.add(key, cohort: cohort))
        // It reads what has come meanwhile, and tells the feed its route.
        leader.commit { draft, state in state.readFeeds(into: &draft) }
        let theirs = cohort.frame
        if theirs.contents.stamp == own.contents.stamp { join(cohort, showing: theirs, from: own) }
    }

    private func isStill(showing frame: Frame, _ state: ServiceState) -> Bool {
        current.withLock { $0 === frame } && state.sharing.listing != nil && state.waiters.isEmpty
            && !state.readers.contains(where: \.hasUnread)
    }

    private func join(_ cohort: Cohort, showing theirs: Frame, from own: Frame) {
        var released: [any Sendable] = []
        state.withLock { state in
            guard isStill(showing: own, state) else { return }
            let didJoin = seat.withLock { seat in
                seat = cohort.add(self, showing: theirs)
                if seat != nil { show(theirs, inPlaceOf: own, isSame: theirs.forest.count == own.forest.count) }
                return seat != nil
            }
            guard didJoin else { return }
            released = [exchange(&state.readers, with: []), state.sharing.listing.take()]
            state.sharing.era += 1
        }
        withExtendedLifetime(released) { updateBroadcaster.deliver() }
    }

    /// Takes a copy of the leader's state, if the list is a member. It leaves an update to be delivered.
    func leaveCohort(_ state: inout ServiceState, releasing released: inout [any Sendable]) -> Bool {
        guard let seat = seat.withLock({ $0.take() }) else { return false }
        seat.cohort.remove(seat)
        let (leader, shown) = (seat.cohort.leader, snapshot.frame)
        let frame = leader.state.withLock { copy($0, showing: leader.snapshot.frame, to: &state, releasing: &released) }
        show(frame, inPlaceOf: shown, isSame: frame.contents.stamp == shown.contents.stamp)
        released += [seat, shown]
        state.loader.pager.queue.restart()
        _ = runOrders(of: &state)
        if state.readers.contains(where: \.hasUnread) { subscriber(in: state).wake() }
        return true
    }

    /// Gives this list another's loading, pending edits and place in the feeds, and returns its rows as this list's own.
    private func copy(
        _ other: ServiceState, showing frame: Frame, to state: inout ServiceState,
        releasing released: inout [any Sendable]
    ) -> Frame {
        released.append(state)
        // Snapshots with the same settings are taken to share their slots, which these two will not for long.
        let settings = ListSettings(state.runner.options, shape: frame.contents.settings.shape, source: source)
        let recentAnswers = state.loader.recentAnswers
        (state.loader, state.overlay, state.waiting) = (other.loader, other.overlay, other.waiting)
        state.loader.recentAnswers = recentAnswers
        state.overlay?.results.settings = settings
        state.lastID = max(state.lastID, other.lastID)
        state.readers = other.readers.map { [subscriber = subscriber(in: state)] in $0.copy(for: subscriber) }
        state.interest = FeedInterest()
        var contents = frame.contents
        contents.settings = settings
        return Frame(contents, results: state.overlay.map { Frame($0.results) })
    }

    private func show(_ frame: Frame, inPlaceOf old: Frame, isSame: Bool) {
        current.withLock { $0 = frame }
        if !isSame { updateBroadcaster.enqueue(ListUpdate(ListSnapshot(frame), previous: ListSnapshot(old))) }
    }

    /// Makes a leader's update this list's own, and leaves it to be delivered. It does not wait for a commit, which may be
    /// a long one.
    func take(_ update: ListUpdate, as member: Cohort.Seat) {
        seat.withLock { seat in
            guard seat?.cohort === member.cohort, seat?.number == member.number else { return }
            current.withLock { $0 = update.snapshot.frame }
            updateBroadcaster.enqueue(update)
        }
    }
}

extension ServiceState {
    struct Sharing: Sendable {
        /// `nil` for a list that never shares, as a leader.
        var key: (source: ListSource.Identity, options: ListOptions.SharingKey)?
        /// Its entry in the directory, while it could share and is alone.
        var listing: (key: Cohort.Key, token: SinkToken)?
        /// Goes up when it joins. Its requests then take other numbers, so an answer from before must not count.
        var era: Int = 0
        /// The cohort that it leads.
        weak var cohort: Cohort?
        /// How many rows it may compare with other lists. It earns more with each commit, so a long list tries seldom.
        private var credit: Int = 1_000

        mutating func mayCompare(rowCount: Int) -> Bool {
            credit = min(credit + 100, max(rowCount, 1_000))
            guard credit >= rowCount else { return false }
            credit -= rowCount
            return true
        }

        init(_ source: ListSource?, _ options: ListOptions) {
            guard let source, !source.followings.isEmpty, source.hasChildren == nil, let identity = source.identity
            else { return }
            key = options.sharingKey.map { (identity, $0) }
        }
    }

    /// Lists `list` in the directory if it is at rest and has nothing of its own, and returns its key if it is to look for others.
    mutating func offerToShare(_ list: ListService, after draft: inout ListDraft) -> Cohort.Key? {
        guard let own = sharing.key else { return nil }
        let contents = draft.contents
        let isPlain = draft.$overlay.isAbsent && waiting.isEmpty && search == nil && contents.isUntouched
        guard isPlain, loader.isAtRestWithSourcesRows, !contents.hasLazyRows else {
            if let listing = sharing.listing.take() { draft.effects.released.append(listing) }
            return nil
        }
        let key = Cohort.Key(
            source: own.source, options: own.options, question: contents.query, text: .text(contents.query.text),
            window: contents.window, visibleRows: loader.readAhead.lastReport)
        if sharing.listing?.key != key {
            draft.effects.released.append(exchange(&sharing.listing, with: (key, CohortDirectory.add(key, list: list))))
        }
        return sharing.mayCompare(rowCount: contents.items.forest.count) ? key : nil
    }
}

extension Loader {
    fileprivate var isAtRestWithSourcesRows: Bool {
        guard let live, let top = pager.top, !live.placers.isEmpty, live.editedAt == nil else { return false }
        return pager.queue.isEmpty && top.failures.isEmpty && !owesReload && live.recounter?.isDue != true
    }
}

extension ListContents {
    /// Whether the reader has left no mark on the list as a whole. What is open shows when rows are compared.
    fileprivate var isUntouched: Bool {
        let hasSelection = selection.count > 0 || !selection.unloaded.isEmpty || selection.exceptions != nil
        let hasOwnMode = selection.isEditing || selection.mode != settings.options.selectionMode || tableSchema != nil
        let hasPlace = navigation.level != .root || !navigation.forward.isEmpty || selection.anchor != .nowhere
        let hasFocus = navigation.focus != .nowhere || navigation.focusedGap != nil
        let isWaiting = !marks.isEmpty || hostState != nil || query != answeredQuery
        return ![hasSelection, hasOwnMode, hasPlace, hasFocus, projection.isRearranged, isWaiting].contains(true)
    }
}
