import ListKit

/// An HTTP answer as plain values, for any server to send.
public struct ListResponse: Sendable, Equatable {
    /// The HTTP status. Change it where your own errors call for another, such as 404.
    public var status: Int

    /// The answer's content. A refused request is a screen too, in the state `error`, so a client reads one shape.
    public let screen: ListScreen

    /// The source's error in full, for your log. Its private parts are in neither the body nor the headers.
    public internal(set) var failure: ListFailure?

    /// The screen as JSON. Send it as UTF-8.
    public var body: String { screen.json }

    /// `Content-Type`; `Link` when there are other pages; `Retry-After` when the error says how long to wait.
    public var headers: [String: String] {
        let links: [String] = [(screen.links?.next, "next"), (screen.links?.previous, "prev")].compactMap {
            link, relation in link.map { "<\($0)>; rel=\"\(relation)\"" }
        }
        var headers: [String: String] = ["Content-Type": "application/json"]
        headers["Link"] = links.isEmpty ? nil : links.joined(separator: ", ")
        headers["Retry-After"] = screen.error?.retryAfter?.description
        return headers
    }
}

extension ListRequestError {
    /// The answer that tells the client of its mistake.
    public var response: ListResponse {
        let failure: ListScreen.Failure = ListScreen.Failure(message: description, code: code.name)
        return ListResponse(status: status, screen: ListScreen(state: .error, error: failure))
    }
}
