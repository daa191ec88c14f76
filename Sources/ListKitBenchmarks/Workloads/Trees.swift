import ListKit

/// The work on a tree of a million nodes.
struct TreeFigures {
    static let count: Int = 1_000_000
    /// A root with 111,110 descendants, and a parent of leaves.
    static let toggled: (root: Int, twig: Int) = (3, 55_555)
    static let searchedRows: Int = {
        var kept: Set<Int> = []
        for match in 0..<count where String(match).contains("777") {
            kept.formUnion(sequence(first: match) { $0 < 10 ? nil : $0 / 10 - 1 })
        }
        return kept.count
    }()

    var build: Samples
    var memory: Samples
    var expandAll: Samples
    var toggleRoot: Samples
    var toggleTwig: Samples
    var search: Samples

    /// The observer reads the changes of a toggle. It leaves those of the wholesale edits unread, as a host that
    /// redraws its window does.
    static func listKit(_ roots: [TreeNode]) -> TreeFigures {
        let make: () -> ObservedList = { ObservedList(ListService(roots, children: \.children), readsChanges: false) }
        let build = Samples.time(rounds: 5, make)
        let memory = Memory.held(by: make)
        let list = make()
        let service = list.service
        let expandAll = Samples.time(setUp: { service.collapseAll() }, { service.expandAll() })
        check(service.snapshot.rows.count == count, "expandAll left rows closed")
        let search = Samples.time(setUp: { service.search("") }, { service.search("777") })
        check(service.snapshot.rows.count == searchedRows, "the search kept other rows")
        service.search("")
        let reader = ObservedList(service)
        func toggle(_ id: Int) -> Samples {
            .time(operations: 1_000) { for _ in 0..<1_000 { service.toggle(ListID(TreeNode.self, id)) } }
        }
        let figures = TreeFigures(
            build: build, memory: memory, expandAll: expandAll, toggleRoot: toggle(toggled.root),
            toggleTwig: toggle(toggled.twig),
            search: search)
        check(reader.seen.count == 28_000 && list.seen.count > 14_000, "toggles went unpublished")
        return figures
    }

    fileprivate static func baseline(_ roots: [TreeNode]) -> TreeFigures {
        let build = Samples.time(rounds: 5) { ObjectTree(roots) }
        let memory = Memory.held { ObjectTree(roots) }
        let tree = ObjectTree(roots)
        let expandAll = Samples.time(rounds: 5, setUp: { tree.setAllOpen(false) }, { tree.setAllOpen(true) })
        let nodes = [toggled.root, toggled.twig].compactMap { id in tree.rows.first { $0.id == id } }
        let toggles: [Samples] = nodes.map { node in .time(rounds: 6) { tree.toggle(node) } }
        check(tree.rows.count == count, "the baseline lost rows")
        let search = Samples.time(rounds: 5) { tree.search("777") }
        check(tree.rows.count == searchedRows, "the baseline's search kept other rows")
        return TreeFigures(
            build: build, memory: memory, expandAll: expandAll, toggleRoot: toggles[0], toggleTwig: toggles[1],
            search: search)
    }
}

extension Benchmark {
    static let tree: Benchmark = Benchmark("tree") {
        let roots = TreeNode.roots(count: TreeFigures.count)
        let ours = TreeFigures.listKit(roots)
        let theirs = TreeFigures.baseline(roots)
        let other = "a class for each node"
        return [
            Comparison("Build a tree of 1M nodes", ours.build, against: other, theirs.build),
            Comparison("Memory for the tree", ours.memory, against: other, theirs.memory, unit: .bytes),
            Comparison("Expand all", ours.expandAll, against: other, theirs.expandAll),
            Comparison("Toggle a parent of leaves", ours.toggleTwig, against: other, theirs.toggleTwig),
            Comparison(
                "Toggle a root of 111,110 rows", ours.toggleRoot, against: "a parent of leaves", ours.toggleTwig,
                goal: .within(4)),
            Comparison("Search for 777", ours.search, against: other, theirs.search),
        ]
    }

    static let focusAndSelect: Benchmark = Benchmark("focus") {
        func time(rowCount: Int) -> Samples {
            let list = ObservedList(ListService(Row.many(rowCount)))
            list.service.focusedID = ListID(Row.self, rowCount / 10)
            let samples = Samples.time(operations: 200) {
                for _ in 0..<100 {
                    list.service.send(.moveFocus(.next))
                    list.service.send(.select())
                }
            }
            check(list.service.selectedID == ListID(Row.self, rowCount / 10 + 700), "the focus went astray")
            return samples
        }
        let small = time(rowCount: 1_000)
        return [
            Comparison(
                "Move the focus or select, 1M rows", time(rowCount: 1_000_000), against: "the same at 1k rows", small,
                goal: .within(2))
        ]
    }

    static let editUnderSearchAndSort: Benchmark = Benchmark("edit-in-view") {
        func time(rowCount: Int) -> Samples {
            let service = ListService(Row.many(rowCount))
            service.sortByTitle()
            service.search("7")
            return FlatEdit.update.time(on: ObservedList(service), rowCount: rowCount)
        }
        let small = time(rowCount: 10_000)
        return [
            Comparison(
                "Update, sorted and searched, 1M rows", time(rowCount: 1_000_000), against: "the same at 10k rows",
                small, goal: .within(4))
        ]
    }
}
