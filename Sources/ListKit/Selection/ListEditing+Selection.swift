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
    /// to the `ListID` of its model, so ask `snapshot[id]?.isSelected`.
    public var selectedIDs: Set<ListID> {
        get { snapshot.selectedIDs }
        nonmutating set { withDraft { $0.replaceSelection(with: $0.resolve(newValue)) } }
    }

    /// The id of the first selected row. Assigning makes it the only one.
    public var selectedID: ListID? {
        get { snapshot.selectedRows.first?.id }
        nonmutating set {
            guard let id = newValue else { return deselectAll() }
            _ = withRow(id) { $0.select($1, true, alone: true) }
        }
    }

    /// Selects a row, and in multiple mode, if asked, all that has loaded beneath it.
    ///
    /// - Returns: `false` if the row is unknown or cannot be selected.
    @discardableResult
    public func select(_ id: ListID, withDescendants: Bool = false) -> Bool {
        withRow(id) { withDescendants ? $0.selectSubtree($1, true) : $0.select($1, true) }
    }

    /// Deselects a row and, if asked, all beneath it.
    @discardableResult
    public func deselect(_ id: ListID, withDescendants: Bool = false) -> Bool {
        withRow(id) { withDescendants ? $0.selectSubtree($1, false) : $0.select($1, false) }
    }

    /// Selects a row if it is not selected, and deselects it if it is.
    @discardableResult
    public func toggleSelection(_ id: ListID) -> Bool {
        withRow(id) { $0.select($1, !$0.contents.selection.contains($1)) }
    }

    /// Selects the visible rows from the one last selected or deselected to `id`, as a shift-click does.
    /// Another range from the same anchor replaces this one. O(rows in the range).
    @discardableResult
    public func selectRange(to id: ListID) -> Bool {
        withRow(id) { $0.selectRange(to: $1) }
    }

    /// Adds every visible row to the selection, in multiple mode. O(visible rows).
    public func selectAll() {
        withDraft { $0.selectAll() }
    }

    /// Deselects every row, hidden ones included. O(selected rows).
    public func deselectAll() {
        withDraft { $0.replaceSelection(with: []) }
    }
}

extension ListSnapshot {
    /// How many rows can be selected.
    public var selectionMode: ListSelectionMode { frame.contents.selection.mode }

    /// Whether activating a row selects it.
    public var isEditing: Bool { frame.contents.selection.isEditing }

    /// The number of selected rows, hidden ones included.
    public var selectedCount: Int { frame.contents.selection.count }

    /// The ids of the selected rows. O(their number).
    public var selectedIDs: Set<ListID> { Set(frame.contents.selection.slots.map(frame.forest.rowID(of:))) }

    /// The selected rows in their order on screen, hidden ones included. O(k log n) for k of them, and at most O(n).
    public var selectedRows: [ListRow] {
        guard selectedCount <= max(16, itemCount / 1024) else { return depthFirst().filter(\.isSelected) }
        return frame.contents.selection.slots.map { (path: frame.outline.path(to: $0), slot: $0) }
            .sorted { $0.path.lexicographicallyPrecedes($1.path) }.map { ListRow(frame: frame, slot: $0.slot) }
    }
}
