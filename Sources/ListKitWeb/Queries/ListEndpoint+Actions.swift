import ListKit

/// The rows that a client has chosen for one of the host's actions.
public struct ListSelection<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
    /// The query for just the chosen rows: those with the ids that the client named, or all but for `exceptions`. It
    /// has the reader's filters and text, and the source's scope.
    public let query: ListQuery<Item>
    /// The rows that the client named and that still match, as the source has just given them; `nil` when it chose all
    /// that match.
    public let rows: [Item]?
    /// The ids that are left out of all that match.
    public let exceptions: [Item.ID]
}

extension ListEndpoint {
    /// Something that the host lets clients do to rows. Throw a `ListRequestError` from it to refuse.
    public struct Action: Sendable {
        let offer: ListScreen.Action
        let itemType: Any.Type
        fileprivate let run: @Sendable (Choice) async throws -> Void

        /// An action on one row, which a table offers as a button in each.
        public static func row<Item: Identifiable & Sendable>(
            _ name: String, title: String, _ run: @escaping @Sendable (Item) async throws -> Void
        ) -> Action where Item.ID: Sendable {
            Action(offer: ListScreen.Action(name: name, title: title, isForRow: true), itemType: Item.self) { choice in
                if let row = choice.rows?.first?.as(Item.self) { try await run(row) }
            }
        }

        /// An action on the rows that a client has ticked, or on all that match its query.
        public static func selection<Item>(
            _ name: String, title: String, _ run: @escaping @Sendable (ListSelection<Item>) async throws -> Void
        ) -> Action {
            Action(offer: ListScreen.Action(name: name, title: title, isForRow: false), itemType: Item.self) { choice in
                try await run(
                    ListSelection(
                        query: ListQuery(terms: choice.terms, text: choice.text),
                        rows: choice.rows?.compactMap { $0.as(Item.self) },
                        exceptions: choice.exceptions.compactMap { choice.terms.schema.id?.decode($0) as? Item.ID }))
            }
        }
    }

    fileprivate struct Choice: Sendable {
        var terms: Terms
        var text: String = ""
        var rows: [AnyListItem]?
        var exceptions: [FieldValue] = []
        var count: Int = 0
        /// The keys of the rows that were named, but no longer match.
        var skipped: [String] = []
    }

    /// Carries out the action that a table's form has posted.
    ///
    /// - Parameters:
    ///   - body: The request's body, as `application/x-www-form-urlencoded`.
    ///   - queryString: The query of the URL that it was posted to.
    ///   - token: What you gave to `HTMLTable` for this reader. A form that has another, or none, is refused.
    ///   - parent: As for `respond(to:parent:scope:)`.
    /// - Returns: Status 303, back to the page, or an error that `HTMLTable` can show.
    public func perform(
        form body: some Collection<UInt8>, to queryString: String?, token: String, parent: AnyListItem? = nil
    ) async -> ListResponse {
        let list = under(parent)
        return await list.answer("action", to: queryString) {
            let request = try ActionRequest(form: body, token: token)
            let (parameters, choice) = try await list.perform(request, to: queryString, parent: parent)
            let cursor = request.all == true ? nil : parameters.cursor.map { FormPair("cursor", $0) }
            let place = cursor ?? parameters.page.map { FormPair("page", $0.description) }
            let counts = choice.skipped.isEmpty ? "\(choice.count)" : "\(choice.count)-\(choice.skipped.count)"
            let done = FormPair("done", "\(counts):\(request.action)")
            return ListResponse(redirectingTo: (parameters.pairs + [place, done].compactMap { $0 }).link)
        }
    }

    /// Carries out an action that a client has sent as JSON, such as `{"action": "pay", "keys": ["Order:7"]}`.
    ///
    /// It checks no token. If your clients sign in with cookies, refuse requests from other sites yourself.
    ///
    /// - Returns: Status 204, or an error. If it was carried out, but some of the rows no longer matched the query, the
    ///   status is 200 and the body lists their keys as `skipped`.
    public func perform(json body: some Collection<UInt8>, to queryString: String?, parent: AnyListItem? = nil) async
        -> ListResponse
    {
        await answer("action", to: queryString) {
            let (_, choice) = try await under(parent).perform(
                decode(body, sizeLimit: ActionRequest.sizeLimit), to: queryString, parent: parent)
            return ListResponse(skipping: choice.skipped)
        }
    }

