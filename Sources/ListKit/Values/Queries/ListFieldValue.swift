#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A type that a field can have: an integer, `Double`, `Decimal`, `Bool`, `String`, `Date`, `UUID` or an optional of
/// one.
///
/// Do not conform to it. An enum or a type of your own can be a field if it is `RawRepresentable` by one of these.
public protocol ListFieldValue: Sendable {
    /// How ListKit reads values of this type.
    static var fieldCoding: ListFieldCoding<Self> { get }
}

/// How ListKit reads the values of one ``ListFieldValue`` type. It has no public members.
public struct ListFieldCoding<Value: Sendable>: Sendable {
    let kind: FieldKind
    var isOptional: Bool = false
    /// Every value that there is, if they can be listed.
    var choices: [FieldValue]?
    package let encode: @Sendable (Value) -> FieldValue?
    /// Gives `nil` for a value that the type cannot hold.
    let decode: @Sendable (FieldValue?) -> Value?

    var optional: ListFieldCoding<Value?> {
        ListFieldCoding<Value?>(kind: kind, isOptional: true, choices: choices) {
            $0.flatMap(encode)
        } decode: { value in
            value == nil ? .some(nil) : decode(value).map(Optional.some)
        }
    }
}

extension ListFieldCoding where Value: RawRepresentable, Value.RawValue: ListFieldValue {
    package static var raw: ListFieldCoding {
        let raw = Value.RawValue.fieldCoding
        let cases = (Value.self as? any CaseIterable.Type).map { $0.allCases as any Collection }
        let choices = cases?.compactMap { ($0 as? Value).flatMap { raw.encode($0.rawValue) } }
        return ListFieldCoding(kind: raw.kind, isOptional: raw.isOptional, choices: choices) {
            raw.encode($0.rawValue)
        } decode: {
            raw.decode($0).flatMap(Value.init(rawValue:))
        }
    }
}

extension Optional: ListFieldValue where Wrapped: ListFieldValue {
    /// That of the wrapped type, with `nil` last.
    public static var fieldCoding: ListFieldCoding<Self> { Wrapped.fieldCoding.optional }
}

extension ListFieldValue where Self: FixedWidthInteger {
    /// A whole number.
    public static var fieldCoding: ListFieldCoding<Self> {
        ListFieldCoding(kind: .integer) {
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

extension Int: ListFieldValue {}
extension Int8: ListFieldValue {}
extension Int16: ListFieldValue {}
extension Int32: ListFieldValue {}
extension Int64: ListFieldValue {}
extension UInt: ListFieldValue {}
extension UInt8: ListFieldValue {}
extension UInt16: ListFieldValue {}
extension UInt32: ListFieldValue {}
extension UInt64: ListFieldValue {}

extension Double: ListFieldValue {
    /// A number, with NaN as `nil`.
    public static var fieldCoding: ListFieldCoding<Double> {
        ListFieldCoding(kind: .number, isOptional: true) {
            $0.isNaN ? nil : .number($0)
        } decode: {
            if case .number(let number) = $0 { number } else { .nan }
        }
    }
}

extension Decimal: ListFieldValue {
    /// An exact number.
    public static var fieldCoding: ListFieldCoding<Decimal> {
        ListFieldCoding(kind: .decimal) {
            $0.isNaN ? nil : .decimal($0)
        } decode: {
            if case .decimal(let decimal) = $0 { decimal } else { nil }
        }
    }
}

extension Bool: ListFieldValue {
    /// `false` and then `true`.
    public static var fieldCoding: ListFieldCoding<Bool> {
        ListFieldCoding(kind: .boolean, choices: [.boolean(false), .boolean(true)]) {
            .boolean($0)
        } decode: {
            if case .boolean(let flag) = $0 { flag } else { nil }
        }
    }
}

extension String: ListFieldValue {
    /// Text, compared by its UTF-8 bytes.
    public static var fieldCoding: ListFieldCoding<String> {
        ListFieldCoding(kind: .text) {
            .text($0)
        } decode: {
            if case .text(let text) = $0 { text } else { nil }
        }
    }
}

extension Date: ListFieldValue {
    /// An instant, compared to the microsecond.
    public static var fieldCoding: ListFieldCoding<Date> {
        ListFieldCoding(kind: .date) {
            Instant(seconds: $0.timeIntervalSince1970).map(FieldValue.date)
        } decode: {
            if case .date(let instant) = $0 { Date(timeIntervalSince1970: instant.seconds) } else { nil }
        }
    }
}

extension UUID: ListFieldValue {
    /// Sixteen bytes.
    public static var fieldCoding: ListFieldCoding<UUID> {
        ListFieldCoding(kind: .uuid) {
            .uuid($0)
        } decode: {
            if case .uuid(let uuid) = $0 { uuid } else { nil }
        }
    }
}
