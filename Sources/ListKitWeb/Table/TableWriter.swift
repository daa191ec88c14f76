import ListKit

/// Writes the rows of a page as a table, inside the form for their actions.
struct TableWriter {
    let table: HTMLTable
    let screen: ListScreen
    let page: QueryLinks
    let rows: ListRows
    let label: String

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
        // A box that scrolls must take the focus, or a keyboard could not scroll it.
        let grid: HTMLFragment = """
            <div class="lk-scroll" role="region" aria-label="\(label)" tabindex="0"><table aria-label="\(label)">
            <thead><tr>\(tickBox)\(fields.map(heading))\(buttons)</tr></thead>
            <tbody>
            \(zip(rows, screen.rows.map(\.key)).map(line))</tbody></table></div>

            """
        guard !rowActions.isEmpty || !bulkActions.isEmpty else { return grid }
        // Enter in a form presses its first button. A disabled one comes first, so that it does nothing.
        return """
            <form method="post">\(HTMLFragment.hidden("token", table.token))<button disabled hidden></button>
            \(actionBar)\(grid)</form>

            """
    }

    private var actionBar: HTMLFragment {
        guard !bulkActions.isEmpty else { return "" }
        let keys = screen.rows.filter { !$0.isSectionHeader }.map(\.key)
        var scopes: HTMLFragment = #"<option value="ticked">The ticked rows</option>"#
        scopes += #"<option value="page">This page (\#(keys.count))</option>"#
        var hidden = keys.map { HTMLFragment.hidden("shown", $0) }
        if let total = screen.total, total > keys.count {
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
        guard field.isSortable else { return #"<th scope="col"\#(alignment(of: field))>\#(field.title)</th>"# }
        let key = page.parameters.terms.order.first.flatMap { $0.field == field ? $0 : nil }
        let state: HTMLFragment = key.map { #" aria-sort="\#($0.isDescending ? "descending" : "ascending")""# } ?? ""
        let link = page.parameters.link { $0.terms.keys = [SortKey(field, isDescending: key?.isDescending == false)] }
        return #"<th scope="col"\#(alignment(of: field))\#(state)><a href="\#(link)">\#(field.title)</a></th>"#
    }

    private func alignment(of field: Field) -> HTMLFragment {
        let isNumber = [.integer, .number, .decimal].contains(field.kind) && field.choices == nil
        return isNumber ? #" class="lk-number""# : field.kind == .text ? "" : #" class="lk-whole""#
    }

    private func line(_ row: ListRow, key: String) -> HTMLFragment {
        guard page.parameters.terms.schema.describes(row.item) else {
            let width = fields.count + (bulkActions.isEmpty ? 0 : 1) + (rowActions.isEmpty ? 0 : 1)
            return #"<tr><th scope="rowgroup" colspan="\#(width)"><bdi>\#(row.title)</bdi></th></tr>\#n"#
        }
        var line: HTMLFragment = #"<tr data-key="\#(HTMLFragment(exactly: key))">"#
        if !bulkActions.isEmpty {
            line += #"<td class="lk-tick"><input type="checkbox" name="key" value="\#(HTMLFragment(exactly: key))""#
            line += #" aria-label="Choose \#(row.title)"></td>"#
        }
        for field in fields {
            let text = field.display(field.read(row.item), in: page.parameters.terms.timeZone).map {
                "<bdi>\($0)</bdi>" as HTMLFragment
            }
            line += "<td\(alignment(of: field))>\(table.cells[field.name]?(row.item) ?? text ?? Self.noValue)</td>"
        }
        let buttons: [HTMLFragment] = rowActions.map {
            let value = HTMLFragment(exactly: String(packing: [$0.name, key]))
            return
                #"<button name="row" value="\#(value)" aria-label="\#($0.title) \#(row.title)">\#($0.title)</button>"#
        }
        return line + (buttons.isEmpty ? "</tr>\n" : "<td class=\"lk-buttons\">\(buttons)</td></tr>\n")
    }

    private static let noValue: HTMLFragment = #"<span class="lk-none" role="img" aria-label="None">–</span>"#
}
