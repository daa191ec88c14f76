/// Counts the values that have left their source and not yet reached the observer.
package final class Backlog: Sendable {
    /// How many values may wait for one observer before later ones are merged.
    package static let limit: Int = 64

    private struct State {
        var count: Int = 0
        var pausedSources: [@Sendable () -> Void] = []
    }

    private let state: Locked<State> = Locked(State())

    func add() {
        state.withLock { $0.count += 1 }
    }

    /// Counts one value as received, and resumes the paused sources once none is left.
    func remove() {
        let resumptions: [@Sendable () -> Void] = state.withLock { state in
            state.count -= 1
            guard state.count == 0 else { return [] }
            defer { state.pausedSources = [] }
            return state.pausedSources
        }
        for resume in resumptions { resume() }
    }

    /// Whether the source must pause. If so, `resume` is called once, when the observer has caught up.
    func pauseIfFull(resume: @escaping @Sendable () -> Void) -> Bool {
        state.withLock { state in
            guard state.count >= Self.limit else { return false }
            state.pausedSources.append(resume)
            return true
        }
    }
}
