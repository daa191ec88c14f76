import ListKit

/// All of a session but its terminal: events go in, and frames come out.
struct SessionDriver {
    /// What only the terminal can do.
    enum Request: Equatable {
        case suspend, redraw, origin
        /// To be answered with `programEnded(_:)`.
        case program([String])
    }

    /// A session that a handler has opened on top of this one.
    private final class Cover {
        var driver: SessionDriver
        private let attachment: SinkToken

        init(_ session: ListSession, wake: @escaping @Sendable () -> Void) {
            attachment = session.attach(waking: wake)
            driver = SessionDriver(session, isCover: true, wake: wake)
        }

        deinit {
            driver.finish()
            attachment.cancel()
        }
    }

    let session: ListSession
    let isCover: Bool
    let pane: PreviewPane?
    let runner: HandlerRunner
    var renderer: ListTextRenderer
    var controller: KeyController
    var table: TableControl?
    var scrollWindow: ScrollWindow = ScrollWindow()
    var focus: FocusKeeper
    var marks: UnloadedMarks
    private(set) var frame: ScreenLayout = ScreenLayout()
    private(set) var split: ScreenSplit?
    /// The screen position of a click, until the terminal says where an inline frame starts.
    var unplacedClick: (row: Int, column: Int)?
    var help: (page: Int, count: Int)?
    var requests: [Request] = []
    var outcome: ListSession.Outcome?
    /// Events that wait for a search to answer or a handler to return, so that keys typed ahead act on their rows.
    private var waiting: ArraySlice<InputEvent> = []
    private var cover: Cover?
    private let wake: @Sendable () -> Void

    var service: ListService { session.service }

    /// `wake` is called, on any thread, when a handler or a preview has something new for the next frame.
    init(_ session: ListSession, isCover: Bool = false, wake: @escaping @Sendable () -> Void = {}) {
        self.session = session
        self.isCover = isCover
        self.wake = wake
        pane = session.preview.map { PreviewPane($0, wake: wake) }
        runner = HandlerRunner(errorStyle: session.renderer.look.errorStyle, wake: wake)
        controller = KeyController()
        controller.drills = session.drills
        controller.picking = session.picking
        controller.searchesAtOnce = session.searchesAtOnce
        controller.wholeSearch = session.searchText
        controller.resumeTyping(in: session.service.snapshot)
        renderer = session.renderer
        focus = FocusKeeper(session.service.snapshot, followsEmptySearch: session.searchesAtOnce)
        marks = UnloadedMarks(session.service.snapshot)
        takeColumns()
        let retryKey = controller.bindings.keys(for: .refresh).first
        renderer.retryHint = renderer.retryHint.flatMap { _ in retryKey }.map { "\($0) to retry" }
        if service.snapshot.awaitsFirstLoad { service.send(.loadMore()) }
    }

    mutating func finish() {
        cover = nil
        if table != nil { service.show(asTableOf: nil) }
    }

    mutating func handle(_ events: [InputEvent]) -> [Request] {
        waiting += events
        followSchema()
        serveHandler()
        serveCover()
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
        if let cover { return cover.driver.draw(size: size, tick: tick) }
        followSchema()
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
        let notice = runner.lastLine(width: size.columns, ellipsis: renderer.look.marks.ellipsis)
        // An inline frame grows with its rows and never shrinks, so that its last line does not jump as one types.
        frame = ScreenLayout(
            renderer, in: context, height: split.list.rows, scrollWindow: &scrollWindow,
            lastLine: { [renderer, controller, table] plan in
                notice.map { renderer.fit($0, in: whole) }
                    ?? StatusLine(controller: controller, renderer: renderer, table: table, plan: plan).text(in: whole)
            },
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
        if let cover { return cover.driver.programEnded(result) }
        runner.programEnded(result)
        // An editor may have changed what it shows.
        pane?.invalidate()
    }

    mutating func redraw() {
        requests.append(.redraw)
        pane?.invalidate()
    }

    func isCancel(_ event: InputEvent) -> Bool {
        guard case .key(let key) = event else { return false }
        return key.typed == nil && controller.bindings[key] == .cancel
    }

    private mutating func followSchema() {
        guard session.followsSchema, let schema = service.snapshot.question.terms?.schema, schema !== table?.schema
        else { return }
        renderer.columns = ListColumn.all(of: schema)
        if controller.wholeSearch != nil { service.send(.search("")) }
        takeColumns()
    }

    /// Sets up all that depends on the renderer's columns.
    private mutating func takeColumns() {
        table = TableControl(renderer)
        renderer.scroll = renderer.scroll ?? 0
        var idle: [KeyCommand] = session.preview == nil ? [.previewUp, .previewDown] : []
        if table?.sortable.isEmpty != false { idle += [.sort, .reverseSort] }
        if renderer.columns.isEmpty { idle += [.scrollLeft, .scrollRight] }
        controller.bindings = session.bindings(without: idle)
        if let schema = table?.schema {
            service.show(asTableOf: schema)
            _ = service.sort(by: nil, of: schema)
        }
        if let text = controller.wholeSearch { search(for: text) }
    }

    private mutating func serveHandler() {
        while let need = runner.nextNeed() {
            switch need {
            case .redraw: redraw()
            case .program(let arguments): requests.append(.program(arguments))
            case .session(var other):
                other.placement = session.placement
                cover = Cover(other, wake: wake)
            case .ending(let wanted): outcome = wanted
            }
        }
    }

    /// Ctrl-C is for all the sessions, and so stays here.
    private mutating func serveCover() {
        guard let cover, !waiting.contains(where: isCancel) else { return }
        requests += cover.driver.handle(Array(waiting))
        waiting = []
        guard let outcome = cover.driver.outcome else { return }
        waiting = cover.driver.waiting
        self.cover = nil
        runner.sessionEnded(outcome)
    }

    private func needsRows(_ event: InputEvent) -> Bool {
        guard case .key(let key) = event else { return false }
        var trial = controller
        let command = trial.press(key, in: service.snapshot).command
        return command.map { ![.search, .dismiss, .quit, .cancel, .suspend, .redraw].contains($0) } ?? false
    }
}

extension ListSession {
    /// The bindings without the keys that could do nothing here, so that help and hints do not offer them.
    fileprivate func bindings(without idle: [KeyCommand]) -> KeyBindings {
        var bindings = bindings
        bindings.remove { key, command in
            (searchesAtOnce && key.typed != nil)
                || (idle.contains(command) && handlers[command] == nil && jobs[command] == nil)
        }
        return bindings
    }
}
