import ListKit

// What each key, paste and click does.
extension SessionDriver {
    mutating func handle(_ event: InputEvent) {
        switch event {
        case _ where runner.isAsking && !isCancel(event): runner.answer(with: event)
        case .key(let key):
            runner.message = nil
            if !turnHelp(with: key) { press(key) }
        case _ where help != nil: break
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
        if let step = scrollStep(for: response.command, in: snapshot) { return scroll(by: step) }
        send(response.actions)
        switch response.command {
        case .quit?: outcome = ListSession.Outcome(reason: .quit)
        case .cancel?: outcome = ListSession.Outcome(reason: .cancelled)
        case .dismiss? where session.picking != .none: outcome = ListSession.Outcome(reason: .cancelled)
        case .dismiss? where session.searchesAtOnce || isCover: outcome = ListSession.Outcome(reason: .quit)
        case .accept? where session.picking != .none && response.actions.isEmpty:
            let rows = chosenRows(in: snapshot)
            if !rows.isEmpty { outcome = ListSession.Outcome(reason: .picked, rows: rows) }
        case .sort?: sort(by: table?.nextKey(in: snapshot))
        case .reverseSort?: sort(by: table?.reversedKey(in: snapshot))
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

    /// The arrows scroll a table sideways where they have no row to open or close.
    private func scrollStep(for command: KeyCommand?, in snapshot: ListSnapshot) -> Int? {
        let screenful = max((frame.table?.columns.count ?? 0) - 2, 1)
        return switch command {
        case .scrollLeft?: -screenful
        case .scrollRight?: screenful
        case .open? where snapshot.focusedRow?.expansion == .leaf: 1
        case .close? where renderer.scroll ?? 0 > 0 && frame.table?.plan.skippedCount != 0: -1
        default: nil
        }
    }

    private mutating func scroll(by step: Int) {
        guard let plan = frame.table?.plan, step < 0 || plan.hasMoreColumns else { return }
        renderer.scroll = min(max((renderer.scroll ?? 0) + step, 0), max(renderer.columns.count - 2, 0))
    }

    private mutating func sort(by key: SortKey?) {
        guard let key, let table else { return }
        session.onAction?(.sort(by: key.text))
        _ = service.sort(by: key.text, of: table.schema)
        guard let index = renderer.columns.firstIndex(where: { $0.field == key.field }) else { return }
        if frame.table?.plan.indices.contains(index) == false { renderer.scroll = index - 1 }
    }

    private mutating func click(line: Int, column: Int) {
        let snapshot = service.snapshot
        guard split?.isInPane(row: line, column: column) != true else { return }
        if let field = frame.heading(atLine: line, column: column)?.field {
            sort(by: table?.key(choosing: field, in: snapshot))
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
            if action.kind == .search { search(for: action.text ?? "") } else { service.send(action) }
        }
    }

    mutating func search(for text: String) {
        if table != nil || session.followsSchema || controller.wholeSearch != nil { controller.wholeSearch = text }
        guard let words = table == nil ? text : table?.filter(by: text, in: session.service) else { return }
        service.send(.search(words))
    }
}
