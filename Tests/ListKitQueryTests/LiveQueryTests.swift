import ListKitTesting
import ListKitWeb
import Testing

@testable import ListKit

/// A database that says what it was asked, and a feed of its writes.
final class Backend: Sendable {
    let feed = ListFeed<Order>()
    let asked = StateSubject<[String]>([])
    private let shops: [Int: ListCollection<Order>]
    private let lock = Lock()

    init(_ rows: [Order], schema: ListSchema<Order> = schema) {
        shops = Dictionary(grouping: rows, by: \.shop).mapValues { ListCollection($0, schema: schema, pageSize: 3) }
    }

    func source(shop: Int = 1) -> ListSource {
        var source = shops[shop, default: ListCollection([], schema: schema)].source.gated { [asked, lock] request in
            lock.withLock { asked.send(asked.value + [request.counting == .alone ? "counts" : "rows"]) }
        }
        source.followings = []
        return source.following(feed, where: { $0.shop == shop })
    }

    func write(_ order: Order) {
        for (shop, rows) in shops {
            if order.shop == shop { rows.upsert(order) } else { rows.remove(id: order.id) }
        }
        feed.upsert(order)
    }

    /// What was asked since the last call.
    func takeAsked() -> [String] {
        defer { asked.send([]) }
        return asked.value
    }
}

@Suite struct LiveQueryTests {
    let clock = ManualClock()
    let rows = (1...9).map { Order(id: $0, cents: $0 * 100) }
    let open = schema.all.filter(\.status, in: [.open]).sorted(by: \.cents)

    func list(_ source: ListSource, _ query: ListQuery<Order>, options: ListOptions = ListOptions()) async
        -> ListService
    {
        var options = options
        options.clock = clock
        let service = ListService(source: source, options: options)
        await service.load(query)
        return service
    }

    @Test func aRowEntersLeavesOrMovesAndNoRowIsAskedFor() async {
        let backend = Backend(rows)
        let view = await list(backend.source(), open)
        _ = backend.takeAsked()
        let steps: [(Order, ids: [Int], total: Int, asked: [String])] = [
            (Order(id: 1, customer: "Ivy", cents: 250), [2, 1, 3], 9, []),
            (Order(id: 20, cents: 50), [20, 2, 1, 3], 10, ["counts"]),
            (Order(id: 21, cents: 350), [20, 2, 1, 3], 11, ["counts"]),
            (Order(id: 2, status: .paid, cents: 200), [20, 1, 3], 10, ["counts"]),
            (Order(id: 3, cents: 360), [20, 1], 10, ["counts"]),
            (Order(id: 9, cents: 299), [20, 1, 9], 10, ["counts"]),
        ]
        for (order, ids, total, asked) in steps {
            backend.write(order)
            await view.settled()
            #expect(view.snapshot.ids == ids && view.snapshot.loading.totalCount == total)
            #expect(backend.takeAsked() == asked)
        }
        #expect(view.snapshot.facets["status"]?.summary == "open 10, paid 1, refunded 0")
        await view.loadMore()
        #expect(view.snapshot.ids == [20, 1, 9, 21, 3, 4])
    }

    @Test func theFacetsFollowARowThatChangesWhereItStands() async {
        let backend = Backend(rows)
        let view = await list(backend.source(), open)
        backend.write(Order(id: 1, cents: 100, assignee: "kim"))
        await view.settled()
        #expect(view.snapshot.ids == [1, 2, 3] && view.snapshot.facets["assignee"]?.summary == "kim 1, nil 8")
    }

    @Test func countsAreAskedForAfterAChangeThatTheNextTakesBack() async {
        let backend = Backend(rows)
        let view = await list(backend.source(), schema.all)
        for statuses in [[Status.open], [.paid, .open]] {
            _ = backend.takeAsked()
            // In one task, so that the list hears of them together.
            await clock.task {
                for status in statuses { backend.write(Order(id: 1, status: status, cents: 100)) }
            }.value
            await view.settled()
        }
        #expect(backend.takeAsked() == ["counts"])
    }

    @Test func countsAreAskedForOnceForManyChangesAndAFailureReloads() async throws {
        let backend = Backend(rows)
        let gate = ScriptedSource<Int>()
        let source = backend.source().gated { if $0.counting == .alone { _ = try await gate.source.page() } }
        let view = await list(source, open)
        backend.write(Order(id: 30, cents: 5_000))
        let first = try await gate.nextRequest()
        for id in 31..<80 {
            backend.write(Order(id: id, cents: 5_000))
            await clock.settle()
        }
        try await first.answer([])
        #expect(view.snapshot.loading.totalCount == 10)
        try await gate.nextRequest().fail()
        try await gate.expectNoRequest()
        #expect(view.snapshot.loading.totalCount == 59)
    }

