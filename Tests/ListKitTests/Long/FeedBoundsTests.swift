import Foundation
import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

@Suite(LongRunning())
struct FeedBoundsTests {
    let tickets = (0..<20).map { Ticket(id: $0) }

    @Test func aStalledListHoldsBackNoWriterAndNoOtherListAndCatchesUp() async throws {
        let feed = ListFeed<Ticket>()
        let rows = StateSubject([Ticket(id: 0)])
        let source = ListSource.all { rows.value }.following(feed)
        let (stalled, other) = (
            ListService(source: source), ListService(source: source, options: ListOptions(clock: ManualClock()))
        )
        for list in [stalled, other] { await list.refresh() }
        let (entered, release) = (DispatchSemaphore(value: 0), DispatchSemaphore(value: 0))
        Thread.detachNewThread {
            stalled.batch { _ in
                entered.signal()
                release.wait()
            }
        }
        try await onOwnThread { entered.wait() }
        var ticket = Ticket(id: 0)
        for version in 1...100_000 {
            ticket.version = version
            rows.send([ticket])
            feed.upsert(ticket)
        }
        await other.settled()
        #expect(other.of(Ticket.self)[0] == ticket && stalled.of(Ticket.self)[0]?.version == 0)
        #expect(feed.log.count < 2 * FeedLog.limit)
        release.signal()
        await stalled.settled()
        #expect(stalled.of(Ticket.self)[0] == ticket)
        #expect(feed.log.count == 0)
    }

    @Test func changesForAPageThatNeverComesAreBoundedAndTheListEndsRight() async throws {
        let script = ScriptedSource<Int>()
        let feed = ListFeed<Ticket>()
        let clock = ManualClock()
        let list = ListService(source: script.source.following(feed), options: ListOptions(clock: clock))
        list.send(.refresh())
        let request = try await script.nextRequest()
        for id in 0..<5_000 {
            feed.remove(id: id)
            if id % 100 == 0 { await clock.settle() }
        }
        #expect(list.state.withLock { $0.loader.journal.count } <= FeedLog.limit)
        try await request.answer(tickets)
        try await script.nextRequest().answer([])
        #expect(list.snapshot.rows.isEmpty)
        #expect(list.state.withLock { $0.loader.journal.count } == 0)
    }

    @Test func editsAreForgottenThoughSomeRequestIsAlwaysInFlight() async throws {
        let script = ScriptedSource<Int>()
        let list = ListService(source: script.source)
        list.send(.refresh())
        try await script.nextRequest().answer([Ticket(id: 0)], next: 0, previous: 0)
        list.send(.loadPrevious())
        var older = try await script.nextRequest()
        for round in 1...50 {
            list.send(round.isMultiple(of: 2) ? .loadPrevious() : .loadMore())
            let newer = try await script.nextRequest()
            let passing = (0..<20).map { Ticket(id: round * 100 + $0) }
            list.appendItems(passing)
            list.removeItems(passing)
            try await older.answer([Ticket(id: round)], next: round, previous: round)
            older = newer
        }
        #expect(list.state.withLock { $0.loader.journal.count } < 500)
    }

    @Test func aFeedKeepsNeitherADroppedListNorOldModels() async {
        final class Model: Identifiable, Sendable {
            let id: Int
            init(_ id: Int) { self.id = id }
        }
        let feed = ListFeed<Model>(version: \.id)
        weak var list: ListService?
        weak var first: Model?
        do {
            let service = ListService(source: ListSource.all { [Model]() }.following(feed))
            list = service
        }
        do {
            let model = Model(0)
            first = model
            feed.upsert(model)
        }
        #expect(list == nil && first != nil)
        for id in 1...20_000 { feed.upsert(Model(id)) }
        #expect(first == nil && feed.log.count == 0)
    }

    @Test func aCollectionReleasesAModelOutsideItsLock() async throws {
        let collection = ListCollection([], schema: ListSchema<Noisy>([.field("id", \.id)]))
        let couldWrite = StateSubject(false)
        collection.upsert(
            Noisy(1) {
                let done = DispatchSemaphore(value: 0)
                Thread.detachNewThread {
                    collection.remove(id: 2)
                    done.signal()
                }
                // The limit only ends a deadlock.
                couldWrite.send(done.wait(timeout: .now() + 30) == .success)
            })
        try await onOwnThread { collection.remove(id: 1) }
        #expect(couldWrite.value)
    }

    @Test func writersOnManyThreadsLeaveEveryViewOfACollectionRight() async throws {
        let collection = ListCollection(tickets, schema: Ticket.schema, pageSize: 1_000)
        let queries = (0..<6).map { Ticket.schema.all.filter(\.cents, in: $0...).sorted(by: \.cents) }
        let views = queries.map { _ in ListService(source: collection.source) }
        await withTaskGroup { group in
            for (view, query) in zip(views, queries) { group.addTask { await view.load(query) } }
            for seed in 0..<4 {
                group.addTask {
                    var random = SeededGenerator(seed)
                    for _ in 0..<1_000 {
                        var ticket = Ticket(id: random.below(60))
                        ticket.cents = random.below(10)
                        if random.oneIn(5) { collection.remove(id: ticket.id) } else { collection.upsert(ticket) }
                    }
                }
            }
        }
        let all = await collection.source.snapshot().of(Ticket.self).all
        for (least, view) in views.enumerated() {
            await view.settled()
            let wanted = all.filter { $0.cents >= least }.sorted { ($0.cents, $0.id) < ($1.cents, $1.id) }
            #expect(view.of(Ticket.self).visible == wanted && view.snapshot.loading.totalCount == wanted.count)
        }
    }
}
