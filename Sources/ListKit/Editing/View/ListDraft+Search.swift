extension ListDraft {
    mutating func search(_ text: String) {
        setPendingSearch(nil)
        let endsHostsTest = text.isEmpty && contents.criteria.pattern != nil
        if text != contents.criteria.text || endsHostsTest { setCriteria(contents.criteria(searching: text)) }
    }

    mutating func search(where isMatch: @escaping Criteria.Test) {
        setPendingSearch(nil)
        var criteria = contents.criteria(searching: "")
        criteria.pattern = SearchPattern(test: .custom { isMatch($0) ? [] : nil }, subject: .title)
        setCriteria(criteria)
    }

    /// Sets the test of a query's text.
    mutating func searchForQuery(_ test: Criteria.Test?) {
        var criteria = contents.criteria
        guard test != nil || criteria.query != nil else { return }
        criteria.query = test
        contents.testsVersion += 1
        criteria.filterVersion = contents.testsVersion
        setCriteria(criteria)
    }

    mutating func setFilter(_ part: WritableKeyPath<Sieve.Tests, Sieve.Test?>, to test: Sieve.Test?) {
        var criteria = contents.criteria
        guard test != nil || criteria.filters[keyPath: part] != nil else { return }
        criteria.filters[keyPath: part] = test
        contents.testsVersion += 1
        criteria.filterVersion = contents.testsVersion
        contents.projection.setSieve(criteria.filters.isEmpty ? nil : Sieve(criteria.filters), in: contents.items)
        setCriteria(criteria)
    }

    mutating func clearFilter() {
        let isQueryFiltered = contents.query.terms?.conditions.contains(where: \.field.isFilterable) == true
        if isQueryFiltered, contents.criteria.filters.filter == nil {
            let cause = "clearFilter() found no test to take away. For the query's filters, send .clearFilters"
            report(ListError(.invalidAction, cause))
        }
        setFilter(\.filter, to: nil)
    }

    private mutating func setCriteria(_ criteria: Criteria) {
        setSearch(criteria.isEmpty ? nil : contents.scan(for: criteria).map(contents.projection(for:)))
    }

    mutating func setSearch(_ search: SearchProjection?) {
        stopSelectingAll()
        contents.projection.search = search
        touchEverything()
        if let search, search.matchCount == 0 { reportMissingTitles(for: search.criteria) }
    }

    /// Says why a text has found nothing, if it had only ids to look at.
    private mutating func reportMissingTitles(for criteria: Criteria) {
        guard criteria.pattern?.readsTitles == true else { return }
        // The first row stands for all, so that a search which finds nothing costs no second pass.
        let outline = contents.projection.source
        let firsts = sequence(first: Slot.root) { outline.firstChild(of: $0, by: .all) }.dropFirst()
        guard let first = firsts.first(where: { !forest.flags(of: $0).contains(.section) }) else { return }
        let untitled = contents.items[first]
        guard untitled.isTitledByID(of: untitled.id.type), untitled.id.as(String.self) == nil else { return }
        let cause =
            "The search saw only the ids of \(untitled.id.type). Give the service a title:, or conform to ListItem"
        report(ListError(.untitled, cause))
    }

    mutating func setPendingSearch(_ text: String?) {
        guard contents.pendingSearchText != text else { return }
        contents.pendingSearchText = text
        didChangeScreen = true
    }

    mutating func setOrder(_ order: SiblingOrder?) {
        guard order != nil || contents.projection.sorted != nil else { return }
        guard order?.name == nil || order?.name != contents.projection.sorted?.order.name else { return }
        let ofSchema = forgetOrderOfQuery()
        replaceOrder(with: order ?? ofSchema)
    }

    mutating func replaceOrder(with order: SiblingOrder?) {
        contents.projection.setOrder(order, in: contents.items)
        touchEverything()
    }
}
