extension ListEditing where Self: ~Copyable {
    /// Adds rows at the end. An id that is there already updates its row in place, and is reported.
    public func appendItems<Item: Identifiable & Sendable>(_ items: some Sequence<Item>) where Item.ID: Sendable {
        append(ItemBox.boxes(items))
    }

    /// Adds rows of any mix of types at the end.
    public func append<each Item: Identifiable & Sendable>(_ items: repeat each Item)
    where repeat (each Item).ID: Sendable {
        var boxes: [ItemBox] = []
        for item in repeat each items { boxes.append(AnyListItem(item: item).box) }
        append(boxes)
    }

    private func append(_ boxes: [ItemBox]) {
        withDraft { $0.add($0.arrange(boxes), under: .root, at: .last) }
    }

    /// Adds a hierarchy at the end. Children of a row that is there already join its children.
    public func appendItems(_ tree: ListTree) {
        withDraft { $0.add(tree, under: .root, at: .last) }
    }

    /// Adds rows after the children of `parent`, which becomes a parent if it was a leaf.
    ///
    /// - Throws: ``ListError`` if there is no such parent.
    public func appendItems<Item: Identifiable & Sendable>(_ items: some Sequence<Item>, to parent: ListID) throws
    where Item.ID: Sendable {
        let boxes = ItemBox.boxes(items)
        try withDraft { $0.add($0.arrange(boxes, isPlaced: true), under: try $0.require(parent), at: .last) }
    }

    /// Adds a hierarchy after the children of `parent`.
    ///
    /// - Throws: ``ListError`` if there is no such parent.
    public func appendItems(_ tree: ListTree, to parent: ListID) throws {
        try withDraft { $0.add(tree, under: try $0.require(parent), at: .last) }
    }

    /// Adds strings, or other values with no id, at the end. Equal values stay separate rows.
    ///
    /// The list numbers them from 0, so the first string is `ListID(String.self, 0)`.
    public func appendValues(_ values: some Sequence<some Sendable>) {
        withDraft { $0.add(ListTree(flat: $0.number(values)), under: .root, at: .last) }
    }

    /// Inserts top-level rows at an index in source order. An index out of range is cut to fit, and reported.
    ///
    /// In a sectioned list the rows join the ends of their sections, and the index places any new section.
    public func insertItems<Item: Identifiable & Sendable>(_ items: some Sequence<Item>, at index: Int)
    where Item.ID: Sendable {
        let boxes = ItemBox.boxes(items)
        withDraft { $0.insert(boxes, at: index) }
    }

    /// Inserts rows as the siblings just before `anchor`.
    ///
    /// - Throws: ``ListError`` if there is no such row.
    public func insertItems<Item: Identifiable & Sendable>(_ items: some Sequence<Item>, before anchor: ListID) throws
    where Item.ID: Sendable {
        try insert(ItemBox.boxes(items), at: Position.before, anchor)
    }

    /// Inserts rows as the siblings just after `anchor`.
    ///
    /// - Throws: ``ListError`` if there is no such row.
    public func insertItems<Item: Identifiable & Sendable>(_ items: some Sequence<Item>, after anchor: ListID) throws
    where Item.ID: Sendable {
        try insert(ItemBox.boxes(items), at: Position.after, anchor)
    }

    private func insert(_ boxes: [ItemBox], at side: (Slot) -> Position<Slot>, _ anchor: ListID) throws {
        try withDraft { draft in
            let slot = try draft.require(anchor)
            let parent = draft.forest.parent(of: slot)
            draft.add(draft.arrange(boxes, isPlaced: parent != .root), under: parent, at: side(slot))
        }
    }

    /// Replaces all the rows, and ends loading or an error. O(n).
    ///
    /// Rows whose ids come again keep their expansion, selection and focus. Loads in flight are cancelled. Pending
    /// updates and removals go on showing over the new rows, and pending inserts and moves are discarded.
    public func setItems<Item: Identifiable & Sendable>(_ items: some Sequence<Item>) where Item.ID: Sendable {
        let contents = snapshot.frame.contents
        if contents.settings.shape == nil, Item.self != AnyListItem.self, Item.self != ListRow.self {
            return setItems(ListTree(replacingRowsOf: contents, with: Array(items), traits: .identifiable))
        }
        let boxes = ItemBox.boxes(items)
        withDraft { $0.setItems($0.arrange(boxes)) }
    }

    /// Replaces all the rows with ones of mixed types, or with `[]`. O(n).
    public func setItems(_ items: [AnyListItem]) {
        withDraft { $0.setItems($0.arrange(items.map(\.box))) }
    }

    /// Replaces all the rows with a hierarchy. O(n).
    public func setItems(_ tree: ListTree) {
        withDraft { $0.setItems(tree) }
    }

    /// Replaces all the rows with values that have no id. A value that comes again keeps its row. O(n).
    public func setValues(_ values: some Sequence<some Hashable & Sendable>) {
        withDraft { $0.setValues(values) }
    }

    /// Replaces all beneath `parent`, and cancels its loads. O(size of the subtree).
    ///
    /// - Throws: ``ListError`` if there is no such parent.
    public func setChildren<Item: Identifiable & Sendable>(_ items: some Sequence<Item>, of parent: ListID) throws
    where Item.ID: Sendable {
        let boxes = ItemBox.boxes(items)
        try withDraft { $0.setChildren($0.arrange(boxes, isPlaced: true), of: try $0.require(parent)) }
    }

    /// Replaces all beneath `parent` with rows of mixed types, or with `[]`.
    ///
    /// - Throws: ``ListError`` if there is no such parent.
    public func setChildren(_ items: [AnyListItem], of parent: ListID) throws {
        try setChildren(items[...], of: parent)
    }

    /// Replaces all beneath `parent` with a hierarchy.
    ///
    /// - Throws: ``ListError`` if there is no such parent.
    public func setChildren(_ tree: ListTree, of parent: ListID) throws {
        try withDraft { $0.setChildren(tree, of: try $0.require(parent)) }
    }
}
