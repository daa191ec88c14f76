import ListKit
import ListKitTerminal

/// Lets a person browse the rows on the controlling terminal, and prints what they pick.
struct Browser {
    let listing: any Listing
    let options: Options
    let output: TerminalOutput

    static var hasTerminal: Bool { (try? OpenFile(reading: Array("/dev/tty".utf8))) != nil }

    func run() throws -> ExitStatus {
        listing.start()
        defer { listing.stop() }
        let outcome = try Self.run(makeSession())
        let report = listing.report
        Messages.write(report)
        if outcome.reason == .picked {
            var writer = LineWriter(options: options, output: output)
            let paths = RowPaths(listing: listing, options: options)
            try writer.write(all: outcome.rows.map { $0.item.as(Entry.self).flatMap(picked) ?? paths.path(of: $0) })
            return .success
        }
        guard outcome.reason == .quit else { return .cancelled }
        let status = ExitStatus(showing: listing.service.snapshot, hasErrors: !report.allErrors.isEmpty)
        return status == .success && options.picks ? .cancelled : status
    }

    /// What a pick prints of a record, unless its path was asked for.
    private func picked(_ entry: Entry) -> [UInt8]? {
        guard let table = listing.table, options.format != .plain else { return nil }
        guard !options.table.fields.isEmpty else { return entry.bytes(in: Cell.whole) }
        let cells = table.chosen.map { entry.bytes(in: $0) ?? [] }
        return cells.count == 1
            ? cells[0] : Array(cells.map { $0.replacing([.tab], with: "\\t".utf8) }.joined(separator: [.tab]))
    }

    private static func run(_ session: ListSession) throws -> ListSession.Outcome {
        let result: Result<ListSession.Outcome, any Error> = waitFor {
            do { return .success(try await session.run()) } catch { return .failure(error) }
        }
        return try result.get()
    }

    private func makeSession() -> ListSession {
        var session = ListSession(listing.service, renderer: ListTextRenderer(style: options.style, isPlain: false))
        session.renderer.title = listing.name
        let paths = RowPaths(listing: listing, options: options)
        session.renderer.prepareForBrowsing(paths: paths)
        session.preview = options.preview.map(PreviewCommand.init).map { command in
            ListPreview(streaming: { [listing] row, show in
                let (table, entry) = (listing.table, row.item.as(Entry.self))
                let field = { (name: String) in table?.index(of: name).map { entry?.bytes(in: $0) ?? [] } }
                try await command.run(for: paths.path(of: row), field: field, show: show)
            })
        }
        session.followsSchema = true
        session.searchText = [options.table.filter, options.search].filter { !$0.isEmpty }.joined(separator: " ")
        session.renderer.footer = { [standard = session.renderer, listing] context in
            let query = context.snapshot.query(of: Entry.self)
            let doubt = query.flatMap { listing.table?.doubts(about: $0, printsValues: false).first }
            let note = doubt.map { StyledText($0, style: .color(.yellow)).wrapped(to: context.width ?? 80) }
            return standard.footer(in: context) ?? note
        }
        session.searchesAtOnce = options.input.isFlat
        if options.input.isFlat { session.bindings[.control("r")] = .refresh }
        session.color = options.color
        session.drills = options.drills
        session.picking = options.picksSeveral ? .multiple : options.picks || options.input.isFlat ? .single : .none
        session.on(.refresh) { [listing] in listing.reload() }
        let open: @Sendable (SessionControl) async -> Void = { await openFocusedRow(with: $0) }
        session.on(.detail, open)
        if session.picking == .none { session.on(.accept, open) }
        if options.input.isFlat { session.bindings[.control("o")] = .detail }
        session.onAction = { [listing] action in
            if action.kind == .search, action.text?.isEmpty == false { listing.prepareForSearch() }
        }
        session.onTermination = { [listing] _ in listing.stop() }
        return session
    }

    /// Shows a record's keys and values, on top of the table. Any other row opens or closes.
    private func openFocusedRow(with control: SessionControl) async {
        guard let row = listing.service.snapshot.focusedRow else { return }
        guard let table = listing.table, let entry = row.item.as(Entry.self) else {
            listing.service.send(options.drills ? .enter() : .toggle())
            return
        }
        var parser = InputParser(InputSettings(format: .data))
        let values = ListService()
        // The text is JSON that was read, or has just been made.
        try? table.json(of: entry, isWhole: true).withBytes { try parser.read($0) }
        try? parser.finish()
        try? values.append(parser.takeRows())
        values.expandAll()
        var session = ListSession(values, renderer: ListTextRenderer(style: options.style, isPlain: false))
        (session.renderer.title, session.renderer.look.wrapsRows) = (row.title, true)
        await control.open(session)
    }
}
