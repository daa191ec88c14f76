extension ListSource {
    /// What a source with a schema can do besides giving pages.
    package struct QuerySupport: Sendable {
        package let schema: Schema
        package let scopes: [QueryScope]
        package let pageSize: Int
        package let count: (@Sendable (PageRequest<ListCursor>) async throws -> Counts)?
        /// Whether it gives sums and groups. For any other source, the list works them out from the rows.
        package let hasTotals: Bool
    }

    /// How a store totals the rows of a request's query.
    package struct Totaller<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
        let totals: @Sendable (QueryRequest<Item>) async throws -> Totals
        let groups: @Sendable (QueryRequest<Item>) async throws -> SortedGroups

        package init(
            totals: @escaping @Sendable (QueryRequest<Item>) async throws -> Totals,
            groups: @escaping @Sendable (QueryRequest<Item>) async throws -> SortedGroups
        ) {
            self.totals = totals
            self.groups = groups
        }
    }

    /// This source, whose pages say which of their rows have children.
    package var withBranches: ListSource {
        var tree = self
        (tree.hasBranches, tree.identity) = (true, nil)
        tree.hasChildren = { $0.box.branch?.hasChildren == true }
        for index in tree.followings.indices { tree.followings[index].knows.showsChanges = false }
        return tree
    }

    /// The schema and the counts of the source that gives the children of `parent`.
    package func queries(under parent: AnyListItem) -> QuerySupport? { source(under: parent).queries }

    /// Pages of whatever query a list asks for, with cursors that hold while others write.
    ///
    /// It is for a store of your own. `ListKitSQL` has tables, and ``ListCollection`` has rows in memory.
    ///
    /// - Parameters:
    ///   - schema: The fields. One must be named `id`, or have the option ``ListFieldOption/id``.
    ///   - pageSize: How many rows a page has, unless a request asks for another number.
    ///   - load: Reads the rows, and returns ``QueryRequest/page(_:)`` of them.
    ///   - counts: Gives the exact total and the facets. It is asked with the first page of a query, and not with the
    ///     pages that cursors lead to.
    /// - Returns: The source.
    public static func queries<Item>(
        _ schema: ListSchema<Item>, pageSize: Int = 50,
        _ load: @escaping @Sendable (QueryRequest<Item>) async throws -> ListPage<ListCursor>,
        counts: (@Sendable (QueryRequest<Item>) async throws -> [ListCount])? = nil
    ) -> ListSource {
        queries(schema, within: [], pageSize: pageSize, load, counts: counts)
    }

    /// The same, with scopes that every request's query has.
    /// `storesCursors` says whether `load` puts values of its own in cursors, and reads those.
    package static func queries<Item>(
        _ schema: ListSchema<Item>, within scopes: [QueryScope], pageSize: Int, storesCursors: Bool = false,
        _ load: @escaping @Sendable (QueryRequest<Item>) async throws -> ListPage<ListCursor>,
        counts: (@Sendable (QueryRequest<Item>) async throws -> [ListCount])?, totaller: Totaller<Item>? = nil
    ) -> ListSource {
        precondition(schema.erased.id != nil, "A source needs a field named “id”, or one with the option `.id`.")
        @Sendable func typed(_ request: Request) throws -> QueryRequest<Item> {
            try QueryRequest(request, schema: schema.erased, scopes: scopes, pageSize: pageSize)
        }
        @Sendable func read(_ erased: Request) async throws -> Page {
            var request = try typed(erased)
            if let totaller, !request.query.terms.groups.isEmpty {
                return try await totaller.groups(request).page(for: erased, size: request.limit - 1)
            }
            try await request.start(at: erased.cursor, findingRowsWith: load)
            guard storesCursors || request.storedEdge == nil else { throw ListError.invalidCursor }
            return try await load(request)
        }
        let count = counts.map { counts in
            { @Sendable (erased: Request) async throws -> Counts in
                let request = try typed(erased)
                let terms = request.query.terms
                var counted = Counts(try await counts(request), of: request.faceted, under: terms)
                let isTotalled = !terms.schema.summed.isEmpty || !terms.groups.isEmpty
                if isTotalled, erased.counting != .total {
                    counted.figures.totals = try await totaller?.totals(request)
                }
                return counted
            }
        }
        var source = ListSource { request, _ in
            // Only a page of groups says how many of them there are.
            let isOfGroups = totaller != nil && request.question.isGrouped
            var page = request.counting == .alone && !isOfGroups ? Page([]) : try await read(request)
            let isFirst = request.cursor == nil || request.counting == .fromCursor
            if isFirst, request.counting != .nothing, let counts = try await count?(request) {
                if !isOfGroups { page.totalCount = counts.total }
                page.figures = counts.figures
            }
            return page
        }
        source.isPaged = true
        source.seekablePageSize = min(max(pageSize, 1), Int(Int32.max))
        source.declaredParts = .all
        source.queries = QuerySupport(
            schema: schema.erased, scopes: scopes, pageSize: max(pageSize, 1), count: count, hasTotals: totaller != nil)
        return source
    }
}

/// The total and the other figures of a query, with the facets in one order whatever counted them.
package struct Counts: Sendable {
    /// How many values of one field are counted: those that its filter names, and then the commonest.
    package static let valueLimit: Int = 100

    package let total: Int?
    package fileprivate(set) var figures: Figures = Figures()

    /// An enum's cases come first, as declared, and then other values in order. A case or a filter's value that no
    /// row has is there with a count of 0. Counts of any field but `fields` are dropped, so a hidden one cannot leak.
    init(_ counts: [ListCount], of fields: [Field], under terms: Terms) {
        total = counts.first { $0.field == nil }.map { max($0.count, 0) }
        // A source that counts no facet does not say that they are all empty.
        guard total == 0 || counts.contains(where: { $0.field != nil }) else { return }
        for field in fields {
            var tallies: [FieldValue?: Int] = [:]
            for value in (field.choices ?? []) + terms.chosenValues(of: field) { tallies[value] = 0 }
            for count in counts where count.field == field.name {
                tallies[count.value.map { FieldValue($0, as: field.kind) ?? .text($0) }] = max(count.count, 0)
            }
            let others = Set(tallies.keys.compactMap { $0 }).subtracting(field.choices ?? []).sorted()
            figures.facets[field.name] = ((field.choices ?? []) + others + [nil]).compactMap { value in
                tallies[value].map { ListCount(field: field.name, value: value?.text, count: $0) }
            }
        }
    }
}

extension Terms {
    /// The values that a field is filtered to.
    package func chosenValues(of field: Field) -> [FieldValue?] {
        field.isFilterable ? condition(on: field, .in)?.values ?? [] : []
    }

    /// The terms that a field's facet is counted under: all but the reader's filters on that field.
    package func countingFacet(of field: Field) -> Terms {
        var others = self
        others.removeConditions { $0.field == field && field.isFilterable }
        return others
    }
}
