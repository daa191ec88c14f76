/// Rows in memory that answer any query of a schema, with cursors, a total and facets, just as a database would.
///
/// ```swift
/// let orders = ListCollection(allOrders, schema: schema)
/// let view = ListService(source: orders.source)
/// await view.load(schema.all.filter(\.status, in: [.open]))
/// ```
///
/// Any number of lists and endpoints can share one, from any thread. A list sees a change when it next loads.
public final class ListCollection<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
    /// The rows of one query, in order.
    private typealias Answer = [(item: AnyListItem, key: [FieldValue?])]

    private struct State: Sendable {
        var items: [ListID: AnyListItem]
        /// Goes up with each change.
        var version: Int = 0
        /// The answers to the last few queries, newest last, so that paging does not sort again.
        var answers: [(query: ListQuery<Item>, rows: Answer)] = []
    }

    private static var answerLimit: Int { 16 }

    private let schema: ListSchema<Item>
    private let pageSize: Int
    private let state: Locked<State>

    /// Makes a collection. Of several items with one id, it keeps the last.
    public init(_ items: some Sequence<Item>, schema: ListSchema<Item>, pageSize: Int = 50) {
        self.schema = schema
        self.pageSize = pageSize
        state = Locked(State(items: Dictionary(ItemBox.boxes(items).map { ($0.id, AnyListItem($0)) }) { $1 }))
    }

    /// The source for a list or an endpoint. A query's first page costs O(n log n), and each later one O(log n).
    public var source: ListSource {
        .queries(schema, pageSize: pageSize) {
            self.page(for: $0)
        } counts: {
            self.counts(for: $0)
        }
    }

    /// Adds an item, or replaces the one with its id.
    public func upsert(_ item: Item) { set(AnyListItem(item: item), for: ListID(item)) }

    /// Removes the item with this id, if there is one.
    public func remove(id: Item.ID) { set(nil, for: ListID(Item.self, id)) }

    private func set(_ item: AnyListItem?, for id: ListID) {
        // What it returns is released outside the lock.
        _ = state.withLock { state in
            state.version += 1
            return (exchange(&state.items[id], with: item), exchange(&state.answers, with: []))
        }
    }

    private func answer(to query: ListQuery<Item>) -> Answer {
        let known = state.withLock { $0 }
        let isSame = { (other: ListQuery<Item>) in
            other == query && other.text.utf8.elementsEqual(query.text.utf8)
        }
        if let answer = known.answers.first(where: { isSame($0.query) }) { return answer.rows }
        let order = query.terms.order
        let rows = known.items.values.filter(query.terms.predicate(searching: query.text))
            .map { (item: $0, key: order.values(of: $0)) }.sorted { order.precedes($0.key, $1.key) }
        state.withLock { state in
            guard state.version == known.version else { return }
            state.answers = state.answers.suffix(Self.answerLimit - 1) + [(query, rows)]
        }
        return rows
    }

    private func page(for request: QueryRequest<Item>) -> ListPage<ListCursor> {
        let rows = answer(to: request.query)
        let order = request.query.terms.order
        // The gap between two rows from which the page is read.
        var gap = request.isBackward ? rows.count..<rows.count : 0..<0
        if let boundary = request.boundary {
            gap = rows.indices
            while !gap.isEmpty {
                let middle = gap.lowerBound + gap.count / 2
                let key = rows[middle].key
                let isBefore = request.isBackward ? order.precedes(key, boundary) : !order.precedes(boundary, key)
                gap = isBefore ? middle + 1..<gap.upperBound : gap.lowerBound..<middle
            }
        }
        let read =
            request.isBackward
            ? rows[..<gap.lowerBound].dropLast(request.skip).suffix(request.limit).reversed().map(\.item.box)
            : rows[gap.lowerBound...].dropFirst(request.skip).prefix(request.limit).map(\.item.box)
        return request.page(boxes: read)
    }

    private func counts(for request: QueryRequest<Item>) -> [ListCount] {
        let query = request.query
        let items = state.withLock { $0.items }.values
        var counts = [ListCount(count: answer(to: query).count)]
        for field in request.faceted {
            let passes = query.terms.countingFacet(of: field).predicate(searching: query.text)
            let chosen = query.terms.chosenValues(of: field)
            var tallies: [FieldValue?: Int] = [:]
            for item in items where passes(item) { tallies[field.read(item), default: 0] += 1 }
            let ranked = tallies.sorted { first, second in
                if chosen.contains(first.key) != chosen.contains(second.key) { return chosen.contains(first.key) }
                if first.value != second.value { return first.value > second.value }
                return first.key.map { left in second.key.map { left < $0 } ?? true } ?? false
            }
            counts += ranked.prefix(Counts.valueLimit).map { ListCount(field: field.name, value: $0?.text, count: $1) }
        }
        return counts
    }
}
