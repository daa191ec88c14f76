import ListKitTesting
import Testing

/// Optimistic edits of a list that follows a feed.
@Suite(.timeLimit(.minutes(20))) struct LiveEditTests {
    @Test(arguments: [false, true], [false, true])
    func aChangeAPageAndAnEditOfOneRowAllCount(endsBeforeThePage: Bool, succeeds: Bool) async throws {
        let shop = await Shop(orders(1...4), pageSize: 2)
        shop.list.send(.loadMore())
        let star = try await shop.update(3) { $0.isStarred = true }
        await shop.save(Order(id: 3, rank: 30, isPaid: true))
        if !endsBeforeThePage {
            await shop.wait(seconds: 1)
            #expect(shop.titles == ["1", "2", "3 paid starred", "4"])
        }
        if succeeds {
            shop.table.send(
                shop.table.value.map { Order(id: $0.id, rank: $0.rank, isPaid: $0.isPaid, isStarred: $0.id == 3) })
        }
        if succeeds { try await star.answer(nil) } else { try await star.fail() }
        await shop.wait(seconds: 1)
        #expect(shop.titles == ["1", "2", succeeds ? "3 paid starred" : "3 paid", "4"])
    }

    @Test func rowsThatTheHostPutsUnderARowKeepTheHostsOrder() async throws {
        let shop = await Shop(orders([1]))
        try shop.list.appendItems(orders([3, 2]), to: ListID(Order.self, 1))
        #expect(shop.list.items.map(\.title) == ["1", "3", "2"])
    }

    @Test func aConfirmedEditThatWaitsGivesWayToANewerChange() async throws {
        let shop = await Shop(orders([1]))
        let star = try await shop.update(1) { $0.isStarred = true }
        try await shop.update(1) { $0.isPaid = true }.answer(nil)
        #expect(shop.titles == ["1 paid starred"])
        await shop.save(Order(id: 1, rank: 10))
        #expect(shop.titles == ["1 starred"])
        try await star.fail()
        #expect(shop.titles == ["1"])
    }

    @Test(arguments: [false, true]) func theSourceIsAskedOnlyIfTheFeedHasSaidSomethingElse(agrees: Bool) async throws {
        let shop = await Shop(orders([1]))
        let pay = try await shop.update(1) { $0.isPaid = true }
        await shop.save(Order(id: 1, rank: 10, isPaid: agrees))
        try await pay.answer(nil)
        await shop.wait()
        #expect(shop.titles == [agrees ? "1 paid" : "1"])
        #expect(shop.reads.value == (agrees ? 1 : 2))
    }

    @Test func aChangeThatWasSentBeforeAConfirmationDoesNotOverwriteIt() async throws {
        let shop = await Shop(orders([1]))
        try await shop.lens.update(1) {
            $0.isPaid = true
        } confirm: {
            shop.feed.upsert(Order(id: 1, rank: 10, isStarred: true))
            shop.table.send([Order(id: 1, rank: 10, isPaid: true, isStarred: true)])
        }
        await shop.wait()
        #expect(shop.titles == ["1 paid starred"])
    }

    @Test func aSavedModelDoesNotReplaceANewerVersion() async throws {
        let (clock, feed) = (ManualClock(), ListFeed<Order>(version: \.rank))
        let source = ListSource.all { orders([1]) }.following(feed)
        let list = ListService(source: source, options: ListOptions(clock: clock))
        await list.refresh()
        try await list.of(Order.self).update(1) {
            $0.isPaid = true
        } confirm: {
            feed.upsert(Order(id: 1, rank: 12))
            return Order(id: 1, rank: 11, isPaid: true)
        }
        #expect(list.of(Order.self).all == [Order(id: 1, rank: 12)])
    }

    @Test func aNewRowIsNotLostWhenAnOldPageListsARowThatWasPutAfterIt() async {
        let (clock, feed, table) = (ManualClock(), ListFeed<Order>(), StateSubject(orders(1...4)))
        let source = ListSource.pages { (page: PageRequest<Int>) in
            let rest = table.value.filter { $0.id > page.cursor ?? 0 }
            try await clock.sleep(for: .seconds(1))
            return ListPage(Array(rest.prefix(2)), next: rest.count > 2 ? rest[1].id : nil)
        }
        let list = ListService(source: source.following(feed, newRows: .last), options: ListOptions(clock: clock))
        list.send(.refresh())
        await clock.advance(by: .seconds(1))
        list.send(.loadMore())
        await clock.settle()
        table.send(orders(1...5))
        for order in orders([5, 3]) { feed.upsert(order) }
        await clock.advance(by: .seconds(10))
        list.send(.loadMore())
        await clock.advance(by: .seconds(10))
        #expect(list.of(Order.self).all.map(\.id) == [1, 2, 3, 4, 5])
    }

    @Test func aSavedDraftFollowsTheFeedWhileTheDraftThatMadeItsSectionIsPending() async throws {
        let shop = await Shop([]) { $0.sectioned { (order: Order) in order.rank / 100 } }
        _ = try await shop.insert(Order(id: -1, rank: 10))
        try await shop.insert(Order(id: -2, rank: 20)).answer(Order(id: 2, rank: 20))
        await shop.delete(2)
        #expect(shop.ids == [-1])
    }

    @Test func aDraftThatMakesASectionAgainLeavesTheRowsThatAPageBringsToIt() async throws {
        let rows = [Order(id: 0, rank: 9, isPaid: true), Order(id: 1, rank: 10), Order(id: 2, rank: 21)]
        let shop = await Shop(rows, pageSize: 1) {
            $0.sectioned { (order: Order) in order.rank % 2 }
        }
        let first = try await shop.insert(Order(id: -1, rank: 5, isPaid: true))
        shop.clock.task { await shop.list.load(Order.schema.all.filter(\.isPaid, in: [false])) }
        await shop.wait()
        let second = try await shop.insert(Order(id: -2, rank: 7))
        shop.list.send(.loadMore())
        await shop.wait()
        try await first.fail()
        try await second.answer(Order(id: 3, rank: 7))
        #expect(shop.ids == [3, 2, 1])
    }

    @Test func anEditThatWasPendingThroughAnInvalidationIsChecked() async throws {
        let shop = await Shop(orders([1]))
        let pay = try await shop.update(1) { $0.isPaid = true }
        shop.feed.invalidate()
        await shop.wait()
        try await pay.answer(nil)
        await shop.wait()
        #expect(shop.titles == ["1"])
    }

    @Test func editsOfOneRowThatEndOutOfOrderAskTheSource() async throws {
        let shop = await Shop(orders([1]))
        let first = try await shop.update(1) { $0.rank = 1 }
        try await shop.update(1) { $0.rank = 2 }.answer(nil)
        shop.table.send([Order(id: 1, rank: 2)])
        try await first.answer(nil)
        #expect(shop.lens[1]?.rank == 1)
        await shop.wait()
        #expect(shop.lens[1]?.rank == 2)
    }

    @Test func aDraftLeavesAndComesBackWithItsQueryBeforeTheSourceAnswers() async throws {
        let shop = await Shop(orders(1...2))
        let insert = try await shop.insert(Order(id: -1, rank: 15, isPaid: true))
        let steps = [(Order.schema.all.filter(\.isPaid, in: [false]), [1, 2]), (Order.schema.all, [1, -1, 2])]
        for (query, ids) in steps {
            shop.clock.task { await shop.list.load(query) }
            await shop.clock.settle()
            #expect(shop.ids == ids)
            await shop.wait()
            #expect(shop.ids == ids)
        }
        try await insert.fail()
    }

    @Test func aPendingEditTakesItsPlaceByTheQuery() async throws {
        let shop = await Shop(orders(1...3))
        shop.clock.task { await shop.list.load(Order.schema.all.filter(\.isPaid, in: [false])) }
        await shop.wait()
        shop.list.select(ListID(Order.self, 3))
        let move = try await shop.update(1) { $0.rank = 25 }
        let pay = try await shop.update(3) { $0.isPaid = true }
        _ = try await shop.insert(Order(id: -1, rank: 22))
        _ = try await shop.insert(Order(id: -2, rank: 99), at: 0)
        #expect(shop.ids == [-2, 2, -1, 1])
        await shop.save(Order(id: 4, rank: 5))
        await shop.wait()
        try await move.fail()
        try await pay.fail()
        #expect(shop.ids == [-2, 4, 1, 2, -1, 3])
        #expect(shop.lens.isSelected(3))
    }

    @Test func aDraftStaysAtTheEndOfAListThatIsSortedByID() async throws {
        let chat = ListService(source: ListCollection(orders(1...2), schema: Order.schema).source)
        await chat.load(Order.schema.all.sorted(by: \.id))
        try await chat.of(Order.self).insert(Order(id: -1, rank: 0)) {
            #expect(chat.of(Order.self).visible.map(\.id) == [1, 2, -1])
            return Order(id: 3, rank: 0)
        }
    }

    @Test(arguments: [1, 2]) func newRowsWaitForADraftsReplyForTwoSeconds(seconds: Int) async throws {
        let shop = await Shop(orders([1]))
        let send = try await shop.insert(Order(id: -1, rank: 20))
        await shop.save(Order(id: 2, rank: 20))
        await shop.save(Order(id: 3, rank: 30))
        await shop.wait(seconds: seconds)
        #expect(shop.ids.sorted() == (seconds < 2 ? [-1, 1] : [-1, 1, 2, 3]))
        try await send.answer(Order(id: 2, rank: 20))
        #expect(shop.ids == [1, 2, 3])
        #expect(shop.clock.pendingDelays == [])
    }

    @Test func aDraftThatWasSavedAndDeletedGoesWithItsSectionAndSelection() async throws {
        let shop = await Shop(orders([1])) { $0.sectioned { (order: Order) in order.rank } }
        let send = try await shop.insert(Order(id: -1, rank: 20))
        shop.list.select(ListID(Order.self, -1))
        await shop.save(Order(id: 2, rank: 20))
        await shop.delete(2)
        try await send.answer(Order(id: 2, rank: 20))
        #expect(shop.list.items.map(\.title) == ["10", "1"])
        #expect(shop.list.snapshot.selectedCount == 0)
    }

    @Test func sectionsFollowTheirFirstRowsThroughTheReadersOwnDelete() async throws {
        let shop = await Shop(orders(1...3)) { $0.sectioned { (order: Order) in order.id % 2 } }
        let delete = try await shop.begin { lens, server in _ = try await lens.remove(1) { try await server(1) } }
        #expect(shop.ids == [2, 3])
        try await delete.answer(nil)
        #expect(shop.ids == [2, 3])
    }

    @Test(arguments: [false, true]) func anUpdateOfManyRowsShowsOnThoseThatLoadLater(succeeds: Bool) async throws {
        let shop = await Shop(orders(1...4), pageSize: 2)
        let call = try await shop.begin { lens, server in
            _ = try await lens.update(where: { $0.id != 2 }, { $0.isPaid = true }, confirm: { try await server(0) })
        }
        shop.list.send(.loadMore())
        await shop.wait()
        #expect(shop.titles == ["1 paid", "2", "3 paid", "4 paid"])
        if succeeds { try await call.answer(nil) } else { try await call.fail() }
        #expect(shop.lens.visible.count(where: \.isPaid) == (succeeds ? 3 : 0))
        #expect(shop.list.snapshot.loading.refresh.isLoading == succeeds)
    }
}
