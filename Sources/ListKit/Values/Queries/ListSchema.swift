/// The fields of a model, declared once. Filters, sorting, search, cursors, SQL, tables and exports all come from it.
///
/// ```swift
/// struct Order: Identifiable { let id: Int; var customer: String; var isPaid: Bool }
///
/// let schema = ListSchema<Order>([
///     .field("id", \.id),
///     .field("customer", \.customer, [.searched]),
///     .field("paid", \.isPaid, [.faceted]),
/// ])
/// print(schema.all.sorted(by: \.isPaid, descending: true).sort)  // ["-paid"]
/// ```
///
/// A mistake in the declaration, such as two fields of one name, stops the program with a message.
public struct ListSchema<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
    package let erased: Schema

    /// Makes a schema.
    ///
    /// - Parameters:
    ///   - fields: The fields, in the order of a table's columns.
    ///   - sort: The order of a query that names none, such as `-placed,customer`. By default it is by id.
    public init(_ fields: [ListField<Item>], sort: String = "") {
        erased = Schema(Item.self, fields: fields.map(\.erased), sort: sort)
    }

    /// The query for every row.
    public var all: ListQuery<Item> { ListQuery(terms: Terms(erased)) }

    /// The id in a row's key, such as 7 in `Order:7`, or `nil` if the key holds none. The kind is not checked.
    ///
    /// No key holds a hidden id.
    public func id(forKey key: String) -> Item.ID? {
        guard !erased.hidesID, let colon = key.utf8.firstIndex(of: UInt8(ascii: ":")) else { return nil }
        let text = String(decoding: key.utf8[colon...].dropFirst(), as: UTF8.self)
        return erased.idValue(spelled: text).flatMap { erased.id?.decode($0) as? Item.ID }
    }
}

/// One field of a ``ListSchema``.
public struct ListField<Item: Sendable>: Sendable {
    package let erased: Field

    /// Declares a field.
    ///
    /// - Parameters:
    ///   - name: What clients and the database call it.
    ///   - keyPath: Where the model has it.
    ///   - options: How it may be used, and how it is stored.
    ///   - title: Its heading. By default, the name as words.
    ///   - sql: An expression to use in place of the column of this name. It is trusted, so never build it from a
    ///     client's text.
    ///   - text: How a table shows a value. JSON and CSV have the value itself.
    /// - Returns: The field.
    public static func field<Value: ListFieldValue>(
        _ name: String, _ keyPath: any KeyPath<Item, Value> & Sendable, _ options: [ListFieldOption] = [],
        title: String? = nil, sql: String? = nil, text: (@Sendable (Value) -> String)? = nil
    ) -> ListField {
        ListField(erased: Field(name, keyPath, .plain, options: options, title: title, sql: sql, text: text))
    }

    /// Declares a field of an enum, or of any other type with a raw value. It is in the order of its cases if it is
    /// `CaseIterable`, and otherwise in that of the raw values.
    public static func field<Value: RawRepresentable & Sendable>(
        _ name: String, _ keyPath: any KeyPath<Item, Value> & Sendable, _ options: [ListFieldOption] = [],
        title: String? = nil, sql: String? = nil, text: (@Sendable (Value) -> String)? = nil
    ) -> ListField where Value.RawValue: ListFieldValue {
        ListField(erased: Field(name, keyPath, .raw, options: options, title: title, sql: sql, text: text))
    }

    /// Declares an optional field of a type with a raw value.
    public static func field<Value: RawRepresentable & Sendable>(
        _ name: String, _ keyPath: any KeyPath<Item, Value?> & Sendable, _ options: [ListFieldOption] = [],
        title: String? = nil, sql: String? = nil, text: (@Sendable (Value?) -> String)? = nil
    ) -> ListField where Value.RawValue: ListFieldValue {
        let coding = FieldCoding<Value>.raw.optional
        return ListField(erased: Field(name, keyPath, coding, options: options, title: title, sql: sql, text: text))
    }
}

/// A schema with its model's type erased.
package final class Schema: Sendable {
    package let itemType: Any.Type
    package let fields: [Field]
    /// The fields that clients may know of.
    package let revealed: [Field]
    package let revealedByName: [Field]
    package let summed: [Field]
    /// The field that breaks ties. A source needs one, and a list that is sorted in place does not.
    package let id: Field?
    package let defaultKeys: [SortKey]
    package let describes: @Sendable (AnyListItem) -> Bool

    init<Item: Sendable>(_ type: Item.Type, fields: [Field], sort: String) {
        precondition(Set(fields).count == fields.count, "Two fields of \(type) have one name.")
        precondition(
            fields.count(where: \.traits.isID) <= 1, "Two fields of \(type) are its id. Join them into one field.")
        itemType = type
        self.fields = fields
        revealed = fields.filter(\.traits.isRevealed)
        revealedByName = revealed.sorted { $0.name < $1.name }
        summed = fields.filter(\.traits.isSummed)
        id = fields.first(where: \.traits.isID) ?? fields.first { $0.name == "id" && $0.keyPath != nil }
        describes = { $0.box.lendModel(ofType: Item.self) { _ in } || $0.as(Item.self) != nil }
        do {
            defaultKeys = try SortKey.keys(spelled: SortKey.names(in: sort), among: revealed)
        } catch {
            preconditionFailure("The schema of \(type) has no such order. \(error.plain)")
        }
    }

    package var searched: [Field] { revealed.filter(\.traits.isSearched) }

    package var revealedSummed: [Field] { summed.filter(\.traits.isRevealed) }

    package var faceted: [Field] { revealed.filter(\.traits.isFaceted) }

    /// Whether two versions of a row count alike in every facet and sum.
    func countsAlike(_ first: ItemBox, _ second: ItemBox) -> Bool {
        (faceted + summed).allSatisfy { $0.read(AnyListItem(first)) == $0.read(AnyListItem(second)) }
    }

    package var hidesID: Bool { id?.traits.isRevealed == false }

    /// Reads a client's text as an id.
    package func idValue(spelled text: String) -> FieldValue? { text.utf8.contains(0) ? nil : id?.value(spelled: text) }

    package func field(at keyPath: AnyKeyPath) -> Field {
        guard let field = fields.first(where: { $0.keyPath == keyPath }) else {
            preconditionFailure("The schema of \(itemType) has no field for \(keyPath).")
        }
        return field
    }
}
