import ListKitReactive
import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct ManualClockTests {
    @Test func advanceStopsAtEachDeadlineInOrder() async {
        let clock = ManualClock()
        let woken = EventSubject<String>()
        let seen = woken.record()
        for (name, seconds) in [("a", 3), ("b", 2), ("c", 3)] {
            clock.task {
                while (try? await clock.sleep(for: .seconds(seconds))) != nil, clock.now.offset < .seconds(7) {
                    woken.send("\(name)\(clock.now.offset.components.seconds)")
                }
            }
        }
        await clock.advance(by: .seconds(5))
        #expect(seen.values == ["b2", "a3", "c3", "b4"])
        #expect(clock.pendingDelays == [.seconds(1), .seconds(1), .seconds(1)])
        await clock.advance(by: .seconds(-3))
        #expect(clock.now.offset == .seconds(5))
        await clock.advance(by: .seconds(10))
        #expect(clock.pendingDelays.isEmpty)
    }

    @Test func advanceFollowsWorkThroughActorsAndChildTasks() async {
        actor Counter {
            var count = 0
            func add() { count += 1 }
        }
        let clock = ManualClock()
        let counter = Counter()
        let total = StateSubject(0)
        clock.task {
            try? await clock.sleep(for: .seconds(1))
            await withTaskGroup(of: Void.self) { group in
                for _ in 0..<200 { group.addTask { await counter.add() } }
            }
            total.send(await counter.count)
        }
        await clock.advance(by: .milliseconds(999))
        #expect(total.value == 0)
        await clock.advance(by: .milliseconds(1))
        #expect(total.value == 200)
    }

    @Test(arguments: [false, true]) func cancelledSleepThrowsAndLeavesNoTimer(whileAsleep: Bool) async {
        let clock = ManualClock()
        let task = clock.task { (try? await clock.sleep(for: .seconds(1))) == nil }
        if whileAsleep { await clock.settle() }
        task.cancel()
        #expect(await task.value)
        #expect(clock.pendingDelays.isEmpty)
    }

    @Test func aDeadlineThatHasPassedNeedsNoAdvance() async throws {
        let clock = ManualClock()
        try await clock.sleep(for: .zero)
        let subject = StateSubject(1)
        let seen = subject.debounce(for: .zero, clock: clock).record()
        await clock.settle()
        #expect(seen.values == [1])
    }
}
