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
