import ListKitWeb
import Testing

@Suite struct HostActionTests {
    let rows = collection(12)
    let chosen = Locked<[ListSelection<Order>]>([])
    let refunded = Locked<[Int]>([])

    var list: ListEndpoint {
        var list = ListEndpoint(rows.source, secret: "s", maximumLimit: 10)
        list.actions = [
            .selection("pay", title: "Pay") { [chosen] selection in chosen.withLock { $0.append(selection) } },
            .row("refund", title: "Refund") { [refunded] (order: Order) in
                guard order.status == .paid else { throw ListRequestError(.refusedAction, "It was not paid.") }
                refunded.withLock { $0.append(order.id) }
            },
        ]
        return list
    }

    func send(_ json: String, to query: String = "") async -> ListResponse {
        await list.perform(json: json.utf8, to: query)
    }

    func post(_ form: String, to query: String = "", token: String = "t") async -> ListResponse {
        await list.perform(form: form.utf8, to: query, token: token)
    }

    func ids(_ query: ListQuery<Order>) async -> [Int] {
        await rows.source.snapshot(for: PageRequest(pageSize: 20).asking(query)).ids
    }

    @Test func namedRowsReachTheHostAsTheSourceGivesThem() async throws {
        #expect(await list.respond(to: "").body.contains(#"{"name":"refund","title":"Refund","forRow":true}"#))
        let response = await send(#"{"action":"pay","keys":["Order:7","Order:2","Order:7"]}"#)
        #expect(response.status == 204 && response.body == "" && response.headers["Content-Type"] == nil)
        let selection = try #require(chosen.withLock { $0.first })
        #expect(await ids(selection.query) == [2, 7] && selection.rows?.map(\.id) == [2, 7])
        #expect(await send(#"{"action":"refund","keys":["Order:4"]}"#).status == 204 && refunded.withLock { $0 } == [4])
    }

    @Test func allThatMatchIsTheQueryLessItsExceptionsAndIsRefusedOnceItHasGrown() async throws {
        let json = #"{"action":"pay","all":true,"except":["Order:6"],"count":2}"#
        let query = "filter[status]=open&filter[id][ne]=3"
        #expect(await send(json, to: query).status == 204)
        let selection = try #require(chosen.withLock { $0.first })
        #expect(await ids(selection.query) == [9, 12] && selection.rows == nil && selection.exceptions == [6])
        rows.upsert(Order(id: 13))
        let refused = await send(json, to: query)
        #expect(
            refused.status == 409 && refused.message == "There are now 3 such rows, and not 2. Nothing was changed.")
        #expect(chosen.withLock { $0.count } == 1)
    }

