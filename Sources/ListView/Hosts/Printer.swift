import ListKit
import ListKitTerminal
import ListKitWeb

/// Reads all the rows, prints them once, and is done.
struct Printer {
    let listing: any Listing
    let options: Options
    let output: TerminalOutput

    private var service: ListService { listing.service }
    private var format: Options.Format { options.format ?? (options.input.isFlat ? .plain : .text) }

    func run() throws -> ExitStatus {
        if let filter = LineFilter(listing, options: options) { return try filter.run(on: output) }
        listing.load()
        var report = listing.report
        // After the rows, where a long listing does not scroll them away.
        defer { Messages.write(report) }
        report.warnings += try narrow()
        switch format {
        case .text where !options.table.group.isEmpty && options.depth == nil: try printAll(as: .text)
        case .text: try writeText(isComplete: report.failure == nil)
        case .plain: try writePaths()
        case .json: try output.write(bytes: Array(ListScreen(screen(after: report)).json.utf8) + [.lineFeed])
        case .html: try writePage(screen(after: report))
        case .csv: try printAll(as: .csv)
        case .tsv: try printAll(as: .headedTSV)
        case .jsonl: try options.table.group.isEmpty ? writeJSONLines() : printAll(as: .jsonLines)
        }
        return ExitStatus(showing: service.snapshot, hasErrors: !report.allErrors.isEmpty)
    }

    /// Applies the search and the query, and returns the doubts about their answer.
    private func narrow() throws -> [String] {
        let hasRows = service.snapshot.itemCount > 0
        guard let asked = try options.table.query(of: listing.table, hasRows: hasRows), let table = listing.table else {
            if hasRows, format.isOfRecords { throw Problem.noRecords }
            service.search(options.search)
            return []
        }
        let isRanked = options.input.isFlat
        let query = asked.matching(
            isRanked ? asked.text : [asked.text, options.search].filter { !$0.isEmpty }.joined(separator: " "))
        waitFor { [service] in await service.load(query) }
        if isRanked { service.search(options.search) }
        if !query.groups.isEmpty, !format.isOfRecords, format != .text || options.depth != nil {
            service.expand(toDepth: options.depth.map { $0 - 1 } ?? .max)
        }
        return table.doubts(about: query, printsValues: format.isOfRecords && !table.isFromJSON)
    }

    private func printAll(as format: ListFormat) throws {
        guard let table = listing.table else { return }
        let renderer = ListTextRenderer(table.schema, look: options.style.look)
        let fields = options.table.fields.isEmpty ? table.fieldsOfGroups : nil
        let status = waitFor { [service, output] in
            await renderer.printAll(service, as: format, fields: fields, on: output)
        }
        if status != 0 { ExitStatus.error.exit() }
    }

    private func writeText(isComplete: Bool) throws {
        let snapshot = service.snapshot
        guard isComplete || snapshot.listState == .items else { return }
        var renderer =
            listing.table.map { ListTextRenderer($0.schema, look: options.style.look) }
            ?? ListTextRenderer(style: options.style, isPlain: listing.isPlain)
        renderer.look.showsChildCount = false
        renderer.retryHint = nil
        // One line a row, but for the error beneath a folder that could not be read.
        renderer.note = { [standard = renderer] row, context in
            row.loading.failure == nil ? nil : standard.note(under: row, in: context)
        }
        try renderer.write(snapshot, to: output)
    }

    private func writePaths() throws {
        let snapshot = service.snapshot
        let wantsOnlyMatches = options.printsOnlyMatches && snapshot.matchCount != nil
        var (writer, paths) = (
            LineWriter(options: options, output: output), RowPaths(listing: listing, options: options)
        )
        for row in snapshot.rows {
            paths.step(to: row, at: row.depth)
            guard !wantsOnlyMatches || row.isMatch else { continue }
            guard try paths.current.withBytes({ try writer.write($0) }) else { return }
        }
        try writer.flush()
    }

    private func writeJSONLines() throws {
        guard let table = listing.table else { return }
        let (snapshot, isWhole) = (service.snapshot, options.table.fields.isEmpty)
        let rows = snapshot.rows.lazy.filter { snapshot.matchCount == nil || $0.isMatch }
        var writer = LineWriter(options: options, output: output)
        try writer.write(all: rows.map { $0.item.as(Entry.self).map { table.json(of: $0, isWhole: isWhole) } ?? [] })
    }

    private func writePage(_ snapshot: ListSnapshot) throws {
        var renderer = HTMLRenderer(layout: .disclosure, label: listing.name)
        if let table = listing.table {
            renderer = renderer.presenting(Entry.self) { entry, _ in
                let fields = table.chosen.compactMap { column in
                    entry.text(in: column).map { "\(table.titles[column]): \($0)" }
                }
                return "<bdi>\(fields.joined(separator: " · "))</bdi>"
            }
        }
        try output.write(bytes: Array(renderer.page(snapshot, title: listing.name).description.utf8))
    }

    /// A program or a page that gets only part of the rows must be able to tell, so there a failure is the screen.
    private func screen(after report: Report) -> ListSnapshot {
        if let failure = report.failure { service.fail(ListFailure(shown: failure)) }
        return service.snapshot
    }
}
