import ListKit

/// The links that open and close the parents on a page, and lead into them and back out. They need no script.
struct ParentLinks: Sendable {
    let level: Level
    let page: ListSnapshot
    private let values: ValueWriter
    /// Those of the level's open rows that are on this page.
    private let openKeys: [String]

    init(at level: Level, on page: ListSnapshot, values: ValueWriter) {
        self.values = values
        self.level = level
        self.page = page
        openKeys = level.opened.filter { page[key: $0] != nil }
    }

    private var words: Wording { values.words }

    /// A parent's arrow. It has no link while the row is open for the sake of a match beneath it.
    func arrow(of row: ListRow) -> HTMLFragment {
        let isOpen = row.expansion == .open
        let classes = isOpen ? "lk-arrow lk-open" : "lk-arrow"
        guard !isOpen || level.opened.contains(row.key) else { return #"<span class="\#(classes)"></span>"# }
        let title = values.title(of: row)
        return """
            <a class="\(classes)" id="\(anchor(of: row))" href="\(isOpen ? link(closing: row) : link(opening: row))" \
            aria-label="\(isOpen ? words("Close {0}", title) : words("Open {0}", title))"></a>
            """
    }

    /// What follows a parent's children, if there are some that the page lacks.
    func rest(of row: ListRow) -> HTMLFragment? {
        let loading = row.loading
        guard loading.failure == nil else { return nil }
        let title = values.title(of: row)
        guard loading.hasLoaded else { return #"<a href="\#(link(opening: row))">\#(words("Open {0}", title))</a>"# }
        return loading.hasMore ? #"<a href="\#(link(into: row))">\#(words("All of {0}", title))</a>"# : nil
    }

    /// The way back up from a level beneath the top.
    var trail: HTMLFragment? {
        let titles = level.path.map { $0.group.map(values.title) ?? $0.title }
        guard let current = titles.last else { return nil }
        let above: [HTMLFragment] = ([words("All")] + titles.dropLast()).enumerated().map { depth, title in
            #"<a href="\#(link(to: level.path.prefix(depth).map(\.key)))"><bdi>\#(title)</bdi></a> / "#
        }
        return """
            <nav class="lk-trail" aria-label="\(words("Path"))">\(above)<bdi aria-current="location">\(current)</bdi></nav>
            """
    }

    private func anchor(of row: ListRow) -> String { FormPair("lk", row.key).linkText }

    /// A page that is full has room for no more children, so they get one of their own.
    private func link(opening row: ListRow) -> String {
        let closed = ([row] + row.ancestors).filter { $0.expansion == .closed }.map(\.key)
        let keys = openKeys.filter { !closed.contains($0) } + closed
        let isFull = keys.count > Level.keyLimit / 4 || page.itemCount >= ListSource.openedRowLimit
        return isFull && !row.loading.hasLoaded ? link(into: row) : link(with: keys.suffix(Level.keyLimit), at: row)
    }

    private func link(closing row: ListRow) -> String { link(with: openKeys.filter { $0 != row.key }, at: row) }

    private func link(with keys: [String], at row: ListRow) -> String {
        let others = level.pairs.filter { $0.name != "openRow" && $0.name != "done" }
        return (others + keys.map { FormPair("openRow", $0) }).link + "#" + anchor(of: row)
    }

    private func link(into row: ListRow) -> String {
        let parents = ([row] + row.ancestors).filter(\.isLazy).reversed()
        return link(to: level.path.map(\.key) + parents.map(\.key))
    }

    private func link(to path: [String]) -> String {
        let query = Level.omittingRows(from: level.pairs).filter { !["cursor", "page", "done"].contains($0.name) }
        return (query + path.map { FormPair("inRow", $0) }).link
    }
}

extension HTMLRenderer {
    /// This renderer for a page whose parents open by links.
    func opening(by links: ParentLinks) -> HTMLRenderer {
        var copy = self
        copy.header = { context in links.trail.map { $0 + (header(context) ?? "") } ?? header(context) }
        copy.status = { loading, parent in parent.flatMap { links.rest(of: $0) ?? status(loading, $0) } }
        guard !layout.isStatic else { return copy }
        copy.row = { shown, context in
            (shown.expansion == .leaf || shown.isSectionHeader ? "" : links.arrow(of: shown)) + row(shown, context)
        }
        return copy
    }
}
