import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// What a client asks of a source with a schema in a URL's query string, and the links that ask for something near it.
struct QueryParameters: Sendable {
    private static let ownNames: Set<String> = ["q", "limit", "offset", "cursor", "page", "sort", "group", "done"]

    let common: ListParameters
    var text: String
    var terms: Terms
    let limit: Int
    let cursor: String?
    let page: Int?
    /// What a redirect says was just done: the number of rows, a minus and the number skipped if any were, a colon and
    /// the action's name.
    let done: String?
    /// The host's own parameters, `limit`, and those that name rows to open.
    var others: [FormPair]

    init(_ common: ListParameters, schema: Schema, in zone: TimeZone? = nil) throws(ListRequestError) {
        let pairs = common.lasting
        self.common = common
        text = common.query
        terms = Terms(schema)
        terms.readersZone = zone
        limit = common.window.count
        cursor = common.cursor
        page = try pairs.number("page", from: 1)
        done = try pairs.value(of: "done")
        others = Self.hosts(pairs) + (common.namesLimit ? [FormPair("limit", limit.description)] : [])
        guard page == nil || cursor == nil else {
            throw ListRequestError(.invalidParameter, "Give the parameter page or cursor, but not both.")
        }
        let filters = try Self.filters(in: pairs)
        let sort = try pairs.value(of: "sort") ?? ""
        let groups = try pairs.value(of: "group") ?? ""
        do {
            try Terms.check(search: text)
            for filter in filters { try terms.set(filter) }
            try terms.setSort(SortKey.names(in: sort))
            try terms.setGroups(SortKey.names(in: groups))
        } catch {
            throw ListRequestError(error.forClient)
        }
    }

    static func hosts(_ pairs: [FormPair]) -> [FormPair] {
        pairs.filter { !ownNames.contains($0.name) && !isFilter($0) }
    }

    private static func isFilter(_ pair: FormPair) -> Bool {
        pair.name == "filter" || pair.name.utf8.starts(with: "filter[".utf8)
    }

    /// Gathers the values of each field and operator.
    private static func filters(in pairs: [FormPair]) throws(ListRequestError) -> [ListFilter] {
        var filters: [ListFilter] = []
        for pair in pairs where isFilter(pair) {
            let value = try pair.requireValue()
            guard !value.isEmpty else { continue }
            let parts = pair.name.dropFirst("filter[".count).dropLast().split(
                separator: "][", omittingEmptySubsequences: false)
            guard pair.name.hasSuffix("]"), (1...2).contains(parts.count) else {
                throw ListRequestError(
                    .invalidParameter, "The parameter \(pair.name) must be filter[field] or filter[field][operator].")
            }
            // Many clients write a list of values as `filter[status][]`.
            let op = parts.count == 1 || parts[1].isEmpty ? .in : ListFilter.Operator(rawValue: String(parts[1]))
            // A box with only spaces is blank, but a row's own value may be just that.
            guard op == .in || op == .ne || !value.allSatisfy(\.isWhitespace) else { continue }
            if let known = filters.firstIndex(where: { $0.field == parts[0] && $0.op == op }) {
                filters[known].values.append(value)
            } else {
                filters.append(ListFilter(String(parts[0]), op, [value]))
            }
        }
        return filters
    }

    var question: Question { Question(text: text, terms: terms) }

    /// The whole query, with no place in it.
    var pairs: [FormPair] {
        let search = text.isEmpty ? [] : [FormPair("q", text)]
        return others + search + terms.filters.flatMap(\.pairs) + arrangement
    }

    /// The sort and the groups.
    var arrangement: [FormPair] { .list("sort", terms.sort) + .list("group", terms.clientsGroups) }

    /// How many rows lie before a page, which may be at most `maximum` rows from the nearer end.
    func offset(ofPage page: Int, total: Int?, maximum: Int) throws(ListRequestError) -> Int {
        var page = page
        if let count = ListScreen.Page(size: limit, offset: nil, total: total).count, page > count {
            // An action may have left fewer pages.
            guard done != nil else {
                throw ListRequestError(.pageOutOfRange, "The parameter page is past the last page, which is \(count).")
            }
            page = count
        }
        let (offset, isHuge) = (page - 1).multipliedReportingOverflow(by: limit)
        guard !isHuge, offset <= .max - limit, min(offset, total.map { $0 - offset - limit } ?? .max) <= maximum
        else {
            throw ListRequestError(
                .invalidParameter,
                "The parameter page is over the limit of \(maximum) rows deep. Follow links.next, or add a filter."
            )
        }
        return offset
    }

    /// The link to the first page of this query after a change.
    func link(_ change: (inout QueryParameters) -> Void) -> String {
        var changed = self
        change(&changed)
        return changed.pairs.link
    }

    /// The link to the top of this query with other groups.
    func link(groupedBy levels: [GroupLevel]) -> String {
        link { ($0.terms.groups, $0.others) = (levels, Level.omittingRows(from: others)) }
    }

    func link(page: Int) -> String { (pairs + (page == 1 ? [] : [FormPair("page", page.description)])).link }
}

extension ListFilter {
    var pairs: [FormPair] { values.compactMap { $0.map { FormPair(parameter, $0) } } }
}
