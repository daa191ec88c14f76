import ListKit

/// Draws the lines of a table for one frame.
///
/// A line is: the gutter, the columns before the guide column, the guides, and then the guide column and the rest.
struct TableLayout {
    /// A label keeps this much of its title, even if its count has to go.
    private static let leastTitle: Int = 6

    let plan: TablePlan
    /// Those that show.
    let columns: [ListColumn]
    private let gutter: Int
    private let guideColumn: Int
    private(set) var heading: StyledText?
    /// The line of totals, which follows the rows.
    private(set) var foot: StyledText?

    private var renderer: ListTextRenderer { plan.cells.renderer }
    private var widths: [Int] { plan.widths }

    /// `indent` is the cells of the guides before the guide column's heading, and `indentOfRow` those before its cell.
    init(
        _ renderer: ListTextRenderer, rows: ListRows, context: RenderContext, gutter: Int, indent: Int,
        indentOfRow: (ListRow) -> Int
    ) {
        self.gutter = gutter
        plan = TablePlan(
            TableCells(renderer: renderer, context: context), rows: rows, in: context.width.map { $0 - gutter },
            indent: indent, indentOfRow: indentOfRow)
        columns = plan.indices.map { renderer.columns[$0] }
        guideColumn = plan.indices.firstIndex(of: plan.guide) ?? 0
        func across(_ line: (before: StyledText, rest: StyledText)) -> StyledText {
            renderer.fit((.spaces(gutter) + line.before + .spaces(indent) + line.rest).trimmed, in: context)
        }
        if let totals = plan.cells.totals, columns.contains(where: \.isSummed) {
            foot = across(line(of: plan.indices.map { totals[$0] }, label: (TableCells.totalLabel, ""), indent: indent))
        }
        guard renderer.columns.contains(where: { !$0.title.isEmpty }) else { return }
        let shown = columns.indices.map { column in
            let room = room(column, indent: indent)
            let (title, mark) = plan.cells.heading(of: columns[column])
            return cut(cut(title, to: room - mark.width) + mark, to: room)
        }
        heading = across(line(shown, indent: indent))
    }

    /// The cells between the gutter and the guides.
    var guideOffset: Int { widths[..<guideColumn].reduce(0) { $0 + $1 + ColumnWidths.gap } }

    /// The column that a cell of the screen is in.
    func column(at offset: Int) -> ListColumn? {
        var end = gutter
        return zip(columns, widths).first { _, width in
            end += width + ColumnWidths.gap
            return offset < end - 1
        }?.0
    }

    /// The row's cells side by side, on at least one line, in two parts for the guides to go between; nil if it has
    /// no cells.
    func lines(of row: ListRow, indent: Int) -> [(before: StyledText, rest: StyledText)]? {
        guard let cells = plan.cells.cells(of: row, in: plan.indices) else { return nil }
        if let label = plan.cells.label(of: row) {
            let sums = line(of: cells, label: label, indent: indent)
            return labelColumns.isEmpty ? [(.spaces(guideOffset), label.title + label.count), sums] : [sums]
        }
        let stacks = zip(cells, widths.indices).map { cell, column in
            let cell = guarding(cell, in: column, indent: indent)
            return (renderer.look.wrapsRows ? cell.wrapped(to: room(column, indent: indent)) : cell).lines
        }
        let height = stacks.map(\.count).max() ?? 0
        return (0..<max(1, height)).map { offset in
            line(stacks.map { offset < $0.count ? $0[offset] : StyledText() }, indent: indent)
        }
    }

    // MARK: Lines of sums

    private var labelColumns: Range<Int> { columns.labelled(from: guideColumn) }

    private func line(of sums: [StyledText], label: TableCells.Label, indent: Int) -> (
        before: StyledText, rest: StyledText
    ) {
        var parts = parts(zip(sums, widths.indices).map { guarding($0, in: $1, indent: indent) }, indent: indent)
        let span = labelColumns
        if !span.isEmpty {
            let width = parts[span].reduce(0) { $0 + $1.width }
            let room = width - ColumnWidths.gap
            let text = cut(cut(label.title, to: max(room - label.count.width, Self.leastTitle)) + label.count, to: room)
            parts.replaceSubrange(span, with: [text.padded(to: width)])
        }
        return joined(parts)
    }

    // MARK: Cells

    /// Part of a number would pass for a smaller one.
    private func guarding(_ cell: StyledText, in column: Int, indent: Int) -> StyledText {
        let room = room(column, indent: indent)
        guard columns[column].holdsNumbers, cell.width > room else { return cell }
        return StyledText(String(repeating: "#", count: max(room, 0)))
    }

    private func room(_ column: Int, indent: Int) -> Int {
        widths[column] - (column == guideColumn ? indent : 0)
    }

    private func cut(_ text: StyledText, to width: Int) -> StyledText {
        text.cut(to: width, ellipsis: renderer.look.marks.ellipsis)
    }

    private func line(_ cells: [StyledText], indent: Int) -> (before: StyledText, rest: StyledText) {
        joined(parts(cells, indent: indent))
    }

    private func parts(_ cells: [StyledText], indent: Int) -> [StyledText] {
        zip(cells, widths.indices).map { cell, column in
            let width = room(column, indent: indent)
            return cut(cell, to: width).padded(to: width, alignment: columns[column].alignment)
                + .spaces(ColumnWidths.gap)
        }
    }

    private func joined(_ parts: [StyledText]) -> (before: StyledText, rest: StyledText) {
        (parts[..<guideColumn].reduce(StyledText(), +), parts[guideColumn...].reduce(StyledText(), +).trimmed)
    }
}
