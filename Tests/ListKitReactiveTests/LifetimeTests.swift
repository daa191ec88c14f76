import ListKitReactive
import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct LifetimeTests {
    @Test func droppingATokenOrABagCancels() {
        let subject = EventSubject<Int>()
        let log = Log<Int>()
        var token: SinkToken? = subject.sink { log.add($0) }
        var bag: SinkBag? = SinkBag()
        if let bag { subject.sink { log.add(-$0) }.store(in: bag) }
        subject.send(1)
        _ = token.take()
        subject.send(2)
        bag = nil
        subject.send(3)
        #expect(log.entries == [1, -1, -2])
    }

    @Test func anObserverCancelledByAnEarlierOneIsNotCalled() {
        let subject = EventSubject<Int>()
        let log = Log<Int>()
        let later = SinkBag()
        let token = subject.sink { _ in later.cancelAll() }
        subject.sink { log.add($0) }.store(in: later)
        subject.send(1)
        #expect(log.entries.isEmpty)
        token.cancel()
    }

    @Test func observersKeepTheirOrderAsOthersComeAndGo() {
        let subject = EventSubject<Int>()
        let calls = Locked([Int]())
        var tokens: [Int: SinkToken] = [:]
        for step in 0..<300 {
            tokens[step] = subject.sink { _ in calls.withLock { $0.append(step) } }
            if step % 5 > 0 { tokens[tokens.keys.sorted()[step * 7 % tokens.count]] = nil }
            subject.send(step)
            #expect(calls.withLock { exchange(&$0, with: []) } == tokens.keys.sorted())
        }
    }

    @Test func cancelDoesNotWaitForACallUnderWay() async {
        let subject = StateSubject(0)
        let stall = Stall()
        let log = Log<String>()
        let token = subject.dropFirst().sink { value in
            stall.hold()
            log.add("call \(value)")
        }
        await stall.during(subject.send(1)) {
            subject.send(2)
            token.cancel()
            subject.sink { [witness = OnDeinit { log.add("released") }] _ in log.add("\(witness)") }.cancel()
            log.add("cancelled")
        }
        #expect(log.entries == ["released", "cancelled", "call 1"])
    }

    @Test func closuresAndValuesAreReleasedOutsideLocks() {
        let subject = StateSubject<OnDeinit?>(nil)
        let log = Log<String>()
        let reenter: @Sendable (String) -> OnDeinit = { name in
            OnDeinit {
                subject.sink { _ in }.cancel()
                log.add("\(name) \(subject.value == nil)")
            }
        }
        let token = subject.sink { [witness = reenter("closure")] _ in _ = witness }
        token.cancel()
        subject.send(reenter("value"))
        subject.send(nil)
        #expect(log.entries == ["closure true", "value true"])
    }

    @Test func enqueueReleasesNothingEvenWhenItMerges() {
        struct Heavy: Coalescing {
            let witness: OnDeinit
            func followed(by newer: Heavy) -> Heavy { newer }
        }
        let released = Log<Int>()
        let broadcaster = Broadcaster(current: Heavy(witness: OnDeinit { released.add(0) })) { $0 }
        for value in 1...200 { broadcaster.enqueue(Heavy(witness: OnDeinit { released.add(value) })) }
        #expect(released.entries.isEmpty)
        broadcaster.deliver()
        #expect(released.entries.sorted() == Array(0..<200))
        withExtendedLifetime(broadcaster) {}
    }

    @Test func droppedSubjectEndsItsStreamsAndReleasesItsObservers() async throws {
        var subject: StateSubject<Int>? = StateSubject(1)
        let publisher = try #require(subject?.publisher)
        let log = Log<String>()
        let stream = publisher.values
        let token = publisher.sink { [witness = OnDeinit { log.add("released") }] _ in _ = witness }
        subject?.send(2)
        subject = nil
        #expect(log.entries == ["released"])
        #expect(await stream.collect() == [1, 2])
        #expect(await publisher.values.collect() == [2])
        token.cancel()
    }

    @Test func valuesAfterTheEndAreIgnored() {
        let events = EventSubject<Int>()
        let state = StateSubject(0)
        let heard = events.record()
        let states = state.record()
        events.finish()
        state.finish()
        events.send(1)
        state.send(1)
        #expect(heard.isFinished && states.isFinished)
        #expect(heard.values + states.values == [0])
    }

    @Test func cancellingTheTaskEndsTheLoopAndTheSubscription() async {
        let subject = EventSubject<Int>()
        let mapped = Log<Int>()
        let stream = subject.map { mapped.add($0) }.values
        let task = Task { await stream.collect() }
        task.cancel()
        _ = await task.value
        subject.send(1)
        #expect(mapped.entries.isEmpty)
        withExtendedLifetime(stream) {}
    }

    @Test(arguments: 0..<7) func cancellingReleasesAWholeChain(kind: Int) async {
        let subject = StateSubject(1)
        let other = StateSubject(2)
        let clock = ManualClock()
        let released = Log<String>()
        func chain() -> AnyValuePublisher<Int> {
            let source = subject.map { [witness = OnDeinit { released.add("map") }] in
                withExtendedLifetime(witness) {}
                return $0
            }
            switch kind {
            case 0: return source.scan(0) { $0 + $1 }
            case 1: return source.prefix(5)
            case 2: return source.merge(with: other)
            case 3: return source.combineLatest(other).map { $0 + $1 }
            case 4: return source.debounce(for: .seconds(1), clock: clock)
            case 5: return source.throttle(for: .seconds(1), clock: clock)
            default: return source
            }
        }
        let token = chain().sink { [witness = OnDeinit { released.add("sink") }] _ in _ = witness }
        #expect(released.entries.isEmpty)
        token.cancel()
        #expect(released.entries.sorted() == ["map", "sink"])
        #expect(clock.pendingDelays.isEmpty)
        withExtendedLifetime((subject, other, token)) {}
    }
}
