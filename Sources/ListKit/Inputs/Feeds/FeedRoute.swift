/// The writes that a list at rest has to hear of. Any other would change nothing in it.
struct FeedRoute: Hashable, Sendable {
    /// As much of the list's query as can be tested in memory.
    let query: QueryKey
    /// Whether that is all of it, and its order is known. If not, any row that passes it matters.
    let isExact: Bool
    let isCounted: Bool
    /// The sort values at the ends of what is loaded, or `nil` where there is no bound.
    var first: [FieldValue?]?
    var last: [FieldValue?]?
    /// Rows that matter wherever the source has them.
    var rows: Set<ListID> = []
}

/// Decides what the lists on one route hear of a write.
final class RouteTest: Sendable {
    let route: FeedRoute
    let test: QueryTest
    private let order: [SortKey]

    init(_ route: FeedRoute) {
        self.route = route
        test = QueryTest(route.query, countsFacets: route.isCounted)
        order = route.query.terms.order
    }

    func event(for change: RowChange, over old: ItemBox?) -> FeedEvent? {
        let (before, after) = (test.standing(of: old), test.standing(of: change.item))
        if !route.rows.isEmpty, route.rows.contains(change.modelID) { return .change(change) }
        if before == .outside, after == .outside { return nil }
        guard route.isExact else { return .change(change) }
        if before == .passes, isWithinBounds(old) { return .change(change) }
        if after == .passes, isWithinBounds(change.item) { return .change(change) }
        guard route.isCounted else { return nil }
        guard before == after, let old, let new = change.item else { return .recount }
        return route.query.terms.schema.countsAlike(old, new) ? nil : .recount
    }

    private func isWithinBounds(_ box: ItemBox?) -> Bool {
        guard let box else { return false }
        if let last = route.last, order.precedes(last, box) { return false }
        return route.first.map { !order.precedes(order.values(of: AnyListItem(box)), $0) } ?? true
    }
}