    @Test func countsThatWereCancelledComeWithTheNextLoad() async throws {
        let backend = Backend(rows)
        let gate = ScriptedSource<Int>()
        let source = backend.source().gated { if $0.counting == .alone { _ = try await gate.source.page() } }
        let view = await list(source, open)
        backend.write(Order(id: 30, cents: 5_000))
        _ = try await gate.nextRequest()
        view.cancelLoading()
        await view.loadMore()
        await clock.settle()
        #expect(view.snapshot.loading.totalCount == 10)
    }

    @Test func underSearchTextOrAnOrderOfTheHostsItAsksTheSource() async {
        let natural = ListSchema<Order>([.field("id", \.id), .field("customer", \.customer, [.ordered { $0 > $1 }])])
        for (schema, query) in [(schema, schema.all.matching("ada")), (natural, natural.all.sorted(by: \.customer))] {
            let backend = Backend(rows, schema: schema)
            let view = await list(backend.source(), query)
            _ = backend.takeAsked()
            backend.write(Order(id: 0, customer: "Adah"))
            await view.settled()
            #expect(view.snapshot.ids == [0, 1, 2] && backend.takeAsked() == ["rows"])

            // A collection matches and sorts as the list does.
            let shared = ListCollection(rows, schema: schema, pageSize: 3)
            let own = await list(shared.source, query)
            shared.upsert(Order(id: 0, customer: "Adah"))
            await own.settled()
            #expect(own.snapshot.ids == [0, 1, 2, 3])
        }
    }

    @Test func theHostsOwnEditsArePlacedToo() async {
        let view = await list(Backend(rows).source(), open)
        view.batch { list in
            list.of(Order.self).update(1) { $0.cents = 290 }
            list.of(Order.self).update(3) { $0.cents = 10 }
            list.of(Order.self).update(2) { $0.status = .paid }
            list.insertItems([Order(id: 40, cents: 150)], at: 0)
        }
        #expect(view.snapshot.ids == [3, 40, 1])
    }

    @Test func aSavedDraftThatTheFeedHasBroughtIsOneRowInItsPlace() async throws {
        let backend = Backend(rows)
        let view = await list(backend.source(), open)
        try await view.of(Order.self).insert(Order(id: -1, cents: 150), at: 0) {
            backend.write(Order(id: 40, cents: 150))
            await view.settled()
            return Order(id: 40, cents: 150)
        }
        await view.settled()
        #expect(view.snapshot.ids == [1, 40, 2, 3] && view.snapshot.loading.totalCount == 10)
    }

    @Test func aSelectionOutlivesARowThatLeavesButNotOneThatIsGone() async {
        let backend = Backend(rows)
        var options = ListOptions(selectionMode: .multiple)
        options.selectionOutlivesRows = true
        let view = await list(backend.source(), open, options: options)
        view.selectAll()
        backend.write(Order(id: 1, cents: 9_000))
        backend.write(Order(id: 2, shop: 2))
        await view.settled()
        #expect(view.snapshot.viewState.selected == ["Order:1", "Order:3"])
    }

    @Test func twoReadersNeverSeeEachOthersRowsOrCountsInAnyEvent() async throws {
        let backend = Backend([Order(id: 1, shop: 1, customer: "one"), Order(id: 2, shop: 2, customer: "two")])
        let views = [await list(backend.source(shop: 1), schema.all), await list(backend.source(shop: 2), schema.all)]
        var streams = views.map { $0.events(clock: clock).makeAsyncIterator() }
        var readers = [ScreenEventReader(), ScreenEventReader()]
        var owned = [1, 1]
        for index in 0..<2 { try readers[index].read(await streams[index].next()!.text.utf8) }
        var random = SeededGenerator(seed: 1)
        for id in 3..<60 {
            let index = Int.random(in: 0..<2, using: &random)
            let (own, other) = index == 0 ? ("one", "two") : ("two", "one")
            let untouched = views[1 - index].updates.dropFirst().record()
            backend.write(Order(id: -id, shop: index + 1, customer: own, assignee: own))
            owned[index] += 1
            for view in views { await view.settled() }
            let event = try #require(await streams[index].next()).text
            try readers[index].read(event.utf8)
            #expect(!event.contains(other) && untouched.values.isEmpty)
            #expect(readers[index].screen?.total == owned[index])
        }
    }
}
