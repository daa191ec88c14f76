import ListKit

// How filters are spelled in a URL.
extension ListFilter {
    /// Ends the name of a parameter whose number is as a table shows it, such as dollars for a field of cents.
    static let shownSuffix: String = "[shown]"

    /// Gathers the values of each field and operator.
    static func all(in pairs: [FormPair], style: BoxStyle, field: (String) -> Field?) throws(ListRequestError)
        -> [ListFilter]
    {
        var filters: [ListFilter] = []
        for pair in pairs where pair.isFilter {
            guard let filter = try ListFilter(pair, style: style, field: field) else { continue }
            if let known = filters.firstIndex(where: { $0.field == filter.field && $0.op == filter.op }) {
                filters[known].values += filter.values
            } else {
                filters.append(filter)
            }
        }
        return filters
    }

    /// Gives `nil` for a box that was left empty.
    private init?(_ pair: FormPair, style: BoxStyle, field: (String) -> Field?) throws(ListRequestError) {
        let value = try pair.requireValue()
        guard !value.isEmpty else { return nil }
        var parts = pair.name.dropFirst("filter[".count).dropLast().split(
            separator: "][", omittingEmptySubsequences: false)
        let isShown = parts.count == 3 && pair.name.hasSuffix(Self.shownSuffix)
        if isShown { parts.removeLast() }
        guard pair.name.hasSuffix("]"), (1...2).contains(parts.count) else {
            throw ListRequestError(
                .invalidParameter, "The parameter \(pair.name) must be filter[field] or filter[field][operator].")
        }
        let name = String(parts[0])
        // Many clients write a list of values as `filter[status][]`.
        let op = parts.count == 1 || parts[1].isEmpty ? .in : Operator(rawValue: String(parts[1]))
        if op == .blank {
            guard let isBlank = Bool(value) else {
                throw ListRequestError(.invalidParameter, "The parameter \(pair.name) must be true or false.")
            }
            self.init(name, isBlank ? .in : .ne, [""])
            return
        }
        // A box with only spaces is empty, but a row's own value may be just that.
        guard op == .in || op == .ne || !value.allSatisfy(\.isWhitespace) else { return nil }
        let number = isShown ? try field(name)?.number(shownAs: SearchWords.trimmed(value), in: style) : nil
        self.init(name, op, [number ?? value])
    }

    /// A URL has no spelling for `nil` among the values.
    var pairs: [FormPair] { values.compactMap { $0.map(pair) } }

    /// An empty parameter is no filter, so empty text has a name of its own.
    func pair(for value: String) -> FormPair {
        guard value.isEmpty, op == .in || op == .ne else { return FormPair(parameter, value) }
        return FormPair(ListFilter(field, .blank, []).parameter, (op == .in).description)
    }
}

extension ListFilter.Operator {
    static let blank: ListFilter.Operator = ListFilter.Operator(rawValue: "blank")
    /// Its value names a `DaySpan`.
    static let during: ListFilter.Operator = ListFilter.Operator(rawValue: "during")
}

extension FormPair {
    var isFilter: Bool { name == "filter" || name.utf8.starts(with: "filter[".utf8) }
}
