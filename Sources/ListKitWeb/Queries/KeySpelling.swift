import ListKit

/// How an endpoint writes an id in a row's key, and reads it back. A hidden id is encrypted.
struct KeySpelling: Sendable {
    /// A hidden id is filled up with NULs to a multiple of this, so that its key does not tell its length.
    private static let blockSize: Int = 20

    private let schema: Schema
    private let kind: String
    private let seal: CursorSeal

    init(_ schema: Schema, in endpoint: ListEndpoint) {
        self.schema = schema
        kind = endpoint.options.kind(of: schema.itemType)
        seal = endpoint.seal(for: [kind, "key"], encrypting: true)
    }

    /// What follows the kind and its colon.
    @Sendable func spell(_ id: String) -> String {
        guard schema.hidesID else { return id }
        let filling = Self.blockSize - id.utf8.count % Self.blockSize
        return seal.seal(id.utf8 + [UInt8](repeating: 0, count: filling))
    }

    func key(of id: FieldValue) -> String { kind + ":" + spell(id.text) }

    /// Gives `nil` if the key is of another kind, or holds no id.
    func id(in key: String) -> FieldValue? {
        let start = (kind + ":").utf8
        guard key.utf8.starts(with: start) else { return nil }
        let text = String(decoding: key.utf8.dropFirst(start.count), as: UTF8.self)
        guard schema.hidesID else { return schema.idValue(spelled: text) }
        // If the id itself were taken too, a client could try ids until it found each row's.
        guard let opened = try? seal.open(text) else { return nil }
        return schema.idValue(spelled: String(decoding: opened.prefix { $0 != 0 }, as: UTF8.self))
    }
}
