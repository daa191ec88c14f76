import ListKit

// A view's query and window, as they are in a URL.
extension ListViewState {
    static let defaultLimit: Int = 50

    func queryString(window: Range<Int>) -> String {
        var pairs = [FormPair].query(query, filters: filters, sort: sort, groups: groups)
        if window.lowerBound > 0 { pairs.append(FormPair("offset", window.lowerBound.description)) }
        if window.count != Self.defaultLimit { pairs.append(FormPair("limit", window.count.description)) }
        return String(pairs.link.dropFirst())
    }

    /// This state with a client's query. A URL cannot spell a filter for `nil`, so where the two read the same, the
    /// state's own filters stay.
    func asking(_ parameters: ListParameters) -> ListViewState {
        var asked = self
        asked.query = parameters.query
        asked.sort = parameters.sort
        asked.groups = parameters.groups
        // A stored ticket may leave empty text out of its parameters too.
        func spelled(_ filters: [ListFilter], withBlanks: Bool) -> [FormPair] {
            filters.flatMap { filter in
                filter.values.compactMap { $0 }.filter { withBlanks || $0 != "" }.map(filter.pair)
            }
        }
        let wanted = spelled(parameters.filters, withBlanks: true)
        let readsTheSame = [true, false].contains { spelled(filters, withBlanks: $0) == wanted }
        if !readsTheSame { asked.filters = parameters.filters }
        return asked
    }
}
