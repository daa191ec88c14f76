import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

/// Random mixes of edits, expansion, search, filters, sort, selection and drilling, beside a naive recursive model.
@Suite(LongRunning())
struct TreeModelTests {
    @Test(arguments: seeds(18))
    func everythingAgreesWithARecursiveModel(seed: Int) throws {
        let run = TreeRun(seed: seed)
        let updates = run.service.updates.record()
        for step in 0..<120 {
            let before = run.service.snapshot
            let published = updates.values.count
            let count = run.random.oneIn(5) ? 3 : 1
            let names = try run.service.batch { list in try (0..<count).map { _ in try run.step(list) } }
            let snapshot = run.service.snapshot
            let place: Comment = "seed \(seed), step \(step): \(names)"
            try #require(snapshot.brokenInvariants == [], place)
            try #require(snapshot.rows.map(NaiveTree.describe) == run.tree.lines, place)
            try #require(snapshot.rows.map(\.index) == Array(snapshot.rows.indices), place)
            try #require(snapshot.rows.indices.map { snapshot.rows[$0].id } == snapshot.rows.map(\.id), place)
            try #require(snapshot.items.map(\.title) == run.tree.root.descendants.map(\.title), place)
            try #require(snapshot.selectedCount == run.tree.root.descendants.count(where: \.isSelected), place)
            let old = before.rows.map(DrawnRow.init)
            let new = snapshot.rows.map(DrawnRow.init)
            let changes = updates.values.count > published ? updates.values[published].changes : []
            try #require(fault(in: changes, from: old, to: new) == nil, place)
            try #require(fault(in: snapshot.changes(since: before), from: old, to: new) == nil, place)
        }
    }
}

private final class TreeRun {
    typealias Node = NaiveTree.Node

    var random: SeededGenerator
    let tree = NaiveTree()
    let service: ListService
    let isGlobal: Bool
    var nextID = 0

    init(seed: Int) {
        random = SeededGenerator(seed)
        isGlobal = seed % 2 == 0
        tree.ranks = seed % 3 != 0
        tree.readsPaths = seed % 7 < 3
        var matcher = tree.readsPaths ? ListMatcher.standard.inPaths() : .standard
        if tree.ranks { matcher = matcher.ranked { item, _ in NaiveTree.score(item.title) } }
        let options = ListOptions(
            identity: isGlobal ? .global : .path, selectionMode: .multiple, matcher: matcher,
            isSelectable: { !$0.title.hasSuffix("x") })
        service = ListService([Branch](), children: \.children, options: options)
    }

    func title() -> String { String((0..<3).compactMap { _ in random.pick(Array("abcdex")) }) }

    /// New subtrees. Under path identity their ids are small, so that they repeat in other parents.
    func sprout(for parent: Node, depth: Int = 2) -> [Node] {
        var taken = Set((parent.children ?? []).map(\.id))
        return (0...random.below(depth == 2 && random.oneIn(8) ? 20 : 3)).map { _ in
            nextID += 1
            let node = Node(isGlobal ? nextID : (0...).first { taken.insert($0).inserted } ?? 0, title())
            if depth > 0, random.oneIn(3) { node.adopt(random.oneIn(5) ? [] : sprout(for: node, depth: depth - 1)) }
            return node
        }
    }

