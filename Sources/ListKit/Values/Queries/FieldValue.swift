#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// What a field holds, whatever its Swift type. The names are those that a screen gives to clients.
package enum FieldKind: String, Sendable {
    case integer, number, decimal, boolean, text, date, uuid
}

/// One value of a field, in the form that queries compare, print and bind. `nil` and NaN are the lack of one.
package enum FieldValue: Sendable {
    case integer(Int64)
    /// An integer above `Int64.max`. Not one `Int128` for both: Swift 6.3 misaligns it in this enum, and crashes.
    case unsigned(UInt64)
    case number(Double)
    case decimal(Decimal)
    case boolean(Bool)
    case text(String)
    case date(Instant)
    case uuid(UUID)
}

extension FieldValue: Hashable, Comparable {
    /// Text is equal by its bytes, as it is in a database.
    package static func == (left: FieldValue, right: FieldValue) -> Bool {
        switch (left, right) {
        case (.integer(let left), .integer(let right)): left == right
        case (.unsigned(let left), .unsigned(let right)): left == right
        case (.number(let left), .number(let right)): left == right
        case (.decimal(let left), .decimal(let right)): left == right
        case (.boolean(let left), .boolean(let right)): left == right
        case (.text(let left), .text(let right)): left.hasSameBytes(as: right)
        case (.date(let left), .date(let right)): left == right
        case (.uuid(let left), .uuid(let right)): left == right
        default: false
        }
    }

    package static func < (left: FieldValue, right: FieldValue) -> Bool {
        switch (left, right) {
        case (.integer(let left), .integer(let right)): left < right
        case (.unsigned(let left), .unsigned(let right)): left < right
        case (.integer, .unsigned): true
        // A sum of whole numbers that has outgrown them.
        case (.integer, .decimal), (.unsigned, .decimal), (.decimal, .integer), (.decimal, .unsigned):
            Sum(left).decimalValue < Sum(right).decimalValue
        case (.number(let left), .number(let right)): left < right
        case (.decimal(let left), .decimal(let right)): left < right
        case (.boolean(let left), .boolean(let right)): !left && right
        case (.text(let left), .text(let right)): left.utf8.lexicographicallyPrecedes(right.utf8)
        case (.date(let left), .date(let right)): left.microseconds < right.microseconds
        case (.uuid(let left), .uuid(let right)): left < right
        default: false
        }
    }
}

extension FieldValue {
    package var kind: FieldKind {
        switch self {
        case .integer, .unsigned: .integer
        case .number: .number
        case .decimal: .decimal
        case .boolean: .boolean
        case .text: .text
        case .date: .date
        case .uuid: .uuid
        }
    }

    /// The value as clients read and write it.
    package var text: String {
        switch self {
        case .integer(let whole): whole.description
        case .unsigned(let whole): whole.description
        case .number(let number): number.isFinite ? number.description : number < 0 ? "-Infinity" : "Infinity"
        case .decimal(let decimal): decimal.description
        case .boolean(let flag): flag.description
        case .text(let text): text
        case .date(let instant): instant.text()
        case .uuid(let uuid): uuid.uuidString
        }
    }

    /// Reads `text`, or gives `nil` unless all of it is a value of this kind.
    package init?(_ text: String, as kind: FieldKind) {
        let value: FieldValue? =
            switch kind {
            case .integer: Int64(text).map(Self.integer) ?? UInt64(text).map(Self.unsigned)
            case .number: Double(text).flatMap { $0.isNaN ? nil : .number($0) }
            case .decimal: Self.decimal(spelled: text).map(Self.decimal)
            case .boolean: Bool(text).map(Self.boolean)
            case .text: .text(text)
            case .date: Instant(text).map(Self.date)
            case .uuid: UUID(uuidString: text).map(Self.uuid)
            }
        guard let value else { return nil }
        self = value
    }

    /// `Decimal` reads as much of a text as it can, and rounds what does not fit. Neither would do for a filter.
    private static func decimal(spelled text: String) -> Decimal? {
        func significantDigits(_ text: String) -> [UInt8] {
            let zero = UInt8(ascii: "0")
            return text.utf8.filter { $0 >= zero }.drop { $0 == zero }.reversed().drop { $0 == zero }.map { $0 }
        }
        let isPlain =
            text.utf8.allSatisfy { (UInt8(ascii: "+")...UInt8(ascii: "9")).contains($0) } && Double(text) != nil
        guard isPlain, let decimal = Decimal(string: text) else { return nil }
        guard text.utf8.count > 38 else { return decimal }
        return significantDigits(decimal.description) == significantDigits(text) ? decimal : nil
    }
}

extension String {
    /// `==` takes composed and decomposed accents for equal.
    package func hasSameBytes(as other: String) -> Bool {
        guard utf8.count == other.utf8.count else { return false }
        var (left, right) = (self, other)
        // Safe: both buffers are only read, inside the calls.
        return left.withUTF8 { first in
            right.withUTF8 { first.baseAddress == $0.baseAddress || first.elementsEqual($0) }
        }
    }

    package var foldingASCIICase: String {
        let capitals = UInt8(ascii: "A")...UInt8(ascii: "Z")
        guard utf8.contains(where: capitals.contains) else { return self }
        return String(decoding: utf8.map { capitals.contains($0) ? $0 + 32 : $0 }, as: UTF8.self)
    }
}
