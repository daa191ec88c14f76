/// How many rows there are among some, and what the values of each summed field come to.
package struct Totals: Equatable, Sendable {
    package var count: Int = 0
    package var summaries: [Summary]

    /// The totals of no rows.
    package init(of fields: [Field]) {
        summaries = fields.map(Summary.init)
    }

    package subscript(field: Field) -> Summary? { summaries.first { $0.field == field } }

    package mutating func add(_ item: AnyListItem, times factor: Int = 1) {
        count += factor
        for index in summaries.indices { summaries[index].add(summaries[index].field.read(item), times: factor) }
    }

    package mutating func add(_ other: Totals, times factor: Int = 1) {
        count += other.count * factor
        for index in summaries.indices {
            if let added = other[summaries[index].field] { summaries[index].add(added, times: factor) }
        }
    }
}

/// What the values of one field come to. Rows with no value play no part.
package struct Summary: Equatable, Sendable {
    package let field: Field
    package var count: Int = 0
    package var sum: Sum = .zero
    package var least: FieldValue?
    package var greatest: FieldValue?

    package init(_ field: Field) {
        self.field = field
    }

    package var sumValue: FieldValue? { sum.value(as: field.kind) }

    package var mean: Double? {
        let mean = sum.doubleValue / Double(count)
        return count > 0 && !mean.isNaN ? mean : nil
    }

    /// Taking a value away leaves the least and the greatest as they were.
    package mutating func add(_ value: FieldValue?, times factor: Int = 1) {
        guard let value else { return }
        count += factor
        sum.add(Sum(value), times: factor)
        if factor > 0 { widen(to: value) }
    }

    package mutating func add(_ other: Summary, times factor: Int = 1) {
        count += other.count * factor
        sum.add(other.sum, times: factor)
        for case let value? in [other.least, other.greatest] where factor > 0 { widen(to: value) }
    }

    private mutating func widen(to value: FieldValue) {
        if least.map({ value < $0 }) ?? true { least = value }
        if greatest.map({ $0 < value }) ?? true { greatest = value }
    }
}

/// All that a source has counted of a query's rows, besides how many there are on its pages.
package struct Figures: Equatable, Sendable {
    package var facets: [String: [ListCount]] = [:]
    /// `nil` unless the query is grouped or has a summed field, and the source can total it.
    package var totals: Totals?
}
