import ListKitWeb
import Testing

@Suite struct TableTests {
    func html(_ query: String, _ list: ListEndpoint = endpoint(), _ table: HTMLTable = HTMLTable()) async -> String {
        table.render(await list.respond(to: query)).description
    }

    @Test func itSaysWhereThePageLiesAndHowItIsSorted() async {
        let page = await html("sort=cents&limit=50&page=2", endpoint(1_234))
        #expect(page.contains("51–100 of 1,234") && page.contains(#"<span aria-current="page">2</span>"#))
        #expect(page.matches(of: /aria-label="Page (\d+)"/).map(\.1) == ["1", "3", "4", "25"])
        #expect(page.contains(#"aria-sort="ascending"><a href="?limit=50&amp;sort=-cents">Total</a>"#))
        #expect(page.matches(of: /aria-sort/).count == 1 && !page.contains("shop"))
    }

    @Test func theFormShowsTheCountsAndLosesNoPartOfTheQuery() async {
        let page = await html("filter[status]=paid&filter[cents][gte]=100&filter[cents][ne]=700&sort=-id&mine=1")
        #expect(page.contains(#"value="paid" checked> <bdi>paid</bdi> <span class="lk-count">6</span>"#))
        #expect(page.contains(#"name="filter[cents][gte]" value="100""#))
        let form = page.prefix(upTo: page.firstRange(of: "</form>")?.lowerBound ?? page.endIndex)
        let hidden = form.matches(of: /type="hidden" name="([^"]*)" value="([^"]*)"/).map { "\($0.1)=\($0.2)" }
        #expect(hidden == ["mine=1", "filter[cents][ne]=700", "sort=-id"])
    }

    @Test func actionsAreOfferedOnlyWithAToken() async {
        var list = endpoint()
        list.actions = [.selection("pay", title: "Pay") { (_: ListSelection<Order>) in }]
        #expect(await !html("", list).contains(#"method="post""#))
        let page = await html("", list, HTMLTable(token: "t"))
        #expect(page.contains(/<form method="post"[^>]*><input type="hidden" name="token" value="t">/))
        #expect(page.contains("All that match (23)") && page.matches(of: /name="key"/).count == 5)
    }

    @Test func rowsAndQueriesStayText() async {
        let rows = [Order(id: 1, customer: "\"><script>", assignee: "\"><script>")]
        let list = ListEndpoint(ListCollection(rows, schema: schema).source, secret: "s")
        let value = "%22%3E%3Cscript%3E"
        for name in ["q", "filter[assignee]", "filter[customer][contains]", "filter[id]", "sort", "mine", "done"] {
            let page = await html("\(name)=\(value)&\(value)=1", list)
            #expect(!page.contains("<script"), "\(name)")
        }
        #expect(await html("", list).contains("<bdi>&quot;&gt;&lt;script&gt;</bdi>"))
    }

    @Test func anErrorOffersAWayBackAndAHostDrawsItsOwnCells() async {
        #expect(await html("page=9&sort=id").contains(#"<a href="?sort=id">Back to the list</a>"#))
        #expect(await html("sort=x&mine=1").contains(#"<a href="?mine=1">Back to the list</a>"#))
        #expect(await html("q=nobody").contains("No matches"))
        let table = HTMLTable().presenting("id") { (order: Order) in #"<a href="/orders/\#(order.id)">Open</a>"# }
        #expect(await html("", endpoint(), table).contains(#"<a href="/orders/3">Open</a>"#))
    }

    @Test(arguments: ["javascript:go()", " JaVa\tScript:go()", "\njavascript:go()", "vbscript:go", "data:text/html,x"])
    func anInterpolatedURLThatWouldRunIsMadeHarmless(url: String) {
        let (start, end) = (String(url.prefix(4)), String(url.dropFirst(4)))
        let fragments: [HTMLFragment] = [
            #"<a href="\#(url)">"#, #"<a HREF = '\#(url)'>"#, #"<a href="\#(start)\#(end)">"#,
            #"<a title="\#(1)" href="\#(url)/x?a=\#(2)">"#, #"<iframe src="\#(url)">"#,
            #"<button formaction="\#(url)">"#,
        ]
        for fragment in fragments { #expect(fragment.description.contains(/["']about:invalid["']>$/), "\(fragment)") }
    }

    @Test func otherURLsAndOtherTextAreLeftAlone() {
        let script = "javascript:go()"
        let fragment: HTMLFragment =
            #"<a href="\#("https://example.com/?a=1")" title="\#(script)">\#(script)</a><a href="/find?q=\#(script)">"#
        #expect(
            fragment.description.matches(of: /javascript:go/).count == 3 && !fragment.description.contains("about:"))
    }

    @Test func aFlatListTellsAScreenReaderWhatIsSelected() {
        let service = ListService(orders(3), options: ListOptions(selectionMode: .multiple))
        service.select(ListID(Order.self, 2))
        let lines = HTMLRenderer().render(service.snapshot).description.split(separator: "\n")
        #expect(lines.filter { $0.contains(#"aria-label="Selected""#) }.map { $0.contains("Order:2") } == [true])
    }

    @Test func aParameterInALinkIsNotTakenForAnAttribute() {
        let fragment: HTMLFragment =
            #"<a href="/go?src=\#("javascript:a")" title="\#("b")">data=\#("javascript:c")</a>"#
        #expect(fragment.description == #"<a href="/go?src=javascript:a" title="b">data=javascript:c</a>"#)
    }

    @Test func theHostsTextClosureNeverGetsAValueThatAClientMadeUp() async {
        let schema = ListSchema<Order>([.field("id", \.id, [.faceted], text: { "No. \($0 * 2)" })])
        let list = ListEndpoint(ListCollection(orders(1), schema: schema).source, secret: "s")
        let page = await html("filter[id]=1&filter[id]=\(Int.max)", list)
        #expect(page.contains("<bdi>No. 2</bdi>") && page.contains("ID: No. 2, \(Int.max)"))
    }
}
