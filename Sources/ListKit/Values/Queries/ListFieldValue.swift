#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A type that a field can have: an integer, `Double`, `Decimal`, `Bool`, `String`, `Date`, `UUID` or an optional of
/// one.
///
/// Do not conform to it. An enum or a type of your own can be a field if it is `RawRepresentable` by one of these.
public protocol ListFieldValue: Sendable {}

/// What each ``ListFieldValue`` really is. It is apart so that `String` and the rest get no public member.
private protocol Coded {
    associatedtype Value: Sendable
    static var coding: FieldCoding<Value> { get }
}

/// How the values of one type become a field's, and back.
package struct FieldCoding<Value: Sendable>: Sendable {
    package let kind: FieldKind
    var isOptional: Bool = false
    /// Every value that there is, if they can be listed.
    var choices: [FieldValue]?
    package let encode: @Sendable (Value) -> FieldValue?
    /// Gives `nil` for a value that the type cannot hold.
    package let decode: @Sendable (FieldValue?) -> Value?

    var optional: FieldCoding<Value?> {
        FieldCoding<Value?>(kind: kind, isOptional: true, choices: choices) {
            $0.flatMap(encode)
        } decode: { value in
            value == nil ? .some(nil) : decode(value).map(Optional.some)
        }
    }
}

extension FieldCoding {
    /// Reads a property of a model. The commonest types have code of their own, which is three times as quick.
    func reader(of property: Property) -> @Sendable (AnyListItem) -> FieldValue? {
        switch property.type {
        case is Int.Type: { property.read(Int.self, of: $0).map { .integer(Int64($0)) } }
        case is Int?.Type: { property.read(Int?.self, of: $0)?.map { .integer(Int64($0)) } }
        case is String.Type: { property.read(String.self, of: $0).map { .text($0) } }
        case is String?.Type: { property.read(String?.self, of: $0)?.map { .text($0) } }
        default:
            { [encode] item in
                var value: FieldValue?
                property.withValue(of: item) { value = encode($0) }
                return value
            }
        }
    }
}

extension FieldCoding where Value: ListFieldValue {
    package static var plain: FieldCoding {
        guard let coding = (Value.self as? any Coded.Type)?.erasedCoding as? FieldCoding else {
            preconditionFailure("\(Value.self) must not conform to ListFieldValue. Make it RawRepresentable instead.")
        }
        return coding
    }
}

extension Coded {
    fileprivate static var erasedCoding: Any { coding }
}

extension FieldCoding where Value: RawRepresentable, Value.RawValue: ListFieldValue {
    package static var raw: FieldCoding {
        let raw = FieldCoding<Value.RawValue>.plain
        let cases = (Value.self as? any CaseIterable.Type).map { $0.allCases as any Collection }
        let choices = cases?.compactMap { ($0 as? Value).flatMap { raw.encode($0.rawValue) } }
        return FieldCoding(kind: raw.kind, isOptional: raw.isOptional, choices: choices) {
            raw.encode($0.rawValue)
        } decode: {
            raw.decode($0).flatMap(Value.init(rawValue:))
        }
    }
}

extension Optional: ListFieldValue, Coded where Wrapped: ListFieldValue {
    /// That of the wrapped type, with `nil` last.
    fileprivate static var coding: FieldCoding<Self> { FieldCoding<Wrapped>.plain.optional }
}

extension Coded where Self: FixedWidthInteger & Sendable {
    /// A whole number.
    fileprivate static var coding: FieldCoding<Self> {
        FieldCoding(kind: .integer) {
            Int64(exactly: $0).map(FieldValue.integer) ?? .unsigned(UInt64(clamping: $0))
        } decode: {
            switch $0 {
            case .integer(let whole): Self(exactly: whole)
            case .unsigned(let whole): Self(exactly: whole)
            default: nil
            }
        }
    }
}

extension Int: ListFieldValue, Coded {}
extension Int8: ListFieldValue, Coded {}
extension Int16: ListFieldValue, Coded {}
extension Int32: ListFieldValue, Coded {}
extension Int64: ListFieldValue, Coded {}
extension UInt: ListFieldValue, Coded {}
extension UInt8: ListFieldValue, Coded {}
extension UInt16: ListFieldValue, Coded {}
extension UInt32: ListFieldValue, Coded {}
extension UInt64: ListFieldValue, Coded {}

extension Double: ListFieldValue, Coded {
    /// A number, with NaN as `nil`.
    fileprivate static var coding: FieldCoding<Double> {
        FieldCoding(kind: .number, isOptional: true) {
            $0.isNaN ? nil : .number($0)
        } decode: {
            if case .number(let number) = $0 { number } else { .nan }
        }
    }
}

extension Decimal: ListFieldValue, Coded {
    /// An exact number.
    fileprivate static var coding: FieldCoding<Decimal> {
        FieldCoding(kind: .decimal) {
            $0.isNaN ? nil : .decimal($0)
        } decode: {
            if case .decimal(let decimal) = $0 { decimal } else { nil }
        }
    }
}

extension Bool: ListFieldValue, Coded {
    /// `false` and then `true`.
    fileprivate static var coding: FieldCoding<Bool> {
        FieldCoding(kind: .boolean, choices: [.boolean(false), .boolean(true)]) {
            .boolean($0)
        } decode: {
            if case .boolean(let flag) = $0 { flag } else { nil }
        }
    }
}

extension String: ListFieldValue, Coded {
    /// Text, which is equal only to the same UTF-8 bytes.
    fileprivate static var coding: FieldCoding<String> {
        FieldCoding(kind: .text) {
            .text($0)
        } decode: {
            if case .text(let text) = $0 { text } else { nil }
        }
    }
}

extension Date: ListFieldValue, Coded {
    /// An instant, compared to the microsecond.
    fileprivate static var coding: FieldCoding<Date> {
        FieldCoding(kind: .date) {
            Instant(seconds: $0.timeIntervalSince1970).map(FieldValue.date)
        } decode: {
            if case .date(let instant) = $0 { instant.date } else { nil }
        }
    }
}

extension UUID: ListFieldValue, Coded {
    /// Sixteen bytes.
    fileprivate static var coding: FieldCoding<UUID> {
        FieldCoding(kind: .uuid) {
            .uuid($0)
        } decode: {
            if case .uuid(let uuid) = $0 { uuid } else { nil }
        }
    }
}
