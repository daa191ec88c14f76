import ListKitTesting
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(20))) struct NewerTests {
    static let holding: ListLoadPolicy = {
        var policy = ListLoadPolicy()
        policy.holdsNewRows = true
        return policy
    }()

    @Test func pagesAreReadUntilTheyMeetTheRowsAndComeInOneCommit() async throws {
        let rig = try await Rig(rows: [5, 4], next: 3)
        rig.service.focusedID = id(4)
        let call = await rig.start { await $0.loadNewer() }
        try await rig.next().answer(posts([8, 7]), next: 6)
        #expect(rig.ids == [5, 4] && rig.loading.prepend.isLoading && !call.hasReturned)
        let second = try await rig.next()
        #expect(second.cursor == 6)
        try await second.answer([Post(6), Post(5, "edited"), Post(4)], next: 3)
        try rig.recorder.expect(items: posts([8, 7, 6]) + [Post(5, "edited"), Post(4)])
        #expect(call.hasReturned && rig.service.focusedID == id(4))
        #expect(try await rig.request(ListAction.loadMore).cursor == 3)
    }

    @Test func aPinnedRowIsNotTakenForTheMeeting() async throws {
        let rig = try await Rig(rows: [1, 5, 4], next: 3)
        _ = await rig.start { await $0.loadNewer() }
        try await rig.next().answer(posts([1, 9, 8]), next: 7)
        try await rig.next().answer(posts([7, 6, 5]), next: 4)
        #expect(rig.ids == [1, 9, 8, 7, 6, 5, 4])
    }

    /// A list over rows that the test can change, of which it has loaded three pages of three.
    func list(of server: StateSubject<[Int]>, _ policy: ListLoadPolicy) async -> ListService {
        let source = ListSource.pages { (request: PageRequest<Int>) in
            let rest = server.value.drop { request.cursor != nil && $0 != request.cursor }
            return ListPage(posts(rest.prefix(3)), next: rest.dropFirst(3).first)
        }
        let service = ListService(source: source, options: ListOptions(loading: policy))
        for _ in 0..<3 { await service.loadMore() }
        return service
    }

    @Test(
        arguments: [[17, 16, 6, 15, 14, 13], [6, 17, 16], [17, 16, 12, 15, 14, 13], [12, 17, 16], [6, 5, 4, 17]],
        [true, false])
    func rowsThatMoveUpHideNoNewOnes(top: [Int], holds: Bool) async {
        let server = StateSubject(Array((1...12).reversed()))
        let service = await list(of: server, holds ? Self.holding : ListLoadPolicy())
        server.value = top + server.value.filter { !top.contains($0) }
        await service.loadNewer()
        #expect(service.snapshot.newRowCount == (holds ? top.count { $0 > 12 } : 0))
        service.showNewRows()
        #expect(service.snapshot.ids == server.value.filter { $0 > 3 })
    }

    @Test(arguments: [1, 3, 10]) func anInvalidationReadsOnToTheRowsThatNewOnesHavePushedDown(count: Int) async {
        let server = StateSubject(Array((1...12).reversed()))
        let holding = await list(of: server, Self.holding)
        let selecting = await list(of: server, ListLoadPolicy())
        let idle = await list(of: server, ListLoadPolicy())
        selecting.select(id(4))
        server.value = Array((1...12 + count).reversed())
        for service in [holding, selecting, idle] {
            service.invalidate()
            await service.settled()
        }
        #expect(holding.snapshot.ids.starts(with: (4...12).reversed()) && holding.snapshot.newRowCount == count)
        #expect(selecting.selectedID == id(4))
        #expect(idle.snapshot.ids == Array(server.value.prefix(9)))
    }

    @Test func heldRowsKeepTheirOrderBesideTheReadersOwnPostAndAnEmptiedList() async throws {
        let feed = ListFeed<Post>()
        let source = ListSource.canned(posts([1])).following(feed, newRows: .first)
        let service = ListService(source: source, options: ListOptions(loading: Self.holding))
        await service.refresh()
        for change in [{ feed.upsert(Post(2)) }, { feed.remove(id: 1) }, { feed.upsert(Post(3)) }] {
            change()
            await service.settled()
        }
        try await service.of(Post.self).insert(Post(-1), at: 0) { Post(4) }
        feed.upsert(Post(4))
        service.showNewRows()
        #expect(service.snapshot.ids == [4, 3, 2])
    }

    @Test func heldRowsAreNotPutAboveAGapThatTheRowLimitHasMade() async {
        let schema = ListSchema<Post>([.field("id", \.id)])
        let all = ListCollection(posts(1...12), schema: schema, pageSize: 3)
        var policy = Self.holding
        policy.rowLimit = 6
        let service = ListService(source: all.source, options: ListOptions(loading: policy))
        await service.refresh()
        all.upsert(Post(0))
        await service.settled()
        for _ in 0..<2 { await service.loadMore() }
        service.showNewRows()
        await service.settled()
        #expect(service.snapshot.ids == [0, 1, 2] && service.snapshot.newRowCount == 0)
    }

    @Test func aCursorThatNoRowFollowsOrIsNilLeadsToTheFirstPage() async {
        let all = ListCollection(posts(1...4), schema: ListSchema<Post>([.field("id", \.id)]), pageSize: 3)
        let service = ListService(source: all.source)
        await service.refresh(from: Int?.none)
        let cursor = service.snapshot.loading.nextCursor
        await service.refresh(from: cursor)
        #expect(service.snapshot.ids == [4])
        all.remove(id: 4)
        await service.refresh(from: cursor)
        #expect(service.snapshot.ids == [1, 2, 3])
    }

    @Test func offsetsThatShiftMeanwhileKeepTheOrder() async {
        let pages = StateSubject([[2, 1], [6, 5], [8, 7], [6, 5], [4, 3], [2, 1]])
        let service = ListService.timeless(source: .offsets(pageSize: 2) { _ in posts(pages.value.removeFirst()) })
        await service.refresh()
        await service.loadNewer()
        #expect(service.snapshot.ids == [8, 7, 6, 5, 4, 3, 2, 1])
    }

    @Test func aRowThatTwoPagesRepeatDoesNotMakeAnUnsureListReloadForEver() async throws {
        let script = ScriptedSource<Int>()
        let source = script.source.following(ListFeed<Post>(), newRows: .sorted { $0.id < $1.id })
        let service = ListService(source: source, options: ListOptions(loading: ListLoadPolicy(rowLimit: 100)))
        for start in [{ _ = service.send(.refresh()) }, service.invalidate] {
            start()
            try await script.nextRequest().answer(posts([1, 2]), next: 2)
            if script.requests.count == 1 { service.send(.loadMore()) }
            try await script.nextRequest().answer(posts([2, 3]))
        }
        try await script.expectNoRequest()
    }

    @Test func aFailureAddsNoRowAndItsRetryStartsAgain() async throws {
        let rig = try await Rig(rows: [5, 4])
        _ = await rig.start { await $0.loadNewer() }
        try await rig.next().answer(posts([8, 7]), next: 6)
        try await rig.next().fail()
        #expect(rig.ids == [5, 4] && rig.loading.prepend.failure != nil)
        let retry = try await rig.request(ListAction.retry)
        #expect(retry.cursor == nil)
        try await retry.answer(posts([6, 5, 4]), next: 3)
        #expect(rig.ids == [6, 5, 4] && rig.loading.failure == nil)
    }

    @Test func aGapThatIsTooWideIsAFailure() async throws {
        let rig = try await Rig(.root, ListLoadPolicy(emptyPageLimit: 2), rows: [1])
        _ = await rig.start { await $0.loadNewer() }
        for row in [9, 8] { try await rig.next().answer([Post(row)], next: row - 1) }
        try await rig.expectQuiet()
        #expect(rig.ids == [1] && rig.loading.errorKind == .gap)
    }

    @Test func heldRowsAreCountedOnceAndShownOnRequest() async throws {
        let rig = try await Rig(.root, Self.holding, rows: [2, 1])
        for page in [[4, 3, 2, 1], [5, 4, 3, 2, 1]] {
            _ = await rig.start { await $0.loadNewer() }
            try await rig.next().answer(posts(page))
        }
        #expect(ListTranscript(rig.service.snapshot).description == "items [3 new]\n  - P2\n  - P1")
        rig.service.showNewRows()
        #expect(rig.ids == [5, 4, 3, 2, 1] && rig.service.snapshot.newRowCount == 0)
    }

    @Test func anInvalidationHoldsNewRowsAndARefreshShowsThem() async throws {
        let rig = try await Rig(.root, Self.holding, rows: [2, 1])
        rig.service.invalidate()
        try await rig.next().answer(posts([3, 2, 1]))
        #expect(rig.ids == [2, 1] && rig.service.snapshot.newRowCount == 1)
        try await rig.request(ListAction.refresh).answer(posts([4, 3, 2, 1]))
        #expect(rig.ids == [4, 3, 2, 1] && rig.service.snapshot.newRowCount == 0)
    }

    @Test func aListOpensInTheMiddleAndKeepsItsPlaceThroughAnInvalidation() async {
        let service = ListService(source: .canned(posts(0..<20), pageSize: 2))
        await service.refresh(from: 10)
        #expect(service.snapshot.ids == [10, 11] && service.snapshot.loading.hasPrevious)
        await service.loadPrevious()
        await service.loadNewer()
        await service.loadMore()
        #expect(service.snapshot.ids == Array(6..<14))
        service.invalidate()
        await service.settled()
        #expect(service.snapshot.ids == Array(6..<14))
        await service.refresh()
        #expect(service.snapshot.ids == [0, 1] && !service.snapshot.loading.hasPrevious)
    }

    @Test(arguments: [0, 3, 4, 8, 9, 50]) func offsetsPageBothWaysFromAnyOffset(start: Int) async {
        let service = ListService.timeless(
            source: .offsets(pageSize: 3) { Array(posts(0..<10).dropFirst($0.offset).prefix($0.limit)) })
        await service.refresh(from: start)
        #expect(service.snapshot.ids == Array((0..<10).dropFirst(start < 10 ? start : 0).prefix(3)))
        for _ in 0..<20 {
            await service.loadPrevious()
            await service.loadMore()
        }
        #expect(service.snapshot.ids == Array(0..<10))
    }

    @Test func aCursorOfTheWrongTypeOrRangeIsAFailureOrTheFirstPage() async {
        let service = ListService.timeless(
            source: .offsets(pageSize: 3) { Array(posts(0..<10).dropFirst($0.offset).prefix($0.limit)) })
        await service.refresh(from: "ten")
        #expect(service.listState.error != nil)
        for cursor in [Int.min, -1, .max] { await service.refresh(from: cursor) }
        await service.refresh()
        #expect(service.snapshot.ids == [0, 1, 2])
    }
}
