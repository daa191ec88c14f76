import ListKit

/// Writes the form that searches and filters.
///
/// Sending the form must not lose a part of the query that it has no control for, so those go in hidden inputs.
struct FilterForm {
    let page: TablePage
    let targets: [FilterTarget]

    private var words: Wording { page.words }

    var markup: HTMLFragment {
        guard !targets.isEmpty || !page.terms.schema.searched.isEmpty else { return "" }
        let all = targets.map { FilterControls(target: $0, values: page.values) }
        var rest = page.parameters
        rest.query = page.terms.schema.searched.isEmpty ? rest.query : ""
        rest.filters.removeAll { filter in all.contains { $0.controls(filter) } }
        // Counted fields come first, as they are the ones that readers use most.
        let groups = (all.filter(\.isTicked) + all.filter { !$0.isTicked }).map(\.markup)
        let filters: HTMLFragment = """
            <details class="lk-fold"><summary>\(words("Filters"))</summary><div class="lk-fields">
            \(groups)</div><button class="lk-apply lk-main">\(words("Apply"))</button></details>
            """
        return """
            <form class="lk-filters" method="get" role="search" autocomplete="off">\
            \(.hidden(rest.pairs))\(search)\(.flag(filters, !targets.isEmpty))</form>

            """
    }

    private var search: HTMLFragment {
        let titles = page.terms.schema.searched.map(page.values.title).joined(separator: ", ")
        guard !titles.isEmpty else { return "" }
        return """
            <div class="lk-search"><input type="search" name="q" value="\(HTMLFragment(exactly: page.parameters.query))" \
            aria-label="\(words("Search"))" placeholder="\(titles)"><button>\(words("Search"))</button></div>

            """
    }
}
