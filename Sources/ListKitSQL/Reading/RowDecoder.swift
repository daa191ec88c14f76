import ListKit

/// Decodes a model from a row, by the names of its keys.
struct RowDecoder: Decoder {
    let row: ListSQL.Row

    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
        KeyedDecodingContainer(Container(row: row))
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw Self.notFlat }

    func singleValueContainer() throws -> any SingleValueDecodingContainer { throw Self.notFlat }

    private static var notFlat: ListFailure {
        ListFailure(
            lasting: "A row decodes only as a value for each key. Give the table a closure that makes the model.")
    }

    private struct Container<Key: CodingKey>: KeyedDecodingContainerProtocol {
        let row: ListSQL.Row

        var codingPath: [any CodingKey] { [] }
        var allKeys: [Key] { row.selection.slots.keys.sorted().compactMap(Key.init) }

        /// So that an optional property with no column is an error, and not `nil` in every row.
        func contains(_ key: Key) -> Bool { true }

        func decodeNil(forKey key: Key) throws -> Bool { try row.isNull(key.stringValue) }

        func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
            try row.read(key.stringValue)
        }

        func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
            try row.readIfPresent(key.stringValue)
        }

        // The same for the commonest types, which a profile showed to be worth their own code.

        func decode(_ type: String.Type, forKey key: Key) throws -> String { try row.read(key.stringValue) }

        func decode(_ type: Int.Type, forKey key: Key) throws -> Int { try row.read(key.stringValue) }

        func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? {
            try row.readIfPresent(key.stringValue)
        }

        func decodeIfPresent(_ type: Int.Type, forKey key: Key) throws -> Int? {
            try row.readIfPresent(key.stringValue)
        }

        func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) throws -> KeyedDecodingContainer<
            Nested
        > {
            throw notFlat
        }

        func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer { throw notFlat }

        func superDecoder() -> any Decoder { RowDecoder(row: row) }

        func superDecoder(forKey key: Key) throws -> any Decoder { throw notFlat }
    }
}
