import ListKit

extension ListTextRenderer {
    /// The loading screen. It has a spinner when the context's tick is not 0, and is blank during a progress delay.
    public func loading(in context: RenderContext) -> StyledText {
        let screen = loading?(context)
        return fit(
            screen ?? (context.snapshot.showsProgress ? busy(context.snapshot.loading, in: context) : ""), in: context)
    }

    /// The error screen: the whole message, wrapped to the width.
    public func error(_ failure: ListFailure, in context: RenderContext) -> StyledText {
        if let error { return fit(error(failure, context), in: context) }
        let parts = failure.message.split { $0 == "\n" || $0 == "\r\n" }
        let message = StyledText(lines: parts.lazy.map { StyledText(String($0)) })
        let text =
            (message.isEmpty ? "Error" : "Error: " + message).styled(look.errorStyle) + hint(for: failure)
        // A command's standard error has several lines. Indenting keeps them from passing for anything else.
        let lines = (context.width.map { text.wrapped(to: max($0, 3) - 2) } ?? text).lines
        return fit(StyledText(lines: lines.prefix(1) + lines.dropFirst().map { "  " + $0 }), in: context)
    }

    /// The empty screen, which says why there is nothing to show.
    public func empty(_ reason: ListEmptyReason, in context: RenderContext) -> StyledText {
        let words =
            switch reason {
            case .noMatches: "No matches"
            case .noMatchesSoFar: "No matches in what has loaded"
            default: "No items"
            }
        return fit(empty?(reason, context) ?? StyledText(words, style: look.secondaryStyle), in: context)
    }

    /// The title and the drill-down path, between back and forward marks. A long path loses its start.
    public func header(in context: RenderContext) -> StyledText? {
        if let header { return header(context).map { fit($0, in: context) } }
        let place = context.snapshot.header
        var parts = ((title.map { [$0] } ?? []) + place.path.map(\.title)).map { StyledText($0) }
        guard !parts.isEmpty || place.canGoForward else { return nil }
        let before = place.canGoBack ? look.marks.back + " " : ""
        let after = place.canGoForward ? (parts.isEmpty ? "" : " ") + look.marks.forward : ""
        var text = (parts.popLast() ?? "").styled(.bold)
        let gap = StyledText(look.marks.ellipsis + " / ")
        // Without a width, a chain of any depth still gives one line that a person can read.
        let room = (context.width ?? 1000) - before.width - after.width
        while let part = parts.popLast() {
            let longer = part + " / " + text
            let fits = longer.width + (parts.isEmpty ? 0 : gap.width) <= room
            text = fits ? longer : gap + text
            if !fits { break }
        }
        return fit(before + text + after, in: context)
    }

    /// What is loading, what failed, or that there are more pages, while rows or the empty screen show.
    public func footer(in context: RenderContext) -> StyledText? {
        if let footer { return footer(context).map { fit($0, in: context) } }
        let snapshot = context.snapshot
        guard snapshot.listState == .items || snapshot.listState == .empty else { return nil }
        return paging(snapshot.loading, loaded: snapshot.loadedCount, in: context).map { fit($0, in: context) }
    }

    /// The focused row's position, and the numbers of matches and of selected rows.
    public func status(in context: RenderContext) -> StyledText? {
        if let status { return status(context).map { fit($0, in: context) } }
        let snapshot = context.snapshot
        var parts: [String] = []
        if snapshot.listState == .items, let index = snapshot.focusedIndex {
            parts.append("\(index + 1)/\(snapshot.rows.count)")
        }
        if snapshot.pendingSearchText != nil {
            parts.append("searching" + look.marks.ellipsis)
        } else if let count = snapshot.matchCount {
            parts.append("\(count) \(count == 1 ? "match" : "matches")\(snapshot.hasUnloadedRows ? " so far" : "")")
        }
        if snapshot.selectedCount > 0 { parts.append("\(snapshot.selectedCount) selected") }
        return parts.isEmpty
            ? nil : fit(StyledText(parts.joined(separator: ", "), style: look.secondaryStyle), in: context)
    }

    func fit(_ text: StyledText, in context: RenderContext) -> StyledText {
        context.width.map { text.cut(to: $0, ellipsis: look.marks.ellipsis) } ?? text
    }
}

extension ListSnapshot {
    /// How many rows have loaded at the level on screen, not counting their descendants.
    var loadedCount: Int {
        guard hasParents else { return itemCount }
        return rows.first.map { $0.parent?.childCount ?? $0.siblingCount } ?? 0
    }
}
