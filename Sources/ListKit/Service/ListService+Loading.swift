// Each call here returns once its work has ended and been delivered. A caller that is cancelled returns early, and
// the load goes on for everyone else. None throws: a failure is in the snapshot. Each starts on the caller's
// actor, so that of two which it makes, the later is the newer.
extension ListService {
    /// Loads from the first page, keeping the rows on screen until the new ones replace them in one commit.
    ///
    /// It reads on to the rows that the reader is using: those on screen, focused or selected. The newest refresh wins:
    /// it cancels the loads before it. Open lazy parents then load again.
    ///
    /// - Parameter parent: The lazy parent whose children to load again, or `nil` for the whole list.
    public nonisolated(nonsending) func refresh(_ parent: ListID? = nil) async {
        await load(.refresh, of: parent.map(Target.row) ?? .root) { $0.refresh($1, reach: .rowsInUse, in: &$2) }
    }

    /// Call this each time that the list's screen appears. It returns once the rows are fresh, or the load has failed.
    ///
    /// The first time, and after a failure with no rows, it loads. Later it reloads all the pages in the background, as
    /// ``invalidate()`` does, so the reader's place stays. It cancels no load.
    public nonisolated(nonsending) func appear() async {
        source?.outdateRequests()
        commit { draft, state in state.loader.appear(in: &draft) }
        await settled()
    }

    /// Refreshes from the page at one of the source's cursors, so that the list can page both ways from there.
    ///
    /// The source is asked for the page forward from `cursor`, and gives a `previous` cursor with it. An invalidation
    /// keeps this place. A plain refresh or a new query goes back to the first page, as does `nil`, or a cursor that no
    /// row follows.
    public nonisolated(nonsending) func refresh(from cursor: (some Hashable & Sendable)?) async {
        await load(.refresh, of: .root) { $0.refresh($1, from: cursor.map { ListCursor($0) }, in: &$2) }
    }

    /// Refreshes with a new text for the source to search for, at once. Filters, sort and parameters stay.
    public nonisolated(nonsending) func refresh(query: String) async { await load(query) }

    /// Loads the rows of a ``ListQuery``, of a text to search for, or of parameters of your own. The newest call wins,
    /// as with a refresh.
    ///
    /// A query replaces the list's query, a text just its text, and any other value its parameters. A source reads a
    /// query or parameters with ``PageRequest/parameters(as:)``. The list answers what its source does not, or all of
    /// it if it has none.
    public nonisolated(nonsending) func load(_ queryOrParameters: some Hashable & Sendable) async {
        await load(.refresh, of: .root) { loader, _, draft in
            let question = draft.contents.question(asking: queryOrParameters)
            if source == nil { draft.ask(question) } else { loader.setQuery(question, .atOnce, in: &draft) }
        }
    }

    /// Refreshes with a new text to find among all the rows, once no newer one has come for
    /// ``ListLoadPolicy/debounce``.
    ///
    /// If the source takes no text, the list matches it. Call it on each keystroke. Older requests are cancelled at
    /// once. ``settled()`` waits for the answer.
    public func query(_ text: String) {
        commit { draft, state in debounce(draft.contents.query.searching(text), on: &draft, &state) }
    }

    /// Asks for the query of a saved view at once, and leaves the rest of the list's own view as it is.
    package func ask(queryOf view: ListViewState) {
        withDraft { $0.ask($0.contents.question(of: view).question) }
    }

    func debounce(_ question: Question, on draft: inout ListDraft, _ state: inout ServiceState) {
        if source == nil { return draft.ask(question) }
        state.loader.setQuery(question, .debounced, in: &draft)
    }

    /// Loads the next page, or the first if there has been none.
    ///
    /// It joins a load of that page or a refresh that is under way, and does nothing after that page has failed or at
    /// the end.
    ///
    /// - Parameter parent: A lazy parent, or `nil` for the level on screen.
    public nonisolated(nonsending) func loadMore(_ parent: ListID? = nil) async {
        await load(.append, of: parent.map(Target.row) ?? .level) { $0.load(.append, of: $1, in: &$2) }
    }

    /// Loads the page before the first row, as ``loadMore(_:)`` does the one after the last.
    public nonisolated(nonsending) func loadPrevious(_ parent: ListID? = nil) async {
        await load(.prepend, of: parent.map(Target.row) ?? .level) { $0.load(.prepend, of: $1, in: &$2) }
    }

