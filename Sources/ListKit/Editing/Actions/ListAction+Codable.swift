extension ListAction: Codable {
    private enum CodingKeys: String, CodingKey {
        case version, kind, key, target, text, count, filter
    }

    /// Reads an action such as `{"kind": "toggle", "key": "Folder:7"}`. Fields that it does not know are ignored.
    ///
    /// - Throws: ``ListError`` for an unknown `kind`, or a `version` that is present and is not 1.
    public init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        try ListError.check(version: fields.decodeIfPresent(Int.self, forKey: .version) ?? 1, of: "action")
        let kind = Kind(rawValue: try fields.decode(String.self, forKey: .kind))
        _ = try Verb(kind)
        self.init(
            kind, key: try fields.decodeIfPresent(String.self, forKey: .key),
            targetKey: try fields.decodeIfPresent(String.self, forKey: .target),
            text: try fields.decodeIfPresent(String.self, forKey: .text),
            count: try fields.decodeIfPresent(Int.self, forKey: .count))
        filter = try fields.decodeIfPresent(ListFilter.self, forKey: .filter)
    }

    /// Writes the action.
    ///
    /// - Throws: ``ListError`` if it names a row by an id from a list with path identity, which means nothing to
    ///   another process.
    public func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(1, forKey: .version)
        try fields.encode(kind.rawValue, forKey: .kind)
        try fields.encodeIfPresent(row?.encodedKey(), forKey: .key)
        try fields.encodeIfPresent(target?.encodedKey(), forKey: .target)
        try fields.encodeIfPresent(text, forKey: .text)
        try fields.encodeIfPresent(count, forKey: .count)
        try fields.encodeIfPresent(filter, forKey: .filter)
    }
}

extension ListAction.Reference {
    fileprivate func encodedKey() throws -> String {
        switch self {
        case .key(let key): return key
        case .id(let id) where id.serial == 0: return id.description
        case .id(let id): throw ListError(.invalidAction, "To encode this action, name its row by key", ids: [id])
        }
    }
}
