import ListKit

private struct Order: Identifiable, Equatable, Sendable {
    let id: Int
    var status: Int
    var cents: Int
    var parent: Int?

    static func schema(summing isSummed: Bool) -> ListSchema<Order> {
        ListSchema([
            .field("id", \.id), .field("status", \.status), .field("cents", \.cents, isSummed ? [.summed] : []),
        ])
    }

    /// As a tree, there are ten roots, and ten children for each parent.
    init(_ id: Int) {
        self.id = id
        (status, cents, parent) = (id % 5, id * 7_919 % 100_003, id < 10 ? nil : id / 10 - 1)
    }
}

extension Benchmark {
    /// A write that changes a row's price, until the list shows the new sum of its group.
    static let groupedWrite: Benchmark = Benchmark("grouped-write") {
        let large = await groupedWriteCost(rows: 1_000_000)
        let usual = await groupedWriteCost(rows: 100_000)
        let orders = (0..<100_000).map(Order.init)
        let byHand = Samples.time { orders.reduce(into: [Int: Int]()) { $0[$1.status, default: 0] += $1.cents } }
        return [
            Comparison("A write under five groups' sums, 100k rows", usual, against: "summing them again", byHand),
            Comparison("The same at 1M rows", large, against: "100k rows", usual, goal: .within(2)),
        ]
    }

    static let treeSums: Benchmark = Benchmark("tree-sums") {
        let summed = await treeEditCost(summing: true)
        let plain = await treeEditCost(summing: false)
        return [
            Comparison("Update a leaf of a 1M tree that has sums", summed, against: "no sums", plain, goal: .within(2))
        ]
    }
}

private func groupedWriteCost(rows count: Int) async -> Samples {
    var orders = (0..<count).map(Order.init)
    let schema = Order.schema(summing: true)
    let collection = ListCollection(orders, schema: schema)
    let list = ObservedList(ListService(source: collection.source))
    await list.service.load(schema.all.grouped(by: \.status))
    var id = 0
    let samples = await Samples.processorTime(operations: 1_000) {
        id = (id + 7_919) % count
        orders[id].cents += 1
        collection.upsert(orders[id])
        await list.service.settled()
    }
    let sums = list.service.snapshot.rows.compactMap { $0.sum(of: \Order.cents) }
    check(sums.count == 5 && sums.reduce(0, +) == orders.reduce(0) { $0 + $1.cents }, "the groups' sums")
    return samples
}

private func treeEditCost(summing isSummed: Bool) async -> Samples {
    var orders = (0..<1_000_000).map(Order.init)
    let tree = ObservedList(ListService(orders, parentID: \.parent, options: ListOptions(startsExpanded: true)))
    await tree.service.load(Order.schema(summing: isSummed).all)
    var step = 0
    let samples = Samples.time(operations: 2_000) {
        for _ in 0..<2_000 {
            step += 1
            let id = 200_000 + step * 7_919 % 800_000
            orders[id].cents += 1
            tree.service.updateItems([orders[id]])
        }
    }
    check(tree.service.snapshot.sum(of: \Order.cents) == orders.reduce(0) { $0 + $1.cents }, "the tree's sum")
    return samples
}
