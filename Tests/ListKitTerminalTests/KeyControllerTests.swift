import Testing

@testable import ListKitTerminal

@Suite struct KeyControllerTests {
    /// The visible titles after `keys`, with `>` on the focused row and `*` on selected ones.
    private func rows(after keys: [TerminalKey], drills: Bool = false) -> String {
        let service = ListService.pantry(isOpen: false, selection: .multiple)
        service.moveFocus(.first)
        var controller = KeyController()
        controller.drills = drills
        controller.pageSize = 2
        for key in keys {
            for action in controller.press(key, in: service.snapshot).actions { service.send(action) }
        }
        return service.snapshot.rows.map { ($0.isFocused ? ">" : "") + $0.title + ($0.isSelected ? "*" : "") }.joined(
            separator: " ")
    }

    @Test func theTreeKeys() {
        let cases: [([TerminalKey], String)] = [
            ([.down], "fruit >nuts salt"), (["j", "j", "j", "k"], "fruit >nuts salt"), ([.end], "fruit nuts >salt"),
            ([.end, .home, .up], ">fruit nuts salt"), ([.pageDown], "fruit nuts >salt"),
            (["G", .pageUp], ">fruit nuts salt"),
            ([.right], ">fruit citrus plum nuts salt"), (["l", "l"], "fruit >citrus plum nuts salt"),
            (["l", "l", "j", "l"], "fruit citrus >plum nuts salt"), (["l", "l", "h"], ">fruit citrus plum nuts salt"),
            ([.right, .left, .left], ">fruit nuts salt"), ([.enter], ">fruit citrus plum nuts salt"),
            (["*"], ">fruit citrus plum nuts raw salt"), (["*", "j", "-"], ">fruit nuts salt"),
            ([.space, "j", .space, .space], "fruit* >nuts salt"), ([.control("a")], ">fruit* nuts* salt*"),
            ([.shift(.down), .shift(.down), .shift(.up)], "fruit* >nuts* salt"),
            ([">"], ">citrus plum"), (["j", ">", "["], "fruit >nuts salt"), (["j", ">", "h", "k", "]"], ">raw"),
        ]
        for (keys, expected) in cases { #expect(rows(after: keys) == expected, "\(keys)") }
    }

    @Test func inDrillModeOpeningShowsOneLevel() {
        #expect(rows(after: [.right, .enter], drills: true) == ">lemon lime")
        #expect(rows(after: [.right, .right, .left], drills: true) == ">citrus plum")
    }

    @Test func aLeafIsActivatedAndItsDetailIsAnotherKey() {
        let service = ListService.lines(1)
        service.moveFocus(.first)
        var controller = KeyController()
        let actions = [.enter, "i", .right].map { controller.press($0, in: service.snapshot).actions }
        #expect(actions == [[.activate()], [.toggleDetail()], []])
    }

    @Test func typingEditsTheSearchAndOtherKeysStillWork() {
        let snapshot = ListService.pantry().snapshot
        var controller = KeyController()
        let steps: [(TerminalKey, [ListAction])] = [
            ("/", []), ("q", [.search("q")]), (.space, [.search("q ")]), ("é", [.search("q é")]),
            (.down, [.moveFocus(.next)]), (.control("w"), [.search("q ")]), (.backspace, [.search("q")]),
            (.control("u"), [.search("")]), (.backspace, []), ("j", [.moveFocus(.next)]),
            ("/", []), ("a", [.search("a")]), (.enter, []), ("j", [.moveFocus(.next)]), ("/", []),
            (.escape, [.search("")]),
        ]
        for (key, actions) in steps {
            let response = controller.press(key, in: snapshot)
            #expect(response.actions == actions && response.command != .quit, "\(key)")
        }
    }

    @Test func aPasteIsOnlyEverSearchText() {
        var controller = KeyController()
        let ignored = controller.paste("q\n")
        _ = controller.press("/", in: ListService().snapshot)
        let searched = controller.paste("one\r\ntwo\n")
        #expect(ignored == [] && searched == [.search("one two")])
    }

    @Test func oneKeyRetriesWhatFailedOrElseRefreshes() async {
        let replies = Replies()
        let service = ListService(source: replies.source)
        var controller = KeyController()
        replies.fail("no")
        await service.refresh()
        let failed = controller.press("r", in: service.snapshot).actions
        replies.give(["a"])
        await service.retry()
        let loaded = controller.press("r", in: service.snapshot).actions
        #expect(failed == [.retry()] && loaded == [.refresh()])
    }
}
