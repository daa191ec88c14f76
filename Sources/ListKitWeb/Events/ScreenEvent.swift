import ListKit

/// One server-sent event: a whole screen, a patch, what a view resumes from, or a heartbeat.
public struct ScreenEvent: Sendable, Equatable {
    /// The headers of a response that streams events. `X-Accel-Buffering` keeps nginx from holding them back.
    public static let headers: [String: String] = [
        "Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no",
    ]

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
    private var sent: ScreenPress.Issue?
    private var sentTicket: ListViewTicket?
    private var count: Int = 0

    /// Returns the event that brings the client to a screen, or `nil` when it is there already.
    mutating func event(for issue: ScreenPress.Issue, inFull: Bool) -> ScreenEvent? {
        let older = exchange(&sent, with: issue)
        let patch = older.flatMap(issue.patch(from:))
        if older != nil, patch == nil { return nil }
        count += 1
        guard let patch, !inFull else { return ScreenEvent(name: "screen", number: count, json: issue.screen.json) }
        return ScreenEvent(name: "patch", number: count, json: patch)
    }

    /// Returns the event that gives the client `ticket`, or `nil` when it has it already.
    mutating func event(for ticket: ListViewTicket) -> ScreenEvent? {
        guard ticket != sentTicket, let json = try? JSON(model: ticket).text else { return nil }
        sentTicket = ticket
        count += 1
        return ScreenEvent(name: "view", number: count, json: json)
    }
}
