#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// The conditions and the order of a query, with the model's type erased.
///
/// A term on a field that clients may not use is the host's own. Clients never see it, and cannot take it away.
package struct Terms: Hashable, Sendable {
    package let schema: Schema
    /// At most one for each field and test, in a fixed order.
    package private(set) var conditions: [Condition] = []
    /// The order that was asked for, if any.
    package var keys: [SortKey] = []
    /// From the top level down.
    package var groups: [GroupLevel] = []
    package var scopes: [QueryScope] = []
    /// Whether they are for a cursor of 0.2.0, whose walk has to end in the order in which it began.
    var ordersByValue: Bool = false
    /// Whether they are for a source that does not know the schema, and so has to be told its order. It is no part of
    /// what they mean.
    var namesDefaultOrder: Bool = false
    /// The reader's zone, if the host has said.
    package var readersZone: TimeZone? {
        didSet {
            conditions = conditions.map { Condition($0.field, $0.test, $0.values, times: $0.times, in: timeZone) }
        }
    }
    /// The zone of a saved view's filters, for as long as those last.
    var viewsZone: TimeZone?

    /// `nil` means UTC.
    package var timeZone: TimeZone? { viewsZone ?? readersZone }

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

    package func condition(on field: Field, _ test: Condition.Test) -> Condition? {
        conditions.first { $0.field == field && $0.test == test }
    }

    package mutating func removeConditions(where isUnwanted: (Condition) -> Bool) {
        conditions.removeAll(where: isUnwanted)
    }

    /// The order that was asked for, or else the schema's.
    package var keysInForce: [SortKey] { keys.isEmpty ? schema.defaultKeys : keys }

    /// The whole order, which ends with the id in the direction of the key before it.
    package var order: [SortKey] {
        guard ordersByValue else { return usualOrder }
        return usualOrder.map { key in
            var key = key
            key.isByValue = key.field.hasPeoplesOrder
            return key
        }
    }

    private var usualOrder: [SortKey] {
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

    /// The levels of its groups, as a client spells them.
    package var clientsGroups: [String] { groups.filter(\.field.traits.isRevealed).map(\.text) }

    /// The test of whether a row passes the conditions, and holds each word of `text` in one of the searched fields.
    package func predicate(searching text: String) -> @Sendable (AnyListItem) -> Bool {
        let words = SearchWords.all(in: text).map(FoldedWord.init)
        let searched = schema.searched
        let isInScope = scopes.predicate
        guard !conditions.isEmpty || !scopes.isEmpty || !words.isEmpty else { return schema.describes }
        return { item in
            schema.describes(item) && isInScope(item) && conditions.allSatisfy { $0.holds(for: item) }
                && words.allSatisfy { word in
                    searched.contains { $0.searchedText(of: item).map(word.occurs) == true }
                }
        }
    }

    package static func == (left: Terms, right: Terms) -> Bool {
        left.schema === right.schema && left.conditions == right.conditions && left.keys == right.keys
            && left.scopes == right.scopes && left.timeZone == right.timeZone
            && left.ordersByValue == right.ordersByValue && left.groups == right.groups
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(conditions)
        hasher.combine(keys)
        hasher.combine(groups)
        hasher.combine(scopes)
    }
}
