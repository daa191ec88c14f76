import ListKit

/// The columns of one frame, measured on the rows that it draws.
///
/// A line is: the gutter, the columns before the guide column, the guides, and then the guide column and the rest.
struct TableLayout {
    /// A column is dropped before it shrinks below this.
    private static let narrowest: Int = 6
    private static let totalLabel: StyledText = StyledText("Total", style: .bold)

    private let renderer: ListTextRenderer
    private let gutter: Int
    private var guideColumn: Int
    /// The guide column's includes its guides.
    private var widths: [Int] = []
    private(set) var heading: StyledText?
    /// The line of totals, which follows the rows.
    private(set) var foot: StyledText?

    /// `indent` is the cells of the guides before the guide column's heading, and `indentOfRow` those before its cell.
    init(
        _ renderer: ListTextRenderer, rows: ListRows, context: RenderContext, gutter: Int, indent: Int,
        indentOfRow: (ListRow) -> Int
    ) {
        self.renderer = renderer
        self.gutter = gutter
        let columns = renderer.columns
        guideColumn = columns.indices.contains(renderer.guideColumn) ? renderer.guideColumn : 0
        let sortKey = context.snapshot.isRanked ? nil : context.snapshot.sortKey
        let marks = columns.map { column -> StyledText in
            guard let sortKey, sortKey.field == column.field else { return "" }
            return .space + (sortKey.isDescending ? renderer.look.marks.descending : renderer.look.marks.ascending)
        }
        let titles = columns.map { StyledText($0.title, style: .bold) }
        let headings = zip(titles, marks).map { $0.width + $1.width }
        let totals = renderer.totals(of: context.snapshot)
        measure(rows, in: context, headings: headings, totals: totals, indent: indent, indentOfRow: indentOfRow)
        if widths.count <= guideColumn {
            guideColumn = 0
            measure(rows, in: context, headings: headings, totals: totals, indent: indent, indentOfRow: indentOfRow)
        }
        func across(_ line: (before: StyledText, rest: StyledText)) -> StyledText {
            renderer.fit((.spaces(gutter) + line.before + .spaces(indent) + line.rest).trimmed, in: context)
        }
        if let totals, columns.prefix(widths.count).contains(where: \.isSummed) {
            foot = across(line(of: totals, label: (Self.totalLabel, ""), indent: indent))
        }
        guard titles.contains(where: { !$0.isEmpty }) else { return }
        let shown = widths.indices.map { column in
            let room = room(column, indent: indent)
            return cut(cut(titles[column], to: room - marks[column].width) + marks[column], to: room)
        }
        heading = across(line(shown, indent: indent))
    }

    /// The cells between the gutter and the guides.
    var guideOffset: Int { widths[..<guideColumn].reduce(0) { $0 + $1 + ColumnWidths.gap } }

    /// The column that a cell of the screen is in.
    func column(at offset: Int) -> ListColumn? {
        var end = gutter
        return zip(renderer.columns, widths).first { _, width in
            end += width + ColumnWidths.gap
            return offset < end - 1
        }?.0
    }

    /// The row's cells side by side, on at least one line, in two parts for the guides to go between; nil if it has
    /// no cells.
    func lines(of row: ListRow, indent: Int, in context: RenderContext) -> [(before: StyledText, rest: StyledText)]? {
        guard let cells = cells(of: row, in: context) else { return nil }
        if let label = label(of: row, in: context) {
            let sums = line(of: cells, label: label, indent: indent)
            return labelColumns.isEmpty ? [(.spaces(guideOffset), label.title + label.count), sums] : [sums]
        }
        let stacks = zip(cells, widths.indices).map { cell, column in
            let cell = guarding(cell, in: column, indent: indent)
            return (renderer.look.wrapsRows ? cell.wrapped(to: room(column, indent: indent)) : cell).lines
        }
        return (0..<max(1, stacks.map(\.count).max() ?? 0)).map { offset in
            line(stacks.map { offset < $0.count ? $0[offset] : StyledText() }, indent: indent)
        }
    }

    // MARK: Lines of sums

    private typealias Label = (title: StyledText, count: StyledText)

    /// The columns that the label of a group or of the totals takes: from the guides up to the next sum.
    private var labelColumns: Range<Int> {
        guideColumn..<(renderer.columns[guideColumn...].firstIndex(where: \.isSummed) ?? renderer.columns.count)
    }

