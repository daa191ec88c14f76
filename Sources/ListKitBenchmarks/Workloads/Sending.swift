import ListKit

#if canImport(Darwin)
import Darwin
#elseif canImport(Glibc)
import Glibc
#elseif canImport(Musl)
import Musl
#endif

enum Sending {
    static let count: Int = 200_000

    static func subject() -> Samples {
        let subject = EventSubject<Int>()
        let seen = StateCounter()
        let tokens = (0..<10).map { _ in subject.sink { seen.add($0) } }
        return withExtendedLifetime(tokens) { time(seen, subject.send) }
    }

    static func time(_ seen: StateCounter, _ send: (Int) -> Void) -> Samples {
        let samples = Samples.time(operations: count) { for _ in 0..<count { send(1) } }
        check(seen.count == count * 10 * samples.values.count, "observers missed values")
        return samples
    }

    /// The least that a subject can do: take the observers under a lock, and call them outside it.
    final class LockedClosures {
        // Safe: allocated here, freed in `deinit`, and never handed out.
        private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
        var observers: [@Sendable (Int) -> Void] = []

        init() { pthread_mutex_init(mutex, nil) }

        deinit { mutex.deallocate() }

        @inline(never)
        func send(_ value: Int) {
            pthread_mutex_lock(mutex)
            let current = observers
            pthread_mutex_unlock(mutex)
            for observer in current { observer(value) }
        }
    }
}

extension Benchmark {
    static let send: Benchmark = Benchmark("send") {
        let (ours, baseline) = Samples.inTurns(Sending.subject) {
            let plain = Sending.LockedClosures()
            let seen = StateCounter()
            plain.observers = (0..<10).map { _ in { seen.add($0) } }
            return Sending.time(seen, plain.send)
        }
        return [Comparison("Send to 10 observers", ours, against: "a lock and 10 calls", baseline, goal: .within(1.5))]
    }
}
