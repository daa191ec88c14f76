import ListKit
import ListKitWeb

private struct Order: Identifiable, Equatable, Sendable {
    let id: Int
    var shop: Int
    var status: Int
    var cents: Int
    var customer: String

    static let schema: ListSchema<Order> = ListSchema([
        .field("id", \.id), .field("shop", \.shop), .field("status", \.status, [.faceted]), .field("cents", \.cents),
        .field("customer", \.customer, [.searched]),
    ])

    init(_ id: Int, shops: Int = 1_000) {
        self.id = id
        (shop, status, cents) = (id % shops, id / 7 % 5, id * 7_919 % 100_003)
        customer = "Customer \(id * 31 % 10_007)"
    }
}

/// Counts the events that readers have got, and wakes whoever waits for a number of them.
private final class Arrivals: Sendable {
    private let state: Locked<(missing: Int, waiter: CheckedContinuation<Void, Never>?)> = Locked((0, nil))

    func note() {
        let waiter = state.withLock { state in
            state.missing -= 1
            return state.missing == 0 ? state.waiter.take() : nil
        }
        waiter?.resume()
    }

    func wait(for count: Int, after work: () -> Void) async {
        await withCheckedContinuation { waiter in
            state.withLock { $0 = (count, waiter) }
            work()
        }
    }
}

/// Live views of 50 rows, each with a task that reads its events.
private struct Audience {
    let arrivals: Arrivals = Arrivals()
    private let views: ListViews = ListViews(limit: .max, idleTime: .seconds(3_600))
    private var readers: [Task<Void, Never>] = []
    private(set) var services: [ListService] = []

    init(_ count: Int, of orders: ListCollection<Order>, query: (Int) -> ListQuery<Order>) async throws {
        for number in 0..<count {
            let service = ListService(source: orders.source)
            await service.load(query(number))
            let events = try await views.connect(json: "{}".utf8, owner: "") { service }
            await service.settled()
            services.append(service)
            await arrivals.wait(for: 2) {
                readers.append(Task { [arrivals] in for await _ in events { arrivals.note() } })
            }
        }
    }

    func leave() async {
        for reader in readers { reader.cancel() }
        for reader in readers { await reader.value }
    }

    /// The processor time of a write to a row, until this many readers have their event.
    func cost(ofWriting row: Order, to orders: ListCollection<Order>, seenBy count: Int) async -> Samples {
        var row = row
        return await Samples.processorTime(operations: max(2_000 / max(count, 1), 20)) {
            row.customer = row.customer == "Ada" ? "Grace" : "Ada"
            guard count > 0 else { return orders.upsert(row) }
            await arrivals.wait(for: count) { orders.upsert(row) }
        }
    }

    func firstRow(of view: Int) -> Order { services[view].of(Order.self).visible[0] }
}

private func collection(_ count: Int = 100_000, shops: Int = 1_000) -> ListCollection<Order> {
    ListCollection((0..<count).map { Order($0, shops: shops) }, schema: Order.schema)
}

private let byPrice: ListQuery<Order> = Order.schema.all.sorted(by: \.cents)

extension Benchmark {
    static let ownQueries: Benchmark = Benchmark("own-queries") {
        var costs: [Samples] = []
        for count in [1, 1_000, 10_000] {
            let orders = collection(shops: max(count, 1_000))
            let audience = try await Audience(count, of: orders) { byPrice.filter(\.shop, in: [$0]) }
            costs.append(await audience.cost(ofWriting: audience.firstRow(of: 0), to: orders, seenBy: 1))
            await audience.leave()
        }
        return [
            Comparison(
                "A write, 1,000 views of their own shops", costs[1], against: "one view", costs[0], goal: .within(2)),
            Comparison("The same with 10,000 views", costs[2], against: "1,000 views", costs[1], goal: .within(2)),
        ]
    }

    static let ownSearches: Benchmark = Benchmark("own-searches") {
        var costs: [Samples] = []
        for count in [1_000, 10_000] {
            let orders = collection(10_007)
            let audience = try await Audience(count, of: orders) { number in
                var query = byPrice
                query = query.matching("\(number + 1_000)")
                return query
            }
            var row = audience.firstRow(of: 0)
            costs.append(
                await Samples.processorTime(operations: 500) {
                    row.cents += 1
                    await audience.arrivals.wait(for: 1) { orders.upsert(row) }
                })
            await audience.leave()
        }
        return [
            Comparison(
                "A write, 10,000 views of their own searches", costs[1], against: "1,000 views", costs[0],
                goal: .within(2))
        ]
    }

