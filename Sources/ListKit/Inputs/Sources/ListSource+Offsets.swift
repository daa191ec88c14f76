extension ListSource {
    /// Pages that are asked for by offset or by page number. One with fewer than `pageSize` rows is the last.
    ///
    /// The offsets follow the list's own edits, so a page may be asked for again. So is one that is over ten seconds
    /// old, in case someone else has deleted a row. A delete within that time makes the next page skip one; prefer
    /// cursors, or ``countedOffsets(pageSize:_:)``.
    public static func offsets<Item: Identifiable & Sendable>(
        pageSize: Int, _ load: @escaping @Sendable (OffsetRequest) async throws -> [Item]
    ) -> ListSource where Item.ID: Sendable {
        offsetPages(pageSize: pageSize) { (try await load($0), nil) }
    }

    /// Pages that are asked for by offset or by page number, from a source that also says how many rows it has in all.
    ///
    /// Only the total ends the list, so there is no empty last page. When it falls, the list steps back by as many
    /// rows, so that other people's deletes skip none. If it gives fewer rows than it is asked for, and than its total
    /// says, it is asked for each page in parts.
    public static func countedOffsets<Item: Identifiable & Sendable>(
        pageSize: Int, _ load: @escaping @Sendable (OffsetRequest) async throws -> (items: [Item], totalCount: Int)
    ) -> ListSource where Item.ID: Sendable {
        let cap = PageCap()
        return offsetPages(pageSize: pageSize) { request in
            let page = try await cap.read(request, by: load)
            return (page.items, max(page.totalCount, 0))
        }
    }

    private static func offsetPages<Item: Identifiable & Sendable>(
        pageSize: Int, _ load: @escaping @Sendable (OffsetRequest) async throws -> ([Item], Int?)
    ) -> ListSource where Item.ID: Sendable {
        var source = pages { (request: PageRequest<Int>) in
            let offset = request.cursor ?? 0
            let limit = max(request.pageSize ?? pageSize, 1)
            guard offset >= 0, offset <= Int.max - limit else { throw ListError.invalidCursor }
            let (items, total) = try await load(OffsetRequest(offset: offset, limit: limit, base: request))
            let hasMore = total.map { offset + limit < $0 } ?? (items.count >= limit)
            var page = ListPage(
                items, next: hasMore ? offset + limit : nil, previous: offset == 0 ? nil : max(offset - limit, 0),
                totalCount: total)
            // A limit that stands for “all” has no later page to shift, and would overflow the sums.
            if limit <= Int32.max { page.offsets = offset..<offset + limit }
            return page
        }
        if pageSize <= Int32.max { source.seekablePageSize = max(pageSize, 1) }
        return source
    }
}

/// Reads whole pages from a source with a total that gives fewer rows at a time than it is asked for.
private final class PageCap: Sendable {
    private static var emptyPartLimit: Int { 20 }
    private static var failure: ListError { .emptyPages(emptyPartLimit) }

    /// The most rows that it has given at once, from when asking for fewer has been seen to find more.
    private let cap: Locked<Int?> = Locked(nil)

    func read<Item>(_ request: OffsetRequest, by load: (OffsetRequest) async throws -> (items: [Item], totalCount: Int))
        async throws -> (items: [Item], totalCount: Int)
    {
        if let cap = cap.withLock({ $0 }), cap < request.limit {
            guard let whole = try await read(request, upTo: cap, by: load) else { throw Self.failure }
            return whole
        }
        let page = try await load(request)
        let expected = min(request.limit, max(page.totalCount, 0) - request.offset)
        guard !page.items.isEmpty, page.items.count < request.limit, page.items.count != expected else { return page }
        let whole = try await read(request, upTo: page.items.count, by: load)
        // With no later page to tell, rows that it counts and never gives would be lost in silence.
        if whole == nil, page.totalCount <= request.offset + request.limit { throw Self.failure }
        // If the parts have no more, the source leaves some rows out of its pages, or its total is out of date.
        guard let whole, whole.items.count > page.items.count else { return page }
        cap.withLock { $0 = page.items.count }
        return whole
    }

    /// Each part divides the page, so that it has a page number of its own. Returns `nil` after too many empty ones.
    private func read<Item>(
        _ request: OffsetRequest, upTo cap: Int,
        by load: (OffsetRequest) async throws -> (items: [Item], totalCount: Int)
    ) async throws -> (items: [Item], totalCount: Int)? {
        let size = (1...cap).last(where: request.limit.isMultiple(of:)) ?? 1
        var whole: (items: [Item], totalCount: Int) = ([], .max)
        var emptyParts = 0
        for offset in stride(from: request.offset, to: request.offset + request.limit, by: size) {
            guard offset < whole.totalCount else { break }
            try Task.checkCancellation()
            let part = try await load(OffsetRequest(offset: offset, limit: size, base: request.base))
            whole.items += part.items
            whole.totalCount = part.totalCount
            emptyParts = part.items.isEmpty ? emptyParts + 1 : 0
            if emptyParts == Self.emptyPartLimit { return nil }
        }
        return whole
    }
}
