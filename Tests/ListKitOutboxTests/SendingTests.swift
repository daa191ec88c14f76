import Foundation
import ListKitTesting
import Observation
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(20))) struct SendingTests {
    @Test func editsAreSentOneAtATimeInOrder() async throws {
        let desk = try Desk()
        for number in 1...3 { try desk.outbox.add(.delete(number)) }
        for number in 1...3 {
            let request = try await desk.server.nextRequest()
            #expect(request.mutation == .delete(number))
            try await desk.server.expectNoRequest()
            try await request.accept()
        }
        await desk.outbox.settled()
        #expect(desk.waiting.isEmpty)
    }

    @Test func aFailureWaitsLongerEachTimeAndKeepsItsKeyWithoutEnd() async throws {
        let desk = try Desk()
        let edit = try desk.outbox.add(.delete(1))
        for seconds in [1, 2, 4, 8, 16] + Array(repeating: 30, count: 70) {
            let request = try await desk.server.nextRequest()
            #expect(request.key == edit.id)
            try await request.fail()
            #expect(desk.clock.pendingDelays == [.seconds(seconds)])
            await desk.clock.advance(by: .seconds(seconds))
        }
        #expect(desk.outbox.waiting.map(\.tries) == [76])
    }

    @Test func aServersWaitIsHonouredAndAnAbsurdOneDoesNotTrap() async throws {
        let desk = try Desk()
        try desk.outbox.add(.delete(1))
        try desk.outbox.add(.delete(2), after: .seconds(Int64.max))
        try await desk.server.nextRequest().fail(ListFailure(message: "Busy", retryAfter: .seconds(90)))
        #expect(desk.clock.pendingDelays.first == .seconds(90))
        desk.outbox.retry()
        try await desk.server.nextRequest().fail(ListFailure(message: "Busy", retryAfter: .seconds(Int64.max)))
        #expect(desk.waiting.count == 2)
    }

    @Test func whatALoadWouldGiveUpOnDoesNotLoseAnEdit() async throws {
        let desk = try Desk()
        try desk.outbox.add(.delete(1))
        let portal = DecodingError.dataCorrupted(DecodingError.Context(codingPath: [], debugDescription: "HTML"))
        let errors: [any Error] = [NSError(domain: "NSURLErrorDomain", code: -1202), portal, CancellationError()]
        for error in errors {
            try await desk.server.nextRequest().fail(error)
            #expect(desk.waiting == [.delete(1)])
            desk.outbox.retry()
        }
    }

    @Test func theHostCanReadWhyEachEditWaits() async throws {
        let desk = try Desk()
        try desk.outbox.add(.delete(1))
        try desk.outbox.add(.delete(2))
        try desk.outbox.add(.delete(3), after: .seconds(4))
        let request = try await desk.server.nextRequest()
        #expect(desk.outbox.waiting.map(\.status) == [.sending, .queued, .delayed])
        try await request.fail(ListFailure(message: "Offline"))
        #expect(desk.outbox.waiting.first?.status == .failed(ListFailure(message: "Offline")))
    }

    @Test func aRefusalReachesAnObserverThatComesLateAndTheRestAreSent() async throws {
        let desk = try Desk()
        for number in 1...2 { try desk.outbox.add(.delete(number)) }
        desk.outbox.refusals.sink { _ in }.cancel()
        try await desk.server.nextRequest().refuse("Locked")
        let heard = desk.outbox.refusals.map { "\($0.mutation) \($0.failure)" }.record()
        try await desk.server.nextRequest().refuse("Gone")
        #expect(heard.values == ["delete(1) Locked", "delete(2) Gone"])
    }

    @Test func aRefusalFromBeforeAResetReachesNoLaterObserver() async throws {
        let desk = try Desk()
        try desk.outbox.add(.delete(1))
        try await desk.server.nextRequest().refuse()
        try desk.outbox.reset()
        #expect(desk.outbox.refusals.record().values.isEmpty)
    }

    @Test func aRetryDuringATryEndsTheNextWaitButNoDelay() async throws {
        let desk = try Desk()
        try desk.outbox.add(.delete(1))
        try desk.outbox.add(.delete(2), after: .seconds(4))
        let request = try await desk.server.nextRequest()
        desk.outbox.retry()
        try await desk.server.expectNoRequest()
        try await request.fail()
        try await desk.server.nextRequest().accept()
        desk.outbox.retry()
        try await desk.server.expectNoRequest()
    }

    @Test func theNextEditDoesNotOvertakeOneThatWasDiscardedOnItsWay() async throws {
        let desk = try Desk()
        let list = await desk.list()
        let first = try desk.outbox.add(.delete(1))
        try desk.outbox.add(.delete(2))
        let request = try await desk.server.nextRequest()
        #expect(try desk.outbox.discard(first))
        #expect(try !desk.outbox.discard(first))
        #expect(list.marks == ["1", "3"])
        try await desk.server.expectNoRequest()
        try await request.fail()
        #expect(try await desk.server.nextRequest().mutation == .delete(2))
    }

    @Test func afterAResetNothingShowsOrIsSentAndALateReplyIsIgnored() async throws {
        let desk = try Desk()
        let list = await desk.list()
        try desk.outbox.add(.add(Job(id: -1)))
        try desk.outbox.add(.delete(2))
        let request = try await desk.server.nextRequest()
        try desk.outbox.reset()
        try desk.outbox.add(.delete(3))
        let next = try await desk.server.nextRequest()
        try await request.accept(Job(id: 9))
        #expect(next.mutation == .delete(3))
        #expect(desk.waiting == [.delete(3)])
        #expect(list.marks == ["1", "2"])
    }

    @Test func droppingTheOutboxStopsItAndTakesItsEditsOutOfTheLists() async throws {
        let desk = try Desk()
        let list = await desk.list()
        try desk.outbox.add(.delete(1))
        try await desk.server.nextRequest().fail()
        desk.quit()
        await desk.clock.advance(by: .seconds(60))
        try await desk.server.expectNoRequest()
        #expect(list.marks == ["1", "2", "3"])
    }

    @Test func aViewHearsOfAnEditAndOfTheEndOfItsDelay() async throws {
        let desk = try Desk()
        // Observation can tell one view twice of changes on two threads, so the calls are not counted.
        func draw() -> StateSubject<Bool> {
            let isStale = StateSubject(false)
            withObservationTracking({ _ = desk.outbox.canUndo }, onChange: { isStale.send(true) })
            return isStale
        }
        let first = draw()
        try desk.outbox.add(.delete(1))
        try desk.outbox.add(.delete(2), after: .seconds(4))
        await desk.clock.settle()
        let second = draw()
        #expect(first.value && !second.value)
        await desk.clock.advance(by: .seconds(4))
        #expect(second.value)
    }

    @Test func editsFromManyThreadsAreEachSentOnceAndInEachThreadsOrder() async throws {
        let count = size(short: 8, long: 40)
        let table = ListCollection(jobs(0..<8), schema: Job.schema)
        let (list, got) = (ListService(source: table.source), StateSubject([JobEdit]()))
        await list.refresh()
        let outbox = try ListOutbox(table.feed) { (edit: JobEdit, _) in
            got.send(got.value + [edit])
            if case .edit(let job) = edit { table.upsert(job) }
        }
        try await withThrowingDiscardingTaskGroup { group in
            for number in 0..<8 {
                group.addTask { for rank in 1...count { try outbox.add(.edit(Job(id: number, rank: Double(rank)))) } }
            }
        }
        await outbox.settled()
        await list.settled()
        let ranks = got.value.compactMap { if case .edit(let job) = $0, job.id == 3 { Int(job.rank) } else { nil } }
        #expect(ranks == Array(1...count))
        #expect(list.of(Job.self).visible == (0..<8).map { Job(id: $0, rank: Double(count)) })
        #expect(list.snapshot.rows.allSatisfy { !$0.isPending })
    }
}
