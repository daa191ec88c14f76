import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// The form in which a column holds a field's values, going by one of them. Any column of SQLite has one, and a column
/// of text in PostgreSQL.
///
/// A column is *regular* if all its values have one form, in which their own order is that of their meaning.
struct ValueForm: Sendable {
    /// How a date is written as text.
    private struct DateText {
        /// Between the day and the time, if there is a time.
        var separator: String = " "
        var decimals: Int = 3
        var zone: String = ""
    }

    let kind: FieldKind
    let storage: Field.Storage
    let sample: ListSQL.Value?
    /// Whether all the column's values are known to have it. If not, a date is written with all its precision.
    private let isOnlyForm: Bool

    init(_ kind: FieldKind, _ storage: Field.Storage, sample: ListSQL.Value?, isOnlyForm: Bool = false) {
        self.isOnlyForm = isOnlyForm
        self.kind = kind
        self.storage = storage
        self.sample = sample
    }

    private var sampleText: String? { if case .text(let text) = sample { text } else { nil } }

    /// Whether its dates are text, and not numbers.
    var hasTextDates: Bool { sample == nil ? storage == .usual : sampleText.flatMap(Instant.init) != nil }

    private var dateText: DateText {
        guard let text = sampleText else { return DateText() }
        let afterMinutes = text.dropFirst(16)
        return DateText(
            separator: String(text.dropFirst(10).prefix(1)),
            decimals: afterMinutes.drop { $0 != "." }.dropFirst().prefix(while: \.isNumber).count,
            zone: String(afterMinutes.drop { $0.isNumber || $0 == ":" || $0 == "." }))
    }

    /// Whether two values that differ never show as one.
    var showsEveryDifference: Bool {
        switch (kind, sample) {
        case (.text, _): false
        case (.decimal, _): storage != .usual
        case (.date, .real?): false
        case (.date, _): !hasTextDates || dateText.decimals <= 6
        case (.integer, _), (.number, _), (.boolean, _), (.uuid, _): true
        }
    }

    /// The condition that a value keeps its column from being regular. In SQLite, numbers come before `''`, and text
    /// before `x''`.
    func differs(_ value: ListSQL) -> ListSQL {
        switch kind {
        case .integer, .number, .decimal: return "\(value) >= ''"
        case .boolean: return "(\(value) >= '' OR \(value) NOT IN (0, 1))"
        case .text: return "(\(value) < '' OR \(value) >= x'')"
        case .uuid:
            guard let text = sampleText else { return "\(value) < x''" }
            let folded: ListSQL = text == text.lowercased() ? "lower(\(value))" : "upper(\(value))"
            return "(length(\(value)) <> \(number: text.count) OR \(value) <> \(folded) COLLATE BINARY)"
        case .date:
            guard hasTextDates, let text = sampleText else { return isOfOtherKind(value) }
            // Every row that is read is tested, so most pass by the quick test: having the sample's very shape.
            let form = dateText
            var tests: [ListSQL] = [
                isOfOtherKind(value), "substr(\(value), 11, 1) <> \(.text(form.separator))",
                "ltrim(substr(\(value), 17), ':.0123456789') <> \(.text(form.zone))", "substr(\(value), 5, 1) <> '-'",
            ]
            let digitCount = text.count - form.zone.count
            let shape = String(text.prefix(digitCount).map { $0.isNumber ? "?" : $0 }) + form.zone
            // Fewer decimals sort first, unless a `Z` follows them.
            if form.zone == "Z" { tests.append("length(\(value)) <> \(number: text.count)") }
            return "CASE WHEN \(value) GLOB \(.text(shape)) THEN 0 ELSE \(tests.any) END"
        }
    }

    /// The part of `differs` that an index can serve, and that puts a date outside every filter's range.
    func isOfOtherKind(_ value: ListSQL) -> ListSQL {
        guard kind == .date else { return differs(value) }
        if hasTextDates { return "(\(value) < '0000-' OR \(value) > '9999-~')" }
        let range = DateUnit(storage).range
        return "(\(value) < \(.real(range.lowerBound)) OR \(value) > \(.real(range.upperBound)) OR \(value) >= '')"
    }

    /// A value in this form.
    func stored(_ value: FieldValue) -> ListSQL.Value {
        switch value {
        case .integer(let whole): return .integer(whole)
        case .unsigned(let whole): return sampleText == nil ? .real(Double(whole)) : .text(value.text)
        case .number(let number): return .real(number)
        case .text(let text): return .text(text)
        case .decimal(let decimal):
            let number = decimal.stored(as: storage)
            guard sampleText == nil else { return .text(number.description) }
            return Int64(number.description).map(ListSQL.Value.integer) ?? .real(number.asDouble)
        case .boolean(let flag):
            let word = sampleText?.lowercased()
            guard let words = ListSQL.Value.truthWords.first(where: { $0.no == word || $0.yes == word }) else {
                return .integer(flag ? 1 : 0)
            }
            let written = flag ? words.yes : words.no
            if sampleText == sampleText?.uppercased() { return .text(written.uppercased()) }
            return .text(sampleText == word ? written : written.prefix(1).uppercased() + written.dropFirst())
        case .uuid(let uuid):
            let meant = try? sample?.value(as: .uuid, .usual)
            guard let sample, case .uuid(let other)? = meant else { return uuid.spellings[0] }
            return uuid.spellings[other.spellings.lastIndex(of: sample) ?? 0]
        case .date(let instant): return hasTextDates ? .text(text(of: instant)) : number(for: instant)
        }
    }

    private func text(of instant: Instant) -> String {
        var form = dateText
        if !isOnlyForm {
            form.decimals = max(form.decimals, instant.text().drop { $0 != "." }.count(where: \.isNumber))
            if form.separator.isEmpty, !instant.text().hasSuffix("T00:00:00Z") { form.separator = " " }
        }
        let noon = "2000-01-01 12:00"
        let offset = (Instant(noon)?.microseconds ?? 0) - (Instant(noon + form.zone)?.microseconds ?? 0)
        let local = Instant(microseconds: instant.microseconds + offset).text(decimals: form.decimals).dropLast()
        guard !form.separator.isEmpty else { return String(local.prefix(10)) }
        return local.prefix(10) + form.separator + local.dropFirst(11) + form.zone
    }

    private func number(for instant: Instant) -> ListSQL.Value {
        let number = DateUnit(storage).number(at: instant.microseconds)
        if case .integer = sample, storage != .usual { return .integer(Int64(number.rounded(.down))) }
        return Int64(exactly: number).map(ListSQL.Value.integer) ?? .real(number)
    }
}

extension ListSQL.StringInterpolation {
    /// A number of the library's own, as SQL.
    mutating func appendInterpolation(number: some Numeric & CustomStringConvertible) {
        appendInterpolation(trusted: number.description)
    }
}
