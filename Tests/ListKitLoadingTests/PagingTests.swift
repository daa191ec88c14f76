import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct PagingTests {
    @Test(arguments: Place.allCases) func callersShareOneRequestAndOneLeavingSparesTheRest(place: Place) async throws {
        let rig = try await Rig(place, rows: [1], next: 1)
        let leaver = await rig.start { await $0.loadMore(rig.parent) }
        let stayer = await rig.start { await $0.loadMore(rig.parent) }
        let request = try await rig.next()
        try await rig.expectQuiet()
        leaver.task.cancel()
        await leaver.task.value
        #expect(!request.isCancelled && !stayer.hasReturned)
        try await request.answer(posts([2]), totalCount: 2)
        #expect(stayer.hasReturned && rig.ids == [1, 2] && rig.loading.totalCount == 2)
        await rig.service.loadMore(rig.parent)
        try await rig.expectQuiet()
    }

    @Test(arguments: Place.allCases, [false, true]) func editsMadeInFlightSurviveTheAnswer(
        place: Place, isRefresh: Bool
    )
        async throws
    {
        for identity in [ListIdentity.global, .path] {
            let rig = try await Rig(place, identity: identity, rows: 1...4, next: 1)
            let request = try await rig.request(isRefresh ? ListAction.refresh : ListAction.loadMore)
            rig.service.removeItems(posts([2]))
            rig.service.updateItems([Post(3, "Mine")])
            try rig.service.moveItem(id(4), before: id(1))
            try rig.append(Post(9))
            try await request.answer(posts([1, 2, 3, 4, 5, 5]))
            #expect(rig.ids == [4, 1, 3, 9, 5])
            #expect(rig.row(3)?.title == "Mine")
        }
    }

    @Test(arguments: Place.allCases) func removedIDsAreForgottenOnceNothingIsInFlight(place: Place) async throws {
        let rig = try await Rig(place, rows: 1...2, next: 1)
        let request = try await rig.request(ListAction.loadMore)
        rig.service.removeItems(posts([2]))
        try await request.answer(posts([3]))
        try await rig.request(ListAction.refresh).answer(posts(1...3))
        #expect(rig.ids == [1, 2, 3])
    }

    @Test(arguments: Place.allCases) func pagesThatAddNothingAreFollowedUpToTheLimit(place: Place) async throws {
        let rig = try await Rig(place, ListLoadPolicy(emptyPageLimit: 3), rows: [1], next: 1)
        try await rig.request(ListAction.loadMore).answer([], next: 2)
        try await rig.next().answer(posts([1]), next: 3)
        try await rig.next().answer(posts([2]), next: 4)
        try await rig.expectQuiet()
        rig.service.send(.loadMore(rig.parent))
        for cursor in 5...7 { try await rig.next().answer([], next: cursor) }
        try await rig.expectQuiet()
        #expect(rig.ids == [1, 2] && rig.loading.errorKind == .emptyPages && rig.loading.hasMore)
        #expect(try await rig.request(ListAction.retry).cursor == 7)
    }

    @Test(arguments: Place.allCases) func endlessEmptyFirstPagesAreAnError(place: Place) async throws {
        let rig = try await Rig(place, ListLoadPolicy(emptyPageLimit: 3))
        for cursor in 1...3 { try await rig.next().answer([], next: cursor) }
        try await rig.expectQuiet()
        #expect(rig.loading.errorKind == .emptyPages && !rig.loading.hasLoaded)
    }

    @Test func pagesThatVanishIntoAClosedSectionCountAsAddingNothing() async {
        let source = ListSource.canned(posts(1...100), pageSize: 2).sectioned { (_: Post) in "All" }
        let service = ListService(source: source, options: ListOptions(loading: ListLoadPolicy(emptyPageLimit: 3)))
        await service.refresh()
        service.collapseAll()
        service.reportVisibleRows(0..<5)
        await service.settled()
        #expect(service.items(of: Post.self).count == 8 && service.snapshot.loading.errorKind == .emptyPages)
    }

    @Test(arguments: Place.allCases) func aRepeatedCursorStopsWithTheRowsKept(place: Place) async throws {
        let rig = try await Rig(place, ListLoadPolicy(backoff: .init()), rows: [1], next: 1)
        rig.show(0..<10)
        try await rig.next().answer(posts([2]), next: 2)
        try await rig.next().answer(posts([3]), next: 1)
        await rig.clock.advance(by: .seconds(100))
        try await rig.expectQuiet()
        #expect(rig.ids == [1, 2, 3] && rig.loading.errorKind == .repeatedCursor)
        try await rig.request(ListAction.refresh).answer(posts([1]), next: 1)
        #expect(try await rig.next().cursor == 1)
    }

    @Test(arguments: Place.allCases) func afterAFailureOnlyRetryAsksAndOnlyForWhatFailed(place: Place) async throws {
        let rig = try await Rig(place, rows: [1], next: 1, previous: -1)
        try await rig.request(ListAction.loadMore).fail()
        try await rig.request(ListAction.loadPrevious).answer(posts([0]))
        let redraw = rig.service.updates.sink { _ in rig.show(0..<10) }
        await rig.service.loadMore(rig.parent)
        rig.service.removeItems(posts(0...1))
        await rig.clock.advance(by: .seconds(3_600))
        try await rig.expectQuiet()
        let retry = try await rig.request(ListAction.retry)
        #expect(retry.cursor == 1 && retry.direction == .forward && rig.loading.append == .loading)
        try await retry.answer(posts([2]))
        await rig.service.retry()
        try await rig.expectQuiet()
        #expect(rig.ids == [2] && rig.loading.failure == nil)
        redraw.cancel()
    }

    @Test(arguments: Place.allCases, [0, 3]) func theNextPageLoadsAtOrPastTheThreshold(place: Place, threshold: Int)
        async throws
    {
        for overshoot in [0, 2] {
            let rig = try await Rig(place, ListLoadPolicy(threshold: threshold), rows: 1...20, next: 1)
            rig.show(10..<19 - threshold)
            try await rig.expectQuiet()
            for _ in 0..<3 { rig.show(10..<20 - threshold + overshoot) }
            try await rig.next().answer(posts(21...30), next: 2)
            try await rig.expectQuiet()
        }
    }

    @Test(arguments: Place.allCases) func shortPagesLoadUntilTheScreenIsFull(place: Place) async throws {
        let rig = try await Rig(place, ListLoadPolicy(threshold: 0))
        rig.show(0..<3)
        for number in 1...4 { try await rig.next().answer(posts([number]), next: number) }
        try await rig.expectQuiet()
    }

    @Test(arguments: Place.allCases) func noRowsAndACursorMeansLoadMore(place: Place) async throws {
        let rig = try await Rig(place, rows: [1], next: 1)
        rig.service.removeItems(posts([1]))
        try await rig.next().answer(posts([2]))
        try rig.recorder.expect(states: place == .root ? [.loading, .items] : [])
    }

    @Test func emptiedSectionsAndACursorMeanLoadMore() async {
        let service = ListService(source: .canned(posts(1...2), pageSize: 1).sectioned { (post: Post) in post.id })
        await service.refresh()
        service.removeItems(posts([1]))
        await service.settled()
        #expect(service.snapshot.ids == [2])
    }

    @Test(arguments: Place.allCases, [false, true]) func prependingKeepsTheReadersPlace(place: Place, showsEarly: Bool)
        async throws
    {
        let rig = try await Rig(place, ListLoadPolicy(threshold: 2))
        if showsEarly { rig.show(0..<5) }
        try await rig.next().answer(posts(50..<70), previous: 50)
        rig.service.focusedID = id(50)
        if !showsEarly { rig.show(0..<5) }
        let request = try await rig.next()
        #expect(request.cursor == 50 && request.direction == .backward && rig.loading.prepend == .loading)
        try await request.answer(posts(40..<50), previous: 40)
        try await rig.expectQuiet()
        #expect(rig.ids == Array(40..<70) && rig.service.focusedID == id(50))
    }

    @Test func absurdViewportsAndPoliciesDoNotTrap() async throws {
        let policy = ListLoadPolicy(
            threshold: .max, emptyPageLimit: .min, rowLimit: .min, timeout: .seconds(Int64.max), concurrencyLimit: .min)
        let rig = try await Rig(.root, policy, rows: [1], next: 1)
        for rows in [Int.min..<Int.max, Int.max..<Int.max, -5..<0] { rig.service.reportVisibleRows(rows) }
        try await rig.next().answer(posts([2]))
        #expect(rig.ids == [1, 2])
    }
}
