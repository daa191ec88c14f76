#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A source's cursor with its type erased.
public struct ListCursor: Hashable, Sendable, CustomStringConvertible {
    private let value: OtherID
    /// Whether `value` is the text of a cursor, which its source has yet to read.
    private let isText: Bool

    /// Wraps a cursor.
    public init<Cursor: Hashable & Sendable>(_ cursor: Cursor) {
        let wrapped = cursor as? ListCursor
        value = wrapped?.value ?? OtherID.Typed(cursor)
        isText = wrapped?.isText ?? false
    }

    /// The cursor whose ``text`` this is. If the source cannot read it, the request fails with
    /// ``ListError/Kind/invalidCursor``.
    public init(text: String) {
        value = OtherID.Typed(text)
        isText = true
    }

    /// The cursor as text, for a client to send back: the description of a `LosslessStringConvertible` one, the JSON
    /// of a `Codable` one, and otherwise `nil`.
    public var text: String? {
        if let plain = value.base as? any LosslessStringConvertible {
            return plain.description
        }
        guard let codable = value.base as? any Codable else { return nil }
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return (try? encoder.encode(codable)).map { String(decoding: $0, as: UTF8.self) }
    }

    /// The cursor, if it is a `Cursor` or the text of one.
    public func `as`<Cursor>(_ type: Cursor.Type) -> Cursor? {
        if let same = self as? Cursor { return same }
        guard isText, let text = value.base as? String else { return value.base as? Cursor }
        if let plain = type as? any LosslessStringConvertible.Type {
            return plain.init(text) as? Cursor
        }
        guard let codable = type as? any Codable.Type else { return nil }
        return (try? JSONDecoder().decodeShallow(codable, from: text.utf8)) as? Cursor
    }

    /// The cursor as it prints.
    public var description: String { String(describing: value.base) }
}
