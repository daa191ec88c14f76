import Foundation
import ListKit
import Testing

struct KeyTests {
    enum Elsewhere {
        struct Row: Identifiable, Sendable { let id: [Int] }
    }

    @Test func aKeyIsTheKindAndTheIDUnlessTheHostNamesThem() {
        let named = ListOptions().describing(
            Elsewhere.Row.self, kind: "pair", key: { $0.id.map(String.init).joined(separator: "-") })
        let list = ListService([Row(7)], options: named)
        let reports = list.diagnostics.record()
        list.append(Elsewhere.Row(id: [1, 2]))
        #expect(list.snapshot.rows.keys == ["Row:7", "pair:1-2"] && reports.values.isEmpty)
        #expect(list.snapshot[key: "pair:1-2"]?.index == 1 && list.snapshot[key: "Row:8"] == nil)
    }

    @Test func twoTypesWithOneNameAreReported() {
        let list = ListService([Row(7)])
        let reports = list.diagnostics.record()
        list.append(Elsewhere.Row(id: [1]))
        #expect(reports.values.map(\.kind) == [.kindClash])
    }

    @Test func keysFindTheirRowsThroughEditsAndInOldSnapshots() throws {
        let tree = ListService(files, children: \.children, options: ListOptions(startsExpanded: true))
        var snapshots = [tree.snapshot]
        func check() {
            snapshots.append(tree.snapshot)
            for snapshot in snapshots + [tree.snapshot] {
                #expect(
                    snapshot.rows.keys == snapshot.rows.map(\.key)
                        && snapshot.rows.dropFirst(1).keys == snapshot.rows.dropFirst(1).map(\.key))
                #expect(snapshot.rows.keys.map { snapshot[key: $0]?.id } == snapshot.rows.map(\.id))
            }
        }
        let oldKey = try #require(tree.snapshot[tree.file("src/app/main")]).key
        check()
        try tree.appendItems([File("new")], to: tree.file("docs"))
        check()
        try tree.moveItem(tree.file("src/app"), to: tree.file("docs"))
        check()
        tree.enter(tree.file("docs"))
        check()
        #expect(tree.snapshot[key: oldKey] == nil && oldKey.count == 32)
    }

    private func browsed(_ tree: ListService) -> ListService {
        tree.expand(tree.file("src/app"))
        tree.expand(tree.file("docs"))
        tree.toggleDetail(tree.file("src/lib"))
        tree.select(tree.file("docs/readme"))
        tree.enter(tree.file("src"))
        tree.focusedID = tree.file("src/app/readme")
        return tree
    }

    private func look(_ tree: ListService) -> [String?] {
        [
            tree.outline, tree.focusedTitle, tree.snapshot.selectedRows.first?.key,
            tree.snapshot.rows.first(where: \.showsDetail)?.title,
        ]
    }

    @Test func aSavedViewComesBackInAnotherService() throws {
        let first = browsed(ListService(files, children: \.children))
        let state = try JSONDecoder().decode(ListViewState.self, from: JSONEncoder().encode(first.snapshot.viewState))
        let second = ListService(files, children: \.children)
        second.expandAll()
        second.restore(state)
        #expect(look(second) == look(first) && second.outline == "app .main .readme lib void")
        #expect(second.snapshot.viewState == state && second.snapshot.brokenInvariants == [])
        first.search("util")
        second.restore(first.snapshot.viewState)
        #expect(second.outline == "lib .util")
    }

    @Test func aSavedViewComesBackIntoALazyTreeAndLosesNothingMeanwhile() async {
        let first = browsed(ListService(files, children: \.children))
        let asked = Locked([String]())
        let isFolder: @Sendable (File) -> Bool = { $0.children != nil }
        let source = ListSource.children(where: isFolder) { parent in
            asked.withLock { $0.append(parent?.title ?? "top") }
            return parent?.children ?? files
        }
        let lazy = ListService(source: source, options: ListOptions(identity: .path))
        lazy.restore(first.snapshot.viewState)
        #expect(lazy.snapshot.viewState == first.snapshot.viewState)
        await lazy.refresh()
        await lazy.settled()
        #expect(look(lazy) == look(first))
        #expect(asked.withLock { $0.sorted() } == ["app", "docs", "src", "top"])
    }

    @Test func aBatchThatThrowsLeavesNoStaleKeys() {
        let list = ListService(rows([1]))
        _ = try? list.batch { list in
            list.appendItems(rows([2]))
            _ = list.snapshot[key: "Row:2"]
            throw Boom()
        }
        list.appendItems(rows([3]))
        #expect(list.snapshot[key: "Row:3"] != nil)
        list.appendItems(rows([4]))
        #expect(list.snapshot[key: "Row:3"] != nil)
    }

    @Test func aKeyFollowsTheModelThatItIsReadFrom() {
        let list = ListService([Row(1, "a")], options: ListOptions().describing(Row.self, key: { $0.title }))
        _ = list.snapshot[key: "Row:a"]
        list.updateItems([Row(1, "b")])
        #expect(list.snapshot[key: list.snapshot.rows[0].key] != nil)
    }

    @Test func aDrillIntoAMatchIsRestoredWithItsRows() {
        let list = ListService(files, children: \.children)
        list.search("docs")
        list.enter(list.file("docs"))
        let other = ListService(files, children: \.children)
        other.restore(list.snapshot.viewState)
        #expect(other.titles == list.titles)
    }
}
