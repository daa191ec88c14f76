import ListKit

/// Writes the rows of a page as a table, under its headings.
struct TableWriter {
    let page: TablePage

    private var words: Wording { page.words }

    var markup: HTMLFragment {
        guard !page.snapshot.rows.isEmpty else {
            return #"<div class="lk-state lk-empty" role="status"><p>\#(reasonForNoRows)</p></div>"#
        }
        let lines = TableLines(page)
        // The box that ticks them all shows only where the script runs.
        let tickBox: HTMLFragment = """
            <th scope="col" class="lk-tick"><input type="checkbox" class="lk-all" aria-label="\(words("Choose all"))"></th>
            """
        let buttons: HTMLFragment =
            #"<th scope="col" class="lk-buttons"><span class="lk-aside">\#(words("Actions"))</span></th>"#
        // A box that scrolls must take the focus, or a keyboard could not scroll it.
        return """
            <div class="lk-scroll" role="region" aria-label="\(page.label)" tabindex="0"><table aria-label="\(page.label)">
            <thead><tr>\(.flag(tickBox, lines.hasTickBoxes))\(.flag("<td></td>", lines.hasLabelColumn))\
            \(page.columns.map(heading))\(.flag(buttons, lines.hasButtons))</tr></thead>
            <tbody>
            \(lines.body)</tbody>\(lines.foot)</table></div>

            """
    }

    private var reasonForNoRows: String {
        if page.screen.total ?? 0 > 0 { return words("No more rows") }
        let isNarrowed = !page.parameters.filters.isEmpty || !page.parameters.query.isEmpty
        return isNarrowed && !page.isNested ? words("No matches") : words("No items")
    }

    private func heading(_ field: Field) -> HTMLFragment {
        let title = page.values.title(of: field)
        let alignment = page.values.alignment(of: field)
        // A reference sorts by its ids, which is not the order of the names that it shows.
        guard field.isSortable, !page.isNested, page.values.related.referents[field.name] == nil else {
            return #"<th scope="col"\#(alignment)>\#(title)</th>"#
        }
        let key = page.terms.order.first.flatMap { $0.field == field ? $0 : nil }
        let state: HTMLFragment = key.map { #" aria-sort="\#($0.isDescending ? "descending" : "ascending")""# } ?? ""
        let link = page.parameters.link { $0.sort = [SortKey(field, isDescending: key?.isDescending == false).text] }
        return #"<th scope="col"\#(alignment)\#(state)><a href="\#(link)">\#(title)</a></th>"#
    }
}

extension ValueWriter {
    /// The class of a field's cells.
    func alignment(of field: Field) -> HTMLFragment {
        guard field.kind != .text, related.referents[field.name] == nil else { return "" }
        return field.isNumeric ? #" class="lk-number""# : #" class="lk-whole""#
    }
}