    /// Loads the rows that have come before the first, and keeps the others, but for those that its pages no longer list.
    ///
    /// It reads from the first page until it meets the loaded rows, and adds the new ones in one commit, so it leaves
    /// no gap. Its status is ``ListLoading/prepend``. After ``ListLoadPolicy/emptyPageLimit`` pages it gives up with
    /// ``ListError/Kind/gap``. A list that has a previous page loads that, and one with no pages refreshes. Over a cache,
    /// that refresh reads on through all the cached rows.
    public nonisolated(nonsending) func loadNewer() async {
        await load(.prepend, of: .root) { loader, _, draft in loader.loadNewer(in: &draft) }
    }

    /// Puts the rows that ``ListSnapshot/newRowCount`` counts at the top of the list. If the row limit has dropped
    /// that, it starts a refresh.
    public func showNewRows() {
        commit { draft, state in
            state.readFeeds(into: &draft)
            state.loader.showNewRows(in: &draft)
        }
    }

    /// Asks again for just what failed.
    ///
    /// - Parameter parent: A lazy parent, or `nil` for every failure in the list.
    public nonisolated(nonsending) func retry(_ parent: ListID? = nil) async {
        let parents = commit { draft, state in
            guard let parent else { return state.loader.retry(nil, in: &draft) }
            return draft.resolve([parent]).flatMap { state.loader.retry(draft.forest.rowID(of: $0), in: &draft) }
        }
        await wait { state in !parents.contains(where: state.loader.pager.busy.contains) }
    }

    /// Stops every load that is running or waiting, and keeps the rows, the cursors and the failures that there are.
    ///
    /// Awaited calls return. A query that was not answered is taken back, and a parent that was opened and has not
    /// loaded closes again. A stream that has given its first list stays open.
    public func cancelLoading() {
        commit { draft, state in state.loader.cancel(in: &draft) }
    }

    /// Returns once the loads and the background search that were asked for have ended and been delivered.
    ///
    /// That includes the changes that were sent to a feed before this call, but not later ones. It waits through a
    /// debounce or a back-off, and for a stream's first list only.
    public nonisolated(nonsending) func settled() async {
        await cohort?.leader.settled()
        let time = readFeeds()
        await wait { $0.search == nil && $0.loader.isSettled(since: time) }
    }

    /// Tells the service which rows are on screen, so that it loads ahead when an end is near.
    ///
    /// Call it on each scroll or redraw: it never repeats a request, and never retries a failure. Under
    /// ``ListLoadPolicy/showsPlaceholders`` it loads just the pages of those rows, wherever they are. Otherwise it loads
    /// at most 20 pages towards rows that lie past the last.
    public func reportVisibleRows(_ rows: Range<Int>) {
        guard source != nil, cohort?.report(rows) != true else { return }
        commit { draft, state in state.loader.reportVisibleRows(rows, in: &draft) }
    }

    /// Keeps these rows loaded, counting from the first row of the query, whatever comes and goes before them.
    package func showWindow(_ rows: Range<Int>) {
        guard source != nil, snapshot.frame.contents.window != rows else { return }
        commit { draft, state in state.loader.showWindow(rows, in: &draft) }
    }

    enum Target {
        case root, level
        case row(ListID)
    }

    nonisolated(nonsending) func load(
        _ lane: Lane, of target: Target, start: (inout Loader, ListID, inout ListDraft) -> Void
    ) async {
        let parent = commit { draft, state -> ListID? in
            let slot: Slot? =
                switch target {
                case .root: .root
                case .level: draft.contents.navigation.level
                case .row(let id): draft.resolve([id]).first
                }
            guard let parent = slot.map(draft.forest.rowID(of:)) else { return nil }
            start(&state.loader, parent, &draft)
            return parent
        }
        await wait { state in parent.map { !state.loader.pager.isAwaited(lane, of: $0) } ?? true }
    }

    func receive(_ outcome: LoadOutcome, of id: Int, in era: Int = 0) {
        commit { draft, state in
            guard era == state.sharing.era else { return }
            draft.record.isOnlyNews = id == state.loader.live?.recounter?.request
            // A change that was sent while the request was in flight wins over its answer.
            state.readFeeds(into: &draft)
            state.loader.receive(outcome, of: id, in: &draft)
        }
    }
}
