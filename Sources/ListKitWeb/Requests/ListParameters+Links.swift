import ListKit

// The links that ask for something near what was asked for. Each is relative to the request's own URL.
extension ListParameters {
    /// The whole query, with no place in it.
    var pairs: [FormPair] { others + .query(query, filters: filters, sort: sort, groups: groups) }

    /// The whole query, and its page or its cursor.
    var pairsInPlace: [FormPair] {
        let place = cursor.map { FormPair("cursor", $0) } ?? page.map { FormPair("page", $0.description) }
        return pairs + (place.map { [$0] } ?? [])
    }

    func link(cursor: String) -> String { (lasting + [FormPair("cursor", cursor)]).link }

    func link(page: Int) -> String { (pairs + (page == 1 ? [] : [FormPair("page", page.description)])).link }

    /// The link to the first page of this query after a change.
    func link(_ change: (inout ListParameters) -> Void) -> String {
        var changed = self
        change(&changed)
        return changed.pairs.link
    }

    /// The link to the top of this query with other groups.
    func link(groupedBy levels: [GroupLevel]) -> String {
        link { ($0.groups, $0.others) = (levels.map(\.text), Level.omittingRows(from: others)) }
    }
}

extension [FormPair] {
    static func query(_ text: String, filters: [ListFilter], sort: [String], groups: [String]) -> [FormPair] {
        let search = text.isEmpty ? [] : [FormPair("q", text)]
        return search + filters.flatMap(\.pairs) + .list("sort", sort) + .list("group", groups)
    }

    /// The link from a page with these parameters to one of its rows.
    func link(toRow key: String) -> String { (self + [FormPair(ListParameters.rowName, key)]).link }
}
