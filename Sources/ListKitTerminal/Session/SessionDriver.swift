import ListKit

/// All of a session but its terminal: events go in, and frames come out.
struct SessionDriver {
    /// What only the terminal can do.
    enum Request: Equatable {
        case suspend, redraw, origin
        /// To be answered with `programEnded(_:)`.
        case program([String])
    }

    private let session: ListSession
    private var renderer: ListTextRenderer
    private var controller: KeyController
    private var scrollWindow: ScrollWindow = ScrollWindow()
    private var focus: FocusKeeper
    private var marks: UnloadedMarks
    private var frame: ScreenLayout = ScreenLayout()
    private var split: ScreenSplit?
    private let pane: PreviewPane?
    private let sorter: TableSorter?
    private let runner: HandlerRunner
    /// Events that wait for a search to answer or a handler to return, so that keys typed ahead act on their rows.
    private var waiting: ArraySlice<InputEvent> = []
    /// The screen position of a click, until the terminal says where an inline frame starts.
    private var unplacedClick: (row: Int, column: Int)?
    private var help: (page: Int, count: Int)?
    /// Whether the handler's question has been drawn. A key from before then is no answer to it.
    private var isQuestionShown: Bool = false
    private var requests: [Request] = []
    private(set) var outcome: ListSession.Outcome?

    private var service: ListService { session.service }

    /// `wake` is called, on any thread, when a handler or a preview has something new for the next frame.
    init(_ session: ListSession, wake: @escaping @Sendable () -> Void = {}) {
        self.session = session
        pane = session.preview.map { PreviewPane($0, wake: wake) }
        sorter = TableSorter(session.renderer.columns)
        runner = HandlerRunner(errorStyle: session.renderer.look.errorStyle, wake: wake)
        controller = KeyController(bindings: session.bindingsInForce)
        controller.drills = session.drills
        controller.picking = session.picking
        controller.searchesAtOnce = session.searchesAtOnce
        controller.resumeTyping(in: session.service.snapshot)
        renderer = session.renderer
        let retryKey = controller.bindings.keys(for: .refresh).first
        renderer.retryHint = renderer.retryHint.flatMap { _ in retryKey }.map { "\($0) to retry" }
        focus = FocusKeeper(session.service.snapshot, followsEmptySearch: session.searchesAtOnce)
        marks = UnloadedMarks(session.service.snapshot)
        if let schema = renderer.schema {
            service.show(asTableOf: schema)
            _ = service.sort(by: nil, of: schema)
        }
        if service.snapshot.awaitsFirstLoad { service.send(.loadMore()) }
    }

    func finish() {
        if renderer.schema != nil { service.show(asTableOf: nil) }
    }

