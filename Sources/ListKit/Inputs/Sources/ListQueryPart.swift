/// A part of a query that a source answers itself. The list answers the others.
public struct ListQueryPart: Hashable, Sendable {
    fileprivate enum Kind: Sendable {
        case text, filters, sort, defaultSort
    }

    fileprivate let kind: Kind
    /// `nil` for all of them.
    fileprivate var fields: Set<String>?

    /// The search text.
    public static let text: ListQueryPart = ListQueryPart(kind: .text)
    /// Every filter.
    public static let filters: ListQueryPart = ListQueryPart(kind: .filters)
    /// Every order, the schema's default one included.
    public static let sort: ListQueryPart = ListQueryPart(kind: .sort)

    /// Only the schema's default order, for a source whose rows always come in it.
    public static let defaultSort: ListQueryPart = ListQueryPart(kind: .defaultSort)

    /// The filters on the fields with these names.
    public static func filters(on fields: String...) -> ListQueryPart {
        ListQueryPart(kind: .filters, fields: Set(fields))
    }

    /// Any order that has only the fields with these names.
    public static func sort(by fields: String...) -> ListQueryPart { ListQueryPart(kind: .sort, fields: Set(fields)) }
}

extension Set<ListQueryPart> {
    package static var all: Self { [.text, .filters, .sort] }

    func answers(_ condition: Condition) -> Bool { cover(condition.field, as: .filters) }

    func answers(orderOf terms: Terms) -> Bool {
        if contains(.defaultSort), terms.keysInForce == terms.schema.defaultKeys { return true }
        return terms.keysInForce.allSatisfy { cover($0.field, as: .sort) }
    }

    private func cover(_ field: Field, as kind: ListQueryPart.Kind) -> Bool {
        contains { $0.kind == kind && $0.fields?.contains(field.name) != false }
    }
}

extension ListSource {
    /// This source, which answers just these parts of a query. It is asked for no others, and the list answers them.
    ///
    /// Without this, a source is taken to answer what it reads from its requests: the text if it reads `query`, and
    /// everything if it reads the ``ListQuery``. One that was made with `queries` answers everything, and saying less
    /// of it stops the program with a message.
    public func answering(_ parts: Set<ListQueryPart>) -> ListSource {
        precondition(
            queries == nil || parts.isSuperset(of: .all), "A source with a schema answers every part of a query.")
        var source = self
        source.declaredParts = parts
        return source
    }
}
