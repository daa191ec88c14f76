/// How many rows an expansion loads, unless its caller says otherwise.
@usableFromInline let defaultNodeLimit: Int = 100_000

extension ListEditing where Self: ~Copyable {
    /// Opens a parent, whatever the size of its subtree in O(log n). A lazy parent starts to load.
    ///
    /// - Returns: `false` for a leaf, or for an unknown id, which is reported. So do the other edits of one row.
    @discardableResult
    public func expand(_ id: ListID) -> Bool {
        withRow(id) { $0.setFold(.open, of: $1) }
    }

    /// Closes a parent. What was open beneath it is remembered, and its loads go on.
    @discardableResult
    public func collapse(_ id: ListID) -> Bool {
        withRow(id) { $0.setFold(.closed, of: $1) }
    }

    /// Opens a closed parent, or closes an open one.
    @discardableResult
    public func toggle(_ id: ListID) -> Bool {
        withRow(id) { $0.setFold($0.fold(of: $1).opposite, of: $1) }
    }

    /// Opens every parent, or `id` and every parent beneath it, even in an accordion. O(size of the subtree).
    ///
    /// Lazy parents load breadth first, until `nodeLimit` rows (by default 100,000) have arrived; the parent that would
    /// be next then fails with ``ListError/Kind/nodeLimit``. ``ListService/settled()`` waits for them.
    public func expandAll(_ id: ListID? = nil, nodeLimit: Int = defaultNodeLimit) {
        open(id, levels: .max, nodeLimit: nodeLimit)
    }

    /// Closes every parent, or `id` and every parent beneath it. O(size of the subtree).
    public func collapseAll(_ id: ListID? = nil) {
        open(id, levels: 0, nodeLimit: 0)
    }

    /// Opens the parents on the first `depth` levels, and closes the rest. O(n).
    ///
    /// With 1, the top-level rows and their children show. Lazy parents load as in ``expandAll(_:nodeLimit:)``.
    public func expand(toDepth depth: Int, nodeLimit: Int = defaultNodeLimit) {
        open(nil, levels: max(depth, 0), nodeLimit: nodeLimit)
    }

    /// Opens the ancestors of a loaded row, and leaves a drill level that it is not in.
    ///
    /// - Returns: Whether the row is now visible. It is not if a search hides it.
    @discardableResult
    public func reveal(_ id: ListID) -> Bool {
        withRow(id) { $0.reveal($1) }
    }

    /// Unfolds or folds a row's own detail, which has nothing to do with its children.
    @discardableResult
    public func setShowsDetail(_ showsDetail: Bool, for id: ListID) -> Bool {
        withRow(id) { draft, slot in
            draft.setDetail(Fold(isOpen: showsDetail), of: slot)
            return true
        }
    }

    /// Unfolds a row's detail if it is folded, and folds it if not.
    @discardableResult
    public func toggleDetail(_ id: ListID) -> Bool {
        withRow(id) { draft, slot in
            draft.toggleDetail(of: slot)
            return true
        }
    }

    func withRow(_ id: ListID, _ edit: (inout ListDraft, Slot) -> Bool) -> Bool {
        withDraft { $0.with(id, edit) }
    }

    private func open(_ id: ListID?, levels: Int, nodeLimit: Int) {
        withDraft { draft in
            guard let top = id.map({ draft.resolve([$0]).first }) ?? .root else { return }
            draft.open(top, levels: levels, nodeLimit: nodeLimit)
        }
    }
}
