import ListKitReactive
import ListKitTesting
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(20))) struct OperatorTests {
    @Test func eachOperatorGivesEveryObserverItsOwnResultAndPassesOnTheEnd() {
        let subject = EventSubject<Int>()
        let table: [(AnyValuePublisher<Int>, [Int])] = [
            (subject.map { $0 * 2 }, [2, 2, 4, 6, 2]),
            (subject.compactMap { $0 > 1 ? -$0 : nil }, [-2, -3]),
            (subject.filter { $0 != 2 }, [1, 1, 3, 1]),
            (subject.removeDuplicates(), [1, 2, 3, 1]),
            (subject.removeDuplicates { abs($0 - $1) < 2 }, [1, 3, 1]),
            (subject.dropFirst(), [1, 2, 3, 1]),
            (subject.dropFirst(3), [3, 1]),
            (subject.dropFirst(-1), [1, 1, 2, 3, 1]),
            (subject.prefix(3), [1, 1, 2]),
            (subject.prefix(9), [1, 1, 2, 3, 1]),
            (subject.prefix(-1), []),
            (subject.scan(10) { $0 + $1 }, [11, 12, 14, 17, 18]),
        ]
        let recordings = (table + table).map { ($0.record(), $1) }
        [1, 1, 2, 3, 1].forEach(subject.send)
        subject.finish()
        for (recording, expected) in recordings {
            #expect(recording.values == expected)
            #expect(recording.isFinished)
        }
    }

    @Test(arguments: [1, 2]) func prefixLetsGoOfItsSource(count: Int) {
        let subject = StateSubject(1)
        let mapped = Log<Int>()
        let seen = subject.map { mapped.add($0) }.prefix(count).record()
        [2, 3].forEach(subject.send)
        #expect(seen.isFinished)
        #expect(mapped.entries == Array(1...count))
    }

    @Test func mergeAndCombineLatestEndWhenBothSidesHave() {
        let left = StateSubject<Int?>(nil)
        let right = EventSubject<Int?>()
        let merged = left.merge(with: right).record()
        let pairs = left.combineLatest(right).map { [$0, $1] }.record()
        left.send(1)
        right.send(nil)
        left.send(2)
        left.finish()
        right.send(3)
        #expect(!merged.isFinished && !pairs.isFinished)
        right.finish()
        #expect(merged.values == [nil, 1, nil, 2, 3])
        #expect(pairs.values == [[1, nil], [2, nil], [2, 3]])
        #expect(merged.isFinished && pairs.isFinished)
    }

    @Test func mergedThreadsAreDeliveredOneAtATime() async {
        let subjects = [EventSubject<Int>(), EventSubject<Int>()]
        let totals = subjects[0].merge(with: subjects[1]).scan(0) { $0 + $1 }.values
        await onThreads(2) { side in
            for _ in 0..<3_000 { subjects[side].send(1) }
            subjects[side].finish()
        }
        #expect(await totals.collect() == Array(1...6_000))
    }

    @Test func debounceAndThrottleKeepTime() async {
        let subject = EventSubject<String>()
        let clock = ManualClock()
        let stamp: @Sendable (String) -> String = { "\($0)@\(clock.now.offset.components.seconds)" }
        let debounced = subject.debounce(for: .seconds(10), clock: clock).map(stamp).record()
        let throttled = subject.throttle(for: .seconds(10), clock: clock).map(stamp).record()
        for (value, pause) in [("a", 4), ("b", 4), ("c", 4), ("d", 30), ("e", 1), ("f", 1)] {
            subject.send(value)
            await clock.advance(by: .seconds(pause))
        }
        subject.finish()
        #expect(debounced.values == ["d@22", "f@44"])
        #expect(throttled.values == ["a@0", "c@10", "d@20", "e@42", "f@44"])
        #expect(debounced.isFinished && throttled.isFinished)
        #expect(clock.pendingDelays.isEmpty)
    }

    @Test func debounceWorksOnTheSystemClock() async {
        let subject = StateSubject(1)
        #expect(await subject.debounce(for: .zero).prefix(1).values.collect() == [1])
        let never = subject.debounce(for: .seconds(Int64.max)).record()
        subject.finish()
        #expect(never.values == [1])
    }

    @Test(arguments: 1...5) func queueAgreesWithAnArray(seed: UInt64) {
        var generator = SeededGenerator(seed: seed)
        var queue = Queue<Int>()
        var model = [Int]()
        for step in 0..<500 {
            if Bool.random(using: &generator) {
                queue.append(step)
                model.append(step)
            } else {
                let expected = model.isEmpty ? nil : model.removeFirst()
                #expect(queue.popFirst() == expected)
            }
            #expect(queue.count == model.count)
        }
    }
}
