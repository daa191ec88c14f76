/// What a row must pass to be a match of a search: its text or the host's test, and the text of a query that is
/// answered in place. No row that the list's filters fail is one.
struct Criteria: Sendable {
    typealias Test = @Sendable (AnyListItem) -> Bool

    var text: String = ""
    var pattern: SearchPattern?
    var query: Test?
    var filters: Sieve.Tests = Sieve.Tests()
    /// Tells one set of tests from the next, since closures cannot be compared.
    var filterVersion: Int = 0

    var hasTests: Bool { query != nil || !filters.isEmpty }

    var isEmpty: Bool { pattern == nil && query == nil }

    /// Whether a row's ancestors have a say in whether it matches.
    var readsPaths: Bool { pattern?.readsPaths == true || !filters.isEmpty }

    /// Whether the host's code says what matches. It is asked about every row at each search, one row at a time.
    var asksHost: Bool { filters.filter != nil || pattern?.isCustom == true }

    /// Whether all that passes these criteria passes `other` too.
    func narrows(_ other: Criteria) -> Bool {
        guard !asksHost, filterVersion == other.filterVersion, let pattern else { return false }
        return other.pattern.map(pattern.narrows) ?? true
    }

    /// How well a node matches, or `nil` if it does not.
    func score(of slot: Slot, in items: Items) -> Int? {
        let item = items[slot]
        guard let score = pattern.map({ $0.score(of: item) { items.titles(above: slot) } }) ?? 0,
            query?(item) ?? true, !items.forest.flags(of: slot).contains(.section), passesFilters(slot, in: items)
        else { return nil }
        return score
    }

    /// A row of a type that they are not about goes by the nearest ancestor that they are.
    private func passesFilters(_ slot: Slot, in items: Items) -> Bool {
        guard !filters.isEmpty else { return true }
        if let own = filters.passes(items[slot]) { return own }
        return items.path(above: slot).lazy.compactMap { filters.passes(items[$0]) }.first ?? true
    }

    func ranges(of slot: Slot, in items: Items) -> [Range<String.Index>] {
        pattern?.ranges(in: items[slot]) { items.titles(above: slot) } ?? []
    }
}

extension Items {
    /// The ancestors that are part of a node's path, nearest first.
    func path(above slot: Slot) -> some Sequence<Slot> {
        forest.ancestors(of: slot).prefix(SearchPattern.pathDepth).filter { !forest.flags(of: $0).contains(.section) }
    }

    fileprivate func titles(above slot: Slot) -> [String] {
        path(above: slot).reversed().map { self[$0].title }
    }
}
