import ListKit

/// The columns of one frame, measured on the rows that it draws.
struct TableLayout {
    /// A column is dropped before it shrinks below this.
    private static let narrowest: Int = 6

    private let renderer: ListTextRenderer
    private var widths: [Int] = []
    private(set) var heading: StyledText?

    /// `indent` is the cells before the first heading, and `indentOfRow` those before a row's first cell.
    init(
        _ renderer: ListTextRenderer, rows: ListRows, context: RenderContext, indent: Int, indentOfRow: (ListRow) -> Int
    ) {
        self.renderer = renderer
        let titles = renderer.columns.map { StyledText($0.title, style: .bold) }
        var natural = zip(titles, renderer.columns).map {
            max($0.width, min($1.minimumWidth, StyledText.widest))
        }
        var minimums = renderer.columns.map { max($0.minimumWidth, Self.narrowest) }
        natural[0] += indent
        var deepest = indent
        for row in rows {
            guard let cells = cells(of: row, in: context) else { continue }
            let rowIndent = indentOfRow(row)
            deepest = max(deepest, rowIndent)
            for (column, cell) in cells.enumerated() {
                natural[column] = max(natural[column], cell.width + (column == 0 ? rowIndent : 0))
            }
        }
        minimums[0] = max(minimums[0], deepest + Self.narrowest)
        widths = ColumnWidths.fit(natural, minimums: minimums, into: context.width)
        guard titles.contains(where: { !$0.isEmpty }) else { return }
        heading = renderer.fit(.spaces(indent) + line(titles, indent: indent), in: context)
    }

    /// The row's cells side by side, on at least one line; nil if it has none.
    func lines(of row: ListRow, indent: Int, in context: RenderContext) -> [StyledText]? {
        guard let cells = cells(of: row, in: context) else { return nil }
        let stacks = zip(cells, widths.indices).map { cell, column in
            (renderer.look.wrapsRows ? cell.wrapped(to: room(column, indent: indent)) : cell).lines
        }
        return (0..<max(1, stacks.map(\.count).max() ?? 0)).map { offset in
            line(stacks.map { offset < $0.count ? $0[offset] : StyledText() }, indent: indent)
        }
    }

    private func cells(of row: ListRow, in context: RenderContext) -> [StyledText]? {
        let columns = renderer.columns
        let cells = columns.map { $0.cell?(row) }
        guard cells.contains(where: { $0 != nil }) || columns.allSatisfy({ $0.cell == nil }) else { return nil }
        return zip(cells, columns).map { $0 ?? ($1.cell == nil ? renderer.text(of: row, in: context) : StyledText()) }
    }

    private func room(_ column: Int, indent: Int) -> Int {
        widths[column] - (column == 0 ? indent : 0)
    }

    private func line(_ cells: [StyledText], indent: Int) -> StyledText {
        var text = StyledText()
        for (cell, column) in zip(cells, widths.indices) {
            let width = room(column, indent: indent)
            if column > 0 { text += .spaces(ColumnWidths.gap) }
            text += cell.cut(to: width, ellipsis: renderer.look.marks.ellipsis)
                .padded(to: width, alignment: renderer.columns[column].alignment)
        }
        return text.trimmed
    }
}
