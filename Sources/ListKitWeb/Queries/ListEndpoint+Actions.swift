import ListKit

/// The rows that a client has chosen for one of the host's actions.
public struct ListSelection<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
    /// The query for just the chosen rows: those with the ids that the client named, or all that match but for
    /// `exceptions`. Add your own conditions to it, as the source does.
    public let query: ListQuery<Item>
    /// The rows that the client named, as the source has just given them; `nil` when it chose all that match.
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
            let (parameters, count) = try await list.perform(request, to: queryString, parent: parent)
            let cursor = request.all == true ? nil : parameters.cursor.map { FormPair("cursor", $0) }
            let place = cursor ?? parameters.page.map { FormPair("page", $0.description) }
            let done = FormPair("done", "\(count):\(request.action)")
            return ListResponse(redirectingTo: (parameters.pairs + [place, done].compactMap { $0 }).link)
        }
    }

    /// Carries out an action that a client has sent as JSON, such as `{"action": "pay", "keys": ["Order:7"]}`.
    ///
    /// It checks no token. If your clients sign in with cookies, refuse requests from other sites yourself.
    ///
    /// - Returns: Status 204, or an error.
    public func perform(json body: some Collection<UInt8>, to queryString: String?, parent: AnyListItem? = nil) async
        -> ListResponse
    {
        await answer("action", to: queryString) {
            _ = try await under(parent).perform(
                decode(body, sizeLimit: ActionRequest.sizeLimit), to: queryString, parent: parent)
            return ListResponse(redirectingTo: nil)
        }
    }

    private func perform(_ request: ActionRequest, to queryString: String?, parent: AnyListItem?) async throws -> (
        parameters: QueryParameters, count: Int
    ) {
        let support = try querySupport()
        let parameters = try queryParameters(queryString, support)
        guard let action = actions.first(where: { $0.offer.name == request.action }) else {
            let names = actions.isEmpty ? "None is" : "These are: " + actions.map(\.offer.name).joined(separator: ", ")
            throw ListRequestError(
                .forbiddenAction, "The action “\(request.action.prefix(40))” is not allowed. \(names).")
        }
        try request.check(isForRow: action.offer.isForRow, keyLimit: maximumLimit)
        let choice = try await withinTimeout {
            request.all == true
                ? try await chooseAll(request, parameters, support, parent: parent)
                : try await choose(keys: request.keys ?? [], support.schema, parent: parent)
        }
        do { try await action.run(choice) } catch { throw ListFailure(ofAction: error) }
        return (parameters, choice.count)
    }

    /// Reads the named rows through the source, so that no key reaches a row which its own conditions keep from this
    /// client.
    private func choose(keys: [String], _ schema: Schema, parent: AnyListItem?) async throws -> Choice {
        let ids = try ids(in: keys, schema)
        var choice = Choice(terms: Terms(schema))
        if let id = schema.id { choice.terms.set(Condition(id, .in, ids)) }
        var request = PageRequest<ListCursor>(Question(terms: choice.terms), parent: parent)
        request.pageSize = ids.count
        request.counting = .nothing
        let rows = try await source.page(for: request).items
        let found = Set(rows.map { schema.id?.read($0) })
        if let missing = ids.firstIndex(where: { !found.contains($0) }) {
            throw ListRequestError.unknown(key: keys[missing])
        }
        choice.rows = rows
        choice.count = rows.count
        return choice
    }

    private func chooseAll(
        _ request: ActionRequest, _ parameters: QueryParameters, _ support: ListSource.QuerySupport,
        parent: AnyListItem?
    ) async throws -> Choice {
        var choice = Choice(terms: parameters.terms, text: parameters.text)
        choice.exceptions = try ids(in: request.except ?? [], support.schema)
        if let id = support.schema.id, !choice.exceptions.isEmpty {
            choice.terms.set(Condition(id, .ne, parameters.terms.values(of: id, .ne) + choice.exceptions))
        }
        var counting = PageRequest<ListCursor>(Question(text: choice.text, terms: choice.terms), parent: parent)
        counting.counting = .total
        guard let count = try await support.count?(counting).total else {
            throw ListRequestError(.refusedAction, "This list cannot count its rows, so name them by their keys.")
        }
        let seen = request.count ?? 0
        guard count <= seen else {
            throw ListRequestError(
                .countGrew, "There are now \(count) such rows, and not \(seen). Nothing was changed.")
        }
        choice.count = count
        return choice
    }

    private func ids(in keys: [String], _ schema: Schema) throws(ListRequestError) -> [FieldValue] {
        let kind = options.kind(of: schema.itemType)
        return try keys.map { key throws(ListRequestError) in
            guard let id = schema.idValue(inKey: key, ofKind: kind) else { throw .unknown(key: key) }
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
