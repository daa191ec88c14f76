// Checking what a reader asks for.
extension Terms {
    private static var valueLimit: Int { 100 }
    private static var byteLimit: Int { 1_000 }
    private static var wordLimit: Int { 16 }
    package static var keyLimit: Int { 4 }

    /// Adds a client's filter, in place of any with its field and operator.
    package mutating func set(_ filter: ListFilter) throws(QueryFault) {
        let (field, test) = try resolve(filter)
        func refusal(_ cause: String) -> QueryFault { QueryFault(.filter(filter), cause) }
        guard test.takesSeveral || (filter.values.count == 1 && filter.values[0] != nil) else {
            throw refusal("takes one value")
        }
        let others = conditions.filter { $0.field.isFilterable && ($0.field != field || $0.test != test) }
        guard others.reduce(filter.values.count, { $0 + $1.texts.count }) <= Self.valueLimit else {
            throw refusal("is over the limit of \(Self.valueLimit) values in all filters")
        }
        var values: [FieldValue?] = filter.values.contains(nil) ? [nil] : []
        var times: [LocalTime] = []
        for case let typed? in filter.values {
            try Self.check(typed, of: .filter(filter))
            if test != .null, let time = field.localTime(typed: typed) {
                times.append(time)
                continue
            }
            let meant = field.values(typed: typed, for: test)
            guard !meant.isEmpty else {
                throw refusal(
                    "must be \(test == .null ? "true or false" : field.expectation), not “\(typed.prefix(40))”")
            }
            values += meant
        }
        set(Condition(field, test, values, times: times, in: timeZone))
    }

    /// Takes away the client's filter with this field and operator.
    mutating func remove(_ filter: ListFilter) throws(QueryFault) {
        let (field, test) = try resolve(filter)
        removeConditions { $0.field == field && $0.test == test }
    }

    /// Takes away all that a client could have added.
    mutating func removeFilters() {
        removeConditions(where: \.field.isFilterable)
        viewsZone = nil
    }

    /// Sorts by a client's keys, such as `["-cents", "customer"]`.
    package mutating func setSort(_ names: [String]) throws(QueryFault) {
        guard names.count <= Self.keyLimit else { throw QueryFault(.sort, "takes at most \(Self.keyLimit) fields") }
        keys = try SortKey.keys(spelled: names, among: schema.fields.filter(\.isSortable))
    }

    /// Groups by a client's levels, such as `["country:-count", "placed:month"]`.
    package mutating func setGroups(_ texts: [String]) throws(QueryFault) {
        guard texts.count <= Self.keyLimit else { throw QueryFault(.groups, "takes at most \(Self.keyLimit) fields") }
        let allowed = schema.fields.filter(\.isGroupable)
        var levels: [GroupLevel] = []
        for text in texts {
            guard let level = allowed.lazy.compactMap({ GroupLevel(spelled: text, of: $0) }).first else {
                let hint = allowed.contains { text.hasPrefix($0.name + ":") } ? GroupLevel.grammar : allowed.listing
                throw QueryFault(.groups, "names “\(text.prefix(40))”, which cannot be grouped by. \(hint)")
            }
            guard !levels.contains(where: { $0.name == level.name }) else {
                throw QueryFault(.groups, "names \(level.name) twice")
            }
            levels.append(level)
        }
        groups = levels
    }

    /// Refuses a client's search text if it would cost much, or a database would not take it.
    package static func check(search text: String) throws(QueryFault) {
        try check(text, of: .text)
        guard SearchWords.all(in: text).count <= wordLimit else {
            throw QueryFault(.text, "takes at most \(wordLimit) words")
        }
    }

    private static func check(_ text: String, of part: QueryFault.Part) throws(QueryFault) {
        guard text.utf8.count <= byteLimit else { throw QueryFault(part, "is over \(byteLimit) bytes long") }
        guard !text.utf8.contains(0) else { throw QueryFault(part, "holds a NUL character") }
    }

    private func resolve(_ filter: ListFilter) throws(QueryFault) -> (Field, Condition.Test) {
        let allowed = schema.fields.filter(\.isFilterable)
        guard let field = allowed.first(where: { $0.name == filter.field }) else {
            throw QueryFault(.filter(filter), "names no field that can be filtered. \(allowed.listing)")
        }
        guard let test = Condition.Test(rawValue: filter.op.rawValue), field.tests.contains(test) else {
            let names = field.tests.map(\.rawValue).joined(separator: ", ")
            throw QueryFault(.filter(filter), "has an operator that this field lacks. Use one of: \(names)")
        }
        return (field, test)
    }
}

