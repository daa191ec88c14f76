extension ListDraft {
    mutating func search(_ text: String) {
        setPendingSearch(nil)
        if text != contents.criteria.text { setCriteria(contents.criteria(searching: text)) }
    }

    mutating func setFilter(_ filter: (@Sendable (AnyListItem) -> Bool)?) {
        var criteria = contents.criteria
        guard filter != nil || criteria.filter != nil else { return }
        criteria.filter = filter
        criteria.filterVersion = filter == nil ? nil : contents.revision
        setCriteria(criteria)
    }

    private mutating func setCriteria(_ criteria: Criteria) {
        setSearch(criteria.isEmpty ? nil : SearchScan(criteria, in: contents.items).map(contents.projection(for:)))
    }

    mutating func setSearch(_ search: SearchProjection?) {
        stopSelectingAll()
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

extension ListDraft {
    /// Notes what the source is being asked for. What was meant for the rows of another query ends here.
    mutating func setQuery(_ query: String) {
        guard query != contents.query else { return }
        contents.query = query
        didChangeScreen = true
        stopSelectingAll()
        if contents.pendingView?.query != query { contents.pendingView = nil }
    }
}
