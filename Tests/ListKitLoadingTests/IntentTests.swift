import ListKitTesting
import Testing

/// An edit is kept as what it was meant to do, whatever happens to its row meanwhile.
@Suite(.timeLimit(.minutes(20))) struct IntentTests {
    enum Tab { case first, second }

    @Test(arguments: [false, true]) func aFailureTakesBackOnlyItsOwnFieldFromUnderALaterUpdate(isPlain: Bool)
        async throws
    {
        let list = ListService(orders(1...2))
        try? await list.of(Order.self).update(1) {
            $0.isStarred = true
        } confirm: {
            let pay: (borrowing ListBatch) -> Void = {
                $0.of(Order.self).update(where: { _ in true }, { $0.isPaid = true })
            }
            if isPlain { list.batch(pay) } else { try await list.optimistically(pay) {} }
            throw SimulatedError()
        }
        #expect(list.items.map(\.title) == ["1 paid", "2 paid"])
    }

    @Test func aConfirmedBatchKeepsTheFieldsThatARefreshHasBrought() async throws {
        let server = StateSubject(orders([1]))
        let list = ListService(source: .all { server.value })
        await list.refresh()
        try await list.optimistically {
            $0.of(Order.self).update(1) { $0.isPaid = true }
        } confirm: {
            server.send([Order(id: 1, rank: 10, isStarred: true)])
            await list.refresh()
        }
        #expect(list.items.map(\.title) == ["1 paid starred"])
    }

    @Test(arguments: [3, 500]) func plainUpdatesBehindAPendingEditEachCountOnce(count: Int) async {
        let list = ListService(orders([1])).of(Order.self)
        try? await list.update(1) {
            $0.isStarred = true
        } confirm: {
            for _ in 0..<count { list.update(1) { $0.rank += 1 } }
            throw SimulatedError()
        }
        #expect(list[1]?.rank == 10 + count)
    }

    @Test func anUpdateTakesTheModelThatTheServerHasSaved() async throws {
        let list = ListService(orders([1])).of(Order.self)
        try await list.update(1) {
            $0.isPaid = true
        } confirm: {
            Order(id: 1, rank: 7, isPaid: true)
        }
        try await list.update(1) {
            $0.isStarred = true
        } confirm: {
            Order(id: 9, rank: 9)
        }
        #expect(list.all == [Order(id: 1, rank: 7, isPaid: true, isStarred: true)])
    }

    @Test(arguments: [ListIdentity.global, .path]) func anUpdateShowsOnARowThatLoadsLater(identity: ListIdentity)
        async throws
    {
        let rig = try await Rig(identity: identity)
        let call = try await rig.optimistically { list in
            list.of(Post.self).update(1) { $0.title += "!" }
            list.updateItems([Post(2, "Mine")])
        }
        try await rig.next().answer(posts(1...2))
        #expect(rig.service.items.map(\.title) == ["P1!", "Mine"])
        try await call.fail()
        #expect(rig.service.items.map(\.title) == ["P1", "P2"])
    }

    @Test func aDraftShowsAgainWhenTheReaderComesBackToItsTab() async throws {
        let list = ListService(
            source: .pages { (page: PageRequest<Int>) in
                ListPage(posts(page.parameters(as: Tab.self) == .first ? [1] : [50]))
            })
        await list.load(Tab.first)
        try await list.of(Post.self).insert(Post(-1), at: 0) {
            await list.load(Tab.second)
            #expect(list.snapshot.ids == [50])
            await list.load(Tab.first)
            #expect(list.snapshot.ids == [-1, 1])
            return Post(2)
        }
        #expect(list.snapshot.ids == [2, 1])
    }

    @Test(arguments: [[0, 1], [1, 0]]) func rowsStayWhereTheReaderSeesThemWhicheverEditEndsFirst(order: [Int])
        async throws
    {
        let rig = try await Rig(rows: 1...4)
        let calls = [
            try await rig.optimistically { try $0.moveItem(id(4), after: id(1)) },
            try await rig.optimistically { try $0.moveItem(id(3), after: id(4)) },
        ]
        try await calls[order[0]].answer([])
        #expect(rig.ids == [1, 4, 3, 2])
        try await calls[order[1]].answer([])
        #expect(rig.ids == [1, 4, 3, 2])
    }

    @Test func aStreamGoesOnAfterAConfirmedClearingAndKeepsWhatCameMeanwhile() async throws {
        let (clock, database) = (ManualClock(), StateSubject(posts(1...2)))
        let trash = ListService(source: .stream { database.values }, options: ListOptions(clock: clock))
        await trash.refresh()
        try await trash.optimistically {
            $0.removeAllItems()
        } confirm: {
            database.send(posts([3]))
            await clock.settle()
        }
        #expect(trash.snapshot.ids == [3])
        database.send(posts(3...4))
        await clock.settle()
        #expect(trash.snapshot.ids == [3, 4])
    }

    @Test func afterAConfirmedClearingTheSourceSaysWhatIsLeft() async throws {
        let rig = try await Rig(rows: 1...2, next: 2)
        try await rig.optimistically { $0.removeAllItems() }.answer([])
        #expect(rig.ids == [])
        let reload = try await rig.next()
        #expect(reload.cursor == nil)
        try await reload.answer(posts([3]))
        #expect(rig.ids == [3])
    }

    @Test func afterEditsEndOutOfOrderAStreamsLatestListDecides() async throws {
        let (clock, database) = (ManualClock(), StateSubject(orders([1])))
        let list = ListService(source: .stream { database.values }, options: ListOptions(clock: clock))
        await list.refresh()
        try await list.of(Order.self).update(1) {
            $0.rank = 1
        } confirm: {
            try await list.of(Order.self).update(1) {
                $0.rank = 2
            } confirm: {
            }
            database.send([Order(id: 1, rank: 2)])
            await clock.settle()
        }
        #expect(list.of(Order.self)[1]?.rank == 2)
    }

    @Test(arguments: [false, true]) func whatAClosureMakesOnTheWayIsReleasedOutsideTheLock(succeeds: Bool) async {
        final class Token: Sendable {
            let log: ListService
            init(_ log: ListService) { self.log = log }
            deinit { log.setItems(posts([1])) }
        }
        struct Holder: Identifiable, Sendable {
            let id = 1
            var token: Token?
        }
        let (log, list) = (ListService(posts([])), ListService([Holder()]).of(Holder.self))
        try? await list.update(1) {
            $0.token = Token(log)
        } confirm: {
            list.update(1) { $0.token = nil }
            if !succeeds { throw SimulatedError() }
        }
        #expect(log.snapshot.ids == [1])
    }

    @Test func aBatchThatThrowsLeavesThePendingEditsAsTheyWere() async throws {
        let rig = try await Rig(rows: 1...2)
        let call = try await rig.optimistically { $0.removeItems(posts([1])) }
        try? rig.service.batch { list in
            list.setItems(posts([7]))
            list.removeAllItems()
            throw SimulatedError()
        }
        try await call.fail()
        #expect(rig.ids == [1, 2])
    }

    @Test func aDraftThatIsSavedTakesNoChildrenFromARowThatHasComeWithItsID() async throws {
        let list = ListService(source: .all { orders([1]) })
        try await list.of(Order.self).insert(Order(id: 1, rank: 0), at: 0) {
            await list.refresh()
            try list.appendItems(orders([2]), to: ListID(Order.self, 1))
            return Order(id: 5, rank: 0)
        }
        list.expandAll()
        #expect(list.snapshot.rows.map { "\($0.item.title) at \($0.depth)" } == ["5 at 0", "1 at 0", "2 at 1"])
    }

    @Test func aPendingRemovalByAnIdThatComesToNameTwoRowsRemovesNeither() async throws {
        let list = ListService(source: .all { [Order]() }, options: ListOptions(identity: .path))
        await list.refresh()
        try await list.of(Order.self).remove(7) {
            list.setItems(orders([1, 7]))
            #expect(list.items.map(\.title) == ["1"])
            try list.setChildren(orders([7]), of: ListID(Order.self, 1))
            #expect(list.items.map(\.title) == ["1", "7", "7"])
        }
        #expect(list.items.map(\.title) == ["1", "7", "7"])
    }

    @Test func aRowThatComesBackIsNotPlacedByOneThatIsGoing() async throws {
        let list = ListService(orders(1...4))
        try await list.of(Order.self).remove(2) {
            try? await list.optimistically {
                $0.of(Order.self).remove(3)
                $0.appendItems(orders([2]))
            } confirm: {
                throw SimulatedError()
            }
            #expect(list.items.map(\.title) == ["1", "3", "4"])
        }
    }

    @Test func aResetListIsAsANewOne() async throws {
        let rig = try await Rig(.root, ListLoadPolicy(debounce: .zero))
        let new = ListService(source: rig.script.source).snapshot
        rig.service.query("a")
        _ = try await rig.next()
        try await rig.next().answer(posts(1...3), next: 3)
        let call = try await rig.optimistically { $0.append(Post(9)) }
        let page = try await rig.request(ListAction.loadMore)
        rig.service.batch { list in
            list.select(id(1))
            list.search("P")
            list.sortByTitle()
        }
        rig.service.reset()
        try await call.answer([])
        try await page.answer(posts([4]))
        #expect(page.isCancelled)
        #expect(ListTranscript(rig.service.snapshot) == ListTranscript(new))
        #expect(rig.service.snapshot.viewState == new.viewState)
        try await rig.request(ListAction.refresh).answer(posts([5, 1]))
        #expect(rig.ids == [5, 1])
    }
}
