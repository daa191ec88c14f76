import ListKit

/// Carries what handlers ask for to the session's thread. Each order that waits for an answer gets exactly one.
final class HandlerOrders: Sendable {
    enum Order: Sendable {
        case show(StyledText)
        case confirm(String, CheckedContinuation<Bool, Never>)
        case ask(String, LineEditor, CheckedContinuation<String?, Never>)
        case open(ListSession, CheckedContinuation<ListSession.Outcome, Never>)
        case run([String], CheckedContinuation<Result<Int32, TerminalError>, Never>)
        case redraw
        case finish(ListSession.Outcome)
        /// The handler has returned.
        case end

        func refuse() {
            switch self {
            case .confirm(_, let answer): answer.resume(returning: false)
            case .ask(_, _, let answer): answer.resume(returning: nil)
            case .open(_, let answer): answer.resume(returning: ListSession.Outcome(reason: .cancelled))
            case .run(_, let answer):
                answer.resume(
                    returning: .failure(TerminalError(code: .noTerminal, description: "the session has ended")))
            case .show, .redraw, .finish, .end: break
            }
        }
    }

    /// `nil` once the session has ended.
    private let waiting: Locked<[Order]?> = Locked([])
    private let wake: @Sendable () -> Void

    init(wake: @escaping @Sendable () -> Void) {
        self.wake = wake
    }

    func post(_ order: Order) {
        if waiting.withLock({ $0?.append(order) }) == nil { order.refuse() } else { wake() }
    }

    func next() -> Order? {
        waiting.withLock { $0?.isEmpty == false ? $0?.removeFirst() : nil }
    }

    func close() {
        for order in waiting.withLock({ $0.take() }) ?? [] { order.refuse() }
    }
}
