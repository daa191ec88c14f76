import ListKit
import ListKitTerminal

extension ListTextRenderer {
    /// A renderer in the chosen style. Unless the rows are plain, it shows their colours, tabs and links.
    init(style: Options.Style, isPlain: Bool) {
        self.init(look: style.look)
        guard !isPlain else { return }
        row = { [standard = self] row, _ in standard.entry(in: row) }
    }

    /// Has a row that is too long lose its start where its match would be out of sight, and puts the focused row's
    /// path in the header.
    mutating func prepareForBrowsing(paths: RowPaths) {
        let standard = self
        let ellipsis = look.marks.ellipsis
        row = { row, context in
            let text = standard.entry(in: row)
            guard let width = context.width, text.width > width, let end = row.matchedRanges.last?.upperBound else {
                return text
            }
            let reach = StyledText(String(row.title[..<end])).expandingTabs().width
            guard reach >= width else { return text }
            return text.cut(to: reach + width / 3, ellipsis: ellipsis).cutAtStart(to: width, ellipsis: ellipsis)
        }
        header = { context in
            let heading = standard.header(in: context) ?? ""
            guard let row = context.snapshot.focusedRow, row.item.as(Entry.self)?.isRecord == false,
                let width = context.width
            else { return heading }
            let path = StyledText(paths.path(of: row).text, style: standard.look.secondaryStyle).expandingTabs()
            // The path matters more than the name of the input, and more than a long drill-down path that it repeats.
            let isRepeat = path.description.hasPrefix(heading.description + "/")
            guard !isRepeat, heading.width + 2 + min(path.width, width / 2) <= width else {
                return path.cutAtStart(to: width, ellipsis: ellipsis)
            }
            return heading + "  " + path.cutAtStart(to: width - heading.width - 2, ellipsis: ellipsis)
        }
    }

    private func entry(in row: ListRow) -> StyledText {
        let extra = row.item.as(Entry.self)?.extra
        var text = title(of: row)
        if let colored = extra?.colored { text = StyledText(ansi: colored).overlaid(with: text) }
        if let target = extra?.linkTarget { text += StyledText(" -> " + target, style: look.secondaryStyle) }
        return text.expandingTabs()
    }
}