    private func perform(_ request: ActionRequest, to queryString: String?, parent: AnyListItem?) async throws -> (
        parameters: QueryParameters, choice: Choice
    ) {
        let support = try querySupport()
        let parameters = try queryParameters(queryString, support)
        guard let action = actions.first(where: { $0.offer.name == request.action }) else {
            let names = actions.isEmpty ? "None is" : "These are: " + actions.map(\.offer.name).joined(separator: ", ")
            throw ListRequestError(
                .forbiddenAction, "The action “\(request.action.prefix(40))” is not allowed. \(names).")
        }
        try request.check(isForRow: action.offer.isForRow, keyLimit: maximumLimit)
        var choice = try await withinTimeout {
            let level = try await Level(parameters.common, asking: parameters.question, under: parent, of: self)
            let seen = Choice(terms: level.termsOfRows ?? parameters.terms, text: parameters.text)
            guard request.all == true else {
                let parent = level.isWithinRow ? level.request.parent : parent
                return try await choose(keys: request.keys ?? [], among: seen, parent: parent)
            }
            guard !level.isWithinRow else {
                throw ListRequestError(
                    .refusedAction, "No query stands for a row's children, so name them by their keys.")
            }
            return try await chooseAll(request, among: seen, support, parent: parent)
        }
        choice.terms.scopes += support.scopes
        do { try await action.run(choice) } catch { throw ListFailure(ofAction: error) }
        return (parameters, choice)
    }

    /// Reads the named rows through the source, so that no key reaches a row which its own conditions keep from this
    /// client, or which has left the reader's filters.
    private func choose(keys: [String], among seen: Choice, parent: AnyListItem?) async throws -> Choice {
        guard let idField = seen.terms.schema.id else { return seen }
        let ids = try ids(in: keys, seen.terms.schema)
        func rows(of terms: Terms, text: String = "") async throws -> [AnyListItem] {
            let wanted = Set(terms.condition(on: idField, .in)?.values ?? [])
            var request = PageRequest<ListCursor>(Question(text: text, terms: terms), parent: parent)
            request.pageSize = wanted.count
            (request.counting, request.isFlat) = (.nothing, true)
            return try await source.page(for: request).items.filter { wanted.contains(idField.read($0)) }
        }

        var choice = seen
        let filteredTo = seen.terms.condition(on: idField, .in)
        choice.terms.set(Condition(idField, .in, ids.filter { filteredTo?.holds($0) ?? true }))
        let matching = try await rows(of: choice.terms, text: choice.text)
        let found = Set(matching.map(idField.read))
        let others = zip(keys, ids).filter { !found.contains($1) }
        if !others.isEmpty {
            let existing = Set(try await rows(of: seen.terms.naming(others.map(\.1))).map(idField.read))
            if let (key, _) = others.first(where: { !existing.contains($1) }) {
                throw ListRequestError.unknown(key: key)
            }
        }
        guard !matching.isEmpty else {
            throw ListRequestError(
                .refusedAction, "What was chosen no longer matches the filters. Nothing was changed.")
        }
        choice.terms.set(Condition(idField, .in, Array(found)))
        choice.rows = matching
        choice.count = matching.count
        choice.skipped = others.map(\.0)
        return choice
    }

    private func chooseAll(
        _ request: ActionRequest, among seen: Choice, _ support: ListSource.QuerySupport, parent: AnyListItem?
    ) async throws -> Choice {
        var choice = seen
        choice.exceptions = try ids(in: request.except ?? [], support.schema)
        if let id = support.schema.id, !choice.exceptions.isEmpty {
            let own = seen.terms.condition(on: id, .ne)
            let values = (own?.values ?? []) + choice.exceptions
            choice.terms.set(Condition(id, .ne, values, times: own?.times ?? [], in: seen.terms.timeZone))
        }
        var counting = PageRequest<ListCursor>(Question(text: choice.text, terms: choice.terms), parent: parent)
        (counting.counting, counting.isFlat) = (.total, true)
        guard let count = try await support.count?(counting).total else {
            throw ListRequestError(.refusedAction, "This list cannot count its rows, so name them by their keys.")
        }
        let expected = request.count ?? 0
        guard count <= expected else {
            throw ListRequestError(
                .countGrew, "There are now \(count) such rows, and not \(expected). Nothing was changed.")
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
}

extension ListFailure {
    /// An action may have done part of its work, so only the host can say that it is safe to send again.
    fileprivate init(ofAction error: any Error) {
        let own = error as? ListFailure
        self.init(
            error,
            publicMessage: own?.publicMessage ?? "The action failed. Load the list again to see what it changed.",
            isRetryable: own?.isRetryable ?? false)
    }
}
