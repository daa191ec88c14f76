import ListKit
import TestSupport
import Testing

/// These run inside a task, whose stack is too small for any recursion on the data.
@Suite(LongRunning())
struct ExtremeShapeTests {
    @Test func aVeryDeepChainIsBuiltSearchedDrawnAndReleased() async {
        let last = 99_999
        let facts = await Task(executorPreference: LongRunning.executor) { () -> [Int?] in
            let chain = (0...last).reversed().map { Linked(id: $0, parent: $0 == 0 ? nil : $0 - 1) }
            let tree = ListService(chain, parentID: \.parent, options: ListOptions(selectionMode: .multiple))
            let updates = tree.updates.record()
            tree.search("n\(last)")
            let window = tree.snapshot.rows[last - 9..<last + 40].map(\.depth)
            tree.restore(ListViewState())
            tree.focusedID = ListID(Linked.self, last)
            let deepest = tree.snapshot.focusedRow
            #expect(
                [deepest?.depth, deepest?.index, deepest.map { Array($0.ancestors).count }] == [last, last, last])
            tree.search("n\(last)")
            tree.selectAll()
            let covered = tree.snapshot.rows[0].descendantSelection == .allSelected ? 1 : 0
            tree.removeItems(ids: [ListID(Linked.self, 1)])
            return [window.count, window.last, covered, tree.snapshot.itemCount, updates.values.last?.changes.count]
        }.value
        #expect(facts == [10, last, 1, 1, 1])
    }

    @Test func aDeepRecursiveModelIsStoredWithoutRecursion() async {
        let links = 20_000
        var chain = [File("end")]
        for _ in 0..<links { chain = [File("link", chain)] }
        let depth = await Task(executorPreference: LongRunning.executor) { [chain] in
            let tree = ListService(chain, children: \.children)
            tree.setItems(chain)
            tree.reveal(id("end"))
            return tree.snapshot.rows.last?.depth
        }.value
        #expect(depth == links)
        // The test's own copy would recurse as it is released.
        while let children = chain.first?.children { chain = children }
    }

    @Test func aParentWithVeryManyChildrenWorks() async throws {
        let count = 1_000_000
        let facts = try await Task(executorPreference: LongRunning.executor) { () -> [Int?] in
            let tree = ListService([Row(-1)])
            try tree.appendItems((0..<count).lazy.map { Row($0, "") }, to: id(-1))
            let updates = tree.updates.dropFirst().record()
            tree.expand(id(-1))
            tree.removeItems(ids: [id(7)])
            let isRight = updates.values.map(\.changes.first) == [.insert(1..<count + 1), .remove(8..<9)]
            return [tree.snapshot.index(of: id(count - 1)), tree.snapshot.rows[count / 2].position, isRight ? 1 : 0]
        }.value
        #expect(facts == [count - 1, count / 2 - 1, 1])
    }
}
