import ListKit

/// What a key's handler can do with its session. Once the session has ended, nothing here has an effect.
public struct SessionControl: Sendable {
    /// The rows that the key is about: those selected, or else the focused one. It may be empty.
    public let rows: [ListRow]
    let orders: HandlerOrders

    /// Shows a message on the last line, until the next key.
    public func show(_ message: StyledText) {
        orders.post(.show(message))
    }

    /// Asks a question on the last line. Only `y` is a yes, and keys typed before it shows are dropped.
    public func confirm(_ question: String) async -> Bool {
        await withCheckedContinuation { orders.post(.confirm(question, $0)) }
    }

    /// Asks for a line of text on the last line, which starts as `text`. Escape gives `nil`.
    public func ask(_ question: String, text: String = "") async -> String? {
        var editor = LineEditor()
        editor.paste(text)
        return await withCheckedContinuation { orders.post(.ask(question, editor, $0)) }
    }

    /// Lets the person type to pick from another list, in place of this one. Escape gives no items.
    public func pick(_ mode: ListSelectionMode = .single, from service: ListService, title: String? = nil) async
        -> [AnyListItem]
    {
        var session = ListSession(service)
        (session.picking, session.searchesAtOnce, session.renderer.title) = (mode, true, title)
        return await open(session).rows.map(\.item)
    }

    /// Runs another session on top of this one, until the person picks, quits or presses Escape. It has this one's
    /// placement, colours and mouse.
    @discardableResult
    public func open(_ session: ListSession) async -> ListSession.Outcome {
        await withCheckedContinuation { orders.post(.open(session, $0)) }
    }

    /// Gives the terminal to a program, such as an editor or a pager, and takes it back when that ends.
    ///
    /// No shell reads the arguments. The first is the program, which is looked for in `PATH`.
    ///
    /// - Returns: Its exit status, or 128 more than the number of the signal that ended it.
    /// - Throws: ``TerminalError`` if it cannot be started.
    @discardableResult
    public func run(_ arguments: [String]) async throws(TerminalError) -> Int32 {
        try await withCheckedContinuation { orders.post(.run(arguments, $0)) }.get()
    }

    /// Draws the whole screen again, and loads the preview again.
    public func redraw() {
        orders.post(.redraw)
    }

    /// Ends the session once the handler has returned. As ``ListSession/Outcome/Reason/picked``, it gives ``rows``.
    public func finish(_ reason: ListSession.Outcome.Reason = .quit) {
        orders.post(.finish(ListSession.Outcome(reason: reason, rows: reason == .picked ? rows : [])))
    }
}