    @Test(arguments: [
        (#"{"action":"drop","keys":["Order:1"]}"#, 403, "is not allowed. These are: pay, refund."),
        (#"{"action":"pay","keys":["Order:1","Order:99"]}"#, 404, "No row has the key “Order:99”"),
        (#"{"action":"pay","keys":["User:1"]}"#, 404, "No row has the key “User:1”"),
        (#"{"action":"pay","keys":[]}"#, 400, "No rows were chosen"),
        (#"{"action":"pay","all":true}"#, 400, "takes a count"),
        (#"{"action":"pay","keys":["Order:1"],"except":[]}"#, 400, "takes exceptions"),
        (#"{"action":"pay","keys":["","","","","","","","","","",""]}"#, 400, "at most 10 rows"),
        (#"{"action":"refund","all":true,"count":99}"#, 400, "is for one row"),
        (#"{"action":"refund","keys":["Order:3"]}"#, 409, "It was not paid."),
        (#"{"keys":[]}"#, 400, "action"),
    ])
    func aBadActionChangesNothing(json: String, status: Int, message: String) async {
        let response = await send(json)
        #expect(response.status == status && response.message.contains(message))
        #expect(chosen.withLock { $0.isEmpty } && refunded.withLock { $0.isEmpty })
    }

    @Test(arguments: [("", "t"), ("token=&", "t"), ("token=u&", "t"), ("token=tt&", "t"), ("token=&", ""), ("", "")])
    func aFormWithoutTheTokenIsRefused(field: String, token: String) async {
        let response = await post(field + "action=pay&key=Order%3A1", token: token)
        #expect(response.status == 403 && response.screen.error?.code == "invalidToken")
        #expect(chosen.withLock { $0.isEmpty })
    }

    @Test func allThatMatchKeepsTheSearchText() async throws {
        #expect(await send(#"{"action":"pay","all":true,"count":2}"#, to: "q=grace").status == 204)
        let selection = try #require(chosen.withLock { $0.first })
        #expect(await ids(selection.query) == [5, 10])
    }

    @Test func aFormActsOnItsScopeAndLeadsBackToItsPage() async {
        let form = "token=t&action=pay&key=Order%3A1&shown=Order%3A1&shown=Order%3A4&count=4&scope="
        var locations: [String?] = []
        for scope in ["ticked", "page", "all"] {
            let response = await post(form + scope, to: "filter[status]=paid&page=2&limit=2")
            #expect(response.status == 303)
            locations.append(response.headers["Location"])
        }
        #expect(locations == [1, 2, 4].map { "?limit=2&filter%5Bstatus%5D=paid&page=2&done=\($0)%3Apay" })
        for id in [7, 10] { rows.remove(id: id) }
        let page = await list.respond(to: locations[2])
        #expect(page.ids == [1, 4] && HTMLTable().render(page).description.contains("Pay: done for 4 rows."))
    }

    @Test func anActionThatFailsSaysSoAndInvitesNoRetryUnlessTheHostDoes() async {
        struct Deadlock: Error {}
        let errors: [(error: any Error, status: Int, message: String)] = [
            (Deadlock(), 500, "The action failed. Load the list again to see what it changed."),
            (ListFailure(message: "secret", publicMessage: "Later."), 503, "Later."),
            (ListRequestError(.refusedAction, "No."), 409, "No."),
        ]
        for (error, status, message) in errors {
            var list = list
            list.actions = [.row("pay", title: "Pay") { (_: Order) in throw error }]
            let response = await list.perform(json: #"{"action":"pay","keys":["Order:1"]}"#.utf8, to: "")
            #expect(response.status == status && response.message == message)
        }
    }

    @Test func aPageThatAnActionEmptiedGivesWayToTheLast() async throws {
        let last = try #require(await list.respond(to: "page=2").screen.links?.next)
        let response = await post("token=t&action=pay&scope=page&shown=Order%3A11&shown=Order%3A12", to: last)
        for id in [11, 12] { rows.remove(id: id) }
        #expect(await list.respond(to: response.headers["Location"]).ids == [6, 7, 8, 9, 10])
        #expect(HTMLTable().render(await list.respond(to: last)).description.contains("No more rows"))
    }

    @Test func theChildrenOfARowHaveTheirOwnSchemaCountsAndActions() async throws {
        struct Line: Identifiable { let id: String }
        let lines = ListCollection([Line(id: "a"), Line(id: "b")], schema: ListSchema([.field("id", \.id)]))
        let tree = rows.source.withChildren(where: { (_: Order) in true }, from: lines.source)
        var list = ListEndpoint(tree, secret: "s", options: ListOptions(identity: .path))
        list.actions = self.list.actions + [.row("cut", title: "Cut") { (_: Line) in }]
        let parent = AnyListItem(item: Order(id: 1))
        let screen = await list.respond(to: "sort=-id", parent: parent).screen
        #expect(screen.total == 2 && screen.fields.count == 1 && screen.actions.map(\.name) == ["cut"])
        #expect(try await list.export("", parent: parent).reduce("", +) == "\u{FEFF}ID\r\na\r\nb\r\n")
        let json = #"{"action":"cut","keys":["\#(screen.rows[0].key)"]}"#
        #expect(await list.perform(json: json.utf8, to: "", parent: parent).status == 204)
        #expect(await list.perform(json: json.utf8, to: "").status == 403)
    }
}
