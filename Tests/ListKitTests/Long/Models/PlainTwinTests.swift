import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

/// Makes each batch as a pending call on one list, and plainly on its twin. The two have to show the same.
struct PlainTwinTests {
    enum Shape: CaseIterable { case flat, linked, nested, sectioned }

    enum Ending: CaseIterable {
        case confirmedInOrder
        /// The same, with plain batches among the calls.
        case amongPlainBatches
        case allFail
        /// Nothing says what this should show, so only the invariants are checked.
        case anyhow
    }

    @Test(arguments: Shape.allCases, Ending.allCases) func pendingBatchesShowWhatPlainOnesDo(
        shape: Shape, ending: Ending
    ) async {
        var failures = 0
        // The last are rare meetings of edits.
        for seed in seeds(100, rare: [94, 131, 306, 390, 770, 890, 1182, 1747, 1825, 2072])
        where failures < 3 {
            var random = SeededGenerator(seed)
            let steps = (0..<random.int(1...6)).map { _ in random.next() }
            guard let story = await shortestStory(of: steps, story: { Run(shape, ending).story(of: $0) }) else {
                continue
            }
            Issue.record("Seed \(seed): \(story)")
            failures += 1
        }
    }
}

private struct Node: ListItem, Equatable {
    let id: Int
    var parent: Int?
    var section = 0
    var version = 0
    var children: [Node]?

    var title: String { version == 0 ? "\(id)" : "\(id)v\(version)" }
}

private final class Run {
    let shape: PlainTwinTests.Shape
    let ending: PlainTwinTests.Ending
    var lines: [String] = []
    var lastID = 9

    init(_ shape: PlainTwinTests.Shape, _ ending: PlainTwinTests.Ending) {
        self.shape = shape
        self.ending = ending
    }

    func story(of steps: [UInt64]) -> String? {
        let (list, twin) = (makeList(), makeList())
        var calls: [Int] = []
        for step in steps {
            var random = SeededGenerator(seed: step)
            let isPlain = (ending == .amongPlainBatches || ending == .anyhow) && random.oneIn(3)
            // A plain replacement discards pending edits, by design.
            let kinds = isPlain && ending != .anyhow ? 8 : 11
            let edits = (0..<random.int(1...2)).map { _ in Edit(kinds: kinds, id: nextID(), using: &random) }
            var said: [String] = []
            if isPlain {
                list.batch { batch in said = edits.map { make($0, in: batch) } }
            } else {
                calls.append(
                    list.beginCall { ListBatch.lend(&$0) { batch in said = edits.map { make($0, in: batch) } } })
            }
            lines.append("\(isPlain ? "plain" : "call") \(said.joined(separator: ", "))")
            if ending == .anyhow {
                if !calls.isEmpty, random.oneIn(3) {
                    end(calls.remove(at: random.below(calls.count)), in: list, &random)
                }
                continue
            }
            twin.batch { batch in _ = edits.map { make($0, in: batch) } }
            if let story = compare(list, with: twin) { return story }
        }
        var random = SeededGenerator(seed: steps.last ?? 0)
        if ending == .allFail || ending == .anyhow { calls.shuffle(using: &random) }
        for call in calls {
            end(call, in: list, &random)
            if ending != .allFail, ending != .anyhow, let story = compare(list, with: twin) { return story }
        }
        return ending == .allFail ? compare(list, with: makeList(), withMarks: true) : nil
    }

    private func end(_ call: Int, in list: ListService, _ random: inout SeededGenerator) {
        let fails = ending == .allFail || (ending == .anyhow && random.oneIn(2))
        lines.append("\(fails ? "fail" : "confirm") #\(call)")
        if fails { list.failCall(call) } else { list.confirmCall(call) }
    }

    private func nextID() -> Int {
        lastID += 1
        return lastID
    }

    private func makeList() -> ListService {
        let list = ListService(tree(of: Array(1...5)), options: ListOptions(selectionMode: .multiple))
        list.expandAll()
        list.selectAll()
        return list
    }

    private func tree(of ids: [Int]) -> ListTree {
        switch shape {
        case .flat:
            return ListTree(ids.map { Node(id: $0) }, id: \.id)
        case .linked:
            return ListTree(ids.map { Node(id: $0, parent: ids.contains($0 - 2) ? $0 - 2 : nil) }, parentID: \.parent)
        case .nested:
            let leaves = ids.filter { $0 > 3 }.map { Node(id: $0) }
            let tops = ids.filter { $0 <= 3 }.map { Node(id: $0, children: $0 < 3 ? leaves : nil) }
            return ListTree(tops, children: \.children)
        case .sectioned:
            return ListTree(ids.map { Node(id: $0, section: $0 % 2) }, sectionedBy: { $0.section })
        }
    }

