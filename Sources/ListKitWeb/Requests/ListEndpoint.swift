import ListKit

/// Serves a source one page a request, keeping no state, so that any number of servers can share one list.
///
/// A request's query string may hold `q`, `limit` and `cursor`. A cursor is signed, and is accepted only with the `q`,
/// parent and scope that it was made for. It is not encrypted: keep secrets out of your source's cursors.
public struct ListEndpoint: Sendable {
    private let source: ListSource
    private let secret: String
    private let maximumLimit: Int
    private let options: ListOptions
    private let fields: ListScreen.Fields?

    /// Makes an endpoint.
    ///
    /// - Parameters:
    ///   - source: Where the rows come from. Its cursors must be `LosslessStringConvertible` or `Codable`.
    ///   - secret: The key that signs cursors, the same on every server. With none, a damaged or mismatched cursor is
    ///     still refused, but a client could forge one.
    ///   - maximumLimit: The most rows in one answer. A longer page from the source is served in parts.
    ///   - options: The titles, kinds and keys of the rows.
    ///   - fields: What to reveal of each row's model, as for `ListScreen`.
    public init(
        _ source: ListSource, secret: String = "", maximumLimit: Int = 1000, options: ListOptions = ListOptions(),
        fields: ListScreen.Fields? = nil
    ) {
        self.source = source
        self.secret = secret
        self.maximumLimit = max(1, maximumLimit)
        self.options = options
        self.fields = fields
    }

    /// Answers one request. It never throws: a client's mistake is a 4xx, and the source's error a 5xx.
    ///
    /// - Parameters:
    ///   - queryString: The query of the URL, still percent-encoded.
    ///   - parent: The row whose children to list, for a route such as `/folders/7/children`.
    ///   - scope: Whatever else a cursor must not outlive, such as the user's id or your own filters.
    /// - Returns: Status 200 for rows or an empty page; 504 for a time-out, 503 for another failure that may be
    ///   retried, and 500 for one that may not.
    public func respond(to queryString: String?, parent: AnyListItem? = nil, scope: String = "") async -> ListResponse {
        do {
            let parameters = try ListParameters(
                queryString, defaultLimit: maximumLimit, maximumLimit: maximumLimit)
            guard parameters.window.lowerBound == 0 else {
                throw ListRequestError(.invalidParameter, "This list has no parameter offset. Follow links.next.")
            }
            let seal = CursorSeal(
                secret: secret, context: [parameters.query, parent?.id.description ?? "", scope])
            let place = try parameters.cursor.map { try PagePlace(bytes: seal.open($0)) } ?? PagePlace()
            let request = PageRequest(
                cursor: place.cursor.map(ListCursor.init(text:)), query: parameters.query, parent: parent,
                direction: place.direction, pageSize: parameters.namesLimit ? parameters.window.count : nil)
            let snapshot = await source.snapshot(for: request, options: options)
            if let failure = snapshot.listState.error { throw failure }

            let part = try place.part(of: snapshot, limit: parameters.window.count)
            let next = part.next.map { seal.seal($0.bytes) }
            let previous = part.previous.map { seal.seal($0.bytes) }
            var screen = ListScreen(snapshot, window: part.window, fields: fields)
            screen.cursors = ListScreen.Neighbours(next: next, previous: previous)
            screen.links = ListScreen.Neighbours(
                next: next.map(parameters.link), previous: previous.map(parameters.link))
            screen.statuses.append.hasMore = next != nil
            screen.statuses.prepend.hasMore = previous != nil
            return ListResponse(status: 200, screen: screen, content: RenderContext(snapshot, window: part.window))
        } catch let refusal as ListRequestError {
            return refusal.response
        } catch {
            return ListResponse(ListFailure(error))
        }
    }
}

extension ListResponse {
    fileprivate init(_ failure: ListFailure) {
        let kind = (failure.underlying as? ListError)?.kind
        if kind == .invalidCursor {
            self = ListRequestError.invalidCursor.response
        } else {
            self.init(
                status: kind == .timedOut ? 504 : failure.isRetryable ? 503 : 500,
                screen: ListScreen(state: .error, error: ListScreen.Failure(failure)), failure: failure)
        }
    }
}
