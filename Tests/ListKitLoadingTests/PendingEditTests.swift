import ListKitTesting
import Testing

/// What is shown is the results with the pending edits applied, wherever edits meet each other or the source.
@Suite(.timeLimit(.minutes(20))) struct PendingEditTests {
    @Test(arguments: [[0, 1], [1, 0]]) func aMoveAndTheRemovalOfItsFolderBothFail(order: [Int]) async throws {
        let rig = try await Rig(rows: [1_000, 1])
        try await rig.open(1_000, with: [2])
        rig.service.select(id(1))
        let calls = [
            try await rig.optimistically { try $0.moveItem(id(1), to: id(1_000)) },
            try await rig.optimistically { $0.removeItems(ids: [id(1_000)]) },
        ]
        try await calls[order[0]].fail()
        #expect(rig.ids == (order[0] == 0 ? [1] : [1_000, 2, 1]))
        try await calls[order[1]].fail()
        #expect(rig.ids == [1_000, 2, 1] && rig.row(1)?.depth == 0 && rig.service.selectedIDs == [id(1)])
    }

    @Test(arguments: Place.allCases, [false, true]) func replacingTheRowsKeepsPendingUpdatesAndRemovalsButNoInsert(
        place: Place, succeeds: Bool
    ) async throws {
        let rig = try await Rig(place, rows: 1...3)
        let call = try await rig.optimistically { list in
            list.removeItems(posts([1]))
            list.updateItems([Post(2, "Mine")])
            try list.insertItems(posts([8]), after: id(2))
        }
        if let parent = rig.parent {
            try rig.service.setChildren(posts([2]), of: parent)
        } else {
            rig.service.setItems(posts([2]))
        }
        try await rig.request(ListAction.refresh).answer(posts(1...2))
        #expect(rig.ids == [2])
        #expect(rig.row(2)?.title == "Mine")
        if succeeds { try await call.answer([]) } else { try await call.fail() }
        #expect(rig.ids == (succeeds ? [2] : [1, 2]))
        #expect(rig.row(2)?.title == (succeeds ? "Mine" : "P2"))
    }

    @Test(arguments: [ListIdentity.global, .path]) func anEditShowsThroughARowThatLeavesAndComesBack(
        identity: ListIdentity
    ) async throws {
        let rig = try await Rig(identity: identity, rows: [1], next: 1)
        try await rig.request(ListAction.loadMore).answer(posts(2...3))
        let call = try await rig.optimistically { list in
            list.updateItems([Post(2, "Liked")])
            list.removeItems(posts([3]))
        }
        try await rig.request(ListAction.refresh).answer(posts([1]), next: 1)
        try await rig.request(ListAction.loadMore).answer([Post(2, "Newer"), Post(3)])
        #expect(rig.service.items.map(\.title) == ["P1", "Liked"])
        try await call.fail()
        #expect(rig.service.items.map(\.title) == ["P1", "Newer", "P3"])
    }

    @Test func aPageAskedForBeforeAConfirmationDoesNotRevertARowThatHadLeft() async throws {
        let rig = try await Rig(rows: 1...3)
        let call = try await rig.optimistically { list in
            list.updateItems([Post(2, "Liked")])
            list.removeItems(posts([3]))
        }
        try await rig.request(ListAction.refresh).answer(posts([1]), next: 1)
        let page = try await rig.request(ListAction.loadMore)
        try await call.answer([])
        try await page.answer(posts(2...4))
        #expect(rig.service.items.map(\.title) == ["P1", "Liked", "P4"])
    }

    @Test(arguments: [false, true]) func aMovedRowOutlastsARefreshOfTheParentThatItLeft(succeeds: Bool) async throws {
        let rig = try await Rig(rows: [1_000, 1_001])
        try await rig.open(1_000, with: [1])
        try await rig.open(1_001, with: [2])
        let call = try await rig.optimistically { try $0.moveItem(id(1), to: id(1_001)) }
        rig.service.send(.refresh(id(1_000)))
        try await rig.next().answer([])
        #expect(rig.ids == [1_000, 1_001, 2, 1])
        if succeeds { try await call.answer([]) } else { try await call.fail() }
        #expect(rig.ids == [1_000, 1_001, 2] + (succeeds ? [1] : []))
    }

    @Test func aFailedRemovalLeavesAFolderDueForItsReload() async throws {
        let rig = try await Rig(rows: [1_000])
        try await rig.open(1_000, with: [1], next: 1)
        rig.service.collapse(id(1_000))
        try await rig.request(ListAction.refresh).answer(posts([1_000]))
        try await rig.optimistically { $0.removeItems(posts([1_000])) }.fail()
        try await rig.open(1_000, with: [2])
        #expect(rig.ids == [1_000, 2] && rig.script.requests.last?.cursor == nil)
    }

    @Test func aStreamStaysOpenUnderAFailedClearingAndItsLastListShows() async throws {
        let clock = ManualClock()
        let (lists, feed) = AsyncStream<[Post]>.makeStream()
        let service = ListService(source: .stream { lists }, options: ListOptions(clock: clock))
        feed.yield(posts([1]))
        await service.refresh()
        try? await service.optimistically {
            $0.removeAllItems()
        } confirm: {
            feed.yield(posts([1, 2]))
            await clock.settle()
            #expect(service.snapshot.ids == [])
            throw SimulatedError()
        }
        #expect(service.snapshot.ids == [1, 2])
        feed.yield(posts([3]))
        await clock.settle()
        #expect(service.snapshot.ids == [3])
    }

    @Test func aRowGoesBackToItsSectionThoughARefreshDroppedTheHeaderOfAPendingOne() async throws {
        let script = ScriptedSource<Int>()
        let service = ListService(source: script.source.sectioned { (post: Post) in post.title })
        func refresh(_ rows: [Post]) async throws {
            service.send(.refresh())
            try await script.nextRequest().answer(rows)
        }
        try await refresh([Post(1, "Open"), Post(2, "Open")])
        try? await service.optimistically {
            $0.updateItems([Post(1, "Done")])
        } confirm: {
            try await refresh([Post(1, "Open"), Post(2, "Open")])
            #expect(service.snapshot.rows.map(\.title) == ["Open", "Open", "Done", "Done"])
            throw SimulatedError()
        }
        #expect(service.snapshot.rows.map(\.title) == ["Open", "Open", "Open"] && service.snapshot.ids == [1, 2])
    }

    @Test func aRowDoesNotComeBackSelectedAfterTheReaderHasChosenAgain() async throws {
        let rig = try await Rig(rows: 1...2)
        rig.service.select(id(1))
        let call = try await rig.optimistically { $0.removeItems(posts([1])) }
        rig.service.selectedIDs = [id(2)]
        try await call.fail()
        #expect(rig.service.selectedIDs == [id(2)])
    }

    @Test func aConfirmedRemovalForgetsTheSelectionWhileOtherEditsArePending() async throws {
        let rig = try await Rig(rows: 1...2)
        let other = try await rig.optimistically { $0.updateItems([Post(2, "Liked")]) }
        rig.service.select(id(1))
        try await rig.optimistically { $0.removeItems(posts([1])) }.answer([])
        try await rig.optimistically { $0.appendItems(posts([1])) }.answer([])
        #expect(rig.ids == [2, 1] && rig.service.selectedIDs == [])
        try await other.fail()
    }

    @Test func aLazyRowThatIsPendingLoadsOnceItIsConfirmed() async throws {
        let rig = try await Rig(rows: [1])
        let call = try await rig.optimistically { $0.appendItems(posts([1_000])) }
        rig.service.expand(id(1_000))
        try await rig.expectQuiet()
        try await call.answer([])
        try await rig.next().answer(posts([2]))
        #expect(rig.ids == [1, 1_000, 2])
    }

    @Test(arguments: [false, true]) func modelsAreReleasedOutsideTheLock(succeeds: Bool) async {
        final class Download: Identifiable, Sendable {
            let id: Int
            let log: ListService

            init(_ id: Int, log: ListService) {
                self.id = id
                self.log = log
            }

            deinit { log.append(Post(id)) }
        }
        let log = ListService()
        let service = ListService([Download(1, log: log)])
        try? await service.optimistically { list in
            list.removeItems(ids: [ListID(Download.self, 1)])
            list.append(Download(2, log: log))
        } confirm: {
            if !succeeds { throw SimulatedError() }
        }
        #expect(log.snapshot.ids == [succeeds ? 1 : 2])
        withExtendedLifetime(service) {}
    }
}
