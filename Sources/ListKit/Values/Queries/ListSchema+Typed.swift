extension ListSchema {
    /// The query that someone has typed, as on a command line or in a search box.
    ///
    /// ```swift
    /// struct Issue: Identifiable { let id: Int; var title: String; var votes: Int }
    /// let schema = ListSchema<Issue>([.field("title", \.title, [.searched]), .field("votes", \.votes)])
    ///
    /// let query = try schema.query("votes>5 crash", sort: "-votes")
    /// print(query.filters.map(\.field), query.text)  // ["votes"] crash
    /// ```
    ///
    /// <doc:Queries#A-typed-query> has the grammar.
    ///
    /// - Parameters:
    ///   - text: Filters such as `state:open` and `votes>5`, and words to search for.
    ///   - sort: Fields such as `-votes,title`.
    ///   - group: Levels of groups, such as `owner,opened:month`.
    /// - Returns: The query.
    /// - Throws: ``ListError/Kind/invalidQuery``, which names the field and what is allowed.
    public func query(_ text: String, sort: String = "", group: String = "") throws(ListError) -> ListQuery<Item> {
        var terms = Terms(erased)
        let words = try terms.add(typed: text, sort: sort, group: group)
        return ListQuery(terms: terms, text: words)
    }
}

extension Terms {
    /// Adds the filters of a typed text, and returns its words. A sort or a group that is empty stays as it is.
    package mutating func add(typed text: String, sort: String = "", group: String = "") throws(ListError) -> String {
        do {
            let typed = try TypedQuery(text, fields: schema.fields.filter(\.isFilterable))
            let words = typed.words.joined(separator: " ")
            for filter in typed.filters { try set(filter) }
            if !sort.isEmpty { try setSort(SortKey.names(in: sort).map(asDeclared)) }
            if !group.isEmpty { try setGroups(SortKey.names(in: group).map(asDeclared)) }
            try Terms.check(search: words)
            return words
        } catch {
            throw error.plain
        }
    }

    /// A key of a sort or a level of groups, with its field's name as the schema has it.
    private func asDeclared(_ key: String) -> String {
        let name = key.trimmingPrefix("-").prefix { $0 != ":" }
        guard let field = schema.revealed.first(typed: name) else { return key }
        return key[..<name.startIndex] + field.name + key[name.endIndex...]
    }

    /// The reader's filters as they would be typed.
    package var typedFilters: [String] {
        conditions.filter(\.field.isFilterable).map { condition in
            let name = condition.field.name
            guard condition.test != .null, condition.texts != [nil] else {
                let isAbsent = condition.test == .in || condition.values == [.boolean(true)]
                return (isAbsent ? "no:" : "has:") + name
            }
            let sign = TypedQuery.signs.filter { $0.test == condition.test }.min { $0.text.count < $1.text.count }
            let values = condition.texts.map { text in
                guard let text else { return "(none)" }
                let needsQuotes = text.isEmpty || text.contains { $0 == " " || $0 == "," }
                return needsQuotes ? "\"\(text)\"" : text
            }
            return name + (sign?.text ?? ":") + values.joined(separator: ",")
        }
    }
}

/// A typed text, parted into its filters and its words.
struct TypedQuery {
    private typealias Scalars = Substring.UnicodeScalarView

    private static let byteLimit: Int = 8_192

    /// A sign comes before any that it starts with.
    fileprivate static let signs: [(text: String, test: Condition.Test)] = [
        (":>=", .gte), (":<=", .lte), (":>", .gt), (":<", .lt), (">=", .gte), ("<=", .lte), ("!=", .ne), (">", .gt),
        ("<", .lt), (":", .in), ("==", .in), ("=", .in), ("~", .contains),
    ]

    private let fields: [Field]
    private(set) var filters: [ListFilter] = []
    /// As they were typed, with their quotes.
    private(set) var words: [String] = []

    static func isOfName(_ scalar: Unicode.Scalar) -> Bool {
        scalar.properties.isXIDContinue || scalar == "-" || scalar == "."
    }

    init(_ text: String, fields: [Field]) throws(QueryFault) {
        guard text.utf8.count <= Self.byteLimit else { throw QueryFault(.text, "is over \(Self.byteLimit) bytes long") }
        self.fields = fields
        var rest = text.unicodeScalars[...].drop(while: SearchWords.isSpace)
        while !rest.isEmpty {
            if try !takeFilter(from: &rest) {
                let start = rest
                _ = SearchWords.takeWord(from: &rest)
                words.append(String(start[..<rest.startIndex]))
            }
            rest = rest.drop(while: SearchWords.isSpace)
        }
    }

