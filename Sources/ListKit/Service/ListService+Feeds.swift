extension ListService {
    /// Says that the rows may be out of date. They load again in the background, as far as they had, and replace the
    /// old ones in one commit. The reader's place and selection stay.
    ///
    /// Unlike a refresh it cancels nothing, so it can be called at any rate: it waits for the loads under way, and all
    /// calls made meanwhile make one more reload. It does nothing before the first load. ``settled()`` waits for it.
    public func invalidate() {
        source?.outdateRequests()
        commit { draft, state in state.loader.invalidate(in: &draft) }
    }

    func subscribe(to followings: [Following]) {
        state.withLock { state in
            let subscriber = subscriber(in: state)
            for (feed, following) in followings.enumerated() {
                let (reader, waiting) = following.log.subscribe(subscriber)
                state.readers.append(reader)
                for edit in waiting { state.waiting.keep(state.entry(for: edit, from: feed)) }
            }
        }
    }

    func subscriber(in state: ServiceState) -> FeedLog.Subscriber {
        let results: @Sendable () -> ListSnapshot = { [current] in ListSnapshot(current.withLock { $0 }).confirmed }
        return FeedLog.Subscriber(
            wake: { [weak self, timekeeper = state.runner.timekeeper] in
                timekeeper.spawn { [weak self] in self?.readFeeds() }
            },
            readNow: { [weak self] in self?.readFeeds() }, item: { results()[$0]?.item.box },
            allItems: { results().items.map(\.box) })
    }

    /// Takes in what the feeds have sent. Returns the loader's time before that led to any request.
    @discardableResult
    func readFeeds() -> Int {
        let (time, hasUnread) = state.withLock { ($0.loader.time, $0.readers.contains(where: \.hasUnread)) }
        guard hasUnread else { return time }
        return commit { draft, state in
            let time = state.loader.time
            draft.record.isOnlyNews = true
            state.readFeeds(into: &draft)
            return time
        }
    }
}

extension ServiceState {
    /// Call it before any request starts, so that no change is missed which its answer may lack.
    mutating func tellFeed(of draft: inout ListDraft) {
        guard let reader = readers.first else { return }
        var new = loader.interest(in: draft)
        guard new != interest else { return }
        if !reader.follow(new.query, on: new.route, releasing: &draft.effects.released) { new.route = nil }
        interest = new
    }

    mutating func readFeeds(into draft: inout ListDraft) {
        for (index, reader) in readers.enumerated() {
            let events = reader.read(releasing: &draft.effects.released)
            guard !events.isEmpty else { continue }
            draft.effects.released.append(events)
            var rest = events[...]
            while !rest.isEmpty {
                let news = rest.prefix { !$0.isOfOutbox }
                if !news.isEmpty { loader.hear(Array(news), from: index, in: &draft) }
                rest.removeFirst(news.count)
                if case .outbox(let edit, let event)? = rest.popFirst() {
                    hear(event, of: edit, from: index, in: &draft)
                }
            }
        }
    }

    fileprivate mutating func entry(for edit: WaitingEdit, from feed: Int) -> WaitingEdits.Entry {
        WaitingEdits.Entry(edit: edit, feed: feed, call: nextID(), time: loader.time)
    }

    private mutating func hear(
        _ event: WaitingEdit.Event, of edit: WaitingEdit, from feed: Int, in draft: inout ListDraft
    ) {
        // The feed has taken every list off its route.
        interest.route = nil
        switch event {
        case .added:
            waiting.add(entry(for: edit, from: feed), in: &draft)
            waiting.showIfDue(in: &draft, loader: loader)
        case .changed:
            waiting.replace(edit, in: &draft)
        case .confirmed(let saved):
            if let entry = waiting.remove(edit), !loader.confirm(entry, saved: saved, in: &draft) {
                waiting.unsureCount += 1
            }
            if waiting.unsureCount >= WaitingEdits.unsureLimit { askIfUnsure(in: &draft) }
        case .withdrawn:
            if let entry = waiting.remove(edit) { draft.dropEdits(of: entry.call) }
            loader.takeEndedEdits(in: &draft)
            askIfUnsure(in: &draft)
        case .rested:
            askIfUnsure(in: &draft)
        }
    }

    private mutating func askIfUnsure(in draft: inout ListDraft) {
        if exchange(&waiting.unsureCount, with: 0) > 0 { loader.askAgain(in: &draft) }
    }
}
