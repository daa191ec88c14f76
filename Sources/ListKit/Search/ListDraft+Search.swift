extension ListContents {
    var criteria: Criteria { projection.search?.criteria ?? Criteria() }

    /// The present criteria with another search text.
    func criteria(searching text: String) -> Criteria {
        var criteria = criteria
        criteria.text = text
        criteria.pattern = text.isEmpty ? nil : settings.options.matcher.pattern(text)
        return criteria
    }

    func projection(for scan: SearchScan) -> SearchProjection {
        SearchProjection(scan.criteria, matches: scan.matches, over: projection.unsearched, scope: navigation.level)
    }
}

extension ListDraft {
    mutating func search(_ text: String) {
        setPendingSearch(nil)
        if text != contents.criteria.text { setCriteria(contents.criteria(searching: text)) }
    }

    mutating func setFilter(_ filter: (@Sendable (AnyListItem) -> Bool)?) {
        var criteria = contents.criteria
        guard filter != nil || criteria.filter != nil else { return }
        criteria.filter = filter
        criteria.filterVersion = filter == nil ? -1 : contents.revision
        setCriteria(criteria)
    }

    private mutating func setCriteria(_ criteria: Criteria) {
        setSearch(criteria.isEmpty ? nil : SearchScan(criteria, in: contents.items).map(contents.projection(for:)))
    }

    mutating func setSearch(_ search: SearchProjection?) {
        contents.projection.search = search
        touchEverything()
    }

    mutating func setPendingSearch(_ text: String?) {
        guard contents.pendingSearchText != text else { return }
        contents.pendingSearchText = text
        didChangeScreen = true
    }

    mutating func setOrder(_ order: SiblingOrder?) {
        guard order != nil || contents.projection.sorted != nil else { return }
        guard order?.name == nil || order?.name != contents.projection.sorted?.order.name else { return }
        contents.projection.setOrder(order, in: contents.items)
        touchEverything()
    }
}
