import Foundation
import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(5))) struct DraftTests {
    struct Note: Identifiable, Codable, Equatable {
        let id: String
        var text = ""
        var parent: String?
    }

    struct Write: ListMutation, Equatable {
        let notes: [Note]

        func apply(to edits: inout ListEdits<Note>) { for note in notes { edits.insert(note) } }
    }

    @Test(arguments: [false, true]) func laterEditsReachTheServerWithTheSavedID(restarts: Bool) async throws {
        let desk = try Desk(isOnDisk: true)
        for edit in [
            JobEdit.add(Job(id: -1)), .delete(-12), .place(-1, column: "-1", rank: -1), .place(2, column: "", rank: -1),
        ] {
            try desk.outbox.add(edit)
        }
        try await desk.server.nextRequest().accept(Job(id: 70))
        if restarts { try desk.restart() }
        #expect(desk.waiting == [.delete(-12), .place(70, column: "-1", rank: -1), .place(2, column: "", rank: -1)])
    }

    @Test func aDraftKeepsItsSelectionAndItsLaterEditsUnderItsNewID() async throws {
        let desk = try Desk()
        let list = await desk.list()
        try desk.outbox.add(.add(Job(id: -1, rank: 15)))
        try desk.outbox.add(.edit(Job(id: -1, rank: 15, isDone: true)))
        list.select(id(-1))
        desk.table.upsert(Job(id: 70, rank: 15))
        let request = try await desk.server.nextRequest()
        #expect(list.marks == ["1", "-1✓…", "2", "3"])
        try await request.accept(Job(id: 70, rank: 15))
        #expect(list.marks == ["1", "70✓…", "2", "3"])
        #expect(list.of(Job.self).selected.map(\.id) == [70])
        #expect(await desk.list().marks == list.marks)
    }

    @Test func anEditOrAnUndoThatComesAfterTheSaveGetsTheIDToo() async throws {
        let desk = try Desk()
        try desk.outbox.add(.add(Job(id: -1)))
        try await desk.server.nextRequest().accept(Job(id: 70))
        try desk.outbox.undo()
        try desk.outbox.add(.finish(-1, true))
        #expect(desk.waiting == [.delete(70), .finish(70, true)])
    }

    @Test func aDraftThatIsUndoneAndRedoneOnItsWayStaysInTheList() async throws {
        let desk = try Desk(jobs([1]))
        let list = await desk.list()
        try desk.outbox.add(.add(Job(id: -1, rank: 5)))
        let request = try await desk.server.nextRequest()
        try desk.outbox.undo()
        try desk.outbox.redo()
        try await request.accept(Job(id: 70, rank: 5))
        #expect(desk.waiting == [.delete(70), .add(Job(id: 70, rank: 5))])
        #expect(list.marks == ["70…", "1"])
    }

    @Test func aDraftIDCanBeUsedAgain() async throws {
        let desk = try Desk()
        for edit in [JobEdit.add(Job(id: -1)), .finish(-1, true), .add(Job(id: -1, rank: 2)), .finish(-1, false)] {
            try desk.outbox.add(edit)
        }
        try await desk.server.nextRequest().accept(Job(id: 70))
        try desk.outbox.add(.delete(-1))
        #expect(desk.waiting == [.finish(70, true), .add(Job(id: -1, rank: 2)), .finish(-1, false), .delete(-1)])
    }

    @Test func anIDOfTextIsReplacedWhereverItIsAWholeValue() async throws {
        let (clock, server) = (ManualClock(), ScriptedServer<Write>())
        let outbox = try ListOutbox(ListFeed<Note>(), clock: clock, send: server.send)
        try outbox.add(Write(notes: [Note(id: "a/1"), Note(id: "b")]))
        try outbox.add(
            Write(notes: [Note(id: "c", text: "see \"a/1", parent: "a/1"), Note(id: "d", text: "b.", parent: "b")]))
        try await server.nextRequest().accept(Note(id: "7"), Note(id: "8"))
        let notes = [Note(id: "c", text: "see \"a/1", parent: "7"), Note(id: "d", text: "b.", parent: "8")]
        #expect(try await server.nextRequest().edit.notes == notes)
    }

    @Test func aDraftThatGetsNoReplyGivesWayToTheSourcesRow() async throws {
        let desk = try Desk()
        let list = await desk.list()
        try desk.outbox.add(.add(Job(id: -1, rank: 15)))
        desk.table.upsert(Job(id: 70, rank: 15))
        try await desk.server.nextRequest().accept()
        #expect(list.marks == ["1", "70", "2", "3"])
    }
}
