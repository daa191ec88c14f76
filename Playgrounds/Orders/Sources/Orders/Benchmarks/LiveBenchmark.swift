import Foundation
import ListKitSQL
import ListKitWeb

/// Measures the processor time that one write costs 1,000 views of one query, each with 50 rows, their counts and an
/// event stream, over the table and over a collection of its rows.
struct LiveBenchmark {
    private static let viewCount: Int = 1_000

    private let db: any Driver

    init(_ db: any Driver) {
        self.db = db
    }

    func run() async throws {
        let table = orders(in: db.database)
        let rows = try await table.rows(schema.all)
        let collection = ListCollection(rows, schema: schema)
        func inTable(_ order: Order) async throws {
            try await table.update(schema.all.filter(\.id, in: [order.id]), set: \.customer, to: order.customer)
        }
        let (near, far) = (rows[7], rows[rows.count / 2])
        let ours = try await costs(of: table.source, near: near, far: far, write: inTable)
        let theirs = try await costs(of: collection.source, near: near, far: far, write: collection.upsert)
        let alone = try await time(far, write: inTable) { _ in }
        report("One write that 1,000 views show, against a collection", ours.shown, theirs.shown)
        report("One write that none shows, against a collection", ours.unseen, theirs.unseen)
        report("The same, against that write with no view open", ours.unseen, alone)
    }

    private func costs(of source: ListSource, near: Order, far: Order, write: (Order) async throws -> Void) async throws
        -> (shown: Double, unseen: Double)
    {
        // With the counts of 300,000 rows for each, they would take minutes to open.
        let source = source.sharingRequests()
        let views = (0..<Self.viewCount).map { _ in ListService(source: source) }
        for view in views { view.send(.refresh()) }
        for view in views { await view.settled() }
        var streams = views.map { $0.events(window: 0..<50, heartbeat: .seconds(3_600)).makeAsyncIterator() }
        for index in streams.indices { _ = await streams[index].next() }
        let shown = try await time(near, write: write) { order in
            for index in streams.indices where await streams[index].next()?.text.contains(order.customer) != true {
                throw DatabaseError("A view did not show the write.")
            }
        }
        return (shown, try await time(far, write: write) { _ in await views[0].settled() })
    }

    /// The median of the seconds that all threads spend.
    private func time(_ order: Order, write: (Order) async throws -> Void, then wait: (Order) async throws -> Void)
        async throws -> Double
    {
        var (order, times) = (order, [Double]())
        for round in 0..<21 {
            order.customer = "Write \(round)"
            let start = clock()
            try await write(order)
            try await wait(order)
            times.append(Double(clock() - start) / Double(CLOCKS_PER_SEC))
        }
        return times.sorted()[times.count / 2]
    }

    private func report(_ work: String, _ ours: Double, _ theirs: Double) {
        print("| \(work) | " + String(format: "%.2f ms | %.2f ms | %.1fx |", ours * 1e3, theirs * 1e3, ours / theirs))
    }
}
