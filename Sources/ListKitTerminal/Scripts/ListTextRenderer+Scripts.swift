import ListKit

extension ListTextRenderer {
    /// Loads every page of a list and of its open parents, and prints the visible rows, as a command does for a script.
    ///
    /// A grouped list gives its groups, down to the innermost, with their counts and sums.
    ///
    /// `output` gets nothing but rows. A spinner, errors and the words for an empty list go to `messages`. After a
    /// failure the rows that had loaded are printed, and the status says that they are not all.
    ///
    /// - Parameters:
    ///   - service: The list. Its pages must come to an end.
    ///   - format: How to write the rows.
    ///   - sort: For a schema's table, fields such as `-votes,title`. By default, the list's own order, or else
    ///     the schema's.
    ///   - output: Where the rows go.
    ///   - messages: Where all else goes.
    /// - Returns: The status to exit with: 0, 1 if loading or writing failed, or 2 if `sort` is wrong.
    public func printAll(
        _ service: ListService, as format: ListFormat = .automatic, sortedBy sort: String? = nil,
        on output: TerminalOutput = .standardOutput, messages: TerminalOutput = .standardError
    ) async -> Int32 {
        func report(_ message: String, status: Int32) -> Int32 {
            // There is nowhere left to report a failure to write here.
            _ = try? messages.write(StyledText("Error: " + message, style: look.errorStyle))
            return status
        }
        guard sort == nil || TableSorter(columns) != nil else { return report("This list cannot be sorted", status: 2) }
        if let schema, let error = service.sort(by: sort, of: schema, loadsEveryPage: true) {
            return report("\(error)", status: 2)
        }
        let stop = messages.isInteractive ? animate(service, on: messages, showsRows: false) : nil
        await service.loadEveryPage()
        await stop?()
        let snapshot = service.snapshot
        let shortfall = snapshot.shortfall
        do {
            if snapshot.listState == .items || shortfall == nil { try write(snapshot, as: format, to: output) }
        } catch {
            return report(error.description, status: 1)
        }
        if let shortfall { return report(shortfall, status: 1) }
        if let reason = snapshot.emptyReason, messages.isTerminal {
            _ = try? messages.write(empty(reason, in: RenderContext(snapshot, width: messages.width)))
        }
        return 0
    }

    private func write(_ snapshot: ListSnapshot, as format: ListFormat, to output: TerminalOutput) throws(TerminalError)
    {
        guard format == .text || (format == .automatic && (output.isTerminal || columns.isEmpty)) else {
            let csv = CSV(zone: snapshot.readersZone)
            return try RecordWriter(format, columns: columns, levels: snapshot.levelsOfGroups, csv: csv, to: output)
                .write(snapshot.rows)
        }
        guard snapshot.listState == .items else { return }
        var bare = self
        bare.footer = { _ in nil }
        bare.note = { _, _ in nil }
        if !output.isTerminal { bare.header = { _ in nil } }
        try bare.write(snapshot, to: output)
    }
}

extension ListService {
    fileprivate func loadEveryPage() async {
        if snapshot.awaitsFirstLoad { await refresh() }
        await settled()
        // A page can bring parents that are open, and so more to load.
        while !Task.isCancelled {
            let closed = snapshot.closedOuterGroups
            let unfinished = snapshot.loadsOnScreen.filter { $0.loading.hasMore && $0.loading.failure == nil }
            guard !unfinished.isEmpty || !closed.isEmpty else { return }
            for group in closed { expand(group) }
            for (parent, _) in unfinished { await loadMore(parent?.id) }
            await settled()
        }
    }
}

extension ListSnapshot {
    /// How the level on screen and each open parent stand with their source.
    fileprivate var loadsOnScreen: [(parent: ListRow?, loading: ListLoading)] {
        [(nil, loading)] + (hasParents ? rows.filter { $0.expansion == .open }.map { ($0, $0.loading) } : [])
    }

    /// Those of the query, unless the reader has drilled down to its rows.
    fileprivate var levelsOfGroups: [GroupLevel] {
        let levels = question.terms?.groups ?? []
        return header.path.count < levels.count ? levels : []
    }

    fileprivate var closedOuterGroups: [ListID] {
        guard let levelCount = question.terms?.groups.count, levelCount > 1 else { return [] }
        return rows.filter { $0.expansion == .closed && $0.group?.path.count ?? .max < levelCount }.map(\.id)
    }

    /// Why the visible rows are not all that there are, if they are not.
    fileprivate var shortfall: String? {
        if case .error(let failure) = listState { return failure.message }
        return loadsOnScreen.lazy.compactMap { parent, loading in
            let isWhole = loading.hasLoaded && !loading.hasMore && !loading.hasPrevious && listState != .loading
            let cause = loading.failure?.message ?? (isWhole ? nil : "Not all the rows have loaded")
            return cause.map { (parent.map { "\($0.title): " } ?? "") + $0 }
        }.first
    }
}
