/// What a source with a schema is asked for: one page of a query, or its counts.
///
/// Read the rows of ``query`` that lie beyond ``boundary``, pass over ``skip`` of them, and give the next ``limit`` to
/// ``page(_:)``.
public struct QueryRequest<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
    /// Which rows are wanted, and in what order.
    public private(set) var query: ListQuery<Item>
    /// How many rows to read: one more than a page, which tells whether there is a next.
    public private(set) var limit: Int
    /// The values of ``boundary``.
    package private(set) var edge: [FieldValue?]?
    /// In place of `edge`, what the source has put in its own cursor.
    package private(set) var storedEdge: [String?]?
    private(set) var base: PageRequest<ListCursor>

    init(_ base: PageRequest<ListCursor>, schema: Schema, scopes: [QueryScope], pageSize: Int) throws(ListError) {
        let own = ListQuery<Item>(base.question)
        // The query of a list whose rows are of another type is not for their children.
        guard own != nil || base.question.terms == nil || base.parent != nil else {
            throw ListError(.invalidQuery, "This source answers only queries of \(Item.self)")
        }
        let isOfOtherType = base.ancestors.first.map(schema.describes) == false
        query = own ?? ListQuery(terms: Terms(schema), text: isOfOtherType ? "" : base.question.text)
        guard query.terms.schema.id != nil else { throw ListError(.invalidQuery, "The query's schema has no id field") }
        query.terms.scopes += scopes
        self.base = base
        limit = min(max(base.pageSize ?? pageSize, 1), Int(Int32.max) - 1) + 1
    }

    /// The row whose children are wanted; `nil` for the top level.
    public var parent: AnyListItem? { base.parent }

    /// What the host gave to ``ListService/load(_:)``, if it is a `Value`.
    public func parameters<Value>(as type: Value.Type) -> Value? { base.parameters(as: type) }

    /// The row just outside the page, or `nil` at an end of the list: its values for the fields that the rows are
    /// sorted by, and then its id, spelled as in a filter.
    public var boundary: [String?]? { edge?.map { $0?.text } }

    /// Whether rows are read in the reverse of the query's order, so that the nearest to the boundary comes first.
    public var isBackward: Bool { base.direction == .backward }

    /// How many rows to pass over first.
    public var skip: Int { base.skip }

    /// The fields whose values are to be counted.
    package var faceted: [Field] { base.counting == .total ? [] : query.terms.schema.faceted }

    /// Whether a tree is to give the rows that match at any depth, and no others.
    package var isFlat: Bool { base.isFlat || base.group != nil }

    /// The page that these rows make, with its cursors. They must be in the order in which they were read.
    public func page(_ rows: [Item]) -> ListPage<ListCursor> { page(boxes: ItemBox.boxes(rows)) }

    /// The same, with cursors that hold what `stored` gives for the row at an index.
    package func page(_ rows: [Item], hasMore: Bool, stored: (Int) -> [String?]) -> ListPage<ListCursor> {
        page(boxes: ItemBox.boxes(rows), hasMore: hasMore, stored: stored)
    }

    /// The same for the rows of a tree, each with what lies beneath it and whether a match of the text does.
    package func page(
        _ rows: [(item: Item, branch: Branch, leadsToMatch: Bool)], hasMore: Bool, stored: (Int) -> [String?]
    ) -> ListPage<ListCursor> {
        let boxes = rows.map { BranchBox($0.item, .identifiable, branch: $0.branch) }
        var page = page(boxes: boxes, hasMore: hasMore, stored: stored)
        page.waysToMatches = rows.filter(\.leadsToMatch).map { ListID($0.item) }
        return page
    }

    func page(boxes: [ItemBox]) -> ListPage<ListCursor> {
        page(boxes: Array(boxes.prefix(limit - 1)), hasMore: boxes.count >= limit) { _ in nil }
    }

    private func page(boxes: [ItemBox], hasMore: Bool, stored: (Int) -> [String?]?) -> ListPage<ListCursor> {
        let cursors = QueryCursors(query.terms, text: query.text)
        var onward: ListCursor?
        var back: ListCursor?
        if hasMore, !boxes.isEmpty {
            onward = cursors.cursor(atFirstOf: boxes.reversed(), stored: stored(boxes.count - 1))
        }
        if base.cursor != nil || skip > 0, !boxes.isEmpty { back = cursors.cursor(atFirstOf: boxes, stored: stored(0)) }
        return isBackward
            ? ListPage(boxes: boxes.reversed(), next: back, previous: onward, totalCount: nil)
            : ListPage(boxes: boxes, next: onward, previous: back, totalCount: nil)
    }

    /// Takes its boundary from a cursor. One that only names rows has them read again through `load`.
    mutating func start(
        at cursor: ListCursor?, findingRowsWith load: (QueryRequest) async throws -> ListPage<ListCursor>
    ) async throws {
        guard let cursor else { return }
        query.terms.ordersByValue = QueryCursors(query.terms, text: query.text).isByValue(cursor)
        let cursors = QueryCursors(query.terms, text: query.text)
        switch try cursors.place(of: cursor) {
        case .values(let values): edge = values
        case .stored(let values): storedEdge = values
        case .rows(let anchors):
            var lookup = self
            lookup.base = PageRequest(base.question, parent: parent)
            lookup.limit = anchors.count + 1
            lookup.query = ListQuery(terms: query.terms.naming(anchors.map(\.id)))
            edge = try cursors.values(atFirstUnchanged: anchors, among: await load(lookup).boxes)
        }
    }
}

extension Terms {
    /// The terms for the rows with these ids, whatever the conditions say of them. The scopes still hold.
    package func naming(_ ids: [FieldValue]) -> Terms {
        var terms = self
        terms.removeConditions { _ in true }
        if let id = schema.id { terms.set(Condition(id, .in, ids)) }
        return terms
    }
}
