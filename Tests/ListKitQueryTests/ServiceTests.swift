import Foundation
import ListKitTesting
import ListKitWeb
import Testing

@Suite(.timeLimit(.minutes(20))) struct ServiceTests {
    enum Scope: Hashable { case local, everyone }

    let paid = schema.all.filter(\.status, in: [.paid])

    @Test func aListPagesAQueryAndCountsItOnce() async {
        let counted = Locked(0)
        let rows = collection(23).source
        let source = ListSource.queries(schema, pageSize: 5) { request in
            request.page(among: orders(23))
        } counts: { _ in
            counted.withLock { $0 += 1 }
            return [ListCount(count: 23), ListCount(field: "shop", value: "70", count: 1)]
        }
        let own = ListService(source: source)
        await own.refresh()
        await own.loadMore()
        #expect(own.snapshot.ids == Array(1...10) && own.snapshot.loading.totalCount == 23)
        #expect(counted.withLock { $0 } == 1 && own.snapshot.facets["shop"] == nil)

        let service = ListService(source: rows)
        await service.load(paid.sorted(by: \.cents, descending: true))
        await service.loadMore()
        #expect(service.snapshot.ids == [19, 7, 16, 4, 13, 22, 1, 10] && service.snapshot.loading.totalCount == 8)
        #expect(service.snapshot.facets["status"]?.summary == "open 7, paid 8, refunded 8")
        #expect(service.snapshot.query(of: Order.self)?.sort == ["-cents"])
    }

    @Test func theNewestParametersWinAndOldRowsNeverPassForTheirAnswer() async throws {
        let script = ScriptedSource<Int>()
        let service = ListService(source: script.source)
        let first = Task { await service.load(Scope.local) }
        let old = try await script.nextRequest()
        let second = Task { await service.load(Scope.everyone) }
        let new = try await script.nextRequest()
        #expect(old.parameters(as: Scope.self) == .local && new.parameters(as: Int.self) == nil)
        try await new.answer([Order(id: 2)], next: 1)
        await second.value
        #expect(old.isCancelled)
        try await old.answer([Order(id: 1)])
        await first.value
        #expect(service.snapshot.ids == [2] && service.snapshot.parameters(as: Scope.self) == .everyone)

        service.send(.loadMore())
        #expect(try await script.nextRequest().parameters(as: Scope.self) == .everyone)
        let third = Task { await service.load(Scope.local) }
        try await script.nextRequest().fail()
        await third.value
        #expect(service.listState.error != nil)
    }

    @Test func aQueryAndParametersKeepEachOther() async {
        let service = ListService(
            source: .queries(schema) { request in
                let isLocal = request.parameters(as: Scope.self) == .local
                return request.page([Order(id: request.query.filters.count + (isLocal ? 10 : 0))])
            })
        await service.load(Scope.local)
        await service.load(paid)
        #expect(service.snapshot.ids == [11])
        await service.load(Scope.everyone)
        await service.refresh(query: "ada")
        #expect(service.snapshot.ids == [1] && service.snapshot.query(of: Order.self) == paid.matching("ada"))
    }

    @Test(arguments: [true, false]) func emptyIsNoMatchesUnderAFilterAndNoDataUnderTheHostsOwnTerms(hasSource: Bool)
        async
    {
        let service = hasSource ? ListService(source: collection(2).source) : ListService(orders(2))
        await service.load(Scope.local)
        await service.load(schema.all.filter(\.shop, in: [1]))
        #expect(service.snapshot.emptyReason == .noData)
        await service.load(schema.all.filter(\.status, in: [.open]))
        #expect(service.snapshot.emptyReason == .noMatches)
    }

    @Test func withNoSourceAQueryFiltersAndSortsInPlaceAsRowsChange() async {
        let service = ListService(orders(9).reversed())
        await service.load(paid)
        #expect(service.snapshot.ids == [7, 4, 1])
        await service.load(paid.sorted(by: \.cents))
        service.of(Order.self).update(9) { $0.status = .paid }
        service.of(Order.self).update(4) { $0.status = .open }
        service.append(Order(id: 20, status: .paid, cents: 200))
        #expect(service.snapshot.ids == [1, 20, 7, 9])
        service.filter(Order.self) { $0.id > 1 }
        #expect(service.snapshot.ids == [20, 7, 9])
        service.clearFilter()
        service.query("grace")
        #expect(service.snapshot.emptyReason == .noMatches)
        await service.load(schema.all)
        #expect(service.snapshot.ids == [9, 8, 7, 6, 5, 4, 3, 2, 1, 20])
    }

    @Test(arguments: [true, false]) func actionsChangeTheQueryButNotTheHostsOwnTerms(hasSource: Bool) async throws {
        let service = hasSource ? ListService(source: collection(12, pageSize: 12).source) : ListService(orders(12))
        await service.load(schema.all.filter(\.shop, in: [70]))
        func ids(after action: ListAction) async throws -> [Int] {
            try service.send(json: encoded(action).utf8, allowing: ListAction.Kind.querying)
            await service.settled()
            return service.snapshot.ids
        }
        #expect(try await ids(after: .filter("status", .in, ["open", "paid"])) == [4, 6, 10, 12])
        #expect(try await ids(after: .filter("cents", .gt, ["0"])) == [4, 6, 12])
        #expect(try await ids(after: .sort(by: "-cents")) == [6, 4, 12])
        #expect(try await ids(after: .filter("status", .in, [])) == [8, 6, 4, 12, 2])
        #expect(try await ids(after: .clearFilters) == [8, 6, 4, 12, 2, 10])
        for action in [ListAction.filter("shop", .in, []), .filter("shop", .in, ["71"]), .sort(by: "shop")] {
            let error = await #expect(throws: ListRequestError.self) { try await ids(after: action) }
            #expect(error?.status == 400 && error?.description.contains("Use one of: id, customer") == true)
        }
        let error = #expect(throws: ListRequestError.self) { try service.send(json: #"{"kind":"clearFilters"}"#.utf8) }
        #expect(error?.code == .forbiddenAction)
    }

    @Test func aSavedViewHoldsTheReadersQueryAndNothingOfTheHosts() async throws {
        let source = collection(12, pageSize: 12).source
        let service = ListService(source: source)
        await service.load(Scope.local)
        await service.load(paid.filter(\.shop, in: [70]).sorted(by: \.cents).matching("a"))
        service.send(.focus(ListID(Order.self, 4)))
        let saved = try encoded(service.snapshot.viewState)
        #expect(saved.contains(#""filters":[{"field":"status","op":"in","values":["paid"]}]"#))
        for text in [saved, ListScreen(service.snapshot).json] {
            #expect(!text.contains("shop") && !text.contains("local") && !text.contains("70"))
        }

        let other = ListService(source: source)
        await other.load(schema.all.filter(\.shop, in: [70]).filter(\.cents, in: ...0))
        try other.restore(json: saved.utf8)
        await other.settled()
        #expect(other.snapshot.ids == [10, 4] && other.snapshot.viewState == service.snapshot.viewState)
    }

    @Test func theHostsOrderByAHiddenFieldIsInNoViewAndNoScreen() async throws {
        let service = ListService(source: collection(4).source)
        await service.load(schema.all.sorted(by: \.shop).thenSorted(by: \.cents))
        #expect(service.snapshot.ids == [2, 4, 1, 3])
        for text in [try encoded(service.snapshot.viewState), ListScreen(service.snapshot).json] {
            #expect(!text.contains("shop"))
        }
    }

    @Test func aSavedViewCannotReachAHiddenField() async throws {
        let service = ListService(source: collection(4).source)
        let recorder = ListRecorder(service)
        var view = ListViewState()
        view.filters = [ListFilter("shop", .in, ["70"]), ListFilter("status", .in, ["paid"])]
        let error = #expect(throws: ListRequestError.self) { try service.restore(json: try encoded(view).utf8) }
        #expect(error?.code == .invalidParameter)
        service.restore(view)
        await service.settled()
        #expect(service.snapshot.ids == [1, 4])
        try recorder.expect(diagnostics: [.invalidQuery])
    }

    @Test func aScreenSaysWhenASortCoversOnlyTheLoadedRows() async {
        let service = ListService(source: collection(7).source)
        await service.load(schema.all.sorted(by: \.cents))
        #expect(!ListScreen(service.snapshot).sortsLoadedRowsOnly)
        service.sortByTitle()
        #expect(ListScreen(service.snapshot).sortsLoadedRowsOnly)
        await service.loadMore()
        #expect(!ListScreen(service.snapshot).sortsLoadedRowsOnly)
    }

    @Test func aHostReadsTheRowThatAnActionNames() throws {
        let service = ListService(orders(3))
        let action = try service.send(json: #"{"kind":"activate","key":"Order:2"}"#.utf8)
        #expect(service.snapshot.row(namedBy: action)?.item.as(Order.self) == orders(3)[1])
        #expect(schema.id(forKey: "Order:2") == 2 && schema.id(forKey: "Order:x") == nil)
    }

    @Test(arguments: [true, false]) func aQueryOfAnotherSchemaBringsItsFieldsAndItsOrder(hasSource: Bool) async {
        let service = hasSource ? ListService(source: collection(3).source) : ListService(orders(3))
        await service.load(schema.all)
        await service.load(ListSchema<Order>([.field("id", \.id)], sort: "-id").all)
        #expect(service.snapshot.ids == [3, 2, 1] && !ListScreen(service.snapshot).json.contains("Ada"))
        #expect(service.send(.filter("cents", .in, ["100"]))?.kind == .invalidQuery)
    }

    @Test(arguments: [true, false]) func theNewestSortWinsAndTheScreenNamesOnlyTheOneInForce(hasSource: Bool) async {
        let schema = ListSchema<Order>([.field("id", \.id), .field("cents", \.cents)], sort: "-cents")
        let service =
            hasSource ? ListService(source: ListCollection(orders(3), schema: schema).source) : ListService(orders(3))
        await service.load(schema.all)
        let steps: [(ListAction, [Int], [String])] = [
            (.sortByTitle, [1, 2, 3], []), (.sort(by: "-cents"), [3, 2, 1], ["-cents"]), (.sortByTitle, [1, 2, 3], []),
            (.sort(by: "-cents"), [3, 2, 1], ["-cents"]), (.sortByTitle, [1, 2, 3], []),
            (.sort(by: ""), [3, 2, 1], ["-cents"]), (.sortByTitle, [1, 2, 3], []), (.clearSort, [3, 2, 1], ["-cents"]),
        ]
        for (action, ids, sort) in steps {
            service.send(action)
            await service.settled()
            #expect(service.snapshot.ids == ids && ListScreen(service.snapshot).sort == sort, "\(action)")
        }
    }

    @Test func aPendingInsertFollowsTheReaderOnlyToAQueryThatItAnswers() async throws {
        let service = ListService(source: collection(4).source)
        func ids(insertingUnderAllWhile change: () async -> Void) async throws -> [Int] {
            await service.load(schema.all)
            try await service.of(Order.self).insert(Order(id: -1)) {
                await change()
                return Order(id: 50)
            }
            return service.snapshot.ids
        }
        #expect(try await ids { await service.load(schema.all.filter(\.status, in: [.open])) } == [3, 50])
        #expect(try await ids { await service.load(paid) } == [1, 4] && service.snapshot.loading.totalCount == 2)
        #expect(try await ids { await service.load(Scope.local) } == [1, 2, 3, 4])
    }
}
