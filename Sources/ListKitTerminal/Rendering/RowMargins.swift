import ListKit

/// What goes around a row's own text, apart from the guides. It is worked out once for a frame.
final class RowMargins {
    private let renderer: ListTextRenderer
    private let showsFocus: Bool
    private let selectionWidth: Int
    private let trunk: StyledText
    private let closedJoint: StyledText
    private let openJoint: StyledText
    /// Aligns a top-level leaf with the parents beside it.
    let topJoint: StyledText
    /// Joins a branch to a leaf or a note.
    let childJoint: StyledText
    let blankGutter: StyledText
    /// Whether a row of one line is nothing but its guides, joint, text and count.
    let isSimple: Bool

    init(_ renderer: ListTextRenderer, snapshot: ListSnapshot, guides: GuideLines) {
        let look = renderer.look
        let marks = look.marks
        self.renderer = renderer
        showsFocus = snapshot.focusedRow != nil || snapshot.focusedIndex != nil
        let showsSelection = snapshot.selectionMode == .multiple || snapshot.selectedCount > 0
        selectionWidth =
            showsSelection ? max(marks.selected.width, marks.partlySelected.width, marks.unselected.width) + 1 : 0
        blankGutter = .spaces((showsFocus ? marks.focus.width + 1 : 0) + selectionWidth)
        trunk = guides.trunk
        closedJoint = marks.closed + " "
        openJoint = marks.open + " "
        topJoint = snapshot.hasParents && !look.indicatorTrails ? .spaces(closedJoint.width) : ""
        childJoint =
            look.indicatorTrails ? (look.guides == nil ? "" : " ") : (guides.arm + " ").padded(to: closedJoint.width)
        isSimple =
            blankGutter.isEmpty && !look.indicatorTrails && !look.showsDividers && renderer.divider == nil
            && look.rowSpacing <= 0
    }

    func gutter(of row: ListRow) -> StyledText {
        let marks = renderer.look.marks
        let focus = !showsFocus ? "" : row.isFocused ? marks.focus + .space : .spaces(marks.focus.width + 1)
        guard selectionWidth > 0 else { return focus }
        if row.isSelected { return focus + marks.selected.padded(to: selectionWidth) }
        let coverage = row.descendantSelection
        let mark =
            coverage != .noneSelected ? marks.partlySelected : row.isSelectable ? marks.unselected : ""
        return focus + mark.padded(to: selectionWidth)
    }

    func joint(of row: ListRow) -> StyledText {
        let expansion = row.expansion
        if expansion == .leaf || renderer.look.indicatorTrails { return row.depth == 0 ? topJoint : childJoint }
        if renderer.indicator != nil { return indicator(of: row) + .space }
        return expansion == .open ? openJoint : closedJoint
    }

    /// What goes beneath `joint` on the row's other lines.
    func continuation(of joint: StyledText, for row: ListRow) -> StyledText {
        (row.expansion == .open && !joint.isEmpty ? trunk : StyledText()).padded(to: joint.width)
    }

    /// The lines of a row's text, of which there is at least one, with its count and any trailing indicator.
    func decorate(_ row: ListRow, in context: RenderContext, text: (RenderContext) -> StyledText) -> [StyledText] {
        let look = renderer.look
        let isParent = row.expansion != .leaf
        var count = isParent ? renderer.count(of: row) : StyledText()
        var end = isParent && look.indicatorTrails ? .space + indicator(of: row) : StyledText()
        var inner = context
        if let width = context.width {
            if count.width + end.width > width / 2 { count = StyledText() }
            if end.width > width / 2 { end = StyledText() }
            inner.width = width - count.width - end.width
        }
        var whole = text(inner)
        if look.wrapsRows, let width = inner.width { whole = whole.wrapped(to: width) }
        var lines = whole.isEmpty ? [whole] : whole.lines
        lines[0] = renderer.fit(lines[0], in: inner) + count
        if !end.isEmpty { lines[0] = lines[0].padded(to: (context.width ?? 0) - end.width) + end }
        return lines
    }

    /// The divider under a row whose first line is `line`.
    func divider(under row: ListRow, as line: StyledText, in context: RenderContext) -> StyledText? {
        if let divider = renderer.divider { return divider(row, context) }
        let look = renderer.look
        guard look.showsDividers, row.expansion != .leaf else { return nil }
        let length = min(context.width ?? line.width, StyledText.widest)
        return StyledText(String(repeating: look.marks.rule, count: length), style: look.secondaryStyle)
    }

    private func indicator(of parent: ListRow) -> StyledText {
        let marks = renderer.look.marks
        return renderer.indicator?(parent).lines.first ?? (parent.expansion == .open ? marks.open : marks.closed)
    }
}
