/// One condition of a query, as text: the form that it has in actions, saved view state and screens.
public struct ListFilter: Hashable, Sendable, Codable {
    /// How a field is compared with a filter's values. `nil` passes ``ne`` and fails the other comparisons.
    public struct Operator: RawRepresentable, Hashable, Sendable, Codable {
        /// The name that it has on a wire.
        public let rawValue: String

        /// The operator with this name. Using one that is not known is an error.
        public init(rawValue: String) { self.rawValue = rawValue }

        init(_ test: Condition.Test) { rawValue = test.rawValue }

        /// Equal to any of the values.
        public static let `in`: Operator = Operator(.in)
        /// Equal to none of the values.
        public static let ne: Operator = Operator(.ne)
        /// Greater than the value.
        public static let gt: Operator = Operator(.gt)
        /// Greater than or equal to the value.
        public static let gte: Operator = Operator(.gte)
        /// Less than the value.
        public static let lt: Operator = Operator(.lt)
        /// Less than or equal to the value.
        public static let lte: Operator = Operator(.lte)
        /// Holding the value as a part of its text, whatever its case, its accents and the shape of its quotes.
        public static let contains: Operator = Operator(.contains)
        /// `nil` if the value is `true`, and not if it is `false`.
        public static let null: Operator = Operator(.null)
    }

    /// The field's name.
    public var field: String
    /// How the field is compared.
    public var op: Operator
    /// What it is compared with. Only `in` and `ne` take several values, or `nil` as one.
    public var values: [String?]

    /// Makes a filter. It is checked when it meets a schema.
    public init(_ field: String, _ op: Operator = .in, _ values: [String?]) {
        self.field = field
        self.op = op
        self.values = values
    }

    /// The name of its parameter in a URL.
    package var parameter: String { op == .in ? "filter[\(field)]" : "filter[\(field)][\(op.rawValue)]" }
}

/// How many rows match a query: in all, or with one value of a faceted field.
public struct ListCount: Hashable, Sendable, Codable {
    /// The faceted field, or `nil` for the total.
    public var field: String?
    /// The field's value as a filter spells it, or `nil` for the rows that have none.
    public var value: String?
    /// The number of rows.
    public var count: Int

    /// Makes a count; by default, the total.
    public init(field: String? = nil, value: String? = nil, count: Int) {
        self.field = field
        self.value = value
        self.count = count
    }
}
