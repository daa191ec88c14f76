/// An operator's state, which needs no lock: a lock would be held while the host's closures run.
// Unchecked: only one observer's closures touch it, and those are called one at a time.
final class Serial<State>: @unchecked Sendable {
    var state: State

    init(_ state: State) {
        self.state = state
    }
}
