import ListKit

/// Writes the lines of a table: its rows, its groups with their subtotals, and its totals.
struct TableLines {
    private static let noValue: HTMLFragment = #"<span class="lk-none" role="img" aria-label="None">–</span>"#

    let table: HTMLTable
    let terms: Terms
    let links: ParentLinks
    let hasTickBoxes: Bool
    let actions: [ListScreen.Action]
    let isActedOn: (ListRow) -> Bool

    private var fields: [Field] { terms.schema.revealed }

    /// The label of a group or of the totals takes the columns before the first sum. If there are none, it has its own.
    var hasLabelColumn: Bool { fields.first?.traits.isSummed != false }

    func body(keys: [String]) -> HTMLFragment {
        var body: HTMLFragment = ""
        var parents: [ListRow] = []
        for (row, key) in zip(links.page.rows, keys) {
            while parents.count > row.depth { body += note(under: parents.removeLast()) }
            body += terms.schema.describes(row.item) ? line(of: row, key: key) : heading(of: row)
            if row.expansion == .open { parents.append(row) }
        }
        for parent in parents.reversed() { body += note(under: parent) }
        return body
    }

    var foot: HTMLFragment {
        guard terms.schema.revealedSummed.contains(where: { links.page.sum(of: $0, in: terms.schema) != nil }) else {
            return ""
        }
        return "<tfoot><tr>\(cells(label: "Total", sum: links.page.sum))</tr></tfoot>"
    }

    /// A group, a section's header, or a row of another type.
    private func heading(of row: ListRow) -> HTMLFragment {
        let count: HTMLFragment = row.group.map { #" <span class="lk-count">\#($0.count.grouped)</span>"# } ?? ""
        let label = lead("<bdi>\(row.title)</bdi>\(count)", of: row)
        guard row.group != nil else { return #"<tr><th scope="rowgroup" colspan="\#(width)">\#(label)</th></tr>\#n"# }
        return #"<tr class="lk-group">\#(cells(label: label, sum: row.sum))</tr>\#n"#
    }

    private var blankTick: HTMLFragment { hasTickBoxes ? "<td></td>" : "" }
    private var width: Int { fields.count + [hasTickBoxes, hasLabelColumn, !actions.isEmpty].count { $0 } }

    private func cells(label: HTMLFragment, sum: (Field, Schema) -> Sum?) -> HTMLFragment {
        let rest = fields.drop { !$0.traits.isSummed }
        let sums: [HTMLFragment] = rest.map { field in
            let text = field.traits.isSummed ? sum(field, terms.schema).map(field.display(sum:)) : nil
            return text.map { "<td\(field.alignment)><bdi>\($0)</bdi></td>" } ?? "<td></td>"
        }
        let buttons: HTMLFragment = actions.isEmpty ? "" : "<td></td>"
        let span = max(fields.count - rest.count, 1)
        return #"\#(blankTick)<th scope="row" colspan="\#(span)">\#(label)</th>\#(sums)\#(buttons)"#
    }

    private func line(of row: ListRow, key: String) -> HTMLFragment {
        let isActedOn = (hasTickBoxes || !actions.isEmpty) && isActedOn(row)
        var line: HTMLFragment = #"<tr data-key="\#(HTMLFragment(exactly: key))">"#
        if hasTickBoxes {
            let box: HTMLFragment = """
                <input type="checkbox" name="key" value="\(HTMLFragment(exactly: key))" aria-label="Choose \(row.title)">
                """
            line += #"<td class="lk-tick">\#(isActedOn ? box : "")</td>"#
        }
        if hasLabelColumn { line += "<td>\(lead("", of: row))</td>" }
        for (index, field) in fields.enumerated() {
            let isLed = index == 0 && !hasLabelColumn && links.page.hasParents
            line +=
                isLed
                ? "<td>\(lead(cell(field, of: row), of: row))</td>"
                : "<td\(field.alignment)>\(cell(field, of: row))</td>"
        }
        let buttons: [HTMLFragment] = (isActedOn ? actions : []).map {
            let value = HTMLFragment(exactly: String(packing: [$0.name, key]))
            return
                #"<button name="row" value="\#(value)" aria-label="\#($0.title) \#(row.title)">\#($0.title)</button>"#
        }
        return line + (actions.isEmpty ? "</tr>\n" : "<td class=\"lk-buttons\">\(buttons)</td></tr>\n")
    }

    private func cell(_ field: Field, of row: ListRow) -> HTMLFragment {
        if field.traits.isSummed, row.expansion != .leaf, let sum = row.sum(of: field, in: terms.schema) {
            return "<bdi>\(field.display(sum: sum))</bdi>"
        }
        let text: HTMLFragment? = field.display(field.read(row.item), in: terms.timeZone).map { "<bdi>\($0)</bdi>" }
        return table.cells[field.name]?(row.item) ?? text ?? Self.noValue
    }

    /// The content of a row's first cell, indented and behind its arrow.
    private func lead(_ content: HTMLFragment, of row: ListRow) -> HTMLFragment {
        guard links.page.hasParents, !row.isSectionHeader else { return content }
        return indented(row.expansion == .leaf ? content : links.arrow(of: row) + content, by: row.depth)
    }

    private func indented(_ content: HTMLFragment, by depth: Int) -> HTMLFragment {
        #"<div class="lk-lead" style="--lk-depth:\#(min(depth, 16))">\#(content)</div>"#
    }

    private func note(under parent: ListRow) -> HTMLFragment {
        guard let note = links.rest(of: parent) ?? HTMLRenderer.defaultStatus(parent.loading, parent: parent) else {
            return ""
        }
        let cell = indented(note, by: parent.depth + 1)
        return #"<tr>\#(blankTick)<td colspan="\#(width - (hasTickBoxes ? 1 : 0))">\#(cell)</td></tr>\#n"#
    }
}

extension Field {
    /// The class of its cells in a table.
    var alignment: HTMLFragment { isNumeric ? #" class="lk-number""# : kind == .text ? "" : #" class="lk-whole""# }
}
