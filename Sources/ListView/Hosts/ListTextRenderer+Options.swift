import ListKit
import ListKitTerminal

extension ListTextRenderer {
    /// A renderer in the chosen style, which shows where links point.
    init(style: Options.Style, showsLinks: Bool = true) {
        switch style {
        case .tree: self.init(look: .tree)
        case .accordion: self.init(look: .accordion)
        case .ascii: self.init(look: .ascii)
        }
        guard showsLinks else { return }
        row = { [standard = self] row, _ in
            guard let target = row.item.as(Entry.self)?.linkTarget else { return standard.title(of: row) }
            return standard.title(of: row) + StyledText(" -> \(target)" as String, style: standard.look.secondaryStyle)
        }
    }
}
