import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

// How a value stands in a form's box, and is read back from one.
extension Field {
    /// The power of ten by which the number that a table shows differs from the value.
    private var scale: Int {
        switch traits.unit {
        case .money(_, let places): -places
        case .percent: 2
        case .bytes, nil: 0
        }
    }

    var isScaled: Bool { scale != 0 }

    /// What the number in its box counts, where that needs saying.
    var unitName: String? {
        switch traits.unit {
        case .money(let code, _): code
        case .percent: "%"
        case .bytes: "B"
        case nil: nil
        }
    }

    func number(shownAs text: String) -> String { Self.shift(text, by: -scale) }

    func shown(number text: String) -> String { Self.shift(text, by: scale) }

    func boxText(for value: FieldValue?, in zone: TimeZone?) -> String {
        guard let value else { return "" }
        guard case .date(let instant) = value else { return shown(number: value.text) }
        guard !traits.isDay else { return LocalTime(dayOf: instant, in: nil).text }
        let time = LocalTime(instant, in: zone ?? .gmt).text.prefix(19)
        return String(time.hasSuffix(":00") ? time.prefix(16) : time)
    }

    /// The `type` and the `step` of an `<input>`. A browser empties a box whose type cannot hold its text.
    func boxType(for text: String) -> HTMLFragment {
        if kind == .date, text.isEmpty || LocalTime(text) != nil, !text.contains(".") {
            if text.count == 10 || (text.isEmpty && traits.isDay) { return #"type="date""# }
            return text.count > 16 ? #"type="datetime-local" step="1""# : #"type="datetime-local""#
        }
        guard [.integer, .number, .decimal].contains(kind), text.isEmpty || Self.isPlainNumber(text) else {
            return #"type="text""#
        }
        return kind == .integer && !isScaled ? #"type="number""# : #"type="number" step="any""#
    }

    /// Reads what a client has sent for this field, or says what it must be.
    func value(sentAs text: String?, in zone: TimeZone?) throws(ListRequestError) -> FieldValue? {
        guard let text else {
            guard isOptional else { throw ListRequestError(field: name, "This needs a value.") }
            return nil
        }
        if kind == .date, let time = LocalTime(text), time.isDay || !traits.isDay {
            return .date(time.start(in: traits.isDay ? .gmt : zone ?? .gmt))
        }
        guard !text.utf8.contains(0), !traits.isDay, let value = value(spelled: text) else {
            throw ListRequestError(field: name, complaint)
        }
        return value
    }

    private var complaint: String {
        guard choices == nil else { return "Choose one of the values on offer." }
        return switch kind {
        case .integer where !isScaled: "This must be a whole number that the field can hold."
        case .integer, .number, .decimal: "This must be a number that the field can hold."
        case .date: traits.isDay ? "This must be a day." : "This must be a day and a time."
        case .boolean, .text, .uuid: "The field cannot hold this value."
        }
    }

    private static func isPlainNumber(_ text: String) -> Bool {
        text.allSatisfy("0123456789+-.eE".contains) && Double(text) != nil
    }

    private static func shift(_ text: String, by power: Int) -> String {
        guard power != 0, isPlainNumber(text), let number = Decimal(string: text) else { return text }
        return Decimal(sign: number.sign, exponent: power, significand: number.magnitude).description
    }
}
