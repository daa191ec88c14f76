import ListKit

/// Reads the cells of a table's rows.
struct TableCells {
    typealias Label = (title: StyledText, count: StyledText)

    static let totalLabel: StyledText = StyledText("Total", style: .bold)

    let renderer: ListTextRenderer
    let context: RenderContext
    var roundsFractions: Bool = false

    /// The row's cell in each of some columns, or `nil` if the table has none for it.
    func cells(of row: ListRow, in indices: some Sequence<Int>) -> [StyledText]? {
        let columns = renderer.columns
        guard !row.isPlaceholder else { return nil }
        guard columns.contains(where: { $0.cell?(row) != nil }) || columns.allSatisfy({ $0.cell == nil }) else {
            return nil
        }
        return indices.map { index in
            let text = cell(of: row, in: columns[index])
            return columns[index].styleOfCell?(row).map(text.styled) ?? text
        }
    }

    /// That of a row which has sums but no other cells, as a group or a section's header does.
    func label(of row: ListRow) -> Label? {
        let columns = renderer.columns
        guard row.expansion != .leaf, columns.contains(where: \.isSummed),
            columns.allSatisfy({ $0.isSummed ? $0.schema?.describes(row.item) == false : $0.cell?(row) == nil })
        else { return nil }
        return (renderer.text(of: row, in: context).lines.first ?? "", renderer.count(of: row))
    }

    /// The cells of the line of totals, if any sum is known.
    var totals: [StyledText]? {
        renderer.totals(of: context.snapshot).map { sums in
            zip(sums, renderer.columns).map { rounded($0, in: $1).styled(.bold) }
        }
    }

    /// A column's title, and the mark that follows it if the rows are sorted by it.
    func heading(of column: ListColumn) -> (title: StyledText, mark: StyledText) {
        let title = StyledText(column.title, style: .bold)
        guard !context.snapshot.isRanked, let key = context.snapshot.sortKey, key.field == column.field else {
            return (title, "")
        }
        return (title, .space + (key.isDescending ? renderer.look.marks.descending : renderer.look.marks.ascending))
    }

    private func cell(of row: ListRow, in column: ListColumn) -> StyledText {
        guard let read = column.cell else { return renderer.text(of: row, in: context) }
        guard let cell = read(row) else { return StyledText() }
        // The field that is the title shows what a search matched.
        if column.field != nil, row.isMatch, cell.string == row.title {
            return cell.overlaid(with: renderer.title(of: row))
        }
        return rounded(cell, in: column)
    }

    /// To two decimals, or to as many more as give it three digits that count.
    private func rounded(_ cell: StyledText, in column: ListColumn) -> StyledText {
        guard roundsFractions, column.holdsNumbers, !column.hasOwnFormat, let point = cell.string.firstIndex(of: "."),
            cell.string[point...].count > 3, let number = Double(cell.string), (1e-9..<1e12).contains(abs(number))
        else { return cell }
        var scale = 100.0
        while abs(number) * scale < 100 { scale *= 10 }
        let text = ((number * scale).rounded() / scale).description
        return text.count < cell.string.count ? StyledText(text) : cell
    }
}
