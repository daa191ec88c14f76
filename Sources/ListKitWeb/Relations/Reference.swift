import ListKit

/// A field that holds the ids of another endpoint's rows, once both have been checked.
struct Reference: Sendable {
    /// How many of the other's rows may pass the filters through it. Each is a value in a statement.
    static let matchLimit: Int = 10_000

    let field: Field
    let other: ListEndpoint
    /// The other's.
    let schema: Schema
    let id: Field
    /// The other's fields that can be filtered through it.
    let filtered: [Field]

    func name(of through: Field) -> String { field.name + "." + through.name }

    /// What the filters that go through it ask of the other endpoint.
    func parameters(for filters: [ListFilter]) throws(ListRequestError) -> ListParameters {
        let asked = filtered.flatMap { through in
            filters.filter { $0.field == name(of: through) }.map { ListFilter(through.name, $0.op, $0.values) }
        }
        return try other.parameters(asked.flatMap(\.pairs).link)
    }

    /// What those filters mean for this field, if there are any. The tables may be in different stores, so the ids are
    /// read, and not joined.
    func condition(for filters: [ListFilter]) async throws -> Condition? {
        let asked = try parameters(for: filters)
        guard !asked.filters.isEmpty else { return nil }
        let rows = try await other.rows(other.question(of: asked), limit: Self.matchLimit + 1)
        guard rows.count <= Self.matchLimit else {
            let title = other.wording.hosts(other.title)
            throw ListRequestError(
                .invalidParameter, "More than \(Self.matchLimit) rows of \(title) pass the filter. Narrow it.")
        }
        return Condition(field, .in, rows.map(id.read).filter { field.decode($0) != nil })
    }

    /// Those of the rows with these ids that are in the other's scope.
    func referents(withIDs ids: Set<FieldValue>) async throws -> Referents {
        let possible = ids.filter { id.decode($0) != nil }
        guard !possible.isEmpty else { return Referents() }
        let question = Question(terms: Terms(schema).naming(Array(possible)))
        var referents = Referents()
        add(try await other.rows(question, limit: possible.count), to: &referents)
        return referents
    }

    /// The same, with the first rows that match a text on offer.
    func referents(withIDs ids: Set<FieldValue>, finding text: String, limit: Int) async throws -> Referents {
        do { try Terms.check(search: text) } catch { throw ListRequestError(error.plain) }
        // An id finds its row too, so that each can be reached even if no field is searched.
        let typed = schema.hidesID ? [] : [schema.idValue(spelled: text)].compactMap { $0 }
        var referents = try await referents(withIDs: ids.union(typed))
        let named = typed.filter { referents.rows[$0] != nil }
        let found = try await other.rows(Question(text: text, terms: Terms(schema)), limit: limit + 1)
        add(found, to: &referents)
        referents.offered = named + found.prefix(limit).compactMap(id.read).filter { !named.contains($0) }
        referents.hasMore = found.count > limit
        referents.searchText = text
        return referents
    }

    private func add(_ rows: [AnyListItem], to referents: inout Referents) {
        let spelling = KeySpelling(schema, in: other)
        for item in rows {
            guard let value = id.read(item) else { continue }
            let link = other.address.map { $0 + [FormPair]().link(toRow: spelling.key(of: value)) }
            referents.rows[value] = Referents.Row(title: other.options.title(of: item, in: schema), link: link)
        }
    }
}

/// The rows of another endpoint that a page has to name.
struct Referents: Sendable {
    struct Row: Sendable {
        let title: String
        let link: String?
    }

    /// Starts the name of the box in which a reader searches for such rows. The field's name follows.
    static let findPrefix: String = "lk-find-"

    var rows: [FieldValue: Row] = [:]
    /// The ids that a reader can choose from, if the other's rows were searched.
    var offered: [FieldValue]?
    var hasMore: Bool = false
    var searchText: String = ""

    /// For a list of choices, the rows that share their title with another, each with its id added.
    var namesakes: [FieldValue: String] {
        let shared = Dictionary(grouping: rows, by: \.value.title).values.filter { $0.count > 1 }.joined()
        return Dictionary(uniqueKeysWithValues: shared.map { ($0.key, "\($0.value.title) (\($0.key.text))") })
    }
}
