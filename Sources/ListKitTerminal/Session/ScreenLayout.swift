import ListKit

/// One frame of a fixed size: header, rows, footer and a last line.
///
/// When lines run short, the header gives way first, then the footer, the totals, the headings and the last line.
/// The focused row goes last.
struct ScreenLayout {
    var lines: [StyledText] = []
    /// Whether the frame has a spinner.
    var isAnimated: Bool
    private(set) var headerHeight: Int = 0
    /// The lines that say why there are no rows, or how the next page stands.
    private(set) var pagingLines: Range<Int> = 0..<0
    private var rowLines: [RowLine] = []
    private var firstRowLine: Int = 0
    private var hasHeading: Bool = false
    private(set) var table: TableLayout?

    /// A frame of nothing but `lines`.
    init(lines: [StyledText] = []) {
        self.lines = lines
        isAnimated = false
    }

    /// Blank lines above `lastLine` bring the frame to `leastHeight`. A `headerWidth` replaces the context's width.
    init(
        _ renderer: ListTextRenderer, in context: RenderContext, height: Int, scrollWindow: inout ScrollWindow,
        lastLine: ((TablePlan?) -> StyledText)? = nil, leastHeight: Int = 0, headerWidth: Int? = nil
    ) {
        let snapshot = context.snapshot
        let showsRows = snapshot.listState == .items
        isAnimated = snapshot.listState == .loading || snapshot.loading.isLoading

        var spare = max(0, height - 1)
        func grant(_ wanted: [StyledText]) -> [StyledText] {
            defer { spare -= min(spare, wanted.count) }
            return Array(wanted.prefix(spare))
        }
        let hasLastLine = lastLine != nil && !grant([""]).isEmpty
        // With no matches the headings stay, as they name the fields to filter by.
        let wantsHeading = showsRows || (snapshot.emptyReason ?? .noData) != .noData
        hasHeading = wantsHeading && renderer.columns.contains { !$0.title.isEmpty } && !grant([""]).isEmpty
        let hasTotals = showsRows && renderer.totals(of: snapshot) != nil && !grant([""]).isEmpty
        let footer = grant(renderer.footer(in: context)?.lines ?? [])
        var headerContext = context
        headerContext.width = headerWidth ?? context.width
        lines = grant(renderer.header(in: headerContext)?.lines ?? [])
        headerHeight = lines.count

        if showsRows {
            let drawn = scrollWindow.draw(
                renderer, in: context, height: spare + 1)
            table = drawn.composer.table
            if hasHeading, let heading = table?.heading { lines.append(heading) }
            rowLines = drawn.lines
            firstRowLine = lines.count
            lines += rowLines.map(\.text)
            if hasTotals, let foot = drawn.composer.table?.foot { lines.append(foot) }
            isAnimated = isAnimated || drawn.composer.isAnimated
        } else {
            if hasHeading, let heading = RowComposer(renderer, rows: snapshot.rows, context: context).heading {
                lines.append(heading)
            }
            var bare = renderer
            bare.header = { _ in nil }
            bare.footer = { _ in nil }
            lines += bare.render(context).lines.prefix(spare + 1)
        }
        pagingLines = (showsRows ? lines.count : headerHeight)..<lines.count + footer.count
        lines += footer
        let bottom = hasLastLine ? lastLine.map { [$0(table?.plan)] } ?? [] : []
        lines += repeatElement(StyledText(), count: max(0, min(leastHeight, height) - lines.count - bottom.count))
        lines += bottom
    }

    /// The row or note that is drawn on a line of the frame.
    func rowLine(at line: Int) -> RowLine? {
        rowLines.indices.contains(line - firstRowLine) ? rowLines[line - firstRowLine] : nil
    }

    /// The column whose heading is drawn at a place in the frame.
    func heading(atLine line: Int, column: Int) -> ListColumn? {
        hasHeading && line == firstRowLine - 1 ? table?.column(at: column) : nil
    }

    var showsFailedNote: Bool { rowLines.contains { $0.isNote && $0.row.loading.failure != nil } }
}
