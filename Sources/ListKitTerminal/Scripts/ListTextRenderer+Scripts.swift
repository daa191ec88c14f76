import ListKit

extension ListTextRenderer {
    /// Prints every row of a list, with its children, as a command does for a script.
    ///
    /// It starts with the first page, unless the order or the layout needs them all. It stops reading at its limit, or
    /// when the pipe closes. A grouped list gives its groups, down to the innermost, with their counts and sums.
    ///
    /// `output` gets nothing but rows. A spinner, errors and the words for an empty list go to `messages`. After a
    /// failure the rows that had loaded are printed, and the status says that they are not all.
    ///
    /// - Parameters:
    ///   - service: The list. Without a limit, its pages must come to an end.
    ///   - format: How to write the rows.
    ///   - sort: For a schema's table, fields such as `-votes,title`. By default, the list's own order, or else
    ///     the schema's.
    ///   - fields: The columns to print, by the names of their fields or by their titles. By default, the renderer's.
    ///   - limit: The most rows to print.
    ///   - output: Where the rows go.
    ///   - messages: Where all else goes.
    /// - Returns: The status to exit with: 0, 1 if loading or writing failed, or 2 if an argument is wrong.
    public func printAll(
        _ service: ListService, as format: ListFormat = .automatic, sortedBy sort: String? = nil,
        fields: [String]? = nil, limit: Int? = nil,
        on output: TerminalOutput = .standardOutput, messages: TerminalOutput = .standardError
    ) async -> Int32 {
        var renderer = self
        do throws(ListError) {
            if let fields { renderer.columns = try columns(named: fields) }
            guard sort == nil || schema != nil else { throw ListError(.invalidQuery, "This list cannot be sorted") }
            if let schema, let error = service.sort(by: sort, of: schema, loadsEveryPage: limit == nil) { throw error }
        } catch {
            return report(error.description, to: messages, status: 2)
        }
        let drawsText = format == .text || (format == .automatic && (output.isTerminal || columns.isEmpty))
        // A spinner would be drawn over rows that come one page at a time.
        let spins = messages.isInteractive && (drawsText || !output.isTerminal)
        let stop = spins ? animate(service, on: messages, showsRows: false) : nil
        var printer = RowPrinter(renderer, as: drawsText ? .text : format, limit: limit, to: output)
        do throws(TerminalError) {
            try await printer.read(service)
            await stop?()
            try printer.finish(service.snapshot)
        } catch {
            await stop?()
            return report(error.description, to: messages, status: 1)
        }
        let snapshot = service.snapshot
        if let shortfall = printer.shortfall(of: snapshot) { return report(shortfall, to: messages, status: 1) }
        if let note = printer.noteOnTotal(of: snapshot) { _ = try? messages.write(StyledText(note)) }
        if let reason = snapshot.emptyReason, messages.isTerminal {
            _ = try? messages.write(empty(reason, in: RenderContext(snapshot, width: messages.width)))
        }
        return 0
    }

    func report(_ message: String, to messages: TerminalOutput, status: Int32) -> Int32 {
        // There is nowhere left to report a failure to write here.
        _ = try? messages.write(StyledText("Error: " + message, style: look.errorStyle))
        return status
    }

    /// The renderer's own columns, and then those of its schema's other fields.
    var columnsOnOffer: [ListColumn] {
        guard let schema else { return columns }
        let others = schema.revealed.filter { field in !columns.contains { $0.field == field } }
        return columns + others.map { ListColumn($0, of: schema) }
    }

    func columns(named names: [String]) throws(ListError) -> [ListColumn] {
        let offered = columnsOnOffer
        return try names.map { name throws(ListError) in
            let field = schema?.revealed.first(typed: name)
            if let column = offered.first(where: {
                field == nil ? $0.title.lowercased() == name.lowercased() : $0.field == field
            }) {
                return column
            }
            let known = offered.map { $0.name ?? $0.title }.joined(separator: ", ")
            throw ListError(.invalidQuery, "There is no field “\(name.prefix(40))”. Use one of: \(known)")
        }
    }
}