    func step(_ list: borrowing ListBatch) throws -> String {
        let nodes = tree.root.descendants
        let hadMatches = Set(nodes.filter(tree.hasMatchBeneath).map(ObjectIdentifier.init))
        let trail = tree.level.lineage
        let name: String
        if let node = random.pick(nodes), let other = random.pick(nodes), let id = node.rowID, let otherID = other.rowID
        {
            guard random.oneIn(2) else { return view(list, node, id) }
            name = try edit(list, node, id, other, otherID, isCrowded: nodes.count > 70)
        } else {
            tree.root.adopt(sprout(for: tree.root))
            list.setItems(tree.root.model.children ?? [])
            name = "plant"
        }
        let snapshot = list.snapshot
        for node in tree.root.descendants {
            let row = try #require(snapshot[path: node.lineage.map { ListID(Branch.self, $0.id) }], "\(name)")
            try #require(node.rowID == nil || node.rowID == row.id, "\(name) changed a row's id")
            node.rowID = row.id
            node.isSelected = node.isSelected && node.isSelectable
            node.isOpen = node.isOpen && node.children != nil
            // An edit opens the way to a first match. What else it does to a search's expansion is not promised.
            node.isOpenInSearch = row.expansion == .open
            try #require(
                node.isOpenInSearch || !tree.hasMatchBeneath(node) || hadMatches.contains(ObjectIdentifier(node)))
        }
        let survivors = tree.root.descendants
        tree.go(to: trail.last { step in step.children != nil && survivors.contains { $0 === step } } ?? tree.root)
        return name
    }

    private func edit(
        _ list: borrowing ListBatch, _ node: Node, _ id: ListID, _ other: Node, _ otherID: ListID, isCrowded: Bool
    ) throws -> String {
        let parent = node.parent ?? tree.root
        let position = parent.children?.firstIndex { $0 === node } ?? 0
        switch random.below(8) {
        case 0 where !isCrowded:
            let fresh = sprout(for: node)
            node.adopt(fresh)
            try list.appendItems(fresh.map(\.model), to: id)
            return "append"
        case 1 where !isCrowded:
            let fresh = sprout(for: parent)
            parent.adopt(fresh, at: position)
            try list.insertItems(fresh.map(\.model), before: id)
            return "insert"
        case 2:
            node.title = title()
            list.updateItem(id) { [title = node.title] (branch: inout Branch) in branch.title = title }
            return "update"
        case 3, 4:
            let home = random.oneIn(2) ? other : other.parent ?? tree.root
            let isLegal =
                !home.lineage.contains { $0 === node }
                && home.children?.contains { $0.id == node.id && $0 !== node } != true
            let index = random.below((home.children ?? []).count { $0 !== node } + 1)
            let didMove = (try? list.moveItem(id, to: home.rowID, at: index)) != nil
            try #require(didMove == isLegal)
            if isLegal {
                node.leave()
                home.adopt([node], at: index)
            }
            return "move"
        case 5, 6:
            let top = random.oneIn(2) ? tree.root : node
            rework(top)
            let models = top.model.children ?? []
            if top === tree.root { list.setItems(models) } else { try list.setChildren(models, of: id) }
            return "replace"
        default:
            node.leave()
            list.removeItems(ids: [id])
            return "remove"
        }
    }

    /// Edits the model beneath `top`, as a host does before it hands the tree back.
    private func rework(_ top: Node) {
        top.adopt(top.descendants.count < 40 ? sprout(for: top) : [])
        for _ in 0..<random.below(5) {
            guard let node = random.pick(top.descendants), let other = random.pick(top.descendants) else { return }
            switch random.below(5) {
            case 0: node.leave()
            case 1: node.title = title()
            case 2: node.children = nil
            case 3 where isGlobal && !other.lineage.contains { $0 === node }:
                node.leave()
                other.adopt([node])
            default: node.parent?.children?.shuffle(using: &random)
            }
        }
    }

    private func view(_ list: borrowing ListBatch, _ node: Node, _ id: ListID) -> String {
        let choice = random.below(17)
        switch choice {
        case 0, 1, 2:
            tree.setOpen(node, !tree.isOpen(node))
            list.toggle(id)
        case 3:
            for member in [node] + node.descendants { tree.setOpen(member, true) }
            list.expandAll(id)
        case 4:
            let depth = random.below(5)
            for member in tree.root.descendants { tree.setOpen(member, member.lineage.count <= depth) }
            list.expand(toDepth: depth)
        case 5:
            tree.search(
                random.oneIn(4) ? "" : (random.oneIn(3) ? tree.query : "") + title().prefix(1 + random.below(2)))
            list.search(tree.query)
        case 6:
            tree.isSorted.toggle()
            if tree.isSorted { list.sortByTitle() } else { list.clearSort() }
        case 7:
            node.isSelected = !node.isSelected && node.isSelectable
            list.toggleSelection(id)
        case 8:
            for member in [node] + node.descendants { member.isSelected = member.isSelectable }
            list.select(id, withDescendants: true)
        case 9:
            let selects = random.oneIn(2)
            for member in selects ? tree.visible.filter({ tree.passes($0) != false }) : tree.root.descendants {
                member.isSelected = selects && member.isSelectable
            }
            if selects { list.selectAll() } else { list.deselectAll() }
        case 10:
            if node.children != nil { tree.go(to: node) }
            list.enter(id)
        case 11:
            tree.go(to: tree.level.parent ?? tree.root)
            list.goBack()
        case 12:
            node.showsDetail.toggle()
            list.toggleDetail(id)
        case 13:
            for member in node.descendants where (tree.query.isEmpty && tree.unwanted == nil) || tree.isFound(member) {
                member.isSelected = member.isSelectable
            }
            list.selectMatches(beneath: id)
        case 14, 15:
            let unwanted = tree.unwanted != nil && random.oneIn(3) ? nil : random.pick(Array("bcd"))
            tree.unwanted = unwanted
            tree.searchAfresh()
            let test: Sieve.Test = { NaiveTree.passes($0.title, without: unwanted) }
            list.withDraft { $0.setFilter(\.filter, to: unwanted == nil ? nil : test) }
        default:
            list.moveFocus(.by(random.below(9) - 3))
        }
        return "view \(choice)"
    }
}
