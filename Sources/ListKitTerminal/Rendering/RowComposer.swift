import ListKit

/// Walks a window of rows once, and gives each its gutter, guides and notes.
///
/// A line is: gutter (focus and selection marks), guides, joint (the indicator), the row's text, its child count.
struct RowComposer {
    /// An open ancestor of the current row, and the line that will follow its children.
    private struct Parent {
        let row: ListRow
        let note: StyledText?
    }

    /// With less room than this for a row's text, everything to its left gives way.
    private static let leastRoom: Int = 4

    private let renderer: ListTextRenderer
    private let rows: ListRows
    private let context: RenderContext
    private let margins: RowMargins
    private var guides: GuideLines
    private(set) var table: TableLayout?
    private var parents: [Parent] = []
    /// Whether a line has a spinner, so that it is worth drawing again as time passes.
    private(set) var isAnimated: Bool = false

    init(_ renderer: ListTextRenderer, rows: ListRows, context: RenderContext) {
        self.renderer = renderer
        self.rows = rows
        self.context = context
        guides = GuideLines(look: renderer.look, width: context.width)
        margins = RowMargins(renderer, snapshot: context.snapshot, guides: guides)
        guard !renderer.columns.isEmpty else { return }
        table = TableLayout(
            renderer, rows: rows, context: context, gutter: margins.blankGutter.width, indent: margins.topJoint.width
        ) { [margins, guides] row in
            guides.width(atDepth: row.depth) + margins.joint(of: row).width
        }
    }

    /// The titles of a table's columns.
    var heading: StyledText? { table?.heading }

    mutating func lines() -> [RowLine] {
        var collector = LineCollector()
        compose(into: &collector)
        return collector.lines
    }

    mutating func compose(into sink: inout some LineSink) {
        guard let first = rows.first else { return }
        for ancestor in first.ancestors.prefix(first.depth).reversed() {
            descend(into: ancestor, isLast: isLast(ancestor))
        }
        var index = rows.startIndex
        for row in rows {
            if row.depth < parents.count { ascend(to: row.depth, after: index - 1, into: &sink) }
            let isLast = isLast(row)
            draw(row, at: index, isLast: isLast, into: &sink)
            if row.expansion == .open { descend(into: row, isLast: isLast) }
            if sink.isClosed { return }
            index += 1
        }
        ascend(to: context.snapshot.rows[index..<index + 1].first?.depth ?? 0, after: index - 1, into: &sink)
    }

    /// Whether the parent's guide ends at this row.
    private func isLast(_ row: ListRow) -> Bool {
        !parents.isEmpty && parents[parents.count - 1].note == nil && row.isLastSibling
    }

    private mutating func descend(into row: ListRow, isLast: Bool) {
        guides.descend(fromLast: isLast)
        let note = renderer.note(under: row, in: narrowed(by: noteLead.width))
        parents.append(Parent(row: row, note: note))
    }

    private mutating func ascend(to depth: Int, after index: Int, into sink: inout some LineSink) {
        while parents.count > depth {
            let parent = parents.removeLast()
            for line in parent.note?.lines ?? [] {
                sink.append(renderer.fit(noteLead + line, in: context))
                sink.endLine(of: parent.row, at: index, isNote: true)
                isAnimated = isAnimated || parent.row.loading.isLoading
            }
            guides.ascend()
        }
    }

    private var noteLead: StyledText {
        margins.blankGutter + .spaces(table?.guideOffset ?? 0) + guides.branch(isLast: true) + margins.childJoint
    }

    private func narrowed(by cells: @autoclosure () -> Int) -> RenderContext {
        guard let width = context.width else { return context }
        var narrow = context
        narrow.width = max(0, width - cells())
        return narrow
    }

    // Mutating only because the optimiser otherwise copies the whole composer for each row.
    private mutating func draw(_ row: ListRow, at index: Int, isLast: Bool, into sink: inout some LineSink) {
        guard context.width == nil, table == nil, margins.isSimple else {
            return layOut(row, at: index, isLast: isLast, text: nil, into: &sink)
        }
        // Printing to a file measures nothing, and joins no strings.
        let text = renderer.text(of: row, in: context)
        guard !text.hasSeveralLines else { return layOut(row, at: index, isLast: isLast, text: text, into: &sink) }
        sink.append(guides.branch(isLast: isLast))
        sink.append(margins.joint(of: row))
        sink.append(text)
        if row.expansion != .leaf { sink.append(renderer.count(of: row)) }
        sink.endLine(of: row, at: index, isNote: false)
    }

    private func layOut(_ row: ListRow, at index: Int, isLast: Bool, text: StyledText?, into sink: inout some LineSink)
    {
        let joint = margins.joint(of: row)
        let gutter = margins.gutter(of: row)
        let branch = guides.branch(isLast: isLast) + joint
        var stem: StyledText { guides.continuation(isLast: isLast) + margins.continuation(of: joint, for: row) }
        let isCramped = context.width.map { $0 - gutter.width - branch.width < Self.leastRoom } ?? false
        let inner = narrowed(by: isCramped ? 0 : gutter.width + branch.width)

        let cells = isCramped ? nil : table?.lines(of: row, indent: branch.width)
        var before = cells?.map(\.before) ?? [""]
        var lines = cells?.map(\.rest) ?? margins.decorate(row, in: inner) { text ?? renderer.text(of: row, in: $0) }
        if row.isFocused {
            before[0] = before[0].styled(renderer.look.focusStyle)
            lines[0] = lines[0].styled(renderer.look.focusStyle)
        }
        lines += margins.divider(under: row, as: lines[0], in: inner)?.lines ?? []
        lines += repeatElement(StyledText(), count: min(max(0, renderer.look.rowSpacing), 100))
        before += repeatElement(.spaces(before[0].width), count: lines.count - before.count)
        for (offset, line) in lines.enumerated() {
            let lead = offset == 0 ? gutter + before[0] + branch : margins.blankGutter + before[offset] + stem
            let whole = isCramped ? line : offset > 0 && line.isEmpty ? lead.trimmed : lead + line
            sink.append(renderer.fit(whole, in: context))
            sink.endLine(of: row, at: index, isNote: false)
        }
    }
}
