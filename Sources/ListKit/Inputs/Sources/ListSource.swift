/// Where a list's rows come from: one async function, which a service calls at the right times.
///
/// ```swift
/// struct Post: Identifiable { let id: Int }
///
/// let posts = ListSource.pages { (request: PageRequest<Int>) in
///     let id = request.cursor ?? 1
///     return ListPage([Post(id: id)], next: id + 1)
/// }
/// let service = ListService(source: posts)
/// await service.refresh()
/// await service.loadMore()
/// print(service.of(Post.self).visible.map(\.id))  // [1, 2]
/// ```
///
/// A source keeps no state, so any number of services can share one.
public struct ListSource: Sendable {
    typealias Request = PageRequest<ListCursor>
    typealias Page = ListPage<ListCursor>

    struct Identity: Hashable, Sendable {
        /// The collection, the table, or whatever has opted in.
        let store: Stamp
        var scopes: [QueryScope] = []
        var isCounted: Bool = false
    }

    /// The ways to a text's matches are opened until a list has this many rows.
    package static var openedRowLimit: Int { 1_000 }

    /// Returns the page for a request. A stream also gives each of its lists to `update`, and stops when that says
    /// `false`.
    var load: @Sendable (_ request: Request, _ update: @Sendable (Page) -> Bool) async throws -> Page? {
        didSet { identity = nil }
    }
    /// Sources that have the same give the same answers, and their lists may share them. Any change ends it.
    var identity: Identity?
    package var hasChildren: (@Sendable (AnyListItem) -> Bool)?
    /// Whether its pages say what lies beneath each row.
    package var hasBranches: Bool = false
    /// The ids from a top-level row down to this one, if the source can tell.
    var ancestry: (@Sendable (ListID) async throws -> [ListID])?
    var shape: TreeShape? { didSet { identity = nil } }
    package var queries: QuerySupport?
    /// Which source gives the children of a row, if another does.
    var childSource: (@Sendable (AnyListItem) -> ListSource)?
    /// The schemas of those other sources.
    var childSchemas: [Schema] = []
    /// Its own schema, and then those of its children's sources.
    package var schemas: [Schema] { [queries?.schema].compactMap { $0 } + childSchemas }
    /// Whether it may have more than one page.
    var isPaged: Bool = false
    /// How many rows a page has, if it can start one at any offset.
    var seekablePageSize: Int?
    /// What it answers of a query, if it has said.
    package var declaredParts: Set<ListQueryPart>? { didSet { identity = nil } }
    let habits: SourceHabits = SourceHabits()
    /// The feeds that its lists follow.
    var followings: [Following] = []
    /// Where it, or a source of its children, shares requests.
    var sharedRequests: [SharedRequests] = []
    /// How long its lists wait after a load before they load again, if they do.
    var pollInterval: Duration? { didSet { identity = nil } }
    /// Runs the requests of a test's source, when the service's clock does not.
    package var tracker: (any WorkTracking)?

    /// Pages that each say where the next one starts.
    public static func pages<Cursor>(_ load: @escaping @Sendable (PageRequest<Cursor>) async throws -> ListPage<Cursor>)
        -> ListSource
    {
        var source = ListSource { request, _ in
            let cursor = request.cursor?.as(Cursor.self)
            guard cursor != nil || request.cursor == nil else { throw ListError.invalidCursor }
            var typed = PageRequest(
                request.question, cursor: cursor, parent: request.parent, direction: request.direction)
            typed.pageSize = request.pageSize
            typed.asker = request.asker
            typed.ancestors = request.ancestors
            let page = try await load(typed)
            var erased = Page(
                boxes: page.boxes, next: page.next.map(ListCursor.init), previous: page.previous.map(ListCursor.init),
                totalCount: page.totalCount)
            erased.offsets = page.offsets
            erased.figures = page.figures
            return erased
        }
        source.isPaged = true
        return source
    }

    /// Everything at once.
    public static func all<Item: Identifiable & Sendable>(_ load: @escaping @Sendable () async throws -> [Item])
        -> ListSource
    where Item.ID: Sendable {
        ListSource { _, _ in Page(try await load()) }
    }

    /// Everything that matches the query, at once.
    public static func matching<Item: Identifiable & Sendable>(
        _ load: @escaping @Sendable (_ query: String) async throws -> [Item]
    ) -> ListSource where Item.ID: Sendable {
        ListSource { request, _ in Page(try await load(request.query)) }
    }

    /// A hierarchy that loads one level at a time. `load` gets `nil` for the top level.
    public static func children<Item: Identifiable & Sendable>(
        where hasChildren: @escaping @Sendable (Item) -> Bool,
        _ load: @escaping @Sendable (_ parent: Item?) async throws -> [Item]
    ) -> ListSource where Item.ID: Sendable {
        ListSource { request, _ in Page(try await load(request.parent?.as(Item.self))) }.withChildren(
            where: hasChildren)
    }

