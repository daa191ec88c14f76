import ListKit

extension ListSQL.Table {
    /// To sort siblings by their sums, it reads them all, up to this many.
    private static var siblingLimit: Int { 100_000 }

    /// The source of a tree, for a table whose rows name their parent. Children load when they are opened.
    ///
    /// A filter or a text finds rows at any depth, and each row has the sums of its subtree.
    ///
    /// - Parameter parentID: A field of the schema.
    /// - Returns: The source, whose lists follow ``feed``.
    public func tree(parentID: KeyPath<Item, Item.ID?>) -> ListSource {
        let parent = schema.erased.field(at: parentID)
        let totaller = ListSource.Totaller<Item>(
            totals: { request in
                guard let tree = try await treeQuery(for: request, parent: parent) else {
                    return try await totals(for: request)
                }
                let none = Totals(of: tree.query.terms.schema.summed)
                if let row = request.parent, let id = schema.erased.id?.read(row) {
                    return try await tree.totals(beneath: tree.rows(withIDs: [id]))[id] ?? none
                }
                return try await TotalsReader(tree.query, by: .none).totals(where: tree.counts)[nil] ?? none
            }, groups: groups)
        return ListSource.queries(
            schema, within: scopes, pageSize: pageSize, storesCursors: true,
            { request in
                guard let tree = try await treeQuery(for: request, parent: parent) else {
                    return try await page(for: request)
                }
                return try await page(of: tree, for: request)
            },
            counts: { request in
                guard let tree = try await treeQuery(for: request, parent: parent) else {
                    return try await counts(for: request)
                }
                let total = try await tree.query.count(where: tree.children(of: request.parent))
                let facets = request.parent == nil ? try await counts(for: request).filter { $0.field != nil } : []
                return [ListCount(count: total)] + facets
            }, totaller: totaller
        )
        .followingOwn(feed, of: stamp, knowing: Following.Knowledge(condition: true, parameters: true)).withBranches
    }

    /// `nil` if the request is for flat rows, or for groups of them.
    private func treeQuery(for request: QueryRequest<Item>, parent: Field) async throws -> TreeQuery? {
        guard !request.isFlat, request.query.terms.groups.isEmpty, let id = request.query.terms.schema.id else {
            return nil
        }
        return TreeQuery(try await totalling(request, using: [id, parent]), id: id, parent: parent)
    }

    private func page(of tree: TreeQuery, for request: QueryRequest<Item>) async throws -> ListPage<ListCursor> {
        if request.parent == nil, request.storedEdge == nil { try await tree.checkForCycles() }
        let siblings = tree.children(of: request.parent)
        var terms = request.query.terms
        terms.removeConditions { _ in true }
        terms.scopes = [QueryScope(condition: siblings)]

        let found: Found
        var totals: [FieldValue?: Totals]?
        if terms.order.contains(where: \.field.traits.isSummed) {
            totals = try await tree.totals(beneath: siblings)
            found = try await page(sortedBy: totals ?? [:], of: terms, for: request)
        } else {
            found = try await read(terms, for: request)
        }
        let ids = found.items.map { terms.schema.id?.read(AnyListItem(item: $0)) }
        let rows = tree.rows(withIDs: ids)
        if totals == nil { totals = try await tree.totals(beneath: rows) }
        let (parents, ways) = (try await tree.parents(among: rows), try await tree.waysToMatches(among: rows))
        let branches = zip(found.items, ids).map { item, id in
            let own = terms.schema.summed.isEmpty ? nil : totals?[id] ?? Totals(of: terms.schema.summed)
            return (item, Branch(hasChildren: parents.contains(id), totals: own), ways.contains(id))
        }
        return request.page(branches, hasMore: found.hasMore, stored: found.cursor)
    }

    /// No index has the order of sums, so a cursor holds a row's place among its siblings.
    private func page(sortedBy totals: [FieldValue?: Totals], of terms: Terms, for request: QueryRequest<Item>)
        async throws -> Found
    {
        let all = try await read(terms, size: Self.siblingLimit)
        guard !all.hasMore else {
            let cause = "Over \(Self.siblingLimit) rows with one parent cannot be sorted by their sums"
            throw ListFailure(ListError(.readLimit, cause), publicMessage: cause + ".")
        }
        let rows = all.items.map { AnyListItem(item: $0) }
        let order = terms.order.ranking(count: rows.count) { field in
            guard field.traits.isSummed else { return rows.map(field.read) }
            return rows.map { row in
                totals[terms.schema.id?.read(row)]?[field].flatMap { $0.count > 0 ? $0.sumValue : nil }
            }
        }
        var places = request.isBackward ? Array(order.indices.reversed()) : Array(order.indices)
        if let edge = request.storedEdge {
            guard edge.count == 1, let last = edge[0].flatMap({ Int($0) }) else { throw ListError.invalidCursor }
            places.removeAll { request.isBackward ? $0 >= last : $0 <= last }
        }
        let taken = Array(places.dropFirst(request.skip).prefix(request.limit))
        let shown = taken.prefix(request.limit - 1)
        return (shown.map { all.items[order[$0]] }, taken.count > shown.count, { ["\(taken[$0])"] })
    }
}
