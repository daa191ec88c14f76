import ListKit

/// Which columns a frame shows and how wide, measured on the rows that it draws.
struct TablePlan {
    private enum Width {
        /// A column is dropped before it shrinks below this.
        static let least: Int = 6
        static let tightProse: Int = 12
        static let roomyProse: Int = 32
        /// A longer text with no spaces, such as a path, is shortened with the prose.
        static let name: Int = 40
    }

    private(set) var cells: TableCells
    /// The renderer's columns that show.
    private(set) var indices: [Int] = []
    /// The guide column's includes its guides.
    private(set) var widths: [Int] = []
    /// The renderer's column that has the guides.
    private(set) var guide: Int
    /// How many columns a session has scrolled past.
    private(set) var skippedCount: Int = 0

    private var columns: [ListColumn] { cells.renderer.columns }

    /// `indent` is the cells of the guides before the guide column's heading, and `indentOfRow` those before its cell.
    init(_ cells: TableCells, rows: ListRows, in available: Int?, indent: Int, indentOfRow: (ListRow) -> Int) {
        self.cells = cells
        guide = cells.renderer.columns.indices.contains(cells.renderer.guideColumn) ? cells.renderer.guideColumn : 0
        var needs = measure(rows, indent: indent, indentOfRow: indentOfRow)
        guard let available else {
            (indices, widths) = (needs.map(\.index), needs.map(\.natural))
            return
        }
        if !ColumnWidths(needs, in: available).fits(\.tight), columns.contains(where: \.holdsNumbers) {
            self.cells.roundsFractions = true
            needs = measure(rows, indent: indent, indentOfRow: indentOfRow)
        }
        share(available, among: needs)
        guard !indices.contains(guide) else { return }
        guide = 0
        share(available, among: measure(rows, indent: indent, indentOfRow: indentOfRow))
    }

    /// Whether scrolling on would bring another column into view.
    var hasMoreColumns: Bool { indices.count + skippedCount < columns.count }

    private mutating func share(_ available: Int, among needs: [ColumnWidths.Need]) {
        var line = ColumnWidths(needs, in: available)
        skippedCount = 0
        if let scroll = cells.renderer.scroll, !line.fits(\.tight) {
            // The first column stays, as it says which row this is.
            skippedCount = max(min(scroll, needs.count - 2), 0)
            line = ColumnWidths([needs[0]] + needs.dropFirst(1 + skippedCount), in: available)
            if !line.fits(\.tight) { line.drop(until: \.roomy, keeping: skippedCount > 0 ? 2 : 1) }
        }
        line.drop(until: \.least, keeping: 1)
        (indices, widths) = (line.kept.map(\.index), line.widths)
    }

    private func measure(_ rows: ListRows, indent: Int, indentOfRow: (ListRow) -> Int) -> [ColumnWidths.Need] {
        var widest = columns.map { _ in 0 }
        var isProse = columns.map { _ in false }
        var widestLabel = 0
        if let totals = cells.totals {
            widest = totals.map(\.width)
            widest[guide] += indent
            widestLabel = indent + TableCells.totalLabel.width
        }
        var deepest = indent
        for row in rows {
            guard let texts = cells.cells(of: row, in: columns.indices) else { continue }
            let rowIndent = indentOfRow(row)
            deepest = max(deepest, rowIndent)
            if let (title, count) = cells.label(of: row) {
                widestLabel = max(widestLabel, rowIndent + title.width + count.width)
            }
            for (index, text) in texts.enumerated() {
                widest[index] = max(widest[index], text.width + (index == guide ? rowIndent : 0))
                if !isProse[index] { isProse[index] = text.string.utf8.contains(UInt8(ascii: " ")) }
            }
        }
        var natural = columns.indices.map { index in
            let (title, mark) = cells.heading(of: columns[index])
            let least = max(title.width + mark.width, min(columns[index].minimumWidth, StyledText.widest))
            return max(widest[index], least + (index == guide ? indent : 0))
        }
        let labelled = columns.labelled(from: guide)
        if let last = labelled.last {
            let others = natural[labelled.dropLast()].reduce(0) { $0 + $1 + ColumnWidths.gap }
            natural[last] = max(natural[last], widestLabel - others)
        }
        return columns.enumerated().map { index, column in
            func floor(_ cells: Int) -> Int {
                let isNeverCut = column.holdsNumbers || [.uuid, .date].contains(column.field?.kind)
                let own = max(cells + (index == guide ? deepest : 0), isNeverCut ? widest[index] : 0)
                return min(natural[index], max(column.minimumWidth, own))
            }
            let isShortened = isProse[index] || widest[index] > Width.name
            return ColumnWidths.Need(
                index: index, priority: column.priority, natural: natural[index],
                roomy: floor(isShortened ? Width.roomyProse : Width.name),
                tight: floor(isShortened ? Width.tightProse : max(widest[index], Width.tightProse)),
                least: floor(Width.least))
        }
    }
}

extension [ListColumn] {
    /// The columns that the label of a group or of the totals takes: from the guides up to the next sum.
    func labelled(from guide: Int) -> Range<Int> { guide..<(self[guide...].firstIndex(where: \.isSummed) ?? count) }
}
