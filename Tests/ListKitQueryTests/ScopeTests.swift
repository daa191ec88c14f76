import Foundation
import ListKitWeb
import Testing

/// What keeps one reader from another's rows. Shop 70 has the even orders, and shop 71 the odd.
@Suite struct ScopeTests {
    let all = collection(6)
    let ofShop = schema.all.filter(\.shop, in: [70])

    func pay(_ chosen: Locked<[ListSelection<Order>]>) -> ListEndpoint.Action {
        .selection("pay", title: "Pay") { (selection: ListSelection<Order>) in chosen.withLock { $0.append(selection) }
        }
    }

    func ids(of query: ListQuery<Order>) async -> [Int] {
        await all.source.snapshot(for: PageRequest().asking(query)).ids
    }

    @Test func aReadersFilterOnTheSameFieldDoesNotReplaceIt() async throws {
        let list = ListEndpoint(all.scoped(to: schema.all.filter(\.status, in: [.open])).source, secret: "s")
        let response = await list.respond(to: "filter[status]=open&filter[status]=paid")
        #expect(response.ids == [3, 6])
        #expect(response.screen.facets["status"]?.summary == "open 2, paid 0, refunded 0")
        #expect(await list.respond(to: "").screen.filters == [])
        #expect(try await list.export("").reduce("", +).split(separator: "\r\n").count == 3)
    }

    @Test func aSelectionsQueryCarriesIt() async throws {
        let chosen = Locked([ListSelection<Order>]())
        let list = ListEndpoint(all.scoped(to: ofShop).source, secret: "s", actions: [pay(chosen)])
        #expect(await list.perform(json: #"{"action": "pay", "keys": ["Order:1"]}"#.utf8, to: "").status == 404)
        #expect(await list.perform(json: #"{"action": "pay", "all": true, "count": 3}"#.utf8, to: "").status == 204)
        let query = try #require(chosen.withLock { $0.first?.query })
        #expect(await ids(of: query) == [2, 4, 6])
        #expect(query.filters == [ListFilter("shop", .in, ["70"])])
        let inPlace = ListService(orders(6))
        await inPlace.load(query)
        #expect(inPlace.snapshot.ids == [2, 4, 6])
    }

    @Test func itsListsAndItsWritesKeepWithinIt() async {
        let mine = all.scoped(to: ofShop).scoped(to: schema.all.matching("ada"))
        let list = ListService(source: mine.source)
        await list.refresh()
        #expect(!mine.upsert(Order(id: 1, shop: 70)))
        #expect(!mine.upsert(Order(id: 7, shop: 71)))
        #expect(!mine.remove(id: 3))
        #expect(mine.upsert(Order(id: 2, shop: 71)))
        #expect(mine.remove(id: 4))
        for order in [Order(id: 8, shop: 70), Order(id: 9, shop: 71), Order(id: 10, shop: 70, customer: "Bo")] {
            all.upsert(order)
        }
        await list.settled()
        #expect(list.snapshot.ids == [6, 8])
        #expect(list.snapshot.loading.totalCount == 2)
    }

    @Test func withNoWhereTheSourceSaysWhoseARowIs() async {
        let rows = Locked([Order(id: 1)])
        let feed = ListFeed<Order>()
        let source = ListSource.queries(schema) { $0.page(among: rows.withLock { $0 }.filter { $0.shop == 1 }) }
        let list = ListService(source: source.following(feed))
        await list.refresh()
        let screens = list.updates.map(\.snapshot.ids).record()
        for (order, expected) in [(Order(id: 2, shop: 2), [1]), (Order(id: 3), [1, 3]), (Order(id: 1, shop: 2), [3])] {
            rows.withLock { $0 = ($0.filter { $0.id != order.id } + [order]).sorted { $0.id < $1.id } }
            feed.upsert(order)
            await list.settled()
            #expect(list.snapshot.ids == expected)
        }
        #expect(!screens.values.joined().contains(2))
    }

    // MARK: Rows that have left the filter

    @Test func anActionSkipsThemAndSaysSo() async throws {
        let chosen = Locked([ListSelection<Order>]())
        let list = ListEndpoint(all.source, secret: "s", actions: [pay(chosen)])
        all.upsert(Order(id: 3, status: .refunded))
        let open = "filter[status]=open"
        let json = await list.perform(json: #"{"action": "pay", "keys": ["Order:3", "Order:6"]}"#.utf8, to: open)
        #expect(json.status == 200)
        #expect(json.body == #"{"skipped":["Order:3"]}"#)
        let form = await list.perform(form: "token=t&action=pay&key=Order:3&key=Order:6".utf8, to: open, token: "t")
        let page = HTMLTable().render(await list.respond(to: form.headers["Location"]))
        #expect(
            page.description.contains("Pay: done for 1 row. Not done for 1 row that no longer matched the filters."))
        #expect(chosen.withLock { $0.map { $0.rows?.map(\.id) } } == [[6], [6]])

        // The query goes on leaving out a row that changes before the host's own statement runs.
        all.upsert(Order(id: 6, status: .refunded))
        #expect(await ids(of: try #require(chosen.withLock { $0.first?.query })) == [])
    }

    @Test(arguments: ["filter[status]=paid", "q=grace", "filter[id]=2"]) func anActionOnOnlyThoseIsRefused(
        query: String
    ) async {
        let chosen = Locked([ListSelection<Order>]())
        let list = ListEndpoint(all.source, secret: "s", actions: [pay(chosen)])
        #expect(await list.perform(json: #"{"action": "pay", "keys": ["Order:3"]}"#.utf8, to: query).status == 409)
        #expect(chosen.withLock { $0.isEmpty })
    }

    // MARK: A list with no source

    @Test func noActionOrViewNamesARowThatTheHostsFilterHides() async {
        let list = ListService(orders(6), options: ListOptions(selectionMode: .multiple, canDelete: { _ in true }))
        await list.load(ofShop.filter(\.status, in: [.open]))
        func send(_ kind: String, _ key: String) -> Int {
            do {
                try list.send(json: #"{"kind": "\#(kind)", "key": "\#(key)"}"#.utf8, allowing: [.select, .delete])
            } catch { return error.status }
            return 204
        }
        #expect(send("delete", "Order:3") == 404)
        #expect(send("select", "Order:3") == 404)
        #expect(list.send(.select(ListID(Order.self, 3)))?.kind == .unknownID)
        #expect(list.snapshot.row(namedBy: .select(ListID(Order.self, 3))) == nil)
        #expect(send("select", "Order:2") == 204, "The reader's own filter hides this one.")

        var view = ListViewState()
        view.selected = ["Order:1", "Order:2"]
        view.focused = "Order:1"
        list.restore(view)
        #expect(list.of(Order.self).selected.map(\.id) == [2])
        #expect(list.focusedID == nil)
        list.send(.selectAll)
        #expect(list.of(Order.self).selected.map(\.id) == [2, 4, 6])
    }

    // MARK: Caches

    @Test func noAnswerMayBeKept() async throws {
        let list = ListEndpoint(all.source, secret: "s", actions: [pay(Locked([]))])
        let answers = [
            await list.respond(to: "").headers, await list.respond(to: "page=9").headers, try list.export("").headers,
            await list.perform(form: "token=t&action=pay&key=Order:3".utf8, to: "", token: "t").headers,
            HTMLFragment.headers,
        ]
        #expect(answers.map { $0["Cache-Control"] } == answers.map { _ in "no-store" })
    }
}
