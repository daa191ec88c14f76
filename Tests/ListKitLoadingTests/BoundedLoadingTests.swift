import ListKitTesting
import TestSupport
import Testing

/// Every automatic load ends and makes progress, and a limit holds on every path.
@Suite(.timeLimit(.minutes(20))) struct BoundedLoadingTests {
    static let endless = ListSource.offsets(pageSize: 20) { posts($0.offset..<$0.offset + $0.limit) }

    @Test(arguments: [nil, 100], [false, true]) func theEndOfAListSortedAgainstItsSourceLoadsFewPages(
        rowLimit: Int?, redraws: Bool
    ) async {
        let count = Locked(0)
        let source = ListSource.offsets(pageSize: 20) { request in
            count.withLock { $0 += 1 }
            return posts((0..<4_000).dropFirst(request.offset).prefix(request.limit))
        }
        let clock = ManualClock()
        let options = ListOptions(loading: ListLoadPolicy(rowLimit: rowLimit), clock: clock)
        let service = ListService(source: source, options: options)
        service.sort(by: \Post.id, descending: true)
        await service.refresh()
        let bag = SinkBag()
        // On the clock, no page lands during a redraw. Reporting the rows of an old snapshot would count as scrolling.
        clock.task {
            service.updates.prefix(redraws ? .max : 1).sink { [weak service] update in
                service?.reportVisibleRows(update.snapshot.rows.count - 5..<update.snapshot.rows.count)
            }.store(in: bag)
        }
        await clock.settle()
        #expect((2...25).contains(count.withLock { $0 }))
        bag.cancelAll()
    }

    @Test func aBusyStreamStarvesNeitherChildrenNorTheirPages() async {
        let clock = ManualClock()
        let (lists, feed) = AsyncStream<[Post]>.makeStream()
        let children = ListSource.offsets(pageSize: 1) { request in
            try await clock.sleep(for: .milliseconds(150))
            return posts([request.offset])
        }
        let source = ListSource.stream { lists }.withChildren(where: { (post: Post) in post.isFolder }, from: children)
        let service = ListService(source: source, options: ListOptions(clock: clock))
        feed.yield(posts([1_000]))
        await service.refresh()
        service.expand(id(1_000))
        for tick in 0..<30 {
            await clock.advance(by: .milliseconds(100))
            feed.yield([Post(1_000, "\(tick)")])
            await clock.settle()
            if tick == 10 { service.send(.loadMore(id(1_000))) }
        }
        #expect(service.snapshot.ids == [1_000, 0, 1])
    }

    @Test func aChangeOfAStreamWaitsForTheRetryOfAFailedPage() async {
        let clock = ManualClock()
        let (lists, feed) = AsyncStream<[Post]>.makeStream()
        let first = Locked<Int?>(10)
        let children = ListSource.offsets(pageSize: 1) { request in
            guard let first = first.withLock({ $0 }) else { throw SimulatedError() }
            return posts([first + request.offset])
        }
        let source = ListSource.stream { lists }.withChildren(where: \Post.isFolder, from: children)
        let service = ListService(source: source, options: ListOptions(clock: clock))
        feed.yield(posts([1_000]))
        await service.refresh()
        service.expand(id(1_000))
        await clock.settle()
        first.withLock { $0 = nil }
        await service.loadMore(id(1_000))
        first.withLock { $0 = 20 }
        feed.yield([Post(1_000, "Changed")])
        await clock.settle()
        service.send(.retry(id(1_000)))
        await clock.settle()
        #expect(service.snapshot.ids == [1_000, 20, 21])
    }

    @Test(.enabled(if: runsLong, "needs LISTKIT_LONG=1"))
    func expandingToADepthStopsAtTheLimitOfLevels() async {
        let service = ListService(source: LazyTreeTests.endless(width: 1))
        await service.refresh()
        service.send(.expand(toDepth: 1_200))
        await service.settled()
        #expect(service.snapshot.itemCount == 1_001)
    }

    @Test func theRowLimitTakesHeadersTooAndHoldsAfterAFullRefresh() async {
        let policy = ListLoadPolicy(refreshesAllPages: true, rowLimit: 100)
        let service = ListService.timeless(
            source: Self.endless.sectioned { (post: Post) in post.id / 5 }, options: ListOptions(loading: policy))
        for _ in 0..<30 { await service.loadMore() }
        #expect(service.snapshot.itemCount == 120 && service.snapshot.ids.last == 599)
        await service.refresh()
        #expect(service.snapshot.itemCount == 120 && service.snapshot.ids.last == 599)
    }

    @Test func aDroppedPageThatHasGrownIsReadOnUntilItMeetsTheRows() async throws {
        let rig = try await Rig(.root, ListLoadPolicy(rowLimit: 2), rows: [2, 4], next: 4)
        try await rig.request(ListAction.loadMore).answer(posts([5, 6]))
        try await rig.request(ListAction.loadPrevious).answer(posts([1, 2]), next: 2)
        #expect(rig.ids == [5, 6])
        try await rig.next().answer(posts([4, 5]), next: 5)
        #expect(rig.ids.starts(with: [1, 2, 4]))
        try await rig.expectQuiet()
    }

    @Test func aDroppedPageThatNeverMeetsTheRowsFailsAndLeavesNoGap() async throws {
        let rig = try await Rig(.root, ListLoadPolicy(emptyPageLimit: 2, rowLimit: 2), rows: [7, 8], next: 8)
        try await rig.request(ListAction.loadMore).answer(posts([9, 10]))
        try await rig.request(ListAction.loadPrevious).answer(posts([1, 2]), next: 2)
        try await rig.next().answer(posts([3, 4]), next: 4)
        #expect(rig.ids == [9, 10] && rig.loading.prepend.failure != nil)
    }

    @Test(arguments: Place.allCases) func pagingGoesOnAfterAFailedRefresh(place: Place) async throws {
        let rig = try await Rig(place, rows: [1], next: 1)
        try await rig.request(ListAction.refresh).fail()
        try await rig.request(ListAction.loadMore).answer(posts([2]), next: 2)
        #expect(rig.ids == [1, 2] && rig.loading.refresh.failure != nil)
        let page = try await rig.request(ListAction.loadMore)
        let retry = try await rig.request(ListAction.retry)
        #expect(page.isCancelled && retry.cursor == nil)
    }

    @Test func aRefreshThatFailedPartWayStartsAgainOnceTheListHasBeenEdited() async throws {
        let rig = try await Rig(.root, ListLoadPolicy(refreshesAllPages: true), rows: [1], next: 1)
        try await rig.request(ListAction.loadMore).answer(posts([2]))
        try await rig.request(ListAction.refresh).answer(posts([1]), next: 1)
        try await rig.next().fail()
        rig.service.removeItems(posts([1]))
        #expect(try await rig.request(ListAction.retry).cursor == nil)
    }

    @Test func aListWithMorePagesNeverLooksEmptyDuringARefresh() async throws {
        let rig = try await Rig(rows: [1], next: 1)
        rig.service.removeItems(posts([1]))
        _ = try await rig.next()
        try await rig.request(ListAction.refresh).answer(posts([2]))
        try rig.recorder.expect(states: [.loading, .items])
    }

    @Test func theLongestBackoffOnlyWaits() async throws {
        let longest = Duration(secondsComponent: .max, attosecondsComponent: 0) * 18
        let backoff = ListLoadPolicy.Backoff(initialDelay: longest, maximumDelay: longest, jitter: 0)
        let rig = try await Rig(.root, ListLoadPolicy(backoff: backoff))
        try await rig.next().fail()
        #expect(rig.clock.pendingDelays == [.seconds(100 * 365 * 86_400)])
    }

    @Test func aSnapshotOfASourceFollowsEmptyPagesOnlyToTheLimit() async {
        let lastPage = StateSubject(0)
        let source = ListSource.pages { (request: PageRequest<Int>) in
            let page = request.cursor ?? 1
            lastPage.send(page)
            return ListPage(posts([]), next: page < 100 ? page + 1 : nil)
        }
        let snapshot = await source.snapshot(options: ListOptions(loading: ListLoadPolicy(emptyPageLimit: 3)))
        #expect(lastPage.value == 3 && snapshot.loading.errorKind == .emptyPages)
    }

    @Test func cancellingStopsEveryLoadAndKeepsWhatThereIs() async throws {
        let rig = try await Rig(rows: [1, 1_000], next: 1)
        rig.show(0..<5)
        rig.service.expand(id(1_000))
        let requests = [try await rig.next(), try await rig.next()]
        let waiting = await rig.start { await $0.loadMore() }
        rig.service.cancelLoading()
        rig.show(0..<5)
        try await rig.expectQuiet()
        #expect(requests.allSatisfy(\.isCancelled) && waiting.hasReturned && !rig.loading.isLoading)
        #expect(rig.ids == [1, 1_000] && rig.row(1_000)?.expansion == .closed && rig.loading.failure == nil)

        rig.service.query("tea")
        rig.service.cancelLoading()
        await rig.clock.advance(by: .seconds(10))
        #expect(rig.service.snapshot.query == "")
        #expect(try await rig.request(ListAction.loadMore).cursor == 1)
    }

    @Test(arguments: [false, true]) func revealFindsARowInASectionOnALaterPage(namesHeader: Bool) async {
        let service = ListService.timeless(source: Self.endless.sectioned { (post: Post) in post.id / 100 })
        #expect(await service.reveal(path: (namesHeader ? [ListID(ListSectionHeader<Int>.self, 1)] : []) + [id(145)]))
        #expect(service.items(of: Post.self).count == 160)
    }
}
