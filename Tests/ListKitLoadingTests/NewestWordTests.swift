import ListKitTesting
import Testing

/// Where the source, an older answer and the host disagree about a row, the newest word wins.
@Suite(.timeLimit(.minutes(20))) struct NewestWordTests {
    @Test(arguments: Place.allCases) func aRowThatTheHostAddedTakesItsPlaceInThePageThatListsIt(place: Place)
        async throws
    {
        let rig = try await Rig(place, rows: [1], next: 1)
        try rig.append(Post(4))
        try await rig.request(ListAction.loadMore).answer(posts([2]), next: 2)
        #expect(rig.ids == [1, 4, 2])
        try await rig.request(ListAction.loadMore).answer(posts([3, 4, 1, 5]))
        #expect(rig.ids == [1, 2, 3, 4, 5])
    }

    @Test(arguments: Place.allCases, [ListIdentity.global, .path])
    func aRowThatIsRemovedBeforeItLoadsDoesNotArrive(place: Place, identity: ListIdentity) async throws {
        let rig = try await Rig(place, identity: identity, rows: [8], next: 8)
        let page = try await rig.request(ListAction.loadMore)
        rig.service.removeItems(ids: [id(6)])
        try await page.answer(posts([6, 5]))
        #expect(rig.ids == [8, 5])
    }

    @Test func aRowFollowsAFreshAnswerOutOfAClosedFolder() async throws {
        let rig = try await Rig(rows: [1_000, 1_001])
        try await rig.open(1_000, with: [1])
        rig.service.collapse(id(1_000))
        try await rig.request(ListAction.refresh).answer(posts([1_000, 1_001]))
        try await rig.open(1_001, with: [1])
        #expect(rig.row(1)?.parent?.id == id(1_001))
        try rig.recorder.expect(diagnostics: [])
    }

    @Test func anOlderAnswerDoesNotTakeARowFromANewer() async throws {
        let rig = try await Rig(rows: [1_000, 1_001])
        rig.service.expand(id(1_000))
        let older = try await rig.next()
        try await rig.open(1_001, with: [1])
        try await older.answer(posts([1, 2]))
        #expect(rig.ids == [1_000, 2, 1_001, 1])
    }

    @Test(arguments: [false, true]) func anOpenLeafThatBecomesALazyParentLoadsAndKeepsItsReply(byRefresh: Bool)
        async throws
    {
        let script = ScriptedSource<Int>()
        let service = ListService(source: script.source.withChildren { (post: Post) in post.title == "Replied" })
        service.send(.refresh())
        try await script.nextRequest().answer(posts([1]))
        try service.appendItems(posts([2]), to: id(1))
        service.select(id(2))
        service.expand(id(1))
        if byRefresh {
            service.send(.refresh())
            try await script.nextRequest().answer([Post(1, "Replied")])
        } else {
            service.updateItems([Post(1, "Replied")])
        }
        try await script.nextRequest().answer(posts([3, 2]))
        #expect(service.snapshot.ids == [1, 3, 2] && service.snapshot.itemCount == 3 && service.selectedID == id(2))
    }

    @Test func onlyTopLevelRowsChangeSection() async throws {
        let source = ListSource.children(where: \Post.isFolder) { posts($0 == nil ? [1_000] : [1]) }
        let service = ListService(source: source.sectioned { (post: Post) in post.title })
        await service.refresh()
        service.expandAll()
        await service.settled()
        service.updateItems([Post(1, "Other")])
        #expect(service.snapshot[id(1)]?.parent?.id == id(1_000))
    }
}
