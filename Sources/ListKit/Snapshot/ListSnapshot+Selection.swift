extension ListSnapshot {
    /// How many rows can be selected.
    public var selectionMode: ListSelectionMode { frame.contents.selection.mode }

    /// Whether activating a row selects it.
    public var isEditing: Bool { frame.contents.selection.isEditing }

    /// The number of selected rows, hidden ones included: the size of ``selectedIDs``.
    public var selectedCount: Int { frame.contents.selection.count + frame.contents.selection.unloaded.count }

    /// The ids of the selected rows. O(their number).
    public var selectedIDs: Set<ListID> {
        Set(frame.contents.selection.slots.map(frame.forest.rowID(of:))).union(frame.contents.selection.unloaded.ids)
    }

    package var unloadedSelectedIDs: some Sequence<ListID> { frame.contents.selection.unloaded.ids }

    /// After ``ListEditing/selectAllMatching()``, the rows that were deselected since; otherwise `nil`.
    ///
    /// While it is not `nil`, the selection is every row that matches, loaded or not, except these. ``selectedIDs``
    /// then holds only those that have loaded. After a view is restored, it is `nil` until those rows have loaded, so
    /// that no action reaches one of them.
    public var selectionExceptions: Set<ListID>? { knownExceptions.map { Set($0.ids) } }

    private var knownExceptions: KeyedRows? {
        let selection = frame.contents.selection
        return selection.unmetExceptions.isEmpty || !hasUnloadedRows ? selection.exceptions : nil
    }

    /// Whether the row with this id is selected. It takes a model's id as well as a ``ListRow/id``. O(1).
    public func isSelected(_ id: ListID) -> Bool {
        if let row = self[id] { return row.isSelected }
        let selection = frame.contents.selection
        guard let exceptions = knownExceptions else { return selection.unloaded.key(of: id) != nil }
        return exceptions.key(of: id) == nil && !frame.forest.isAmbiguous(id)
    }

    /// The selected rows in their order on screen, hidden ones included. O(k log n) for k of them, and at most O(n).
    public var selectedRows: [ListRow] {
        guard frame.contents.selection.count <= max(16, itemCount / 1024) else {
            return depthFirst().filter(\.isSelected)
        }
        return frame.contents.selection.slots.map { (path: frame.outline.path(to: $0), slot: $0) }
            .sorted { $0.path.lexicographicallyPrecedes($1.path) }.map { ListRow(frame: frame, slot: $0.slot) }
    }
}
