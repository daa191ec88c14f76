import ListKit

/// Writes the lines of a table: its rows, its groups with their subtotals, and its totals.
struct TableLines {
    private let page: TablePage
    private let actions: [ListEndpoint.Action]
    /// The start of each column's cells. It has the column's title, for a screen that is too narrow for headings.
    private let cellStarts: [HTMLFragment]
    let hasTickBoxes: Bool

    init(_ page: TablePage) {
        self.page = page
        actions = page.actions(for: .row)
        hasTickBoxes = !page.actions(for: .selection).isEmpty
        cellStarts = page.columns.map {
            #"<td\#(page.values.alignment(of: $0)) data-label="\#(page.values.title(of: $0))""#
        }
    }

    private var words: Wording { page.words }
    private var schema: Schema { page.terms.schema }

    /// The label of a group or of the totals takes the columns before the first sum. If there are none, it has its own.
    var hasLabelColumn: Bool { page.columns.first?.traits.isSummed != false }
    var hasButtons: Bool { !actions.isEmpty || page.hasRowPages }

    var body: HTMLFragment {
        var body: HTMLFragment = ""
        var parents: [ListRow] = []
        for (row, key) in zip(page.snapshot.rows, page.screen.rows.map(\.key)) {
            while parents.count > row.depth { body += note(under: parents.removeLast()) }
            body += schema.describes(row.item) ? line(of: row, key: key) : heading(of: row, key: key)
            if row.expansion == .open { parents.append(row) }
        }
        for parent in parents.reversed() { body += note(under: parent) }
        return body
    }

    var foot: HTMLFragment {
        guard page.columns.contains(where: { $0.traits.isSummed && page.snapshot.sum(of: $0, in: schema) != nil })
        else {
            return ""
        }
        return "<tfoot><tr>\(cells(label: "\(words("Total"))", sum: page.snapshot.sum))</tr></tfoot>"
    }

    /// A group, a section's header, or a row of another type.
    private func heading(of row: ListRow, key: String) -> HTMLFragment {
        let count: HTMLFragment = row.group.map { #" <span class="lk-count">\#(words.number($0.count))</span>"# } ?? ""
        let label = lead("<bdi>\(page.values.title(of: row))</bdi>\(count)", of: row)
        guard row.group != nil else { return #"<tr><th scope="rowgroup" colspan="\#(width)">\#(label)</th></tr>\#n"# }
        return
            #"<tr class="lk-group" data-key="\#(HTMLFragment(exactly: key))">\#(cells(label: label, sum: row.sum))</tr>\#n"#
    }

    private var blankTick: HTMLFragment { .flag("<td></td>", hasTickBoxes) }
    private var width: Int { page.columns.count + [hasTickBoxes, hasLabelColumn, hasButtons].count { $0 } }

    private func cells(label: HTMLFragment, sum: (Field, Schema) -> Sum?) -> HTMLFragment {
        let rest = Array(zip(page.columns, cellStarts).drop { !$0.0.traits.isSummed })
        let sums: [HTMLFragment] = rest.map { field, start in
            guard field.traits.isSummed, let sum = sum(field, schema) else { return "<td></td>" }
            return "\(start)><bdi>\(field.display(sum: sum, for: words.locale))</bdi></td>"
        }
        let span = max(page.columns.count - rest.count, 1)
        return
            #"\#(blankTick)<th scope="row" colspan="\#(span)">\#(label)</th>\#(sums)\#(.flag("<td></td>", hasButtons))"#
    }

    private func line(of row: ListRow, key: String) -> HTMLFragment {
        let isReached = (hasTickBoxes || hasButtons) && page.canReach(row)
        var line: HTMLFragment = #"<tr data-key="\#(HTMLFragment(exactly: key))">"#
        if hasTickBoxes {
            let box: HTMLFragment = """
                <input type="checkbox" form="\(page.formID)" name="key" value="\(HTMLFragment(exactly: key))" \
                aria-label="\(words("Choose {0}", row.title))">
                """
            line += #"<td class="lk-tick">\#(.flag(box, isReached))</td>"#
        }
        if hasLabelColumn { line += "<td>\(lead("", of: row))</td>" }
        for (index, field) in page.columns.enumerated() {
            let isLed = index == 0 && !hasLabelColumn && page.snapshot.hasParents
            line += isLed ? "<td" : cellStarts[index]
            if isReached, page.editable.contains(field.name) {
                line += #" data-edit="\#(HTMLFragment(exactly: field.name))""#
            }
            line += ">\(isLed ? lead(cell(field, of: row), of: row) : cell(field, of: row))</td>"
        }
        if hasButtons { line += #"<td class="lk-buttons">\#(isReached ? buttons(of: row, key: key) : [])</td>"# }
        return line + "</tr>\n"
    }

    private func buttons(of row: ListRow, key: String) -> [HTMLFragment] {
        let buttons = ActionBar.buttons(
            of: actions, for: row.item, key: key, title: row.title, form: page.formID, in: words)
        guard let link = page.link(toRow: key) else { return buttons }
        let verb = page.editable.isEmpty ? words("View") : words("Edit")
        return buttons + [#"<a class="lk-row-link" href="\#(link)" aria-label="\#(verb) \#(row.title)">\#(verb)</a>"#]
    }

    private func cell(_ field: Field, of row: ListRow) -> HTMLFragment {
        if field.traits.isSummed, row.expansion != .leaf, let sum = row.sum(of: field, in: schema) {
            return "<bdi>\(field.display(sum: sum, for: words.locale))</bdi>"
        }
        return page.table.content(of: field, in: row.item, page.values)
    }

    /// The content of a row's first cell, indented and behind its arrow.
    private func lead(_ content: HTMLFragment, of row: ListRow) -> HTMLFragment {
        guard page.snapshot.hasParents, !row.isSectionHeader, !page.isNested else { return content }
        return indented(row.expansion == .leaf ? content : page.links.arrow(of: row) + content, by: row.depth)
    }

    private func indented(_ content: HTMLFragment, by depth: Int) -> HTMLFragment {
        #"<div class="lk-lead"\#(RowWriter.indent(depth))>\#(content)</div>"#
    }

    private func note(under parent: ListRow) -> HTMLFragment {
        guard
            let note = page.links.rest(of: parent)
                ?? HTMLRenderer.defaultStatus(parent.loading, parent: parent, in: words)
        else { return "" }
        let cell = indented(note, by: parent.depth + 1)
        return #"<tr>\#(blankTick)<td colspan="\#(width - (hasTickBoxes ? 1 : 0))">\#(cell)</td></tr>\#n"#
    }
}
