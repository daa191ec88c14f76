import ListKitTesting
import TestSupport
import Testing

@testable import ListKitTerminal

@Suite struct SessionScrollingTests {
    @Test func theScreenFollowsTheFocus() {
        var session = Rehearsal(.lines(100), columns: 36, rows: 4)
        #expect(session.screen == ["> line 0", "  line 1", "  line 2", "1/100       / search  q quit  ? help"])
        session.press(.pageDown)
        #expect(session.body == ["  line 1", "  line 2", "> line 3"])
        session.press(.up)
        #expect(session.body == ["  line 1", "> line 2", "  line 3"])
        session.press(.end)
        session.size.rows = 5
        #expect(session.body == ["  line 96", "  line 97", "  line 98", "> line 99"])
    }

    @Test func theEndOfAListWithPlaceholdersIsOneKeyAway() async {
        let source = ListSource.countedOffsets(pageSize: 10) {
            (($0.offset..<$0.offset + $0.limit).map(Line.init), 9_000)
        }
        let service = ListService(
            source: source, options: ListOptions(loading: ListLoadPolicy(showsPlaceholders: true)))
        await service.refresh()
        var session = Rehearsal(service, columns: 36, rows: 5)
        session.press(.end)
        #expect(session.body.contains("> …"))
        await service.settled()
        #expect(session.body.contains("> line 8999"))
        #expect(session.screen.last?.hasPrefix("9000/9000") == true)
    }

    @Test func theWheelScrollsAndTakesTheFocusAlong() {
        var session = Rehearsal(.lines(9), rows: 5)
        session.press(.down, .down, .down)
        session.send(.wheel(rows: 3))
        #expect(session.body == ["> line 3", "  line 4", "  line 5", "  line 6"])
        session.send(.wheel(rows: 3), .wheel(rows: 3))
        #expect(session.body == ["  line 5", "  line 6", "  line 7", "> line 8"])
    }

    @Test func theReaderKeepsTheirPlaceAsRowsArrive() {
        let service = ListService.lines(20)
        var session = Rehearsal(service, rows: 4)
        service.insertItems([Line(id: -1)], at: 0)
        #expect(session.body.first == "> line -1", "Until a key is pressed, the place is the start.")
        session.press(.pageDown, .pageDown)
        session.press(.up)
        let before = session.body
        service.insertItems((100..<150).map(Line.init), at: 0)
        #expect(session.body == before)
    }

    @Test func aFocusThatTheHostSetsIsKept() {
        let service = ListService.lines(20)
        var session = Rehearsal(service, rows: 2)
        service.focusedID = ListID(Line(id: 9))
        #expect(session.body == ["> line 9"])
    }

    @Test func moreLoadsAsTheEndNears() async {
        let replies = Replies()
        let service = ListService(source: replies.source)
        var session = Rehearsal(service)
        #expect(session.frame().isAnimated)
        replies.give((0..<40).map(String.init), next: 1)
        await service.settled()
        #expect(!session.frame().isAnimated && !service.snapshot.loading.isLoading)
        session.press(.end)
        #expect(session.body.suffix(2) == ["> 39", "Loading more…"])
        replies.fail("busy")
        await service.settled()
        #expect(session.body.last == "Error: busy (r to retry)")
        #expect(!service.snapshot.loading.isLoading)
        replies.give(["40"])
        session.send(.click(row: 4))
        await service.settled()
        #expect(service.snapshot.rows.count == 41)
    }

    @Test func theFocusedRowIsTheLastToGo() {
        var session = Rehearsal(.pantry(), rows: 1) { $0.renderer.title = "title" }
        session.press(.down, .down)
        let screens = [(1, 1), (6, 1), (16, 1), (16, 2), (16, 3)].map { columns, rows in
            session.size = ScreenSize(columns: columns, rows: rows)
            return session.screen
        }
        let row = "> │ ├── lemon"
        let status = "3/9       ? help"
        #expect(screens == [["l"], ["lemon"], [row], [row, status], ["title", row, status]])
    }

    @Test func aFrameDrawsOnlyTheRowsThatShow() {
        let drawn = Locked(0)
        var session = Rehearsal(.lines(20_000), rows: 11) {
            $0.renderer.row = { row, _ in
                drawn.withLock { $0 += 1 }
                return StyledText(row.title)
            }
        }
        session.press(.end)
        #expect(drawn.withLock { $0 } == 20)
    }

    @Test(arguments: seeds(short: 2, long: 6).map(UInt64.init)) func anyInputAtAnySizeGivesAFrameThatFits(seed: UInt64)
        async throws
    {
        var random = SeededGenerator(seed: seed)
        let service = ListService.pantry(selection: .multiple)
        var session = Rehearsal(service) {
            $0.renderer.look = seed.isMultiple(of: 2) ? .tree : .accordion
            $0.renderer.columns = seed > 4 ? [ListColumn("Name"), ListColumn("Size", \Node.id.count)] : []
            $0.renderer = $0.renderer.presenting(Node.self) { node, row in
                row.showsDetail ? "\(node.id)\n1\n2\n3" : "\(node.id)"
            }
            $0.placement = seed.isMultiple(of: 3) ? .inline(height: 5) : .fullScreen
            $0.bindings["q"] = nil
            $0.bindings["?"] = nil
        }
        let keys: [TerminalKey] = [
            .up, .down, .down, .left, .right, .end, .pageUp, .escape, "i", "*", "-", ">", "[", "/", "l",
        ]
        for step in 0..<250 {
            session.size = ScreenSize(columns: random.one(of: [1, 2, 7, 40]), rows: random.int(1...9))
            let mouse: [InputEvent] = [
                .click(row: random.int(0...9)), .wheel(rows: -3), .wheel(rows: 3), .cursor(row: 2),
            ]
            session.send(random.one(of: keys.map(InputEvent.key) + mouse))
            await service.settled()
            let frame = session.frame()
            #expect(
                frame.lines.count <= session.size.rows && StyledText(lines: frame.lines).width <= session.size.columns)
            let showsFocus = frame.lines.indices.contains {
                frame.rowLine(at: $0).map { $0.row.isFocused && !$0.isNote } == true
            }
            try #require(showsFocus == (service.listState == .items), "step \(step)")
        }
    }
}
