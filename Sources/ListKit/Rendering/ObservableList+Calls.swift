// What a view does to its list. Observers have heard of each call by the time that it returns.
extension ObservableList {
    /// The longest list that is searched within the call, which takes about a millisecond.
    private static var directSearchLimit: Int { 10_000 }

    /// The ids of the selected rows.
    public var selection: Set<ListID> {
        get { snapshot.selectedIDs }
        set { announcing { service.selectedIDs = newValue } }
    }

    /// The text of the search box. It is the source's query if ``ListLoadPolicy/searchesSource`` is on.
    ///
    /// Up to 10,000 loaded rows are searched at once, and more in the background.
    public var searchText: String {
        get { searchesSource ? snapshot.query : snapshot.pendingSearchText ?? snapshot.searchText }
        set {
            let isQuick = !searchesSource && service.snapshot.itemCount <= Self.directSearchLimit
            if isQuick { announcing { service.search(newValue) } } else { send(.search(newValue)) }
        }
    }

    private var searchesSource: Bool {
        service.source != nil && shown.frame.contents.settings.options.loading.searchesSource
    }

    /// Sends an action, as ``ListService/send(_:)`` does.
    @discardableResult
    public func send(_ action: ListAction) -> ListError? { announcing { service.send(action) } }

    /// Deletes rows as ``ListAction/delete(_:)`` does: all of them in one commit, or none.
    ///
    /// - Parameters:
    ///   - offsets: Places among the rows as a view has them, so that a row which is on its way shifts none.
    ///   - section: The section whose rows they count, or `nil` for ``rows``.
    /// - Returns: Why it could not be done. That also goes to ``ListService/diagnostics``.
    @discardableResult
    public func delete(atOffsets offsets: some Sequence<Int>, in section: ListSection? = nil) -> ListError? {
        let rows = section?.rows ?? shown.rows
        return attempt { draft throws(ListError) in try draft.delete(offsets: Array(offsets), among: rows) }
    }

    /// Moves rows as ``ListAction/move(_:before:)`` does: all of them in one commit, or none.
    ///
    /// They keep their parent, unless they are dropped into another section of ``rows``.
    ///
    /// - Parameters:
    ///   - offsets: Places among the rows as a view has them.
    ///   - destination: The offset of the row to put them before, or the number of rows for the end.
    ///   - section: The section whose rows they count, or `nil` for ``rows``.
    /// - Returns: Why it could not be done. That also goes to ``ListService/diagnostics``.
    @discardableResult
    public func move(fromOffsets offsets: some Sequence<Int>, toOffset destination: Int, in section: ListSection? = nil)
        -> ListError?
    {
        let rows = section?.rows ?? shown.rows
        return attempt { draft throws(ListError) in
            try draft.drag(offsets: Array(offsets), to: destination, among: rows)
        }
    }

    /// ``ListService/appear()``.
    public func appear() async { await service.appear() }

    /// ``ListService/refresh(_:)``.
    public func refresh() async { await service.refresh() }

    /// ``ListService/load(_:)``.
    public func load(_ queryOrParameters: some Hashable & Sendable) async { await service.load(queryOrParameters) }

    /// ``ListService/loadMore(_:)``.
    public func loadMore() async { await service.loadMore() }

    /// ``ListService/loadPrevious(_:)``.
    public func loadPrevious() async { await service.loadPrevious() }

    /// ``ListService/loadNewer()``.
    public func loadNewer() async { await service.loadNewer() }

    /// ``ListService/retry(_:)``.
    public func retry() async { await service.retry() }

    private func attempt(_ edit: (inout ListDraft) throws(ListError) -> Void) -> ListError? {
        announcing { service.attempt { draft, _ throws(ListError) in try edit(&draft) } }
    }

    private func announcing<Result>(_ call: () -> Result) -> Result {
        defer { announce() }
        return call()
    }
}
