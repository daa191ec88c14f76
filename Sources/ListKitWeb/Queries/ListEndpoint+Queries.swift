import ListKit

extension ListEndpoint {
    func pageOfQuery(at level: Level, _ support: ListSource.QuerySupport, scope: String) async throws -> ListResponse {
        let parameters = level.parameters
        let context = [parameters.question.signature, level.root?.id.description ?? "", scope, "query"] + level.context
        let seal = seal(for: context, encrypting: support.schema.hidesID)
        var place = try parameters.cursor.map { try QueryPlace(bytes: seal.open($0)) } ?? QueryPlace()

        let needsCounts = place.total == nil || parameters.done != nil
        let counts = needsCounts ? try await count(level, support) : nil
        let total = counts?.total ?? place.total
        if let page = parameters.page {
            place.offset = try parameters.offset(ofPage: page, total: total, maximum: maximumOffset)
        }

        func read(_ place: QueryPlace) async throws -> (snapshot: ListSnapshot, span: PageSpan) {
            let (request, edge) = place.request(like: level.request, limit: parameters.limit, total: total)
            let snapshot = await source.snapshot(
                for: request, options: options, opening: Set(level.opened), figures: counts?.figures,
                childPageSize: parameters.limit)
            if let failure = snapshot.listState.error { throw failure }
            return (
                snapshot, PageSpan(of: snapshot, from: edge, request.direction, total: total, isCounted: counts != nil)
            )
        }
        var page = try await read(place)
        if page.snapshot.itemCount == 0, parameters.done != nil {
            // The action has taken away the rows of the page that it was asked from.
            page = try await read(place.direction == .forward ? .end : QueryPlace())
        } else if page.snapshot.itemCount == 0, let number = parameters.page, number > 1 {
            throw ListRequestError(.pageOutOfRange, "The parameter page is \(number), which is past the last page.")
        }

        var ways = QueryLinks(
            from: page.snapshot.loading, at: page.span, of: parameters, seal: seal, maximumOffset: maximumOffset)
        ways.findsEveryRow = source.hasBranches
        var screen = ListScreen(page.snapshot, fields: fields)
        screen.total = page.span.total
        screen.page = ListScreen.Page(
            size: parameters.limit, offset: page.span.rows?.lowerBound, total: page.span.total)
        screen.actions = actions.compactMap(\.offer)
        screen.cursors = ways.cursors(carryingTotal: true)
        screen.links = screen.cursors.map(ways.links(to:))
        return ListResponse(screen, showing: RenderContext(page.snapshot), at: level, as: .table(ways))
    }

    private func count(_ level: Level, _ support: ListSource.QuerySupport) async throws -> (
        total: Int?, figures: Figures
    )? {
        var request = level.request
        guard request.question.isGrouped else {
            let counter = level.isWithinRow ? request.parent.flatMap(source.queries(under:)) : support
            return (try await counter?.count?(request)).map { ($0.total, $0.figures) }
        }
        (request.counting, request.pageSize) = (.alone, 1)
        let page = try await source.page(for: request, options: options)
        return (page.totalCount, page.figures)
    }
}
