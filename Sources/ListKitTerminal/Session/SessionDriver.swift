import ListKit

/// All of a session but its terminal: events go in, and frames come out.
struct SessionDriver {
    /// What only the terminal can do.
    enum Request {
        case suspend, redraw, origin
    }

    private let session: ListSession
    private var renderer: ListTextRenderer
    private var controller: KeyController
    private var scrollWindow: ScrollWindow = ScrollWindow()
    private var focus: FocusKeeper
    private var frame: ScreenLayout = ScreenLayout()
    /// Events that wait for a search to answer, so that keys typed ahead act on its rows.
    private var waiting: ArraySlice<InputEvent> = []
    /// The screen row of a click, until the terminal says where an inline frame starts.
    private var unplacedClick: Int?
    private var help: (page: Int, count: Int)?
    private var requests: [Request] = []
    private(set) var outcome: ListSession.Outcome?

    private var service: ListService { session.service }

    init(_ session: ListSession) {
        self.session = session
        renderer = session.renderer
        renderer.retryHint = renderer.retryHint.flatMap { _ in session.bindings.keys(for: .refresh).first }.map {
            "\($0) to retry"
        }
        controller = KeyController(bindings: session.bindings)
        controller.drills = session.drills
        controller.picking = session.picking
        focus = FocusKeeper(session.service.snapshot)
        if service.snapshot.awaitsFirstLoad { service.send(.loadMore()) }
    }

    mutating func handle(_ events: [InputEvent]) -> [Request] {
        waiting += events
        while outcome == nil, let event = waiting.first {
            if service.snapshot.pendingSearchText != nil, needsRows(event) {
                // Cancelling waits for nothing.
                guard let cancel = waiting.firstIndex(where: isCancel) else { break }
                waiting = waiting[cancel...]
                continue
            }
            waiting.removeFirst()
            focus.keep(in: service)
            handle(event)
        }
        if waiting.isEmpty { waiting = [] }
        defer { requests = [] }
        return requests
    }

    mutating func draw(size: ScreenSize, tick: Int) -> ScreenLayout {
        focus.keep(in: service)
        let height = min(size.rows, session.placement.inlineHeight ?? .max)
        if let page = help?.page {
            let pages = HelpPages.pages(
                for: controller, look: renderer.look, width: size.columns, height: height)
            help = (page, pages.count)
            return ScreenLayout(lines: pages[min(page, pages.count - 1)])
        }
        let context = RenderContext(service.snapshot, width: size.columns, tick: tick)
        // An inline frame grows with its rows and never shrinks, so that its last line does not jump as one types.
        frame = ScreenLayout(
            renderer, in: context, height: height, scrollWindow: &scrollWindow,
            lastLine: StatusLine.text(for: controller, renderer: renderer, in: context),
            leastHeight: session.placement == .fullScreen ? height : frame.lines.count)
        controller.pageSize = scrollWindow.visible.count
        controller.seesFailure = frame.showsFailedNote
        service.reportVisibleRows(scrollWindow.visible)
        return frame
    }

    private func needsRows(_ event: InputEvent) -> Bool {
        guard case .key(let key) = event else { return false }
        var trial = controller
        let command = trial.press(key, in: service.snapshot).command
        return command.map { ![.search, .quit, .cancel, .suspend, .redraw].contains($0) } ?? false
    }

    private func isCancel(_ event: InputEvent) -> Bool {
        guard case .key(let key) = event else { return false }
        return key.typed == nil && controller.bindings[key] == .cancel
    }

    private mutating func handle(_ event: InputEvent) {
        switch event {
        case .key(let key):
            if !turnHelp(with: key) { press(key) }
        case _ where help != nil: break
        case .paste(let text): send(controller.paste(text))
        case .wheel(let rows):
            let snapshot = service.snapshot
            if let index = scrollWindow.scroll(by: rows, in: snapshot) { send([.focus(snapshot.rows[index].id)]) }
        case .click(let row) where session.placement == .fullScreen: click(line: row)
        case .click(let row):
            unplacedClick = row
            requests.append(.origin)
        case .cursor(let origin):
            if let row = unplacedClick.take() { click(line: row - origin) }
        }
    }

    /// Returns whether help took the key.
    private mutating func turnHelp(with key: TerminalKey) -> Bool {
        guard let (page, count) = help else { return false }
        let command = controller.bindings[key]
        guard ![.cancel, .suspend, .redraw].contains(command) else { return false }
        help = [.help, .dismiss, .quit].contains(command) || page + 1 >= count ? nil : (page + 1, count)
        return true
    }

    private mutating func press(_ key: TerminalKey) {
        let snapshot = service.snapshot
        var next = controller
        let response = next.press(key, in: snapshot)
        if let handler = response.command.flatMap({ session.handlers[$0] }) { return handler() }
        controller = next
        send(response.actions)
        switch response.command {
        case .quit?: outcome = ListSession.Outcome(reason: .quit)
        case .cancel?: outcome = ListSession.Outcome(reason: .cancelled)
        case .dismiss? where session.picking != .none: outcome = ListSession.Outcome(reason: .cancelled)
        case .accept? where session.picking != .none && response.actions.isEmpty: pick(from: snapshot)
        case .help?: help = (0, 1)
        case .suspend?: requests.append(.suspend)
        case .redraw?: requests.append(.redraw)
        default: break
        }
    }

    private mutating func pick(from snapshot: ListSnapshot) {
        let selected = session.picking == .multiple ? snapshot.selectedRows : []
        let focused = snapshot.listState == .items ? snapshot.focusedRow : nil
        let rows = selected.isEmpty ? focused.map { [$0] } ?? [] : selected
        if !rows.isEmpty { outcome = ListSession.Outcome(reason: .picked, rows: rows) }
    }

    private mutating func click(line: Int) {
        let snapshot = service.snapshot
        if let hit = frame.rowLine(at: line) {
            guard let row = snapshot[hit.row.id] else { return }
            hit.isNote ? resume(row.loading, of: row.id) : send(controller.click(on: row, in: snapshot))
        } else if frame.pagingLines.contains(line) {
            resume(snapshot.loading, of: nil)
        } else if (0..<frame.headerHeight).contains(line) {
            send([.goBack])
        }
    }

    /// What a click on a "more" or error line does.
    private mutating func resume(_ status: ListLoading, of parent: ListID?) {
        if status.failure != nil { send([.retry(parent)]) } else if status.hasMore { send([.loadMore(parent)]) }
    }

    private mutating func send(_ actions: [ListAction]) {
        for action in actions {
            focus.notice(action)
            session.onAction?(action)
            service.send(action)
        }
    }
}
