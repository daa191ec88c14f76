import Foundation
import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

/// Eight threads at once on one outbox, its collection, and lists that share their queries.
/// `LISTKIT_STRESS_OPERATIONS` and `LISTKIT_STRESS_SEED` make a longer or another run.
@Suite(.timeLimit(.minutes(20))) struct OutboxStressTests {
    @Test func everyListEndsWithTheServersRows() async throws {
        let environment = ProcessInfo.processInfo.environment
        let operations = environment["LISTKIT_STRESS_OPERATIONS"].flatMap(Int.init) ?? 600
        let seed = environment["LISTKIT_STRESS_SEED"].flatMap(Int.init) ?? 1
        let office = try Office(seed: seed)
        var sharingCount = 0
        // Lists join others only at rest, so each round starts with some that share.
        for round in 0..<3 {
            await office.settle()
            sharingCount += office.lists.count { $0.service.cohort != nil }
            await onThreads(8) { thread in
                var random = SeededGenerator((seed * 3 + round) * 8 + thread)
                for _ in 0..<operations / 24 { office.operate(&random) }
            }
            await office.settle()
            for list in office.lists { await office.check(list, "seed \(seed), round \(round)") }
        }
        #expect(sharingCount > 0)
        #expect(office.keys.withLock { !$0.isEmpty && Set($0).count == $0.count })
    }
}

private final class Office: Sendable {
    struct Screen {
        let service: ListService
        let observed: Locked<[Job]>
        let token: SinkToken
    }

    let keys: Locked<[UUID]>
    private let table: ListCollection<Job>
    private let outbox: ListOutbox<JobEdit>
    private let clock = ManualClock()
    private let screens = Locked([Screen]())
    private let lastDraft = Locked(0)
    private let options = ListOptions(selectionMode: .multiple)
    private let queries = [
        Job.schema.all, Job.schema.all.filter(\.isDone, in: [false]), Job.schema.all.sorted(by: \.id, descending: true),
    ]

    var lists: [Screen] { screens.withLock { $0 } }

    init(seed: Int) throws {
        let table = ListCollection(jobs(0..<20), schema: Job.schema, pageSize: 8)
        let (keys, dice) = (Locked([UUID]()), Locked(SeededGenerator(seed)))
        (self.table, self.keys) = (table, keys)
        outbox = try ListOutbox(table.feed, clock: clock) { (edit: JobEdit, key) -> Job? in
            let mood = dice.withLock { $0.below(8) }
            if mood == 0 { throw ListFailure(message: "Busy") }
            if mood == 1 { throw ListFailure(message: "Refused", isRetryable: false) }
            keys.withLock { $0.append(key) }
            switch edit {
            case .edit(let job): table.upsert(job)
            case .delete(let id): table.remove(id: id)
            case .add(let draft):
                let saved = Job(id: 100 - draft.id, rank: draft.rank)
                table.upsert(saved)
                return saved
            default: break
            }
            return nil
        }
        for index in 0..<9 { open(queries[index % queries.count]) }
    }

    private func open(_ query: ListQuery<Job>) {
        let service = ListService(source: table.source, options: options)
        let observed = Locked([Job]())
        let token = service.updates.sink { update in observed.withLock { $0 = update.snapshot.of(Job.self).visible } }
        let screen = Screen(service: service, observed: observed, token: token)
        service.withDraft { $0.ask($0.contents.question(asking: query)) }
        service.send(.refresh())
        let closed = screens.withLock { screens in
            screens.append(screen)
            return screens.count > 9 ? screens.removeFirst() : nil
        }
        closed?.token.cancel()
    }

    func operate(_ random: inout SeededGenerator) {
        let job = Job(id: random.below(24), rank: Double(random.below(200)), isDone: random.oneIn(3))
        let service = random.one(of: lists).service
        switch random.below(14) {
        case 0, 1: _ = try? outbox.add(.edit(job))
        case 2: _ = try? outbox.add(.delete(job.id))
        case 3:
            let id = lastDraft.withLock { last in
                last -= 1
                return last
            }
            _ = try? outbox.add(.add(Job(id: id, rank: job.rank)))
        case 4: _ = try? outbox.add(.delete(job.id)).undo()
        case 5, 12: outbox.retry()
        case 6, 7: table.upsert(job)
        case 8: table.upsert(contentsOf: jobs(job.id..<job.id + 3))
        case 9: table.remove(id: job.id)
        case 10: service.send(random.one(of: [.loadMore(), .refresh(), .selectAll, .deselectAll]))
        case 11: service.invalidate()
        default: open(random.one(of: queries))
        }
    }

    func settle() async {
        repeat { await clock.advance(by: .seconds(60)) } while !outbox.waiting.isEmpty
        for list in lists + lists { await list.service.settled() }
    }

    func check(_ list: Screen, _ place: Comment) async {
        let fresh = ListService(source: table.source)
        await fresh.load(list.service.snapshot.query(of: Job.self) ?? Job.schema.all)
        while fresh.snapshot.loading.hasMore { await fresh.loadMore() }
        let (shown, all) = (list.service.of(Job.self).visible, fresh.of(Job.self).visible)
        #expect(shown == (list.service.snapshot.loading.hasMore ? Array(all.prefix(shown.count)) : all), place)
        #expect(list.service.snapshot.loading.totalCount == all.count, place)
        #expect(list.service.snapshot.facets == fresh.snapshot.facets, place)
        #expect(list.service.snapshot.rows.allSatisfy { !$0.isPending }, place)
        #expect(list.observed.withLock { $0 } == shown, place)
    }
}
