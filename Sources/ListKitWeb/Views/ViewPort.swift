import ListKit

/// What a registered view shares with its connections: the window, and whether anyone is there. It holds no service.
final class ViewPort: Sendable {
    private struct State {
        var window: Range<Int>
        var bells: [Int: AsyncStream<Void>.Continuation] = [:]
        var lastBell: Int = 0
        var idleSweeps: Int = 0
        var isClosed: Bool = false
    }

    let id: String
    let heartbeat: Duration
    private let state: Locked<State>
    /// The registry's line, which it keeps its place in. Its lock is taken inside the port's.
    private let idle: Locked<IdleLine>

    init(id: String, window: Range<Int>, heartbeat: Duration, idle: Locked<IdleLine>) {
        self.idle = idle
        self.id = id
        self.heartbeat = heartbeat
        state = Locked(State(window: window))
    }

    var window: Range<Int> { state.withLock { $0.window } }

    var isClosed: Bool { state.withLock { $0.isClosed } }

    func touch() {
        state.withLock { state in
            state.idleSweeps = 0
            if state.bells.isEmpty { joinLine(state) }
        }
    }

    private func joinLine(_ state: State) {
        if !state.isClosed { idle.withLock { $0.append(id) } }
    }

    /// Counts one more sweep, and returns how many there have been since the last touch.
    func sweep() -> Int {
        state.withLock { state in
            state.idleSweeps += 1
            return state.idleSweeps
        }
    }

    /// Rings `bell` whenever the window moves, and ends it when the view closes.
    func connect(_ bell: AsyncStream<Void>.Continuation) -> SinkToken {
        let number = state.withLock { state in
            state.lastBell += 1
            state.bells[state.lastBell] = bell
            idle.withLock { $0.remove(id) }
            return state.lastBell
        }
        return SinkToken { [self] in
            state.withLock { state in
                state.bells[number] = nil
                if state.bells.isEmpty { joinLine(state) }
            }
        }
    }

    func move(to window: Range<Int>) {
        for bell in change({ $0.window = window }) { bell.yield() }
    }

    func close() {
        for bell in change({ $0.isClosed = true }) { bell.finish() }
        idle.withLock { $0.remove(id) }
    }

    private func change(_ change: (inout State) -> Void) -> [AsyncStream<Void>.Continuation] {
        state.withLock { state in
            change(&state)
            return Array(state.bells.values)
        }
    }

    func ticket(for snapshot: ListSnapshot, window: Range<Int>) -> ListViewTicket {
        var state = snapshot.viewState
        state.shrink(toFit: ListViewTicket.sizeLimit / 2)
        return ListViewTicket(
            id: id, parameters: state.queryString(window: window), state: state,
            heartbeat: heartbeat / .seconds(1))
    }
}

extension ListViewState {
    /// Gives up whole sets of rows, the selection last, until their keys take no more than this many bytes.
    fileprivate mutating func shrink(toFit limit: Int) {
        var size: Int {
            [detailed, expanded, collapsed, selected, selectionExceptions ?? []].joined().reduce(0) {
                $0 + $1.utf8.count + 3
            }
        }
        if size > limit { (detailed, expanded, collapsed) = ([], [], []) }
        if size > limit { (selected, selectionExceptions) = ([], nil) }
    }
}