    /// A stream of whole lists, as a database observation gives. Each replaces the rows, until the next refresh
    /// opens a new stream. A refresh ends with the first list.
    public static func stream<Lists: AsyncSequence & SendableMetatype, Item: Identifiable & Sendable>(
        _ open: @escaping @Sendable (_ query: String) async throws -> Lists
    ) -> ListSource where Lists.Element == [Item], Lists.AsyncIterator: SendableMetatype, Item.ID: Sendable {
        ListSource { request, update in
            var isEmpty = true
            for try await items in try await open(request.query) {
                isEmpty = false
                guard update(Page(items)) else { break }
            }
            return isEmpty ? Page([]) : nil
        }
    }

    /// A stream of whole lists that takes no query.
    public static func stream<Lists: AsyncSequence & SendableMetatype, Item: Identifiable & Sendable>(
        _ open: @escaping @Sendable () async throws -> Lists
    ) -> ListSource where Lists.Element == [Item], Lists.AsyncIterator: SendableMetatype, Item.ID: Sendable {
        stream { _ in try await open() }.answering([])
    }

    /// This source, with the rows that pass a test as parents whose children load when they are opened.
    ///
    /// - Parameters:
    ///   - hasChildren: Whether a row can be opened.
    ///   - source: Who is asked for the children, with the row as the request's `parent`. By default, this source.
    /// - Returns: The new source.
    public func withChildren<Item: Sendable>(
        where hasChildren: @escaping @Sendable (Item) -> Bool, from source: ListSource? = nil
    )
        -> ListSource
    {
        let isParent: @Sendable (AnyListItem) -> Bool = { $0.as(Item.self).map(hasChildren) ?? false }
        var tree = self
        tree.hasChildren = { isParent($0) || self.hasChildren?($0) == true || source?.hasChildren?($0) == true }
        guard let source else { return tree }
        tree.tracker = tracker ?? source.tracker
        tree.followings += source.followings
        tree.childSchemas += source.schemas
        tree.sharedRequests += source.sharedRequests
        let answering: @Sendable (AnyListItem) -> ListSource = {
            isParent($0) || source.hasChildren?($0) == true ? source : self
        }
        tree.childSource = answering
        tree.load = { request, update in try await (request.parent.map(answering) ?? self).load(request, update) }
        return tree
    }

    /// This source, whose lists load again each time that `interval` has passed since their last load ended.
    ///
    /// A list keeps its focus, its selection and its open rows, and shows no spinner. A failure shows beside the rows,
    /// until a load succeeds. It polls by the clock of its options, from its first load until it is released.
    public func polling(every interval: Duration) -> ListSource {
        var polled = self
        polled.pollInterval = max(interval, .milliseconds(1))
        return polled
    }

    func answeredParts(of question: Question) -> Set<ListQueryPart> {
        declaredParts ?? habits.reads(of: question).parts
    }

    /// The source that gives the children of `parent`, or the top level.
    func source(under parent: AnyListItem?) -> ListSource {
        guard let parent, let childSource else { return self }
        return childSource(parent).source(under: parent)
    }

    /// This source, with each page held back until `gate` returns. The lists of a stream are not held.
    package func gated(by gate: @escaping @Sendable (PageRequest<ListCursor>) async throws -> Void) -> ListSource {
        var gated = self
        gated.load = { request, update in
            let result: Result<Page?, any Error>
            do { result = .success(try await load(request, update)) } catch { result = .failure(error) }
            if case .success(nil) = result { return nil }
            try await gate(request)
            return try result.get()
        }
        return gated
    }

    /// This source, with its top-level rows grouped into sections that go on from page to page.
    ///
    /// The keys in `sections` come first, in that order, and show even with no rows, as the columns of a board do.
    public func sectioned<Item: Identifiable & Sendable, Key: Hashable & Sendable>(
        by key: @escaping @Sendable (Item) -> Key, sections: [Key] = []
    ) -> ListSource where Item.ID: Sendable {
        var grouped = self
        grouped.shape = ListTree([Item](), sectionedBy: key, sections: sections).shape
        return grouped
    }
}

extension ListError {
    package static var invalidCursor: ListError {
        ListError(.invalidCursor, "The cursor is not one that this source gives out")
    }

    static func emptyPages(_ count: Int) -> ListError {
        ListError(.emptyPages, "The source gave \(count) pages in a row that added no rows")
    }

    package static func timedOut(after timeout: Duration) -> ListError {
        ListError(.timedOut, "The source did not answer within \(timeout)")
    }

    package static func repeated(_ cursor: ListCursor) -> ListError {
        ListError(.repeatedCursor, "The source gave the cursor “\(cursor)” twice")
    }
}
