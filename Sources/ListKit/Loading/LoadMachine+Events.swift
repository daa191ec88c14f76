extension LoadMachine {
    /// Takes one event. `lastID` is the counter that numbers requests.
    mutating func handle(_ event: Event, lastID: inout Int) -> [Command] {
        switch event {
        case .refresh(let query, let debounced):
            return refresh(query: query, debounced: debounced, lastID: &lastID)
        case .load(let lane):
            guard phases.refresh.isIdle else { return [] }
            guard hasLoaded else { return refresh(query: loadedQuery, debounced: false, lastID: &lastID) }
            emptyPages = self[lane].isIdle ? 0 : emptyPages
            return self[lane].isIdle ? nextFetch(lane).map { [start($0, lastID: &lastID)] } ?? [] : []
        case .retry:
            return retry(lastID: &lastID)
        case .answer(let id, let reply):
            guard let fetch = takeRunning(id) else { return [] }
            return fetch.lane == .refresh ? walk(on: reply, to: fetch, lastID: &lastID) : page(reply, to: fetch)
        case .failure(let id, let failure, let hasRows):
            return takeRunning(id).map { fail($0, with: failure, hasRows: hasRows, lastID: &lastID) } ?? []
        case .waitEnded(let id):
            for lane in Lane.allCases {
                if case .waiting(let fetch) = self[lane], fetch.id == id { return [start(fetch, lastID: &lastID)] }
            }
            return []
        case .merged(let lane, let addedRows):
            emptyPages = addedRows ? 0 : emptyPages + 1
            guard !addedRows, self[lane].isIdle, let fetch = nextFetch(lane) else { return [] }
            guard emptyPages >= policy.emptyPageLimit else { return [start(fetch, lastID: &lastID)] }
            self[lane] = .failed(fetch, ListFailure(ListError.emptyPages(emptyPages)))
            return []
        case .dropped(let lane, var key):
            key.isRefetch = true
            if lane == .append { ahead.append(key) } else { behind.append(key) }
            return []
        case .halt(let failure):
            let fetch =
                hasLoaded ? nextFetch(.append) : Fetch(lane: .refresh, key: PageKey(), query: loadedQuery)
            if let fetch, self[fetch.lane].isIdle { self[fetch.lane] = .failed(fetch, failure) }
            return []
        }
    }

    private mutating func refresh(query: String, debounced: Bool, lastID: inout Int) -> [Command] {
        let commands = openIDs.map(Command.cancel) + [.beginRefresh]
        phases = (.idle, .idle, .idle)
        stream = nil
        walk = RefreshProgress(wantedPages: policy.refreshesAllPages && query == loadedQuery ? pageCount : 1)
        seen = []
        var fetch = Fetch(lane: .refresh, key: PageKey(), query: query)
        guard debounced else { return commands + [start(fetch, lastID: &lastID)] }
        lastID += 1
        fetch.id = lastID
        phases.refresh = .waiting(fetch)
        return commands + [.debounce(id: fetch.id)]
    }

    private mutating func retry(lastID: inout Int) -> [Command] {
        var commands: [Command] = []
        for lane in Lane.allCases {
            guard case .failed(var fetch, _) = self[lane] else { continue }
            fetch.retries = 0
            emptyPages = 0
            walk.emptyPages = 0
            if lane == .refresh, walk.pages == 0 { commands.append(.beginRefresh) }
            commands.append(start(fetch, lastID: &lastID))
        }
        return commands
    }

    private func nextFetch(_ lane: Lane) -> Fetch? {
        (lane == .prepend ? behind : ahead).last.map { Fetch(lane: lane, key: $0, query: loadedQuery) }
    }

    private mutating func start(_ fetch: Fetch, lastID: inout Int) -> Command {
        var fetch = fetch
        lastID += 1
        fetch.id = lastID
        self[fetch.lane] = .running(fetch)
        return .start(fetch)
    }

    /// The request that an answer is for, whose lane is then idle. A late answer finds none.
    private mutating func takeRunning(_ id: Int) -> Fetch? {
        if stream?.id == id { return stream.take() }
        for lane in Lane.allCases {
            guard case .running(let fetch) = self[lane], fetch.id == id else { continue }
            self[lane] = .idle
            return fetch
        }
        return nil
    }

    /// A refresh holds its pages until it has rows to show, so that the swap is one commit and never flashes empty.
    private mutating func walk(on reply: Reply, to fetch: Fetch, lastID: inout Int) -> [Command] {
        seen.insert(fetch.key)
        if walk.pages == 0 { walk.previous = reply.previous }
        walk.pages += 1
        walk.emptyPages = reply.isEmpty ? walk.emptyPages + 1 : 0
        walk.hasItems = walk.hasItems || !reply.isEmpty
        let next = reply.next.map { PageKey(cursor: $0) }
        var stop: ListError? = reply.next.flatMap { seen.contains(PageKey(cursor: $0)) ? .repeated($0) : nil }
        if let next, !walk.hasItems || walk.pages < walk.wantedPages {
            let onward = Fetch(lane: .refresh, key: next, query: fetch.query)
            if walk.emptyPages >= policy.emptyPageLimit { stop = stop ?? .emptyPages(walk.emptyPages) }
            guard let stop else { return [.hold(fetch.key), start(onward, lastID: &lastID)] }
            guard walk.hasItems else { return giveUp(onward, with: ListFailure(stop), hasRows: hasLoaded) }
        }
        let isNewQuery = fetch.query != loadedQuery
        hasLoaded = true
        loadedQuery = fetch.query
        totalCount = reply.totalCount
        pageCount = walk.pages
        emptyPages = 0
        ahead = next.map { [$0] } ?? []
        behind = walk.previous.map { [PageKey(cursor: $0, direction: .backward)] } ?? []
        walk = RefreshProgress()
        stream = reply.continues ? Fetch(id: fetch.id, lane: .refresh, key: fetch.key, query: fetch.query) : nil
        if let stop, let blocked = nextFetch(.append) {
            phases.append = .failed(blocked, ListFailure(stop))
        }
        return [.hold(fetch.key), .swap(isNewQuery: isNewQuery), .endRefresh]
    }

    private mutating func page(_ reply: Reply, to fetch: Fetch) -> [Command] {
        totalCount = reply.totalCount ?? totalCount
        if fetch.lane == .append { ahead.removeLast() } else { behind.removeLast() }
        guard !fetch.key.isRefetch else { return [.merge(fetch.lane, fetch.key)] }
        seen.insert(fetch.key)
        if fetch.lane == .append { pageCount += 1 }
        if let cursor = fetch.lane == .append ? reply.next : reply.previous {
            let onward = PageKey(cursor: cursor, direction: fetch.key.direction)
            if fetch.lane == .append { ahead.append(onward) } else { behind.append(onward) }
            if seen.contains(onward), let blocked = nextFetch(fetch.lane) {
                self[fetch.lane] = .failed(blocked, ListFailure(ListError.repeated(cursor)))
            }
        }
        return [.merge(fetch.lane, fetch.key)]
    }

    private mutating func fail(_ fetch: Fetch, with failure: ListFailure, hasRows: Bool, lastID: inout Int) -> [Command]
    {
        guard failure.isRetryable, fetch.retries < policy.backoff?.retries ?? 0 else {
            return giveUp(fetch, with: failure, hasRows: hasRows)
        }
        var again = fetch
        lastID += 1
        again.id = lastID
        again.retries += 1
        self[fetch.lane] = .waiting(again)
        return [.backOff(id: again.id, retry: again.retries, atLeast: failure.retryAfter)]
    }

    private mutating func giveUp(_ fetch: Fetch, with failure: ListFailure, hasRows: Bool) -> [Command] {
        self[fetch.lane] = .failed(fetch, failure)
        guard fetch.lane == .refresh else { return [] }
        let isNewQuery = fetch.query != loadedQuery
        // With no rows left to show, a retry is a first load again, and not an empty screen.
        if isNewQuery || !hasRows {
            hasLoaded = false
            loadedQuery = fetch.query
            ahead = []
            behind = []
            totalCount = nil
        }
        return isNewQuery ? [.clearRows, .endRefresh] : [.endRefresh]
    }
}
