import ListKit

/// The page that asks a reader to confirm an action, and for its inputs.
struct Confirmation: Sendable {
    /// How many of the rows it names.
    static let titleLimit: Int = 10

    let action: ListEndpoint.Action
    /// What its form sends beside the inputs.
    let hidden: [FormPair]
    let count: Int
    let skippedCount: Int
    let titles: [String]
    let form: FormContent
}

extension ListEndpoint {
    /// Carries out the action or the edit that a table's form has posted.
    ///
    /// - Parameters:
    ///   - body: The request's body, as `application/x-www-form-urlencoded`.
    ///   - queryString: The query of the URL that it was posted to.
    ///   - token: What you gave to `HTMLTable` for this reader. A form that has another, or none, is refused.
    ///   - parent: As for `respond(to:parent:scope:)`.
    /// - Returns: Status 303, back to the page. Give any other answer to `HTMLTable`: it is an error, or a form that asks
    ///   the reader first.
    public func perform(
        form body: some Collection<UInt8>, to queryString: String?, token: String, parent: AnyListItem? = nil
    ) async -> ListResponse {
        let response = await perform(form: body, to: queryString, parent: parent) { $0.isSecretlyEqual(to: token) }
        return await fittingProxy(response, parent: parent)
    }

    /// Carries out an action that a client has sent as JSON, such as `{"action": "pay", "keys": ["Order:7"]}`.
    ///
    /// It checks no token, which ``serve(_:for:)`` does.
    ///
    /// - Returns: Status 204, or an error. If it was carried out, but some of the rows no longer matched the query, the
    ///   status is 200 and the body lists their keys as `skipped`.
    public func perform(json body: some Collection<UInt8>, to queryString: String?, parent: AnyListItem? = nil) async
        -> ListResponse
    {
        let list = under(parent)
        return await list.answer("action", to: queryString) {
            let request: ActionRequest = try decode(body, sizeLimit: ActionRequest.sizeLimit)
            let level = try await list.levelToWrite(queryString, under: parent)
            let (action, choice) = try await list.prepare(request, at: level)
            try await list.run(action, on: choice, with: request.inputs ?? TypedValues())
            return ListResponse(skipping: choice.skipped)
        }
    }

    func perform(
        form body: some Collection<UInt8>, to queryString: String?, parent: AnyListItem?, isToken: (String) -> Bool
    ) async -> ListResponse {
        let list = under(parent)
        let key = (try? list.parameters(queryString))?.row
        var typed = TypedValues()
        var response = await list.answer(key == nil ? "action" : "edit", to: queryString) {
            try ListRequestError.check(sizeOf: body, limit: ActionRequest.sizeLimit)
            let form = FormPair.all(in: body)
            typed = try TypedValues(form: form)
            guard let token = try form.value(of: "token"), isToken(token) else { throw ListRequestError.invalidToken }
            let level = try await list.levelToWrite(queryString, under: parent)
            guard let key else { return try await list.act(on: form, at: level) }
            return try await list.edit(key, by: form, at: level)
        }
        if case .list = response.drawing, response.screen.error != nil { response.drawing = .unsaved(typed.texts) }
        return response
    }

    /// The page itself in place of a redirect whose `Location` a proxy would refuse.
    func fittingProxy(_ response: ListResponse, parent: AnyListItem?) async -> ListResponse {
        guard let location = response.location, location.utf8.count > ListResponse.linkLimit else { return response }
        let pairs = FormPair.all(in: location.utf8.dropFirst()).filter { $0.name != "cursor" }
        return await respond(to: pairs.link, parent: parent)
    }

    func levelToWrite(_ queryString: String?, under parent: AnyListItem?) async throws -> Level {
        _ = try querySupport()
        return try await withinTimeout { try await level(of: parameters(queryString), under: parent) }
    }

