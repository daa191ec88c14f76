/// A query with its scopes, as a key. Equal ones find the same rows of one store, in the same order.
final class QueryKey: Hashable, Sendable {
    let terms: Terms
    let text: String
    private let digest: Int

    init(_ terms: Terms, searching text: String) {
        self.terms = terms
        self.text = text
        var hasher = Hasher()
        hasher.combine(terms)
        hasher.combine(text)
        digest = hasher.finalize()
    }

    static func == (left: QueryKey, right: QueryKey) -> Bool {
        left === right || (left.terms == right.terms && left.text.hasSameBytes(as: right.text))
    }

    func hash(into hasher: inout Hasher) { hasher.combine(digest) }
}

/// Says what a row adds to a query's rows and counts. A facet counts the rows that pass all but its own filters.
struct QueryTest: Sendable {
    enum Standing: Equatable {
        case outside
        case passes
        /// It counts in the facet with this index, and nowhere else.
        case failsOnly(Int)

        func counts(inFacet index: Int) -> Bool { self == .passes || self == .failsOnly(index) }
    }

    /// The terms without the filters on faceted fields. A row that fails them counts nowhere.
    let common: Terms
    let text: String
    let facets: [(field: Field, filters: [Condition])]
    let passesCommon: @Sendable (AnyListItem) -> Bool
    private let filteredFacets: [Int]

    init(_ query: QueryKey, countsFacets: Bool = true) {
        let faceted = countsFacets ? query.terms.schema.faceted : []
        common = faceted.reduce(query.terms) { $0.countingFacet(of: $1) }
        text = query.text
        facets = faceted.map { field in
            (field, query.terms.conditions.filter { $0.field == field && field.isFilterable })
        }
        passesCommon = common.predicate(searching: text)
        filteredFacets = facets.enumerated().filter { !$1.filters.isEmpty }.map(\.offset)
    }

    /// The common conditions that name the values of a field.
    var equalities: [Condition] { common.allConditions.filter { $0.test == .in && $0.groups == nil } }

    func standing(of box: ItemBox?) -> Standing {
        guard let item = box.map({ AnyListItem($0) }), passesCommon(item) else { return .outside }
        var standing = Standing.passes
        for index in filteredFacets where !facets[index].filters.allSatisfy({ $0.holds(for: item) }) {
            guard standing == .passes else { return .outside }
            standing = .failsOnly(index)
        }
        return standing
    }
}