extension SortKey {
    /// The keys of a text such as `-cents,customer`.
    package static func names(in text: String) -> [String] {
        text.split(separator: ",").map { String($0.drop(while: \.isWhitespace)) }
    }

    static func keys(spelled names: [String], among allowed: [Field]) throws(QueryFault) -> [SortKey] {
        var keys: [SortKey] = []
        for text in names {
            let name = text.trimmingPrefix("-")
            guard let field = allowed.first(where: { $0.name == name }) else {
                throw QueryFault(.sort, "names “\(name.prefix(40))”, which cannot be sorted by. \(allowed.listing)")
            }
            guard !keys.contains(where: { $0.field == field }) else {
                throw QueryFault(.sort, "names \(name) twice")
            }
            keys.append(SortKey(field, isDescending: text.hasPrefix("-")))
        }
        return keys
    }
}

extension GroupLevel {
    fileprivate static var grammar: String { "A date may have :day, :month or :year, and any field :count or :-count" }

    fileprivate init?(spelled text: String, of field: Field) {
        let periods: [ListPeriod?] = field.kind == .date ? [nil] + ListPeriod.all : [nil]
        for period in periods {
            for order in ListGroupOrder.all
            where text == [field.name, period?.name, order.name].compactMap({ $0 }).joined(separator: ":") {
                self.init(field, per: period, order: order)
                return
            }
        }
        return nil
    }
}

extension [Field] {
    fileprivate var listing: String { isEmpty ? "No field can" : "Use one of: " + map(\.name).joined(separator: ", ") }
}

extension Field {
    /// The day, or the time with no zone, that a reader's text is. A field of days takes any time for its day.
    fileprivate func localTime(typed: String) -> LocalTime? {
        guard kind == .date else { return nil }
        let text = Self.usualDate(typed)
        return LocalTime(traits.isDay && Instant(text) != nil ? String(text.prefix(10)) : text)
    }

    /// What a reader's text may stand for. Spaces around it are no part of it, but a row may have them too.
    fileprivate func values(typed: String, for test: Condition.Test) -> [FieldValue] {
        let text = kind == .date && test != .null ? Self.usualDate(typed) : SearchWords.trimmed(typed)
        switch test {
        case .null: return FieldValue(text, as: .boolean).map { [$0] } ?? []
        case .contains: return [.text(typed)]
        case .in, .ne:
            guard kind == .text else { return [text].compactMap(value) }
            // A browser sends each line break of a form as CR LF.
            let asStored = [typed, typed.replacing("\r\n", with: "\n")]
            return (text.isEmpty ? asStored : [text] + asStored).compactMap(value)
        case .gt, .gte, .lt, .lte: return Array([text, typed].compactMap(value).prefix(1))
        }
    }

    /// A time of RFC 3339 as `Instant` reads it: with capitals, and with a leap second as the end of the one before.
    private static func usualDate(_ typed: String) -> String {
        var text = Array(SearchWords.trimmed(typed).uppercased())
        if text.dropFirst(16).starts(with: ":60") {
            let rest = text.dropFirst(19).drop { $0 == "." || $0.isNumber }
            text = Array(text.prefix(17)) + Array("59.999999") + rest
        }
        // A URL makes a space of a plus that was not encoded.
        if text.count >= 22, text[text.count - 6] == " ", text[text.count - 5].isNumber { text[text.count - 6] = "+" }
        return String(text)
    }

    fileprivate var expectation: String {
        if let choices { return "one of " + choices.map(\.text).joined(separator: ", ") }
        return switch kind {
        case .integer: "a whole number that the field can hold"
        case .number: "a number"
        case .decimal: "a decimal number of at most 38 digits"
        case .boolean: "true or false"
        case .text: "a value that the field can hold"
        case .date:
            "a day of the calendar, such as 2024-05-01" + (traits.isDay ? "" : ", or a time such as 2024-05-01T09:30")
        case .uuid: "a UUID"
        }
    }
}
