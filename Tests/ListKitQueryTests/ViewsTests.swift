import ListKitTesting
import ListKitWeb
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(20))) struct ViewsTests {
    let clock = ManualClock()
    let shared = collection(30)

    /// A client in Swift.
    struct Client {
        var events: ScreenEventStream.AsyncIterator
        var reader = ScreenEventReader()
        var id: String { reader.ticket?.id ?? "" }
        var ids: [Int] { reader.screen?.rows.compactMap { schema.id(forKey: $0.key) } ?? [] }

        mutating func read(until isDone: (Client) -> Bool) async throws {
            while !isDone(self) { try reader.read(try #require(await events.next()).text.utf8) }
        }
    }

    func registry(limit: Int = 10_000) -> ListViews {
        ListViews(limit: limit, allowing: ListAction.Kind.viewing.union(ListAction.Kind.querying), clock: clock)
    }

    func open(_ ticket: ListViewTicket?, in views: ListViews, as owner: String = "ada") async throws
        -> ScreenEventStream
    {
        try await views.connect(json: encoded(ticket ?? ListViewTicket()).utf8, owner: owner) {
            ListService(source: shared.source, options: ListOptions(selectionMode: .multiple, clock: clock))
        }
    }

    func connect(_ ticket: ListViewTicket? = nil, to views: ListViews, as owner: String = "ada") async throws -> Client
    {
        var client = Client(events: try await open(ticket, in: views, as: owner).makeAsyncIterator())
        await clock.settle()
        try await client.read { $0.reader.screen != nil }
        return client
    }

    func code(_ body: () async throws -> Void) async -> ListRequestError.Code? {
        do { try await body() } catch { return (error as? ListRequestError)?.code }
        return nil
    }

    @Test func aGroupedViewFollowsWritesAndComesBackOnAnotherProcess() async throws {
        let views = registry()
        var client = try await connect(ListViewTicket(parameters: "group=status&limit=4"), to: views)
        try views.send(json: #"{"kind":"expand","key":"ListGroup:status=paid"}"#.utf8, to: client.id, owner: "ada")
        shared.upsert(Order(id: 1, status: .open))
        await clock.advance(by: .seconds(5))
        try await client.read { $0.ids == [4, 7] && $0.reader.ticket?.state?.expanded.count == 1 }
        #expect(client.reader.screen?.rows.compactMap(\.group?.count) == [11, 9])
        var again = try await connect(client.reader.ticket, to: registry())
        try await again.read { $0.ids == [4, 7] }
        #expect(again.reader.screen?.groups == ["status"])
        let plain = ListViews(clock: clock)
        #expect(
            await code { _ = try await open(ListViewTicket(parameters: "group=status"), in: plain) } == .forbiddenAction
        )
    }

    @Test func aClientMovesItsWindowAndChangesItsQueryOnOneConnection() async throws {
        let views = registry()
        var client = try await connect(ListViewTicket(parameters: "limit=2&utm=x"), to: views)
        #expect(client.ids == [1, 2] && client.reader.ticket?.parameters == "limit=2")
        for (message, ids, parameters) in [
            (#"{"parameters": "limit=2&offset=2"}"#, [3, 4], "offset=2&limit=2"),
            (#"{"parameters": "limit=2&offset=27"}"#, [28, 29], "offset=27&limit=2"),
            (#"{"parameters": "limit=2&offset=27&sort=-id"}"#, [3, 2], "sort=-id&offset=27&limit=2"),
            (#"{"kind": "sort", "text": "cents"}"#, [10, 20], "sort=cents&limit=2"),
        ] {
            try views.send(json: message.utf8, to: client.id, owner: "ada")
            try await client.read { $0.ids == ids }
            #expect(client.reader.ticket?.parameters == parameters)
        }
        shared.upsert(Order(id: 0))
        try await client.read { $0.ids == [0, 10] }
    }

    @Test func aTicketResumesOnAnotherProcessWithItsQueryWindowAndSelection() async throws {
        let (first, second) = (registry(), registry())
        var client = try await connect(ListViewTicket(parameters: "filter[status]=open&offset=6&limit=2"), to: first)
        for action in [ListAction(.select, key: "Order:24"), .filter("assignee", .in, ["kim", nil])] {
            try first.send(json: encoded(action).utf8, to: client.id, owner: "ada")
        }
        try first.send(
            json: #"{"parameters": "filter[assignee]=kim&filter[status]=open&offset=6&limit=2"}"#.utf8, to: client.id,
            owner: "ada")
        try await client.read {
            $0.ids == [21, 24] && $0.reader.screen?.filters.count == 2
                && $0.reader.screen?.statuses.refresh.isLoading == false
        }
        try first.send(json: #"{"kind": "select", "key": "Order:24"}"#.utf8, to: client.id, owner: "ada")
        try await client.read { $0.reader.screen?.selectedCount == 1 }

        #expect(await code { try second.send(json: "{}".utf8, to: client.id, owner: "ada") } == .viewGone)
        var resumed = try await connect(client.reader.ticket, to: second)
        try await resumed.read { $0.ids == [21, 24] }
        #expect(resumed.reader.screen?.rows == client.reader.screen?.rows && resumed.id != client.id)
        #expect(resumed.reader.screen?.filters == client.reader.screen?.filters)
        #expect(try await connect(client.reader.ticket, to: first).id == client.id)
        #expect(first.count == 1)
    }

    @Test func aViewIsBoundToItsOwner() async throws {
        let views = registry()
        var client = try await connect(to: views)
        #expect(client.id.count == 32)
        #expect(
            await code { try views.send(json: #"{"kind": "selectAll"}"#.utf8, to: client.id, owner: "eve") }
                == .viewGone)
        #expect(await code { _ = try views.service(client.id, owner: "eve") } == .viewGone)
        #expect(try await connect(client.reader.ticket, to: views, as: "eve").id != client.id)
        let kept = try views.service(client.id, owner: "ada")
        views.closeViews(of: "ada")
        #expect(await client.events.next() == nil)
        #expect(views.count == 1 && kept.snapshot.selectedCount == 0)
    }

    @Test func whatAClientMayNotAskIsRefusedAndMakesNoView() async throws {
        let (plain, querying) = (ListViews(clock: clock), registry())
        for (views, parameters, wanted) in [
            (plain, "sort=cents", ListRequestError.Code.forbiddenAction), (plain, "filter[id]=1", .forbiddenAction),
            (ListViews(allowing: [], clock: clock), "q=a", .forbiddenAction),
            (querying, "filter[shop]=70", .invalidParameter), (querying, "limit=1001", .windowTooLarge),
            (querying, "offset=-1", .invalidParameter),
        ] {
            #expect(await code { _ = try await open(ListViewTicket(parameters: parameters), in: views) } == wanted)
            #expect(views.count == 0)
        }
        let hidden = #"{"state": {"version": 1, "filters": [{"field": "shop", "op": "in", "values": [null]}]}}"#
        for (body, wanted) in [(hidden, ListRequestError.Code.invalidParameter), ("[", .malformedBody)] {
            let refusal = await code {
                _ = try await querying.connect(json: body.utf8, owner: "") { ListService(source: shared.source) }
            }
            #expect(refusal == wanted)
        }
    }

    @Test func theHostsQueryIsTheDefaultAndStaysWhereAClientMayNotChangeIt() async throws {
        func ids(_ body: String, in views: ListViews, then message: String? = nil) async throws -> [Int] {
            let events = try await views.connect(json: body.utf8, owner: "") {
                let service = ListService(source: shared.source, options: ListOptions(clock: clock))
                await service.load(schema.all.filter(\.id, in: [1, 2, 3]).sorted(by: \.id, descending: true))
                return service
            }
            var client = Client(events: events.makeAsyncIterator())
            try await client.read { !$0.id.isEmpty }
            if let message { try views.send(json: message.utf8, to: client.id, owner: "") }
            await clock.settle()
            let service = try views.service(client.id, owner: "")
            #expect(service.selectedIDs.isEmpty)
            return Array(service.of(Order.self).visible.prefix(4).map(\.id))
        }
        let strict = ListViews(allowing: [], clock: clock)
        let clearing = #"{"parameters": "limit=5"}"#
        let forged = #"{"parameters": "sort=id", "state": {"version": 1, "searchText": "z", "selected": ["Order:1"]}}"#
        #expect(try await ids("{}", in: strict, then: clearing) == [3, 2, 1])
        #expect(try await ids(forged, in: strict) == [3, 2, 1])
        #expect(try await ids("{}", in: registry()) == [3, 2, 1])
        #expect(try await ids("{}", in: registry(), then: clearing) == [1, 2, 3, 4])
        #expect(try await ids(#"{"parameters": "sort=id"}"#, in: registry()) == [1, 2, 3, 4])
    }

    @Test(arguments: ["offset=20&limit=5", "offset=10001"]) func aWindowThatAListWouldNeverReachIsRefused(text: String)
        async
    {
        let refusal = await code {
            _ = try await registry().connect(json: #"{"parameters": "\#(text)"}"#.utf8, owner: "") {
                ListService(source: plain(orders(30)), options: ListOptions(loading: ListLoadPolicy(rowLimit: 10)))
            }
        }
        #expect(refusal == .invalidParameter)
    }

    @Test func aConditionHoldsForTheChangesOfEveryFeed() async {
        let service = ListService(source: shared.source.following(ListFeed<Order>(), where: { $0.id > 0 }))
        await service.refresh()
        shared.upsert(Order(id: 0))
        await service.settled()
        #expect(service.of(Order.self).visible.first?.id == 1)
    }

    @Test(.enabled(if: runsLong, "needs LISTKIT_LONG=1"))
    func tenThousandAbandonedViewsStayUnderTheCapAndThenExpire() async throws {
        let views = registry(limit: 100)
        var reader = try await connect(to: views)
        var stalled = try await connect(to: views)
        weak var service: ListService?
        service = try views.service(stalled.id, owner: "ada")
        for _ in 0..<10_000 { _ = try await views.connect(json: "{}".utf8, owner: "") { ListService() } }
        #expect(views.count == 100 && service != nil)
        for _ in 0..<5 {
            await clock.advance(by: .seconds(15))
            #expect(await reader.events.next()?.text == ": heartbeat\n\n")
        }
        #expect(views.count == 1 && service == nil)
        #expect(await stalled.events.next() == nil)
        await clock.advance(by: .seconds(100))
        #expect(views.count == 0 && clock.pendingDelays.isEmpty)
    }

    @Test func aConnectedViewIsNotPushedOut() async throws {
        let views = registry(limit: 1)
        var client: Client? = try await connect(to: views)
        #expect(await code { _ = try await open(nil, in: views) } == .tooManyViews && client != nil)
        client = nil
        #expect(await code { _ = try await open(nil, in: views) } == nil)
    }
}
