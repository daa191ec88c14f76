import ListKit
import ListKitTerminal

extension ListTextRenderer {
    /// A renderer in the chosen style, which shows where links point.
    init(style: Options.Style) {
        switch style {
        case .tree: self.init(look: .tree)
        case .accordion: self.init(look: .accordion)
        case .ascii: self.init(look: .ascii)
        }
        row = { [standard = self] row, _ in
            guard case .link(let target) = row.item.as(Entry.self)?.kind else { return standard.title(of: row) }
            return standard.title(of: row) + StyledText(" -> \(target)" as String, style: standard.look.secondaryStyle)
        }
    }
}
