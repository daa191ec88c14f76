/// Writes which rows a page has, and the links to the others.
struct Pagination {
    let page: TablePage

    private var words: Wording { page.words }
    private var screen: ListScreen { page.screen }

    var markup: HTMLFragment {
        let download: HTMLFragment? = page.table.export.map { "<span>\(downloads(from: $0))</span>" }
        return #"<div class="lk-pages"><p role="status">\#(range)</p>\#(links)\#(download ?? "")</div>\#n"#
    }

    var range: String {
        let count = page.ways.count
        guard count > 0 else { return "" }
        let span = screen.page?.offset.map { words.number($0 + 1) + "–" + words.number($0 + count) }
        let isOfGroups = !page.links.level.groups.isEmpty
        let shown = span ?? (isOfGroups ? words.number(count) : words.rows(count))
        guard let total = screen.total.map(words.number) else { return isOfGroups ? words("{0} groups", shown) : shown }
        return isOfGroups ? words("{0} of {1} groups", shown, total) : words("{0} of {1}", shown, total)
    }

    private func downloads(from path: String) -> HTMLFragment {
        func link(_ query: String, _ text: String) -> HTMLFragment {
            let address = path.contains("?") ? path + "&" + query.dropFirst() : path + query
            return #"<a class="lk-export" href="\#(address)">\#(text)</a>"#
        }
        let level = page.links.level
        let own = page.parameters.pairs.filter { $0.name != "openRow" }.link
        guard !level.groups.isEmpty else { return link(own, words("Download CSV")) }
        let rows = link(page.parameters.link(groupedBy: []), words("Download CSV"))
        return link(own, words("Download totals")) + .flag(rows, level.path.isEmpty)
    }

    private var links: HTMLFragment {
        // The form shows the facets, so each page is to be counted again.
        let ways = page.ways.links(to: page.ways.cursors(carryingTotal: false))
        let current = screen.rows.isEmpty ? nil : screen.page?.number
        guard ways.previous != nil || ways.next != nil || (screen.rows.isEmpty && page.parameters.cursor != nil) else {
            return ""
        }
        let previous: HTMLFragment =
            ways.previous.map { #"<a rel="prev" href="\#($0)">\#(words("Previous"))</a>"# } ?? ""
        let next: HTMLFragment = ways.next.map { #"<a rel="next" href="\#($0)">\#(words("Next"))</a>"# } ?? ""
        var links: [HTMLFragment]
        if let current, let count = screen.page?.count {
            links = [previous] + numbers(around: current, of: count) + [next]
        } else {
            links = [#"<a href="\#(ways.first ?? "?")">\#(words("First"))</a>"#, previous, next]
            if ways.next != nil { links.append(#"<a href="\#(ways.last ?? "")">\#(words("Last"))</a>"#) }
        }
        return #"<nav aria-label="\#(words("Pages"))">\#(links)</nav>"#
    }

    private func numbers(around current: Int, of count: Int) -> [HTMLFragment] {
        var links: [HTMLFragment] = []
        var previous = 0
        for number in Set([1, count] + (max(current - 2, 1)...current + min(2, count - current))).sorted() {
            guard let link = number == current ? "" : page.ways.link(toPage: number) else { continue }
            if number > previous + 1 { links.append(#"<span aria-hidden="true">…</span>"#) }
            let text = words.number(number)
            links.append(
                number == current
                    ? #"<span aria-current="page">\#(text)</span>"#
                    : #"<a href="\#(link)" aria-label="\#(words("Page {0}", number.description))">\#(text)</a>"#)
            previous = number
        }
        return links
    }
}
