import ListKitTesting
import Testing

@testable import ListKit

struct WholeTreeTests {
    let docs = File("docs", [File("api", [File("index")]), File("empty", []), File("guide")])

    @Test func aModelIsReadBackWithItsChildrenAsTheyNowAre() throws {
        let tree = ListService([docs], children: \.children, options: ListOptions(selectionMode: .multiple))
        let files = tree.of(File.self)
        tree.select(ListID(File.self, "docs"))
        #expect(files["docs"] == docs)
        #expect(files.visible == [docs])
        #expect(files.selected == [docs])
        #expect(Array(files.all.prefix(2)) == [docs, File("api", [File("index")])])
        files.remove("index")
        try tree.appendItems([File("new")], to: ListID(File.self, "empty"))
        #expect(files["docs"] == File("docs", [File("api", []), File("empty", [File("new")]), File("guide")]))
    }

    func depths(_ list: ListService) -> [[Int]] {
        list.snapshot.depthFirst().compactMap { row in row.item.as(Linked.self).map { [$0.id, row.depth] } }
    }

    @Test func rowsMoveUnderAParentThatComesLater() {
        let list = ListService([Linked(id: 4, parent: 2), Linked(id: 1)], parentID: \.parent)
        list.appendItems([Linked(id: 3, parent: 2), Linked(id: 5, parent: 2)])
        list.updateItems([Linked(id: 1, parent: 2), Linked(id: 5)])
        list.appendItems([Linked(id: 2)])
        #expect(depths(list) == [[5, 0], [2, 0], [4, 1], [3, 1], [1, 1]])
    }

    @Test func aRowThatTakesTheParentsIDAdoptsThem() {
        let list = ListService([Linked(id: 1), Linked(id: 5, parent: 2)], parentID: \.parent)
        list.replaceItem(ListID(Linked.self, 1), with: Linked(id: 2))
        #expect(depths(list) == [[2, 0], [5, 1]])
    }

    @Test(arguments: [nil, [File("a"), File("c", [File("d")])]])
    func aDraftWithChildrenBecomesTheSavedModel(children: [File]?) async throws {
        let files = ListService([File("top")], children: \.children).of(File.self)
        try await files.insert(File("draft", [File("a"), File("b")])) {
            children.map { File("saved", $0) } ?? File("saved")
        }
        #expect(files.visible == [File("top"), File("saved", children ?? [File("a"), File("b")])])
    }

    @Test func aSavedDraftGoesToTheParentThatItNames() async throws {
        let list = ListService([Linked(id: 1), Linked(id: 2)], parentID: \.parent)
        try await list.of(Linked.self).insert(Linked(id: -1, parent: 1)) { Linked(id: 3, parent: 2) }
        #expect(depths(list) == [[1, 0], [2, 0], [3, 1]])
    }

    @Test func aLateParentThatWouldFormACycleIsReported() {
        let list = ListService([Linked(id: 1, parent: 2)], parentID: \.parent)
        let diagnostics = list.diagnostics.record()
        list.appendItems([Linked(id: 2, parent: 1)])
        #expect(depths(list) == [[1, 0], [2, 1]])
        #expect(diagnostics.values.map(\.kind) == [.cycle])
    }

    @Test func aRowWaitsAgainIfItsPendingParentFails() async {
        let list = ListService([Linked(id: 1, parent: 2)], parentID: \.parent)
        try? await list.optimistically {
            $0.append(Linked(id: 2))
        } confirm: {
            #expect(depths(list) == [[2, 0], [1, 1]])
            throw SimulatedError()
        }
        #expect(depths(list) == [[1, 0]])
        list.append(Linked(id: 2))
        #expect(depths(list) == [[2, 0], [1, 1]])
    }
}
