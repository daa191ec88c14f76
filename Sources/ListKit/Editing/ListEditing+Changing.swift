extension ListEditing where Self: ~Copyable {
    /// Replaces the models of the rows that have these ids. Their children stay. Unknown ids are reported.
    ///
    /// An `Equatable` model that equals the old one changes nothing; any other model counts as changed, as
    /// does the same object again.
    ///
    /// - Returns: How many of the items named a row.
    @discardableResult
    public func updateItems<Item: Identifiable & Sendable>(_ items: some Sequence<Item>) -> Int
    where Item.ID: Sendable {
        let boxes = ItemBox.boxes(items)
        return withDraft { $0.update(boxes) }
    }

    /// Changes one model in place, with no other edit coming between the read and the write.
    ///
    /// In an optimistic call, or while the row has a pending edit, `change` is kept and runs again whenever the model
    /// under it changes.
    ///
    /// - Returns: Whether it could. If the id is unknown, the model is of another type, or `change` altered the id,
    ///   nothing changes and the cause is reported.
    @discardableResult
    public func updateItem<Item: Sendable>(
        _ id: ListID, as type: Item.Type = Item.self, _ change: @escaping @Sendable (inout Item) throws -> Void
    ) rethrows -> Bool {
        try withDraft { try $0.patch(id, by: change) }
    }

    /// Gives a row a model with another id, as when a draft has been saved.
    ///
    /// The row keeps its place, children, selection and focus. If a row with the new id is there already, the two
    /// become one.
    ///
    /// - Returns: Whether it could. If not, nothing changes and the cause is reported.
    @discardableResult
    public func replaceItem<Item: Identifiable & Sendable>(_ id: ListID, with item: Item) -> Bool
    where Item.ID: Sendable {
        let box = AnyListItem(item: item).box
        return withRow(id) { $0.replace($1, with: box) }
    }

    /// Removes the rows that have these items' ids, with their subtrees. Unknown ids are reported.
    ///
    /// - Returns: How many of the items named a row.
    @discardableResult
    public func removeItems<Item: Identifiable & Sendable>(_ items: some Sequence<Item>) -> Int
    where Item.ID: Sendable {
        guard let shape = snapshot.frame.contents.settings.shape, Item.self != ListRow.self else {
            return removeItems(ids: items.map { ListID($0) })
        }
        return removeItems(ids: ItemBox.boxes(items).map { shape.stored($0).id })
    }

    /// Removes the rows with these ids, with their subtrees. Unknown ids are reported.
    ///
    /// - Returns: How many of the ids named a row.
    @discardableResult
    public func removeItems(ids: some Sequence<ListID>) -> Int {
        let ids = Array(ids)
        return withDraft { $0.remove(ids: ids) }
    }

    /// Removes every loaded row that passes a test, visible or not, with its subtree. O(n).
    ///
    /// - Returns: How many rows passed.
    @discardableResult
    public func removeItems(where shouldRemove: (AnyListItem) throws -> Bool) rethrows -> Int {
        try withDraft { draft in
            let slots = try draft.contents.projection.source.subtree(of: .root).dropFirst()
                .filter { try draft.forest.items[$0].group == nil && shouldRemove(draft.contents.items[$0]) }
            draft.remove(slots)
            return slots.count
        }
    }

    /// Removes every row, cancels loads in flight and discards pending optimistic edits. A state of loading or error
    /// that the host set stays. In an optimistic call it leaves the source and its stream running.
    public func removeAllItems() {
        withDraft { $0.removeAll() }
    }

    /// Moves a row, with its subtree, expansion and selection.
    ///
    /// - Parameters:
    ///   - id: The row.
    ///   - parent: Its new parent, or `nil` for the top level.
    ///   - index: Where it ends up among its siblings in source order, or `nil` for last.
    /// - Throws: ``ListError`` if an id is unknown, the index is out of range, the parent lies beneath the row, or
    ///   the parent has a child with the row's id. Nothing changes then.
    public func moveItem(_ id: ListID, to parent: ListID?, at index: Int? = nil) throws {
        try withDraft { try $0.move($0.require(id), to: $0.require(parent: parent), at: index) }
    }

    /// Moves a row to just before `anchor`. It throws as ``moveItem(_:to:at:)`` does.
    public func moveItem(_ id: ListID, before anchor: ListID) throws {
        try withDraft { try $0.move($0.require(id), .before, $0.require(anchor)) }
    }

    /// Moves a row to just after `anchor`. It throws as ``moveItem(_:to:at:)`` does.
    public func moveItem(_ id: ListID, after anchor: ListID) throws {
        try withDraft { try $0.move($0.require(id), .after, $0.require(anchor)) }
    }

    /// Moves rows as a drag does. Offsets count the visible children of `parent`, or of the level on screen.
    ///
    /// - Throws: ``ListError`` if the list is sorted, the parent is unknown or an offset is out of range.
    public func moveItems(fromOffsets offsets: some Sequence<Int>, toOffset destination: Int, in parent: ListID? = nil)
        throws
    {
        try withDraft { draft in
            let slot = try parent.map(draft.require) ?? draft.contents.navigation.level
            try draft.move(offsets: Array(offsets), to: destination, in: slot)
        }
    }
}
