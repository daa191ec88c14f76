import ListKit

/// Writes the rows of a page as a table, inside the form for their actions.
struct TableWriter {
    let table: HTMLTable
    let screen: ListScreen
    let page: QueryLinks
    let links: ParentLinks
    let label: String

    private var rows: ListRows { links.page.rows }
    private var fields: [Field] { page.parameters.terms.schema.revealed }
    private var rowActions: [ListScreen.Action] { table.token.isEmpty ? [] : screen.actions.filter(\.isForRow) }
    private var bulkActions: [ListScreen.Action] { table.token.isEmpty ? [] : screen.actions.filter { !$0.isForRow } }

    /// What the last action did. A link could claim any number, but no words of its own.
    var notice: HTMLFragment {
        let parts = page.parameters.done?.split(separator: ":", maxSplits: 1) ?? []
        guard parts.count == 2, let action = screen.actions.first(where: { $0.name == parts[1] }) else { return "" }
        let numbers = parts[0].split(separator: "-", omittingEmptySubsequences: false)
        let counts = numbers.compactMap { Int($0) }
        guard counts.count == numbers.count, counts.count <= 2 else { return "" }
        func rows(_ count: Int) -> String { count == 1 ? "1 row" : "\(count.grouped) rows" }
        let skipped = counts.count == 2 ? " Not done for \(rows(counts[1])) that no longer matched the filters." : ""
        return #"<p class="lk-done" role="status">\#(action.title): done for \#(rows(counts[0])).\#(skipped)</p>"#
    }

    var markup: HTMLFragment {
        guard !rows.isEmpty else {
            let isNarrowed = screen.emptyReason == ListEmptyReason.noMatches.description
            let text = screen.total ?? 0 > 0 ? "No more rows" : isNarrowed ? "No matches" : "No items"
            return #"<div class="lk-state lk-empty" role="status"><p>\#(text)</p></div>"#
        }
        let tickBox: HTMLFragment =
            bulkActions.isEmpty ? "" : #"<th scope="col"><span class="lk-aside">Chosen</span></th>"#
        let buttons: HTMLFragment =
            rowActions.isEmpty ? "" : #"<th scope="col"><span class="lk-aside">Actions</span></th>"#
        let lines = TableLines(
            table: table, terms: page.parameters.terms, links: links, hasTickBoxes: !bulkActions.isEmpty,
            actions: rowActions, isActedOn: isActedOn)
        let labels: HTMLFragment = lines.hasLabelColumn ? "<td></td>" : ""
        // A box that scrolls must take the focus, or a keyboard could not scroll it.
        let grid: HTMLFragment = """
            <div class="lk-scroll" role="region" aria-label="\(label)" tabindex="0"><table aria-label="\(label)">
            <thead><tr>\(tickBox)\(labels)\(fields.map(heading))\(buttons)</tr></thead>
            <tbody>
            \(lines.body(keys: screen.rows.map(\.key)))</tbody>\(lines.foot)</table></div>

            """
        guard !rowActions.isEmpty || !bulkActions.isEmpty else { return grid }
        // Enter in a form presses its first button. A disabled one comes first, so that it does nothing.
        return """
            <form method="post">\(HTMLFragment.hidden("token", table.token))<button disabled hidden></button>
            \(actionBar)\(grid)</form>

            """
    }

    /// Whether the endpoint would find a row by its key. It looks for none beneath a lazy parent of the page.
    private func isActedOn(_ row: ListRow) -> Bool {
        guard page.parameters.terms.schema.describes(row.item) else { return false }
        return page.findsEveryRow || row.ancestors.allSatisfy { $0.isSectionHeader || $0.group != nil }
    }

    /// How many rows an action on all that match would be for. A tree shows others too, so it has no such action.
    private var matchingCount: Int? {
        guard links.level.groups.isEmpty else { return links.page.sourcesTotals?.count }
        let isTree = page.findsEveryRow && !page.parameters.question.isGrouped
        return isTree || links.level.isWithinRow ? nil : screen.total
    }

    private var actionBar: HTMLFragment {
        guard !bulkActions.isEmpty else { return "" }
        let keys = zip(rows, screen.rows).filter { isActedOn($0.0) }.map(\.1.key)
        var scopes: HTMLFragment = #"<option value="ticked">The ticked rows</option>"#
        scopes += #"<option value="page">This page (\#(keys.count))</option>"#
        var hidden = keys.map { HTMLFragment.hidden("shown", $0) }
        if let total = matchingCount, total > keys.count {
            scopes += #"<option value="all">All that match (\#(total.grouped))</option>"#
            hidden.append(.hidden("count", total.description))
        }
        let buttons: [HTMLFragment] = bulkActions.map {
            #"<button name="action" value="\#(HTMLFragment(exactly: $0.name))">\#($0.title)</button>"#
        }
        return """
            <div class="lk-actions">\(hidden)<label>Act on <select name="scope" autocomplete="off">\(scopes)</select></label>\(buttons)</div>

            """
    }

    private func heading(_ field: Field) -> HTMLFragment {
        guard field.isSortable else { return #"<th scope="col"\#(field.alignment)>\#(field.title)</th>"# }
        let key = page.parameters.terms.order.first.flatMap { $0.field == field ? $0 : nil }
        let state: HTMLFragment = key.map { #" aria-sort="\#($0.isDescending ? "descending" : "ascending")""# } ?? ""
        let link = page.parameters.link { $0.terms.keys = [SortKey(field, isDescending: key?.isDescending == false)] }
        return #"<th scope="col"\#(field.alignment)\#(state)><a href="\#(link)">\#(field.title)</a></th>"#
    }
}
