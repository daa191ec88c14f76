extension ListEditing where Self: ~Copyable {
    /// How many rows can be selected. Narrowing it deselects all but the row last selected.
    public var selectionMode: ListSelectionMode {
        get { snapshot.selectionMode }
        nonmutating set { withDraft { $0.setSelectionMode(newValue) } }
    }

    /// Whether activating a row selects it, and is not published.
    public var isEditing: Bool {
        get { snapshot.isEditing }
        nonmutating set { withDraft { $0.setEditing(newValue) } }
    }

    /// The ids of the selected rows, hidden ones included. O(their number).
    ///
    /// Like every id that a list gives back, each is a ``ListRow/id``. Under ``ListIdentity/path`` that is not equal
    /// to the `ListID` of its model, so ask ``isSelected(_:)``.
    public var selectedIDs: Set<ListID> {
        get { snapshot.selectedIDs }
        nonmutating set { withDraft { $0.replaceSelection(withIDs: newValue) } }
    }

    /// Whether the row with this id is selected. It takes a model's id as well as a ``ListRow/id``. O(1).
    public func isSelected(_ id: ListID) -> Bool { snapshot.isSelected(id) }

    /// The id of the first selected row. Assigning makes it the only one.
    public var selectedID: ListID? {
        get { snapshot.selectedRows.first?.id }
        nonmutating set {
            guard let id = newValue else { return deselectAll() }
            _ = withRow(id) { $0.choose($1, as: .selected, alone: true) }
        }
    }

    /// Selects a row, and in multiple mode, if asked, all that has loaded beneath it.
    ///
    /// - Returns: `false` if the row is unknown or cannot be selected.
    @discardableResult
    public func select(_ id: ListID, withDescendants: Bool = false) -> Bool {
        withRow(id) { withDescendants ? $0.markSubtree($1, as: .selected) : $0.choose($1, as: .selected) }
    }

    /// Deselects a row and, if asked, all beneath it.
    @discardableResult
    public func deselect(_ id: ListID, withDescendants: Bool = false) -> Bool {
        withDraft { draft in
            draft.deselectUnloaded(id)
                || draft.with(id) {
                    withDescendants ? $0.markSubtree($1, as: .deselected) : $0.choose($1, as: .deselected)
                }
        }
    }

    /// Selects a row if it is not selected, and deselects it if it is.
    @discardableResult
    public func toggleSelection(_ id: ListID) -> Bool {
        withRow(id) { $0.toggleSelection(of: $1) }
    }

    /// Selects the visible rows from the one last selected or deselected to `id`, as a shift-click does.
    /// Another range from the same anchor replaces this one. O(rows in the range).
    @discardableResult
    public func selectRange(to id: ListID) -> Bool {
        withRow(id) { $0.selectRange(to: $1) }
    }

    /// Adds every visible row to the selection, in multiple mode. O(visible rows).
    ///
    /// A parent that fails the filter, and shows only for the sake of a child, is left out.
    public func selectAll() {
        withDraft { $0.selectAll() }
    }

    /// Adds the loaded matches beneath a row to the selection, in multiple mode, whether they are visible or not. O(n).
    ///
    /// A row that shows only as a match's ancestor is not taken. With no id it covers the level on screen, and with no
    /// search or filter every row is a match.
    public func selectMatches(beneath id: ListID? = nil) {
        withDraft { draft in
            guard let id else { return draft.selectMatches(beneath: nil) }
            for top in draft.resolve([id]) { draft.selectMatches(beneath: top) }
        }
    }

    /// Selects every row that matches, in multiple mode, and goes on selecting those that load later. O(n).
    ///
    /// Rows that are deselected afterwards become ``ListSnapshot/selectionExceptions``. Another search, filter or
    /// query, or replacing the selection, ends it; what was selected among the loaded rows stays so.
    public func selectAllMatching() {
        withDraft { $0.selectAllMatching() }
    }

    /// Deselects every row, hidden ones included. O(selected rows).
    public func deselectAll() {
        withDraft { $0.replaceSelection(with: []) }
    }
}
