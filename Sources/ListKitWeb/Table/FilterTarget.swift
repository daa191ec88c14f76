import ListKit

/// A field that a table can be filtered by, with the filters that are on it.
struct FilterTarget: Sendable {
    let field: Field
    let conditions: [Condition]
    let span: DaySpan?
    /// Its facet, if it has one.
    let counts: [(value: FieldValue?, count: Int)]?
    /// The reference that leads to it, if it is another table's.
    var through: Field?
    /// The values that it has on the page.
    var shown: Set<FieldValue> = []

    init(_ field: Field, asked: ListParameters, counts: [ListCount]?) {
        self.field = field
        conditions = asked.terms?.conditions.filter { $0.field == field } ?? []
        span = asked.indirect.first { $0.field == field.name }.flatMap { try? DaySpan(of: $0) }
        self.counts = counts?.map { count in (count.value.flatMap { FieldValue($0, as: field.kind) }, count.count) }
    }

    /// As a filter has it.
    var name: String { through.map { $0.name + "." + field.name } ?? field.name }

    var isInForce: Bool { !conditions.isEmpty || span != nil }

    func condition(_ test: Condition.Test) -> Condition? { conditions.first { $0.test == test } }

    func title(_ values: ValueWriter) -> String {
        [through, field].compactMap { $0.map(values.title) }.joined(separator: " › ")
    }

    /// The host's closure was written for the values that its rows have, and is spared any other.
    func text(of value: FieldValue, _ values: ValueWriter) -> String {
        let isOfRow = shown.contains(value) || counts?.contains { $0.value == value && $0.count > 0 } == true
        return values.label(
            isOfRow ? values.text(value, of: field, named: name) : values.text(typed: value, of: field, named: name))
    }
}

extension Condition.Test {
    var op: ListFilter.Operator { ListFilter.Operator(rawValue: rawValue) }
}
