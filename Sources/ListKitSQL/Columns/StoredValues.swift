import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

// What a stored value means, whichever database it is from.

/// A stored value that is none of its field's.
struct Unreadable: Error {}

extension ListSQL.Value {
    /// The words that are read as `false` and as `true`, in pairs.
    static let truthWords: [(no: String, yes: String)] = [("f", "t"), ("false", "true"), ("n", "y"), ("no", "yes")]

    var text: String {
        switch self {
        case .integer(let whole): whole.description
        case .real(let number): number.description
        case .text(let text): text
        case .blob(let bytes): bytes.hexadecimal
        }
    }

    /// The value of a field, or `nil` for none. Empty text is none for all but a text field, as imports leave it so.
    func value(as kind: FieldKind, _ storage: Field.Storage) throws(Unreadable) -> FieldValue? {
        if kind == .text { return .text(text) }
        switch self {
        case .text(let text) where text.isEmpty || text == "NaN": return nil
        case .real(let number) where number.isNaN: return nil
        default: break
        }
        let value: FieldValue? =
            switch kind {
            case .integer: integer
            case .number: double.map(FieldValue.number)
            case .decimal: decimal.map { .decimal($0.shifted(by: -storage.places)) }
            case .boolean: flag.map(FieldValue.boolean)
            case .text: .text(text)
            case .date: instant(in: DateUnit(storage)).map(FieldValue.date)
            case .uuid: uuid.map(FieldValue.uuid)
            }
        guard let value else { throw Unreadable() }
        return value
    }

    private var integer: FieldValue? {
        switch self {
        case .integer(let whole): .integer(whole)
        case .real(let number): Int64(exactly: number).map(FieldValue.integer)
        case .text(let text):
            FieldValue(text, as: .integer) ?? decimal.flatMap { FieldValue($0.description, as: .integer) }
        case .blob: nil
        }
    }

    var double: Double? {
        switch self {
        case .integer(let whole): Double(exactly: whole)
        case .real(let number): number
        case .text(let text): Double(text).flatMap { $0.isNaN ? nil : $0 }
        case .blob: nil
        }
    }

    private var decimal: Decimal? {
        switch self {
        case .integer(let whole): return Decimal(whole)
        case .real(let number): return number.asDecimal
        case .text(let text):
            // A `Double` keeps any fifteen digits, and is several times as quick to read.
            if text.utf8.count <= 15, text.utf8.allSatisfy({ $0 <= UInt8(ascii: "9") }) { return double?.asDecimal }
            if case .decimal(let exact)? = FieldValue(text, as: .decimal) { return exact }
            return text.foldingASCIICase.contains("e") ? double?.asDecimal : nil
        case .blob: return nil
        }
    }

    private var flag: Bool? {
        if let number = double { return number != 0 }
        let word = text.foldingASCIICase
        return Self.truthWords.first { $0.no == word || $0.yes == word }.map { $0.yes == word }
    }

    private func instant(in unit: DateUnit) -> Instant? {
        if case .text(let text) = self, let instant = Instant(text) { return instant }
        return double.flatMap(unit.instant(at:))
    }

    private var uuid: UUID? {
        let digits = Array(text.filter { $0 != "-" })
        guard digits.count == 32 else { return nil }
        let groups = [0..<8, 8..<12, 12..<16, 16..<20, 20..<32].map { String(digits[$0]) }
        // A filter looks for just these spellings.
        return UUID(uuidString: groups.joined(separator: "-")).flatMap { $0.spellings.contains(self) ? $0 : nil }
    }
}

extension UUID {
    /// Each way in which it may be stored: its bytes, and its text in either case, with dashes or without.
    var spellings: [ListSQL.Value] {
        // Safe: the bytes are copied before the closure ends.
        let bytes = withUnsafeBytes(of: uuid) { Array($0) }
        let texts = [uuidString, uuidString.filter { $0 != "-" }].flatMap { [$0, $0.lowercased()] }
        return texts.map(ListSQL.Value.text) + [.blob(bytes)]
    }
}

extension [UInt8] {
    init?(hexadecimal text: String) {
        let digits = text.compactMap(\.hexDigitValue)
        guard digits.count == text.count, digits.count.isMultiple(of: 2) else { return nil }
        self = stride(from: 0, to: digits.count, by: 2).map { index in
            let (high, low) = (digits[index], digits[index + 1])
            return UInt8(high * 16 + low)
        }
    }
}
