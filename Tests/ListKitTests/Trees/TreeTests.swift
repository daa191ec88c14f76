import ListKit
import Testing

struct TreeTests {
    @Test func nilChildrenMakeALeafAndNoChildrenAnEmptyParent() {
        let tree = ListService(files, children: \.children)
        #expect(!tree.expand(tree.file("license")) && tree.expand(tree.file("src/void")))
        #expect(
            ["license", "src/void", "src"].map { tree.snapshot[tree.file($0)]?.expansion } == [.leaf, .open, .closed])
    }

    @Test func namesThatRepeatAreAllShownAndEachCanBeAddressed() {
        let tree = ListService(files, children: \.children, options: ListOptions(startsExpanded: true))
        #expect(tree.outline == "src .app ..main ..readme .lib ..util .void docs .guide .readme license")
        let reports = tree.diagnostics.record()
        #expect(tree.removeItems(ids: [id("readme")]) == 0)
        #expect(reports.values.map(\.kind) == [.ambiguousID])
        tree.removeItems(ids: [tree.file("docs/readme")])
        #expect(tree.snapshot[id("readme")]?.parent?.title == "app")
    }

    @Test func aMovedNodeKeepsItsIDExpansionAndSelection() throws {
        let tree = ListService(files, children: \.children)
        let app = tree.file("src/app")
        let readme = tree.file("src/app/readme")
        tree.expand(app)
        tree.select(readme)
        try tree.moveItem(app, to: nil, at: 0)
        #expect(tree.outline == "app .main .readme src docs license")
        #expect(tree.selectedID == readme && tree.file("app") == app)
    }

    @Test func impossibleMovesThrowAndChangeNothing() {
        let tree = ListService(files, children: \.children)
        let updates = tree.updates.dropFirst().record()
        #expect(errorKind { try tree.moveItem(tree.file("src"), to: tree.file("src/app")) } == .cycle)
        #expect(errorKind { try tree.moveItem(tree.file("src"), to: tree.file("src")) } == .cycle)
        #expect(errorKind { try tree.moveItem(tree.file("docs/readme"), to: tree.file("src/app")) } == .repeatedID)
        #expect(errorKind { try tree.moveItem(tree.file("docs"), to: id("nowhere")) } == .unknownID)
        #expect(updates.values.isEmpty)
    }

    @Test func orphansAndCyclesAreKeptAndReportedByID() {
        let parents = [(5, 1), (1, nil), (2, 3), (3, 2), (4, 99), (6, 6), (7, 3)] as [(Int, Int?)]
        let tree = ListService(parents.map(Linked.init), parentID: \.parent, options: ListOptions(startsExpanded: true))
        #expect(tree.outline == "n1 .n5 n2 .n3 ..n7 n4 n6")
        #expect(tree.initialDiagnostics.map(\.kind) == [.cycle, .cycle, .orphan])
        #expect(tree.initialDiagnostics.map { $0.ids.map { $0.as(Int.self) } } == [[2, 3], [6], [4]])
    }

    @Test func laterRowsFindTheirParentsAndFollowANewOne() {
        let tree = ListService(
            [Linked(id: 1), Linked(id: 2)], parentID: \.parent, options: ListOptions(startsExpanded: true))
        tree.appendItems([Linked(id: 4, parent: 3), Linked(id: 3, parent: 2), Linked(id: 5), Linked(id: 6, parent: 1)])
        #expect(tree.outline == "n1 .n6 n2 .n3 ..n4 n5")
        tree.updateItems([Linked(id: 3, parent: 5)])
        #expect(tree.outline == "n1 .n6 n2 n5 .n3 ..n4" && tree.snapshot.brokenInvariants == [])
    }

    @Test func collapsingRemembersAndRemovingForgets() {
        let tree = ListService(files, children: \.children)
        tree.reveal(tree.file("src/lib/util"))
        tree.collapse(tree.file("src"))
        tree.expand(tree.file("src"))
        #expect(tree.outline == "src .app .lib ..util .void docs license")
        tree.removeItems(ids: [tree.file("src")])
        #expect(tree.snapshot[id("util")] == nil)
        tree.appendItems([files[0]])
        tree.expand(tree.file("src"))
        #expect(tree.outline == "docs license src .app .lib .void")
    }

    @Test func anAccordionClosesSiblingsOnly() {
        let tree = ListService(files, children: \.children, options: ListOptions(isAccordion: true))
        for path in ["docs", "src", "src/void", "src/app", "src/lib"] { tree.expand(tree.file(path)) }
        #expect(tree.outline == "src .app .lib ..util .void docs license")
        #expect(tree.snapshot[tree.file("src/void")]?.expansion == .closed)
    }

    @Test func lookUpsAndWalks() throws {
        let tree = ListService(files, children: \.children)
        let row = try #require(tree.snapshot[id("util")])
        #expect(row.ancestors.map(\.title) == ["lib", "src"] && row.depth == 2 && row.index == nil)
        let uncles = row.parent?.parent?.children.map(\.title)
        #expect(uncles == ["app", "lib", "void"])
        #expect(
            tree.snapshot.depthFirst(beneath: id("src")).map(\.title) == [
                "app", "main", "readme", "lib", "util", "void",
            ])
        #expect(
            tree.snapshot.breadthFirst().prefix(6).map(\.title) == ["src", "docs", "license", "app", "lib", "void"])
        #expect(tree.snapshot.breadthFirst().map(\.depth) == [0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2])
        #expect(tree.snapshot.depthFirst(beneath: id("nowhere")).map(\.title) == [])
    }

    @Test func modelsAreStoredWithoutTheirChildrenWhereTheKeyPathAllows() {
        struct Fixed: Sendable, Equatable {
            let name: String
            let parts: [Fixed]
        }
        #expect(ListService(files, children: \.children).snapshot.rows[0].item.as(File.self) == File("src", []))
        let models = [Fixed(name: "a", parts: [Fixed(name: "b", parts: [])])]
        let tree = ListService(models[...], id: \.name, children: \.parts, title: \.name)
        tree.expandAll()
        #expect(tree.outline == "a .b" && tree.snapshot.rows[1].expansion == .leaf)
        let updates = tree.updates.dropFirst().record()
        tree.setItems(ListTree(models, id: \.name, children: \.parts))
        #expect(updates.values.map(\.changes) == [[.update(0..<1)]])
    }

    @Test func anObjectThatContainsItselfIsReportedAndLeftIntact() {
        // Unchecked: the test sets `children` before it shares the object.
        final class Folder: Identifiable, @unchecked Sendable {
            let id = 1
            var children: [Folder]?
        }
        let folder = Folder()
        folder.children = [folder]
        let tree = ListService([folder], children: \.children)
        #expect(tree.snapshot.itemCount == 2 && tree.initialDiagnostics.map(\.kind) == [.cycle])
        #expect(folder.children?.count == 1)
        folder.children = nil
    }

    @Test func pathsMakeATree() {
        let paths = ["./a//b", "/etc/x", "a/c/", "a/b", "é", "e\u{301}", "../up"]
        let tree = ListService(paths: paths, options: ListOptions(startsExpanded: true))
        let reports = tree.diagnostics.record()
        tree.appendItems(ListTree(paths: ["a::b::deep"], separator: "::"))
        #expect(tree.outline == "a .b ..deep .c / .etc ..x é é .. .up" && reports.values.isEmpty)
        #expect(tree.snapshot[path: ["a", "c"].map { ListID(ListPathPart($0)) }]?.expansion == .open)
    }

    @Test func sectionsTakeTheirRowsAndHideWhenEmpty() {
        let list = ListService(
            [Row(1, "ant"), Row(2, "bee"), Row(3, "ape")], sectionedBy: { String($0.title.prefix(1)) })
        let mirror = RowMirror()
        let reports = list.diagnostics.record()
        let token = list.updates.sink(mirror.apply)
        list.appendItems([Row(4, "cat"), Row(5, "asp")])
        #expect(list.outline == "a .ant .ape .asp b .bee c .cat")
        list.updateItems([Row(2, "cow"), Row(1, "doe")])
        #expect(list.outline == "a .ape .asp c .cat .cow d .doe")
        #expect(!list.select(list.snapshot.rows[0].id) && list.snapshot.rows[0].isSectionHeader)
        list.search("c")
        #expect(list.outline == "c .cat .cow" && list.snapshot.matchCount == 2)
        list.search("")
        list.removeItems { $0.as(Row.self) != nil }
        #expect(list.listState == .empty)
        list.appendItems([Row(6, "bat")])
        #expect(list.outline == "b .bat" && reports.values.isEmpty)
        #expect(mirror.agrees(with: list.snapshot) && list.snapshot.brokenInvariants == [])
        token.cancel()
    }
}
