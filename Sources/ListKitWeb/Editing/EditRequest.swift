import ListKit

/// A client's edit of one row: new values, and what it had seen in their place.
///
/// A form sends all its boxes, and not every value survives the trip through one. So it carries two digests of each:
/// one of the value, to tell whether someone else has changed it, and one of the box's text, to tell whether its reader
/// has.
struct EditRequest: Decodable, Sendable {
    let key: String
    let set: TypedValues
    /// JSON has the old values themselves.
    let was: TypedValues

    /// What a form is to send as `was` for a field.
    static func digests(of value: FieldValue?, of field: Field, in style: BoxStyle) -> String {
        digest(of: value, of: field) + " " + digest(ofBox: field.boxText(for: value, in: style))
    }

    /// Whether the reader has given a field another text than it had.
    func touches(_ field: Field) -> Bool {
        guard case let text?? = set.texts[field.name], set.isFromForm else { return set.has(field) }
        return formsDigests(of: field).last != Self.digest(ofBox: text)
    }

    /// Whether a value is the one that the reader had before them.
    func hasSeen(_ value: FieldValue?, of field: Field, in style: BoxStyle) throws(ListRequestError) -> Bool {
        guard was.has(field) else {
            throw ListRequestError(.malformedBody, "The edit does not say in “was” what “\(field.name)” had been.")
        }
        guard !was.isFromForm else { return formsDigests(of: field).first == Self.digest(of: value, of: field) }
        let old = try was.value(of: field, in: style, replacing: nil)
        return Self.digest(of: old, of: field) == Self.digest(of: value, of: field)
    }

    /// The values that it changes in a row.
    func changes(to row: AnyListItem, among fields: [Field], in style: BoxStyle) throws(ListRequestError) -> FieldValues
    {
        var changes: FieldValues = []
        for field in fields where touches(field) {
            let current = field.read(row)
            let new = try set.value(of: field, in: style, replacing: current)
            guard new != current else { continue }
            guard try hasSeen(current, of: field, in: style) else { throw .conflict }
            changes.append((field, new))
        }
        return changes
    }

    private func formsDigests(of field: Field) -> [String] {
        was.texts[field.name].flatMap { $0 }?.split(separator: " ").map(String.init) ?? []
    }

    private static func digest(of value: FieldValue?, of field: Field) -> String {
        let text = field.traits.isDay ? field.boxText(for: value, in: BoxStyle()) : value?.text
        return String(packing: [text]).shortHash
    }

    /// A browser changes the ends of lines, and NULs.
    private static func digest(ofBox text: String) -> String {
        text.replacing("\r\n", with: "\n").replacing("\r", with: "\n").replacing("\0", with: "\u{FFFD}").shortHash
    }
}

extension ListRequestError {
    static let conflict: ListRequestError = ListRequestError(
        .conflict, "Someone else has changed this row meanwhile, so nothing was saved.")
}
