import ListKitReactive
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(20))) struct SlowObserverTests {
    @Test(arguments: [64, 65, 1_000]) func stuckSinkCatchesUpInOneValueAndARecordingSkipsNothing(count: Int) async {
        let broadcaster = Broadcaster<Stretch>()
        let stall = Stall()
        let log = Log<Stretch>()
        let token = broadcaster.publisher.sink { value in
            stall.hold()
            log.add(value)
        }
        let recording = broadcaster.publisher.filter { _ in true }.merge(with: EventSubject<Stretch>()).record()
        await stall.during(broadcaster.send(Stretch(0))) { singles(1...count).forEach(broadcaster.send) }
        await broadcaster.delivered()
        #expect(log.entries == (count <= 64 ? singles(0...count) : [Stretch(0), Stretch(1, count)]))
        #expect(recording.values == singles(0...count))
        token.cancel()
    }

    @Test func theBacklogStaysBoundedWhileObserversComeAndGo() async {
        let broadcaster = Broadcaster<Stretch>()
        let stall = Stall()
        let log = Log<Stretch>()
        let token = broadcaster.publisher.sink { value in
            stall.hold()
            log.add(value)
        }
        await stall.during(broadcaster.send(Stretch(0))) {
            for value in singles(1...2_000) {
                let passing = broadcaster.publisher.sink { _ in }
                broadcaster.send(value)
                passing.cancel()
            }
        }
        await broadcaster.delivered()
        #expect(log.entries.count <= 66)
        #expect(log.entries.flatMap { $0.first...$0.last } == Array(0...2_000))
        token.cancel()
    }

    @Test func mergedValuesAreNotKept() async {
        struct Heavy: Coalescing {
            let witness: OnDeinit
            func followed(by newer: Heavy) -> Heavy { newer }
        }
        let subject = EventSubject<Heavy>()
        let stall = Stall()
        let released = Log<Int>()
        subject.record().cancel()
        let token = subject.sink { _ in stall.hold() }
        await stall.during(subject.send(Heavy(witness: OnDeinit {}))) {
            for value in 1...1_000 { subject.send(Heavy(witness: OnDeinit { released.add(value) })) }
            #expect(released.entries.count == 999)
        }
        token.cancel()
    }

    @Test func slowLoopGetsItsBacklogThenOneValueAndThenKeepsUp() async {
        let subject = EventSubject<Stretch>()
        let mapped = Log<Stretch>()
        var iterator = subject.map { value in
            mapped.add(value)
            return "\(value.first)-\(value.last)"
        }.values.makeAsyncIterator()
        singles(1...1_000).forEach(subject.send)
        #expect(mapped.entries.count == 64)
        for value in 1...64 { #expect(await iterator.next() == "\(value)-\(value)") }
        #expect(await iterator.next() == "65-1000")
        subject.send(Stretch(1_001))
        #expect(await iterator.next() == "1001-1001")
    }

    @Test func whatWasHeldBackArrivesBeforeTheEnd() async {
        let subject = EventSubject<Stretch>()
        let stream = subject.values
        singles(1...100).forEach(subject.send)
        subject.finish()
        #expect(await stream.collect() == singles(1...64) + [Stretch(65, 100)])
    }

    @Test func valuesThatCannotMergeAreNeverSkipped() async {
        let subject = EventSubject<Int>()
        let stream = subject.values
        (1...1_000).forEach(subject.send)
        subject.finish()
        #expect(await stream.collect() == Array(1...1_000))
    }

    @Test func mergeBoundsEachSourceAndNeverMixesThem() async {
        let left = EventSubject<Stretch>()
        let right = EventSubject<Stretch>()
        let stall = Stall()
        let log = Log<Stretch>()
        let done = Latch()
        let token = left.merge(with: right).sink { value in
            stall.hold()
            log.add(value)
            if log.entries.count(where: { $0.last % 1_000 == 500 }) == 2 { done.open() }
        }
        await stall.during(left.send(Stretch(0))) {
            singles(1...500).forEach(left.send)
            singles(1_001...1_500).forEach(right.send)
        }
        await done.opened()
        #expect(isGapless(log.entries.filter { $0.last < 1_000 }, covering: 0...500))
        #expect(isGapless(log.entries.filter { $0.last > 1_000 }, covering: 1_001...1_500))
        #expect(log.entries.count <= 66)
        token.cancel()
    }

    @MainActor @Test func busyMainActorGetsAMergedValue() async {
        let subject = EventSubject<Stretch>()
        let log = Log<Stretch>()
        let done = Latch()
        let token = subject.sinkOnMain { value in
            log.add(value)
            if value.last == 500 { done.open() }
        }
        singles(1...500).forEach(subject.send)
        await done.opened()
        #expect(log.entries == singles(1...64) + [Stretch(65, 500)])
        token.cancel()
    }

    @Test func loopRacingASenderNeverSeesAGap() async {
        let subject = EventSubject<Stretch>()
        let stream = subject.values
        async let seen = stream.collect()
        await onThreads { _ in
            singles(1...20_000).forEach(subject.send)
            subject.finish()
        }
        #expect(isGapless(await seen, covering: 1...20_000))
    }
}
