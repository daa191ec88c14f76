import ListKit

/// What a table needs of a page besides its screen.
struct QueryPage: Sendable {
    let parameters: QueryParameters
    /// The link to a page by number, unless it lies too deep.
    let link: @Sendable (_ page: Int) -> String?
    /// The links to the neighbours and the end. Unlike the screen's, they ask for the counts again, which a form shows.
    let links: @Sendable () -> ListScreen.Neighbours
}

extension ListEndpoint {
    func queryParameters(_ queryString: String?, _ support: ListSource.QuerySupport) throws(ListRequestError)
        -> QueryParameters
    {
        try QueryParameters(parameters(queryString, defaultLimit: support.pageSize), schema: support.schema)
    }

    func pageOfQuery(_ queryString: String?, parent: AnyListItem?, scope: String) async throws -> ListResponse {
        let support = try querySupport()
        let parameters = try queryParameters(queryString, support)
        let question = parameters.question
        let seal = seal(for: [question.signature, parent?.id.description ?? "", scope, "query"])
        var place = try parameters.cursor.map { try QueryPlace(bytes: seal.open($0)) } ?? QueryPlace()
        let needsCounts = place.total == nil || parameters.done != nil
        let counts = needsCounts ? try await support.count?(PageRequest(question, parent: parent)) : nil
        let total = counts?.total ?? place.total
        if let page = parameters.page { place.offset = try offset(ofPage: page, parameters, total: total) }

        func read(_ place: QueryPlace) async throws -> (ListSnapshot, PageRequest<ListCursor>, edge: Int?) {
            var (request, edge) = place.request(for: question, limit: parameters.limit, total: total)
            request.parent = parent
            let snapshot = await source.snapshot(for: request, options: options)
            if let failure = snapshot.listState.error { throw failure }
            return (snapshot, request, edge)
        }
        var (snapshot, request, edge) = try await read(place)
        // An action may have taken away the rows of the page that it was asked from.
        if snapshot.itemCount == 0, parameters.done != nil {
            (snapshot, request, edge) = try await read(place.direction == .forward ? .end : QueryPlace())
        }
        if let page = parameters.page, request.skip > 0, snapshot.itemCount == 0 {
            throw ListRequestError(.pageOutOfRange, "The parameter page is \(page), which is past the last page.")
        }
        let span = Span(of: snapshot, from: edge, request.direction, total: total, isCounted: counts != nil)

        let loading = snapshot.loading
        let next = loading.nextCursor.map { QueryPlace(key: $0.text, offset: span.rows?.upperBound) }
        let previous = loading.previousCursor.map {
            QueryPlace(key: $0.text, direction: .backward, offset: span.rows?.lowerBound)
        }
        let pairs = parameters.pairs
        @Sendable func cursors(carrying total: Int?) -> ListScreen.Neighbours {
            func token(_ place: QueryPlace?) -> String? {
                place.map {
                    seal.seal(QueryPlace(key: $0.key, direction: $0.direction, offset: $0.offset, total: total).bytes)
                }
            }
            return ListScreen.Neighbours(next: token(next), previous: token(previous))
        }
        @Sendable func links(to cursors: ListScreen.Neighbours) -> ListScreen.Neighbours {
            let start = (pairs + [FormPair("cursor", "")]).link
            return ListScreen.Neighbours(
                next: cursors.next.map { start + $0 }, previous: cursors.previous.map { start + $0 }, first: pairs.link,
                last: start + seal.seal(QueryPlace.end.bytes))
        }

        var screen = ListScreen(snapshot, fields: fields)
        screen.total = span.total
        screen.facets = counts?.facets ?? [:]
        screen.page = ListScreen.Page(size: parameters.limit, offset: span.rows?.lowerBound, total: span.total)
        screen.actions = actions.map(\.offer)
        screen.cursors = cursors(carrying: span.total)
        screen.links = screen.cursors.map(links(to:))
        var response = ListResponse(status: 200, screen: screen, content: RenderContext(snapshot))
        response.queryPage = QueryPage(
            parameters: parameters,
            link: { (try? offset(ofPage: $0, parameters, total: span.total)) == nil ? nil : parameters.link(page: $0) },
            links: { links(to: cursors(carrying: nil)) })
        return response
    }

    private func offset(ofPage page: Int, _ parameters: QueryParameters, total: Int?) throws(ListRequestError) -> Int {
        let limit = parameters.limit
        var page = page
        if let count = ListScreen.Page(size: limit, offset: nil, total: total).count, page > count {
            guard parameters.done != nil else {
                throw ListRequestError(.pageOutOfRange, "The parameter page is past the last page, which is \(count).")
            }
            page = count
        }
        let (offset, isHuge) = (page - 1).multipliedReportingOverflow(by: limit)
        guard !isHuge, offset <= .max - limit, min(offset, total.map { $0 - offset - limit } ?? .max) <= maximumOffset
        else {
            throw ListRequestError(
                .invalidParameter,
                "The parameter page is over the limit of \(maximumOffset) rows deep. Follow links.next, or add a filter."
            )
        }
        return offset
    }

    /// The link to offer after a request has failed: the first page of its query if that is sound, and else of all rows.
    func wayBack(from queryString: String?) -> String? {
        guard let support = source.queries else { return nil }
        if let parameters = try? queryParameters(queryString, support) { return parameters.pairs.link }
        let text = (queryString ?? "").utf8.drop { $0 == UInt8(ascii: "?") }
        return QueryParameters.hosts(text.count <= ListParameters.lengthLimit ? FormPair.all(in: text) : []).link
    }
}

/// Where a page lies among all the rows. A cursor's offset drifts as others write, and each end of the list puts it right.
private struct Span: Sendable {
    let rows: Range<Int>?
    let total: Int?

    init(of page: ListSnapshot, from edge: Int?, _ direction: PageDirection, total known: Int?, isCounted: Bool) {
        let count = page.rows.count { !$0.isSectionHeader }
        let loading = page.loading
        var start = edge.map { max(direction == .forward ? $0 : $0 - count, 0) }
        if count > 0, !loading.hasMore, isCounted, let known { start = max(known - count, 0) }
        if count > 0, !loading.hasPrevious { start = 0 }
        rows = start.map { $0..<$0 + count }
        guard count > 0, !isCounted, let end = rows?.upperBound else {
            total = known
            return
        }
        total = loading.hasMore ? known.map { max($0, end + 1) } : end
    }
}
