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
        /// A column can be read as any type that a field can have, as `Data`, or as any `Decodable` type whose raw
        /// value or JSON it holds.
        ///
        /// - Throws: An error that names the table, the column and the row, if a `Value` cannot hold it.
        public subscript<Value>(name: String) -> Value {
            get throws { try read(name) }
        }

        /// Inlined, so that a caller which knows the type does no generic work.
        @inline(__always)
        func read<Value>(_ name: String) throws -> Value {
            guard let slot = selection.slots[name] else { throw selection.want(name, as: Value.self) }
            return try convert(value(at: slot), at: slot)
        }

        @inline(__always)
        func readIfPresent<Value>(_ name: String) throws -> Value? {
            guard let slot = selection.slots[name] else { throw selection.want(name, as: Value.self) }
            guard let value = try value(at: slot) else { return nil }
            return try convert(value, at: slot) as Value
        }

        @inline(__always)
        private func convert<Value>(_ value: FieldValue?, at slot: Selection.Slot) throws -> Value {
            // The commonest types go by no `Any`.
            var common: Value?
            switch value {
            case .text(let text) where Value.self == String.self: common = text as? Value
            case .integer(let whole) where Value.self == Int.self: common = Int(exactly: whole).flatMap { $0 as? Value }
            case .decimal(let decimal) where Value.self == Decimal.self: common = decimal as? Value
            case .date(let instant) where Value.self == Date.self: common = instant.date as? Value
            default: break
            }
            if let common { return common }
            guard let held = slot.property.decode(value) else { throw failure(at: slot) }
            guard let typed = held as? Value else { throw failure(at: slot, "which cannot be read as \(Value.self)") }
            return typed
        }

        func isNull(_ name: String) throws -> Bool {
            try selection.slots[name].map { try value(at: $0) == nil } ?? false
        }

        func value(at slot: Selection.Slot) throws -> FieldValue? {
            guard let cell = cells[slot.index] else { return nil }
            let (kind, storage) = (slot.property.shape.kind, slot.property.shape.storage)
            if kind == .text { return .text(cell.text) }
            do { return try slot.column.plain(cell).value(as: kind, storage) } catch {
                throw failure(at: slot)
            }
        }

        /// What messages call it.
        var name: String { "the row with the id \(description(at: selection.id))" }

        func failure(at slot: Selection.Slot, _ fault: String? = nil) -> ListFailure {
            let field = slot.property.shape
            let holder = fault ?? "which “\(slot.property.name)” cannot hold"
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
