import ListKit

/// Which rows are on screen. It follows the focus, and keeps the reader's place while rows come and go around it.
struct ScrollWindow {
    /// A row, and how many rows below the top of the screen it was last drawn.
    private struct Mark {
        let id: ListID
        let offset: Int
    }

    /// The indices of the rows that were last drawn.
    private(set) var visible: Range<Int> = 0..<0
    /// The rows to hold still, the most wanted first.
    private var marks: [Mark] = []

    /// At most `height` lines, and the composer that drew them.
    mutating func draw(
        _ renderer: ListTextRenderer, in context: RenderContext, height: Int
    ) -> (lines: [RowLine], composer: RowComposer) {
        let rows = context.snapshot.rows
        let focus = context.snapshot.focusedIndex
        var top = place(in: context.snapshot)
        if let focus { top = min(max(top, focus - height + 1), focus) }
        top = max(0, min(top, rows.count - 1))

        // A row has at least one line, so this is enough to fill the screen, even by backing up from the end.
        var context = context
        context.window = max(0, min(top, rows.count - height))..<top + height
        var composer = RowComposer(renderer, rows: context.rows, context: context)
        let all = composer.lines()

        var start = min(all.firstIndex { $0.index >= top } ?? 0, max(0, all.count - height))
        if let first = all.firstIndex(where: { $0.index == focus }),
            let last = all.lastIndex(where: { $0.index == focus })
        {
            start = min(max(start, last + 1 - height), first)
        }
        // The screen starts with the first line of a row.
        while start > 0, start < all.count, all[start].index == all[start - 1].index { start += 1 }
        let lines = Array(all[start...].prefix(height))

        guard let first = lines.first, let last = lines.last else {
            self = ScrollWindow()
            return (lines, composer)
        }
        visible = first.index..<last.index + 1
        let held = [lines.first { $0.index == focus }, first].compactMap { $0 }
        marks = held.map { Mark(id: $0.row.id, offset: $0.index - first.index) }
        return (lines, composer)
    }

    /// Moves the screen by `distance` rows, and returns the index that the focus must take to stay on it.
    mutating func scroll(by distance: Int, in snapshot: ListSnapshot) -> Int? {
        guard !visible.isEmpty, !snapshot.rows.isEmpty else { return nil }
        let focus = snapshot.focusedIndex ?? visible.lowerBound
        let top = max(0, min(place(in: snapshot) + distance, snapshot.rows.count - visible.count))
        // At either end the screen cannot move, so the focus does.
        let wanted = top == visible.lowerBound ? focus + distance : focus
        visible = top..<min(top + visible.count, snapshot.rows.count)
        marks = []
        return min(max(wanted, top), visible.upperBound - 1)
    }

    /// The top row that leaves the reader where they were.
    private func place(in snapshot: ListSnapshot) -> Int {
        marks.lazy.compactMap { mark in snapshot.index(of: mark.id).map { $0 - mark.offset } }.first
            ?? visible.lowerBound
    }
}

extension ListAction {
    /// A placeholder has no id that a list knows, so the focus moves to it by a count.
    static func focus(at index: Int, in snapshot: ListSnapshot) -> ListAction {
        let row = snapshot.rows[index]
        return row.isPlaceholder ? .moveFocus(.by(index - (snapshot.focusedIndex ?? -1))) : .focus(row.id)
    }
}
