import ListKit

/// What a client needs to draw a list: its state, its statuses and a window of its rows.
///
/// ```swift
/// let service = ListService(values: ["Assam", "Bancha", "Ceylon"])
/// let screen = ListScreen(service.snapshot, window: 1..<2)
/// print(screen.rowCount, screen.rows.map(\.title))  // 3 ["Bancha"]
/// ```
///
/// Its JSON form is versioned, and `jsonSchema` describes it. It holds only what a client may see: an error's
/// `publicMessage` and `code`, and a model's fields where the host asks for them.
public struct ListScreen: Sendable {
    /// The version of the JSON form that this release writes and reads.
    public static let version: Int = 1

    /// The four states of a list.
    public enum State: String, Sendable, Codable {
        /// There is nothing to show yet.
        case loading
        /// The rows could not be had.
        case error
        /// At least one row is visible.
        case items
        /// No row is visible.
        case empty
    }

    /// Which of the four screens to draw.
    public internal(set) var state: State
    /// Why the state is `empty`: `noData`, `noMatches` or `noMatchesSoFar`. There may be more in later releases.
    public internal(set) var emptyReason: String?
    /// Why the state is `error`.
    public internal(set) var error: Failure?
    /// What is loading or has failed beside the rows.
    public internal(set) var statuses: Statuses = Statuses()
    /// The cursors of the neighbouring pages, on a screen from a `ListEndpoint`.
    public internal(set) var cursors: Neighbours?
    /// The same pages as references relative to the request's URL.
    public internal(set) var links: Neighbours?
    /// What the source was asked for, if anything.
    public internal(set) var query: String?
    /// The text of the search among the loaded rows, if there is one.
    public internal(set) var searchText: String?
    /// The fields that the list's schema reveals.
    public internal(set) var fields: [Field] = []
    /// The filters of the query.
    public internal(set) var filters: [ListFilter] = []
    /// The order of the query, such as `["-cents"]`, unless a sort of the loaded rows has taken its place.
    public internal(set) var sort: [String] = []
    /// The levels of the query's groups, such as `["country", "placed:month"]`.
    public internal(set) var groups: [String] = []
    /// Whether the rows are sorted where they are although some have not loaded, so that the first may not be the first
    /// of all.
    public internal(set) var sortsLoadedRowsOnly: Bool = false
    /// The counts of each faceted field. An endpoint gives none with a page that a screen's cursor led to.
    public internal(set) var facets: [String: [ListCount]] = [:]
    var encodedSummaries: JSON?
    /// Where the page lies, on a screen from a `ListEndpoint` with a schema.
    public internal(set) var page: Page?
    /// The host's actions that the client may ask for.
    public internal(set) var actions: [Action] = []
    var encodedMeta: JSON?
    /// How many loaded rows match a local search.
    public internal(set) var matchCount: Int?
    /// How many rows are selected, in the window or not.
    public internal(set) var selectedCount: Int = 0
    /// How many rows the source has in all, where it says so.
    public internal(set) var total: Int?
    /// The level on screen, once the reader has drilled into a node.
    public internal(set) var header: Header?
    /// How many rows are visible, in the window or not.
    public internal(set) var rowCount: Int = 0
    /// The index of the window's first row among the visible ones.
    public internal(set) var offset: Int = 0
    /// The window's rows, flat and in order. There are none unless the state is `items`.
    public internal(set) var rows: [Row] = []

    /// The screen as JSON on one line, with its members in a fixed order.
    ///
    /// Beyond what JSON asks for, `<`, control characters and bidirectional overrides are escaped, so that the text
    /// is safe in a `<script>` element, an event stream or a terminal.
    public var json: String {
        var writer = JSONWriter()
        writer.write(value(rows: nil))
        writer.addMember("rows", rows.lazy.map(\.value))
        return writer.text
    }

    func value(rows: JSON?) -> JSON {
        JSON([
            "version": JSON(ListScreen.version), "state": .string(state.rawValue),
            "emptyReason": emptyReason.map(JSON.string), "error": error?.value, "statuses": statuses.value,
            "cursors": cursors?.value, "links": links?.value, "query": query.map(JSON.string),
            "searchText": searchText.map(JSON.string), "matchCount": matchCount.map(JSON.init),
            "selectedCount": selectedCount > 0 ? JSON(selectedCount) : nil,
            "total": total.map(JSON.init), "header": header?.value,
            "fields": .list(fields, \.value), "filters": filtersValue, "sort": .list(sort, JSON.string),
            "groups": .list(groups, JSON.string), "summaries": encodedSummaries,
            "sortsLoadedRowsOnly": .flag(sortsLoadedRowsOnly), "facets": facetsValue, "page": page?.value,
            "actions": .list(actions, \.value), "meta": encodedMeta,
            "rowCount": JSON(rowCount), "offset": JSON(offset), "rows": rows,
        ])
    }
}

extension ListScreen: Equatable {
    /// Whether two screens have the same JSON.
    public static func == (left: ListScreen, right: ListScreen) -> Bool {
        left.hasSameHead(as: right) && left.rows == right.rows
    }

    /// Whether all but the rows have the same JSON.
    func hasSameHead(as other: ListScreen) -> Bool {
        // The descriptions of the fields are the larger part, and are quicker to compare as they are.
        guard fields == other.fields else { return false }
        func head(_ screen: consuming ListScreen) -> JSON {
            screen.fields = []
            return screen.value(rows: nil)
        }
        return head(self) == head(other)
    }
}
