import ListKit

extension ListScreen {
    /// What the rows of a group have in common.
    public struct Group: Sendable, Equatable {
        /// The name of the field.
        public let field: String
        /// Their value, day, month or year, or `nil` if they have none.
        public let value: String?
        /// How many they are, loaded or not.
        public let count: Int

        var json: JSON {
            JSON(["field": .string(field), "value": value.map(JSON.string) ?? .null, "count": JSON(count)])
        }
    }

    /// Decodes the sum of a summed field over all the rows that match. It returns `nil` if the screen does not have it.
    public func sum<Value: Decodable>(of field: String, as type: Value.Type) throws -> Value? {
        try encodedSummaries?.sum(of: field)?.model(type)
    }
}

extension ListScreen.Row {
    /// Decodes the sum of a summed field over a group's rows, or over a parent and all beneath it.
    public func sum<Value: Decodable>(of field: String, as type: Value.Type) throws -> Value? {
        try encodedSummaries?.sum(of: field)?.model(type)
    }
}

extension JSON {
    /// The sums of the revealed fields, in the order that decoding gives. The other figures take a walk of the rows
    /// unless the source has counted them, so only then are they there.
    init?(summariesIn schema: Schema?, counted: @autoclosure () -> Totals?, sum: (Field, Schema) -> Sum?) {
        guard let schema, !schema.summed.isEmpty else { return nil }
        let counted = counted()
        let members = schema.revealedByName.filter(\.traits.isSummed).compactMap { field -> Member? in
            guard let sum = sum(field, schema) else { return nil }
            let summary = counted?[field]
            let figures = JSON([
                "count": summary.map { JSON($0.count) }, "greatest": summary?.greatest.map { JSON($0) },
                "least": summary?.least.map { JSON($0) }, "mean": summary?.mean.map { JSON(FieldValue.number($0)) },
                "sum": sum.value(as: field.kind).map { JSON($0) } ?? .string("NaN"),
            ])
            return Member(name: field.name, value: figures)
        }
        guard !members.isEmpty else { return nil }
        self = .object(members)
    }

    fileprivate func sum(of field: String) -> JSON? { member(field)?.member("sum") }

    private func member(_ name: String) -> JSON? {
        guard case .object(let members) = self else { return nil }
        return members.first { $0.name == name }?.value
    }
}
