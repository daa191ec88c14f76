/// One server-sent event: a whole screen, a patch, or a heartbeat.
public struct ScreenEvent: Sendable, Equatable {
    /// The headers of a response that streams events.
    public static let headers: [String: String] = ["Content-Type": "text/event-stream", "Cache-Control": "no-store"]

    /// The event as it goes on the wire, with the blank line that ends it. Write it as UTF-8, and flush.
    public let text: String

    /// A comment, which clients ignore. It keeps proxies from closing the connection, and finds a client that has gone.
    static let heartbeat: ScreenEvent = ScreenEvent(text: ": heartbeat\n\n")

    private init(text: String) {
        self.text = text
    }

    /// `json` is one line, so no row's text can end the field or the event.
    fileprivate init(name: String, number: Int, json: String) {
        self.init(text: "event: \(name)\nid: \(number)\ndata: \(json)\n\n")
    }
}

/// Turns successive screens into numbered events.
struct EventWriter {
    private var sent: ListScreen?
    private var count: Int = 0

    /// Returns the event that brings the client to `screen`, or `nil` when it is there already.
    mutating func event(for screen: ListScreen, inFull: Bool) -> ScreenEvent? {
        let patch = sent?.patch(to: screen)
        if patch?.isEmpty == true { return nil }
        sent = screen
        count += 1
        guard let patch, !inFull else { return ScreenEvent(name: "screen", number: count, json: screen.json) }
        return ScreenEvent(name: "patch", number: count, json: patch.json)
    }
}
