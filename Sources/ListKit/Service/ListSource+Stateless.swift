extension ListSource {
    /// Asks for one page, with no service. For a stream, that is its first list.
    public func page(for request: PageRequest<ListCursor> = PageRequest()) async throws -> ListPage<ListCursor> {
        try await page(for: request, options: request.asker?.options ?? ListOptions())
    }

    package func page(for request: PageRequest<ListCursor>, options: ListOptions) async throws -> ListPage<ListCursor> {
        try await Self.firstPage { try await QueryAnswerer(request, of: self, options: options).answer(update: $0) }
    }

    /// Asks for one page and gives it as a snapshot, for a backend that keeps no state between requests.
    ///
    /// The cursors and the total are in ``ListSnapshot/loading``. An error does not throw: it is the snapshot's
    /// state. Pages with no rows are followed, up to ``ListLoadPolicy/emptyPageLimit``. But for that and
    /// ``ListLoadPolicy/readLimit``, the policy applies only to services.
    public func snapshot(for request: PageRequest<ListCursor> = PageRequest(), options: ListOptions = ListOptions())
        async -> ListSnapshot
    {
        await snapshot(for: request, options: options, opening: nil)
    }

    /// The same, with some parents open: those that have one of `keys`, and those on the ways to a text's matches. A lazy
    /// one has its first page. `figures` are for a caller that has had the rows counted already.
    package func snapshot(
        for request: PageRequest<ListCursor>, options: ListOptions, opening keys: Set<String>?, figures: Figures? = nil,
        childPageSize: Int? = nil
    ) async -> ListSnapshot {
        var request = request
        if request.question.terms?.timeZone == nil { request.question.terms?.readersZone = options.timeZone }
        var draft = ListDraft(ListContents(ListSettings(options, shape: shape, source: self)))
        var question = request.question
        question.terms = question.terms ?? draft.contents.query.terms
        (draft.contents.query, draft.contents.answeredQuery) = (question, question)

        var line = [(parent: Slot.root, request: request)][...]
        while let (parent, request) = line.popFirst() {
            let ways = await land(request, under: parent, in: &draft)
            guard let keys, !keys.isEmpty || !ways.isEmpty else { continue }
            let contents = draft.contents
            for slot in contents.projection.source.walk(beneath: parent, visibleOnly: false).map(\.slot) {
                let flags = draft.forest.flags(of: slot)
                guard flags.contains(.parent),
                    ways.contains(contents.items[slot].id) || keys.contains(contents.key(of: slot))
                else { continue }
                guard flags.contains(.lazy) else {
                    draft.setFoldAlone(.open, of: slot)
                    continue
                }
                var children = PageRequest<ListCursor>(request.question, parent: draft.contents.items[slot])
                children.ancestors = [draft.contents.items[slot]] + request.ancestors
                (children.pageSize, children.counting) = (childPageSize, .nothing)
                line.append((slot, children))
            }
        }
        if let figures {
            var loading = draft.contents.loads[.root]
            loading.figures = figures
            draft.setLoading(loading, of: .root)
        }
        return ListSnapshot(Frame(draft.contents))
    }

    /// Returns the ways to matches among the rows.
    private func land(_ request: Request, under parent: Slot, in draft: inout ListDraft) async -> Set<ListID> {
        guard draft.forest.count < Self.openedRowLimit else { return [] }
        var loading = ListLoading()
        var ways: Set<ListID> = []
        do {
            let page = try await pageWithRows(for: request, options: draft.options)
            if let looped = draft.contents.ancestor(of: draft.forest.rowID(of: parent), among: page.boxes) {
                throw ListError.ownAncestor(looped)
            }
            (loading.nextCursor, loading.hasMore) = (page.next, page.next != nil)
            (loading.previousCursor, loading.hasPrevious) = (page.previous, page.previous != nil)
            (loading.totalCount, loading.figures) = (page.totalCount, page.figures)
            draft.merge(draft.arrange(page.boxes, isPlaced: request.parent != nil), into: parent, .insert(at: nil))
            ways = Set(page.waysToMatches)
        } catch {
            loading.hasLoaded = false
            loading.refresh = .failed(ListFailure(error))
        }
        draft.setLoading(loading, of: parent)
        if parent != .root { draft.setFoldAlone(.open, of: parent) }
        return ways
    }

    /// The row of a request that has a key, if it is a lazy parent. It reads pages until it is found.
    package func lazyRow(withKey key: String, for request: PageRequest<ListCursor>, options: ListOptions) async throws
        -> ListRow?
    {
        var request = request
        request.counting = .nothing
        var count = 0
        repeat {
            let page = await snapshot(for: request, options: options)
            if let failure = page.listState.error { throw failure }
            if let row = page[key: key] { return row.loading.hasLoaded ? nil : row }
            count += max(page.itemCount, 1)
            request.cursor = page.loading.nextCursor
        } while request.cursor != nil && count < options.loading.readLimit
        return nil
    }

    private func pageWithRows(for request: Request, options: ListOptions) async throws -> Page {
        let limit = options.loading.emptyPageLimit
        var request = request
        var seen: Set<ListCursor?> = [request.cursor]
        while true {
            let page = try await page(for: request, options: options)
            guard page.boxes.isEmpty, let onward = request.direction == .forward ? page.next : page.previous
            else {
                return page
            }
            guard seen.count < limit else { throw ListError.emptyPages(limit) }
            guard seen.insert(onward).inserted else { throw ListError.repeated(onward) }
            request.cursor = onward
        }
    }
}
