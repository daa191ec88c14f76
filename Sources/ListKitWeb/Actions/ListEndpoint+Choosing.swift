import ListKit

extension ListEndpoint {
    /// The rows that an action or an edit is to reach.
    struct Choice: Sendable {
        var terms: Terms
        var text: String
        var rows: [AnyListItem]?
        var exceptions: [FieldValue] = []
        var count: Int = 0
        /// The keys of the rows that were named, but no longer match or are not among those that the action is for.
        var skipped: [String] = []

        var question: Question { Question(text: text, terms: terms) }

        /// Keeps just the rows with these ids, of those that it had.
        mutating func narrow(to ids: [FieldValue]) {
            guard let id = terms.schema.id else { return }
            let filter = terms.condition(on: id, .in)
            terms.set(Condition(id, .in, ids.filter { filter?.holds($0) ?? true }))
        }
    }

    /// All the rows that a level's reader has seen.
    func choice(at level: Level) throws(ListFailure) -> Choice {
        let schema = try querySupport().schema
        return Choice(terms: level.termsOfRows ?? Terms(schema), text: level.parameters.query)
    }

    func choose(_ request: ActionRequest, for action: Action, at level: Level) async throws -> Choice {
        var seen = try choice(at: level)
        seen.terms.scopes += action.scopes
        guard action.target != .noRow else { return seen }
        guard request.all == true else {
            return try await choose(keys: request.keys ?? [], among: seen, for: action, under: level.parentOfRows)
        }
        guard !level.isWithinRow else {
            throw ListRequestError(.refusedAction, "No query stands for a row's children, so name them by their keys.")
        }
        let all = try await chooseAll(except: request.except ?? [], among: seen, under: level.root)
        if request.isAsking {
            guard all.count > 0 else { throw ListRequestError.noRowsLeft(for: action) }
        } else if let expected = request.count, all.count > expected {
            throw ListRequestError(
                .countGrew, "There are now \(all.count) such rows, and not \(expected). Nothing was changed.")
        }
        return all
    }

    /// Those of a choice's rows that have these ids. They are read through the source, so that no id reaches a row which
    /// its scope keeps from this client.
    func rows(withIDs ids: [FieldValue], among seen: Choice, under parent: AnyListItem?) async throws -> [AnyListItem] {
        var choice = seen
        choice.narrow(to: ids)
        guard let id = choice.terms.schema.id, let wanted = choice.terms.condition(on: id, .in) else { return [] }
        return try await rows(choice.question, limit: wanted.values.count, under: parent).filter {
            wanted.holds(id.read($0))
        }
    }

    private func choose(keys: [String], among seen: Choice, for action: Action, under parent: AnyListItem?) async throws
        -> Choice
    {
        let schema = seen.terms.schema
        func ids(of rows: [AnyListItem]) -> Set<FieldValue> { Set(rows.compactMap { schema.id?.read($0) }) }
        let named = try self.ids(in: keys, schema)
        let matching = try await rows(withIDs: named, among: seen, under: parent)
        let found = ids(of: matching)
        let others = zip(keys, named).filter { !found.contains($1) }
        let everything = Choice(terms: Terms(schema), text: "")
        let existing = ids(of: try await rows(withIDs: others.map(\.1), among: everything, under: parent))
        if let (key, _) = others.first(where: { !existing.contains($1) }) { throw ListRequestError.unknown(key: key) }
        guard !matching.isEmpty else { throw ListRequestError.noRowsLeft(for: action) }

        var choice = seen
        choice.narrow(to: Array(found))
        choice.rows = matching
        choice.count = matching.count
        choice.skipped = others.map(\.0)
        return choice
    }

    private func chooseAll(except keys: [String], among seen: Choice, under parent: AnyListItem?) async throws -> Choice
    {
        var choice = seen
        choice.exceptions = try ids(in: keys, seen.terms.schema)
        if let id = seen.terms.schema.id, !choice.exceptions.isEmpty {
            let own = seen.terms.condition(on: id, .ne)
            let values = (own?.values ?? []) + choice.exceptions
            choice.terms.set(Condition(id, .ne, values, times: own?.times ?? [], in: seen.terms.timeZone))
        }
        var counting = PageRequest<ListCursor>(choice.question, parent: parent)
        (counting.counting, counting.isFlat) = (.total, true)
        guard let count = try await source.queries?.count?(counting).total else {
            throw ListRequestError(.refusedAction, "This list cannot count its rows, so name them by their keys.")
        }
        choice.count = count
        return choice
    }

    private func ids(in keys: [String], _ schema: Schema) throws(ListRequestError) -> [FieldValue] {
        let spelling = KeySpelling(schema, in: self)
        return try keys.map { key throws(ListRequestError) in
            guard let id = spelling.id(in: key) else { throw .unknown(key: key) }
            return id
        }
    }
}

extension ListRequestError {
    fileprivate static func unknown(key: String) -> ListRequestError {
        ListRequestError(.unknownKey, "No row has the key “\(key.prefix(128))”. Nothing was changed.")
    }

    fileprivate static func noRowsLeft(for action: ListEndpoint.Action) -> ListRequestError {
        guard action.scopes.isEmpty else {
            return ListRequestError(.refusedAction, "The action is for none of the chosen rows. Nothing was changed.")
        }
        return ListRequestError(.refusedAction, "What was chosen no longer matches the filters. Nothing was changed.")
    }
}
