import ListKitTesting
import Testing

struct RendererCheckerTests {
    /// A sound renderer, unless it is given a flaw.
    struct Plain: ListRenderer {
        var flaw = ""

        func line(_ text: String, _ context: RenderContext) -> String {
            let safe = text.unicodeScalars.filter {
                ($0.value > 0x1F && $0.isASCII || flaw == "controls") && ($0 != "<" || flaw == "markup")
            }
            return String(String(safe).prefix(flaw == "width" ? 80 : context.width ?? .max))
        }

        func status(_ loading: ListLoading) -> String {
            loading.isLoading ? "..." : loading.failure == nil || flaw == "statuses" ? "" : "!"
        }

        func loading(in context: RenderContext) -> String { line(flaw == "states" ? "None" : "Wait", context) }
        func empty(_ reason: ListEmptyReason, in context: RenderContext) -> String { line("None", context) }
        func footer(in context: RenderContext) -> String? { line(status(context.snapshot.loading), context) }

        func error(_ failure: ListFailure, in context: RenderContext) -> String {
            line(flaw == "message" ? "Oops" : failure.message, context)
        }

        func items(_ rows: ListRows, in context: RenderContext) -> String {
            join((flaw == "rows" ? context.snapshot.rows : rows).map { line($0.title + status($0.loading), context) })
        }
    }

    let checker = RendererChecker(rules: [.states, .rows, .statuses, .controls, .width, .markup])

    @Test func aSoundRendererPassesAndARuleCanBeLeftOut() throws {
        try checker.check(Plain())
        try RendererChecker().check(Plain(flaw: "markup"))
    }

    @Test(arguments: [
        ("states", #"states: "loading" looks the same as "empty"."#),
        ("message", #"states: "error" does not show the failure's message."#),
        ("statuses", #"statuses: "children failed" looks the same as "empty parent"."#),
        ("controls", #"controls: "awkward titles" lets "\u{1B}[2J" through."#),
        ("markup", #"markup: "awkward titles" lets "</script><img" through."#),
        ("width", #"width: "loading" has a line 4 wide at width 1."#),
        (
            "rows",
            #"rows: Rows 1..<3 of "items" are ["Banana", "Cherry"], but it draws ["Apple", "Banana", "Cherry", "#
        ),
    ]) func eachFlawIsCaughtAndNamed(flaw: String, fault: String) async {
        let lines = await failure { try checker.check(Plain(flaw: flaw)) }.split(separator: "\n")
        #expect(lines.dropFirst().first?.hasPrefix("  " + fault) == true, "\(lines)")
    }

    @Test func fixturesShowWhatTheirNamesSayWithAnyModel() throws {
        let fixtures = ListFixture.all(making: Tea.init)
        let texts = Dictionary(uniqueKeysWithValues: fixtures.map { ($0.id, ListTranscript($0.snapshot).description) })
        let starts = [
            "loading": "loading", "error": "error: The shop", "empty": "empty: noData",
            "no matches": "empty: noMatches",
            "tree": "items\n  v Apple\n    v Bramley\n      - Seedling", "drilled in": "items [in \"Apple\"]",
            "append failed": "items [append failed", "prepend loading": "items [prepend loading, has previous]",
            "children failed": "items\n  v Apple [refresh failed", "empty parent": "items\n  v Apple\n  - Banana",
        ]
        for (id, start) in starts { #expect(texts[id]?.hasPrefix(start) == true, "\(id)") }
        #expect(fixtures.allSatisfy { $0.snapshot.items(of: Tea.self).count == $0.snapshot.itemCount })
    }
}
