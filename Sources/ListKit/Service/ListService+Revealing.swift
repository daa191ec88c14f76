extension ListService {
    /// How many pages of one parent are read in search of a row.
    private static var revealPageLimit: Int { 1_000 }

    /// Loads and opens the way to a row, given the ids from a top-level row down to it. A section's header may be
    /// left out.
    ///
    /// It reads up to 1,000 pages of each parent. Why a row was not found is in ``diagnostics``, or in the status of
    /// the parent that failed to load.
    ///
    /// - Returns: Whether the row was found and is now visible.
    @discardableResult
    public nonisolated(nonsending) func reveal(path: [ListID]) async -> Bool {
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
    public nonisolated(nonsending) func reveal(loading id: ListID) async throws -> Bool {
        guard snapshot[id] == nil, let path = try await source?.ancestry?(id) else { return reveal(id) }
        return await reveal(path: path)
    }

    /// Pages through the children of `parent` until one has this id: back to the first page, then on to the last.
    private nonisolated(nonsending) func find(_ id: ListID, under parent: ListID?) async -> ListID? {
        var lane = Lane.prepend
        var problem = ListError(
            .nodeLimit, "This row is not in the first \(Self.revealPageLimit) pages of its parent", ids: [id])
        for step in 0...Self.revealPageLimit {
            let frame = snapshot.frame
            guard !Task.isCancelled, let slot = frame.forest.slot(ofParent: parent ?? .root) else { return nil }
            if let child = frame.child(id, orInSectionOf: slot) { return frame.forest.rowID(of: child) }
            // The rows of a section come with the pages of the top level.
            let paged = frame.forest.flags(of: slot).contains(.section) ? .root : slot
            let loading = frame.contents.loads[paged]
            guard (loading.hasLoaded ? loading.append.failure ?? loading.prepend.failure : loading.failure) == nil
            else { return nil }
            if !loading.hasPrevious { lane = .append }
            // The first step always asks: rows that look complete may be from before a refresh, or in the midst of one.
            guard step == 0 || lane == .prepend || !loading.hasLoaded || loading.hasMore else {
                problem = ListError(.unknownID, "The source has no row with this id there", ids: [id])
                break
            }
            guard step < Self.revealPageLimit else { break }
            await load(lane, of: paged == .root ? .root : .row(frame.forest.rowID(of: paged))) {
                $0.load(lane, of: $1, in: &$2)
            }
        }
        withDraft { $0.report(problem) }
        await delivered()
        return nil
    }
}

extension Frame {
    /// The child of `parent` with this id, or the row with it in one of its sections.
    fileprivate func child(_ id: ListID, orInSectionOf parent: Slot) -> Slot? {
        if let child = forest.child(id, of: parent) { return child }
        guard parent == .root, contents.settings.shape?.addsHeaders == true else { return nil }
        let sections = contents.projection.source.children(of: .root).filter { forest.flags(of: $0).contains(.section) }
        return sections.lazy.compactMap { self.forest.child(id, of: $0) }.first
    }
}
