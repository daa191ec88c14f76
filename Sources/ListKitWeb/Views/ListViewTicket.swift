import ListKit

/// All that it takes to open a reader's view again, on any process.
///
/// A stream from ``ListViews`` sends one as its `view` event, and again whenever it changes. A client keeps the latest,
/// and sends it back to connect.
public struct ListViewTicket: Sendable, Hashable, Codable {
    /// The view's name on the process that holds it. Actions are sent to it.
    public let id: String?
    /// The query and the window, as a URL's query string: `q`, `filter`, `sort`, `group`, `offset` and `limit`.
    public let parameters: String?
    /// What the reader has opened, selected and focused.
    public let state: ListViewState?
    /// The most seconds that the stream is silent for. A client that has heard nothing for twice as long is offline.
    public let heartbeat: Double?

    /// The most bytes that a view accepts.
    static var sizeLimit: Int { 16 << 20 }

    /// The ticket of a first visit.
    public init(parameters: String = "") {
        self.init(id: nil, parameters: parameters, state: nil, heartbeat: nil)
    }

    init(id: String?, parameters: String?, state: ListViewState?, heartbeat: Double?) {
        self.id = id
        self.parameters = parameters
        self.state = state
        self.heartbeat = heartbeat
    }
}
