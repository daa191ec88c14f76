#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// What the values of one numeric field come to, among some rows. Rows with no value play no part, and NaN is none.
public struct ListSummary<Value: Sendable>: Sendable {
    /// How many of the rows have a value.
    public let count: Int
    /// Their sum, or `nil` if a `Value` cannot hold it.
    public let sum: Value?
    /// Their sum, however far it is past the range of an integer.
    public let decimalSum: Decimal
    /// The least value, if there is any.
    public let least: Value?
    /// The greatest value, if there is any.
    public let greatest: Value?
    /// The sum divided by the count, if there is any value.
    public let mean: Double?

    init(_ summary: Summary) {
        count = summary.count
        sum = summary.field.typed(summary.sumValue)
        decimalSum = summary.sum.decimalValue
        least = summary.field.typed(summary.least)
        greatest = summary.field.typed(summary.greatest)
        mean = summary.mean
    }
}

extension Field {
    /// A value as the model has it, less any optional. It is `nil` if that type cannot hold it.
    func typed<Value>(_ value: FieldValue?) -> Value? {
        guard let value, value.kind == kind else { return nil }
        return decode(value).flatMap { $0 as? Value }
    }
}
