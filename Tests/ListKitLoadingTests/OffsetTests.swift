import ListKitTesting
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(20))) struct OffsetTests {
    /// A table that is read by page number.
    final class Table: Sendable {
        let ids = Locked(Array(1...9))
        let offsets = Locked([Int]())

        func source(isCounted: Bool, pageSize: Int = 4) -> ListSource {
            @Sendable func read(_ request: OffsetRequest) -> (items: [Post], totalCount: Int) {
                offsets.withLock { $0.append(request.offset) }
                return ids.withLock {
                    (posts($0.dropFirst((request.pageNumber - 1) * request.limit).prefix(request.limit)), $0.count)
                }
            }
            return isCounted
                ? .countedOffsets(pageSize: pageSize) { read($0) } : .offsets(pageSize: pageSize) { read($0).items }
        }

        func remove(_ removed: Int...) { ids.withLock { $0.removeAll(where: removed.contains) } }
    }

    let table = Table()

    func loadToTheEnd(_ service: ListService) async {
        for _ in 0..<20 { await service.loadMore() }
    }

    @Test(arguments: [false, true]) func noRowIsSkippedAfterARemoval(isCounted: Bool) async throws {
        let service = ListService.timeless(source: table.source(isCounted: isCounted))
        await service.refresh()
        try await service.optimistically {
            $0.removeItems(posts(1...2))
        } confirm: {
            table.remove(1, 2)
        }
        await loadToTheEnd(service)
        #expect(service.snapshot.ids == Array(3...9) && table.offsets.withLock { $0 } == [0, 0, 4])
    }

    @Test(arguments: [1, 4]) func aPageReadWhileARemovalWasPendingLeavesNoGap(count: Int) async throws {
        table.ids.withLock { $0 = Array(1...16) }
        let service = ListService.timeless(source: table.source(isCounted: false))
        await service.refresh()
        service.append(Post(99))
        try await service.optimistically {
            $0.removeItems(posts(1...count))
        } confirm: {
            table.ids.withLock { $0.removeFirst(count) }
            await service.loadMore()
        }
        await service.settled()
        #expect(service.snapshot.ids.filter { $0 != 99 }.starts(with: count + 1...count + 8))
    }

    @Test func aPageReadBackwardWhileAnInsertWasPendingLeavesNoGap() async throws {
        let options = ListOptions(loading: ListLoadPolicy(rowLimit: 5))
        let service = ListService.timeless(source: table.source(isCounted: false), options: options)
        await loadToTheEnd(service)
        #expect(service.snapshot.ids == Array(5...9))
        service.focusedID = ListID(Post.self, 9)
        try await service.of(Post.self).insert(Post(0), at: 0) {
            table.ids.withLock { $0.insert(0, at: 0) }
            await service.loadPrevious()
            return Post(0)
        }
        await service.settled()
        #expect(service.snapshot.ids == Array(0...9))
    }

    @Test func aNegativeTotalEndsTheList() async {
        let total = Locked(9)
        let service = ListService.timeless(
            source: .countedOffsets(pageSize: 1) { (posts([$0.offset]), total.withLock { $0 }) })
        await service.refresh()
        total.withLock { $0 = .min }
        await loadToTheEnd(service)
        #expect(service.snapshot.loading.totalCount == 0 && !service.snapshot.loading.hasMore)
    }

    @Test func onlyTheTotalEndsACountedListSoThereIsNoEmptyLastPage() async {
        table.remove(9)
        let service = ListService.timeless(source: table.source(isCounted: true))
        await loadToTheEnd(service)
        #expect(service.snapshot.loading.totalCount == 8 && table.offsets.withLock { $0 } == [0, 4])

        let sparse = ListService.timeless(
            source: .countedOffsets(pageSize: 4) { (posts(($0.offset..<9).prefix($0.limit).filter { $0 % 4 == 1 }), 9) }
        )
        await loadToTheEnd(sparse)
        #expect(sparse.snapshot.ids == [1, 5])
    }

    @Test(arguments: [1, 3, 5, 7], [false, true]) func aSourceWithATotalThatCapsItsPagesIsReadWhole(
        cap: Int, byNumber: Bool
    )
        async
    {
        let source = ListSource.countedOffsets(pageSize: 10) { request in
            let size = min(request.limit, cap)
            return (
                posts((0..<25).dropFirst(byNumber ? (request.pageNumber - 1) * size : request.offset).prefix(size)), 25
            )
        }
        let service = ListService.timeless(source: source)
        await loadToTheEnd(service)
        #expect(service.snapshot.ids == Array(0..<25))
    }

    @Test func aSourceThatCountsRowsWhichItNeverGivesFails() async {
        let service = ListService.timeless(
            source: .countedOffsets(pageSize: 100) { (posts($0.offset == 0 ? [1] : []), 100) })
        await service.refresh()
        #expect(service.snapshot.loading.errorKind == .emptyPages)
    }

    @Test func aSourceThatWithholdsMostOfAPageIsReadOn() async {
        let rows = [0] + Array(25..<60)
        let service = ListService.timeless(
            source: .countedOffsets(pageSize: 25) { request in
                (posts(rows.filter((request.offset..<request.offset + request.limit).contains)), 60)
            })
        await loadToTheEnd(service)
        #expect(service.snapshot.ids == rows)
    }

    @Test(arguments: [[], [2], [2, 3, 5, 6, 7], Array(1...9)], [false, true])
    func anOldPageIsReadAgainSoThatOthersDeletesSkipNoRow(gone: [Int], isCounted: Bool) async {
        let clock = ManualClock()
        table.ids.withLock { $0 = Array(1...20) }
        let service = ListService(source: table.source(isCounted: isCounted), options: ListOptions(clock: clock))
        for _ in 0..<2 { await service.loadMore() }
        // As many come as go, so that a total says nothing.
        table.ids.withLock { $0 = $0.filter { !gone.contains($0) } + gone.map { $0 + 100 } }
        await clock.advance(by: .seconds(11))
        await service.loadMore()
        if gone.isEmpty { #expect(table.offsets.withLock { $0 } == [0, 4, 4, 8]) }
        await loadToTheEnd(service)
        #expect(service.snapshot.ids.filter { !gone.contains($0) } == table.ids.withLock { $0 })
    }

    @Test(arguments: [1, 6]) func rowsThatOthersAddAboveAnOldPageDoNotComeAtItsEnd(count: Int) async {
        let clock = ManualClock()
        let service = ListService(source: table.source(isCounted: false), options: ListOptions(clock: clock))
        await service.refresh()
        table.ids.withLock { $0.insert(contentsOf: 101...100 + count, at: 0) }
        await clock.advance(by: .seconds(11))
        await loadToTheEnd(service)
        #expect(service.snapshot.ids == (count < 4 ? Array(1...9) : table.ids.withLock { $0 }))
    }

    @Test(arguments: [1, 6]) func anOldFirstPageIsReadAgainSoThatOthersInsertsSkipNoRow(count: Int) async {
        let clock = ManualClock()
        table.ids.withLock { $0 = Array(1...20) }
        let service = ListService(source: table.source(isCounted: false), options: ListOptions(clock: clock))
        await service.refresh(from: 8)
        await service.loadMore()
        table.ids.withLock { $0.insert(contentsOf: 101...100 + count, at: 0) }
        await clock.advance(by: .seconds(11))
        for _ in 0..<9 { await service.loadPrevious() }
        #expect(service.snapshot.ids == Array(101...100 + count) + Array(1...16))
    }

    @Test func aTotalThatFallsStepsBack() async {
        let service = ListService.timeless(source: table.source(isCounted: true))
        await service.refresh()
        table.remove(2)
        await service.loadMore()
        #expect(service.snapshot.ids == Array(1...9) && service.snapshot.loading.totalCount == 8)
    }

    @Test func pagesThatOnlyRepeatInsertedRowsDoNotCountAsEmpty() async {
        let policy = ListLoadPolicy(emptyPageLimit: 2)
        let service = ListService.timeless(
            source: table.source(isCounted: false, pageSize: 2), options: ListOptions(loading: policy))
        await service.refresh()
        table.ids.withLock { $0.insert(contentsOf: 20...29, at: 0) }
        service.insertItems(posts(20...29), at: 0)
        await service.loadMore()
        #expect(service.snapshot.ids == Array(20...29) + [1, 2, 3, 4] && service.snapshot.loading.failure == nil)
    }

    @Test(arguments: Place.allCases) func theTotalFollowsTheListsOwnEdits(place: Place) async throws {
        let rig = try await Rig(place)
        try await rig.next().answer(posts(1...3), next: 1, totalCount: 4)
        let page = try await rig.request(ListAction.loadMore)
        let call = try await rig.optimistically { $0.removeItems(posts([1])) }
        #expect(rig.loading.totalCount == (place == .root ? 3 : 4))
        try await call.answer([])
        #expect(rig.loading.totalCount == 3)
        for number in 7...9 { try rig.append(Post(number)) }
        try await page.answer(posts([4]), totalCount: 4)
        #expect(rig.loading.totalCount == 6)
    }

    @Test func theCheckerReportsASourceThatCapsItsPages() async {
        func faults(rowCount: Int) async -> [SourceChecker.Fault] {
            let source = ListSource.offsets(pageSize: 100) {
                posts((0..<rowCount).dropFirst($0.offset).prefix(min($0.limit, 50)))
            }
            return await SourceChecker(checksCancellation: false).faults(in: source)
        }
        #expect(await faults(rowCount: 50) == [])
        #expect(await faults(rowCount: 120).map(\.kind) == [.cappedPages])
        #expect(
            await faults(rowCount: 120).first?.description.hasPrefix("Asked for 100 rows, the source gives at most 50,")
                == true)
    }
}