    static let oneQuery: Benchmark = Benchmark("one-query") {
        let orders = collection()
        let one = try await Audience(1, of: orders) { _ in byPrice }
        let alone = await one.cost(ofWriting: one.firstRow(of: 0), to: orders, seenBy: 1)
        await one.leave()
        let all = try await Audience(1_000, of: orders) { _ in byPrice }
        let shown = await all.cost(ofWriting: all.firstRow(of: 0), to: orders, seenBy: 1_000)
        let unseen = await all.cost(ofWriting: Order(5_000), to: orders, seenBy: 0)
        await all.leave()
        return [
            Comparison(
                "A write that 1,000 views show", shown, against: "waking 1,000 readers", await wakeCost(),
                goal: .within(3)),
            Comparison(
                "A write that none of them shows", unseen, against: "one that one view shows", alone, goal: .within(1)),
        ]
    }

    static let openQuery: Benchmark = Benchmark("open-query") {
        var comparisons: [Comparison] = []
        for (name, count) in [("100k", 100_000), ("1M", 1_000_000)] {
            let (rows, orders) = ((0..<count).map { Order($0) }, collection(count))
            var least = 0
            let ours = await Samples.timeAsync {
                least += 1
                await open(byPrice.filter(\.status, in: [least % 5]).filter(\.cents, in: least...), of: orders)
            }
            let plain = Samples.time {
                rows.filter { $0.status == 1 && $0.cents >= least }.sorted { $0.cents < $1.cents }
            }
            comparisons.append(
                Comparison("Open a filtered, sorted query of \(name)", ours, against: "`filter` and `sorted`", plain))
            guard count == 100_000 else { return comparisons + [await jump(in: orders)] }
            var shop = 0
            let ofShop = await Samples.timeAsync(operations: 20) {
                for _ in 0..<20 {
                    shop += 1
                    await open(byPrice.filter(\.shop, in: [shop]), of: orders)
                }
            }
            let scan = Samples.time { rows.filter { $0.shop == shop }.sorted { $0.cents < $1.cents } }
            comparisons.append(Comparison("Open one shop of 1,000", ofShop, against: "`filter` and `sorted`", scan))
        }
        return comparisons
    }

    static let manyWrites: Benchmark = Benchmark("many-writes") {
        let orders = collection()
        let audience = try await Audience(10, of: orders) {
            Order.schema.all.filter(\.status, in: [$0 % 5]).sorted(by: \.cents, descending: $0 < 5)
        }
        var step = 0
        func cost(of write: ([Order]) -> Void) async -> Samples {
            await Samples.processorTime {
                step += 1
                let rows = (0..<10_000).map { number in
                    var row = Order(number * 10)
                    (row.status, row.cents) = ((row.status + step) % 5, (row.cents + step * 104_729) % 100_003)
                    return row
                }
                write(rows)
                for service in audience.services { await service.settled() }
            }
        }
        let (together, apart) = (await cost { orders.upsert(contentsOf: $0) }, await cost { $0.forEach(orders.upsert) })
        await audience.leave()
        return [Comparison("10,000 writes in one call, 10 views", together, against: "one by one", apart)]
    }
}

private func open(_ query: ListQuery<Order>, of orders: ListCollection<Order>) async {
    let list = ListService(source: orders.source)
    await list.load(query)
    check(list.snapshot.itemCount == 50, "a first page")
}

/// The first jump, which sorts the query, is not in the median.
private func jump(in orders: ListCollection<Order>) async -> Comparison {
    let policy = ListLoadPolicy(showsPlaceholders: true)
    let list = ListService(source: orders.source, options: ListOptions(loading: policy))
    await list.load(byPrice)
    var start = 500_020
    let jumps = await Samples.timeAsync(operations: 100) {
        for _ in 0..<100 {
            start += 200
            list.reportVisibleRows(start..<start + 20)
            await list.settled()
            check(!list.snapshot.rows[start].isPlaceholder, "the rows of a jump")
        }
    }
    let opens = await Samples.timeAsync(operations: 100) {
        for _ in 0..<100 { await open(byPrice, of: orders) }
    }
    return Comparison(
        "Jump to the middle of 1M rows", jumps, against: "opening that query again", opens, goal: .within(2))
}

private func wakeCost() async -> Samples {
    let arrivals = Arrivals()
    let bells = (0..<1_000).map { _ in
        let (rings, bell) = AsyncStream<Int>.makeStream()
        Task { for await _ in rings { arrivals.note() } }
        return bell
    }
    defer { for bell in bells { bell.finish() } }
    return await Samples.processorTime(operations: 20) {
        await arrivals.wait(for: bells.count) { for bell in bells { bell.yield(1) } }
    }
}
