import ListKit

/// A view's query and window, as they are in a URL.
struct ViewParameters {
    private static let defaultLimit: Int = 50

    private let query: String
    private var filters: [ListFilter] = []
    private var sort: [String] = []
    private var groups: [String] = []
    let window: Range<Int>

    init(_ state: ListViewState, window: Range<Int>) {
        query = state.query
        filters = state.filters
        sort = state.sort
        groups = state.groups
        self.window = window
    }

    /// Reads a client's query string. Parameters that it does not know are the host's, and are ignored.
    init(_ text: String?, schema: Schema?, maximumLimit: Int) throws(ListRequestError) {
        let common = try ListParameters(text, defaultLimit: Self.defaultLimit, maximumLimit: maximumLimit)
        query = common.query
        window = common.window
        guard let schema else { return }
        let terms = try QueryParameters(common, schema: schema).terms
        filters = terms.filters
        sort = terms.sort
        groups = terms.clientsGroups
    }

    var namesQuery: Bool { !query.isEmpty || !filters.isEmpty || !arrangement.isEmpty }

    private var arrangement: [FormPair] { .list("sort", sort) + .list("group", groups) }

    var text: String {
        var pairs = (query.isEmpty ? [] : [FormPair("q", query)]) + filters.flatMap(\.pairs)
        pairs += arrangement
        if window.lowerBound > 0 { pairs.append(FormPair("offset", window.lowerBound.description)) }
        if window.count != Self.defaultLimit { pairs.append(FormPair("limit", window.count.description)) }
        return String(pairs.link.dropFirst())
    }

    /// `state` with this query. A URL cannot spell a filter for `nil` or for empty text, so where the two read the
    /// same, the state's own filters stay.
    func asking(in state: ListViewState) -> ListViewState {
        var asked = state
        asked.query = query
        asked.sort = sort
        asked.groups = groups
        func spelled(_ filters: [ListFilter]) -> [FormPair] { filters.flatMap(\.pairs).filter { $0.value != "" } }
        if spelled(filters) != spelled(state.filters) { asked.filters = filters }
        return asked
    }
}