    mutating func handle(_ events: [InputEvent]) -> [Request] {
        waiting += events
        serveHandler()
        while outcome == nil, let event = waiting.first {
            if runner.holdsKeys || (service.snapshot.awaitsText && needsRows(event)), !isCancel(event) {
                // Cancelling waits for nothing.
                guard let cancel = waiting.firstIndex(where: isCancel) else { break }
                waiting = waiting[cancel...]
                continue
            }
            waiting.removeFirst()
            focus.keep(in: service)
            marks.follow(service.snapshot)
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
        let split = ScreenSplit(ScreenSize(columns: size.columns, rows: height), hasPreview: pane != nil)
        let whole = RenderContext(service.snapshot, width: size.columns, tick: tick)
        var context = whole
        context.width = split.list.columns
        let notice = runner.question.map { prompt(asking: $0, width: size.columns) } ?? runner.message?.lines.first
        isQuestionShown = runner.question != nil
        // An inline frame grows with its rows and never shrinks, so that its last line does not jump as one types.
        frame = ScreenLayout(
            renderer, in: context, height: split.list.rows, scrollWindow: &scrollWindow,
            lastLine: notice.map { renderer.fit($0, in: whole) }
                ?? StatusLine.text(for: controller, renderer: renderer, in: whole),
            leastHeight: session.placement == .fullScreen || split.pane != nil ? height : frame.lines.count,
            headerWidth: size.columns)
        if let pane, split.pane != nil {
            frame.lines = split.joining(frame, look: renderer.look) { size in
                context.width = size.columns
                return pane.lines(renderer, in: context, height: size.rows)
            }
            frame.isAnimated = frame.isAnimated || pane.isLoading
        }
        self.split = split
        controller.pageSize = scrollWindow.visible.count
        controller.seesFailure = frame.showsFailedNote
        service.reportVisibleRows(scrollWindow.visible)
        return frame
    }

    func programEnded(_ result: Result<Int32, TerminalError>) {
        runner.programEnded(result)
        // An editor may have changed what it shows.
        pane?.invalidate()
    }

    private func prompt(asking question: String, width: Int) -> StyledText {
        let choices = StyledText(" (y/N)", style: .bold)
        let room = max(width - choices.width, 0)
        return StyledText(question, style: .bold).cut(to: room, ellipsis: renderer.look.marks.ellipsis) + choices
    }

    private mutating func serveHandler() {
        while let need = runner.nextNeed() {
            switch need {
            case .redraw: redraw()
            case .program(let arguments): requests.append(.program(arguments))
            case .ending(let wanted): outcome = wanted
            }
        }
    }

    private mutating func redraw() {
        requests.append(.redraw)
        pane?.invalidate()
    }

    private func needsRows(_ event: InputEvent) -> Bool {
        guard case .key(let key) = event else { return false }
        var trial = controller
        let command = trial.press(key, in: service.snapshot).command
        return command.map { ![.search, .dismiss, .quit, .cancel, .suspend, .redraw].contains($0) } ?? false
    }

    private func isCancel(_ event: InputEvent) -> Bool {
        guard case .key(let key) = event else { return false }
        return key.typed == nil && controller.bindings[key] == .cancel
    }

    private mutating func handle(_ event: InputEvent) {
        switch event {
        case .key(let key) where runner.question != nil && !isCancel(event):
            if exchange(&isQuestionShown, with: false) { runner.answer(key == "y" || key == "Y") }
        case .key(let key):
            runner.message = nil
            if !turnHelp(with: key) { press(key) }
        case _ where help != nil || runner.question != nil: break
        case .paste(let text): send(controller.paste(text))
        // Of an inline frame, the rows on the screen are not known.
        case .wheel(let rows, let row, let column)
        where split?.isInPane(row: session.placement == .fullScreen ? row : 0, column: column) == true:
            pane?.scroll(by: rows)
        case .wheel(let rows, _, _):
            let snapshot = service.snapshot
            if let index = scrollWindow.scroll(by: rows, in: snapshot) { send([.focus(at: index, in: snapshot)]) }
        case .click(let row, let column) where session.placement == .fullScreen: click(line: row, column: column)
        case .click(let row, let column):
            unplacedClick = (row, column)
            requests.append(.origin)
        case .cursor(let origin):
            if let (row, column) = unplacedClick.take() { click(line: row - origin, column: column) }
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
        if let job = response.command.flatMap({ session.jobs[$0] }) {
            return runner.start(job, rows: chosenRows(in: snapshot))
        }
        controller = next
        send(response.actions)
        switch response.command {
        case .quit?: outcome = ListSession.Outcome(reason: .quit)
        case .cancel?: outcome = ListSession.Outcome(reason: .cancelled)
        case .dismiss? where session.picking != .none: outcome = ListSession.Outcome(reason: .cancelled)
        case .dismiss? where session.searchesAtOnce: outcome = ListSession.Outcome(reason: .quit)
        case .accept? where session.picking != .none && response.actions.isEmpty:
            let rows = chosenRows(in: snapshot)
            if !rows.isEmpty { outcome = ListSession.Outcome(reason: .picked, rows: rows) }
        case .sort?: sort(by: sorter?.next(in: snapshot))
        case .reverseSort?: sort(by: sorter?.reversed(in: snapshot))
        case .previewUp?: pane?.scroll(byHalves: -1)
        case .previewDown?: pane?.scroll(byHalves: 1)
        case .help?: help = (0, 1)
        case .suspend?: requests.append(.suspend)
        case .redraw?: redraw()
        default: break
        }
    }

    /// The selected rows, or else the focused one.
    private mutating func chosenRows(in snapshot: ListSnapshot) -> [ListRow] {
        marks.follow(snapshot)
        if session.picking != .single, snapshot.selectedCount > 0 { return snapshot.selectedRows + marks.rows }
        return snapshot.listState == .items ? snapshot.focusedRow.map { [$0] } ?? [] : []
    }

    private mutating func sort(by text: String?) {
        guard let text, let sorter else { return }
        focus.notice(.sort(by: text))
        session.onAction?(.sort(by: text))
        _ = service.sort(by: text, of: sorter.schema)
    }

    private mutating func click(line: Int, column: Int) {
        let snapshot = service.snapshot
        guard split?.isInPane(row: line, column: column) != true else { return }
        if let field = frame.heading(atLine: line, column: column)?.field {
            sort(by: sorter?.choosing(field, in: snapshot))
        } else if let hit = frame.rowLine(at: line) {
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

extension ListSession {
    /// The bindings without the keys that could do nothing here, so that help and hints do not offer them.
    fileprivate var bindingsInForce: KeyBindings {
        var idle: [KeyCommand] = preview == nil ? [.previewUp, .previewDown] : []
        if TableSorter(renderer.columns) == nil { idle += [.sort, .reverseSort] }
        var bindings = bindings
        bindings.remove { key, command in
            (searchesAtOnce && key.typed != nil)
                || (idle.contains(command) && handlers[command] == nil && jobs[command] == nil)
        }
        return bindings
    }
}
