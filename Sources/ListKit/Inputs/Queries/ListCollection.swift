/// Rows in memory that answer any query of a schema, with cursors, a total and facets, just as a database would.
///
/// ```swift
/// struct Order: Identifiable { let id: Int }
///
/// let orders = ListCollection([Order(id: 2)], schema: ListSchema<Order>([.field("id", \.id)]))
/// let view = ListService(source: orders.source)
/// await view.refresh()
/// orders.upsert(Order(id: 1))
/// await view.settled()
/// print(view.of(Order.self).visible.map(\.id))  // [1, 2]
/// ```
///
/// Any number of lists and endpoints can share one, from any thread. The lists follow its writes as they would a
/// ``ListFeed``, and share its rows and the order of each query.
public final class ListCollection<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
    private struct Key: Hashable, Sendable {
        let terms: Terms
        let textBytes: [UInt8]
    }

    private struct Kept: Sendable {
        let key: Key
        var answer: StandingAnswer
        /// The number of writes when it was last read.
        var readAt: Int
    }

    private struct State: Sendable {
        var boxes: [ListID: ItemBox]
        var writeCount: Int = 0
        /// The answers that were read lately, the latest last.
        var kept: [Kept] = []
        /// The writes since an answer began to be worked out, while one is.
        var missed: [(old: ItemBox?, new: ItemBox?)]?

        mutating func read<Value>(_ key: Key, _ read: (StandingAnswer) -> Value) -> Value? {
            guard let index = kept.lastIndex(where: { $0.key == key }) else { return nil }
            kept[index].readAt = writeCount
            kept.append(kept.remove(at: index))
            return read(kept[kept.count - 1].answer)
        }
    }

    /// How many answers are kept. Each costs a pointer for each of its rows, and O(log n) for each write.
    private static var answerLimit: Int { 128 }
    /// An answer is given up once this many writes have passed since it was read.
    private static var idleWriteLimit: Int { 100_000 }

    /// What its lists follow, for a ``ListOutbox`` to show edits in them. The collection sends its own writes to it.
    public let feed: ListFeed<Item> = ListFeed()

    private let schema: ListSchema<Item>
    private let pageSize: Int
    private let state: Locked<State>
    /// Held while an answer is worked out, so that lists with one query sort once. Writers do not wait for it.
    private let sorting: Lock = Lock()

    /// Makes a collection. Of several items with one id, it keeps the last. An object must not change once it is here.
    public init(_ items: some Sequence<Item>, schema: ListSchema<Item>, pageSize: Int = 50) {
        self.schema = schema
        self.pageSize = pageSize
        state = Locked(State(boxes: Dictionary(ItemBox.boxes(items).map { ($0.id, $0) }) { $1 }))
    }

    /// The source for a list or an endpoint. A query's first page costs O(n log n), and each later one O(log n).
    public var source: ListSource { source(within: []) }

    /// Adds an item, or replaces the one with its id. O(log n) for each query that is in use.
    public func upsert(_ item: Item) { write(RowChange(putting: item, mayBeNew: true)) }

    /// Removes the item with this id, if there is one.
    public func remove(id: Item.ID) { write(RowChange(removing: ListID(Item.self, id))) }

    func source(within scopes: [QueryScope]) -> ListSource {
        var knowledge = Following.Knowledge(condition: true, parameters: true)
        knowledge.text = true
        knowledge.order = { _ in true }
        return ListSource.queries(schema, within: scopes, pageSize: pageSize) { request in
            let (edge, skip, limit) = (request.edge, request.skip, request.limit)
            let boxes = self.readAnswer(to: request.query) {
                request.isBackward
                    ? $0.rows.rows(before: edge, skip: skip, limit: limit)
                    : $0.rows.rows(after: edge, skip: skip, limit: limit)
            }
            return request.page(boxes: boxes)
        } counts: { request in
            self.readAnswer(to: request.query, \.counts)
        }
        .followingOwn(feed, knowing: knowledge)
    }

    /// Writes, if the row that would be replaced is allowed or, where there is none, the new one is.
    @discardableResult
    func write(_ change: RowChange, if isAllowed: (AnyListItem) -> Bool = { _ in true }) -> Bool {
        // Both are released outside the lock.
        var old: ItemBox?
        var idle: Kept?
        let aftermath = state.withLock { state -> FeedLog.Aftermath? in
            guard let box = state.boxes[change.modelID] ?? change.item, isAllowed(AnyListItem(box)) else { return nil }
            old = exchange(&state.boxes[change.modelID], with: change.item)
            state.writeCount += 1
            if let first = state.kept.first, state.writeCount - first.readAt > Self.idleWriteLimit {
                idle = state.kept.removeFirst()
            }
            for index in state.kept.indices { state.kept[index].answer.replace(old, with: change.item) }
            state.missed?.append((old, change.item))
            // Under the lock, so that lists hear of writes in the order in which they were made.
            return feed.log.append(.change(change))
        }
        withExtendedLifetime((old, idle)) { aftermath?.wakeReaders() }
        return aftermath != nil
    }

    private func readAnswer<Value>(to query: ListQuery<Item>, _ read: (StandingAnswer) -> Value) -> Value {
        let key = Key(terms: query.terms, textBytes: Array(query.text.utf8))
        if let value = state.withLock({ $0.read(key, read) }) { return value }
        var released: [any Sendable] = []
        defer { withExtendedLifetime(released) {} }
        return sorting.withLock {
            if let value = state.withLock({ $0.read(key, read) }) { return value }
            let boxes = state.withLock { state in
                state.missed = []
                return state.boxes
            }
            var answer = StandingAnswer(to: query.terms, searching: query.text, among: boxes.values)
            return state.withLock { state in
                let missed = state.missed.take() ?? []
                released = [boxes, missed]
                for (old, new) in missed { answer.replace(old, with: new) }
                if state.kept.count == Self.answerLimit { released.append(state.kept.removeFirst()) }
                state.kept.append(Kept(key: key, answer: answer, readAt: state.writeCount))
                return read(answer)
            }
        }
    }
}
