import Testing

@testable import ListKitTerminal

@Suite struct PagingLineTests {
    private let replies = Replies()

    @Test func aParentSaysHowItsChildrenStand() async {
        let service = ListService(source: replies.source)
        replies.give(["a/", "b/"])
        await service.refresh()
        #expect(service.text() == "▸ a/\n▸ b/")
        service.expand(Node.id("a/"))
        #expect(service.text() == "▾ a/\n└── Loading…\n▸ b/")
        replies.fail("No\naccess\n")
        await service.settled()
        #expect(service.text() == "▾ a/\n└── Error: No␊access (can be retried)\n▸ b/")
        service.collapse(Node.id("a/"))
        #expect(service.text() == "▸ a/ (failed)\n▸ b/")

        service.expand(Node.id("a/"))
        replies.give(["x"], next: 1)
        await service.retry()
        #expect(service.text() == "▾ a/ (1+)\n├── x\n└── More…\n▸ b/")
        service.send(.loadMore(Node.id("a/")))
        #expect(service.text(window: 1..<2) == "├── x\n└── Loading more…")
        replies.give(["y"])
        await service.settled()
        replies.give([])
        service.expand(Node.id("b/"))
        await service.settled()
        #expect(service.text() == "▾ a/ (2)\n├── x\n└── y\n▾ b/ (0)\n└── (empty)")
    }

    @Test func theFooterFollowsThePages() async {
        let service = ListService(source: replies.source)
        replies.give(["a"], next: 1, total: 4)
        await service.refresh()
        #expect(service.text() == "a\nMore… 1 of 4")
        service.send(.loadMore())
        #expect(service.text() == "a\nLoading more… 1 of 4")
        let animated = ListTextRenderer(look: .ascii).footer(in: RenderContext(service.snapshot, tick: 1))
        #expect(animated?.description == "/ Loading more... #####--------------- 1 of 4")
        replies.fail("The server is busy just now")
        await service.settled()
        #expect(service.text(width: 36) == "a\nError: The server … (can be retried)")
        replies.give(["b"])
        await service.retry()
        #expect(service.text() == "a\nb")
        service.send(.refresh())
        #expect(service.text() == "a\nb\nLoading…")
    }

    @Test func aProgressDelayShowsNoSpinner() {
        let service = ListService(
            source: replies.source, options: ListOptions(loading: ListLoadPolicy(progressDelay: .seconds(600))))
        service.send(.refresh())
        #expect(service.text() == "")
    }

    @Test func liveOutputIsPlainLinesWithoutATerminal() async throws {
        let service = ListService(source: replies.source)
        replies.give(["a"], next: 1, total: 3)
        replies.give(["b"], next: 2, total: 3)
        replies.give(["c"], total: 3)
        let text = try await captured { output in
            try await ListTextRenderer().show(service, on: output) {
                for _ in 0..<3 { await service.loadMore() }
            }
        }
        #expect(text == "Loading…\nLoading more… 1 of 3\nLoading more… 2 of 3\na\nb\nc\n")
    }

    @Test func liveOutputIsRedrawnInPlaceOnATerminal() async throws {
        let terminal = try PseudoTerminal(rows: 4)
        let service = ListService(source: replies.source)
        let output = terminal.output()
        async let shown: Void = ListTextRenderer().show(service, on: output)
        await terminal.expect { $0.lines.count == 1 && $0.lines[0].hasSuffix(" Loading…") && $0.lines[0].first != "⠙" }
        replies.give(["a", "b", "c", "d", "e"])
        try await shown
        await terminal.expect(line: "e")
        #expect(terminal.screen.scrolledOff + terminal.screen.lines == ["a", "b", "c", "d", "e"])
        #expect(terminal.screen.modes == [7, 25])
    }
}
