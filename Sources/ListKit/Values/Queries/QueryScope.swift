/// A bound on the rows of a query, apart from its conditions: no filter replaces it, and no client sees it.
package struct QueryScope: Hashable, Sendable {
    /// The rows that a query finds. It is `nil` for a condition that only its source can test.
    package let terms: Terms?
    /// Its bytes tell scopes apart, as they do in a database.
    private let search: FieldValue
    private let foreign: OtherID?

    package init<Item>(_ query: ListQuery<Item>) {
        self.init(query.terms, searching: query.text)
    }

    package init(_ terms: Terms, searching text: String = "") {
        self.terms = terms
        search = .text(text)
        foreign = nil
    }

    /// A condition that only its source can test, such as a piece of SQL.
    package init(condition: some Hashable & Sendable) {
        terms = nil
        search = .text("")
        foreign = OtherID.Typed(condition)
    }

    /// A scope that bounds nothing, and carries a value of its source's with the query.
    package init(carrying value: some Hashable & Sendable, for schema: Schema) {
        terms = Terms(schema)
        search = .text("")
        foreign = OtherID.Typed(value)
    }

    package var text: String { search.text }

    package func condition<Value>(as type: Value.Type) -> Value? { foreign?.base as? Value }
}

extension [QueryScope] {
    /// Whether a row in memory can be tested.
    package var canBeTested: Bool { allSatisfy { $0.terms?.scopes.canBeTested ?? false } }

    /// The test of whether a row lies within them all. None is known to, unless they can be tested.
    package var predicate: @Sendable (AnyListItem) -> Bool {
        let tests = map { $0.terms?.predicate(searching: $0.text) }
        return { item in tests.allSatisfy { $0?(item) ?? false } }
    }
}
