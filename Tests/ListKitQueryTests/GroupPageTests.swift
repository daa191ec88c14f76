import Foundation
import ListKitWeb
import Synchronization
import Testing

@Suite struct GroupPageTests {
    static let summed = ListSchema<Order>([
        .field("id", \.id), .field("shop", \.shop, [.hidden, .summed]), .field("customer", \.customer, [.searched]),
        .field("status", \.status, [.faceted]), .field("cents", \.cents, [.summed], title: "Total"),
        .field("assignee", \.assignee),
    ])
    let rows = ListCollection(orders(23), schema: summed, pageSize: 5)
    var list: ListEndpoint { ListEndpoint(rows.source, secret: "s") }

    func lines(_ response: ListResponse) throws -> [String] {
        try response.screen.rows.map { row in
            guard let group = row.group else { return row.key }
            return "\(row.title) \(group.count) \(try row.sum(of: "cents", as: Int.self) ?? -1)"
        }
    }

    /// Where the link with a label or a text leads.
    func link(_ name: String, in html: HTMLFragment) throws -> String {
        let links = html.description.matches(of: /<a [^>]*?href="([^"#]*)[^"]*"([^>]*>.*?)<\/a>/)
        return try #require(links.first { $0.2.contains(name) }, "\(html)").1.replacing("&amp;", with: "&").description
    }

    @Test func aPageHasTheTotalsOfAllThatMatchAndNoHiddenOne() async throws {
        let response = await list.respond(to: "filter[status]=paid")
        #expect(
            response.body.contains(#""summaries":{"cents":{"count":8,"greatest":900,"least":0,"mean":400,"sum":3200}}"#)
        )
        #expect(try response.screen.sum(of: "cents", as: Int.self) == 3_200 && !response.body.contains("shop"))
        let foot = HTMLTable().render(response).description.firstMatch(of: /<tfoot>.*<\/tfoot>/)?.0
        #expect(foot?.replacing(/<[^>]*>/, with: "") == "Total3200")
    }

    @Test func groupsPageAndTheirScreenComesBackFromJSON() async throws {
        let first = await list.respond(to: "group=status&sort=-cents&limit=2")
        #expect(try lines(first) == ["open 7 3400", "paid 8 3200"])
        #expect(first.screen.total == 3 && first.screen.groups == ["status"])
        #expect(try JSONDecoder().decode(ListScreen.self, from: Data(first.body.utf8)) == first.screen)
        for next in [first.screen.links?.next, first.screen.links?.last, "group=status&sort=-cents&limit=2&page=2"] {
            #expect(try await lines(list.respond(to: next)) == ["refunded 8 3000"])
        }
    }

    @Test func linksOpenAndEnterGroupsWithNoScript() async throws {
        var response = await list.respond(to: "limit=3&group=assignee,status")
        func click(_ name: String) async throws {
            response = await list.respond(to: try link(name, in: HTMLTable().render(response)))
        }
        try await click("Open (none)")
        try await click("Open paid")
        #expect(
            try lines(response) == [
                "kim 11 4200", "(none) 12 5400", "open 4 1800", "paid 4 2000", "Order:1", "Order:7", "Order:13",
                "refunded 4 1600",
            ])
        #expect(HTMLTable().render(response).description.contains("1–2 of 2 groups"))
        let opened = response
        try await click("Close (none)")
        #expect(try lines(response) == ["kim 11 4200", "(none) 12 5400"])
        response = opened
        try await click("All of")
        #expect(try response.screen.total == 4 && response.screen.sum(of: "cents", as: Int.self) == 2_000)
        try await click("Next")
        #expect(try lines(response) == ["Order:19"])
        try await click("<bdi>(none)")
        #expect(try lines(response) == ["open 4 1800", "paid 4 2000", "refunded 4 1600"])
        try await click("Stop grouping by Assignee")
        #expect(try lines(response) == ["open 7 3400", "paid 8 3200", "refunded 8 3000"])
    }

