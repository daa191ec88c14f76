import ListKit
import Testing

struct SelectionTests {
    @Test func modesLimitTheSelectionAndFocusIsSeparate() {
        let list = ListService(rows(1...4))
        list.focusedID = id(4)
        list.select(id(1))
        list.select(id(2))
        list.selectAll()
        #expect(list.selectedIDs == [id(2)] && list.focusedID == id(4))
        list.selectionMode = .multiple
        list.selectedIDs = [id(3), id(1)]
        list.select(id(2))
        #expect(list.selectedTitles == ["1", "2", "3"] && list.selectedID == id(1))
        list.selectionMode = .single
        list.setItems(rows([4, 2]))
        #expect(list.selectedIDs == [id(2)] && list.focusedID == id(4))
        list.selectionMode = .none
        #expect(!list.select(id(4)) && list.selectedID == nil)
    }

    @Test func hiddenRowsStaySelectedAndRemovedOnesDoNot() {
        let tree = ListService(files, children: \.children, options: ListOptions(selectionMode: .multiple))
        tree.search("readme")
        tree.selectAll()
        tree.search("")
        #expect(tree.selectedTitles == ["src", "app", "readme", "docs", "readme"])
        #expect(tree.snapshot.rows.map(\.descendantSelection) == [.someSelected, .someSelected, .noneSelected])
        tree.removeItems(ids: [tree.file("src"), tree.file("docs/guide")])
        tree.appendItems([files[0]])
        #expect(tree.selectedTitles == ["docs", "readme"] && tree.snapshot.rows[0].descendantSelection == .allSelected)
    }

    @Test func aRangeExtendsFromTheAnchorAndSkipsWhatCannotBeSelected() {
        let list = ListService(
            rows(1...9), options: ListOptions(selectionMode: .multiple, isSelectable: { $0.title != "6" }))
        list.select(id(1))
        list.select(id(5))
        list.selectRange(to: id(8))
        #expect(list.selectedTitles == ["1", "5", "7", "8"])
        list.selectRange(to: id(3))
        #expect(list.selectedTitles == ["1", "3", "4", "5"])
    }

    @Test func focusMovesAndStopsAtTheEnds() {
        let tree = ListService(files, children: \.children, options: ListOptions(startsExpanded: true))
        let moves: [ListFocusMove] = [
            .previous, .next, .first, .previous, .by(3), .parent, .parent, .parent, .last, .by(-4),
        ]
        let titles = moves.map { move in
            tree.send(.moveFocus(move))
            return tree.focusedTitle
        }
        #expect(titles == ["license", "license", "src", "src", "readme", "app", "src", "src", "license", "void"])
    }

    @Test func lostFocusGoesToTheCollapsedAncestorTheNextThePreviousOrTheParent() {
        let tree = ListService(files, children: \.children)
        tree.focusedID = tree.file("src/app/main")
        tree.collapse(tree.file("src"))
        #expect(tree.focusedTitle == "src")
        tree.focusedID = tree.file("src/lib/util")
        var heirs: [String?] = []
        for path in ["src/lib", "src/void", "src/app"] {
            tree.removeItems(ids: [tree.file(path)])
            heirs.append(tree.focusedTitle)
        }
        #expect(heirs == ["void", "app", "src"])
        tree.search("license")
        #expect(tree.focusedTitle == "license")
        tree.removeAllItems()
        #expect(tree.focusedID == nil)
    }

    @Test func drillingGoesInBackAndForward() {
        let tree = ListService(files, children: \.children)
        #expect(!tree.goBack() && !tree.enter(tree.file("license")))
        tree.enter(tree.file("src"))
        tree.enter(tree.file("src/lib"))
        #expect(tree.outline == "util" && tree.snapshot.header.path.map(\.title) == ["src", "lib"])
        tree.goBack()
        #expect(tree.focusedTitle == "lib" && tree.snapshot.header.title == "src")
        tree.goBack()
        #expect(tree.goForward() && tree.goForward() && !tree.goForward() && tree.outline == "util")
        tree.goBack()
        tree.enter(tree.file("src/void"))
        #expect(tree.listState == .empty && !tree.snapshot.header.canGoForward)
        tree.activeID = tree.file("docs/readme")
        #expect(tree.outline == "guide readme" && tree.focusedTitle == "readme")
        tree.removeItems(ids: [tree.file("docs")])
        #expect(tree.outline == "src license" && !tree.snapshot.header.canGoBack)
    }

    @Test func focusIsInheritedFromWhereABatchLeftIt() {
        let list = ListService(rows(0..<6))
        list.focusedID = id(0)
        list.batch { list in
            list.focusedID = id(3)
            list.removeItems(ids: [id(3)])
        }
        #expect(list.focusedTitle == "4")
    }

    @Test func focusStaysInTheLevelThatItsRowLeaves() throws {
        let list = ListService(files, children: \.children)
        list.enter(list.file("docs"))
        try list.moveItem(list.file("docs/guide"), to: nil)
        #expect(list.focusedTitle == "readme")
    }

    @Test func narrowingTheModeKeepsOneRow() {
        let list = ListService(rows(0..<4), options: ListOptions(selectionMode: .multiple))
        list.selectedIDs = [id(1), id(2)]
        list.selectionMode = .single
        #expect(list.snapshot.selectedCount == 1)
    }

    @Test func assigningAnUnselectableRowChangesNothing() {
        let list = ListService(rows(0..<2), options: ListOptions(isSelectable: { $0.title == "0" }))
        list.selectedID = id(0)
        list.selectedID = id(1)
        #expect(list.selectedTitles == ["0"])
    }
}
