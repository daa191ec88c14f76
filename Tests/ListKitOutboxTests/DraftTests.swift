import Foundation
import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct DraftTests {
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

    @Test func aDraftIDCanBeUsedAgainOnlyOnceItsDraftHasGone() async throws {
        let desk = try Desk(jobs([1]))
        let list = await desk.list()
        try desk.outbox.add(.add(Job(id: -1)))
        #expect(#expect(throws: ListError.self) { try desk.outbox.add(.add(Job(id: -1))) }?.kind == .repeatedID)
        for edit in [JobEdit.delete(-1), .add(Job(id: -1, rank: 2)), .finish(-1, true)] { try desk.outbox.add(edit) }
        try await desk.server.nextRequest().accept(Job(id: 70))
        #expect(list.marks == ["-1✓…", "1"])
        try desk.outbox.add(.delete(-1))
        #expect(desk.waiting == [.delete(70), .add(Job(id: -1, rank: 2)), .finish(-1, true), .delete(-1)])
    }

    @Test func anInsertWithAnUpdateIsOfOneRowHoweverOftenItIsAdded() async throws {
        struct Save: ListMutation {
            let note: Note

            func apply(to notes: inout ListEdits<Note>) {
                notes.insert(note)
                notes.update(note.id) { $0 = note }
            }
        }
        let (clock, server) = (ManualClock(), ScriptedServer<Save>())
        let outbox = try ListOutbox(ListFeed<Note>(), clock: clock, send: server.send)
        for text in ["a", "ab"] { try outbox.add(Save(note: Note(id: "draft", text: text))) }
        try await server.nextRequest().accept(Note(id: "7", text: "a"))
        #expect(outbox.waiting.map(\.mutation.note) == [Note(id: "7", text: "ab")])
    }

    @Test(arguments: [false, true]) func theEditsOfADraftGoWithIt(isRefused: Bool) async throws {
        let desk = try Desk()
        let done = await desk.list(isDone: true)
        let refusals = desk.outbox.refusals.map(\.failure.message).record()
        let draft = try desk.outbox.add(.add(Job(id: -1)), after: isRefused ? .zero : .seconds(4))
        for edit in [JobEdit.finishSeen(Job(id: -1)), .delete(2)] { try desk.outbox.add(edit) }
        if isRefused { try await desk.server.nextRequest().refuse("Full") } else { draft.undo() }
        #expect(desk.waiting == [.delete(2)])
        #expect(done.marks.isEmpty)
        #expect(refusals.values == (isRefused ? ["Full", "Its draft was refused: Full"] : []))
    }

    @Test func theEditsOfARowThatTheServerHasOutliveItsRefusedInsert() async throws {
        let desk = try Desk()
        let list = await desk.list()
        for edit in [JobEdit.add(Job(id: 2)), .finish(2, true)] { try desk.outbox.add(edit) }
        try await desk.server.nextRequest().refuse()
        #expect(list.marks == ["1", "2✓…", "3"])
    }

    @Test func anIDOfTextIsReplacedWhereverItIsAWholeValue() async throws {
        let (clock, server) = (ManualClock(), ScriptedServer<Write>())
        let outbox = try ListOutbox(ListFeed<Note>(), clock: clock, send: server.send)
        try outbox.add(Write(notes: [Note(id: "a/1"), Note(id: "b")]))
        try outbox.add(
            Write(notes: [Note(id: "c", text: "see \"a/1", parent: "a/1"), Note(id: "d", text: "b.", parent: "b")]))
        try await server.nextRequest().accept([Note(id: "7"), Note(id: "8")])
        let notes = [Note(id: "c", text: "see \"a/1", parent: "7"), Note(id: "d", text: "b.", parent: "8")]
        #expect(try await server.nextRequest().mutation.notes == notes)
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