    private func compare(_ list: ListService, with twin: ListService, withMarks: Bool = false) -> String? {
        func text(_ list: ListService) -> String {
            let rows = list.snapshot.depthFirst().filter { !$0.isSectionHeader }
            let paths = rows.map { path($0) + (withMarks && $0.isSelected ? "*" : "") }
            // An emptied section keeps its place in a plain list, so the sections may be in another order.
            guard shape == .sectioned else { return paths.joined(separator: " ") }
            return paths.sorted { $0.prefix(1) < $1.prefix(1) }.joined(separator: " ")
        }
        return text(list) == text(twin) ? nil : "\(lines.joined(separator: "; ")) shows \(text(list)) for \(text(twin))"
    }

    private func path(_ row: ListRow) -> String {
        (row.ancestors.reversed() + [row]).map(\.title).joined(separator: "/")
    }

    /// Makes an edit, and says what it was.
    private func make(_ edit: Edit, in list: borrowing ListBatch) -> String {
        let rows = list.snapshot.depthFirst().filter { !$0.isSectionHeader }.sorted { path($0) < path($1) }
        guard edit.kind > 0, !rows.isEmpty else {
            list.append(Node(id: edit.id, section: edit.choice % 2))
            return "append \(edit.id) in \(edit.choice % 2)"
        }
        let (row, other) = (rows[edit.row % rows.count], rows[edit.other % rows.count])
        guard let node = row.item.as(Node.self) else { return "nothing" }
        let isTree = shape == .linked || shape == .nested
        let isWithin = ([other] + other.ancestors).contains { $0.id == row.id }
        switch edit.kind {
        case 1:
            list.removeItems(ids: [row.id])
            return "remove \(path(row))"
        case 2:
            list.updateItem(row.id, as: Node.self) { $0.version = edit.id }
            return "update \(path(row))"
        case 3 where shape != .sectioned || row.parent?.id == other.parent?.id:
            try? list.moveItem(row.id, before: other.id)
            return "move \(path(row)) before \(path(other))"
        case 4 where isTree:
            try? list.moveItem(row.id, to: other.id)
            return "move \(path(row)) into \(path(other))"
        case 5:
            list.replaceItem(row.id, with: Node(id: edit.id, parent: node.parent, section: node.section))
            return "replace \(path(row)) with \(edit.id)"
        case 6 where isTree:
            try? list.appendItems([Node(id: edit.id, parent: node.id)], to: row.id)
            return "append \(edit.id) to \(path(row))"
        case 4, 6:
            try? list.insertItems([Node(id: edit.id, section: node.section)], after: row.id)
            return "insert \(edit.id) after \(path(row))"
        case 7 where shape == .sectioned:
            list.updateItem(row.id, as: Node.self) { $0.section = edit.choice % 3 }
            return "section of \(path(row)) = \(edit.choice % 3)"
        // A pending update does not take its row into a cycle or to a parent that has gone, and is tried again later.
        case 7 where shape == .linked && ending != .amongPlainBatches && (ending == .anyhow || !isWithin):
            let parent = edit.choice % 3 == 0 ? nil : other.item.as(Node.self)?.id
            list.updateItem(row.id, as: Node.self) { $0.parent = parent }
            return "parent of \(path(row)) = \(parent ?? 0)"
        case 8 where isTree:
            let kept = row.children.prefix(edit.choice % 2).compactMap { $0.item.as(Node.self) }
            try? list.setChildren(kept + [Node(id: edit.id, parent: node.id)], of: row.id)
            return "children of \(path(row)) = \(kept.map(\.id) + [edit.id])"
        case 9:
            let ids = (1...5).filter { edit.choice >> $0 & 1 == 1 }
            list.setItems(tree(of: ids))
            return "set \(ids)"
        case 10:
            list.removeAllItems()
            return "remove all"
        default:
            return "nothing"
        }
    }
}

private struct Edit {
    let kind, id, row, other, choice: Int

    init(kinds: Int, id: Int, using random: inout SeededGenerator) {
        self.id = id
        (kind, row, other, choice) = (random.below(kinds), random.below(99), random.below(99), random.below(64))
    }
}
