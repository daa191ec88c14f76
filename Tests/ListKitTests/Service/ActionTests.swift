import Foundation
import ListKit
import Testing

struct ActionTests {
    @Test func activatingOpeningAndShowingDetailAreThreeThings() throws {
        let tree = ListService(files, children: \.children)
        let docs = tree.file("docs")
        let activations = tree.activations.map(\.title).record()
        func facts() -> [Bool?] {
            [
                tree.snapshot[docs]?.expansion == .open, tree.snapshot[docs]?.showsDetail,
                tree.snapshot[docs]?.isSelected,
            ]
        }
        tree.send(.activate(docs))
        #expect(facts() == [false, false, false])
        tree.send(.toggleDetail(docs))
        #expect(facts() == [false, true, false])
        tree.send(.toggle(docs))
        #expect(facts() == [true, true, false])
        tree.send(.setEditing(true))
        tree.send(.activate(docs))
        #expect(facts() == [true, true, true] && activations.values == ["docs"])
    }

    @Test func deletesAndMovesNeedLeaveAndAreObserved() {
        #expect(ListService(rows(1...3)).send(.delete(id(1)))?.kind == .refused)
        let list = ListService(
            rows(1...4), options: ListOptions(canDelete: { $0.title != "1" }, canMove: { $0.title != "1" }))
        let deleted = list.deletions.map(\.title).record()
        let moved = list.moves.map(\.position).record()
        let actions: [ListAction] = [
            .delete(id(1)), .delete(id(2)), .move(id(1), after: id(3)), .move(id(4), before: id(1)),
            .move(id(4), to: id(3)),
            .sortByTitle, .move(id(3), after: id(4)), .clearSort,
        ]
        #expect(actions.map { list.send($0)?.kind } == [.refused, nil, .refused, nil, .refused, nil, .refused, nil])
        #expect(list.titles == ["4", "1", "3"] && deleted.values == ["2"] && moved.values == [0])
    }

    @Test func eachActionDoesWhatItsEditDoes() {
        let pair = [0, 1].map { _ in
            ListService(files, children: \.children, options: ListOptions(selectionMode: .multiple))
        }
        let src = id("src")
        let app = id("app")
        let main = id("main")
        let steps: [(ListAction, (ListService) -> Void)] = [
            (.expand(src), { $0.expand(src) }), (.expandAll(), { $0.expandAll() }),
            (.collapse(app), { $0.collapse(app) }),
            (.collapseAll(src), { $0.collapseAll(src) }), (.reveal(main), { $0.reveal(main) }),
            (.expand(toDepth: 1), { $0.expand(toDepth: 1) }), (.focus(app), { $0.focusedID = app }),
            (.expandSiblings(), { $0.expandAll(src) }), (.select(), { $0.select(app) }),
            (.selectRange(to: src), { $0.selectRange(to: src) }), (.deselect(app), { $0.deselect(app) }),
            (.toggleSelection(main), { $0.toggleSelection(main) }), (.selectAll, { $0.selectAll() }),
            (.deselectAll, { $0.deselectAll() }), (.enter(), { $0.enter(app) }), (.goBack, { $0.goBack() }),
            (.goForward, { $0.goForward() }), (.setActive(src), { $0.activeID = src }),
            (.sortByTitle, { $0.sortByTitle() }),
        ]
        for (action, edit) in steps {
            let before = pair[0].snapshot
            #expect(pair[0].send(action) == nil)
            edit(pair[1])
            #expect(
                pair[0].snapshot.rows.map(DrawnRow.init) == pair[1].snapshot.rows.map(DrawnRow.init), "\(action.kind)")
            #expect(pair[0].snapshot.changes(since: before) != [], "\(action.kind)")
        }
    }

    @Test func aBadActionSaysWhyAndChangesNothing() {
        let list = ListService(rows(1...3))
        let updates = list.updates.dropFirst().record()
        let actions = [
            ListAction(.select, key: "Row:9"), .select(id(9)), ListAction(.search), ListAction(.moveFocus),
            ListAction(ListAction.Kind(rawValue: "explode")),
        ]
        #expect(
            actions.map { list.send($0)?.kind } == [
                .unknownKey, .unknownID, .invalidAction, .invalidAction, .invalidAction,
            ])
        #expect(updates.values.isEmpty)
    }

    @Test func anActionCrossesAWireByKey() throws {
        let list = ListService(rows(1...3))
        list.send(try JSONDecoder().decode(ListAction.self, from: JSONEncoder().encode(ListAction.select(id(2)))))
        #expect(list.selectedID == id(2))
        let tree = ListService(files, children: \.children)
        #expect(errorKind { _ = try JSONEncoder().encode(ListAction.toggle(tree.file("src"))) } == .invalidAction)
    }
}
