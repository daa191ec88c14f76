/// Something whose list can be edited: a ``ListService``, or the ``ListBatch`` inside one of its batches.
///
/// ```swift
/// let service = ListService(values: ["Assam"])
/// service.batch { list in
///     list.appendValues(["Ceylon", "Bancha"])
///     list.sortByTitle()
/// }
/// print(service.snapshot.rows.map(\.title))  // ["Assam", "Bancha", "Ceylon"]
/// ```
///
/// Every edit is written once, in this protocol's extensions. On a service each is one commit and may be called from
/// any thread; one that changes nothing publishes nothing. Unless it says otherwise, an edit costs O(log n) for each
/// row that it names and each level of that row's depth.
public protocol ListEditing: ~Copyable {
    /// The list as it is now.
    var snapshot: ListSnapshot { get }

    /// The rows of one model type, to read and edit without casts.
    func of<Model>(_ type: Model.Type) -> ListLens<Model, Self>
}

/// What holds a list that can be edited. It is apart from ``ListEditing``, all of whose requirements are public.
protocol DraftLender: AnyObject, ListEditing {
    func lendDraft<Result>(to edit: (inout ListDraft) throws -> Result) rethrows -> Result
}

extension ListEditing where Self: ~Copyable {
    /// Lends the list to one edit.
    func withDraft<Result>(_ edit: (inout ListDraft) throws -> Result) rethrows -> Result {
        try of(Never.self).lender.lendDraft(to: edit)
    }

    /// Which of the four screens to show.
    ///
    /// Assigning ``ListState/loading`` or ``ListState/error(_:)-enum.case`` keeps the rows, and holds until `setItems`
    /// or the end of a later refresh or query. Assigning ``ListState/items`` or ``ListState/empty`` means “follow the
    /// rows again”, so the state read back may be the other of the two.
    public var listState: ListState {
        get { snapshot.listState }
        nonmutating set { withDraft { $0.setListState(newValue) } }
    }

    /// The status of a load that the host runs itself, for showing rows together with a spinner or an error.
    ///
    /// With no rows to show, it makes the state ``ListState/loading`` or ``ListState/error(_:)-enum.case``. A list with
    /// a source keeps its own status, and ignores an assignment.
    public var refreshStatus: ListLoadStatus {
        get { snapshot.frame.contents.loads[.root].refresh }
        nonmutating set {
            withDraft { draft in
                guard !draft.contents.settings.hasSource else { return }
                var loading = ListLoading()
                loading.refresh = newValue
                loading.hasLoaded = !newValue.isLoading
                loading.showsProgress = newValue.isLoading
                draft.setLoading(loading, of: .root)
            }
        }
    }

    /// Sets the state to ``ListState/error(_:)-enum.case``, and keeps the rows.
    public func fail(_ error: any Error) {
        listState = .error(ListFailure(error))
    }

    /// Every loaded item, visible or not. O(n).
    public var items: [AnyListItem] { snapshot.items }

    /// Every loaded model of one type. O(n).
    public func items<Item>(of type: Item.Type) -> [Item] { snapshot.items(of: type) }
}
