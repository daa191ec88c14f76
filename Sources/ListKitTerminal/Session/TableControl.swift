import ListKit

/// What a session's keys do to the query of a schema's table.
struct TableControl {
    let schema: Schema
    /// Those that it can be sorted by.
    let sortable: [Field]
    /// What is wrong with the text in the search box. The rows then answer the last text that was right.
    private(set) var fault: String?
    /// The conditions that the search box has added, and those of the host that they stand in for.
    private var typed: [Condition] = []
    private var displaced: [Condition] = []

    init?(_ renderer: ListTextRenderer) {
        guard let schema = renderer.schema else { return nil }
        self.schema = schema
        sortable = renderer.columns.filter { $0.schema === schema }.compactMap(\.field).filter(\.isSortable)
    }

    // MARK: Sorting

    /// By the column after the one that the rows are sorted by.
    func nextKey(in snapshot: ListSnapshot) -> SortKey? {
        let present = snapshot.sortKey.flatMap { sortable.firstIndex(of: $0.field) }
        let next = present.flatMap { sortable.dropFirst($0 + 1).first } ?? sortable.first
        return next.map { SortKey($0, isDescending: false) }
    }

    func reversedKey(in snapshot: ListSnapshot) -> SortKey? {
        guard let key = snapshot.sortKey else { return sortable.first.map { SortKey($0, isDescending: true) } }
        return self.key(choosing: key.field, in: snapshot)
    }

    /// Up by a field, or down if the rows go up by it already.
    func key(choosing field: Field, in snapshot: ListSnapshot) -> SortKey? {
        guard sortable.contains(field) else { return nil }
        return SortKey(field, isDescending: snapshot.sortKey == SortKey(field, isDescending: false))
    }

    // MARK: The search box

    /// Gives the list the filters of a typed text, and returns the words to search for, unless the text is wrong.
    mutating func filter(by text: String, in service: ListService) -> String? {
        let current = service.terms(ofTable: schema)
        guard current.schema.itemType == schema.itemType else { return text }
        var terms = current
        terms.removeConditions(where: typed.contains)
        for condition in displaced { terms.set(condition) }
        let hosts = terms.conditions
        do {
            let words = try terms.add(typed: text)
            typed = terms.conditions.filter { !hosts.contains($0) }
            displaced = hosts.filter { !terms.conditions.contains($0) }
            fault = nil
            if terms.conditions != current.conditions { service.ask(typing: terms) }
            return words
        } catch {
            fault = error.description
            return nil
        }
    }

    /// The filters in force that the search box does not show.
    func hostsFilters(in snapshot: ListSnapshot) -> [String] {
        var terms = snapshot.question.terms
        terms?.removeConditions(where: typed.contains)
        return terms?.typedFilters ?? []
    }
}
