import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// How one reader writes times and numbers.
struct BoxStyle: Sendable {
    var zone: TimeZone?
    var hasDecimalComma: Bool = false
}

// How a value stands in a form's box, and is read back from one.
extension Field {
    /// The power of ten by which the number that a table shows differs from the value.
    private var scale: Int {
        switch traits.unit {
        case .money(_, let places): -places
        case .percent: 2
        case .bytes: -6
        case nil: 0
        }
    }

    /// Whether its box may hold a number with decimals.
    var showsFraction: Bool { isNumeric && (kind != .integer || scale != 0) }

    /// What the number in its box counts, where that needs saying.
    var unitName: String? {
        switch traits.unit {
        case .money(let code, _): code
        case .percent: "%"
        case .bytes: "MB"
        case nil: nil
        }
    }

    /// The value's own digits for a box's text. Either sign may mark the decimals, unless it might part thousands.
    func number(shownAs text: String, in style: BoxStyle) throws(ListRequestError) -> String {
        guard isNumeric, text.allSatisfy("0123456789+-.,eE".contains) else { return text }
        let (own, other): (Character, Character) = style.hasDecimalComma ? (",", ".") : (".", ",")
        let groups = text.prefix { $0 != own }.drop(while: "+-".contains)
            .split(separator: other, omittingEmptySubsequences: false)
        let isGrouped =
            groups.count > 1 && groups.dropFirst().allSatisfy { $0.count == 3 } && (1...3).contains(groups[0].count)
            && groups[0].first != "0" && !text.drop { $0 != own }.contains(other)
        guard !isGrouped || !showsFraction || groups.count > 2 || text.contains(own) else {
            throw ListRequestError(field: name, "Write “\(text)” with no sign between its thousands.")
        }
        let digits = (isGrouped ? text.filter { $0 != other } : text).replacing(",", with: ".")
        return Self.shift(digits, by: -scale)
    }

    func shown(number text: String, in style: BoxStyle) -> String {
        let digits = Self.shift(text, by: scale)
        return isNumeric && style.hasDecimalComma ? digits.replacing(".", with: ",") : digits
    }

    func boxText(for value: FieldValue?, in style: BoxStyle) -> String {
        guard let value else { return "" }
        guard case .date(let instant) = value else { return shown(number: value.text, in: style) }
        guard !traits.isDay else { return LocalTime(dayOf: instant, in: nil).text }
        let time = LocalTime(instant, in: style.zone ?? .gmt).text.prefix(19)
        return String(time.hasSuffix(":00") ? time.prefix(16) : time)
    }

    /// The `type` and the `step` of an `<input>`. A browser empties a box whose type cannot hold its text.
    func boxType(for text: String) -> HTMLFragment {
        if kind == .date, text.isEmpty || LocalTime(text) != nil, !text.contains(".") {
            if text.count == 10 || (text.isEmpty && traits.isDay) { return #"type="date""# }
            return text.count > 16 ? #"type="datetime-local" step="1""# : #"type="datetime-local""#
        }
        // A box of the type `number` drops a decimal mark that is not the browser's own, and so makes 250 of 2,50.
        return isNumeric ? #"type="text" pattern="[\+\-0-9.,eE ]*""# : #"type="text""#
    }

    /// Reads what a client has sent for this field, or says what it must be.
    func value(sentAs text: String?, in zone: TimeZone?) throws(ListRequestError) -> FieldValue? {
        guard let text else {
            guard isOptional else { throw ListRequestError(field: name, "This needs a value.") }
            return nil
        }
        if kind == .date, let time = LocalTime(text), time.isDay || !traits.isDay {
            let clocks = traits.isDay ? .gmt : zone ?? .gmt
            guard time.isDay || LocalTime(time.start(in: clocks), in: clocks) == time else {
                throw ListRequestError(field: name, "The clocks skip this time.")
            }
            return .date(time.start(in: clocks))
        }
        guard !text.utf8.contains(0), !traits.isDay, let value = value(spelled: text) else {
            throw ListRequestError(field: name, complaint)
        }
        return value
    }

    private var complaint: String {
        guard choices == nil else { return "Choose one of the values on offer." }
        return switch kind {
        case .integer where !showsFraction: "This must be a whole number that the field can hold."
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
