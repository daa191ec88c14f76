/// What is wrong with a reader's query. It names what is allowed, and no hidden field.
package struct QueryFault: Error {
    enum Part {
        case filter(ListFilter)
        case sort, groups, text
    }

    private let part: Part
    /// The rest of a sentence that starts with the part's name.
    private let cause: String

    init(_ part: Part, _ cause: String) {
        self.part = part
        self.cause = cause
    }

    /// For someone who has typed the query.
    package var plain: ListError {
        let name =
            switch part {
            case .filter(let filter): "The filter on “\(filter.field.prefix(40))”"
            case .sort: "The sort"
            case .groups: "The grouping"
            case .text: "The search text"
            }
        return ListError(.invalidQuery, "\(name) \(cause)")
    }

    /// For a client, which knows the parts by their names in a URL.
    package var forClient: ListError {
        let name =
            switch part {
            case .filter(let filter): filter.parameter
            case .sort: "sort"
            case .groups: "group"
            case .text: "q"
            }
        return ListError(.invalidQuery, "The parameter \(name.prefix(80)) \(cause)")
    }
}
