import ListKit

private struct Order: Identifiable, Equatable, Sendable {
    let id: Int
    var status: Int
    var cents: Int

    static let schema: ListSchema<Order> = ListSchema([
        .field("id", \.id), .field("status", \.status, [.faceted]), .field("cents", \.cents),
    ])

    /// Each of five statuses, by price in both directions.
    static let queries: [ListQuery<Order>] = (0..<10).map {
        schema.all.filter(\.status, in: [$0 % 5]).sorted(by: \.cents, descending: $0 < 5)
    }

    /// The same id gets other values at each step.
    init(_ id: Int, step: Int = 0) {
        self.id = id
        status = (id + step) % 5
        cents = (id * 7_919 + step * 104_729) % 100_000
    }
}

extension Benchmark {
    /// The memory of each view that is added to a collection whose ten queries are open already.
    static let sharedCollection: Benchmark = Benchmark("shared-collection") {
        let count = 1_000
        let collection = ListCollection((0..<100_000).map { Order($0) }, schema: Order.schema)
        let first = await views(10, of: collection)
        var before = Memory.inUse
        let added = await views(count, of: collection)
        let ours = Samples([Double(Memory.inUse - before) / Double(count)])
        before = Memory.inUse
        let plain = (0..<count).map { _ in ObservedList(ListService((0..<150).map { Order($0) })) }
        let theirs = Samples([Double(Memory.inUse - before) / Double(count)])
        withExtendedLifetime((first, added, plain)) {}
        return [
            Comparison(
                "A view of 150 rows of a 100k collection", ours, against: "150 plain rows", theirs, goal: .within(1.5),
                unit: .bytes)
        ]
    }

    /// A write that changes a row's status and price, until ten views with different queries have settled.
    static let collectionWrite: Benchmark = Benchmark("collection-write") {
        let large = await writeCost(rows: 1_000_000)
        let small = await writeCost(rows: 10_000)
        return [
            Comparison("One write to a 1M collection, 10 queries", large, against: "10k rows", small, goal: .within(4))
        ]
    }

    /// An optimistic update of a live list, from its start until it has been written, heard of and confirmed.
    static let confirmedEdit: Benchmark = Benchmark("confirmed-edit") {
        var (crowded, alone): ([Double], [Double]) = ([], [])
        for _ in 0..<5 {
            crowded.append(await confirmCost(besidePending: 2_000))
            alone.append(await confirmCost(besidePending: 0))
        }
        return [
            Comparison(
                "Update a live list and confirm, 2,000 pending", Samples(crowded), against: "none pending",
                Samples(alone), goal: .within(3))
        ]
    }
}

private func confirmCost(besidePending count: Int) async -> Double {
    let collection = ListCollection((0..<5_000).map { Order($0) }, schema: Order.schema, pageSize: 5_000)
    let view = ObservedList(ListService(source: collection.source))
    await view.service.load(Order.schema.all.sorted(by: \.cents))
    let orders = view.service.of(Order.self)
    let (arrivals, arrive) = AsyncStream.makeStream(of: Void.self)
    let calls = (0..<count).map { id in
        Task {
            try await orders.update(id, { $0.cents = id }) {
                arrive.yield()
                try await Task.sleep(for: .seconds(3600))
            }
        }
    }
    for await _ in arrivals.prefix(count) {}

    let (ids, start) = (4_000..<4_500, ContinuousClock.now)
    for id in ids {
        let saved = Order(id, step: 5)
        try? await orders.update(id, { $0.cents = saved.cents }, confirm: { collection.upsert(saved) })
    }
    let time = start.duration(to: .now)
    check(orders[4_000] == Order(4_000, step: 5), "a confirmed edit was lost")
    for call in calls { call.cancel() }
    for call in calls { _ = await call.result }
    return time / .seconds(ids.count)
}

private func views(_ count: Int, of collection: ListCollection<Order>) async -> [ObservedList] {
    let source = collection.source
    var views: [ObservedList] = []
    for number in 0..<count {
        let view = ObservedList(ListService(source: source))
        await view.service.load(Order.queries[number % 10])
        for _ in 0..<2 { await view.service.loadMore() }
        check(view.service.snapshot.rows.count == 150, "a view's rows")
        views.append(view)
    }
    return views
}

private func writeCost(rows count: Int) async -> Samples {
    let collection = ListCollection((0..<count).map { Order($0) }, schema: Order.schema)
    let views = await views(10, of: collection)
    var step = 0
    let samples = await Samples.timeAsync(operations: 500) {
        for _ in 0..<500 {
            step += 1
            collection.upsert(Order(step * 7_919 % count, step: step))
            for view in views { await view.service.settled() }
        }
    }
    check(views.compactMap(\.service.snapshot.loading.totalCount).reduce(0, +) == 2 * count, "the totals")
    return samples
}
