import ListKit

extension Field {
    /// The parameters that filter by it, under a name that may go through a reference.
    func parameters(named name: String) -> [JSON] {
        func spelled(_ op: ListFilter.Operator) -> String { ListFilter(name, op, []).parameter }
        var parameters = tests.map { parameter(spelled($0.op), for: $0) }
        if kind == .text, choices == nil {
            parameters.append(.parameter(spelled(.blank), "\(title) is empty text", .type("boolean")))
        }
        if kind == .date {
            let spans = JSON.choice(of: DaySpan.allCases.map(\.rawValue))
            parameters.append(.parameter(spelled(.during), "\(title) is within these days of the reader's", spans))
        }
        return parameters
    }

    private func parameter(_ name: String, for test: Condition.Test) -> JSON {
        let value = test == .null ? .type("boolean") : test == .contains ? .type("string") : schema(inRow: false)
        let meaning =
            switch test {
            case .in: "is any of these"
            case .ne: "is none of these, or has no value"
            case .gt: "is greater than this"
            case .gte: "is at least this"
            case .lt: "is less than this"
            case .lte: "is at most this"
            case .contains: "holds this text, whatever its case, accents and shape of quotes"
            case .null: "has no value"
            }
        return .parameter(
            name, "\(title) \(meaning)",
            test.takesSeveral ? JSON(["type": .string("array"), "items": value]) : value)
    }

    func schema(inRow: Bool) -> JSON {
        var types: [String] =
            switch kind {
            case .integer: ["integer"]
            // JSON has no infinity, so a row spells it.
            case .number: inRow ? ["number", "string"] : ["number"]
            case .decimal: ["number"]
            case .boolean: ["boolean"]
            case .text, .date, .uuid: ["string"]
            }
        let takesNull = inRow && isOptional
        if takesNull { types.append("null") }
        return JSON([
            "type": types.count == 1 ? .string(types[0]) : JSON(types),
            "format": kind == .date
                ? .string(traits.isDay ? "date" : "date-time") : kind == .uuid ? .string("uuid") : nil,
            "enum": kind == .boolean ? nil : choices.map { .array($0.map { JSON($0) } + (takesNull ? [.null] : [])) },
        ])
    }
}
