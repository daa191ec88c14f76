import ListKitTesting
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(20))) struct LazyTreeTests {
    /// Every folder has `width` folders in it, without end.
    static func endless(width: Int) -> ListSource {
        let isFolder: @Sendable (Post) -> Bool = { _ in true }
        return .children(where: isFolder) { parent in posts((1...width).map { (parent?.id ?? 0) * width + $0 }) }
    }

    @Test func openingAsksForOneLevelAndCollapsingDoesNotCancel() async throws {
        let rig = try await Rig(rows: [1_000, 1_001])
        try await rig.expectQuiet()
        rig.service.expand(id(1_000))
        let request = try await rig.next()
        rig.service.collapse(id(1_000))
        #expect(request.parent?.id == id(1_000) && !request.isCancelled)
        try await request.answer(posts([1_002]))
        #expect(rig.ids == [1_000, 1_001])
        rig.service.expand(id(1_000))
        #expect(rig.ids == [1_000, 1_002, 1_001])
        try await rig.expectQuiet()
    }

    @Test func removingAnAncestorCancelsAndTheLateAnswerMissesItsSuccessor() async throws {
        let rig = try await Rig(rows: [1_000])
        try await rig.open(1_000, with: [1_001])
        rig.service.expand(id(1_001))
        let request = try await rig.next()
        rig.service.batch { list in
            list.removeItems(posts([1_000]))
            list.appendItems(posts([1_001, 1_000]))
        }
        #expect(request.isCancelled)
        await rig.service.settled()
        rig.service.expand(id(1_001))
        try await request.answer(posts([1]))
        try await rig.next().answer(posts([2]))
        #expect(rig.ids == [1_001, 2, 1_000])
    }

    @Test func afterARefreshOpenParentsLoadAgainAndClosedOnesWhenOpened() async throws {
        let rig = try await Rig(rows: [1_000, 1_001, 1_002])
        try await rig.open(1_000, with: [1_003])
        try await rig.open(1_003, with: [1])
        try await rig.open(1_001, with: [2], next: 7)
        rig.service.collapse(id(1_001))
        try await rig.request(ListAction.refresh).answer(posts([1_000, 1_001, 1_002]))
        #expect(rig.ids == [1_000, 1_003, 1, 1_001, 1_002])
        try await rig.next().answer(posts([1_003]))
        try await rig.next().answer(posts([11]))
        try await rig.expectQuiet()
        try await rig.open(1_001, with: [12])
        #expect(rig.script.requests.last?.cursor == nil)
        #expect(rig.ids == [1_000, 1_003, 11, 1_001, 12, 1_002])
    }

    @Test func aFailedChildLoadNeitherLooksEmptyNorSpins() async throws {
        let rig = try await Rig(rows: [1_000, 1_001, 1_002])
        for folder in [1_000, 1_001] {
            rig.service.expand(id(folder))
            try await rig.next().fail(SimulatedError("Denied"))
        }
        try await rig.open(1_002, with: [])
        await rig.service.settled()
        rig.service.collapse(id(1_000))
        rig.service.expandAll()
        try await rig.expectQuiet()
        try ListTranscript(rig.service.snapshot).expect(
            """
            items
              v P1000 [refresh failed "Denied"]
              v P1001 [refresh failed "Denied"]
              v P1002
            """)
        rig.service.send(.retry(id(1_001)))
        try await rig.next().answer(posts([1]))
        try await rig.expectQuiet()
        #expect(try await rig.request(ListAction.retry).parent?.id == id(1_000))
    }

    @Test func drillingInShowsTheNodesOwnStates() async throws {
        let rig = try await Rig(rows: [1_000])
        rig.service.enter(id(1_000))
        try await rig.next().fail()
        try await rig.request(ListAction.retry).answer(posts([1]), next: 1)
        try await rig.request(ListAction.loadMore).answer(posts([2]))
        try rig.recorder.expect(states: [.loading, .error, .loading, .items])
        #expect(rig.ids == [1, 2])
    }

    @Test func searchNeverLoadsAndSaysWhatItHasNotSeen() async throws {
        let rig = try await Rig(rows: [1, 1_000], next: 1)
        rig.service.search("P1000")
        rig.service.search("P2")
        try await rig.expectQuiet()
        #expect(rig.service.snapshot.emptyReason == .noMatchesSoFar && rig.service.snapshot.hasUnloadedRows)
        try await rig.request(ListAction.loadMore).answer(posts([3]), next: 2)
        try await rig.next().answer(posts([2]))
        #expect(rig.ids == [2])
        rig.service.search("")
        try await rig.open(1_000, with: [4])
        rig.service.search("zzz")
        #expect(rig.service.snapshot.emptyReason == .noMatches && !rig.service.snapshot.hasUnloadedRows)
    }

    @Test func expandAllLoadsBreadthFirstThroughEveryPage() async throws {
        let rig = try await Rig(rows: [1_000, 1_001])
        rig.service.expandAll()
        try await rig.next().answer(posts([1_002]))
        try await rig.next().answer(posts([1]), next: 1)
        try await rig.next().answer(posts([2]))
        try await rig.next().answer(posts([3]))
        #expect(rig.script.requests.dropFirst().map { $0.parent?.title } == ["P1000", "P1001", "P1002", "P1001"])
        #expect(rig.ids == [1_000, 1_002, 2, 1_001, 1, 3])
        await rig.service.settled()
    }

    @Test(arguments: [1, 3]) func anEndlessTreeStopsAtTheNodeLimitWithItsRowsKept(width: Int) async {
        let service = ListService(source: Self.endless(width: width), options: ListOptions(clock: ManualClock()))
        let diagnostics = service.diagnostics.record()
        await service.refresh()
        service.expandAll(nodeLimit: 60)
        await service.settled()
        #expect((60...60 + 9 * width).contains(service.snapshot.itemCount))
        #expect(service.items(of: Post.self).map(\.id).max() == service.snapshot.itemCount)
        #expect(diagnostics.values.map(\.kind) == [.nodeLimit])
        #expect(service.snapshot.rows.contains { $0.loading.errorKind == .nodeLimit })
    }

    @Test(.enabled(if: runsLong, "needs LISTKIT_LONG=1"))
    func anEndlessChainStopsAtTheDepthLimit() async {
        let service = ListService(source: Self.endless(width: 1))
        await service.refresh()
        service.expandAll(nodeLimit: 1_500)
        await service.settled()
        #expect(service.snapshot.itemCount == 1_001)
        #expect(service.snapshot.rows.last?.loading.errorKind == .nodeLimit)
    }

    @Test func expandAllGoesThroughParentsThatARefreshOutdated() async throws {
        let rig = try await Rig(rows: [1_000])
        try await rig.open(1_000, with: [1])
        rig.service.collapseAll()
        try await rig.request(ListAction.refresh).answer(posts([1_000]))
        rig.service.expandAll()
        try await rig.next().answer(posts([1_001]))
        try await rig.next().answer(posts([2]))
        #expect(rig.ids == [1_000, 1_001, 2])
    }

    @Test func rowsPutUnderAParentBeforeItLoadsStayAndThoseListedTakeTheSourcesOrder() async throws {
        let rig = try await Rig(rows: [1_000])
        try rig.service.appendItems(posts([9, 3, 1]), to: id(1_000))
        try await rig.open(1_000, with: 1...3)
        #expect(rig.ids == [1_000, 1, 2, 3, 9])
    }

    @Test func collapsingAllStopsAnExpansion() async throws {
        let rig = try await Rig(rows: [1_000])
        rig.service.expandAll()
        let request = try await rig.next()
        rig.service.collapseAll()
        try await request.answer(posts([1_001]))
        try await rig.expectQuiet()
        #expect(rig.ids == [1_000])
    }

    @Test(arguments: [1_000, 1_001]) func aRowAmongItsOwnDescendantsIsAnError(looped: Int) async throws {
        let rig = try await Rig(rows: [1_000])
        try await rig.open(1_000, with: [1_001])
        try await rig.open(1_001, with: [1, looped])
        #expect(rig.row(1_001)?.loading.errorKind == .cycle && rig.ids == [1_000, 1_001])
    }

    @Test func aRowListedUnderASecondParentIsReported() async throws {
        let rig = try await Rig(rows: [1_000, 1_001])
        try await rig.open(1_000, with: [1, 1])
        try rig.recorder.expect(diagnostics: [])
        try await rig.open(1_001, with: [1])
        try rig.recorder.expect(diagnostics: [.repeatedID])
    }

    @Test func aRowThatMovedOnTheServerFollowsARefresh() async throws {
        let rig = try await Rig(rows: [1_000, 1_001])
        try await rig.open(1_000, with: [1])
        try await rig.open(1_001, with: [])
        rig.service.select(id(1))
        try await rig.request(ListAction.refresh).answer(posts([1_000, 1_001]))
        let old = try await rig.next()
        let new = try await rig.next()
        try await new.answer(posts([1]))
        try await old.answer([])
        #expect(rig.ids == [1_000, 1_001, 1] && rig.service.selectedID == id(1))
        try rig.recorder.expect(diagnostics: [])
    }

    @Test func noOrderOfRepliesLeavesATreeSpinningOrShort() async throws {
        let source = ListSource.canned(posts([1_000, 1_001]))
            .withChildren(where: { (post: Post) in post.id == 1_000 }, from: .canned(posts(1...2), pageSize: 1))
        let coverage = try await RaceExplorer().explore { race in
            let service = race.service(source: source)
            race.start { await service.refresh() }
            race.step("open all") { service.expandAll() }
            race.step("refresh") { await service.refresh() }
            race.checkAtEnd(service, "each row is loaded or has failed") { snapshot in
                let loads = [snapshot.loading] + snapshot.rows.filter { $0.expansion == .open }.map(\.loading)
                return loads.allSatisfy { !$0.isLoading && ($0.hasLoaded || $0.failure != nil) }
            }
        }
        #expect(coverage.isExhaustive && coverage.orderCount > 50)
    }
}
