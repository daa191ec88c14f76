import ListKit

struct Branch: ListItem, Equatable {
    let id: Int
    var title: String
    var children: [Branch]?
}

/// A tree list written the obvious way: recursive, with nothing cached.
final class NaiveTree {
    final class Node {
        let id: Int
        var title: String
        var children: [Node]?
        weak var parent: Node?
        var isOpen = false
        var isOpenInSearch = false
        var isSelected = false
        var showsDetail = false
        var rowID: ListID?

        init(_ id: Int, _ title: String) {
            self.id = id
            self.title = title
        }

        var descendants: [Node] { (children ?? []).flatMap { [$0] + $0.descendants } }
        var lineage: [Node] { parent.map { $0.lineage + [self] } ?? [] }
        var model: Branch { Branch(id: id, title: title, children: children?.map(\.model)) }
        var isSelectable: Bool { !title.hasSuffix("x") }

        func adopt(_ nodes: [Node], at index: Int? = nil) {
            for node in nodes { node.parent = self }
            let others = children ?? []
            children = others[..<(index ?? others.count)] + nodes + others[(index ?? others.count)...]
        }

        func leave() { parent?.children?.removeAll { $0 === self } }
    }

    let root = Node(-1, "")
    var level: Node
    /// The drilled-into node whose children a search filters, whatever it holds.
    var scope: Node?
    var query = ""
    /// The filter fails the titles that start with this, and says nothing of those that end with "e".
    var unwanted: Character?
    var isSorted = false
    var ranks = false
    var readsPaths = false

    init() {
        root.children = []
        level = root
    }

    /// Few scores, so that there are many ties.
    static func score(_ title: String) -> Int { Int(title.utf8.last ?? 0) % 3 }

    static func passes(_ title: String, without unwanted: Character?) -> Bool? {
        unwanted == nil || title.last == "e" ? nil : title.first != unwanted && title.first != "a"
    }

    func passes(_ node: Node) -> Bool? { Self.passes(node.title, without: unwanted) }

    func isExcluded(_ node: Node) -> Bool { passes(node) == false && !node.descendants.contains { passes($0) == true } }

    func isFound(_ node: Node) -> Bool { query.isEmpty ? passes(node) == true : matches(node) }

    func matches(_ node: Node) -> Bool {
        guard node.lineage.compactMap(passes).last ?? true else { return false }
        let text = readsPaths ? node.lineage.map(\.title).joined(separator: "/") : node.title
        return !query.isEmpty && text.contains(query)
    }

    func rank(_ node: Node) -> Int {
        ([node] + node.descendants).filter(matches).map { Self.score($0.title) }.max() ?? -1
    }

    func hasMatchBeneath(_ node: Node) -> Bool { node.descendants.contains(where: matches) }

    func isOpen(_ node: Node) -> Bool { node.children != nil && (query.isEmpty ? node.isOpen : node.isOpenInSearch) }

    func setOpen(_ node: Node, _ isOpen: Bool) {
        guard node.children != nil else { return }
        if query.isEmpty { node.isOpen = isOpen } else { node.isOpenInSearch = isOpen }
    }

    func search(_ text: String) {
        guard text != query else { return }
        query = text
        searchAfresh()
    }

    func searchAfresh() {
        scope = level
        for node in root.descendants { node.isOpenInSearch = hasMatchBeneath(node) || (!matches(node) && node.isOpen) }
    }

    func go(to node: Node) {
        guard node !== level else { return }
        level = node
        scope = nil
        let isHidden = node.lineage.contains { step in
            step.parent.map(searchedChildren)?.contains { $0 === step } == false
        }
        if isHidden { scope = node }
    }

    func shownChildren(of node: Node) -> [Node] { searchedChildren(of: node).filter { !isExcluded($0) } }

    private func searchedChildren(of node: Node) -> [Node] {
        var children = node.children ?? []
        if isSorted { children.sort { $0.title < $1.title } }
        if ranks { children = children.map { ($0, rank($0)) }.sorted { $0.1 > $1.1 }.map(\.0) }
        guard !query.isEmpty, node === root || node === scope || hasMatchBeneath(node) else { return children }
        return children.filter { matches($0) || hasMatchBeneath($0) }
    }

    var visible: [Node] { visible(under: level) }

    private func visible(under node: Node) -> [Node] {
        shownChildren(of: node).flatMap { [$0] + (isOpen($0) ? visible(under: $0) : []) }
    }

    /// One line for each visible row, as `describe(_:)` writes a real one.
    var lines: [String] { lines(under: level, depth: 0) }

    private func lines(under parent: Node, depth: Int) -> [String] {
        let siblings = shownChildren(of: parent)
        return siblings.enumerated().flatMap { position, node in
            let below = node.descendants.filter(\.isSelectable)
            let coverage =
                !below.contains(where: \.isSelected)
                ? "noneSelected" : below.allSatisfy(\.isSelected) ? "allSelected" : "someSelected"
            let facts: [Any] = [
                node.id, node.title, depth, node.children == nil ? "leaf" : isOpen(node) ? "open" : "closed",
                node.children?.count ?? 0, shownChildren(of: node).count, position, siblings.count,
                position == siblings.count - 1, node.isSelected, coverage, node.showsDetail, isFound(node),
            ]
            return ["\(facts)"] + (isOpen(node) ? lines(under: node, depth: depth + 1) : [])
        }
    }

    static func describe(_ row: ListRow) -> String {
        let facts: [Any] = [
            row.id.as(Int.self) ?? -1, row.title, row.depth, "\(row.expansion)", row.childCount, row.visibleChildCount,
            row.position, row.siblingCount, row.isLastSibling, row.isSelected, "\(row.descendantSelection)",
            row.showsDetail, row.isMatch,
        ]
        return "\(facts)"
    }
}
