import Dispatch
import Synchronization

/// Carries values from one thread to another, which takes them in order and sleeps while there are none.
final class Handoff<Value: Sendable>: Sendable {
    private struct State {
        var values: [Value] = []
        var isClosed: Bool = false
    }

    private let state: Mutex<State> = Mutex(State())
    private let changed: DispatchSemaphore = DispatchSemaphore(value: 0)

    func send(_ value: Value) {
        state.withLock { $0.values.append(value) }
        changed.signal()
    }

    func close() {
        state.withLock { $0.isClosed = true }
        changed.signal()
    }

    /// All the values that are waiting, or `nil` once it is closed and none are left.
    func take() -> [Value]? {
        while true {
            let taken: State = state.withLock { state in
                defer { state.values = [] }
                return state
            }
            if !taken.values.isEmpty { return taken.values }
            if taken.isClosed { return nil }
            changed.wait()
        }
    }
}
