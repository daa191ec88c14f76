import Foundation
import ListKitSQL
import ListKitWeb

/// Measures the processor time that one write costs 1,000 views, each with 150 rows and a stream of the first 50.
final class LiveBenchmark {
    private static let viewCount: Int = 1_000

    private let db: any Driver
    private let table: ListSQL.Table<Order>
    private let feed: ListFeed<Order> = ListFeed()
    private let rowQueries: StateSubject<Int> = StateSubject(0)
    private var views: [ListService] = []
    private var streams: [ScreenEventStream.AsyncIterator] = []
    private var writeCount: Int = 0

    init(_ db: any Driver) {
        self.db = db
        table = orders(in: db.database)
    }

    func run() async throws {
        let counted = ListSQL.Database(db.dialect) { [db, rowQueries] sql in
            rowQueries.send(1)
            return try db.rows(sql.text, sql.values)
        }
        try await open(orders(in: counted).uncountedSource)
        let refreshing = try await time { try await self.writeShownRow { _ in await self.refreshEach() } }
        try await open(ListSQL.Table(schema, in: counted, from: "orders", feed: feed).uncountedSource)
        rowQueries.send(0)
        let shown = try await time { try await self.writeShownRow(self.feed.upsert) }
        let unseen = try await time {
            self.feed.upsert(try await self.write(id: 1))
            for view in self.views { await view.settled() }
        }
        guard rowQueries.value == 0 else { throw DatabaseError("A live view asked for rows.") }
        report("One write that 1,000 views show, against each refreshing", shown, refreshing)
        report("One write that none shows, against one that all show", unseen, shown)
    }

    private func open(_ source: ListSource) async throws {
        let options = ListOptions(loading: ListLoadPolicy(refreshesAllPages: true))
        views = (0..<Self.viewCount).map { _ in ListService(source: source, options: options) }
        for view in views {
            for _ in 0..<3 { await view.loadMore() }
        }
        streams = views.map { $0.events(window: 0..<50, heartbeat: .seconds(3_600)).makeAsyncIterator() }
        for index in streams.indices { _ = await streams[index].next() }
    }

    private func refreshEach() async {
        for view in views { await view.refresh() }
    }

    private func write(id: Int) async throws -> Order {
        writeCount += 1
        try db.run("UPDATE orders SET customer = \("Write \(writeCount)") WHERE id = \(id)")
        return try await table.rows(schema.all.filter(\.id, in: [id]))[0]
    }

    /// Writes a row of the window, and takes the event that tells each client.
    private func writeShownRow(_ announce: (Order) async -> Void) async throws {
        let order = try await write(id: views[0].of(Order.self).visible[writeCount % 50].id)
        await announce(order)
        var events: [ScreenEvent?] = []
        for index in streams.indices { events.append(await streams[index].next()) }
        guard events[0]?.text.contains(order.customer) == true, events.allSatisfy({ $0 == events[0] }) else {
            throw DatabaseError("A view did not show the write.")
        }
    }

    /// The median of the seconds that all threads spend.
    private func time(_ work: () async throws -> Void) async throws -> Double {
        var times: [Double] = []
        for _ in 0..<7 {
            let start = clock()
            try await work()
            times.append(Double(clock() - start) / Double(CLOCKS_PER_SEC))
        }
        return times.sorted()[3]
    }

    private func report(_ work: String, _ ours: Double, _ theirs: Double) {
        print(
            "| \(work) | "
                + String(format: "%.1f ms | %.1f ms | %.1fx better |", ours * 1e3, theirs * 1e3, theirs / ours))
    }
}
