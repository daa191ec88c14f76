/// One thing that a person can do to a list. Keys, remote clients and tests all send these to ``ListService/send(_:)``.
///
/// ```swift
/// let files = ListService(paths: ["src/main.c"])
/// files.send(.moveFocus(.first))
/// files.send(.expand())
/// print(files.snapshot.rows.map(\.title))  // ["src", "main.c"]
/// ```
///
/// An action on one row that names none acts on the focused row. For a wire, name rows by key: an id is encoded as
/// its type's name and its value, which is its key only under global identity and the default kind.
public struct ListAction: Hashable, Sendable {
    /// How an action names a row.
    enum Reference: Hashable, Sendable {
        case id(ListID)
        case key(String)
    }

    /// What to do.
    public let kind: Kind
    var row: Reference?
    /// Where a row is moved to.
    var target: Reference?
    /// The text of a search, a query, a sort or a grouping.
    public let text: String?
    /// The number of rows or levels.
    public let count: Int?
    /// The filter to set.
    public internal(set) var filter: ListFilter?

    /// An action that names its rows by ``ListRow/key``.
    public init(_ kind: Kind, key: String? = nil, targetKey: String? = nil, text: String? = nil, count: Int? = nil) {
        self.kind = kind
        self.row = key.map(Reference.key)
        self.target = targetKey.map(Reference.key)
        self.text = text
        self.count = count
    }

    private init(_ kind: Kind, _ id: ListID?, target: ListID? = nil) {
        self.init(kind)
        self.row = id.map(Reference.id)
        self.target = target.map(Reference.id)
    }

    /// Opens a closed parent, or closes an open one.
    public static func toggle(_ id: ListID? = nil) -> ListAction { ListAction(.toggle, id) }
    /// Opens a parent.
    public static func expand(_ id: ListID? = nil) -> ListAction { ListAction(.expand, id) }
    /// Closes a parent.
    public static func collapse(_ id: ListID? = nil) -> ListAction { ListAction(.collapse, id) }
    /// Opens a row and its siblings.
    public static func expandSiblings(_ id: ListID? = nil) -> ListAction { ListAction(.expandSiblings, id) }
    /// Opens a subtree, or with no id the whole list.
    public static func expandAll(_ id: ListID? = nil) -> ListAction { ListAction(.expandAll, id) }
    /// Closes a subtree, or with no id the whole list.
    public static func collapseAll(_ id: ListID? = nil) -> ListAction { ListAction(.collapseAll, id) }
    /// Opens the first `depth` levels, and closes the rest.
    public static func expand(toDepth depth: Int) -> ListAction { ListAction(.expandToDepth, count: depth) }
    /// Opens the ancestors of a row.
    public static func reveal(_ id: ListID) -> ListAction { ListAction(.reveal, id) }
    /// Unfolds or folds a row's own detail.
    public static func toggleDetail(_ id: ListID? = nil) -> ListAction { ListAction(.toggleDetail, id) }

    /// Selects a row.
    public static func select(_ id: ListID? = nil) -> ListAction { ListAction(.select, id) }
    /// Deselects a row.
    public static func deselect(_ id: ListID? = nil) -> ListAction { ListAction(.deselect, id) }
    /// Selects or deselects a row.
    public static func toggleSelection(_ id: ListID? = nil) -> ListAction { ListAction(.toggleSelection, id) }
    /// Selects the visible rows from the anchor to this one.
    public static func selectRange(to id: ListID? = nil) -> ListAction { ListAction(.selectRange, id) }
    /// Selects every visible row.
    public static let selectAll: ListAction = ListAction(.selectAll)
    /// Selects the matches beneath a row, or with no id on the level on screen, and none of their ancestors.
    public static func selectMatches(beneath id: ListID? = nil) -> ListAction { ListAction(.selectMatches, id) }
    /// Deselects every row.
    public static let deselectAll: ListAction = ListAction(.deselectAll)
    /// Enters or leaves edit mode.
    public static func setEditing(_ isEditing: Bool) -> ListAction {
        ListAction(isEditing ? .beginEditing : .endEditing)
    }
    /// Publishes a row to ``ListService/activations``, or in edit mode selects or deselects it. It opens nothing.
    public static func activate(_ id: ListID? = nil) -> ListAction { ListAction(.activate, id) }

