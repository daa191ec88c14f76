extension ListService {
    /// Shows cached rows until the source answers, and marks the snapshot ``ListSnapshot/isStale``.
    ///
    /// It starts no load and cancels none, and the rows stay if the load fails. It changes nothing once the list has
    /// an answer to its query, or a cache for it. Rows that fail the query's filters or a feed's `where` are left out.
    ///
    /// - Returns: Whether any rows were taken.
    @discardableResult
    public func seed<Item: Identifiable & Sendable>(_ cached: some Sequence<Item>) -> Bool where Item.ID: Sendable {
        let boxes = ItemBox.boxes(cached)
        return commit { draft, state in state.seed(boxes, in: &draft) }
    }

    /// The same, unless the list is no longer asking for this query or these parameters. Use it for a cache that takes
    /// time to read.
    @discardableResult
    public func seed<Item: Identifiable & Sendable>(
        _ cached: some Sequence<Item>, for queryOrParameters: some Hashable & Sendable
    ) -> Bool where Item.ID: Sendable {
        let boxes = ItemBox.boxes(cached)
        return commit { draft, state in
            draft.contents.question(asking: queryOrParameters) == draft.contents.query && state.seed(boxes, in: &draft)
        }
    }

    /// Starts ``load(_:)`` and shows a cache for it, in one commit. Returns when the source has answered.
    ///
    /// The old query's rows go even if the cache is empty, and the list is then loading.
    public nonisolated(nonsending) func load<Item: Identifiable & Sendable>(
        _ queryOrParameters: some Hashable & Sendable, seed cached: some Sequence<Item>
    ) async where Item.ID: Sendable {
        let boxes = ItemBox.boxes(cached)
        await load(.refresh, of: .root) { loader, _, draft in
            loader.setQuery(draft.contents.question(asking: queryOrParameters), .atOnce, in: &draft)
            if !loader.seed(boxes, in: &draft) { loader.seedNothing(in: &draft) }
        }
    }
}

extension ServiceState {
    fileprivate mutating func seed(_ boxes: [ItemBox], in draft: inout ListDraft) -> Bool {
        readFeeds(into: &draft)
        return loader.seed(boxes, in: &draft)
    }
}