    @Test(arguments: [HTMLRenderer.Layout.tree, .disclosure])
    func aLazyParentsLinkOpensIt(layout: HTMLRenderer.Layout) async throws {
        let source = ListSource.all { [Order(id: 1), Order(id: 2)] }.withChildren(
            where: { (order: Order) in order.id < 100 },
            from: .pages { (request: PageRequest<Int>) in
                let (parent, last) = (request.parent?.as(Order.self)?.id ?? 0, request.cursor ?? 0)
                return ListPage([Order(id: parent * 10 + last)], next: last < 1 ? last + 1 : nil)
            })
        let list = ListEndpoint(source, options: ListOptions().describing(Order.self, title: { "No. \($0.id)" }))
        var response = await list.respond(to: "")
        func click(_ name: String) async throws {
            let html = response.html(HTMLRenderer(layout: layout))
            response = await list.respond(
                to: try link(name, in: html))
        }
        try await click("Open No. 2")
        try await click("Open No. 20")
        #expect(response.ids == [1, 2, 20, 200])
        try await click("All of No. 20")
        try await click("Next")
        #expect(response.ids == [201])
    }

    @Test func anActionWithinAGroupIsForThatGroupAlone() async throws {
        let chosen = Mutex<[[Int]]>([])
        var list = list
        list.actions = [
            .selection("pay", title: "Pay") { [source = rows.source] (selection: ListSelection<Order>) in
                let page = try await source.page(for: PageRequest(pageSize: 99).asking(selection.query))
                chosen.withLock { $0.append(page.items.compactMap { $0.as(Order.self)?.id }) }
            }
        ]
        let within = "group=status&inRow=ListGroup:status%3Dopen"
        let all = Array(#"{"action":"pay","all":true,"count":7}"#.utf8)
        #expect(await list.perform(json: all, to: within).status == 204)
        #expect(await list.perform(json: all, to: "group=status").message.hasPrefix("There are now 23 such rows"))
        #expect(
            await list.perform(json: Array(#"{"action":"pay","keys":["Order:4"]}"#.utf8), to: "group=status").status
                == 204)
        #expect(chosen.withLock { $0 } == [[3, 6, 9, 12, 15, 18, 21], [4]])
        let page = HTMLTable(token: "t").render(await list.respond(to: "group=status")).description
        #expect(page.contains("All that match (23)") && !page.contains(#"name="shown""#))
    }

    @Test func theExportOfGroupsHasALineForEachInnermostOne() async throws {
        func csv(_ query: String) async throws -> [String] {
            try await list.export(query).reduce("", +).dropFirst().split(separator: "\r\n").map(String.init)
        }
        #expect(
            try await csv("group=assignee,status&filter[status][ne]=open") == [
                "Assignee,Status,Count,Total", "kim,paid,4,1200", "kim,refunded,4,1400", ",paid,4,2000",
                ",refunded,4,1600",
            ])
        #expect(try await csv("group=status&inRow=ListGroup:status%3Dopen").count == 8)
    }

    @Test(arguments: [
        ("group=shop", "The parameter group names “shop”, which cannot be grouped by. Use one of: id, customer"),
        ("group=status:month", "The parameter group names “status:month”, which cannot be grouped by. A date may"),
        ("group=status,status:count", "The parameter group names status twice"),
        ("group=status&inRow=ListGroup:shop%3D70", "No row that can be opened has the key"),
        ("inRow=Order:1", "No row that can be opened has the key"),
        (String(repeating: "openRow=a&", count: 101), "Give inRow and openRow at most 100 times each."),
    ])
    func whatCannotBeGroupedOrOpenedIsRefused(query: String, message: String) async {
        let response = await list.respond(to: query)
        #expect(response.status / 100 == 4 && response.message.hasPrefix(message), "\(response.message)")
    }

    @Test func aGroupsValueStaysText() async throws {
        rows.upsert(Order(id: 99, customer: "\"><script>/=%é"))
        let closed = HTMLTable().render(await list.respond(to: "group=customer"))
        let opened = await list.respond(to: try link("Open &quot;", in: closed))
        #expect(opened.ids == [99] && !HTMLTable().render(opened).description.contains("<script"))
        let key = try #require(opened.screen.rows[0].key.addingPercentEncoding(withAllowedCharacters: .alphanumerics))
        #expect(await list.respond(to: "group=customer&inRow=" + key).ids == [99])
    }

    @Test func openAPIHasTheGroups() {
        let document = list.openAPI(path: "/orders", title: "Orders")
        #expect(document.contains(#""status","status:count","status:-count""#) && !document.contains("shop:count"))
    }
}
