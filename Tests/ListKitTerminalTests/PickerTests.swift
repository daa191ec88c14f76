import ListKit
import Testing

@testable import ListKitTerminal

@Suite(.timeLimit(.minutes(20))) struct PickerTests {
    private func picker(_ mode: ListSelectionMode) -> (ListService, Rehearsal) {
        let service = ListService(
            values: ["main", "fix/squeaky-dash", "squash", "jq q?"],
            options: ListOptions(selectionMode: mode, matcher: .fuzzy))
        return (
            service,
            Rehearsal(service, columns: 60) {
                $0.searchesAtOnce = true
                $0.picking = mode
            }
        )
    }

    @Test func typingSearchesAtOnceAndEnterTakesTheBest() async {
        var (service, session) = picker(.single)
        session.press(.backspace, "s", "q", "u", "a", "s", "h", .enter)
        await service.settled()
        #expect(session.body == ["> squash", "  fix/squeaky-dash"] && session.picked == ["squash"])
    }

    @Test func marksOutliveSearchesAndErasingGoesBackToTheTop() async {
        var (service, session) = picker(.multiple)
        session.press("q", .space, "?")
        await service.settled()
        session.press(.tab, .control("u"))
        #expect(session.body.first == "> [ ] main")
        session.press(.tab, .tab, .alt(.enter), .shift(.tab), .enter)
        #expect(session.picked == ["main", "fix/squeaky-dash", "jq q?"])
    }

    @Test(arguments: [false, true]) func marksOutliveASortThatUnloadsTheirRows(isAskedFor: Bool) async {
        struct Line: Identifiable { let id: Int }
        let schema = ListSchema<Line>([.field("id", \.id)])
        var options = ListOptions(selectionMode: .multiple, loading: ListLoadPolicy(threshold: 0))
        options.selectionOutlivesRows = isAskedFor
        let lines = ListCollection((1...120).map(Line.init), schema: schema)
        let service = ListService(source: lines.source, options: options)
        await service.refresh()
        var session = Rehearsal(service, columns: 60) {
            $0.renderer = ListTextRenderer(schema)
            $0.searchesAtOnce = true
            $0.picking = .multiple
        }
        session.press(.tab, .tab, .control("r"))
        await service.settled()
        #expect(session.screen.last?.contains("2 selected") == true)
        session.press(.home, .down, .tab, .enter)
        #expect(session.picked == ["119", "1", "2"])
    }

    @Test func escapeLeavesAtOnceAndHelpOffersNoLetters() {
        var (_, session) = picker(.single)
        session.size = ScreenSize(columns: 100, rows: 30)
        #expect(session.screen.last?.hasSuffix("Esc quit  Enter choose  F1 help") == true)
        session.press(.function(1))
        let help = session.screen.joined()
        #expect(!help.contains("clear the search"))
        #expect(help.contains("Up Ctrl-P") && !help.contains("sort") && !help.contains("preview"))
        session.press(.escape, "m", .escape)
        #expect(session.driver.outcome?.reason == .cancelled)
    }

    @Test func selectAllTakesTheMatchesAndNotTheirAncestors() {
        let service = ListService.pantry(selection: .multiple)
        service.search("e")
        var session = Rehearsal(service) { $0.picking = .multiple }
        session.press(.control("a"), .enter)
        #expect(session.picked == ["lemon", "lime", "pecan"])
    }

    @Test func theNewestRowsPreviewWinsAndItsErrorShows() async {
        let (gate, opener) = AsyncStream<Void>.makeStream()
        let (late, lateSignal) = AsyncStream<Bool>.makeStream()
        var session = Rehearsal(.lines(3), columns: 70, rows: 3) {
            $0.preview = ListPreview(streaming: { row, show in
                guard row.index != 2 else { throw ListFailure(message: "no \u{1B}[2J file") }
                if row.index == 0 { await Task { await gate.first { true } }.value }
                show("about\t\(row.title)")
                if row.index == 0 { lateSignal.yield(Task.isCancelled) }
            })
        }
        #expect(session.screen[0].hasSuffix("│ Loading…") && session.frame().isAnimated)
        session.press(.down)
        await session.wait(for: "│ about   line 1")
        opener.yield()
        #expect(await late.first { _ in true } == true)
        #expect(session.screen[0].hasSuffix("about   line 1") && !session.frame().isAnimated)
        session.press(.down)
        await session.wait(for: "│ Error: no ␛[2J file")
    }

    @Test func aPreviewScrollsFollowsEditsAndFitsAnyScreen() async {
        let service = ListService([Node("a")])
        let loads = Locked(0)
        var session = Rehearsal(service, columns: 30, rows: 10) {
            $0.preview = ListPreview { _ in
                let load = loads.withLock { exchange(&$0, with: $0 + 1) }
                return StyledText(lines: (1...20_000).map { "\(load).\($0)" })
            }
        }
        await session.wait(for: "0.4")
        session.press(.control("e"))
        #expect(session.screen[6] == "0.3                    3/10000")
        session.send(.wheel(rows: 3, row: 8), .key(.alt(.up)))
        #expect(session.screen[6].hasPrefix("0.4 "))
        session.press(.control("l"))
        await session.wait(for: "1.1 ")
        for size in (1...80).flatMap({ columns in [1, 2, 7, 8].map { ScreenSize(columns: columns, rows: $0) } }) {
            session.size = size
            let lines = session.frame().lines
            #expect(lines.count == size.rows && lines.allSatisfy { $0.width <= size.columns }, "\(size)")
        }
        service.removeAllItems()
        #expect(!session.screen.joined().contains("1.1"))
    }

    @Test func theHeaderRunsOverTheListAndItsPreview() async {
        let title = String(repeating: "t", count: 60)
        var session = Rehearsal(.lines(3), columns: 70, rows: 4) {
            $0.renderer.title = title
            $0.preview = ListPreview { _ in "one\ntwo\nthree" }
        }
        await session.wait(for: "│ two")
        #expect(session.screen[0] == title && session.screen[1].contains("│ one") && session.screen.count == 4)
    }

    @Test func aHandlerAsksShowsAndHoldsBackKeysTypedAhead() async {
        let service = ListService.lines(3)
        var session = Rehearsal(service) {
            $0.on("d", "delete") { control in
                guard await control.confirm("Delete \(control.rows[0].title)?") else {
                    throw ListFailure(message: "kept")
                }
                service.removeItems(ids: control.rows.map(\.id))
                control.show("Deleted")
            }
        }
        session.press("d")
        await session.wait(for: "Delete line 0? (y/N)")
        session.send(.paste("y"), .key(.enter))
        await session.wait(for: "Error: kept")
        session.press("j", "d", "n")
        await session.wait(for: "Delete line 1? (y/N)")
        session.size.columns = 14
        #expect(session.screen.last == "Delete … (y/N)")
        session.press("y")
        session.size.columns = 40
        await session.wait(for: "Deleted")
        session.press("k")
        await session.wait(for: "1/2")
        #expect(session.body == ["> line 0", "  line 2"])
    }

    @Test func aHandlersNameIsOnlyALabel() async {
        let service = ListService.lines(2)
        service.selectionMode = .multiple
        var session = Rehearsal(service) {
            $0.on("x", "select") { $0.show("small") }
            $0.on("X", "select") { $0.show("large") }
        }
        session.press(.space, "x")
        await session.wait(for: "small")
        #expect(service.snapshot.selectedCount == 1)
    }

    @Test func finishingWaitsForTheHandlerAndCancellingDoesNot() async {
        let (answers, signal) = AsyncStream<Bool>.makeStream()
        func make() -> Rehearsal {
            Rehearsal(.lines(2)) {
                $0.on(.enter, "take") { control in
                    control.finish(.picked)
                    signal.yield(await control.confirm("Sure?"))
                }
            }
        }
        var session = make()
        session.press(.enter)
        await session.wait(for: "Sure?")
        #expect(session.picked == nil)
        session.press("Y")
        await session.wait { $0.picked == ["line 0"] }
        session = make()
        session.press(.enter)
        await session.wait(for: "Sure?")
        session.press(.control("c"))
        #expect(session.driver.outcome?.reason == .cancelled)
        session = make()
        #expect(await answers.prefix(2).reduce(into: []) { $0.append($1) } == [true, false])
    }
}
