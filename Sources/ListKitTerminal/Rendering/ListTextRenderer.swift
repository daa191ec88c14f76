import ListKit

/// Draws a list, a tree or a table as text, in any of the four states.
///
/// ```swift
/// let files = ListService(paths: ["src/main.c", "src/util.c"])
/// print(ListTextRenderer(look: .ascii).render(files.snapshot))  // + src (2)
/// ```
///
/// Every part has a default that follows ``look``. Set a presenter to replace one part and keep the rest. To build on
/// a default, copy the renderer first and call the copy from your presenter.
///
/// Drawing a window costs O(its rows + the depth of its first row), whatever the length of the list.
public struct ListTextRenderer: ListRenderer, Sendable {
    /// The marks, styles and spacing.
    public var look: ListLook
    /// The columns of a table. With none, each row is its own text.
    public var columns: [ListColumn]
    /// The index of the column in which a tree's guides go.
    public var guideColumn: Int
    /// What the header calls the top level. Without one, there is a header only while drilled in.
    public var title: String?
    /// What follows the message of a failure that can be retried. A session puts its key here.
    public var retryHint: String? = "can be retried"

    /// Replaces a row's own text, which may have several lines. The context's width is the room that is left for it.
    public var row: (@Sendable (ListRow, RenderContext) -> StyledText)?
    /// Replaces the open or closed mark of a parent.
    public var indicator: (@Sendable (ListRow) -> StyledText)?
    /// Replaces the divider under a row. Return nil for none.
    public var divider: (@Sendable (ListRow, RenderContext) -> StyledText?)?
    /// Replaces the loading, error, empty or "more" line beneath an open parent. Return nil for none.
    public var note: (@Sendable (ListRow, RenderContext) -> StyledText?)?
    /// Replaces the loading screen.
    public var loading: (@Sendable (RenderContext) -> StyledText)?
    /// Replaces the error screen.
    public var error: (@Sendable (ListFailure, RenderContext) -> StyledText)?
    /// Replaces the empty screen.
    public var empty: (@Sendable (ListEmptyReason, RenderContext) -> StyledText)?
    /// Replaces the title and the drill-down path above the list. Return nil for none.
    public var header: (@Sendable (RenderContext) -> StyledText?)?
    /// Replaces the paging line below the list. Return nil for none.
    public var footer: (@Sendable (RenderContext) -> StyledText?)?
    /// Replaces the position and the counts on a session's last line. Return nil for none.
    public var status: (@Sendable (RenderContext) -> StyledText?)?

    /// In a session, how many columns have been scrolled out to the left.
    var scroll: Int?
    /// The presenters by item type, the newest first. Each returns nil for a row of another type.
    private(set) var typedRows: [@Sendable (ListRow) -> StyledText?] = []

    /// Makes a renderer with the default presenters.
    public init(look: ListLook = .tree, columns: [ListColumn] = [], guideColumn: Int = 0) {
        self.look = look
        self.columns = columns
        self.guideColumn = guideColumn
    }

    /// Makes a table with a column for each field of a schema that is not hidden or unlisted. A session can sort by them.
    public init<Item>(_ schema: ListSchema<Item>, look: ListLook = .tree) {
        self.init(look: look, columns: ListColumn.all(of: schema.erased))
    }

    /// This renderer with another presenter for the rows that hold an `Item`. It comes before ``row``.
    public func presenting<Item: Sendable>(
        _ type: Item.Type, _ present: @escaping @Sendable (_ item: Item, _ row: ListRow) -> StyledText
    ) -> ListTextRenderer {
        var renderer = self
        renderer.typedRows.insert({ row in row.item.as(type).map { present($0, row) } }, at: 0)
        return renderer
    }

    /// The rows, with the lines beneath their parents, between the headings of any columns and their totals.
    public func items(_ rows: ListRows, in context: RenderContext) -> StyledText {
        var composer = RowComposer(self, rows: rows, context: context)
        let lines = composer.lines().map(\.text)
        return StyledText(
            lines: (composer.heading.map { [$0] } ?? []) + lines + (composer.table?.foot.map { [$0] } ?? []))
    }

    /// The parts, one below the other.
    public func join(_ parts: [StyledText]) -> StyledText {
        StyledText(lines: parts.filter { !$0.isEmpty })
    }

    /// Writes the whole screen for `snapshot`, at the width of `output`.
    ///
    /// Rows are written in blocks as they are drawn, so memory does not grow with their number.
    ///
    /// - Returns: False when the reader closed the pipe, which stops the drawing.
    /// - Throws: Any other failure to write.
    @discardableResult
    public func write(
        _ snapshot: ListSnapshot, to output: TerminalOutput = .standardOutput
    ) throws(TerminalError) -> Bool {
        try write(RenderContext(snapshot, width: output.width), to: output)
    }

    func write(_ context: RenderContext, to output: TerminalOutput) throws(TerminalError) -> Bool {
        var stream = LineStream(output)
        if context.snapshot.listState == .items {
            var composer = RowComposer(self, rows: context.rows, context: context)
            stream.add(header(in: context))
            stream.add(composer.heading)
            composer.compose(into: &stream)
            stream.add(composer.table?.foot)
            stream.add(footer(in: context))
        } else {
            stream.add(render(context))
        }
        return try stream.finish()
    }
}
