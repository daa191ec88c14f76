import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Writes values for one reader: in their zone and locale, and with the name of a row in place of its id.
struct ValueWriter: Sendable {
    let words: Wording
    let zone: TimeZone?
    let related: RelatedRows

    /// Names the zone beside the boxes of a field that has times.
    func zoneHint(for field: Field) -> HTMLFragment? {
        guard field.kind == .date, !field.traits.isDay else { return nil }
        let name = zone.map(\.identifier).flatMap { $0 == "GMT" ? nil : $0 } ?? "UTC"
        return #"<p class="lk-hint">\#(words("Time zone: {0}", name))</p>"#
    }

    var boxStyle: BoxStyle { BoxStyle(zone: zone, hasDecimalComma: words.hasDecimalComma) }

    func title(of field: Field) -> String { words.hosts(field.title) }

    /// A value that a row has. `name` is that of a field of another table, as a filter through it has it.
    func text(_ value: FieldValue?, of field: Field, named name: String? = nil) -> String? {
        if let value, let row = related.referents[name ?? field.name]?.rows[value] { return row.title }
        return field.display(value, in: zone, for: words.locale).map { translating($0, of: field) }
    }

    /// A value that a client may have made up.
    func text(typed value: FieldValue, of field: Field, named name: String? = nil) -> String {
        if let row = related.referents[name ?? field.name]?.rows[value] { return row.title }
        return translating(field.display(typed: value, in: zone, for: words.locale), of: field)
    }

    /// The same where there is no value, or an empty one, for a place that must have words.
    func label(_ text: String?) -> String {
        guard let text else { return words("(none)") }
        return text.isEmpty ? words("(blank)") : text
    }

    func content(_ value: FieldValue?, of field: Field) -> HTMLFragment {
        guard let text = text(value, of: field) else {
            return #"<span class="lk-none" role="img" aria-label="\#(words("None"))">–</span>"#
        }
        guard let value, let link = related.referents[field.name]?.rows[value]?.link else {
            return "<bdi>\(text)</bdi>"
        }
        return #"<a href="\#(link)"><bdi>\#(text)</bdi></a>"#
    }

    func title(of level: GroupLevel) -> String {
        let name = title(of: level.field)
        return switch level.period {
        case .day?: words("{0} (day)", name)
        case .month?: words("{0} (month)", name)
        case .year?: words("{0} (year)", name)
        default: name
        }
    }

    func title(of group: ListGroup) -> String {
        let (level, key) = (group.step.level, group.step.key)
        guard let key else { return label(nil) }
        guard let day = level.firstDay(of: key.text) else { return label(text(key, of: level.field)) }
        return day.display(as: level.period, for: words.locale)
    }

    func title(of row: ListRow) -> String { row.group.map(title) ?? row.title }

    /// Only the values that a program has named are words to translate. The rest are data.
    private func translating(_ text: String, of field: Field) -> String {
        if field.kind == .boolean, text == "Yes" { return words("Yes") }
        if field.kind == .boolean, text == "No" { return words("No") }
        return field.choices == nil ? text : words.hosts(text)
    }
}
