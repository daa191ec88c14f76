import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

/// A write costs by the queries that it changes and the lists that see it.
@Suite(.timeLimit(.minutes(20))) struct RoutingTests {
    let clock = ManualClock()

    func tickets(_ count: Int, _ change: (inout Ticket) -> Void = { _ in }) -> [Ticket] {
        (0..<count).map { id in
            var ticket = Ticket(id: id)
            (ticket.shop, ticket.name, ticket.cents) = (id, "n\(id * 7_919 + 10_000)x", id)
            change(&ticket)
            return ticket
        }
    }

    func open(_ query: ListQuery<Ticket>, of source: ListSource) async -> ListService {
        let list = ListService(source: source, options: ListOptions(clock: clock))
        await list.load(query)
        return list
    }

    /// Its reader is in use, so that no task takes the news before the test has looked.
    func isWoken(_ list: ListService, by write: () -> Void) async -> Bool {
        let woken = list.state.withLock { state in
            write()
            return state.readers[0].hasUnread
        }
        await list.settled()
        return woken
    }

    @Test(arguments: ["filter", "scope", "text"]) func aWriteCostsNoMoreBesideTenTimesTheQueries(kind: String) async {
        var steps: [Int] = []
        for count in [20, 200] {
            var all = tickets(count)
            let collection = ListCollection(all, schema: Ticket.schema)
            var lists: [ListService] = []
            for ticket in all {
                var query = Ticket.schema.all
                let own = query.filter(\.shop, in: [ticket.shop])
                if kind == "text" { query = query.matching(ticket.name) } else if kind == "filter" { query = own }
                lists.append(
                    await open(query, of: kind == "scope" ? collection.scoped(to: own).source : collection.source))
            }
            all[3].cents = 99
            let start = StepCounter.count
            collection.upsert(all[3])
            steps.append(StepCounter.count - start)
            await clock.settle()
            #expect(lists.map { $0.of(Ticket.self).visible } == all.map { [$0] })
            #expect(collection.answerCount == count, "No open query is given up")
        }
        #expect(steps[1] <= steps[0] * 3 / 2)
    }

    @Test func aListHearsOnlyOfRowsThatItHasOrCounts() async {
        var all = tickets(30)
        let collection = ListCollection(all, schema: Ticket.schema, pageSize: 5)
        let list = await open(Ticket.schema.all.filter(\.state, in: [0]).sorted(by: \.cents), of: collection.source)
        func isWoken(by change: (inout Ticket) -> Void) async -> Bool {
            change(&all[20])
            return await self.isWoken(list) { collection.upsert(all[20]) }
        }
        #expect(await !isWoken { $0.cents = 25 })
        #expect(await isWoken { $0.owner = "kim" })
        #expect(await isWoken { $0.state = 1 })
        #expect(list.snapshot.loading.totalCount == 29)
        #expect(await !isWoken { $0.cents = 0 }, "It counts in a facet, but no differently")
        #expect(await isWoken { $0.state = 0 })
        #expect(list.of(Ticket.self).visible.map(\.id) == [0, 20, 1, 2, 3, 4])
    }

    @Test func aRowThatTheHostHasPutInAListIsHeardOfWhereverTheSourceHasIt() async {
        var all = tickets(30)
        let collection = ListCollection(all, schema: Ticket.schema, pageSize: 5)
        let list = await open(Ticket.schema.all.sorted(by: \.cents), of: collection.source)
        list.appendItems([Ticket(id: 20)])
        await list.settled()
        all[20].version = 1
        collection.upsert(all[20])
        await list.settled()
        #expect(list.of(Ticket.self).visible == Array(all[..<5]))
    }

    @Test func aChangeThatWasUnreadDoesNotOutdoThePageOfANewQuery() async {
        var all = tickets(30)
        let collection = ListCollection(all, schema: Ticket.schema, pageSize: 5)
        let list = await open(Ticket.schema.all.sorted(by: \.cents), of: collection.source)
        all[2].cents = 25
        list.withDraft { draft in
            // The list hears of the first write, and is spared the second.
            collection.upsert(all[2])
            collection.remove(id: 2)
            draft.ask(draft.contents.question(asking: Ticket.schema.all))
        }
        await list.settled()
        #expect(list.of(Ticket.self).visible.map(\.id) == [0, 1, 3, 4, 5])
    }

    @Test func aBurstIsOneCommitAndNoReload() async {
        let collection = ListCollection([], schema: Ticket.schema)
        let list = await open(Ticket.schema.all, of: collection.source)
        let counts = Locked([Int]())
        let token = list.updates.sink { update in
            #expect(!update.snapshot.loading.refresh.isLoading)
            counts.withLock { $0.append(update.snapshot.itemCount) }
        }
        collection.upsert(contentsOf: tickets(FeedLog.limit * 3))
        await list.settled()
        token.cancel()
        #expect(Set(counts.withLock { $0 }) == [0, FeedLog.limit * 3])
    }

    @Test func theAnswersOfQueriesThatNoListHasOpenAreGivenUp() async {
        let collection = ListCollection(tickets(5), schema: Ticket.schema)
        let list = await open(Ticket.schema.all, of: collection.source)
        for number in 0..<500 { await list.refresh(query: "n\(number)") }
        #expect(collection.answerCount <= 130)
    }

    @Test func aWriteCostsLittleMoreBesideTenTimesTheValuesOfAFacet() async throws {
        var steps: [Int] = []
        for count in [400, 4_000] {
            let collection = ListCollection(tickets(count) { $0.owner = $0.name }, schema: Ticket.schema)
            _ = try await collection.source.page(for: PageRequest())
            let start = StepCounter.count
            collection.upsert(Ticket(id: 7))
            steps.append(StepCounter.count - start)
        }
        #expect(steps[1] <= steps[0] * 2)
    }

    @Test func whatAStoreReadOfARowIsNotTrustedOnceAnotherHasSentThatRow() async {
        let all = tickets(30)
        let collection = ListCollection(all, schema: Ticket.schema, pageSize: 5)
        let list = await open(Ticket.schema.all, of: collection.source)
        let log = collection.feed.log
        let box = AnyListItem(item: all[20]).box
        let write = FeedWrite(RowChange(putting: all[20], mayBeNew: true), over: .known(box))
        #expect(await !isWoken(list) { log.endWatch(log.beginWatch(), sending: [write]).wakeReaders() })
        let watch = log.beginWatch()
        collection.upsert(all[20])
        #expect(await isWoken(list) { log.endWatch(watch, sending: [write]).wakeReaders() })
        #expect(await !isWoken(list) { collection.feed.replace(all[20], with: all[20]) })
        #expect(await isWoken(list) { collection.feed.replace(all[2], with: nil) })
    }

    @Test func aLateChangeBringsBackNoRemovedRowAndARestoredRowNeedsOneReload() async {
        let (table, requests) = (StateSubject(tickets(2)), Locked(0))
        let feed = ListFeed<Ticket>(version: \.version)
        let source = ListSource.queries(Ticket.schema) { request in
            requests.withLock { $0 += 1 }
            return request.page(table.value)
        }
        let list = await open(Ticket.schema.all, of: source.following(feed) { _ in true })
        table.send(tickets(1))
        feed.remove(id: 1)
        for version in 1...8 {
            let rows = tickets(2) { $0.version = version }
            if version > 2 { table.send(rows) }
            feed.upsert(rows[1])
            await list.settled()
            #expect(list.of(Ticket.self)[1] == (version > 2 ? rows[1] : nil))
        }
        #expect(requests.withLock { $0 } == 4)
    }
}
