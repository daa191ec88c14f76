import ListKit

/// Writes the form for a table's actions, with the buttons of those that are not for one row.
struct ActionBar {
    let page: TablePage

    private var words: Wording { page.words }

    var markup: HTMLFragment {
        guard !page.table.token.isEmpty, !page.endpoint.actions.isEmpty else { return "" }
        let others = page.actions(for: .noRow).map { button(for: $0, #" class="lk-main""#) }
        // Enter in a form presses its first button. A disabled one comes first, so that it does nothing.
        return """
            <form method="post" id="\(page.formID)" class="lk-actions" action="\(page.parameters.pairsInPlace.link)">\
            \(Self.asking(with: page.table.token))<button disabled hidden></button>\(others)\(selection)</form>
            """
    }

    /// What a form sends with an action that its reader has yet to confirm.
    static func asking(with token: String) -> HTMLFragment { .hidden("token", token) + .hidden("ask", "1") }

    /// The buttons of the actions that are for one row, which send the form with an id.
    static func buttons(
        of actions: [ListEndpoint.Action], for row: AnyListItem, key: String, title: String, form: String,
        in words: Wording
    ) -> [HTMLFragment] {
        actions.filter { $0.scopes.predicate(row) }.map { action in
            let value = HTMLFragment(exactly: String(packing: [action.name, key]))
            let name = words.hosts(action.title)
            return
                #"<button form="\#(form)" name="row" value="\#(value)" aria-label="\#(name) \#(title)">\#(name)</button>"#
        }
    }

    private var selection: HTMLFragment {
        let actions = page.actions(for: .selection)
        guard !actions.isEmpty, !page.screen.rows.isEmpty else { return "" }
        let keys = zip(page.snapshot.rows, page.screen.rows).filter { page.canReach($0.0) }.map(\.1.key)
        var scopes: [HTMLFragment] = [
            .option("ticked", words("The ticked rows")),
            .option("page", words("This page ({0})", words.number(keys.count))),
        ]
        var hidden = keys.map { FormPair("shown", $0) }
        if let total = matchingCount, total > keys.count {
            scopes.append(.option("all", words("All that match ({0})", words.number(total))))
            hidden.append(FormPair("count", total.description))
        }
        return """
            <span hidden>\(.hidden(hidden))</span><select name="scope" aria-label="\(words("Act on"))" autocomplete="off">\
            \(scopes)</select>\(actions.map { button(for: $0) })
            """
    }

    private func button(for action: ListEndpoint.Action, _ attributes: HTMLFragment = "") -> HTMLFragment {
        #"<button name="action" value="\#(HTMLFragment(exactly: action.name))"\#(attributes)>\#(words.hosts(action.title))</button>"#
    }

    /// How many rows an action on all that match would be for. A tree shows others too, so it has no such action.
    private var matchingCount: Int? {
        let level = page.links.level
        guard level.groups.isEmpty else { return page.snapshot.sourcesTotals?.count }
        let isTree = page.ways.findsEveryRow && !page.parameters.question.isGrouped
        return isTree || level.isWithinRow ? nil : page.screen.total
    }
}
