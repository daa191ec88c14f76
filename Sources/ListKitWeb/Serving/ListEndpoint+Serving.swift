import ListKit

extension ListEndpoint {
    /// Answers any request for this list: its page with the forms, script and stylesheet, JSON, CSV and live views.
    ///
    /// ```swift
    /// struct Order: Identifiable { let id: Int }
    ///
    /// let orders = ListCollection([Order(id: 1)], schema: ListSchema<Order>([.field("id", \.id)]))
    /// let endpoint = ListEndpoint(orders.source, secret: "from your configuration", title: "Orders")
    /// let reply = await endpoint.serve(ListRequest(path: "rows.json"), for: ListReader(id: "user 1"))
    /// print(reply.status)  // 200
    /// ```
    ///
    /// It refuses a write that does not come from its own page. Signing in, and scoping the source, are yours.
    public func serve(_ request: ListRequest, for reader: ListReader) async -> ListReply {
        var list = reader.timeZone.map(inTimeZone) ?? self
        if let locale = reader.locale ?? locale ?? request.locale { list = list.inLocale(locale) }
        var reply = await Exchange(request, with: list, for: reader.id).reply()
        if request.method == "HEAD" { reply.body = ListReply.Body("") }
        return reply
    }
}

/// One request to an endpoint, on its way to the part that it is for.
private struct Exchange: Sendable {
    private static let policy: String =
        "script-src 'self'; style-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'self'"

    private let request: ListRequest
    private let list: ListEndpoint
    private let reader: String
    private let part: String
    /// Without the parameter that names the part.
    private let query: String?
    private let pairs: [FormPair]

    init(_ request: ListRequest, with list: ListEndpoint, for reader: String) {
        self.request = request
        self.list = list
        self.reader = reader
        // What is wrong with the query is reported by the part that reads it.
        pairs = (try? ListParameters.pairs(in: request.query)) ?? []
        let named = pairs.first { $0.name == FormPair.partName }
        part = request.path.isEmpty ? named?.value ?? "" : request.path
        query = named == nil ? request.query : String(pairs.filter { $0.name != FormPair.partName }.link.dropFirst())
    }

    func reply() async -> ListReply {
        let handlers = handlers
        do {
            guard !handlers.isEmpty else {
                throw ListRequestError(.unknownPath, "This list has nothing at “\(part.prefix(80))”.")
            }
            guard let handle = handlers[request.method == "HEAD" ? "GET" : request.method] else {
                let allowed = handlers.keys.sorted().joined(separator: ", ")
                var reply = refusal(ListRequestError(.unknownMethod, "This path takes only \(allowed)."))
                reply.headers["Allow"] = allowed
                return reply
            }
            return try await handle()
        } catch {
            return refusal(error)
        }
    }

    /// What the part does, by method.
    private var handlers: [String: () async throws -> ListReply] {
        if let asset = Asset.all.first(where: { $0.name == part }) { return ["GET": { asset.reply(to: pairs) }] }
        switch (part, list.views) {
        case ("", _): return ["GET": { page(await list.respond(to: query, scope: reader)) }, "POST": form]
        case ("rows.json", _): return ["GET": rows, "POST": action, "PATCH": edit]
        case ("rows.csv", _): return ["GET": file]
        case ("events", let views?): return ["GET": { try pageEvents(in: views) }]
        case ("live", let views?): return ["POST": { try await connect(to: views) }]
        case (_, let views?) where part.hasPrefix("live/"): return ["POST": { try send(to: views) }]
        default: return [:]
        }
    }

    // MARK: Writes

    private var tokens: CursorSeal { list.seal(for: [reader, "token"]) }

    private func isToken(_ token: String?) -> Bool {
        !request.isFromOtherSite && (try? tokens.open(token ?? "")) != nil
    }

    private func form() async -> ListReply {
        let response = await list.perform(form: request.body, to: query, parent: nil, isToken: isToken)
        guard response.location != nil else { return page(response) }
        // A script cannot tell our redirect from one to a sign-in page.
        if request.isFromScript { return ListReply(ListResponse(skipping: [])) }
        let fitting = await list.fittingProxy(response, parent: nil)
        return fitting.location == nil ? page(fitting) : ListReply(fitting)
    }

    private func action() async throws -> ListReply {
        try requireToken()
        return ListReply(await list.perform(json: request.body, to: query))
    }

    private func edit() async throws -> ListReply {
        try requireToken()
        return ListReply(await list.edit(json: request.body, to: query))
    }

    private func requireToken() throws(ListRequestError) {
        guard isToken(request.headers["listkit-token"]) else {
            throw ListRequestError(
                .invalidToken,
                "A write must come from this site, with the header ListKit-Token that GET rows.json gives.")
        }
    }

    // MARK: Reads

    private var table: HTMLTable { list.table.served(with: tokens.seal([]), isLive: list.views != nil) }

    private var title: String { list.wording.hosts(list.title) }

    private func page(_ response: ListResponse) -> ListReply {
        var headers = HTMLFragment.headers
        headers["Content-Security-Policy"] = Self.policy
        headers["Retry-After"] = response.screen.error?.retryAfter?.description
        let text = table.page(response, title: title).description
        return ListReply(status: response.status, headers: headers, body: ListReply.Body(text))
    }

    /// A person who has followed a link gets a page, and a program gets JSON.
    private func refusal(_ error: any Error) -> ListReply {
        var response = ListResponse(error)
        guard request.headers["accept"]?.contains("text/html") == true else { return ListReply(response) }
        response.endpoint = list
        response.wayBack = request.path.isEmpty ? list.wayBack(from: query) : nil
        return page(response)
    }

    private func rows() async -> ListReply {
        var reply = ListReply(await list.respond(to: query, parent: nil, scope: reader, isDrawn: false))
        reply.headers["ListKit-Token"] = tokens.seal([])
        return reply
    }

    /// The first piece is read at once, so that a source which fails gives an error and not an empty file.
    private func file() async throws -> ListReply {
        let export = try list.export(query)
        var pieces = export.makeAsyncIterator()
        let first = try await pieces.next()
        let body = ListReply.Body { [pieces] in
            var (unsent, rest) = (first, pieces)
            return {
                if let piece = unsent.take() { return piece }
                return try await rest.next()
            }
        }
        return ListReply(headers: export.headers, body: body)
    }

    // MARK: Live

    private func pageEvents(in views: ListViews) throws -> ListReply {
        let events = try PageEvents(watching: list.under(nil).watched(by: query), for: reader, in: views) {
            let response = await list.respond(to: query, scope: reader)
            return response.status >= 500 ? nil : table.render(response, label: title)
        }
        return ListReply(headers: ScreenEvent.headers, body: events.body)
    }

    private func connect(to views: ListViews) async throws -> ListReply {
        try requireScript()
        let events = try await views.connect(json: request.body, owner: reader) {
            ListService(source: list.source, options: list.optionsOfViews)
        }
        let body = ListReply.Body {
            var rest = events.makeAsyncIterator()
            return { await rest.next()?.text }
        }
        return ListReply(headers: ScreenEvent.headers, body: body)
    }

    private func send(to views: ListViews) throws -> ListReply {
        try requireScript()
        try views.send(json: request.body, to: String(part.trimmingPrefix("live/")), owner: reader)
        return ListReply(ListResponse(skipping: []))
    }

    private func requireScript() throws(ListRequestError) {
        guard request.isFromScript else {
            throw ListRequestError(
                .invalidToken, "A view's requests must come from this site, with the header ListKit-Client.")
        }
    }
}
