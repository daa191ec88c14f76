import ListKit

/// An HTTP answer as plain values, for any server to send.
public struct ListResponse: Sendable, Equatable {
    /// The HTTP status. Change it where your own errors call for another, such as 404.
    public var status: Int

    /// The answer's content. A refused request is a screen too, in the state `error`, so a client reads one shape.
    public let screen: ListScreen

    /// The source's error in full, for your log. Its private parts are in neither the body nor the headers.
    public internal(set) var failure: ListFailure?

    /// The page's rows, for drawing them.
    var content: RenderContext?

    /// Whether both would send the same.
    public static func == (left: ListResponse, right: ListResponse) -> Bool {
        left.status == right.status && left.screen == right.screen && left.failure == right.failure
    }

    /// The screen as HTML, with links to the pages before and after. Send it with a `Content-Type` of your own.
    public func html(_ renderer: HTMLRenderer = HTMLRenderer()) -> HTMLFragment {
        guard let content else {
            let failed = ListService()
            let message = screen.error?.message ?? ""
            failed.fail(failure ?? ListFailure(message: message, code: screen.error?.code, publicMessage: message))
            return renderer.render(failed.snapshot)
        }
        var paged = renderer
        paged.status = { loading, parent in parent == nil ? nil : renderer.status(loading, parent) }
        paged.footer = { [links = screen.links] context in
            let previous: HTMLFragment = links?.previous.map { #"<a rel="prev" href="\#($0)">Previous</a> "# } ?? ""
            let next: HTMLFragment = links?.next.map { #"<a rel="next" href="\#($0)">Next</a>"# } ?? ""
            guard links?.previous != nil || links?.next != nil else { return renderer.footer(context) }
            let own = renderer.footer(context) ?? ""
            return #"<nav class="lk-note" aria-label="Pages">\#(previous)\#(next)</nav>\#(own)"#
        }
        return paged.render(content)
    }

    /// The screen as JSON. Send it as UTF-8.
    public var body: String { screen.json }

    /// `Content-Type`; `Link` when there are other pages; `Retry-After` when the error says how long to wait.
    public var headers: [String: String] {
        let links = [(screen.links?.next, "next"), (screen.links?.previous, "prev")].compactMap {
            link, relation in link.map { "<\($0)>; rel=\"\(relation)\"" }
        }
        var headers = ["Content-Type": "application/json"]
        headers["Link"] = links.isEmpty ? nil : links.joined(separator: ", ")
        headers["Retry-After"] = screen.error?.retryAfter?.description
        return headers
    }
}

extension ListRequestError {
    /// The answer that tells the client of its mistake.
    public var response: ListResponse {
        let failure = ListScreen.Failure(message: description, code: code.name)
        return ListResponse(status: status, screen: ListScreen(state: .error, error: failure))
    }
}
