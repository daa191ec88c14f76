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
/// ``ListFeed``. A write costs by the queries that it changes, and wakes only the lists that it concerns.
public final class ListCollection<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
    private struct State: Sendable {
        var rows: CollectionRows
        var slots: [ListID: Int] = [:]
        var freeSlots: [Int] = []
        var answers: StandingAnswers = StandingAnswers()
        /// The writes since an answer began to be worked out, while one is.
        var missed: [(slot: Int, old: ItemBox?, new: ItemBox?)]?

        func row(_ id: ListID) -> ItemBox? { slots[id].flatMap { rows.boxes[$0] } }

        mutating func replace(_ old: ItemBox?, with new: ItemBox?, as id: ListID) {
            let slot = slots[id] ?? freeSlots.popLast() ?? rows.boxes.count
            if new == nil { freeSlots.append(slot) }
            if old == nil || new == nil { slots[id] = new == nil ? nil : slot }
            rows.set(slot, to: new)
            answers.replace(old, with: new)
            missed?.append((slot, old, new))
        }
    }

    /// A first read that reaches further than this has all the rows of its query sorted.
    private static var headLimit: Int { 2_000 }

    /// What its lists follow, for a ``ListOutbox`` to show edits in them. The collection sends its own writes to it.
    public let feed: ListFeed<Item> = ListFeed()

    private let schema: ListSchema<Item>
    private let pageSize: Int
    private let stamp: Stamp = Stamp()
    private let state: Locked<State>
    /// Held while an answer is worked out, so that lists with one query do that once. Writers do not wait for it.
    private let answering: Lock = Lock()

    /// Makes a collection. Of several items with one id, it keeps the last. An object must not change once it is here.
    public init(_ items: some Sequence<Item>, schema: ListSchema<Item>, pageSize: Int = 50) {
        self.schema = schema
        self.pageSize = pageSize
        let boxes = ItemBox.boxes(items)
        var state = State(rows: CollectionRows([]))
        state.slots.reserveCapacity(boxes.count)
        for box in boxes {
            let earlier = state.slots[box.id]
            if earlier == nil { state.slots[box.id] = state.rows.boxes.count }
            state.rows.set(earlier ?? state.rows.boxes.count, to: box)
        }
        for field in schema.erased.faceted { state.rows.column(of: field) }
        self.state = Locked(state)
    }

    /// The source for a list or an endpoint.
    ///
    /// A new query costs O(n), or only as much as the rows that a filter by value leaves. The first read that goes past
    /// its first few hundred rows sorts them all, and any page then costs O(log n).
    public var source: ListSource { source(within: []) }

    /// Adds an item, or replaces the one with its id. O(log n) for each query in use that it may pass.
    public func upsert(_ item: Item) { write([RowChange(putting: item, mayBeNew: true)]) }

    /// Adds or replaces many items at once. Each list takes them in one commit, however many they are.
    public func upsert(contentsOf items: some Sequence<Item>) {
        write(items.map { RowChange(putting: $0, mayBeNew: true) })
    }

    /// Removes the item with this id, if there is one.
    public func remove(id: Item.ID) { remove(ids: [id]) }

    /// Removes many items at once, as ``upsert(contentsOf:)`` adds them.
    public func remove(ids: some Sequence<Item.ID>) { write(ids.map { RowChange(removing: ListID(Item.self, $0)) }) }

    /// Sets the fields that an edit changes, and leaves the others as they are now.
    ///
    /// - Throws: ``ListError/Kind/conflict`` if the edit's query no longer finds the row.
    @Sendable public func save(_ edit: ListRowEdit<Item>) throws { try save(edit, within: []) }

    func save(_ edit: ListRowEdit<Item>, within scopes: [QueryScope]) throws {
        let isFound = ([QueryScope(edit.query)] + scopes).predicate
        // Another round is needed only if someone writes the row between its reading and its writing here.
        while let box = state.withLock({ $0.row(ListID(edit.old)) }), isFound(AnyListItem(box)),
            let current = box.model(as: Item.self)
        {
            let change = RowChange(putting: model(current, setting: edit.values), mayBeNew: true)
            if write([change], if: { $0.box === box }) { return }
        }
        throw edit.conflict
    }

    /// How many queries it keeps the answers of.
    var answerCount: Int { state.withLock { $0.answers.count } }

    func source(within scopes: [QueryScope]) -> ListSource {
        var knowledge = Following.Knowledge(condition: true, parameters: true)
        (knowledge.text, knowledge.hearsEveryWrite) = (true, true)
        knowledge.order = { _ in true }
        let totaller = ListSource.Totaller<Item>(
            totals: { self.readAnswer(to: $0.query, wanting: $0.limit) { $0.totals } },
            groups: { self.readAnswer(to: $0.query, wanting: $0.limit) { $0.groups } })
        return ListSource.queries(
            schema, within: scopes, pageSize: pageSize, page,
            counts: { self.readAnswer(to: $0.query, wanting: $0.limit) { $0.counts } }, totaller: totaller
        )
        .followingOwn(feed, of: stamp, knowing: knowledge)
    }

    @Sendable private func page(for request: QueryRequest<Item>) -> ListPage<ListCursor> {
        let isNearStart = request.edge == nil && !request.isBackward && request.skip < Self.headLimit
        let wanted = isNearStart ? request.skip + request.limit : nil
        return request.page(boxes: readAnswer(to: request.query, wanting: wanted) { $0.rows(for: request) })
    }

    /// Makes each change if the row that it would replace is allowed or, where there is none, the new one is.
    ///
    /// - Returns: Whether it made any.
    @discardableResult
    func write(_ changes: [RowChange], if isAllowed: (AnyListItem) -> Bool = { _ in true }) -> Bool {
        // Both hold models, which are released outside the lock.
        var writes: [FeedWrite] = []
        var released: [any Sendable] = []
        let aftermath = state.withLock { state in
            for change in changes {
                let old = state.row(change.modelID)
                guard let box = old ?? change.item, isAllowed(AnyListItem(box)) else { continue }
                // The host has changed an object in place, so nothing says where it was.
                let isOldLost = Item.self is AnyClass && old?.base as AnyObject? === change.item?.base as AnyObject?
                if isOldLost { released.append(exchange(&state.answers, with: StandingAnswers())) }
                state.replace(old, with: change.item, as: change.modelID)
                writes.append(FeedWrite(change, over: isOldLost ? .unknown : .known(old)))
            }
            state.answers.sweepIfDue(sparing: feed.log.isOpen, releasing: &released)
            // Under the lock, so that lists hear of writes in the order in which they were made.
            return feed.log.append(writes)
        }
        withExtendedLifetime(released) { aftermath.wakeReaders() }
        return !writes.isEmpty
    }

    /// `read` gives `nil` if it needs more than an answer keeps. It then gets a new one and, failing that, one with all
    /// the rows.
    private func readAnswer<Value>(to query: ListQuery<Item>, wanting wanted: Int?, _ read: (StandingAnswer) -> Value?)
        -> Value
    {
        let key = QueryKey(query.terms, searching: query.text)
        if let value = state.withLock({ $0.answers.read(key, read) }) { return value }
        var released: [any Sendable] = []
        defer { withExtendedLifetime(released) {} }
        return answering.withLock {
            var wanted = wanted
            while true {
                if let value = state.withLock({ $0.answers.read(key, read) }) { return value }
                if let value = workOut(key, wanting: wanted.take(), read, releasing: &released) { return value }
            }
        }
    }

    private func workOut<Value>(
        _ query: QueryKey, wanting wanted: Int?, _ read: (StandingAnswer) -> Value?,
        releasing released: inout [any Sendable]
    ) -> Value? {
        var rows = state.withLock { state in
            state.missed = []
            return state.rows
        }
        var answer = StandingAnswer(to: query, among: &rows, wanted: wanted)
        return state.withLock { state in
            let missed = state.missed.take() ?? []
            released += [rows, missed]
            state.rows.takeColumns(of: schema.erased, from: rows, written: missed.map(\.slot))
            for write in missed { answer.replace(write.old, with: write.new) }
            state.answers.keep(answer, to: query, releasing: &released)
            state.answers.sweepIfDue(sparing: feed.log.isOpen, releasing: &released)
            return read(answer)
        }
    }
}
