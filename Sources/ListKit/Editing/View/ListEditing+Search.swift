extension ListEditing where Self: ~Copyable {
    /// Shows the loaded rows whose titles match `text`, open or not, under their ancestors. O(n).
    ///
    /// A match with no match beneath it starts closed, and opens to all its children. Later edits are matched as they
    /// arrive. An empty text ends the search and brings back the expansion from before it. It never loads: to ask the
    /// source, use ``ListService/query(_:)``. To search off this thread, send ``ListAction/search(_:)``.
    public func search(_ text: String) {
        withDraft { $0.search(text) }
    }

    /// Searches with a test of your own, in place of a text. `search("")` ends it. O(n).
    public func search(where isMatch: @escaping @Sendable (AnyListItem) -> Bool) {
        withDraft { $0.search(where: isMatch) }
    }

    /// The same for the models of one type. Rows of other types do not match. O(n).
    public func search<Item: Sendable>(_ type: Item.Type, where isMatch: @escaping @Sendable (Item) -> Bool) {
        search { $0.as(type).map(isMatch) ?? false }
    }

    /// Hides the loaded rows that fail a test, now and as they change, in place of any earlier filter. O(n).
    ///
    /// A row that fails stays for the sake of one beneath it that passes. It opens and closes nothing, and a search
    /// finds only rows that pass.
    public func filter(_ passes: @escaping @Sendable (AnyListItem) -> Bool) {
        withDraft { $0.setFilter(\.filter) { passes($0) } }
    }

    /// The same for the models of one type. Rows of other types stay, unless their parent goes. O(n).
    public func filter<Item: Sendable>(_ type: Item.Type, _ passes: @escaping @Sendable (Item) -> Bool) {
        withDraft { $0.setFilter(\.filter) { $0.as(type).map(passes) } }
    }

    /// Takes away the test that was given to `filter`. A search stays, and so do a query's filters, which
    /// ``ListAction/clearFilters`` takes away. If there are only those, that is reported. O(n).
    public func clearFilter() {
        withDraft { $0.clearFilter() }
    }

    /// Shows siblings in this order, now and as rows arrive. Equal rows keep their source order. O(n log n).
    public func sort(by precedes: @escaping @Sendable (AnyListItem, AnyListItem) -> Bool) {
        withDraft { $0.setOrder(SiblingOrder(key: { $0 }, by: precedes)) }
    }

    /// Sorts siblings by a property of their models. Rows of other types follow, in source order. O(n log n).
    public func sort<Item: Sendable, Key: Comparable & Sendable>(
        by key: any KeyPath<Item, Key> & Sendable, descending: Bool = false
    ) {
        let order = SiblingOrder(by: key, descending: descending)
        withDraft { $0.setOrder(order) }
    }

    /// Sorts siblings by title, ignoring case and accents. See ``ListOptions/sortsTitlesNaturally``. O(n log n).
    public func sortByTitle(descending: Bool = false) {
        withDraft { $0.setOrder(.byTitle(descending: descending, options: $0.options)) }
    }

    /// Goes back to source order. O(1) outside a search.
    public func clearSort() {
        withDraft { $0.setOrder(nil) }
    }
}