    /// That of a row which has sums but no other cells, as a group or a section's header does.
    private func label(of row: ListRow, in context: RenderContext) -> Label? {
        guard row.expansion != .leaf, renderer.columns.contains(where: \.isSummed),
            renderer.columns.allSatisfy({ $0.isSummed ? $0.schema?.describes(row.item) == false : $0.cell?(row) == nil }
            )
        else { return nil }
        return (renderer.text(of: row, in: context).lines.first ?? "", renderer.count(of: row))
    }

    private func line(of sums: [StyledText], label: Label, indent: Int) -> (before: StyledText, rest: StyledText) {
        var parts = parts(zip(sums, widths.indices).map { guarding($0, in: $1, indent: indent) }, indent: indent)
        let span = labelColumns.clamped(to: widths.indices)
        if !span.isEmpty {
            let width = parts[span].reduce(0) { $0 + $1.width }
            let room = width - ColumnWidths.gap
            let text = cut(cut(label.title, to: max(room - label.count.width, Self.narrowest)) + label.count, to: room)
            parts.replaceSubrange(span, with: [text.padded(to: width)])
        }
        return joined(parts)
    }

    // MARK: Cells

    private mutating func measure(
        _ rows: ListRows, in context: RenderContext, headings: [Int], totals: [StyledText]?, indent: Int,
        indentOfRow: (ListRow) -> Int
    ) {
        let columns = renderer.columns
        var widest = columns.map { _ in 0 }
        var widestLabel = 0
        if let totals {
            widest = totals.map(\.width)
            widest[guideColumn] += indent
            widestLabel = indent + Self.totalLabel.width
        }
        var deepest = indent
        for row in rows {
            guard let cells = cells(of: row, in: context) else { continue }
            let rowIndent = indentOfRow(row)
            deepest = max(deepest, rowIndent)
            if let (title, count) = label(of: row, in: context) {
                widestLabel = max(widestLabel, rowIndent + title.width + count.width)
            }
            for (column, cell) in cells.enumerated() {
                widest[column] = max(widest[column], cell.width + (column == guideColumn ? rowIndent : 0))
            }
        }
        var natural = columns.indices.map { column in
            let least = max(headings[column], min(columns[column].minimumWidth, StyledText.widest))
            return max(widest[column], least + (column == guideColumn ? indent : 0))
        }
        if let last = labelColumns.last {
            let others = natural[labelColumns.dropLast()].reduce(0) { $0 + $1 + ColumnWidths.gap }
            natural[last] = max(natural[last], widestLabel - others)
        }
        let minimums = columns.indices.map { column in
            max(
                columns[column].minimumWidth, Self.narrowest + (column == guideColumn ? deepest : 0),
                columns[column].holdsNumbers ? widest[column] : 0)
        }
        widths = ColumnWidths.fit(natural, minimums: minimums, into: context.width.map { $0 - gutter })
    }

    private func cells(of row: ListRow, in context: RenderContext) -> [StyledText]? {
        guard !row.isPlaceholder else { return nil }
        let columns = renderer.columns
        let cells = columns.map { $0.cell?(row) }
        guard cells.contains(where: { $0 != nil }) || columns.allSatisfy({ $0.cell == nil }) else { return nil }
        return zip(cells, columns).map { cell, column in
            guard let cell else { return column.cell == nil ? renderer.text(of: row, in: context) : StyledText() }
            // The field that is the title shows what a search matched.
            return column.field != nil && row.isMatch && cell.string == row.title ? renderer.title(of: row) : cell
        }
    }

    /// Part of a number would pass for a smaller one.
    private func guarding(_ cell: StyledText, in column: Int, indent: Int) -> StyledText {
        let room = room(column, indent: indent)
        guard renderer.columns[column].holdsNumbers, cell.width > room else { return cell }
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
            return cut(cell, to: width).padded(to: width, alignment: renderer.columns[column].alignment)
                + .spaces(ColumnWidths.gap)
        }
    }

    private func joined(_ parts: [StyledText]) -> (before: StyledText, rest: StyledText) {
        (parts[..<guideColumn].reduce(StyledText(), +), parts[guideColumn...].reduce(StyledText(), +).trimmed)
    }
}
