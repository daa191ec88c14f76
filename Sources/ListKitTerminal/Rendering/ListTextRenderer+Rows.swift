import ListKit

extension ListTextRenderer {
    /// The row's title with the parts that match the search highlighted. It is the default text of a row.
    public func title(of row: ListRow) -> StyledText {
        let title = row.title
        guard row.isMatch else { return StyledText(title, style: row.isSectionHeader ? .bold : .plain) }
        var text = StyledText()
        var rest = title.startIndex
        // A host's matcher may give ranges that overlap, or that belong to another string.
        for range in row.matchedRanges.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            let match = range.clamped(to: rest..<title.endIndex)
            text += StyledText(String(title.unicodeScalars[rest..<match.lowerBound]))
            text += StyledText(String(title.unicodeScalars[match]), style: look.matchStyle)
            rest = match.upperBound
        }
        text += StyledText(String(title.unicodeScalars[rest...]))
        return row.isSectionHeader ? text.styled(.bold) : text
    }

    /// The line that follows the children of an open parent: loading, an error, "more" or "empty".
    public func note(under parent: ListRow, in context: RenderContext) -> StyledText? {
        if let note { return note(parent, context) }
        let status = parent.loading
        if let line = paging(status, loaded: parent.childCount, in: context) { return line }
        // During a progress delay the parent must not look empty.
        let words: String? =
            if parent.visibleChildCount > 0 { nil } else if status.isLoading {
                look.marks.ellipsis
            } else if !status.hasLoaded {
                "(not loaded)"
            } else { parent.childCount == 0 ? "(empty)" : "(no matches)" }
        return words.map { StyledText($0, style: look.secondaryStyle) }
    }

    /// A row's own text, from the first presenter that takes it.
    func text(of row: ListRow, in context: RenderContext) -> StyledText {
        if row.isPlaceholder { return StyledText(look.marks.ellipsis, style: look.secondaryStyle) }
        for presenter in typedRows {
            if let text = presenter(row) { return text }
        }
        return self.row?(row, context) ?? title(of: row)
    }

    /// What follows a parent's text: how many children it has, as far as that is known.
    func count(of parent: ListRow) -> StyledText {
        let status = parent.loading
        if status.failure != nil, parent.expansion == .closed { return " \("(failed)", look.errorStyle)" }
        if let group = parent.group { return .space + StyledText("(\(group.count))", style: look.secondaryStyle) }
        guard look.showsChildCount, status.hasLoaded else { return StyledText() }
        let loaded = parent.childCount
        let shown = parent.visibleChildCount
        let all =
            status.totalCount.map(String.init) ?? "\(loaded)\(status.hasMore || status.hasPrevious ? "+" : "")"
        return .space + StyledText(shown < loaded ? "(\(shown) of \(all))" : "(\(all))", style: look.secondaryStyle)
    }

    /// One line on how a parent's children, or the top-level rows, stand with their source.
    func paging(_ status: ListLoading, loaded: @autoclosure () -> Int, in context: RenderContext) -> StyledText? {
        if let failure = status.failure {
            let hint = hint(for: failure)
            let words = String(failure.message.reversed().drop(while: \.isNewline).reversed())
            let message = StyledText("Error: " + words, style: look.errorStyle)
            // The way to retry matters more than the end of a long message.
            let room = context.width.map { max($0 - hint.width, $0 / 2) } ?? .max
            return message.cut(to: room, ellipsis: look.marks.ellipsis) + hint
        }
        if status.isLoading, status.showsProgress {
            guard !status.refresh.isLoading, status.progress == nil else { return busy(status, in: context) }
            let line = busy("Loading more", in: context)
            guard let total = status.totalCount else { return line }
            return line + " " + progress(loaded(), of: total, in: context)
        }
        guard status.hasMore || status.hasPrevious else { return nil }
        let words = !status.hasPrevious ? "More" : status.hasMore ? "More before and after" : "More before"
        let share = status.totalCount.map { " \(loaded()) of \($0)" } ?? ""
        return StyledText(words + look.marks.ellipsis + share, style: look.secondaryStyle)
    }

    func busy(_ status: ListLoading, in context: RenderContext) -> StyledText {
        let line = busy("Loading", in: context)
        guard let read = status.progress else { return line }
        return line + " "
            + (read.totalCount.map { progress(read.rowsRead, of: $0, in: context) } ?? "\(read.rowsRead) read")
    }

    func busy(_ words: String, in context: RenderContext) -> StyledText {
        let text = StyledText(words + look.marks.ellipsis)
        let frames = Array(look.marks.spinner)
        guard context.tick != 0, !frames.isEmpty else { return text }
        return "\(frames[Int(context.tick.magnitude % UInt(frames.count))], .color(.cyan)) \(text)"
    }

    func hint(for failure: ListFailure) -> StyledText {
        guard failure.isRetryable, let retryHint else { return StyledText() }
        return .space + StyledText("(\(retryHint))", style: look.secondaryStyle)
    }

    private func progress(_ done: Int, of total: Int, in context: RenderContext) -> StyledText {
        let share = StyledText("\(done) of \(total)", style: look.secondaryStyle)
        guard context.tick != 0, total > 0 else { return share }
        let length = 20
        let filled = min(done, total) * length / total
        return StyledText(String(repeating: look.marks.progress, count: filled), style: .color(.cyan))
            + StyledText(String(repeating: look.marks.rule, count: length - filled), style: look.secondaryStyle) + " "
            + share
    }
}
