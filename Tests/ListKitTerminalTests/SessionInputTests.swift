import Dispatch
import Testing

@testable import ListKitTerminal

@Suite struct SessionInputTests {
    @Test func eachWayOutIsToldApart() {
        let cases: [(ListSelectionMode, TerminalKey, ListSession.Outcome.Reason?)] = [
            (.none, "q", .quit), (.none, .control("c"), .cancelled), (.none, .escape, nil), (.none, .enter, nil),
            (.single, .escape, .cancelled), (.single, .enter, .picked),
        ]
        for (picking, key, reason) in cases {
            var session = Rehearsal(.lines(2)) { $0.picking = picking }
            session.press(key)
            #expect(session.driver.outcome?.reason == reason, "\(key)")
        }
    }

    @Test func severalRowsArePickedInTheirOrder() {
        var session = Rehearsal(.pantry(selection: .multiple)) { $0.picking = .multiple }
        session.press(.end, .space, .home, .down, .tab, .down, .enter)
        #expect(session.picked == ["citrus", "salt"])
    }

    @Test func whatCannotBePickedIsNot() {
        var empty = Rehearsal(ListService()) { $0.picking = .single }
        empty.press(.enter)
        #expect(empty.picked == nil)
        var sections = Rehearsal(ListService([Node("a")], sectionedBy: \.id)) { $0.picking = .single }
        sections.press(.enter)
        #expect(sections.picked == nil && sections.body == ["> ▸ a (1)"])
    }

    @Test func typingDoesNotWaitForASearchButPickingDoes() async {
        let gate = DispatchSemaphore(value: 0)
        let matcher = ListMatcher(where: { item, text in
            guard text == "li" else { return false }
            gate.wait()
            gate.signal()
            return item.title.hasPrefix(text)
        })
        let service = ListService(
            [Node("plum", [Node("lemon"), Node("lime")])], children: \.children, options: ListOptions(matcher: matcher))
        var session = Rehearsal(service) { $0.picking = .single }
        session.press("/", "l", "i", .enter)
        #expect(session.screen.last?.hasPrefix("/li   1/1, searching…") == true)
        #expect(session.picked == nil)
        var impatient = session
        impatient.press(.control("c"))
        #expect(impatient.driver.outcome?.reason == .cancelled)
        gate.signal()
        await service.settled()
        _ = session.frame()
        #expect(session.picked == ["lime"])
    }

    @Test func aClickTogglesItsRow() {
        var session = Rehearsal(.pantry(isOpen: false)) { $0.renderer.title = "title" }
        session.send(.click(row: 2))
        #expect(session.body == ["title", "  ▸ fruit (2)", "> ▾ nuts (1)", "  └─▸ raw (1)", "    salt"])

        var inline = Rehearsal(.pantry(isOpen: false)) { $0.placement = .inline() }
        #expect(inline.screen.count == 4)
        let requests = inline.send(.click(row: 11))
        #expect(requests == [.origin])
        inline.send(.cursor(row: 10))
        #expect(inline.body[1] == "> ▾ nuts (1)")
    }

    @Test func aHostReplacesACommandAndSeesActions() {
        let seen = Locked([String]())
        var session = Rehearsal(.lines(3)) {
            $0.bindings["x"] = KeyCommand("export")
            $0.on(KeyCommand("export")) { seen.withLock { $0.append("export") } }
            $0.on(.refresh) { seen.withLock { $0.append("mine") } }
            $0.onAction = { action in seen.withLock { $0.append(action.kind.rawValue) } }
            $0.renderer.status = { _ in "my status" }
        }
        session.press("r", "x", .end)
        #expect(seen.withLock { $0 } == ["mine", "export", "focusLast"])
        #expect(session.screen.last?.hasPrefix("my status") == true)
    }

    @Test func helpListsEveryBoundKeyOnAnyScreen() {
        var session = Rehearsal(.lines(1), columns: 40, rows: 8) { $0.bindings["x"] = KeyCommand("export") }
        session.press("?")
        var lines: [String] = []
        for _ in 0..<5 {
            lines += session.body
            session.press(.down)
        }
        // This list has no columns and no preview.
        let idle: [KeyCommand] = [.sort, .reverseSort, .scrollLeft, .scrollRight, .previewUp, .previewDown]
        #expect(lines.count == KeyBindings.standard.commands.count - idle.count + 1)
        #expect(lines.last?.split(separator: " ") == ["x", "export"])
        #expect(session.body == ["> line 0"])
    }
}
