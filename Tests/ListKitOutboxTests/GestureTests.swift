import Foundation
import ListKitTesting
import Testing

@MainActor @Suite(.timeLimit(.minutes(20))) struct GestureTests {
    let columns = ["open", "doing", "done"]

    func board(_ desk: Desk) async -> ObservableList {
        let options = ListOptions()
            .onMove(desk.outbox) {
                .place($0.item.id, column: $0.section() ?? $0.item.column, rank: $0.rank(by: \.rank))
            }
            .onDelete(desk.outbox, after: .seconds(4)) { $0.isDone ? nil : .delete($0.id) }
        return ObservableList(
            await desk.list(desk.table.source.sectioned(by: \Job.column, sections: columns), options: options))
    }

    @Test func aDragBecomesAnEditWithARankBetweenItsNeighbours() async throws {
        let desk = try Desk(jobs(1...4))
        let (board, other) = (await board(desk), await desk.list())
        #expect(board.move(fromOffsets: [0, 1], toOffset: 3, in: board.sections[0]) == nil)
        #expect(desk.waiting == [.place(1, column: "open", rank: 35), .place(2, column: "open", rank: 37.5)])
        #expect(board.service.marks == ["open", "3", "1…", "2…", "4", "doing", "done"])
        #expect(other.marks == ["3", "1…", "2…", "4"])
    }

    @Test func aDropWhereTheRowStandsAddsNothing() async throws {
        let desk = try Desk()
        #expect(await board(desk).send(.move(id(1), before: id(2))) == nil)
        #expect(desk.waiting.isEmpty)
    }

    @Test func aCardGoesToAnEmptyColumnAndTheColumnsStayAsDeclared() async throws {
        let desk = try Desk(jobs([1]))
        let board = await board(desk)
        #expect(board.send(.move(id(1), to: header("done"))) == nil)
        #expect(board.service.marks == ["open", "doing", "done", "1…"])
        #expect(board.move(fromOffsets: [3], toOffset: 2) == nil)
        #expect(board.service.marks == ["open", "doing", "1…", "done"])
        for _ in 1...2 { try await desk.server.nextRequest().accept() }
        desk.table.upsert(Job(id: 2, column: "other"))
        await board.service.settled()
        #expect(board.service.marks == ["open", "doing", "1", "done", "other", "2"])
    }

    @Test func aDragThatTheOrderWouldUndoIsRefusedAndAddsNothing() async throws {
        let desk = try Desk()
        let board = await board(desk)
        await board.load(Job.schema.all.sorted(by: \.id))
        #expect(board.send(.move(id(1), after: id(3)))?.kind == .refused)
        let options = ListOptions().onMove(desk.outbox) { .place($0.item.id, column: "open", rank: 99) }
        let unordered = await desk.list(ListSource.all { jobs(1...3) }.following(desk.table.feed), options: options)
        #expect(unordered.send(.move(id(1), after: id(3)))?.kind == .refused)
        #expect(desk.waiting.isEmpty)
    }

    @Test func aSwipeBecomesAnEditThatCanBeUndoneOrIsRefusedWhole() async throws {
        let desk = try Desk(jobs(1...2) + [Job(id: 3, rank: 30, isDone: true)])
        let board = await board(desk)
        #expect(board.delete(atOffsets: [1, 2], in: board.sections[0])?.kind == .refused)
        #expect(board.delete(atOffsets: [0], in: board.sections[0]) == nil)
        #expect(board.of(Job.self).visible.map(\.id) == [2, 3])
        try desk.outbox.undo()
        #expect(board.of(Job.self).visible.map(\.id) == [1, 2, 3])
    }

    @Test func anEditThatTheOutboxCannotTakeIsAnError() async throws {
        let desk = try Desk()
        let options = ListOptions().onDelete(desk.outbox) { .place($0.id, column: "", rank: .nan) }
        #expect(await desk.list(options: options).send(.delete(id(1)))?.kind == .refused)
    }

    @Test func aListThatDoesNotFollowTheOutboxsFeedRefuses() async throws {
        let desk = try Desk()
        let list = ListService(jobs(1...2), options: ListOptions().onDelete(desk.outbox) { .delete($0.id) })
        #expect(list.send(.delete(id(1)))?.kind == .refused)
        #expect(desk.waiting.isEmpty)
    }

    @Test func aListThatFollowsAnotherFeedRefusesADrag() async throws {
        let (desk, other) = (try Desk(), try Desk())
        let options = ListOptions().onMove(desk.outbox) {
            .place($0.item.id, column: "open", rank: $0.rank(by: \.rank))
        }
        #expect(await other.list(options: options).send(.move(id(1), after: id(3)))?.kind == .refused)
        #expect(desk.waiting.isEmpty)
    }

    @Test func aListDoesNotKeepItsOutboxOpen() async throws {
        let desk = try Desk(isOnDisk: true)
        let board = await board(desk)
        try desk.restart()
        #expect(board.send(.delete(id(1)))?.description.contains("The outbox has been dropped") == true)
    }

    @Test func withNoHandlerADragThatTheModelContradictsIsRefused() async throws {
        let options = ListOptions(canMove: { _ in true })
        let live = try await Desk().list(options: options)
        let board = ListService(
            [Job(id: 1), Job(id: 2), Job(id: 3, column: "done")], sectionedBy: \.column, options: options)
        let tree = ListService(jobs(1...3), parentID: { $0.id == 3 ? 2 : nil }, options: options)
        for list in [live, board, tree] { #expect(list.send(.move(id(1), after: id(3)))?.kind == .refused) }
        #expect(board.send(.move(id(1), after: id(2))) == nil)
        #expect(board.marks == ["open", "2", "1", "done", "3"])
    }

    @Test(arguments: [false, true]) func aListsOwnHandlerChangesTheModelAndPublishesTheMove(isSorted: Bool) {
        let options = ListOptions().onMove { (job: inout Job, move) in
            (job.column, job.rank) = (move.section() ?? job.column, move.rank(by: \.rank))
        }
        let board = ListService(jobs(1...3), sectionedBy: \.column, sections: columns, options: options)
        if isSorted { board.sort(by: \Job.rank) }
        let moves = board.moves.compactMap { $0.item.as(Job.self) }.record()
        board.send(.move(id(1), to: header("done")))
        board.send(.move(id(3), before: id(1)))
        board.send(.move(id(3), after: id(1)))
        #expect(board.marks == ["open", "2", "doing", "done", "1", "3"])
        #expect(
            moves.values.map { "\($0.id) \($0.column) \($0.rank)" } == ["1 done 10.0", "3 done 9.0", "3 done 11.0"])
    }

    @Test func declaredSectionsOutliveTheirRows() async throws {
        let board = ListService(jobs([1]), sectionedBy: \.column, sections: columns)
        let faults = board.diagnostics.record()
        board.append(Job(id: 2, column: "done"))
        board.removeItems(ids: [id(1)])
        _ = try? await board.of(Job.self).insert(Job(id: 3, column: "doing")) { throw SimulatedError() }
        #expect(board.marks == ["open", "doing", "done", "2"])
        board.setItems([Job]())
        #expect(board.snapshot.sections.map(\.title) == columns)
        #expect(faults.values.isEmpty)
    }
}