    private func act(on form: [FormPair], at level: Level) async throws -> ListResponse {
        let request = try ActionRequest(form: form)
        let (action, choice) = try await prepare(request, at: level)
        func ask(after refusal: ListRequestError? = nil) async throws -> ListResponse {
            try await withinTimeout {
                try await confirmation(of: request, action, on: choice, at: level, sent: form, after: refusal)
            }
        }
        if (request.isAsking && action.asksFirst) || form.isFinding { return try await ask() }
        do {
            try await run(action, on: choice, with: request.inputs ?? TypedValues())
        } catch {
            // After any other error the action may be half done, so its form is not offered again.
            guard !action.inputs.isEmpty, let refusal = error.underlying as? ListRequestError else { throw error }
            return try await ask(after: refusal)
        }
        let outcome = Outcome.acted(name: action.name, count: choice.count, skipped: choice.skipped.count)
        let place = level.parameters.pairsInPlace.filter { request.all != true || $0.name != "cursor" }
        return ListResponse(redirectingTo: (place + [outcome.pair]).link)
    }

    private func prepare(_ request: ActionRequest, at level: Level) async throws -> (Action, Choice) {
        guard let action = actions.first(where: { $0.name == request.action }) else {
            let names = actions.isEmpty ? "None is" : "These are: " + actions.map(\.name).joined(separator: ", ")
            throw ListRequestError(
                .forbiddenAction, "The action “\(request.action.prefix(40))” is not allowed. \(names).")
        }
        try request.check(for: action.target, keyLimit: maximumLimit)
        return (action, try await withinTimeout { try await choose(request, for: action, at: level) })
    }

    private func run(_ action: Action, on choice: Choice, with typed: TypedValues) async throws(ListFailure) {
        do {
            let fields = action.inputs.map(\.field)
            if let name = typed.firstName(notIn: fields) {
                throw ListRequestError(.malformedBody, "The action “\(action.name)” has no input “\(name.prefix(40))”.")
            }
            let values = try action.inputs.map { field, preset in
                (field, typed.has(field) ? try typed.value(of: field, in: boxStyle, replacing: preset) : preset)
            }
            try await checkReferences(in: values)
            var choice = choice
            choice.terms.scopes += try querySupport().scopes
            try await action.run(choice, values)
        } catch {
            throw ListFailure(ofWrite: error, "The action failed. Load the list again to see what it changed.")
        }
    }

    private func confirmation(
        of request: ActionRequest, _ action: Action, on choice: Choice, at level: Level, sent: [FormPair],
        after refusal: ListRequestError?
    ) async throws -> ListResponse {
        var (first, named) = (choice.rows ?? [], request.keys)
        if request.all == true {
            first = try await rows(choice.question, limit: Confirmation.titleLimit, under: level.root)
            // A page that names every row confirms those, and no other that comes to match.
            let spelling = KeySpelling(choice.terms.schema, in: self)
            let keys = first.compactMap { choice.terms.schema.id?.read($0) }.map(spelling.key)
            named = keys.count == choice.count && keys.count <= maximumLimit ? keys : nil
        }
        let boxes = action.inputs.map { field, preset in
            // A row that is added to a filtered list is likely meant to be in it.
            let filtered = action.target == .noRow ? choice.terms.condition(on: field, .in)?.values ?? [] : []
            let isImplied = filtered.count == 1 && field.decode(filtered[0]) != nil
            let text = field.boxText(for: isImplied ? filtered[0] : preset, in: boxStyle)
            return FieldBox(field: field, text: request.inputs?.texts[field.name].flatMap { $0 } ?? text)
        }
        let form = FormContent(boxes, after: refusal)
        var response = refusal?.response ?? ListResponse(status: 200, screen: ListScreen(state: .loading))
        response.level = level
        response.related = try await relatedRows(for: form, sent: sent)
        response.drawing = .confirmation(
            Confirmation(
                action: action, hidden: request.confirming(keys: named, count: choice.count), count: choice.count,
                skippedCount: choice.skipped.count,
                titles: first.prefix(Confirmation.titleLimit).map { options.title(of: $0, in: choice.terms.schema) },
                form: form))
        return response
    }
}

extension ListFailure {
    /// A write may have done part of its work, so only the host can say that it is safe to send again.
    init(ofWrite error: any Error, _ message: String) {
        let own = error as? ListFailure
        self.init(error, publicMessage: own?.publicMessage ?? message, isRetryable: own?.isRetryable ?? false)
    }
}