    /// Returns `false`, and takes nothing, if the text starts with a word.
    private mutating func takeFilter(from text: inout Scalars) throws(QueryFault) -> Bool {
        let isNegated = text.first == "-"
        let name = text.dropFirst(isNegated ? 1 : 0).prefix(while: Self.isOfName)
        var rest = text[name.endIndex...]
        let field = name.isEmpty ? nil : fields.first(typed: String(name))
        // A field's comparison may have spaces around its sign, as in `votes > 5`.
        let afterSpaces = rest.drop(while: SearchWords.isSpace)
        let isSpaced = field != nil && afterSpaces.startIndex > rest.startIndex && afterSpaces.first != ":"
        if isSpaced { rest = afterSpaces }
        guard let sign = Self.signs.first(where: { rest.starts(with: $0.text.unicodeScalars) }) else { return false }
        rest = rest.dropFirst(sign.text.count).drop { isSpaced && SearchWords.isSpace($0) }
        // Such as `12:30`, `error:`, `std::map` and `https://example.org`.
        let startsValue = rest.first.map { !SearchWords.isSpace($0) && $0 != "/" && $0 != ":" } ?? false
        guard field != nil || (startsValue && name.first?.properties.isAlphabetic == true) else { return false }

        var filter = ListFilter(field?.name ?? String(name), ListFilter.Operator(sign.test), [])
        let isQuoted = rest.first.map(SearchWords.isQuote) == true
        var values = Self.takeValues(from: &rest, areSeveral: sign.test.takesSeveral)
        let whole = values.joined(separator: ",")
        // In `price:9,50` the comma may be the source's own.
        if !isQuoted, whole.split(separator: "..").allSatisfy({ field?.respell?(String($0)) != nil }) {
            values = [whole]
        }
        text = rest
        guard isQuoted || !values.contains("") else {
            throw QueryFault(.filter(filter), "needs a value right after its “\(sign.text)”")
        }
        filter.values = values.map { Self.spelling(of: $0, in: field) }

        if field == nil, sign.text == ":", filter.field == "has" || filter.field == "no" {
            let isAbsent = (filter.field == "no") != isNegated
            for name in values {
                try add(ListFilter(fields.first(typed: name)?.name ?? name, isAbsent ? .in : .ne, [nil]))
            }
            return true
        }
        if isNegated {
            guard sign.test == .in else { throw QueryFault(.filter(filter), "can have a minus only with “:” or “=”") }
            filter.op = .ne
        }
        guard sign.test != .contains || field?.tests.contains(.contains) != false else {
            throw QueryFault(.filter(filter), "cannot use “~”, which is for text. Use one of: : != > >= < <=")
        }
        let ends = values[0].split(separator: "..", omittingEmptySubsequences: false).map(String.init)
        let hasOrder = field?.kind != .text || field?.choices != nil
        guard filter.op == .in, values.count == 1, ends.count == 2, hasOrder, !isQuoted, values[0] != ".." else {
            try add(filter)
            return true
        }
        for (end, op) in zip(ends, [ListFilter.Operator.gte, .lte]) where !end.isEmpty {
            try add(ListFilter(filter.field, op, [Self.spelling(of: end, in: field)]))
        }
        return true
    }

    private static func takeValues(from text: inout Scalars, areSeveral: Bool) -> [String] {
        var values = [SearchWords.takeWord(from: &text) { areSeveral && $0 == "," }]
        while areSeveral, text.first == "," {
            text.removeFirst()
            values.append(SearchWords.takeWord(from: &text) { $0 == "," })
        }
        return values
    }

    /// A second filter of one kind would silently replace the first.
    private mutating func add(_ filter: ListFilter) throws(QueryFault) {
        guard let earlier = filters.firstIndex(where: { $0.field == filter.field && $0.op == filter.op }) else {
            return filters.append(filter)
        }
        guard filter.op == .in || filter.op == .ne else { throw QueryFault(.filter(filter), "is given twice") }
        filters[earlier].values += filter.values
    }

    /// A value as a filter has it. An enum's case may have any capitals, and a table shows `Yes` and `No` for a `Bool`.
    private static func spelling(of value: String, in field: Field?) -> String {
        if let usual = field?.respell?(value) { return usual }
        guard let field, let choices = field.choices, field.value(spelled: value) == nil else { return value }
        let folded = Folding.fold(value)
        return choices.first { [$0.text, field.display($0) ?? ""].map(Folding.fold).contains(folded) }?.text ?? value
    }
}
