import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct OptimisticEditTests {
    @Test func theCallersResultOrErrorComesBack() async throws {
        let service = ListService(posts([1]))
        let remove: (borrowing ListBatch) -> Void = { $0.removeItems(posts([1])) }
        await #expect(throws: SimulatedError.self) {
            try await service.optimistically(remove) { throw SimulatedError() }
        }
        #expect(service.snapshot.ids == [1])
        #expect(try await service.optimistically(remove) { service.snapshot.ids } == [])
        #expect(service.snapshot.ids == [])
    }

    @Test(arguments: Place.allCases) func onlyTheFailedEditIsUndone(place: Place) async throws {
        let rig = try await Rig(place, rows: 1...5)
        let call = try await rig.optimistically { list in
            list.removeItems(posts([2]))
            list.updateItems([Post(3, "Mine"), Post(4, "Mine")])
            try list.insertItems(posts([8]), after: id(3))
            try list.moveItem(id(5), before: id(1))
        }
        #expect(rig.ids == [5, 1, 3, 8, 4])
        rig.service.removeItems(posts([1]))
        rig.service.updateItems([Post(4, "Later")])
        try rig.append(Post(9))
        try await call.fail()
        #expect(rig.ids == [2, 3, 4, 5, 9])
        #expect([rig.row(3)?.title, rig.row(4)?.title] == ["P3", "Later"])
    }

    @Test(arguments: Place.allCases) func aRemovedRowReturnsWithItsSubtreeAndGoesOnPaging(place: Place) async throws {
        let rig = try await Rig(place, rows: [1, 1_000, 2])
        try await rig.open(1_000, with: [1_001, 3], next: 7)
        try await rig.open(1_001, with: [4])
        rig.service.selectedIDs = [id(4), id(1_000)]
        let before = ListTranscript(rig.service.snapshot)
        try await rig.optimistically { $0.removeItems(posts([1_000])) }.fail()
        #expect(ListTranscript(rig.service.snapshot) == before)
        try await rig.expectQuiet()
        rig.service.send(.loadMore(id(1_000)))
        #expect(try await rig.next().cursor == 7)
    }

    @Test(arguments: [false, true]) func theLoadsBeneathARemovedRowEndOnlyOnceItIsConfirmed(succeeds: Bool) async throws
    {
        let rig = try await Rig(.node)
        let children = try await rig.next()
        let call = try await rig.optimistically { $0.removeItems(posts([9_999])) }
        if succeeds { try await call.answer([]) } else { try await call.fail() }
        try await children.answer(posts([1]))
        #expect(children.isCancelled == succeeds && rig.ids == (succeeds ? [] : [1]))
        try await rig.expectQuiet()
    }

    @Test(arguments: Place.allCases, [false, true]) func aPendingEditOutlastsARefresh(place: Place, succeeds: Bool)
        async throws
    {
        let rig = try await Rig(place, rows: 1...3)
        let call = try await rig.optimistically { list in
            list.removeItems(posts([1]))
            list.updateItems([Post(2, "Mine")])
            try list.insertItems(posts([8]), after: id(2))
        }
        try await rig.request(ListAction.refresh).answer(posts(1...4))
        #expect(rig.ids == [2, 8, 3, 4] && rig.row(2)?.title == "Mine")
        let overlapping = try await rig.request(ListAction.refresh)
        if succeeds { try await call.answer([]) } else { try await call.fail() }
        try await overlapping.answer(posts(1...4))
        #expect(rig.ids == (succeeds ? [2, 8, 3, 4] : [1, 2, 3, 4]))
        #expect(rig.row(2)?.title == (succeeds ? "Mine" : "P2"))
        try await rig.request(ListAction.refresh).answer(posts(1...2))
        #expect(rig.ids == [1, 2] && rig.row(2)?.title == "P2")
    }

    @Test(arguments: [false, true]) func theLaterOfAPlainAndAnOptimisticEditDecides(isConfirmedFirst: Bool) async throws
    {
        let rig = try await Rig(rows: 1...3)
        let refresh = try await rig.request(ListAction.refresh)
        rig.service.updateItems([Post(1, "Mine")])
        let call = try await rig.optimistically { list in
            list.removeItems(posts([1]))
            list.updateItems([Post(2, "Mine")])
        }
        rig.service.removeItems(posts([2]))
        if isConfirmedFirst { try await call.answer([]) }
        try await refresh.answer(posts(1...3))
        #expect(rig.ids == [3])
        if !isConfirmedFirst { try await call.answer([]) }
    }

    @Test(arguments: [[0, 1], [1, 0]]) func twoFailedEditsOfOneRowLeaveTheOriginal(order: [Int]) async throws {
        let rig = try await Rig(rows: [1])
        let calls = [
            try await rig.optimistically { $0.updateItems([Post(1, "First")]) },
            try await rig.optimistically { $0.updateItems([Post(1, "Second")]) },
        ]
        try await calls[order[0]].fail()
        #expect(rig.row(1)?.title == (order[0] == 0 ? "Second" : "First"))
        try await calls[order[1]].fail()
        #expect(rig.row(1)?.title == "P1")
    }

    @Test(arguments: Place.allCases) func undoingAReplacementBringsBackTheCursor(place: Place) async throws {
        let rig = try await Rig(place, rows: 1...2, next: 7)
        let call = try await rig.optimistically { list in
            if let parent = rig.parent { try list.setChildren([], of: parent) } else { list.removeAllItems() }
        }
        try await call.fail()
        #expect(rig.ids == [1, 2])
        try #require(rig.loading.hasMore)
        #expect(try await rig.request(ListAction.loadMore).cursor == 7)
    }

    @Test(arguments: [[2], [1, 2]]) func aRemovedRowReturnsToANewQueryOnlyIfItIsAmongTheAnswers(answer: [Int])
        async throws
    {
        let rig = try await Rig(.root, ListLoadPolicy(debounce: .zero), rows: 1...2)
        let call = try await rig.optimistically { $0.removeItems(posts([1])) }
        rig.service.query("a")
        try await rig.next().answer(posts(answer))
        #expect(rig.ids == [2])
        try await call.fail()
        #expect(rig.ids == answer)
    }

    @Test func everyOrderOfFailingEditsAndARefreshEndsWithTheServersRows() async throws {
        let coverage = try await RaceExplorer().explore { race in
            let service = race.service(source: .canned(posts(1...4)))
            service.setItems(posts(1...4))
            for number in 1...3 {
                race.start {
                    let remove: (borrowing ListBatch) -> Void = { $0.removeItems(posts([number])) }
                    try? await service.optimistically(remove) {
                        try? await race.request("delete \(number)")
                        throw SimulatedError()
                    }
                }
            }
            race.start { await service.refresh() }
            race.checkAtEnd(service, "all are back in order") { $0.ids == [1, 2, 3, 4] }
        }
        #expect(coverage.orderCount == 384)
    }
}
