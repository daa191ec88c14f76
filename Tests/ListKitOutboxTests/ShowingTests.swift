import ListKitTesting
import Testing

@testable import ListKit

/// What the lists of a feed make of its outbox's edits.
@Suite(.timeLimit(.minutes(20))) struct ShowingTests {
    @Test func anEditShowsAtOnceInEveryListAndItsCounts() async throws {
        let desk = try Desk()
        let (all, open, done) = (await desk.list(), await desk.list(isDone: false), await desk.list(isDone: true))
        try desk.outbox.add(.finish(2, true))
        try desk.outbox.add(.delete(3))
        try desk.outbox.add(.add(Job(id: -1, rank: 5)))
        #expect([all, open, done].map(\.marks) == [["-1…", "1", "2✓…"], ["-1…", "1"], ["2✓…"]])
        #expect(all.counts == ["all 3", "false 2", "true 1"])
        #expect(open.counts == ["all 2", "false 2", "true 1"])
        #expect(done.counts == ["all 1", "false 2", "true 1"])
        #expect(await desk.list(isDone: true).marks == ["2✓…"])
        #expect(all.of(Job.self).confirmed == jobs(1...3))

        try desk.outbox.reset()
        #expect(open.counts == ["all 3", "false 3", "true 0"])
    }

    @Test func aCountDoesNotGoBackWhileItIsAskedForAgain() async throws {
        let desk = try Desk()
        let list = await desk.list()
        try desk.outbox.add(.delete(3))
        let totals = list.updates.map(\.snapshot.loading.totalCount).record()
        let request = try await desk.server.nextRequest()
        desk.table.remove(id: 3)
        try await request.accept()
        #expect(Set(totals.values) == [2])
    }

    @Test func anObserverThatKeepsACacheHearsOfAConfirmedRemoval() async throws {
        let desk = try Desk()
        let list = await desk.list(ListSource.all { jobs(1...2) }.following(desk.table.feed))
        let caches = list.updates.map { $0.snapshot.of(Job.self).confirmed.map(\.id) }.record()
        try desk.outbox.add(.delete(1))
        try await desk.server.nextRequest().accept()
        #expect(caches.values == [[1, 2], [1, 2], [2]])
    }

    @Test func aRowThatHasEnteredFollowsTheFeedAndDoesNotWaitForADraft() async throws {
        let desk = try Desk()
        let (all, done) = (await desk.list(), await desk.list(isDone: true))
        for edit in [JobEdit.finish(1, true), .finish(2, true), .finish(3, true), .add(Job(id: -1))] {
            try desk.outbox.add(edit)
        }
        desk.table.upsert(Job(id: 1, rank: 10, isDone: true))
        desk.table.upsert(Job(id: 2, rank: 5))
        desk.table.remove(id: 3)
        for list in [all, done] { await list.settled() }
        #expect(done.marks == ["2✓…", "1✓…"])
        #expect(await desk.list(isDone: true).marks.starts(with: done.marks))
    }

    @Test func aRowEntersAListAfterARestartIfItsEditHasTheModel() async throws {
        let desk = try Desk(isOnDisk: true)
        try desk.outbox.add(.finishSeen(jobs([2])[0]))
        try desk.restart()
        #expect(await desk.list(isDone: true).marks == ["2✓…"])
    }

    @Test func aRowThatHasNotLoadedWaitsForItsPage() async throws {
        let desk = try Desk(jobs(1...4), pageSize: 2)
        let list = await desk.list()
        try desk.outbox.add(.finishSeen(jobs([4])[0]))
        #expect(list.marks == ["1", "2"])
        await list.loadMore()
        #expect(list.marks == ["1", "2", "3", "4✓…"])
    }

    @Test func anUpdateOfEveryRowKeepsItsTurnOnRowsThatLoadLater() async throws {
        let desk = try Desk(jobs(1...3) + [Job(id: 4, rank: 40, isDone: true)])
        for edit in [JobEdit.finish(1, false), .add(Job(id: -1)), .finishAll, .finish(2, false)] {
            try desk.outbox.add(edit)
        }
        #expect(await desk.list().marks == ["-1✓…", "1✓…", "2…", "3✓…", "4✓"])
    }

    @Test func editsShowAgainAfterTheListIsClearedAndUnderEachQuery() async throws {
        let desk = try Desk()
        let list = await desk.list()
        try desk.outbox.add(.finish(2, true))
        for clear in [list.reset, list.removeAllItems] {
            clear()
            #expect(list.marks.isEmpty)
            await list.refresh()
            #expect(list.marks == ["1", "2✓…", "3"])
        }
        await list.load(Job.schema.all.filter(\.isDone, in: [true]))
        #expect(list.marks == ["2✓…"])
        await list.load(Job.schema.all.filter(\.isDone, in: [false]))
        #expect(list.marks == ["1", "3"])
    }

    @Test func aDraftStaysOutOfScopesAndOfListsThatCannotTestIt() async throws {
        let desk = try Desk()
        let scoped = await desk.list(desk.table.scoped(to: Job.schema.all.filter(\.column, in: ["open"])).source)
        let opaque = await desk.list(ListSource.all { jobs([1]) }.following(desk.table.feed))
        await opaque.load(["some folder"])
        try desk.outbox.add(.add(Job(id: -1, column: "private")))
        #expect(scoped.marks == ["1", "2", "3"])
        #expect(opaque.marks == ["1"])
    }

    @Test func withAFeedThatSaysNothingListsStillEndAsTheirSources() async throws {
        let (desk, rows) = (try Desk(), StateSubject(jobs(1...3)))
        let open = ListSource.all { rows.value.filter { !$0.isDone } }.following(desk.table.feed, where: { !$0.isDone })
        let done = ListSource.all { rows.value.filter(\.isDone) }.following(desk.table.feed)
        let lists = [await desk.list(open), await desk.list(done)]
        try desk.outbox.add(.finish(2, true))
        #expect(lists[0].marks == ["1", "3"])
        rows.send([Job(id: 1), Job(id: 2, isDone: true), Job(id: 3)])
        try await desk.server.nextRequest().accept()
        #expect(lists.map(\.marks) == [["1", "3"], ["2✓"]])
    }

    @Test func anUpdateOfEveryRowBringsThemIntoAnotherList() async throws {
        let desk = try Desk()
        let lists = [await desk.list(isDone: false), await desk.list(isDone: true)]
        try desk.outbox.add(.finishAll)
        #expect(lists.map(\.marks) == [[], ["1✓…", "2✓…", "3✓…"]])
    }

    @Test func anEditThatIsMadeBeforeAPageAndConfirmedAfterItSkipsNoOffset() async throws {
        let (desk, rows) = (try Desk(), StateSubject(jobs(1...8)))
        let pages = ListSource.offsets(pageSize: 4) {
            Array(rows.value.dropFirst($0.offset).prefix($0.limit))
        }
        let list = await desk.list(pages.following(desk.table.feed, where: { !$0.isDone }))
        try desk.outbox.add(.finish(1, true))
        rows.send(jobs(2...8))
        await list.loadMore()
        try await desk.server.nextRequest().accept()
        for _ in 1...3 { await list.loadMore() }
        #expect(list.of(Job.self).visible.map(\.id) == Array(2...8))
    }

    @Test func aRowThatGoesBeyondTheLoadedPagesStillCounts() async throws {
        let desk = try Desk()
        let page = ListSource.pages { (_: PageRequest<Int>) in ListPage(jobs(1...3), next: 3, totalCount: 9) }
        let list = await desk.list(page.following(desk.table.feed, newRows: .sorted { $0.rank < $1.rank }))
        try desk.outbox.add(.place(1, column: "open", rank: 99))
        try desk.outbox.add(.add(Job(id: -1, rank: 98)))
        try await desk.server.nextRequest().accept()
        try await desk.server.nextRequest().accept(Job(id: 70, rank: 98))
        desk.table.feed.update(Job(id: 2, rank: 97))
        await list.settled()
        #expect(list.marks == ["3"])
        #expect(list.snapshot.loading.totalCount == 10)
    }

    @Test func aRunOfEditsWhoseOutcomesAListCannotTellMakesOneReload() async throws {
        let (desk, reads) = (try Desk(), StateSubject(0))
        let source = ListSource.all {
            reads.send(reads.value + 1)
            return jobs([1])
        }
        let list = await desk.list(source.following(desk.table.feed))
        for number in 2...9 { try desk.outbox.add(.finish(number, true)) }
        for _ in 2...8 { try await desk.server.nextRequest().accept() }
        #expect(reads.value == 1)
        try await desk.server.nextRequest().fail()
        await list.settled()
        #expect(reads.value == 2)
    }

    @Test func aListThatHasLoadedEverythingHasTheRightTotal() async throws {
        let desk = try Desk()
        let pages = ListSource.pages { (request: PageRequest<Int>) in
            request.cursor == nil ? ListPage(jobs(1...2), next: 2, totalCount: 4) : ListPage(jobs([3]), totalCount: 3)
        }
        let list = await desk.list(pages.following(desk.table.feed))
        try desk.outbox.add(.finish(1, true))
        await list.loadMore()
        #expect(list.snapshot.loading.totalCount == 3)
    }

    @Test func aRowThatWasDeletedSinceItWasSeenDoesNotEnterForGood() async throws {
        let desk = try Desk()
        let done = await desk.list(isDone: true)
        try desk.outbox.add(.finishSeen(Job(id: 9)))
        try await desk.server.nextRequest().accept()
        #expect(done.marks.isEmpty)
    }

    @Test func aPageFromBeforeTheConfirmationDoesNotRevertIt() async throws {
        let (desk, pages) = (try Desk(), ScriptedSource<Int>())
        let list = ListService(source: pages.source.following(desk.table.feed), options: ListOptions(clock: desk.clock))
        list.seed(jobs(1...2))
        list.send(.refresh())
        let page = try await pages.nextRequest()
        try desk.outbox.add(.finish(1, true))
        try desk.outbox.add(.delete(2))
        for _ in 1...2 { try await desk.server.nextRequest().accept() }
        try await page.answer(jobs(1...2))
        #expect(list.marks == ["1✓"])
    }

    @Test func editsTakeTheirPlacesAmongCachedRows() async throws {
        let desk = try Desk()
        try desk.outbox.add(.place(1, column: "open", rank: 25))
        try desk.outbox.add(.add(Job(id: -1, rank: 15)))
        let list = ListService(source: desk.table.source)
        list.seed(jobs(1...3))
        #expect(list.marks == ["-1…", "2", "1…", "3"])
    }

    @Test func aDraftGoesOnTopWithItsSectionWhereNewRowsDo() async throws {
        let desk = try Desk()
        let source = ListSource.all { jobs([1]) }.following(desk.table.feed, newRows: .first)
        let list = await desk.list(source.sectioned { (job: Job) in job.column })
        try desk.outbox.add(.add(Job(id: -1, column: "new")))
        #expect(list.marks == ["new", "-1…", "open", "1"])
        try await desk.server.nextRequest().accept(Job(id: 7, column: "new"))
        #expect(list.marks == ["new", "7", "open", "1"])
    }

    @Test func aListThatIsFarBehindItsFeedMissesNoEdit() async throws {
        let desk = try Desk()
        let list = await desk.list()
        try desk.outbox.add(.delete(1))
        // The list cannot read its feed during a batch.
        list.batch { _ in
            desk.quit()
            for rank in 1...3_000 { desk.table.upsert(Job(id: 3, rank: Double(rank))) }
        }
        await list.settled()
        #expect(list.marks == ["1", "2", "3"])
    }

    @Test func anOptimisticEditIsPendingTooAndItsEndIsAnUpdateThatNoRecorderAsksAbout() async throws {
        let list = ListService(jobs(1...2))
        let (recorder, updates) = (ListRecorder(list), list.updates.record())
        var during = list.snapshot
        try await list.of(Job.self).update(1) {
            $0.isDone = true
        } confirm: {
            list.setItems(jobs(1...3))
            during = list.snapshot
            recorder.skip()
        }
        #expect(during.rows.map(\.isPending) == [true, false, false])
        #expect(during.of(Job.self).confirmed == jobs(1...3))
        #expect(updates.values.last?.changes.count == 1)
        #expect(list.marks == ["1✓", "2", "3"])
        try recorder.finish()
    }

    @Test func addingAndShowingCostTheSameForEachEditHoweverManyWait() async throws {
        func steps(waiting count: Int) async throws -> (add: Int, show: Int) {
            let desk = try Desk()
            for number in 1...count { try desk.outbox.add(.finish(number, true), after: .seconds(1)) }
            let list = ListService(source: desk.table.source)
            let start = StepCounter.count
            list.seed(jobs(1...1_001))
            let shown = StepCounter.count
            try desk.outbox.add(.delete(1_001))
            return (StepCounter.count - shown, shown - start)
        }
        let (few, many) = (try await steps(waiting: 100), try await steps(waiting: 1_000))
        #expect(many.add < 2 * few.add)
        #expect(many.show < 15 * few.show)
    }
}
