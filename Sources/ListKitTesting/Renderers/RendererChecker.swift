import ListKit

/// Draws every fixture with a renderer, at several widths, and reports what a person would find wrong.
public struct RendererChecker: Sendable {
    /// One thing to require of a renderer.
    public struct Rule: Sendable, Hashable, CustomStringConvertible {
        /// The rule's name.
        public let description: String

        /// The four states look different, and an error shows its message.
        public static let states: Rule = Rule(description: "states")
        /// The rows in the window are drawn, and no others.
        public static let rows: Rule = Rule(description: "rows")
        /// A failed load never looks like one that is running or done, and loading children never look absent.
        public static let statuses: Rule = Rule(description: "statuses")
        /// Control characters and direction overrides in titles and messages do not reach the output.
        public static let controls: Rule = Rule(description: "controls")
        /// No line is wider than the context says.
        public static let width: Rule = Rule(description: "width")
        /// Tags in titles and messages do not reach the output.
        public static let markup: Rule = Rule(description: "markup")
    }

    private static let widths: [Int] = [80, 20, 5, 1]

    private let rules: Set<Rule>
    private let fixtures: [ListFixture]
    private let measure: @Sendable (String) -> Int

    /// Creates a checker.
    ///
    /// - Parameters:
    ///   - rules: What to require. The default suits a terminal; for HTML, put `.markup` in place of `.width`.
    ///   - fixtures: What to draw. For rows of your own model, pass ``ListFixture/all(making:)``.
    ///   - measure: How wide a line is. By default, its number of characters.
    public init(
        rules: Set<Rule> = [.states, .rows, .statuses, .controls, .width], fixtures: [ListFixture] = ListFixture.all,
        measure: @escaping @Sendable (String) -> Int = { $0.count }
    ) {
        self.rules = rules
        self.fixtures = fixtures
        self.measure = measure
    }

    /// Throws with a list of the rules that a renderer breaks, judging by the description of its output.
    public func check<Renderer: ListRenderer>(_ renderer: Renderer, file: StaticString = #filePath, line: UInt = #line)
        throws where Renderer.Output: CustomStringConvertible
    {
        try check(renderer, file: file, line: line, text: \.description)
    }

    /// Throws with a list of the rules that a renderer breaks. `text` gives its output as the text that is shown.
    public func check<Renderer: ListRenderer>(
        _ renderer: Renderer, file: StaticString = #filePath, line: UInt = #line, text: (Renderer.Output) -> String
    ) throws {
        var faults: [(rule: Rule, text: String)] = []
        var screens: [String: String] = [:]
        for fixture in fixtures {
            let screen = text(renderer.render(fixture.snapshot))
            let narrow = Self.widths.map { text(renderer.render(fixture.snapshot, width: $0)) }
            screens[fixture.id] = screen
            faults += leaks(in: [screen] + narrow, of: fixture) + overflow(in: narrow, of: fixture)
            guard fixture.id == "items" else { continue }
            faults += wrongRows(in: screen, window: 0..<5)
            faults += wrongRows(in: text(renderer.render(fixture.snapshot, window: 1..<3)), window: 1..<3)
        }
        let lines = (lookalikes(among: screens) + faults).filter { rules.contains($0.rule) }
            .map { "\($0.rule): \($0.text)" }
        guard !lines.isEmpty else { return }
        throw ListTestFailure(
            ["The renderer has \(counted(lines.count, "fault")):"] + lines.abridged.indented
                + ["Each fixture is in ListFixture.all. To accept a kind of fault, leave out its rule."],
            file: file, line: line)
    }

    private func lookalikes(among screens: [String: String]) -> [(Rule, String)] {
        let groups: [(rule: Rule, ids: [String])] =
            [
                (.states, ["loading", "error", "empty", "items"]),
                (.statuses, ["children loading", "children failed", "empty parent"]),
            ]
            + ["refresh", "append", "prepend"].flatMap { lane in
                [(.statuses, ["\(lane) failed", "items"]), (.statuses, ["\(lane) failed", "\(lane) loading"])]
            }
        var faults: [(Rule, String)] = []
        for (rule, ids) in groups {
            for (index, id) in ids.enumerated() {
                guard let screen = screens[id],
                    let twin = ids[(index + 1)...].first(where: { screens[$0] == screen })
                else { continue }
                faults.append((rule, "\"\(id)\" looks the same as \"\(twin)\"."))
            }
        }
        if screens["error"]?.contains(ListFixture.failure.message) == false {
            faults.append((.states, "\"error\" does not show the failure's message."))
        }
        return faults
    }

    private func wrongRows(in screen: String, window: Range<Int>) -> [(Rule, String)] {
        let wanted = Array(ListFixture.plainTitles[window])
        let drawn = ListFixture.plainTitles.filter { screen.contains($0) }
        return drawn == wanted ? [] : [(.rows, "Rows \(window) of \"items\" are \(wanted), but it draws \(drawn).")]
    }

    private func leaks(in screens: [String], of fixture: ListFixture) -> [(Rule, String)] {
        let dangers: [(Rule, [String])] = [
            (.controls, ListFixture.controls), (.markup, ["</script><img", "<img src=x"]),
        ]
        return dangers.compactMap { rule, texts in
            // By bytes, since a control may have joined a character next to it.
            texts.first { text in screens.contains { $0.utf8.firstRange(of: text.utf8) != nil } }
                .map { (rule, "\"\(fixture.id)\" lets \($0.quoted) through.") }
        }
    }

    private func overflow(in screens: [String], of fixture: ListFixture) -> [(Rule, String)] {
        for (width, screen) in zip(Self.widths, screens) {
            let widest = screen.split(whereSeparator: \.isNewline).map { measure(String($0)) }.max() ?? 0
            if widest > width { return [(.width, "\"\(fixture.id)\" has a line \(widest) wide at width \(width).")] }
        }
        return []
    }
}
