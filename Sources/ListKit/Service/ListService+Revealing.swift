extension ListService {
    /// How many pages of one parent are read in search of a row.
    private static var revealPageLimit: Int { 1_000 }

    /// Loads and opens the way to a row, given the ids from a top-level row down to it.
    ///
    /// It reads up to 1,000 pages of each parent. Why a row was not found is in ``diagnostics``, or in the status of
    /// the parent that failed to load.
    ///
    /// - Returns: Whether the row was found and is now visible.
    @discardableResult
    public func reveal(path: [ListID]) async -> Bool {
        var parent: ListID?
        for id in path {
            guard let child = await find(id, under: parent) else { return false }
            parent = child
        }
        let isVisible = parent.map(reveal) ?? false
        await delivered()
        return isVisible
    }

    /// Reveals a row that may not have loaded, asking a ``ListHierarchy`` for its ancestors.
    ///
    /// - Returns: Whether the row was found and is now visible.
    /// - Throws: What the hierarchy throws, or ``ListError`` if its parents form a cycle or have no end.
    @discardableResult
    public func reveal(loading id: ListID) async throws -> Bool {
        guard snapshot[id] == nil, let path = try await source?.ancestry?(id) else { return reveal(id) }
        return await reveal(path: path)
    }

    /// Pages through the children of `parent` until one has this id: back to the first page, then on to the last.
    private func find(_ id: ListID, under parent: ListID?) async -> ListID? {
        var lane = LoadMachine.Lane.prepend
        var problem = ListError(
            .nodeLimit, "This row is not in the first \(Self.revealPageLimit) pages of its parent", ids: [id])
        for step in 0...Self.revealPageLimit {
            let frame = snapshot.frame
            guard !Task.isCancelled, let slot = parent.map(frame.forest.slot(of:)) ?? .root else { return nil }
            if let child = frame.forest.child(id, of: slot) { return frame.forest.rowID(of: child) }
            let loading = frame.contents.loads[slot]
            guard loading.failure == nil else { return nil }
            if !loading.hasPrevious { lane = .append }
            // The first step always asks: rows that look complete may be from before a refresh, or in the midst of one.
            guard step == 0 || lane == .prepend || !loading.hasLoaded || loading.hasMore else {
                problem = ListError(.unknownID, "The source has no row with this id there", ids: [id])
                break
            }
            guard step < Self.revealPageLimit else { break }
            await load(lane, of: parent.map(Target.row) ?? .root) { $0.load(lane, of: $1, in: &$2) }
        }
        withDraft { $0.report(problem) }
        await delivered()
        return nil
    }
}
