import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension ListSQL {
    /// One row of a table, from which a closure makes a model.
    public struct Row {
        let cells: [Value?]
        let selection: Selection

        /// The value of the field with this name, or else of the first table's column.
        ///
        /// A column can be read as any type that a field can have, as `Data`, or as any `Decodable` type whose raw value
        /// or JSON it holds.
        ///
        /// - Throws: An error that names the table, the column and the row, if a `Value` cannot hold it.
        public subscript<Value>(name: String) -> Value {
            get throws {
                guard let slot = selection.slots[name] else { throw selection.want(name, as: Value.self) }
                guard let held = slot.property.decode(try value(at: slot)) else { throw failure(at: slot) }
                guard let value = held as? Value else { throw failure(at: slot, as: "\(Value.self)") }
                return value
            }
        }

        func isNull(_ name: String) throws -> Bool {
            try selection.slots[name].map { try value(at: $0) == nil } ?? false
        }

        func value(at slot: Selection.Slot) throws -> FieldValue? {
            guard let cell = cells[slot.index] else { return nil }
            let field = slot.property.shape
            do { return try slot.column.plain(cell).value(as: field.kind, field.storage) } catch {
                throw failure(at: slot)
            }
        }

        /// What messages call it.
        var name: String { "the row with the id \(description(at: selection.id))" }

        func failure(at slot: Selection.Slot, as type: String? = nil) -> ListFailure {
            let field = slot.property.shape
            let holder = type.map { "which cannot be read as \($0)" } ?? "which “\(slot.property.name)” cannot hold"
            let hint = cells[slot.index]?.double == nil ? "" : field.hint
            return selection.layout.failure(in: field, "has \(description(at: slot)) in \(name), \(holder).\(hint)")
        }

        private func description(at slot: Selection.Slot) -> String {
            guard let cell = cells[slot.index].map(slot.column.plain) else { return "NULL" }
            return cell.double == nil ? String(cell.text.prefix(60)).debugDescription : cell.text
        }
    }
}

/// A value that a model is made from: a field, or another column that it has asked for.
struct Property: Sendable {
    let name: String
    let shape: FieldShape
    /// Gives `nil` for a value that the model's type cannot hold.
    let decode: @Sendable (FieldValue?) -> (any Sendable)?
}

extension Property {
    init(_ field: Field, in schema: Schema) {
        self.init(name: field.name, shape: FieldShape(field, in: schema), decode: field.decode)
    }

    /// A column that is read as `type`, or `nil` if none can be.
    init?(_ name: String, at place: ColumnPlace, as type: Any.Type, dialect: ListSQL.Dialect) {
        if let type = type as? any ListFieldValue.Type {
            self.init(name, coded: type)
        } else if type == Data.self || type == Data?.self {
            let digits: ListSQL =
                dialect == .postgres
                ? "encode(\(place.stored), 'hex')"
                : "CASE WHEN \(place.stored) IS NOT NULL THEN hex(\(place.stored)) END"
            self.init(name: name, shape: FieldShape(name: name, sql: digits.statement(dialect).text, kind: .text)) {
                value in
                .some(value.flatMap { [UInt8](hexadecimal: $0.text) }.map { Data($0) })
            }
        } else if let type = type as? any (Decodable & Sendable).Type {
            self.init(name: name, shape: FieldShape(name: name, kind: .text)) { value in
                // A raw value that is text is JSON once it is in quotes.
                let text = value?.text ?? "null"
                let quoted = value.flatMap { try? JSONEncoder().encode($0.text) }.map(Array.init)
                return [Array(text.utf8), quoted].lazy.compactMap {
                    try? JSONDecoder().decodeShallow(type, from: $0 ?? [])
                }.first
            }
        } else {
            return nil
        }
    }

    private init<Value: ListFieldValue>(_ name: String, coded type: Value.Type) {
        let coding = FieldCoding<Value>.plain
        self.init(name: name, shape: FieldShape(name: name, kind: coding.kind)) { coding.decode($0).map { $0 } }
    }
}
