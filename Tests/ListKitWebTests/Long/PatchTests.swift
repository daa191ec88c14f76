import ListKitTesting
import ListKitWeb
import TestSupport
import Testing

@Suite struct PatchTests {
    func patch(_ service: ListService, window: Range<Int>? = nil, _ edit: () throws -> Void) rethrows -> ListPatch {
        let before = ListScreen(service.snapshot, window: window) { $0.as(Note.self)?.tags }
        try edit()
        return before.patch(to: ListScreen(service.snapshot, window: window) { $0.as(Note.self)?.tags })
    }

    @Test func aPatchIsTheSizeOfTheChange() throws {
        let service = ListService((0..<1000).map { Note($0) })
        #expect(patch(service) {}.json == "[]")
        let rename = patch(service) { service.updateItems([Note(500, "New")]) }
        #expect(rename.json == #"[{"op":"replace","path":"/rows/500/title","value":"New"}]"#)
        #expect(try encoded(rename) == rename.json)
        let move = try patch(service) { try service.moveItem(ListID(Note(0)), after: ListID(Note(999))) }
        #expect(move.json == #"[{"op":"move","from":"/rows/0","path":"/rows/999"}]"#)
        #expect(patch(service) { service.insertItems([Note(-1)], at: 0) }.count == 2)
        #expect(patch(service, window: 100..<150) { service.removeItems([Note(1)]) }.count == 3)
        #expect(patch(service, window: 0..<50) { service.updateItems([Note(900, "Far")]) }.isEmpty)
        #expect(patch(service) { service.setItems([Note(2000)]) }.count == 2)
    }

    @Test func aChangeOfNormalFormIsAChange() {
        let service = ListService([Note(1, "\u{E9}")])
        let change = patch(service) {
            service.removeAllItems()
            service.setItems([Note(1, "e\u{301}")])
        }
        #expect(change.count == 1)
    }

    @Test func memberNamesAreEscapedInPointers() throws {
        let service = ListService([Note(1)])
        let names = [("a/b", "a~1b"), ("m~n", "m~0n"), ("~1", "~01"), ("", ""), ("/\u{301}", "~1\u{301}"), ("%", "%")]
        for (name, token) in names {
            let change = patch(service) { service.updateItem(ListID(Note(1)), as: Note.self) { $0.tags[name] = 1 } }
            #expect(change.json == #"[{"op":"add","path":"/rows/0/fields/\#(token)","value":1}]"#)
            let bare = ListScreen(ListService([Note(1)]).snapshot) { $0.as(Note.self)?.tags }
            #expect(try bare.applying(change).rows[0].fields(as: [String: Int].self) == [name: 1])
        }
    }

    @Test(.needsPython, arguments: [(nil, 1000), (3..<15, 300)])
    func jsonpatchTurnsEachScreenIntoTheNext(window: Range<Int>?, total: Int) async throws {
        var editor = RandomEditor(seed: window == nil ? 1 : 2)
        func look() -> ListScreen { ListScreen(editor.service.snapshot, window: window) { $0.as(Note.self) } }
        var screen = look()
        var stream = "event: screen\nid: 1\ndata: \(screen.json)\n\n"
        var count = 0
        while count < total {
            editor.edit()
            let next = look()
            let patch = screen.patch(to: next)
            #expect(patch.isEmpty == screen.json.utf8.elementsEqual(next.json.utf8))
            guard !patch.isEmpty else { continue }
            count += 1
            let json = count.isMultiple(of: 2) ? patch.json : try encoded(patch)
            #expect(try screen.applying(decoded(json)) == next)
            stream += "event: patch\nid: \(count + 1)\ndata: \(json)\n\nevent: expect\ndata: \(next.json)\n\n"
            screen = next
        }
        let report = try await Programs.replay(stream)
        #expect(report.hasPrefix("\(total) expect, \(total) patch, 1 screen\n"))
        for operation in ["add", "remove", "replace", "move"] { #expect(stream.contains(#""op":"\#(operation)""#)) }
    }
}

/// Makes seeded edits of every kind that shows on a screen.
private struct RandomEditor {
    let service = ListService(options: ListOptions(startsExpanded: true, selectionMode: .multiple))
    private var random: SeededGenerator

    init(seed: UInt64) { random = SeededGenerator(seed: seed) }

    mutating func edit() {
        let one = anyID()
        let other = anyID()
        switch number(24) {
        case 0..<4: service.insertItems([note(), note()], at: number(service.snapshot.rows.count / 2 + 1))
        case 4, 5: try? service.appendItems([note()], to: one)
        case 6, 7, 8: service.updateItems([note(), note(), note()])
        case 9: service.removeItems(ids: [one])
        case 10, 11: try? service.moveItem(one, before: other)
        case 12: service.toggle(one)
        case 13: service.toggleSelection(one)
        case 14: service.send(.focus(one))
        case 15: service.toggleDetail(one)
        case 16: service.search(["", "", "", "e", "nothing"][number(5)])
        case 17: number(2) == 0 ? service.sortByTitle(descending: number(2) == 0) : service.clearSort()
        case 18: service.send([.enter(one), .goBack, .goBack][number(3)])
        case 19: service.listState = [.loading, .error(privateFailure)][number(2)]
        case 20 where number(3) == 0: service.setItems((0..<20).map { _ in note() })
        default: service.listState = .items
        }
    }

    private mutating func number(_ limit: Int) -> Int { .random(in: 0..<limit, using: &random) }

    private mutating func anyID() -> ListID { ListID(Note.self, number(24)) }

    private mutating func note() -> Note {
        var note = Note(number(24), (awkwardTitles + ["tea", "\u{E9}", "e\u{301}"])[number(awkwardTitles.count + 3)])
        for name in ["a/b", "~0", "-", "", "0"] where number(2) == 0 { note.tags[name] = number(2) }
        return note
    }
}
