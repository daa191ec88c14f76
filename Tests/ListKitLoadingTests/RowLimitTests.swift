import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct RowLimitTests {
    static let policy = ListLoadPolicy(threshold: 0, rowLimit: 6)

    /// Answers the next request with three rows from its cursor, of twelve in all.
    func serve(_ rig: Rig) async throws {
        let request = try await rig.next()
        let start = request.cursor ?? 0
        try await request.answer(posts(start..<start + 3), next: start < 9 ? start + 3 : nil)
    }

    func load(_ rig: Rig, _ action: (ListID?) -> ListAction, times: Int) async throws {
        for _ in 0..<times {
            rig.service.send(action(rig.parent))
            try await serve(rig)
            try await rig.expectQuiet()
        }
    }

    @Test(arguments: Place.allCases) func farPagesGoAndComeBackOnDemand(place: Place) async throws {
        let rig = try await Rig(place, Self.policy, rows: 0..<3, next: 3)
        try await load(rig, ListAction.loadMore, times: 3)
        #expect(rig.ids == Array(6..<12) && rig.loading.hasPrevious && !rig.loading.hasMore)
        try await load(rig, ListAction.loadPrevious, times: 2)
        #expect(rig.ids == Array(0..<6) && !rig.loading.hasPrevious && rig.loading.hasMore)
        try await load(rig, ListAction.loadMore, times: 2)
        #expect(rig.ids == Array(6..<12) && !rig.loading.hasMore && rig.loading.failure == nil)
    }

    @Test(arguments: Place.allCases, ["shown", "selected", "focused", "updated", "removed", "pending"])
    func pagesInUseAreSpared(place: Place, use: String) async throws {
        let rig = try await Rig(place, Self.policy, rows: 0..<3, next: 3)
        var pending: Rig.Request?
        switch use {
        case "shown": rig.show(1..<2)
        case "selected": rig.service.select(id(1))
        case "focused": rig.service.focusedID = id(1)
        case "updated": rig.service.updateItems([Post(1, "Mine")])
        case "removed": rig.service.removeItems(posts([1]))
        default: pending = try await rig.optimistically { $0.updateItems([Post(1, "Mine")]) }
        }
        try await load(rig, ListAction.loadMore, times: 2)
        #expect(rig.ids.first == 0 && rig.ids.last == 8)
        try await pending?.fail()
    }

    @Test(arguments: Place.allCases) func scrollingToTheEndLoadsEachPageOnce(place: Place) async throws {
        let rig = try await Rig(place, Self.policy, rows: 0..<3, next: 3)
        for _ in 0..<3 {
            rig.show(rig.ids.count - 2..<rig.ids.count)
            try await serve(rig)
            try await rig.expectQuiet()
        }
        #expect(rig.ids == Array(6..<12))
    }

    @Test func droppingPagesThatASearchHidesStartsNoLoad() async throws {
        let rig = try await Rig(.root, Self.policy, rows: 0..<3, next: 3)
        rig.service.search("P7")
        rig.show(0..<5)
        for _ in 0..<3 { try await serve(rig) }
        try await rig.expectQuiet()
        #expect(rig.ids == [7])
    }

    @Test func aRowThatHasMovedToALaterPageIsNotDroppedWithItsOldOne() async {
        let (feed, table) = (ListFeed<Order>(), StateSubject(orders(1...8)))
        let source = ListSource.pages { (page: PageRequest<Int>) in
            let rest = table.value.filter { $0.rank > page.cursor ?? 0 }.sorted { $0.rank < $1.rank }
            return ListPage(Array(rest.prefix(2)), next: rest.count > 2 ? rest[1].rank : nil)
        }
        let list = ListService(
            source: source.following(feed, newRows: .sorted { $0.rank < $1.rank }),
            options: ListOptions(loading: ListLoadPolicy(rowLimit: 4)))
        await list.refresh()
        table.send([Order(id: 1, rank: 55)] + orders(2...8))
        feed.update(table.value[0])
        for _ in 0..<2 { await list.loadMore() }
        #expect(list.of(Order.self).visible.map(\.id) == [3, 4, 5, 1])
    }

    @Test func aRefreshStartsFromTheTopAgain() async throws {
        let rig = try await Rig(.root, Self.policy, rows: 0..<3, next: 3)
        try await load(rig, ListAction.loadMore, times: 3)
        try await load(rig, ListAction.refresh, times: 1)
        #expect(rig.ids == [0, 1, 2] && !rig.loading.hasPrevious)
    }
}
