import ListKit
import Testing

private struct Todo: ListItem {
    let id: Int
    let title: String
    var isDone = false
    var parent: Int?
}

private struct Link: ListItem {
    let id: String
    var title: String { id }
}

private let schema = ListSchema<Todo>([
    .field("id", \.id), .field("title", \.title, [.searched]), .field("done", \.isDone),
])

/// A filter of the host's and the conditions of a query do the same.
@Suite struct FilterTests {
    fileprivate let list = ListService(
        [
            Todo(id: 1, title: "Trip"), Todo(id: 2, title: "Tickets", isDone: true, parent: 1),
            Todo(id: 3, title: "Move", isDone: true), Todo(id: 4, title: "Keys", parent: 3),
            Todo(id: 5, title: "Tax", isDone: true),
        ], parentID: \.parent, options: ListOptions(selectionMode: .multiple))

    var shown: String { list.snapshot.rows.map(\.title).joined(separator: " ") }

    func hideDone(byQuery: Bool) async {
        if byQuery {
            await list.load(schema.all.filter(\.isDone, in: [false]))
        } else {
            list.filter(Todo.self) { !$0.isDone }
        }
    }

    @Test(arguments: [false, true]) func itHidesWhatFailsKeepsAParentForItsChildAndOpensNothing(byQuery: Bool) async {
        await hideDone(byQuery: byQuery)
        #expect(shown == "Trip Move")
        list.expandAll()
        #expect(shown == "Trip Move Keys")
        #expect(list.snapshot.matchCount == 2)
        list.updateItem(ListID(Todo.self, 4)) { (todo: inout Todo) in todo.isDone = true }
        #expect(shown == "Trip")
        list.clearFilter()
        await list.load(schema.all)
        #expect(shown == "Trip Tickets Move Keys Tax")
    }

    @Test(arguments: [false, true]) func rowsOfOtherTypesStayButKeepNoParent(byQuery: Bool) async throws {
        list.append(Link(id: "Today"))
        try list.appendItems([Link(id: "Map")], to: ListID(Todo.self, 1))
        try list.appendItems([Link(id: "Manual")], to: ListID(Todo.self, 5))
        list.expandAll()
        await hideDone(byQuery: byQuery)
        #expect(shown == "Trip Map Move Keys Today")
        list.search("ma")
        #expect(shown == "Trip Map")
        list.selectMatches()
        #expect(list.snapshot.selectedRows.map(\.title) == ["Map"])
    }

    @Test func aSearchOpensTheWayToItsMatches() async {
        list.search(Todo.self) { $0.id == 2 }
        #expect(shown == "Trip Tickets")
        list.search("")
        #expect(shown == "Trip Move Tax")
        await list.load(schema.all.matching("keys"))
        #expect(shown == "Move Keys")
    }

    @Test func aSectionGoesWithItsLastRowAndAnEmptyListSaysWhy() {
        let todos = [Todo(id: 1, title: "A"), Todo(id: 2, title: "B", isDone: true)]
        let sections = ListService(todos, sectionedBy: { "#" + $0.title })
        sections.filter(Todo.self) { !$0.isDone }
        #expect(sections.snapshot.rows.map(\.title) == ["#A", "A"])
        sections.setItems([todos[1]])
        #expect(sections.snapshot.emptyReason == .noMatches)
        sections.append(Todo(id: 3, title: "B"))
        #expect(sections.snapshot.rows.map(\.title) == ["#B", "B"])
    }
}
