// Checking what a client asks for. Each error names the parameter at fault and what is allowed, and no hidden field.
extension Terms {
    private static var valueLimit: Int { 100 }
    private static var byteLimit: Int { 1_000 }
    private static var wordLimit: Int { 16 }
    private static var keyLimit: Int { 4 }

    /// Adds a client's filter, in place of any with its field and operator.
    package mutating func set(_ filter: ListFilter) throws(ListError) {
        let (field, test) = try resolve(filter)
        func refusal(_ cause: String) -> ListError { .invalidQuery(filter.parameter, cause) }
        guard test.takesSeveral || (filter.values.count == 1 && filter.values[0] != nil) else {
            throw refusal("takes one value")
        }
        let others = conditions.filter { $0.field.isFilterable && ($0.field != field || $0.test != test) }
        guard others.reduce(filter.values.count, { $0 + $1.values.count }) <= Self.valueLimit else {
            throw refusal("is over the limit of \(Self.valueLimit) values in all filters")
        }
        var values: [FieldValue?] = filter.values.contains(nil) ? [nil] : []
        for case let text? in filter.values {
            try Self.check(text, of: filter.parameter)
            let value: FieldValue? =
                switch test {
                case .null: FieldValue(text, as: .boolean)
                case .contains: .text(text)
                case .in, .ne, .gt, .gte, .lt, .lte: field.value(spelled: text)
                }
            guard let value else {
                throw refusal(
                    "must be \(test == .null ? "true or false" : field.expectation), not “\(text.prefix(40))”")
            }
            values.append(value)
        }
        set(Condition(field, test, values))
    }

    /// Takes away the client's filter with this field and operator.
    mutating func remove(_ filter: ListFilter) throws(ListError) {
        let (field, test) = try resolve(filter)
        removeConditions { $0.field == field && $0.test == test }
    }

    /// Takes away all that a client could have added.
    mutating func removeFilters() { removeConditions(where: \.field.isFilterable) }

    /// Sorts by a client's keys, such as `["-cents", "customer"]`.
    package mutating func setSort(_ names: [String]) throws(ListError) {
        guard names.count <= Self.keyLimit else { throw .invalidQuery("sort", "takes at most \(Self.keyLimit) fields") }
        keys = try SortKey.keys(spelled: names, among: schema.fields.filter(\.isSortable))
    }

    /// Refuses a client's search text if it would cost much, or a database would not take it.
    package static func check(search text: String) throws(ListError) {
        try check(text, of: "q")
        guard words(in: text).count <= wordLimit else { throw .invalidQuery("q", "takes at most \(wordLimit) words") }
    }

    private static func check(_ text: String, of parameter: String) throws(ListError) {
        guard text.utf8.count <= byteLimit else { throw .invalidQuery(parameter, "is over \(byteLimit) bytes long") }
        guard !text.utf8.contains(0) else { throw .invalidQuery(parameter, "holds a NUL character") }
    }

    private func resolve(_ filter: ListFilter) throws(ListError) -> (Field, Condition.Test) {
        let allowed = schema.fields.filter(\.isFilterable)
        guard let field = allowed.first(where: { $0.name == filter.field }) else {
            throw .invalidQuery(filter.parameter, "names no field that can be filtered. \(allowed.listing)")
        }
        guard let test = Condition.Test(rawValue: filter.op.rawValue), field.tests.contains(test) else {
            let names = field.tests.map(\.rawValue).joined(separator: ", ")
            throw .invalidQuery(filter.parameter, "has an operator that this field lacks. Use one of: \(names)")
        }
        return (field, test)
    }
}

extension SortKey {
    /// The keys of a text such as `-cents,customer`.
    package static func names(in text: String) -> [String] {
        text.split(separator: ",").map { String($0.drop(while: \.isWhitespace)) }
    }

    static func keys(spelled names: [String], among allowed: [Field]) throws(ListError) -> [SortKey] {
        var keys: [SortKey] = []
        for text in names {
            let name = text.trimmingPrefix("-")
            guard let field = allowed.first(where: { $0.name == name }) else {
                throw .invalidQuery("sort", "names “\(name.prefix(40))”, which cannot be sorted by. \(allowed.listing)")
            }
            guard !keys.contains(where: { $0.field == field }) else {
                throw .invalidQuery("sort", "names \(name) twice")
            }
            keys.append(SortKey(field, isDescending: text.hasPrefix("-")))
        }
        return keys
    }
}

extension [Field] {
    fileprivate var listing: String { isEmpty ? "No field can" : "Use one of: " + map(\.name).joined(separator: ", ") }
}

extension Field {
    fileprivate var expectation: String {
        if let choices { return "one of " + choices.map(\.text).joined(separator: ", ") }
        return switch kind {
        case .integer: "a whole number that the field can hold"
        case .number: "a number"
        case .decimal: "a decimal number of at most 38 digits"
        case .boolean: "true or false"
        case .text: "a value that the field can hold"
        case .date: "a date such as 2024-05-01 or 2024-05-01T09:30:00Z"
        case .uuid: "a UUID"
        }
    }
}

extension ListError {
    package static func invalidQuery(_ parameter: String, _ cause: String) -> ListError {
        ListError(.invalidQuery, "The parameter \(parameter.prefix(80)) \(cause)")
    }
}
