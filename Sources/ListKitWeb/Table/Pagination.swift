/// Writes which rows a page has, and the links to the others.
struct Pagination {
    let screen: ListScreen
    let page: QueryLinks
    let level: Level

    func markup(export: String?) -> HTMLFragment {
        let download: HTMLFragment? = export.map { "<span>\(downloads(from: $0))</span>" }
        return #"<div class="lk-pages"><p role="status">\#(range)</p>\#(links)\#(download ?? "")</div>\#n"#
    }

    private func downloads(from path: String) -> HTMLFragment {
        func link(_ query: String, _ words: String) -> HTMLFragment {
            #"<a class="lk-export" href="\#(path + query)">Download \#(words)</a>"#
        }
        let own = page.parameters.pairs.filter { $0.name != "openRow" }.link
        guard !level.groups.isEmpty else { return link(own, "CSV") }
        return link(own, "totals") + (level.path.isEmpty ? link(page.parameters.link(groupedBy: []), "CSV") : "")
    }

    private var range: String {
        let count = page.count
        guard count > 0 else { return "" }
        let isOfGroups = !level.groups.isEmpty
        let range = screen.page?.offset.map { "\(($0 + 1).grouped)–\(($0 + count).grouped)" }
        let total = screen.total.map { " of \($0.grouped)" } ?? ""
        return isOfGroups ? "\(range ?? count.description)\(total) groups" : (range ?? "\(count) rows") + total
    }

    private var links: HTMLFragment {
        // The form shows the facets, so each page is to be counted again.
        let ways = page.links(to: page.cursors(carryingTotal: false))
        let current = screen.rows.isEmpty ? nil : screen.page?.number
        guard ways.previous != nil || ways.next != nil || (screen.rows.isEmpty && page.parameters.cursor != nil) else {
            return ""
        }
        var links: [HTMLFragment] = ways.previous.map { [#"<a rel="prev" href="\#($0)">Previous</a>"#] } ?? []
        if let current, let count = screen.page?.count {
            links += numbers(around: current, of: count)
            links += ways.next.map { [#"<a rel="next" href="\#($0)">Next</a>"#] } ?? []
        } else {
            links.insert(#"<a href="\#(ways.first ?? "?")">First</a>"#, at: 0)
            links +=
                ways.next.map { [#"<a rel="next" href="\#($0)">Next</a><a href="\#(ways.last ?? "")">Last</a>"#] } ?? []
        }
        return #"<nav aria-label="Pages">\#(links)</nav>"#
    }

    private func numbers(around current: Int, of count: Int) -> [HTMLFragment] {
        var links: [HTMLFragment] = []
        var previous = 0
        for number in Set([1, count] + (max(current - 2, 1)...current + min(2, count - current))).sorted() {
            guard let link = number == current ? "" : page.link(toPage: number) else { continue }
            if number > previous + 1 { links.append(#"<span aria-hidden="true">…</span>"#) }
            links.append(
                number == current
                    ? #"<span aria-current="page">\#(number.grouped)</span>"#
                    : #"<a href="\#(link)" aria-label="Page \#(number)">\#(number.grouped)</a>"#)
            previous = number
        }
        return links
    }
}
