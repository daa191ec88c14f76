import ListKit

/// Lets a person browse a list in the terminal, or pick from it.
///
/// ```swift
/// var session = ListSession(ListService(values: ["Assam", "Bancha"]))
/// session.picking = .single
/// if let row = try? await session.run().rows.first { print(row.title) }
/// ```
///
/// Keys and drawing go through the controlling terminal, so standard input and output may be pipes. The terminal is
/// restored on every way out: the end of the session, a signal, a stop with Ctrl-Z, `exit`, or a crash.
///
/// Presenters and hooks are called on the session's own thread, one at a time. While nothing changes, it sleeps.
public struct ListSession: Sendable {
    /// Where a session draws.
    public struct Placement: Hashable, Sendable {
        let inlineHeight: Int?

        /// On the whole screen, whose contents come back afterwards.
        public static let fullScreen: Placement = Placement(inlineHeight: nil)

        /// Below the cursor, on at most `height` lines, which are erased afterwards.
        public static func inline(height: Int = 15) -> Placement {
            Placement(inlineHeight: max(1, height))
        }
    }

    /// The list.
    public let service: ListService
    /// What draws it.
    public var renderer: ListTextRenderer
    /// Where it is drawn.
    public var placement: Placement = .fullScreen
    /// When it is coloured. Without colour, bold and inverse text remain.
    public var color: ColorMode = .auto
    /// Which key gives which command.
    public var bindings: KeyBindings = .standard
    /// Whether opening a parent shows only its children.
    public var drills: Bool = false
    /// How many rows Enter picks. The service has this selection mode for the session, unless it is `.none`.
    public var picking: ListSelectionMode = .none
    /// Whether typing searches at once, with no `/` first. Letters then give no commands, Tab selects and moves down,
    /// and Escape ends the session.
    public var searchesAtOnce: Bool = false
    /// What the search box starts with. In a schema's table it may hold filters, as in `state:open crash`.
    public var searchText: String?
    /// Whether the columns are the fields of whichever query the list has loaded, for a schema that changes meanwhile.
    public var followsSchema: Bool = false
    /// What to show of the focused row.
    public var preview: ListPreview?
    /// Whether clicks and the wheel go to the list. The terminal's own text selection then needs Shift.
    public var usesMouse: Bool = true
    /// Sees each action that a key or the mouse causes, just before the service does.
    public var onAction: (@Sendable (ListAction) -> Void)?
    /// Called with `SIGTERM`, `SIGINT`, `SIGQUIT` or `SIGHUP` once the terminal is restored, and before the signal
    /// takes its usual effect. A terminal that goes away counts as `SIGHUP`.
    public var onTermination: (@Sendable (_ signal: Int32) -> Void)?

    private(set) var handlers: [KeyCommand: @Sendable () -> Void] = [:]
    private(set) var jobs: [KeyCommand: HandlerRunner.Handler] = [:]

    /// Makes a session that browses `service` on the whole screen.
    public init(_ service: ListService, renderer: ListTextRenderer = ListTextRenderer()) {
        self.service = service
        self.renderer = renderer
    }

    /// Makes `command` call `handler`, in place of what it would do.
    public mutating func on(_ command: KeyCommand, _ handler: @escaping @Sendable () -> Void) {
        handlers[command] = handler
        jobs[command] = nil
    }

    /// Makes `command` start a job in place of what it would do, as a key of your own does.
    public mutating func on(_ command: KeyCommand, _ handler: @escaping @Sendable (SessionControl) async throws -> Void)
    {
        handlers[command] = nil
        jobs[command] = handler
    }

    /// Gives a key a job, which help lists as `name`.
    ///
    /// The handler runs in a task of its own, and the screen stays live. Other keys wait until it returns, but for
    /// Ctrl-C, which cancels it and the session. An error that it throws shows on the last line.
    public mutating func on(
        _ key: TerminalKey, _ name: String, _ handler: @escaping @Sendable (SessionControl) async throws -> Void
    ) {
        var command = KeyCommand(name)
        command.key = key
        bindings[key] = command
        jobs[command] = handler
    }

    /// Runs until the person picks, quits or cancels, or the task is cancelled. A list that has yet to load starts to.
    ///
    /// - Throws: ``TerminalError`` if there is no terminal, or another session has it.
    @discardableResult
    public func run() async throws(TerminalError) -> Outcome {
        try await run(on: TerminalDevice.Options())
    }
}

extension ListSession {
    /// How a session ended.
    public struct Outcome: Sendable {
        /// Why a session ended.
        public struct Reason: Hashable, Sendable, CustomStringConvertible {
            /// The reason's name.
            public let description: String

            /// The person picked rows.
            public static let picked: Reason = Reason(description: "picked")
            /// The person quit.
            public static let quit: Reason = Reason(description: "quit")
            /// The person pressed Ctrl-C, or Escape in a picker, or the task was cancelled. Programs exit with 130.
            public static let cancelled: Reason = Reason(description: "cancelled")
            /// A signal came that the program handles or ignores. Any other ends the process.
            public static let terminated: Reason = Reason(description: "terminated")
        }

        /// Why it ended.
        public let reason: Reason
        /// The picked rows in their order on screen: those selected, or else the focused one.
        public internal(set) var rows: [ListRow] = []
        /// The signal that ended it.
        public internal(set) var signal: Int32?
    }
}

extension ListService {
    /// Asks the person to pick one row, or several, on a few lines below the cursor.
    ///
    /// - Returns: The picked items; none if they quit or cancelled. Use a ``ListSession`` for more control.
    /// - Throws: ``TerminalError`` if there is no terminal.
    public func pick(_ mode: ListSelectionMode = .single, title: String? = nil, searchesAtOnce: Bool = false)
        async throws(TerminalError) -> [AnyListItem]
    {
        var session = ListSession(self)
        session.searchesAtOnce = searchesAtOnce
        session.renderer.title = title
        session.placement = .inline()
        session.picking = mode
        return try await session.run().rows.map(\.item)
    }
}
