import ListKit

/// Runs one key's handler at a time, and holds what it has put on the last line.
final class HandlerRunner {
    typealias Handler = @Sendable (SessionControl) async throws -> Void

    /// What a handler needs the rest of the session for.
    enum Need {
        case redraw
        /// To be answered with `programEnded(_:)`.
        case program([String])
        /// To be answered with `sessionEnded(_:)`.
        case session(ListSession)
        case ending(ListSession.Outcome)
    }

    private let orders: HandlerOrders
    private let errorStyle: TerminalStyle
    private var task: Task<Void, Never>?
    /// A question, a program or a session. Later orders wait for its answer.
    private var unanswered: HandlerOrders.Order?
    private var outcome: ListSession.Outcome?
    /// Whether a question of yes or no has been drawn. A key from before then is no answer to it.
    private var isQuestionShown: Bool = false
    var message: StyledText?

    init(errorStyle: TerminalStyle, wake: @escaping @Sendable () -> Void) {
        orders = HandlerOrders(wake: wake)
        self.errorStyle = errorStyle
    }

    deinit {
        task?.cancel()
        unanswered?.refuse()
        orders.close()
    }

    /// Whether a question has the last line, and so the keys.
    var isAsking: Bool {
        switch unanswered {
        case .confirm, .ask: true
        default: false
        }
    }

    /// Whether keys have to wait, so that they act on the list as the handler leaves it.
    var holdsKeys: Bool { task != nil && !isAsking }

    /// The question or the message for the last line.
    func lastLine(width: Int, ellipsis: String) -> StyledText? {
        switch unanswered {
        case .confirm(let question, _):
            isQuestionShown = true
            let choices = StyledText(" (y/N)", style: .bold)
            return StyledText(question, style: .bold).cut(to: max(width - choices.width, 0), ellipsis: ellipsis)
                + choices
        case .ask(let question, let editor, _):
            let prompt = StyledText(question).cut(to: width / 2, ellipsis: ellipsis) + .space
            return prompt + editor.drawn(width: width - prompt.width)
        default: return message?.lines.first
        }
    }

    func start(_ handler: @escaping Handler, rows: [ListRow]) {
        task = Task { [orders, errorStyle] in
            SignalRelay.prepareForOverflow()
            do {
                try await handler(SessionControl(rows: rows, orders: orders))
            } catch {
                orders.post(.show(StyledText("Error: " + ListFailure(error).message, style: errorStyle)))
            }
            orders.post(.end)
        }
    }

    func answer(with event: InputEvent) {
        switch (unanswered, event) {
        case (.confirm(_, let answer), .key(let key)) where isQuestionShown:
            (unanswered, isQuestionShown) = (nil, false)
            answer.resume(returning: key == "y" || key == "Y")
        case (.ask(_, let editor, let answer), .key(let key)) where [.enter, .control("j"), .escape].contains(key):
            unanswered = nil
            answer.resume(returning: key == .escape ? nil : editor.text)
        case (.ask(let question, var editor, let answer), _):
            if case .key(let key) = event { _ = editor.press(key) }
            if case .paste(let text) = event { editor.paste(text) }
            unanswered = .ask(question, editor, answer)
        default: break
        }
    }

    func sessionEnded(_ outcome: ListSession.Outcome) {
        if case .open(_, let answer) = unanswered.take() { answer.resume(returning: outcome) }
    }

    func programEnded(_ result: Result<Int32, TerminalError>) {
        if case .run(_, let answer) = unanswered.take() { answer.resume(returning: result) }
    }

    /// Carries out orders up to the next that it cannot carry out alone.
    func nextNeed() -> Need? {
        while unanswered == nil, let order = orders.next() {
            switch order {
            case .show(let text): message = text
            case .confirm, .ask: unanswered = order
            case .open(let session, _):
                unanswered = order
                return .session(session)
            case .run(let arguments, _):
                unanswered = order
                return .program(arguments)
            case .redraw: return .redraw
            case .finish(let wanted): outcome = wanted
            case .end: task = nil
            }
        }
        return task == nil ? outcome.take().map(Need.ending) : nil
    }
}
