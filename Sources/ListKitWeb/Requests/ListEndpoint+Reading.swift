import ListKit

// The one way in which a request is read, whether for a page, an export, an action or an edit: its parameters, then
// the level that they ask for, and then rows of that level.
extension ListEndpoint {
    func parameters(_ queryString: String?) throws(ListRequestError) -> ListParameters {
        let parameters = try ListParameters(
            queryString, defaultLimit: source.queries?.pageSize ?? maximumLimit, maximumLimit: maximumLimit,
            schema: source.queries?.schema, in: boxStyle, through: fieldsOfOthers)
        guard parameters.window.lowerBound == 0 else {
            throw ListRequestError(.invalidParameter, "This list has no parameter offset. Follow links.next.")
        }
        try check(indirect: parameters.indirect)
        return parameters
    }

    /// They are resolved later, but the way back from a mistake keeps whatever has passed here.
    private func check(indirect filters: [ListFilter]) throws(ListRequestError) {
        guard !filters.isEmpty else { return }
        let others = fieldsOfOthers
        for filter in filters where others[filter.field] == nil { _ = try DaySpan(of: filter) }
        for reference in (try? references()) ?? [] { _ = try reference.parameters(for: filters) }
    }

    func level(of parameters: ListParameters, under parent: AnyListItem?) async throws -> Level {
        try await Level(parameters, asking: question(of: parameters), under: parent, of: self)
    }

    /// The question of some parameters, with a scope for what each indirect filter means now.
    func question(of parameters: ListParameters) async throws -> Question {
        guard var terms = parameters.terms else { return parameters.question }
        _ = try querySupport()
        var bounds = Terms(terms.schema)
        for field in terms.schema.revealed {
            guard let filter = parameters.indirect.first(where: { $0.field == field.name }) else { continue }
            for condition in try DaySpan(of: filter).conditions(on: field, at: now(), in: options.timeZone) {
                bounds.set(condition)
            }
        }
        for reference in try references() {
            if let condition = try await reference.condition(for: parameters.indirect) { bounds.set(condition) }
        }
        if !bounds.conditions.isEmpty { terms.scopes.append(QueryScope(bounds)) }
        return Question(text: parameters.query, terms: terms)
    }

    func page(at level: Level, scope: String) async throws -> ListResponse {
        if let key = level.parameters.row { return try await page(ofRow: key, at: level) }
        let listed = level.isWithinRow ? level.request.parent.flatMap(source.queries(under:)) : source.queries
        guard let support = source.queries, listed?.schema === support.schema else {
            return try await pageOfSource(at: level, scope: scope)
        }
        return try await pageOfQuery(at: level, support, scope: scope)
    }

    /// A page of rows that the endpoint's schema does not describe, which only their source's cursors lead through.
    private func pageOfSource(at level: Level, scope: String) async throws -> ListResponse {
        let parameters = level.parameters
        let children = level.request.parent.flatMap(source.queries(under:))
        let seal = seal(
            for: [parameters.query, level.root?.id.description ?? "", scope] + level.context,
            encrypting: children?.schema.hidesID == true)
        let place = try parameters.cursor.map { try PagePlace(bytes: seal.open($0)) } ?? PagePlace()
        var request = level.request
        (request.cursor, request.direction) = (place.cursor.map(ListCursor.init(text:)), place.direction)
        request.pageSize = parameters.namesLimit ? parameters.limit : nil
        let snapshot = await source.snapshot(for: request, options: options, opening: Set(level.opened))
        if let failure = snapshot.listState.error { throw failure }

        let part = try place.part(of: snapshot, limit: parameters.limit)
        let next = part.next.map { seal.seal($0.bytes) }
        let previous = part.previous.map { seal.seal($0.bytes) }
        var screen = ListScreen(snapshot, window: part.window, fields: fields)
        screen.cursors = ListScreen.Neighbours(next: next, previous: previous)
        screen.links = ListScreen.Neighbours(next: next.map(parameters.link), previous: previous.map(parameters.link))
        screen.statuses.append.hasMore = next != nil
        screen.statuses.prepend.hasMore = previous != nil
        return ListResponse(screen, showing: RenderContext(snapshot, window: part.window), at: level)
    }

    /// The first rows that answer a question, at any depth of a tree.
    func rows(_ question: Question, limit: Int, under parent: AnyListItem? = nil) async throws -> [AnyListItem] {
        var request = PageRequest<ListCursor>(question, parent: parent)
        (request.pageSize, request.counting, request.isFlat) = (limit, .nothing, true)
        var rows: [AnyListItem] = []
        while rows.count < limit {
            let page = try await source.page(for: request)
            rows += page.items
            guard let next = page.next, next != request.cursor, !page.items.isEmpty else { break }
            request.cursor = next
        }
        return Array(rows.prefix(limit))
    }

    /// The link to offer after a request has failed: the first page of as much of its query as is sound.
    func wayBack(from queryString: String?) -> String? {
        guard source.queries != nil else { return nil }
        if let whole = try? parameters(queryString) { return Level.omittingRows(from: whole.pairs).link }
        let asked = (try? ListParameters.pairs(in: queryString)) ?? []
        let sound = asked.filter { (try? parameters([$0].link)) != nil }
        return Level.omittingRows(from: (try? parameters(sound.link))?.pairs ?? ListParameters.hosts(asked)).link
    }
}
