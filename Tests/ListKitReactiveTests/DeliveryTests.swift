import Foundation
import ListKitReactive
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(20))) struct DeliveryTests {
    @Test func stateComesFirstAndEventsAreNotReplayed() {
        let state = StateSubject(1)
        let events = EventSubject<Int>()
        state.value = 2
        events.send(2)
        let states = state.record()
        let heard = events.record()
        state.send(3)
        events.send(3)
        #expect(states.values == [2, 3])
        #expect(heard.values == [3])
        #expect(state.value == 3)
    }

    @Test func nilIsAValueLikeAnyOther() {
        let state = StateSubject<Int?>(nil)
        let seen = state.removeDuplicates().filter { _ in true }.dropFirst(0).map { $0 }.record()
        for value in [nil, 1, nil] { state.send(value) }
        #expect(seen.values == [nil, 1, nil])
        #expect(state.record().values == [nil])
    }

    @Test func greetingIsMadeFromTheLatestValueEnqueued() {
        let broadcaster = Broadcaster<Int>(current: 1) { 0 - $0 }
        broadcaster.enqueue(2)
        let seen = broadcaster.publisher.record()
        broadcaster.enqueue(3)
        #expect(seen.values == [-2])
        broadcaster.send(4)
        #expect(seen.values == [-2, 3, 4])
    }

    @Test func nestedSendReachesEveryObserverAfterTheCurrentValue() {
        let subject = StateSubject(0)
        let log = Log<String>()
        let bag = SinkBag()
        subject.dropFirst().sink { value in
            if value == 1 { subject.send(2) }
            log.add("a\(value) sees \(subject.value)")
        }.store(in: bag)
        subject.dropFirst().sink { log.add("b\($0)") }.store(in: bag)
        subject.send(1)
        #expect(log.entries == ["a1 sees 2", "b1", "a2 sees 2", "b2"])
        bag.cancelAll()
    }

    @Test func longChainOfNestedSendsStaysOnTheCallersThreadAndStack() {
        let subject = EventSubject<Int>()
        let token = subject.sink { if $0 < 20_000 { subject.send($0 + 1) } }
        let seen = subject.record()
        subject.send(1)
        #expect(seen.values.count == 20_000)
        token.cancel()
    }

    @Test func subscribingFromAnObserverLosesAndRepeatsNothing() {
        let subject = StateSubject(0)
        let late = Log<Recording<Int>>()
        let token = subject.sink { value in
            guard value == 1 else { return }
            subject.send(2)
            late.add(subject.record())
            subject.send(3)
        }
        subject.send(1)
        #expect(late.entries.first?.values == [2, 3])
        token.cancel()
    }

    @Test func threadsThatSendSubscribeAndCancelAllSeeOneOrder() async {
        let broadcaster = Broadcaster(current: Stretch(0)) { Stretch(0, $0.last) }
        let counter = Locked(0)
        let all = broadcaster.publisher.record()
        let logs = Log<Log<Stretch>>()
        let overlaps = Log<Int>()
        let inside = Locked(0)
        let bag = SinkBag()
        await onThreads(4) { _ in
            for round in 0..<1_000 {
                counter.withLock {
                    $0 += 1
                    broadcaster.enqueue(Stretch($0))
                }
                broadcaster.deliver()
                broadcaster.publisher.sink { _ in }.cancel()
                guard round % 250 == 0 else { continue }
                let log = Log<Stretch>()
                logs.add(log)
                broadcaster.publisher.sink { value in
                    inside.withLock { $0 += 1 }
                    log.add(value)
                    inside.withLock {
                        $0 -= 1
                        if $0 != 0 { overlaps.add($0) }
                    }
                }.store(in: bag)
            }
        }
        await broadcaster.delivered()
        #expect(all.values == singles(0...4_000))
        #expect(logs.entries.count(where: { isGapless($0.entries, covering: 0...4_000) }) == 16)
        #expect(overlaps.entries.isEmpty)
        bag.cancelAll()
    }

    @Test func subjectsWhoseObserversSendToEachOtherDoNotDeadlock() async {
        let subjects = [EventSubject<Int>(), EventSubject<Int>()]
        let bag = SinkBag()
        for side in 0..<2 { subjects[side].sink { if $0 > 0 { subjects[1 - side].send($0 - 1) } }.store(in: bag) }
        let ends = subjects[0].merge(with: subjects[1]).filter { $0 == 0 }.prefix(1_000).values
        await onThreads(2) { side in for _ in 0..<500 { subjects[side].send(3) } }
        #expect(await ends.collect().count == 1_000)
        bag.cancelAll()
    }

    @Test func oneThreadIsNotKeptDeliveringForOthers() async {
        let broadcaster = Broadcaster<Int>()
        let stall = Stall()
        let onSender = Log<Int>()
        let all = Log<Int>()
        let token = broadcaster.publisher.sink { value in
            stall.hold()
            all.add(value)
            if Thread.current.threadDictionary["isSender"] != nil { onSender.add(value) }
        }
        let trigger: @Sendable () -> Void = {
            Thread.current.threadDictionary["isSender"] = true
            broadcaster.send(0)
        }
        await stall.during(trigger()) { for value in 1...1_000 { broadcaster.send(value) } }
        await broadcaster.delivered()
        #expect(all.entries == Array(0...1_000))
        #expect(onSender.entries.count < 100)
        token.cancel()
    }

    @Test func afterDeliveredASendIsServedAtOnce() async {
        let broadcaster = Broadcaster<Int>()
        let seen = broadcaster.publisher.record()
        for round in 0..<200 {
            broadcaster.enqueue(round)
            Task.detached { broadcaster.deliver() }
            await broadcaster.delivered()
            #expect(seen.values.last == round)
            broadcaster.send(-1)
            #expect(seen.values.last == -1)
        }
    }

    @MainActor @Test func mainActorDeliveryIsLaterInOrderAndStopsAtCancel() async {
        let subject = EventSubject<Int>()
        let log = Log<Int>()
        let tokens = SinkBag()
        let done = Latch()
        subject.sinkOnMain { value in
            MainActor.assertIsolated()
            log.add(value)
            guard value == 200 else { return }
            tokens.cancelAll()
            done.open()
        }.store(in: tokens)
        for value in 1...300 { subject.send(value) }
        #expect(log.entries.isEmpty)
        await done.opened()
        #expect(log.entries == Array(1...200))
    }
}
