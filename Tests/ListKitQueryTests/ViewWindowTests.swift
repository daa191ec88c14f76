import ListKitTesting
import ListKitWeb
import TestSupport
import Testing

// Windows that count from a query's first row, and tickets that hold the whole selection.
extension ViewsTests {
    private func connect(
        _ json: String, to views: ListViews, source: ListSource, policy: ListLoadPolicy = ListLoadPolicy()
    )
        async throws -> (client: Client, service: ListService)
    {
        let events = try await views.connect(json: json.utf8, owner: "ada") {
            ListService(source: source, options: ListOptions(selectionMode: .multiple, loading: policy, clock: clock))
        }
        var client = Client(events: events.makeAsyncIterator())
        await clock.settle()
        try await client.read { $0.reader.screen != nil }
        return (client, try views.service(client.id, owner: "ada"))
    }

    @Test func aWindowAtAnyOffsetFollowsTheWritesAboveIt() async throws {
        let (views, orders) = (registry(), collection(12_000))
        var (client, service) = try await connect(
            #"{"parameters": "offset=11000&limit=2"}"#, to: views, source: orders.source,
            policy: ListLoadPolicy(rowLimit: 30))
        #expect(client.ids == [11_001, 11_002])
        #expect(client.reader.screen?.offset == 11_000)
        #expect(service.snapshot.itemCount <= 30)
        orders.remove(ids: 1...3)
        try await client.read { $0.ids == [11_004, 11_005] }
        try views.send(json: #"{"parameters": "offset=4&limit=2"}"#.utf8, to: client.id, owner: "ada")
        try await client.read { $0.ids == [8, 9] }
    }

    @Test func aWindowOfASourceThatCannotSeekKeepsTheRowsThatCountIt() async throws {
        let (views, policy) = (registry(), ListLoadPolicy(rowLimit: 20))
        let (client, _) = try await connect(
            #"{"parameters": "offset=15&limit=5"}"#, to: views, source: plain(orders(90)), policy: policy)
        #expect(client.ids == Array(16...20))
    }

    @Test func aScreenHasPlaceholdersUntilTheirRowsLoad() async throws {
        let list = ListService(
            source: shared.source, options: ListOptions(loading: ListLoadPolicy(showsPlaceholders: true)))
        await list.refresh()
        let screen = ListScreen(list.snapshot, window: 4..<7)
        #expect(screen.rows.map(\.isPlaceholder) == [false, true, true])
        #expect(screen.rowCount == 30)
        #expect(screen.json.hasSuffix(#""unselectable":true,"placeholder":true}]}"#))
        #expect(ListScreen(list.snapshot).rows.count == 5)
    }

    @Test func allButTheseIsASmallTicketThatHoldsWhereverTheyLie() async throws {
        let orders = collection(500)
        let (first, second) = (registry(), registry())
        var (client, service) = try await connect(#"{"parameters": "limit=2"}"#, to: first, source: orders.source)
        service.selectAllMatching()
        for id in [1, 2] { service.deselect(ListID(Order.self, id)) }
        try first.send(json: #"{"parameters": "offset=400&limit=2"}"#.utf8, to: client.id, owner: "ada")
        try await client.read { $0.ids == [401, 402] }
        let ticket = try encoded(#require(client.reader.ticket))
        #expect(ticket.utf8.count < 400)
        orders.remove(id: 2)
        let resumed = try await connect(ticket, to: second, source: orders.source)
        #expect(resumed.service.snapshot.selectionExceptions == [ListID(Order.self, 1)])
        #expect(resumed.client.reader.screen?.rows.map(\.isSelected) == [true, true])
    }

    @Test func aTicketSelectsRowsFarFromItsWindowButNoneOutsideTheScope() async throws {
        let views = registry()
        let mine = collection(500).scoped(to: schema.all.filter(\.shop, in: [70]))
        let state = #"{"version": 1, "selected": ["Order:2", "Order:3", "Order:999", "Order:x"]}"#
        let (_, service) = try await connect(
            #"{"parameters": "offset=200", "state": \#(state)}"#, to: views, source: mine.source)
        #expect(service.selectedIDs == [ListID(Order.self, 2)])
    }

    @Test func aTicketResumesWithALongSelectionOfRowsThatHaveNotLoaded() async throws {
        let ids = (1...600).map { Int.max - $0 }
        let source = ListCollection(ids.map { Order(id: $0) }, schema: schema, pageSize: 5).source
        var state = ListViewState()
        state.selected = Set(ids.map { "Order:\($0)" })
        let ticket = try #"{"parameters": "limit=2", "state": \#(encoded(state))}"#
        #expect(ticket.utf8.count > 16_384, "It is longer than an action may be.")
        let (client, service) = try await connect(ticket, to: registry(), source: source)
        #expect(service.selectedIDs.count == ids.count)
        #expect(client.reader.ticket?.state?.selected.count == ids.count)
    }

    @Test func aTicketSelectsNothingThatItsClientCouldNotHave() async throws {
        let views = ListViews(allowing: [.toggleSelection], clock: clock)
        var options = ListOptions(
            selectionMode: .multiple, isSelectable: { $0.as(Order.self)?.id != 300 }, clock: clock)
        options.selectionOutlivesRows = true
        let source = collection(500).source
        var selections: [Set<ListID>] = []
        for part in [#""selected": ["Order:300", "Order:301", "Order:303"]"#, #""selectionExceptions": []"#] {
            let service = ListService(source: source, options: options)
            await service.load(schema.all.filter(\.status, in: [.open]))
            _ = try await views.connect(json: #"{"state": {"version": 1, \#(part)}}"#.utf8, owner: "ada") { service }
            await clock.settle()
            selections.append(service.selectedIDs)
        }
        #expect(selections == [[ListID(Order.self, 303)], []])
    }

    @Test func aSortOfTheLoadedRowsMovesAFarWindowToTheTop() async throws {
        let views = registry()
        var (client, _) = try await connect(
            #"{"parameters": "offset=400&limit=2"}"#, to: views, source: collection(500).source)
        try views.send(json: #"{"kind": "sortByTitle"}"#.utf8, to: client.id, owner: "ada")
        await clock.settle()
        try await client.read { $0.reader.ticket?.parameters == "limit=2" && $0.ids.first == 1 }
    }

    @Test func anExceptionThatHasNotLoadedKeepsActionsToTheLoadedRows() async {
        let list = ListService(source: plain(orders(30)), options: ListOptions(selectionMode: .multiple))
        var state = ListViewState()
        state.selectionExceptions = ["Order:1", "Order:15"]
        list.restore(state)
        await list.refresh()
        #expect(list.snapshot.selectionExceptions == nil)
        #expect(list.snapshot.selectedCount == 9)
        #expect(!list.isSelected(ListID(Order.self, 15)))
        #expect(list.snapshot.viewState == state)
        await list.loadMore()
        #expect(list.snapshot.selectionExceptions == [ListID(Order.self, 1), ListID(Order.self, 15)])
    }

    @Test func viewsOfOneQueryGetOnePatchAndKeepTheirOwnSelection() async throws {
        let views = registry()
        var clients: [Client] = []
        for _ in 0..<3 { clients.append(try await connect(ListViewTicket(parameters: "limit=2"), to: views)) }
        shared.remove(id: 1)
        for index in clients.indices { try await clients[index].read { $0.ids == [2, 3] } }
        try views.send(json: encoded(ListAction(.select, key: "Order:3")).utf8, to: clients[2].id, owner: "ada")
        shared.remove(id: 2)
        for index in clients.indices { try await clients[index].read { $0.ids == [3, 4] } }
        #expect(clients.map { $0.reader.screen?.selectedCount } == [0, 0, 1])
    }
}
