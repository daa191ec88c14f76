/// The conditions and the order of a query, with the model's type erased.
///
/// A term on a field that clients may not use is the host's own. Clients never see it, and cannot take it away.
package struct Terms: Hashable, Sendable {
    package let schema: Schema
    /// At most one for each field and test, in a fixed order.
    package private(set) var conditions: [Condition] = []
    /// The order that was asked for, if any.
    package var keys: [SortKey] = []
    package var scopes: [QueryScope] = []

    package init(_ schema: Schema) {
        self.schema = schema
    }

    /// Adds a condition, in place of any with its field and test.
    package mutating func set(_ condition: Condition) {
        removeConditions { $0.field == condition.field && $0.test == condition.test }
        let place = conditions.firstIndex {
            (condition.field.name, condition.test.rawValue) < ($0.field.name, $0.test.rawValue)
        }
        conditions.insert(condition, at: place ?? conditions.count)
    }

    /// The values of the condition with this field and test; none if there is no such condition.
    package func values(of field: Field, _ test: Condition.Test) -> [FieldValue?] {
        conditions.first { $0.field == field && $0.test == test }?.values ?? []
    }

    package mutating func removeConditions(where isUnwanted: (Condition) -> Bool) {
        conditions.removeAll(where: isUnwanted)
    }

    /// The order that was asked for, or else the schema's.
    package var keysInForce: [SortKey] { keys.isEmpty ? schema.defaultKeys : keys }

    /// The whole order, which ends with the id in the direction of the key before it.
    package var order: [SortKey] {
        let keys = keysInForce
        guard let id = schema.id else { return keys }
        if let last = keys.firstIndex(where: { $0.field == id }) { return Array(keys[...last]) }
        return keys + [SortKey(id, isDescending: keys.last?.isDescending ?? false)]
    }

    /// The conditions that clients may know of.
    package var filters: [ListFilter] { conditions.filter(\.field.isFilterable).map(\.filter) }

    /// Every condition that its rows pass, with those of its scopes last.
    package var allConditions: [Condition] { conditions + scopes.flatMap { $0.terms?.allConditions ?? [] } }

    /// What clients may know of the order that was asked for.
    package var sort: [String] { keys.filter(\.field.isSortable).map(\.text) }

    /// The words of a search, folded. Each must be in one of the searched fields.
    package static func words(in text: String) -> [String] {
        text.foldingASCIICase.unicodeScalars.split { $0.properties.isWhitespace || $0 == "\0" }.map(String.init)
    }

    /// The test of whether a row passes the conditions and holds the words of `text`.
    func predicate(searching text: String) -> @Sendable (AnyListItem) -> Bool {
        let words = Self.words(in: text)
        let searched = schema.searched
        let isInScope = scopes.predicate
        return { item in
            schema.describes(item) && isInScope(item) && conditions.allSatisfy { $0.holds(for: item) }
                && words.allSatisfy { word in searched.contains { $0.read(item)?.contains(folded: word) == true } }
        }
    }

    package static func == (left: Terms, right: Terms) -> Bool {
        left.schema === right.schema && left.conditions == right.conditions && left.keys == right.keys
            && left.scopes == right.scopes
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(conditions)
        hasher.combine(keys)
        hasher.combine(scopes)
    }
}
