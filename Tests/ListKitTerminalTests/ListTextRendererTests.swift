import ListKitTesting
import Testing

@testable import ListKitTerminal

@Suite struct ListTextRendererTests {
    @Test func eachStateHasADefault() {
        let service = ListService()
        #expect(service.text() == "No items")
        service.listState = .loading
        #expect(service.text() == "Loading…")
        #expect(ListTextRenderer().render(RenderContext(service.snapshot, tick: 1)).description == "⠙ Loading…")
        service.fail(ListFailure(message: "The disk is away"))
        #expect(service.text() == "Error: The disk is away (can be retried)")
        service.fail(ListFailure(message: "one two\r\nthree\n", isRetryable: false))
        #expect(service.text(width: 12) == "Error: one\n  two\n  three")
        service.setItems([Line(id: 1), Line(id: 2)])
        #expect(service.text() == "line 1\nline 2")
        service.search("z")
        #expect(service.text() == "No matches")
    }

    @Test func everyLookPassesTheRendererChecker() throws {
        let checker = RendererChecker(measure: { StyledText($0).width })
        for look in [ListLook.tree, .ascii, .accordion] { try checker.check(ListTextRenderer(look: look)) }
        try checker.check(ListTextRenderer(columns: [ListColumn("Name")]))
    }

    @Test func oneScreenIsReplacedAndTheRestStay() {
        let screens: [(ListState, (inout ListTextRenderer) -> Void)] = [
            (.loading, { $0.loading = { _ in "mine" } }), (.empty, { $0.empty = { _, _ in "mine" } }),
            (.error(ListFailure(message: "no")), { $0.error = { _, _ in "mine" } }),
        ]
        for (replaced, replace) in screens {
            var renderer = ListTextRenderer()
            replace(&renderer)
            for (state, _) in screens {
                let service = ListService()
                service.listState = state
                #expect(service.text(renderer) == (state == replaced ? "mine" : service.text()))
            }
        }
    }

    @Test func rowsArePresentedByType() {
        let service = ListService()
        service.append(Line(id: 1), Node("a"))
        var renderer = ListTextRenderer()
        renderer = renderer.presenting(Line.self) { line, _ in "#\(line.id)\nsecond" }
        #expect(service.text(renderer) == "#1\nsecond\na")
        renderer.row = { row, context in "\(row.title) in \(context.width ?? 0)" }
        #expect(service.text(renderer, width: 20) == "#1\nsecond\na in 20")
    }

    @Test func eachPartOfALookIsReplaceable() {
        let service = ListService([Node("a", [Node("b")])], children: \.children)
        service.expandAll()
        var renderer = ListTextRenderer()
        renderer.header = { _ in "top" }
        renderer.footer = { _ in "end" }
        renderer.indicator = { _ in "v" }
        renderer.divider = { row, _ in row.depth == 0 ? "==" : nil }
        renderer.note = { parent, _ in "all of \(parent.title)" }
        #expect(service.text(renderer) == "top\nv a (1)\n│ ==\n├── b\n└── all of a\nend")
    }

    @Test func usersTextStaysTextInEveryPart() {
        let hostile = "\u{1B}[2J\u{202E}x\r"
        let service = ListService([Node(hostile, [Node(hostile)])], children: \.children)
        var renderer = ListTextRenderer(columns: [ListColumn(hostile), ListColumn("id", \Node.id)])
        renderer.title = hostile
        service.send(.enter(service.snapshot.rows[0].id))
        service.search("J")
        var shown = service.text(renderer) + service.text()
        service.fail(ListFailure(message: hostile))
        shown += service.text()
        #expect(shown.split(separator: "␛[2J<U+202E>x␍", omittingEmptySubsequences: false).count - 1 == 9)
        #expect(!shown.unicodeScalars.contains { $0 != "\n" && $0.isUnsafeInALine })
    }

    @Test func matchesAreHighlighted() {
        let service = ListService([Node("Crème crêpe")])
        service.search("cre")
        let renderer = ListTextRenderer()
        let style = renderer.look.matchStyle
        #expect(renderer.render(service.snapshot) == "\("Crè", style)me \("crê", style)pe")
    }

    @Test func theHeaderShowsThePathAndTheWaysBackAndForward() {
        let service = ListService.pantry(isOpen: false)
        var renderer = ListTextRenderer()
        func header(width: Int? = nil) -> String? {
            renderer.header(in: RenderContext(service.snapshot, width: width))?.description
        }
        #expect(header() == nil)
        renderer.title = "pantry"
        service.enter(Node.id("citrus"))
        #expect(header() == "‹ pantry / fruit / citrus")
        #expect(header(width: 21) == "‹ … / fruit / citrus")
        service.goBack()
        #expect(header() == "‹ pantry / fruit ›")
    }

    @Test func writingGivesWhatRenderingDoes() async throws {
        var renderer = ListTextRenderer()
        renderer.title = "top"
        renderer = renderer.presenting(Node.self) { node, _ in node.id == "citrus" ? "two\nlines" : StyledText(node.id)
        }
        for service in [ListService.pantry(), .pantry(selection: .multiple), .lines(9000), ListService()] {
            let written = try await captured { try renderer.write(service.snapshot, to: $0) }
            #expect(written == service.text(renderer, width: 1000) + "\n")
        }
        let narrow = try await captured(["COLUMNS": "5"]) { try renderer.write(ListService.lines(1).snapshot, to: $0) }
        #expect(narrow == "top\nline…\n")
    }

    @Test func aFailedWriteStopsTheDrawing() {
        let drawn = Locked(0)
        var renderer = ListTextRenderer()
        renderer.row = { _, _ in
            drawn.withLock { $0 += 1 }
            return .spaces(1000)
        }
        let nowhere = TerminalOutput(Descriptor(number: -1), color: .never, environment: .of([:]))
        #expect(throws: TerminalError.self) { try renderer.write(ListService.lines(1000).snapshot, to: nowhere) }
        #expect(drawn.withLock { $0 } < 100)
    }
}
