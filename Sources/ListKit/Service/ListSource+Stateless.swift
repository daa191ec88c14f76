extension ListSource {
    /// Asks for one page, with no service. For a stream, that is its first list.
    public func page(for request: PageRequest<ListCursor> = PageRequest()) async throws -> ListPage<ListCursor> {
        try await page(for: request, options: request.asker?.options ?? ListOptions())
    }

    private func page(for request: Request, options: ListOptions) async throws -> Page {
        try await Self.firstPage { try await QueryAnswerer(request, of: self, options: options).answer(update: $0) }
    }

    /// Asks for one page and gives it as a snapshot, for a backend that keeps no state between requests.
    ///
    /// The cursors and the total are in ``ListSnapshot/loading``. An error does not throw: it is the snapshot's
    /// state. Pages with no rows are followed, up to ``ListLoadPolicy/emptyPageLimit``. But for that and
    /// ``ListLoadPolicy/readLimit``, the policy applies only to services.
    public func snapshot(for request: PageRequest<ListCursor> = PageRequest(), options: ListOptions = ListOptions())
        async
        -> ListSnapshot
    {
        var request = request
        if request.question.terms?.timeZone == nil { request.question.terms?.readersZone = options.timeZone }
        var draft = ListDraft(ListContents(ListSettings(options, shape: shape, source: self)))
        var loading = ListLoading()
        do {
            let page = try await pageWithRows(for: request, options: options)
            loading.nextCursor = page.next
            loading.previousCursor = page.previous
            loading.totalCount = page.totalCount
            loading.facets = page.facets
            loading.hasMore = page.next != nil
            loading.hasPrevious = page.previous != nil
            draft.merge(draft.arrange(page.boxes, isPlaced: request.parent != nil), into: .root, .insert(at: nil))
        } catch {
            loading.hasLoaded = false
            loading.refresh = .failed(ListFailure(error))
        }
        draft.setLoading(loading, of: .root)
        var question = request.question
        question.terms = question.terms ?? draft.contents.query.terms
        draft.contents.query = question
        draft.contents.answeredQuery = question
        return ListSnapshot(Frame(draft.contents))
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
