import ListKitTesting

struct Order: ListItem, Equatable {
    static let schema = ListSchema<Order>(
        [.field("id", \.id), .field("rank", \.rank), .field("paid", \.isPaid, [.faceted])], sort: "rank")

    let id: Int
    var rank: Int
    var isPaid = false
    var isStarred = false

    var title: String { "\(id)\(isPaid ? " paid" : "")\(isStarred ? " starred" : "")" }
}

func orders(_ ids: some Sequence<Int>) -> [Order] { ids.map { Order(id: $0, rank: $0 * 10) } }

/// A live list over a table whose feed the test plays by hand, and whose pages take a second to arrive.
struct Shop {
    typealias Reply = ScriptedCall<Int, Order?>.Request

    let clock = ManualClock()
    let table: StateSubject<[Order]>
    let feed = ListFeed<Order>()
    let reads = StateSubject(0)
    let list: ListService

    init(
        _ rows: [Order], pageSize: Int = 50, _ policy: ListLoadPolicy = ListLoadPolicy(),
        shape: (ListSource) -> ListSource = { $0 }
    ) async {
        table = StateSubject(rows)
        let source = ListSource.queries(Order.schema, pageSize: pageSize) { [table, clock, reads] request in
            reads.send(reads.value + 1)
            let key = request.boundary?.compactMap { $0.flatMap(Int.init) } ?? [.min]
            let rest = table.value.filter { request.query.filters.isEmpty || !$0.isPaid }
                .sorted { ($0.rank, $0.id) < ($1.rank, $1.id) }.filter {
                    key.lexicographicallyPrecedes([$0.rank, $0.id])
                }
            try await clock.sleep(for: .seconds(1))
            return request.page(Array(rest.prefix(request.limit)))
        }
        var options = ListOptions(selectionMode: .multiple, loading: policy, clock: clock)
        options.selectionOutlivesRows = true
        list = ListService(source: shape(source.following(feed, where: { _ in true })), options: options)
        list.send(.refresh())
        await wait()
    }

    var lens: ListLens<Order, ListService> { list.of(Order.self) }
    var ids: [Int] { lens.visible.map(\.id) }
    var titles: [String] { lens.visible.map(\.title) }

    func wait(seconds: Int = 100) async { await clock.advance(by: .seconds(seconds)) }

    /// Writes a row, and tells the feed.
    func save(_ order: Order) async {
        table.send(table.value.filter { $0.id != order.id } + [order])
        feed.upsert(order)
        await clock.settle()
    }

    func delete(_ id: Int) async {
        table.send(table.value.filter { $0.id != id })
        feed.remove(id: id)
        await clock.settle()
    }

    /// Starts an optimistic call, and returns its request to the server.
    func begin(
        _ call: @escaping @Sendable (ListLens<Order, ListService>, ScriptedCall<Int, Order?>) async throws -> Void
    )
        async throws -> Reply
    {
        let server = ScriptedCall<Int, Order?>()
        clock.task { [lens] in try? await call(lens, server) }
        return try await server.nextRequest()
    }

    func update(_ id: Int, _ change: @escaping @Sendable (inout Order) -> Void) async throws -> Reply {
        try await begin { lens, server in _ = try await lens.update(id, change) { try await server(id) } }
    }

    func insert(_ draft: Order, at index: Int? = nil) async throws -> Reply {
        try await begin { lens, server in
            try await lens.insert(draft, at: index) { try await server(draft.id) ?? draft }
        }
    }
}
