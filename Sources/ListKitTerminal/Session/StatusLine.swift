import ListKit

/// A session's last line: the search, the renderer's status, and the keys that matter most, as far as they fit.
struct StatusLine {
    let controller: KeyController
    let renderer: ListTextRenderer
    let table: TableControl?
    let plan: TablePlan?

    func text(in context: RenderContext) -> StyledText {
        let width = context.width ?? 80
        let filters = table?.hostsFilters(in: context.snapshot) ?? []
        let fault = table?.fault.map { StyledText($0, style: renderer.look.errorStyle) }
        let parts = [
            prompt(in: context.snapshot, width: width), StyledText(filters.joined(separator: " "), style: .bold),
            fault ?? renderer.status(in: context), columns,
        ]
        var line = Self.joined(parts.compactMap { $0?.lines.first }.filter { !$0.isEmpty })
        var hints = hints(in: context.snapshot)
        while !hints.isEmpty, line.width + 2 + Self.joined(hints).width > width { hints.removeFirst() }
        if !hints.isEmpty {
            line += Self.joined(hints).styled(renderer.look.secondaryStyle).padded(
                to: width - line.width, alignment: .trailing)
        }
        return renderer.fit(line, in: context)
    }

    private func prompt(in snapshot: ListSnapshot, width: Int) -> StyledText? {
        if let editor = controller.editor { return "/" + editor.drawn(width: width - 1) }
        let search = controller.search(in: snapshot)
        return search.isEmpty ? nil : "/\(search, .bold)"
    }

    /// Says on which sides a table has more columns.
    private var columns: StyledText? {
        guard let plan, plan.indices.count < renderer.columns.count else { return nil }
        let marks = renderer.look.marks
        let share = StyledText("\(plan.indices.count) of \(renderer.columns.count) columns")
        let text =
            (plan.skippedCount > 0 ? marks.back + " " : "") + share + (plan.hasMoreColumns ? " " + marks.forward : "")
        return text.styled(renderer.look.secondaryStyle)
    }

    /// The least important comes first.
    private func hints(in snapshot: ListSnapshot) -> [StyledText] {
        let isTyping = controller.typedSearch != nil
        let isPicking = controller.picking != .none
        let isAlways = controller.searchesAtOnce
        let hasSearch = isTyping || !controller.search(in: snapshot).isEmpty
        let wanted: [(command: KeyCommand, words: String, applies: Bool)] = [
            (.search, "search", !hasSearch), (.dismiss, isAlways ? "quit" : "clear", hasSearch),
            (.select, "select", controller.picking == .multiple),
            (
                .accept, isTyping && controller.picking != .single && !isAlways ? "done" : "choose",
                isTyping || isPicking
            ),
            (.quit, "quit", !isPicking), (.help, "help", !isTyping || isAlways),
        ]
        return wanted.filter(\.applies).compactMap { hint in
            controller.bindings.keys(for: hint.command).first { !isTyping || $0.typed == nil }.map {
                "\($0) \(hint.words)"
            }
        }
    }

    private static func joined(_ parts: [StyledText]) -> StyledText {
        parts.reduce(StyledText()) { $0.isEmpty ? $1 : $0 + "  " + $1 }
    }
}
