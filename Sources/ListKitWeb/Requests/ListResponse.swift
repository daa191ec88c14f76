import ListKit

/// An HTTP answer as plain values, for any server to send.
public struct ListResponse: Sendable, Equatable {
    /// The HTTP status. Change it where your own errors call for another, such as 404.
    public var status: Int

    /// The answer's content. A refused request is a screen too, in the state `error`, so a client reads one shape.
    public private(set) var screen: ListScreen

    /// The source's error in full, for your log. Its private parts are in neither the body nor the headers.
    public internal(set) var failure: ListFailure?

    /// What `HTMLTable` is to draw.
    enum Drawing: Sendable {
        /// The rows as a plain list, or the error.
        case list
        case table(QueryLinks)
        case row(RowDetails)
        case confirmation(Confirmation)
        /// The error, and what was typed in the form that it refuses, by the names of the fields.
        case unsaved([String: String?])
    }

    /// The most bytes of a header that holds links. A default nginx answers 502 if all the headers pass 4 KB.
    static let linkLimit: Int = 2_500

    /// The page's rows, for drawing them.
    var content: RenderContext?
    var level: Level?
    var drawing: Drawing = .list
    var related: RelatedRows = RelatedRows()
    /// The endpoint that gave it, as its reader has it.
    var endpoint: ListEndpoint?
    /// After an error, where a reader can go on from.
    var wayBack: String?
    var hasBody: Bool = true
    var location: String?
    /// The keys of the rows that an action left alone.
    var skipped: [String] = []

    /// Whether both would send the same.
    public static func == (left: ListResponse, right: ListResponse) -> Bool {
        left.status == right.status && left.screen == right.screen && left.failure == right.failure
            && left.location == right.location && left.skipped == right.skipped
    }

    /// This answer, with a value of your own as its screen's `meta`.
    public func adding(meta: some Encodable) throws -> ListResponse {
        var response = self
        response.screen = try screen.adding(meta: meta)
        return response
    }

    /// The screen as HTML, with links to the pages before and after, and links that open parents. Send it with
    /// ``HTMLFragment/headers``.
    public func html(_ renderer: HTMLRenderer = HTMLRenderer()) -> HTMLFragment {
        guard let content, let level else {
            let failed = ListService()
            let message = wording.message(screen.error?.message ?? "")
            let cause = failure ?? ListFailure(message: message, code: screen.error?.code)
            failed.fail(ListFailure(cause, publicMessage: message))
            return renderer.render(failed.snapshot)
        }
        let words = wording
        var paged = renderer.opening(by: ParentLinks(at: level, on: content.snapshot, values: values))
        paged.footer = { [links = screen.links] context in
            let previous: HTMLFragment =
                links?.previous.map { #"<a rel="prev" href="\#($0)">\#(words("Previous"))</a> "# } ?? ""
            let next: HTMLFragment = links?.next.map { #"<a rel="next" href="\#($0)">\#(words("Next"))</a>"# } ?? ""
            guard links?.previous != nil || links?.next != nil else { return renderer.footer(context) }
            let own = renderer.footer(context) ?? ""
            return #"<nav class="lk-note" aria-label="\#(words("Pages"))">\#(previous)\#(next)</nav>\#(own)"#
        }
        return paged.render(content)
    }

    var wording: Wording { endpoint?.wording ?? Wording() }

    var values: ValueWriter { ValueWriter(words: wording, zone: endpoint?.options.timeZone, related: related) }

    /// The screen as JSON. After an action that was carried out it is empty, or lists the rows that were `skipped`. Send
    /// it as UTF-8.
    public var body: String {
        guard skipped.isEmpty else { return JSON(["skipped": .array(skipped.map(JSON.string))]).text }
        return hasBody ? screen.json : ""
    }

    /// `Content-Type`; a `Cache-Control` that keeps it from other readers; `Link` when there are other pages, unless it
    /// would be too long for a proxy; `Retry-After` when the error says how long to wait; `Location` after a form's
    /// action.
    public var headers: [String: String] {
        var headers = ["Cache-Control": "no-store"]
        headers["Location"] = location
        guard hasBody else { return headers }
        let ways = screen.links
        let named = [(ways?.next, "next"), (ways?.previous, "prev"), (ways?.first, "first"), (ways?.last, "last")]
        let links = named.compactMap { link, relation in link.map { "<\($0)>; rel=\"\(relation)\"" } }
        headers["Content-Type"] = "application/json"
        let link = links.joined(separator: ", ")
        if (1...Self.linkLimit).contains(link.utf8.count) { headers["Link"] = link }
        headers["Retry-After"] = screen.error?.retryAfter?.description
        return headers
    }
}

extension ListResponse {
    /// A page of rows. The failure of a parent that was to be opened is in its row, and here for the log.
    init(_ screen: ListScreen, showing content: RenderContext, at level: Level, as drawing: Drawing = .list) {
        let page = content.snapshot
        self.init(
            status: 200, screen: screen,
            failure: page.hasParents ? page.rows.lazy.compactMap(\.loading.failure).first : nil, content: content,
            level: level, drawing: drawing)
    }

    /// The answer to a form's action that was carried out.
    init(redirectingTo location: String) {
        self.init(status: 303, screen: ListScreen(state: .loading), hasBody: false, location: location)
    }

    /// The answer to a JSON client's action that was carried out.
    init(skipping keys: [String]) {
        self.init(
            status: keys.isEmpty ? 204 : 200, screen: ListScreen(state: .loading), hasBody: !keys.isEmpty, skipped: keys
        )
    }

    init(_ error: any Error) {
        let failure = ListFailure(error)
        if let refusal = failure.underlying as? ListRequestError {
            self = refusal.response
        } else if (failure.underlying as? ListError)?.kind == .invalidCursor {
            self = ListRequestError.invalidCursor.response
        } else {
            self.init(
                status: failure.isTimeout ? 504 : failure.isRetryable ? 503 : 500,
                screen: ListScreen(state: .error, error: ListScreen.Failure(failure)), failure: failure)
        }
    }
}

extension ListRequestError {
    /// The answer that tells the client of its mistake.
    public var response: ListResponse {
        let failure = ListScreen.Failure(message: field.map { "\($0): \(description)" } ?? description, code: code.name)
        return ListResponse(status: status, screen: ListScreen(state: .error, error: failure))
    }
}
