// What the host, the source and the clock tell the loader.
extension Loader {
    func canLoad(_ slot: Slot, in draft: ListDraft) -> Bool {
        draft.contents.settings.hasSource && (slot == .root || draft.forest.flags(of: slot).contains(.lazy))
    }

    mutating func refresh(_ slot: Slot, in draft: inout ListDraft) {
        guard canLoad(slot, in: draft) else { return }
        send(.refresh(query: query(for: slot, in: draft), debounced: false), to: slot, in: &draft)
    }

    mutating func setQuery(_ query: String, debounced: Bool, in draft: inout ListDraft) {
        guard canLoad(.root, in: draft) else { return }
        let loading = draft.contents.loads[.root]
        let isAnswered = loading.refresh.isLoading || (loading.hasLoaded && loading.refresh.failure == nil)
        guard query != draft.contents.query || !isAnswered || !debounced else { return }
        send(.refresh(query: query, debounced: debounced && policy.debounce > .zero), to: .root, in: &draft)
        draft.didChangeScreen = draft.didChangeScreen || query != draft.contents.query
        draft.contents.query = query
    }

    mutating func load(_ lane: LoadMachine.Lane, of slot: Slot, in draft: inout ListDraft) {
        guard canLoad(slot, in: draft) else { return }
        if stale.contains(slot) { refresh(slot, in: &draft) } else { send(.load(lane), to: slot, in: &draft) }
    }

    /// Asks again for what failed under `slot`, or anywhere. Returns the parents that it asked for.
    @discardableResult
    mutating func retry(_ slot: Slot?, in draft: inout ListDraft) -> [Slot] {
        let failed = (slot.map { [$0] } ?? entries.keys.sorted()).filter {
            draft.contents.loads[$0].failure != nil
        }
        for parent in failed { send(.retry, to: parent, in: &draft) }
        // An error that the host set has no request of its own, so trying again means starting again.
        guard failed.isEmpty, slot ?? .root == .root, draft.contents.hostState?.error != nil else { return failed }
        refresh(.root, in: &draft)
        return [.root]
    }

    mutating func answer(_ id: Int, with page: ListSource.Page, continues: Bool, in draft: inout ListDraft) {
        guard let slot = queue.requests[id]?.slot else { return }
        if let looped = draft.ancestor(of: slot, among: page.boxes) {
            queue.orders.append(.cancel(id: id))
            return fail(id, with: ListFailure(ListError.ownAncestor(looped)), in: &draft)
        }
        let since = queue.takeRequest(id, staysOpen: continues)?.since ?? journal.time
        let reply = LoadMachine.Reply(
            isEmpty: page.boxes.isEmpty, next: page.next, previous: page.previous, totalCount: page.totalCount,
            continues: continues)
        send(.answer(id: id, reply), to: slot, arrival: Arrival(boxes: page.boxes, since: since), in: &draft)
        shouldLookAhead = true
    }

    mutating func fail(_ id: Int, with failure: ListFailure, in draft: inout ListDraft) {
        guard let slot = queue.takeRequest(id, staysOpen: false)?.slot else { return }
        send(.failure(id: id, failure, hasRows: draft.childCount(of: slot) > 0), to: slot, in: &draft)
    }

    mutating func streamEnded(_ id: Int) {
        guard let slot = queue.takeRequest(id, staysOpen: false)?.slot else { return }
        entries[slot]?.machine.stream = nil
    }

    mutating func timerFired(_ id: Int, in draft: inout ListDraft) {
        switch queue.takeTimer(id) {
        case .wait(let slot):
            send(.waitEnded(id: id), to: slot, in: &draft)
        case .timeout(let request):
            queue.orders.append(.cancel(id: request))
            let error = ListError(.timedOut, "The source did not answer within \(policy.timeout ?? .zero)")
            fail(request, with: ListFailure(error), in: &draft)
        case .progress(let slot):
            guard var entry = entries.removeValue(forKey: slot) else { return }
            entry.progressTimer = nil
            entry.showsProgress = true
            publish(entry, of: slot, in: &draft)
        case nil:
            break
        }
    }

    /// Acts on what a draft's edits mean for loading. It is the last step of every commit.
    mutating func catchUp(with draft: inout ListDraft) {
        let thinned = Set(draft.effects.edits.lazy.filter { $0.kind == .removed }.compactMap(\.parent))
        noteEdits(in: &draft)
        draft.settle()
        // The host's own rows stand as the answer to whatever was being asked.
        if draft.effects.abandonsAll { draft.contents.answeredQuery = draft.contents.query }
        dropAbandoned(in: &draft)
        if draft.effects.stopsExpanding { expansion = Expander() }
        if let query = draft.effects.query.take() { setQuery(query, debounced: false, in: &draft) }
        for request in draft.effects.expansions { expansion.add(request, in: draft) }
        expand(in: &draft)
        for slot in draft.effects.opened where canLoad(slot, in: draft) && draft.wantsChildren(of: slot) {
            if stale.contains(slot) || !draft.contents.loads.hasLoaded(slot) { load(.append, of: slot, in: &draft) }
        }
        let emptied = thinned.compactMap(draft.forest.slot(of:)).filter(draft.wantsChildren(of:)).sorted()
        for slot in [draft.contents.navigation.level] + emptied where draft.contents.loads[slot].hasMore {
            // Rows that a search hides count as rows here, because a search never loads.
            if draft.contents.projection.unsearched.tally(under: slot).rows == 0 { load(.append, of: slot, in: &draft) }
        }
        if shouldLookAhead { lookAhead(in: &draft) }
        queue.dispatch()
        if !journal.isEmpty {
            journal.forget(
                before: (queue.requests.values.compactMap(\.since) + entries.values.compactMap(\.heldSince)).min())
        }
    }

    /// Takes the host's edits from the draft. What the loader does to it afterwards is not noted.
    mutating func noteEdits(in draft: inout ListDraft) {
        draft.recordsEdits = false
        guard !draft.effects.edits.isEmpty else { return }
        journal.add(draft.effects.edits)
        if policy.rowLimit != nil { edited.formUnion(draft.effects.edits.touchedIDs) }
        draft.effects.edits = []
    }
}

extension ListDraft {
    /// The id of an item that is `slot` itself or one of its ancestors.
    fileprivate func ancestor(of slot: Slot, among boxes: [ItemBox]) -> ListID? {
        guard slot != .root, forest.identity == .global else { return nil }
        return boxes.lazy.map(\.id).first { id in
            forest.slot(of: id).map { forest.parent(of: $0) != slot && forest.isWithin(slot, $0) } ?? false
        }
    }
}
