import Foundation
import ListKitTesting
import ListKitWeb
import Testing

@Suite(.timeLimit(.minutes(20))) struct PageTests {
    @Test func aScreenHasTheQueryItsCountsAndItsPlace() async throws {
        let query = "filter[status]=open&filter[status]=paid&filter[cents][gte]=300&q=&filter[id]=&sort=-cents&page=2"
        let response = try await endpoint().respond(to: query).adding(meta: ["currency": "EUR"])
        let screen = response.screen
        #expect(response.ids == [6, 15, 4, 13, 3] && screen.total == 10 && screen.offset == 0 && screen.query == nil)
        #expect([screen.page?.size, screen.page?.offset, screen.page?.number, screen.page?.count] == [5, 5, 2, 2])
        #expect(screen.filters == [ListFilter("cents", .gte, ["300"]), ListFilter("status", .in, ["open", "paid"])])
        #expect(screen.sort == ["-cents"] && screen.facets["status"]?.summary == "open 5, paid 5, refunded 5")
        #expect(screen.fields.map(\.name) == ["id", "customer", "status", "cents", "assignee"])
        #expect(try screen.meta(as: [String: String].self) == ["currency": "EUR"] && !response.body.contains("shop"))
        #expect(try JSONDecoder().decode(ListScreen.self, from: Data(response.body.utf8)) == screen)
        #expect(response.headers["Link"]?.matches(of: /rel="(\w+)"/).map(\.1) == ["prev", "first", "last"])
    }

    @Test(arguments: [1, 4, 5, 10, 23]) func linksAndNumbersLeadToTheSamePages(count: Int) async throws {
        let list = endpoint(count)
        let query = "sort=-assignee,cents&filter[cents][lt]=5000&mine=a%26b"
        let all = await list.respond(to: query + "&limit=100").ids
        let pages = stride(from: 0, to: count, by: 5).map { Array(all[$0...].prefix(5)) }
        func walk(from link: String?, _ way: KeyPath<ListScreen.Neighbours, String?>) async -> [[Int]] {
            guard let link else { return [] }
            let response = await list.respond(to: link)
            let place = response.screen.page
            #expect(link.contains("mine=a%26b") && response.screen.total == count && place?.count == pages.count)
            #expect(
                place?.offset == all.firstIndex(of: response.ids[0]) && place?.number == (place?.offset ?? 0) / 5 + 1)
            return [response.ids] + (await walk(from: response.screen.links?[keyPath: way], way))
        }
        #expect(await walk(from: query, \.next) == pages)
        #expect(await walk(from: list.respond(to: query).screen.links?.last, \.previous) == pages.reversed())
        for number in 1...pages.count {
            #expect(await walk(from: query + "&page=\(number)", \.next) == Array(pages[(number - 1)...]))
        }
    }

    @Test func everyLinkKeepsTheSearchText() async {
        let list = endpoint(40)
        let second = await list.respond(to: list.respond(to: "q=grace&limit=3").screen.links?.next)
        var pages: [[Int]] = []
        for way in [\ListScreen.Neighbours.first, \.previous, \.next, \.last] {
            pages.append(await list.respond(to: second.screen.links?[keyPath: way]).ids)
        }
        #expect(second.ids == [20, 25, 30] && pages == [[5, 10, 15], [5, 10, 15], [35, 40], [35, 40]])
    }

    @Test func onlyTheFirstPageOfAWalkIsCounted() async {
        let rows = collection(12)
        let list = ListEndpoint(rows.source, secret: "s")
        let first = await list.respond(to: "")
        rows.upsert(Order(id: 13))
        let second = await list.respond(to: first.screen.links?.next)
        #expect(second.screen.total == 12 && second.screen.facets.isEmpty && !first.screen.facets.isEmpty)
        #expect(await list.respond(to: second.screen.links?.next).screen.total == 13)
    }

    @Test(arguments: [
        (
            "filter[nope]=1",
            "filter[nope] names no field that can be filtered. Use one of: id, customer, status, cents,"
        ),
        (
            "filter[shop]=70",
            "filter[shop] names no field that can be filtered. Use one of: id, customer, status, cents,"
        ),
        (
            "sort=shop",
            "sort names “shop”, which cannot be sorted by. Use one of: id, customer, status, cents, assignee"
        ),
        ("sort=id,-id", "sort names id twice"),
        ("sort=id,cents,status,customer,assignee", "sort takes at most 4 fields"),
        ("filter[cents][like]=1", "filter[cents][like] has an operator that this field lacks. Use one of: in, ne, gt,"),
        ("filter[cents][contains]=1", "filter[cents][contains] has an operator that this field lacks."),
        ("filter[cents]=many", "filter[cents] must be a whole number that the field can hold, not “many”"),
        ("filter[status]=lost", "filter[status] must be one of open, paid, refunded, not “lost”"),
        ("filter[cents][gt]=1&filter[cents][gt]=2", "filter[cents][gt] takes one value"),
        ("filter[customer]=a%00", "filter[customer] holds a NUL character"),
        ("filter[customer]=%FF", "filter[customer] is not percent-encoded UTF-8"),
        ("filter[a][b][c]=1", "filter[a][b][c] must be filter[field] or filter[field][operator]"),
        ("filter=1", "filter must be filter[field]"),
        ("q=a%00", "q holds a NUL character"),
        ("q=" + String(repeating: "a+", count: 17), "q takes at most 16 words"),
        ("q=" + String(repeating: "a", count: 1_001), "q is over 1000 bytes long"),
        ((0...100).map { "filter[id]=\($0)" }.joined(separator: "&"), "filter[id] is over the limit of 100 values"),
        ("page=0", "page must be a whole number from 1 up"),
        ("page=1&cursor=a", "page or cursor, but not both"),
    ])
    func aBadParameterIsNamedWithWhatIsAllowed(query: String, message: String) async {
        let response = await endpoint().respond(to: query)
        #expect(response.status == 400 && response.screen.error?.code == "invalidParameter")
        #expect(response.message.contains("parameter " + message))
    }

    @Test func theLimitOnValuesCountsAllFiltersTogether() async {
        let ids = (1...99).map { "filter[id]=\($0)&" }.joined()
        #expect(await endpoint().respond(to: ids + "filter[cents]=100").status == 200)
        let response = await endpoint().respond(to: ids + "filter[cents]=100&filter[cents]=200")
        #expect(response.status == 400 && response.message.contains("filter[cents] is over the limit of 100 values"))
    }

    @Test func aThousandFiltersAndPagesPastTheEndOrTooDeepAreRefused() async {
        var list = endpoint()
        let many = (0..<1_000).map { "filter[id]=\($0)" }.joined(separator: "&")
        #expect(await list.respond(to: many).status == 414)
        for page in ["6", "99999999999999999999999"] {
            let response = await list.respond(to: "page=" + page)
            #expect(response.status == 404 && response.message.hasSuffix("past the last page, which is 5."))
        }
        list.maximumOffset = 5
        #expect(await list.respond(to: "page=3").message.contains("over the limit of 5 rows deep"))
        #expect(await list.respond(to: "page=4").ids == [16, 17, 18, 19, 20])
        #expect(await list.respond(to: "page=1&q=nobody").screen.emptyReason == "noMatches")
    }

    @Test func withNoCountsThereIsNoPageCountAndTheEndIsStillFound() async {
        let list = ListEndpoint(.queries(schema, pageSize: 5) { $0.page(among: orders(7)) }, secret: "s")
        let first = await list.respond(to: "")
        #expect(first.screen.total == nil && first.screen.page?.count == nil)
        #expect(await list.respond(to: first.screen.links?.last).ids == [3, 4, 5, 6, 7])
        #expect(await list.respond(to: "page=2").screen.total == 7)
        #expect(await list.respond(to: "page=3").status == 404)
        #expect(await list.respond(to: "page=99999999999999999999").status == 400)
    }

    @Test func aCursorOpensOnlyUnderItsQueryItsScopeAndASecretThatIsStillAccepted() async throws {
        let source = collection(12).source
        let first = await ListEndpoint(source, secret: "old").respond(to: "sort=cents", scope: "ada")
        let cursor = "&cursor=" + (try #require(first.screen.cursors?.next))
        var list = ListEndpoint(source, secret: "new")
        #expect(await list.respond(to: "sort=cents" + cursor, scope: "ada").status == 400)
        list.formerSecrets = ["old"]
        let second = await list.respond(to: "sort=cents" + cursor, scope: "ada")
        #expect(second.ids == [3, 4, 5, 6, 7])
        let onward = second.screen.links?.next
        #expect(await ListEndpoint(source, secret: "new").respond(to: onward, scope: "ada").status == 200)
        for other in ["sort=-cents", "sort=cents&q=a", "sort=cents&filter[id][gt]=0"] {
            #expect(await list.respond(to: other + cursor, scope: "ada").screen.error?.code == "invalidCursor")
        }
        #expect(await list.respond(to: "sort=cents" + cursor, scope: "eve").status == 400)
    }

    @Test func rowsWithVeryLongSortKeysStillHaveLinksThatWork() async {
        let rows = (1...3).map { Order(id: $0, customer: String(repeating: "x", count: 9_000)) }
        let list = ListEndpoint(ListCollection(rows, schema: schema, pageSize: 1).source, secret: "s")
        let second = await list.respond(to: list.respond(to: "sort=customer").screen.links?.next)
        #expect(second.ids == [2])
        #expect(await list.respond(to: second.screen.links?.previous).ids == [1])
    }

    @Test func theirLinksKeepTheirPlaceWhileOthersWrite() async throws {
        let long = String(repeating: "x", count: 9_000)
        let rows = ListCollection((1...9).map { Order(id: $0, customer: long + "\($0)") }, schema: schema, pageSize: 4)
        let list = ListEndpoint(rows.source, secret: "s")
        let next = try #require(await list.respond(to: "sort=customer").screen.links?.next)
        let service = ListService(source: rows.source)
        await service.load(schema.all.sorted(by: \.customer))
        #expect(next.utf8.count < 500)

        rows.remove(id: 1)
        rows.upsert(Order(id: 4, customer: "z"))
        #expect(await list.respond(to: next).ids == [5, 6, 7, 8])
        for id in [2, 3] { rows.remove(id: id) }
        #expect(await list.respond(to: next).screen.error?.code == "invalidCursor")
        await service.loadMore()
        // Once its feed has emptied it, the list may have loaded a page by itself already.
        #expect(service.snapshot.ids.starts(with: [5, 6, 7, 8]), "A list has its cursors whole.")
    }

    @Test func aSourceOfTheHostsOwnSeesWhereItsPageStarts() async {
        let seen = Locked([[String?]?]())
        let source = ListSource.queries(schema, pageSize: 2) { request in
            seen.withLock { $0.append(request.boundary) }
            return request.page(Array(orders(9).prefix(request.limit)))
        }
        let list = ListService(source: source)
        await list.load(schema.all.sorted(by: \.cents).thenSorted(by: \.status))
        await list.loadMore()
        #expect(seen.withLock { Array($0.prefix(2)) } == [nil, ["200", "refunded", "2"]])
    }

    @Test func anEndpointWithASchemaNeedsASecret() async {
        let response = await ListEndpoint(collection(1).source).respond(to: "")
        #expect(response.status == 500 && response.failure?.message == "An endpoint with a schema needs a secret.")
    }

    @Test func withNoSchemaTheNewParametersStayTheHostsOwn() async {
        let list = ListEndpoint(.canned(orders(4), pageSize: 2))
        let response = await list.respond(to: "sort=x&page=y&filter%5Bz%5D=1")
        #expect(response.status == 200 && response.screen.page == nil)
        #expect(response.screen.links?.next?.hasPrefix("?sort=x&page=y&filter%5Bz%5D=1&cursor=") == true)
    }

    @Test func aSourceThatHangsIsA504AndTheHookHearsOfEachRequest() async throws {
        let clock = ManualClock()
        let script = ScriptedSource<Int>()
        let options = ListOptions(loading: ListLoadPolicy(timeout: .seconds(3)), clock: clock)
        let reports = Locked<[String]>([])
        var list = ListEndpoint(script.source, options: options)
        list.onRequest = { report in
            reports.withLock { $0.append("\(report.kind) \(report.queryString) \(report.status) \(report.duration)") }
        }
        let response = clock.task { [list] in await list.respond(to: "q=a") }
        let request = try await script.nextRequest()
        await clock.advance(by: .seconds(3))
        #expect(await response.value.status == 504 && request.isCancelled)
        _ = await list.respond(to: "limit=0")
        #expect(reports.withLock { $0 } == ["page q=a 504 3.0 seconds", "page limit=0 400 0.0 seconds"])
    }

    @Test func aHostsOwnRefusalKeepsItsStatusAndMessage() async {
        let refusal = ListRequestError(.init(name: "notYourShop", status: 403), "This shop is not yours.")
        let response = await ListEndpoint(.queries(schema) { _ in throw refusal }, secret: "s").respond(to: "")
        #expect(response.status == 403 && response.screen.error?.code == "notYourShop")
        #expect(response.message == "This shop is not yours.")
    }
}
