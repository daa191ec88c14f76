import ListKitTesting
import ListKitWeb
import TestSupport
import Testing

/// Pages of ten that ignore the query.
func plain(_ rows: [Order], asked: @escaping @Sendable (PageRequest<Int>) -> Void = { _ in }) -> ListSource {
    .pages { (request: PageRequest<Int>) in
        asked(request)
        let start = request.cursor ?? 0
        return ListPage(
            rows[start...].prefix(10), next: start + 10 < rows.count ? start + 10 : nil,
            previous: start > 0 ? start - 10 : nil, totalCount: rows.count)
    }
}

private let endless = ListSource.pages { (request: PageRequest<Int>) in
    ListPage((0..<10).map { Order(id: (request.cursor ?? 0) + $0) }, next: (request.cursor ?? 0) + 10)
}

extension ListService {
    fileprivate func everyID() async -> [Int] {
        while snapshot.loading.hasMore, snapshot.loading.failure == nil { await loadMore() }
        return snapshot.ids
    }
}

/// What a source does not answer of a query, its list does.
@Suite(.timeLimit(.minutes(20))) struct AnsweringTests {
    @Test(arguments: seeds(short: 10, long: 60)) func everyKindOfSourceGivesWhatACollectionDoes(seed: Int) async throws
    {
        var random = SeededGenerator(seed)
        let rows = orders(random.int(1...250))
        let words = ["status:open", "cents>600", "no:assignee", "grace", "id>190", "id:7", "-status:paid"]
        let text = words.shuffled(using: &random).prefix(random.below(4)).joined(separator: " ")
        let query = try schema.query(text, sort: random.one(of: ["", "", "-cents", "customer,status", "-id"]))
        let whole = ListCollection(rows, schema: schema, pageSize: 7).source
        let partial = ListSource.pages { (request: PageRequest<ListCursor>) in
            #expect(request.parameters(as: ListQuery<Order>.self)?.filters.allSatisfy { $0.field == "status" } == true)
            return try await whole.page(for: request)
        }
        let sources: [ListSource] = [
            .all { rows }, plain(rows), plain(rows).sharingRequests(),
            .offsets(pageSize: 9) { Array(rows.dropFirst($0.offset).prefix($0.limit)) },
            .countedOffsets(pageSize: 9) { (Array(rows.dropFirst($0.offset).prefix($0.limit)), rows.count) },
            .stream { AsyncStream<[Order]> { $0.yield(rows) } },
            partial.answering([.filters(on: "status"), .sort(by: "cents")]),
        ]
        let model = ListService(source: whole)
        await model.load(query)
        let expected = await model.everyID()
        for (index, source) in sources.enumerated() {
            let list = ListService(source: source)
            await list.load(query)
            let place: Comment = "seed \(seed), source \(index): \(text) \(query.sort)"
            #expect([nil, expected.count].contains(list.snapshot.loading.totalCount), place)
            #expect(await list.everyID() == expected, place)
            #expect(list.snapshot.emptyReason == model.snapshot.emptyReason, place)
        }
    }

    @Test func aFilterReadsOnlyAsFarAsItsPageNeeds() async throws {
        let count = Locked(0)
        let list = ListService(source: plain(orders(1_000)) { _ in count.withLock { $0 += 1 } })
        await list.load(try schema.query("status:open"))
        #expect(list.snapshot.ids == (1...10).map { $0 * 3 })
        #expect(count.withLock { $0 } == 3)
        await list.load(try schema.query("id:705"))
        #expect(list.snapshot.ids == [705])
    }

    @Test func aSortReadsBothWaysFromASourceThatStartsInTheMiddle() async throws {
        let rows = orders(9)
        let source = ListSource.pages { (request: PageRequest<Int>) in
            let start = request.cursor ?? 3
            return ListPage(
                rows[start..<start + 3], next: start < 6 ? start + 3 : nil, previous: start > 0 ? start - 3 : nil)
        }
        let list = ListService(source: source)
        await list.load(try schema.query("", sort: "-cents"))
        #expect(list.snapshot.ids == (1...9).reversed())
    }

    @Test func theSchemasOwnOrderIsAnswered() async {
        let newest = ListSchema<Order>([.field("id", \.id)], sort: "-id")
        let list = ListService(source: plain(orders(35)))
        await list.load(newest.all)
        #expect(list.snapshot.ids == (1...35).reversed())
        await list.refresh(from: 20)
        #expect(list.snapshot.ids == (1...35).reversed())
    }

    @Test func aSourceThatIsInThatOrderIsReadWholeOnlyForAnother() async {
        let oldest = ListSchema<Order>([.field("id", \.id)], sort: "id")
        let list = ListService(source: plain(orders(35)).answering([.defaultSort]))
        await list.load(oldest.all)
        #expect(list.snapshot.ids == Array(1...10))
        await list.load(oldest.all.sorted(by: \.id, descending: true))
        #expect(list.snapshot.ids == (1...35).reversed())
    }

    @Test func aTextIsMatchedByTheListIfTheSourceTakesNone() async {
        let options = ListOptions(loading: ListLoadPolicy(debounce: .zero)).describing(
            Order.self, title: { $0.customer })
        let rows = orders(12)
        for list in [ListService(source: plain(rows), options: options), ListService(rows, options: options)] {
            list.query("HOPP")
            await list.settled()
            #expect(await list.everyID() == [5, 10])
        }
        let page = await ListEndpoint(plain(rows), secret: "s", options: options).respond(to: "q=hopp")
        #expect(page.ids == [5, 10])
    }

    @Test func aRequestForChildrenHasItsOwnTextAnswered() async {
        struct Shop: Identifiable { let id: Int }
        let options = ListOptions().describing(Order.self, title: { $0.customer })
        for children in [plain(orders(12)), collection(12).source] {
            let shops = ListSource.all { [Shop(id: 1)] }.withChildren(where: { (_: Shop) in true }, from: children)
            let request = PageRequest<ListCursor>(query: "hopp", parent: AnyListItem(item: Shop(id: 1)))
            #expect(await shops.snapshot(for: request, options: options).ids == [5, 10])
        }
    }

    @Test func aSourceThatReadsTheQueryIsTakenAtItsWord() async throws {
        let text = ListService(source: plain(orders(12)) { _ = $0.query })
        await text.load(try schema.query("stemmed id>8"))
        #expect(await text.everyID() == [9, 10, 11, 12])
        let whole = ListService(source: plain(orders(3)) { _ = $0.parameters(as: ListQuery<Order>.self) })
        await whole.load(try schema.query("stemmed id>8", sort: "-id"))
        #expect(whole.snapshot.ids == [1, 2, 3])
    }

    @Test func soIsOneThatKeepsTheTextInItsCursorsOnAServerThatHasJustStarted() async {
        func endpoint() -> ListEndpoint {
            ListEndpoint(plain(orders(12)) { if $0.cursor == nil { _ = $0.query } }, secret: "s")
        }
        let first = await endpoint().respond(to: "q=stemmed")
        #expect(await endpoint().respond(to: first.screen.links?.next).ids == [11, 12])
    }

    @Test(arguments: [("id<0", ""), ("", "-cents")]) func aSourceWithNoEndStopsAtTheLimit(text: String, sort: String)
        async throws
    {
        let list = ListService(source: endless, options: ListOptions(loading: ListLoadPolicy(readLimit: 40)))
        let updates = list.updates.record()
        await list.load(try schema.query(text, sort: sort))
        #expect(updates.values.compactMap(\.snapshot.loading.progress?.rowsRead) == [10, 20, 30])
        #expect(list.snapshot.listState.error?.code == "readLimit")
        #expect(list.snapshot.listState.error?.message.contains("more than the 40 rows") == true)
        #expect(list.snapshot.loading.progress == nil)
    }

    @Test func aTotalPastTheLimitIsRefusedAtOnceAndALoopIsNoticed() async throws {
        let count = Locked(0)
        let options = ListOptions(loading: ListLoadPolicy(readLimit: 40))
        let long = ListService(source: plain(orders(41)) { _ in count.withLock { $0 += 1 } }, options: options)
        await long.load(schema.all.sorted(by: \.cents))
        #expect(long.snapshot.listState.error?.code == "readLimit")
        #expect(count.withLock { $0 } == 1)
        let looping = ListService(source: .pages { (_: PageRequest<Int>) in ListPage([Order(id: 1)], next: 1) })
        await looping.load(try schema.query("id:2"))
        #expect(looping.snapshot.listState.error?.code == "repeatedCursor")
    }

    @Test func eachPageHasTheWholeTimeoutAndANewerQueryStopsTheReading() async throws {
        let (clock, script) = (ManualClock(), ScriptedSource<Int>())
        let options = ListOptions(loading: ListLoadPolicy(timeout: .seconds(5)), clock: clock)
        let list = ListService(source: script.source.answering([]), options: options)
        _ = list.sort(by: "-id", of: schema.erased)
        for page in 1...3 {
            await clock.advance(by: .seconds(4))
            try await script.nextRequest().answer([Order(id: page)], next: page, totalCount: 9)
        }
        #expect(list.snapshot.loading.progress.map { [$0.rowsRead, $0.totalCount] } == [3, 9])
        let fourth = try await script.nextRequest()
        list.send(.sort(by: ""))
        #expect(fourth.isCancelled)
        #expect(list.snapshot.loading.progress == nil)
    }

    @Test func aRemovalSkipsNoRowOfOffsets() async throws {
        let rows = Locked(orders(90))
        let list = ListService.timeless(
            source: .offsets(pageSize: 10) { page in
                rows.withLock { Array($0.dropFirst(page.offset).prefix(page.limit)) }
            })
        await list.load(try schema.query("status:paid"))
        rows.withLock { $0.removeAll { $0.id == 4 } }
        list.removeItems(ids: [ListID(Order.self, 4)])
        #expect(await list.everyID() == stride(from: 1, through: 90, by: 3).filter { $0 != 4 })
    }

    @Test(arguments: [ListPlacement<Order>.nowhere, .first, .last, .sorted { $0.id < $1.id }])
    func aFeedsRowsFollowTheQuery(placement: ListPlacement<Order>) async throws {
        let (rows, feed) = (Locked(orders(6)), ListFeed<Order>())
        let source = ListSource.all { rows.withLock { $0 } }
            .following(feed, where: { _ in true }, newRows: placement)
        let list = ListService(source: source)
        func write(_ order: Order) async -> [Int] {
            rows.withLock { $0 = ($0.filter { $0.id != order.id } + [order]).sorted { $0.id < $1.id } }
            feed.upsert(order)
            await list.settled()
            return list.snapshot.ids
        }
        await list.load(try schema.query("status:open"))
        #expect(await write(Order(id: 3, status: .paid)) == [6])
        await list.load(try schema.query("status:open", sort: "-cents"))
        #expect(await write(Order(id: 9, cents: 700)) == [9, 6])
        #expect(await write(Order(id: 6, cents: 800)) == [6, 9])
        await list.load(try schema.query("grace"))
        #expect(await write(Order(id: 5, customer: "Bob")) == [])
    }

    @Test func aLazyParentStaysForAMatchBeneathItAndStaysClosed() async throws {
        let isParent: @Sendable (Order) -> Bool = { $0.id < 100 }
        let source = ListSource.children(where: isParent) { parent in
            (1...2).map { Order(id: (parent?.id ?? 0) * 10 + $0) }
        }
        let list = ListService(source: source)
        await list.load(try schema.query("id:212"))
        #expect(list.snapshot.ids == [2])
        list.expandAll()
        await list.settled()
        #expect(list.snapshot.ids == [2, 21, 212])
    }

    @Test func childrenOfAnotherTypeAreLeftAsTheyAreAndNotReadForEachParent() async throws {
        struct Line: Identifiable { let id: Int }
        let count = Locked(0)
        let lines = ListSource.pages { (_: PageRequest<Int>) in
            count.withLock { $0 += 1 }
            return ListPage([Line(id: 2), Line(id: 1)])
        }
        let list = ListService(source: plain(orders(9)).withChildren(where: { (_: Order) in true }, from: lines))
        await list.load(try schema.query("grace status:refunded", sort: "cents"))
        #expect(count.withLock { $0 } == 1)
        list.expandAll()
        await list.settled()
        #expect(list.snapshot.rows.map(\.key) == ["Order:5", "Line:2", "Line:1"])
    }

    @Test func norAreTheySearchedByASourceThatTakesAText() async throws {
        struct Line: ListItem {
            let id: Int
            let title: String
        }
        let lines = ListSource.canned((1...3).map { Line(id: $0, title: "Tea") }, pageSize: 2)
        let list = ListService(source: collection(5).source.withChildren(where: { (_: Order) in true }, from: lines))
        await list.load(try schema.query("grace"))
        list.expandAll()
        await list.settled()
        #expect(list.snapshot.rows.map(\.key) == ["Order:5", "Line:1", "Line:2", "Line:3"])
    }

    @Test func aMatchOpensToAllBeneathItAndAFolderThatFailsStays() async {
        let isParent: @Sendable (Order) -> Bool = { $0.id < 100 }
        let source = ListSource.children(where: isParent) { parent in
            guard parent?.id != 2 else { throw SimulatedError() }
            return (1...(parent == nil ? 3 : 1)).map {
                Order(id: (parent?.id ?? 0) * 10 + $0, customer: parent == nil && $0 == 1 ? "Grace" : "Ada")
            }
        }
        let list = ListService(source: source)
        await list.load(schema.all.matching("grace"))
        list.expandAll()
        await list.settled()
        #expect(list.snapshot.ids == [1, 11, 111, 2])
    }

    @Test func aClientsSmallLimitIsNotTheSizeOfWhatIsRead() async {
        let count = Locked(0)
        let source = ListSource.offsets(pageSize: 50) { page in
            count.withLock { $0 += 1 }
            return (0..<page.limit).map { Order(id: page.offset + $0) }
        }
        let endpoint = ListEndpoint(source, secret: "s", options: ListOptions(loading: ListLoadPolicy(readLimit: 500)))
        #expect(
            await endpoint.respond(to: "q=zz&limit=1").message
                == "This query needs more than the 500 rows that a list reads.")
        #expect(count.withLock { $0 } == 11)
        var link: String? = "q=77&limit=2"
        var found: [Int] = []
        for _ in 0..<3 {
            let page = await endpoint.respond(to: link)
            (found, link) = (found + page.ids, page.screen.links?.next)
        }
        #expect(found == [77, 177, 277, 377, 477, 577])
    }

    @Test func whatASourceReadsOnOneTabSaysNothingOfAnother() async {
        let list = ListService(source: plain(orders(10)) { if $0.parameters(as: Bool.self) == true { _ = $0.query } })
        await list.load(true)
        await list.load(schema.all.matching("grace"))
        #expect(list.snapshot.ids.count == 10)
        await list.load(false)
        #expect(list.snapshot.ids == [5, 10])
    }

    @Test func aSourceThatSendsTheQueryOnIsToldTheSchemasOrder() async {
        let (newest, sort) = (ListSchema<Order>([.field("id", \.id)], sort: "-id"), Locked<[String]?>(nil))
        let source = plain(orders(1)) { request in
            sort.withLock { $0 = request.parameters(as: ListQuery<Order>.self)?.sort }
        }
        await ListService(source: source).load(newest.all)
        #expect(sort.withLock { $0 } == ["-id"])
    }

    @Test func theRemovalOfARowThatWasPassedOverSkipsNone() async throws {
        let (rows, feed) = (Locked(orders(90)), ListFeed<Order>())
        let source = ListSource.offsets(pageSize: 10) { page in
            rows.withLock { Array($0.dropFirst(page.offset).prefix(page.limit)) }
        }
        let list = ListService.timeless(source: source.following(feed))
        await list.load(try schema.query("status:paid"))
        rows.withLock { $0.removeAll { $0.id == 2 } }
        feed.remove(id: 2)
        await list.settled()
        #expect(await list.everyID() == Array(stride(from: 1, through: 90, by: 3)))
    }

    @Test func noTextFindsAHiddenID() async {
        let list = ListService([Order(id: 4711)])
        await list.load(ListSchema<Order>([.field("id", \.id, [.hidden])]).all)
        list.search("471")
        #expect(list.snapshot.ids == [])
        list.search("")
        list.query("471")
        #expect(list.snapshot.ids == [])
    }
}