    /// Focuses a row, and reveals it.
    public static func focus(_ id: ListID) -> ListAction { ListAction(.focus, id) }
    /// Moves the focus.
    public static func moveFocus(_ move: ListFocusMove) -> ListAction {
        switch move.step {
        case .rows(.min): ListAction(.focusFirst)
        case .rows(.max): ListAction(.focusLast)
        case .rows(let count): ListAction(.moveFocus, count: count)
        case .parent: ListAction(.focusParent)
        }
    }
    /// Drills into a parent.
    public static func enter(_ id: ListID? = nil) -> ListAction { ListAction(.enter, id) }
    /// Goes up one level.
    public static let goBack: ListAction = ListAction(.goBack)
    /// Enters the row that going back left.
    public static let goForward: ListAction = ListAction(.goForward)
    /// Brings the level of a row's parent on screen and focuses the row, or with no id goes to the top.
    public static func setActive(_ id: ListID?) -> ListAction { ListAction(.setActive, id) }

    /// Searches in the background; the newest text wins, and ``ListService/settled()`` waits for it.
    public static func search(_ text: String) -> ListAction { ListAction(.search, text: text) }
    /// Sends a query to the source, with a debounce.
    public static func query(_ text: String) -> ListAction { ListAction(.query, text: text) }
    /// Sets one filter of the query, in place of any with its field and operator. With no values, takes that one away.
    public static func filter(_ field: String, _ op: ListFilter.Operator = .in, _ values: [String?]) -> ListAction {
        var action = ListAction(.filter)
        action.filter = ListFilter(field, op, values)
        return action
    }
    /// Takes away every filter of the query, but for those on fields that clients may not filter by. A test of
    /// your own stays until ``ListEditing/clearFilter()``.
    public static let clearFilters: ListAction = ListAction(.clearFilters)
    /// Sets the groups of the query, such as `country,placed:month`. An empty text takes them away.
    public static func group(by fields: String) -> ListAction { ListAction(.group, text: fields) }
    /// Sets the order of the query, such as `-cents,customer`. An empty text gives the schema's own order.
    public static func sort(by fields: String) -> ListAction { ListAction(.sort, text: fields) }
    /// Sorts siblings by title.
    public static let sortByTitle: ListAction = ListAction(.sortByTitle)
    /// Goes back to source order.
    public static let clearSort: ListAction = ListAction(.clearSort)

    /// Loads a lazy parent's children again, or with no id the whole list.
    public static func refresh(_ parent: ListID? = nil) -> ListAction { ListAction(.refresh, parent) }
    /// Loads the next page of a lazy parent, or with no id of the level on screen.
    public static func loadMore(_ parent: ListID? = nil) -> ListAction { ListAction(.loadMore, parent) }
    /// Loads the page before, as ``loadMore(_:)`` does the next.
    public static func loadPrevious(_ parent: ListID? = nil) -> ListAction { ListAction(.loadPrevious, parent) }
    /// Asks again for what failed under a parent, or with no id anywhere.
    public static func retry(_ parent: ListID? = nil) -> ListAction { ListAction(.retry, parent) }

    /// Removes a row, if ``ListOptions/canDelete`` allows it.
    public static func delete(_ id: ListID? = nil) -> ListAction { ListAction(.delete, id) }
    /// Moves a row to just before another, if ``ListOptions/canMove`` allows it and the list is not sorted.
    public static func move(_ id: ListID, before anchor: ListID) -> ListAction {
        ListAction(.moveBefore, id, target: anchor)
    }
    /// Moves a row to just after another, on the same terms.
    public static func move(_ id: ListID, after anchor: ListID) -> ListAction {
        ListAction(.moveAfter, id, target: anchor)
    }
    /// Moves a row to the end of a parent's children, or of the top level, if ``ListOptions/canMove`` allows it.
    public static func move(_ id: ListID, to parent: ListID?) -> ListAction { ListAction(.moveTo, id, target: parent) }
}
