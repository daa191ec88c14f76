import ListKitTesting
import Testing

/// What a live list keeps through many changes at once, and through a reload that is cancelled.
@Suite(.timeLimit(.minutes(20))) struct BurstTests {
    /// Makes changes that the list reads only once they have all been sent.
    func burst(in shop: Shop, _ changes: @escaping @Sendable () -> Void) async {
        shop.clock.task { changes() }
        await shop.clock.settle()
        await shop.wait()
    }

    @Test(arguments: [60, 5_000], [false, true]) func aReloadKeepsTheReadersRowOrReportsAGap(count: Int, holds: Bool)
        async
    {
        let shop = await Shop(orders(1...100), ListLoadPolicy(holdsNewRows: holds))
        let diagnostics = shop.list.diagnostics.record()
        shop.list.focusedID = ListID(Order.self, 10)
        shop.table.send(orders(-count..<0) + shop.table.value)
        shop.feed.invalidate()
        await shop.clock.settle()
        await shop.wait()
        let isNear = count < 1_000
        #expect((shop.list.focusedID == ListID(Order.self, 10)) == (isNear || holds))
        #expect(shop.ids.first == (holds ? 1 : -count))
        #expect(shop.list.snapshot.newRowCount == (isNear && holds ? count : 0))
        #expect(shop.list.snapshot.loading.errorKind == (!isNear && holds ? .gap : nil))
        #expect(diagnostics.values.map(\.kind) == (isNear || holds ? [] : [.gap]))
    }

    @Test func aReloadStopsOnceItHasPassedARowThatHasGone() async {
        let shop = await Shop(orders(1...500), pageSize: 5)
        shop.list.focusedID = ListID(Order.self, 2)
        shop.table.send(orders(6...500))
        shop.list.invalidate()
        await shop.wait()
        #expect(shop.ids == Array(6...10))
    }

    @Test func rowsThatABurstRemovesAreNoLongerSelected() async {
        let shop = await Shop(orders(1...3_000), pageSize: 2_000)
        shop.list.selectAll()
        await burst(in: shop) { [table = shop.table, feed = shop.feed] in
            table.send(orders(2_000...3_000) + orders(4_000...6_000))
            for id in 1..<2_000 { feed.remove(id: id) }
        }
        #expect(shop.list.selectedIDs == [ListID(Order.self, 2_000)])
    }

    @Test func aHeldRowShowsItsLatestVersionInItsPlace() async {
        let shop = await Shop(orders(1...2), ListLoadPolicy(holdsNewRows: true))
        await burst(in: shop) { [feed = shop.feed] in
            for rank in [15, 5] { feed.upsert(Order(id: 3, rank: rank)) }
            for rank in [5, 15] { feed.upsert(Order(id: 4, rank: rank)) }
        }
        #expect(shop.ids == [1, 4, 2])
        await shop.save(Order(id: 3, rank: 5, isPaid: true))
        shop.list.showNewRows()
        #expect(shop.titles == ["3 paid", "1", "4", "2"])
    }

    @Test(arguments: ["loadMore", "retry", "change"]) func aCancelledReloadStartsAgainWhenTheListIsNextUsed(use: String)
        async
    {
        let shop = await Shop(orders(1...3))
        shop.table.send(orders(2...3))
        shop.list.invalidate()
        shop.list.cancelLoading()
        await shop.wait()
        #expect(shop.ids == [1, 2, 3])
        if use == "change" {
            await shop.save(Order(id: 3, rank: 30))
        } else {
            shop.list.send(use == "retry" ? .retry() : .loadMore())
        }
        await shop.wait()
        #expect(shop.ids == [2, 3])
    }

    @Test func postsThatComeDuringARefreshStayNewestFirst() async throws {
        let (script, feed) = (ScriptedSource<Int>(), ListFeed<Post>())
        let list = ListService(source: script.source.following(feed, newRows: .first))
        list.send(.refresh())
        let request = try await script.nextRequest()
        for post in posts(11...15) { feed.upsert(post) }
        try await request.answer(posts([14, 13, 12]), next: 11)
        #expect(list.snapshot.ids == [15, 14, 13, 12])
    }

    @Test func newerRowsDoNotBringBackOlderCounts() async {
        let (clock, delay) = (ManualClock(), StateSubject(0))
        let collection = ListCollection(orders(1...2), schema: Order.schema)
        let source = collection.source.gated { _ in
            let seconds = delay.value
            delay.send(0)
            try await clock.sleep(for: .seconds(seconds))
        }
        let list = ListService(source: source, options: ListOptions(clock: clock))
        await list.refresh()
        delay.send(2)
        clock.task { await list.loadNewer() }
        await clock.settle()
        collection.upsert(Order(id: 1, rank: 10, isPaid: true))
        collection.remove(id: 2)
        await clock.advance(by: .seconds(5))
        #expect(list.snapshot.facets["paid"]?.first { $0.value == "true" }?.count == 1)
        #expect(list.snapshot.loading.totalCount == 1)
    }
}
