import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct UndoTests {
    @Test func anEditThatIsUndoneInTimeIsNeverSentAndItsRowIsStillSelected() async throws {
        let desk = try Desk()
        let list = await desk.list()
        list.select(id(2))
        let delete = try desk.outbox.add(.delete(2), after: .seconds(4))
        try desk.outbox.add(.delete(3))
        await desk.clock.advance(by: .seconds(3))
        try await desk.server.expectNoRequest()
        #expect(delete.undo())
        #expect(!delete.undo())
        #expect(list.of(Job.self).selected.map(\.id) == [2])
        #expect(try await desk.server.nextRequest().mutation == .delete(3))
    }

    @Test func undoDropsAnUnsentEditEvenIfItHasAnInverse() async throws {
        let desk = try Desk()
        try desk.outbox.add(.finish(1, true), after: .seconds(4))
        #expect(try desk.outbox.undo())
        #expect(desk.waiting.isEmpty)
        await desk.clock.advance(by: .seconds(60))
        try await desk.server.expectNoRequest()
    }

    @Test func afterAResetThereIsNothingToUndoOrRedo() async throws {
        let desk = try Desk()
        try desk.outbox.add(.finish(1, true))
        try await desk.server.nextRequest().accept()
        try desk.outbox.add(.delete(2), after: .seconds(4))
        try desk.outbox.undo()
        #expect(desk.outbox.canUndo && desk.outbox.canRedo)
        try desk.outbox.reset()
        #expect(try [desk.outbox.undo(), desk.outbox.redo()] == [false, false])
        #expect(desk.waiting.isEmpty)
    }

    @Test func anEditThatHasBeenTriedCannotBeKeptFromTheServer() async throws {
        let desk = try Desk()
        let delete = try desk.outbox.add(.delete(2))
        try await desk.server.nextRequest().loseReply()
        #expect(!delete.undo())
        #expect(!desk.outbox.canUndo)
        #expect(try !desk.outbox.undo())
        #expect(desk.waiting == [.delete(2)])
    }

    @Test func theFirstEditOfAFileMayHaveBeenSent() async throws {
        let desk = try Desk(isOnDisk: true)
        for number in 1...2 { try desk.outbox.add(.delete(number), after: .seconds(4)) }
        try desk.restart()
        #expect(desk.outbox.waiting.map { $0.undo() } == [false, true])
    }

    @Test func undoAndRedoGoBackAndForthThroughSentAndUnsentEdits() async throws {
        let desk = try Desk()
        try desk.outbox.add(.finish(1, true))
        try await desk.server.nextRequest().accept()
        try desk.outbox.add(.delete(2), after: .seconds(4))
        #expect(try [desk.outbox.undo(), desk.outbox.undo(), desk.outbox.undo()] == [true, true, false])
        #expect(desk.waiting == [.finish(1, false)])
        #expect(try [desk.outbox.redo(), desk.outbox.redo(), desk.outbox.redo()] == [true, true, false])
        #expect(desk.waiting == [.finish(1, false), .finish(1, true), .delete(2)])
        #expect(desk.outbox.waiting.last?.status == .delayed)

        try desk.outbox.undo()
        try desk.outbox.add(.delete(3))
        #expect(!desk.outbox.canRedo)
    }

    @Test func undoDoesNotSkipAnEditThatCannotBeUndone() async throws {
        let desk = try Desk()
        for edit in [JobEdit.finish(1, true), .delete(2)] {
            try desk.outbox.add(edit)
            try await desk.server.nextRequest().accept()
        }
        #expect(try !desk.outbox.undo())
    }

    @Test(arguments: [false, true]) func theInverseOfARefusedEditIsNotSent(restarts: Bool) async throws {
        let desk = try Desk(isOnDisk: true)
        try desk.outbox.add(.finish(1, true))
        try await desk.server.nextRequest().fail()
        try desk.outbox.undo()
        if restarts { try desk.restart() } else { desk.outbox.retry() }
        try await desk.server.nextRequest().refuse()
        #expect(desk.waiting.isEmpty)
        #expect(!desk.outbox.canRedo)
    }
}
