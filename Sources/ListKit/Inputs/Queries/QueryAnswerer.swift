/// Gets the page for one request from any source, and answers what that source has left of the question.
///
/// For a filter or a text it reads on from the request's cursor, and gives the rows that pass with the source's own
/// cursors. For an order or for groups it reads every page, and gives one. Either way a list or an endpoint gets just
/// what a source that had answered would give, so nothing else has to know.
struct QueryAnswerer {
    private typealias Page = ListSource.Page

    /// Once it has found a row, it reads no more pages than this to fill its own.
    private static var fillingPageLimit: Int { 10 }

    private var inquiry: Inquiry
    private let report: @Sendable (ListProgress) -> Void
    private var progress: ListProgress = ListProgress(rowsRead: 0, totalCount: nil)
    /// The types of the parents whose children have turned out to be of another.
    private var parentsOfOtherTypes: Set<ObjectIdentifier> = []

    init(
        _ request: ListSource.Request, of source: ListSource, options: ListOptions,
        report: @escaping @Sendable (ListProgress) -> Void = { _ in }
    ) {
        // A source that hands its own request on to another has it answered there.
        request.asker?.reads.note(.all)
        inquiry = Inquiry(request.resolvingGroups, of: source, options: options)
        self.report = report
    }

    private var request: ListSource.Request { inquiry.request }
    private var policy: ListLoadPolicy { inquiry.options.loading }

    /// Gives `nil` for a stream, whose lists go to `update`.
    func answer(update: @Sendable (ListSource.Page) -> Bool) async throws -> ListSource.Page? {
        guard let terms = request.question.terms, !terms.groups.isEmpty else { return try await rows(update: update) }
        if let fault = terms.groupFault { throw fault }
        if inquiry.source.queries?.hasTotals == true { return try await inquiry.load(update: update) }

        @Sendable func groups(of rows: Page) throws -> Page {
            let (groups, totals) = SortedGroups.of(rows.boxes, under: terms)
            var page = try groups.page(for: request, size: request.pageSize ?? .max)
            page.figures = Figures(facets: rows.figures.facets, totals: totals)
            return page
        }
        var reader = self
        reader.inquiry = inquiry.changing { all in
            all.question.terms?.groups = []
            (all.cursor, all.direction, all.skip, all.pageSize) = (nil, .forward, 0, nil)
            if all.counting == .alone { all.counting = .everything }
        }
        reader.inquiry.readsAll = true
        return try await reader.rows { (try? groups(of: $0)).map(update) ?? false }.map(groups)
    }

    private func rows(update: @Sendable (Page) -> Bool) async throws -> Page? {
        if request.cursor != nil, let page = try await pageOfOtherType() { return page }
        let given = try await inquiry.load { list in
            let rest = inquiry.remainder
            return update(rest.isEmpty ? list : whole(list.boxes.filter { rest.passes($0) != false }, rest, like: list))
        }
        guard var page = given else { return nil }
        let mayLackItsRows = request.cursor == nil && (page.boxes.isEmpty || inquiry.isOfOtherType(page))
        if mayLackItsRows, let page = try await pageOfOtherType() { return page }
        if !inquiry.isKnown, !inquiry.remainder.isEmpty { _ = try await inquiry.page(at: nil) }
        let rest = inquiry.remainder
        guard !rest.isEmpty, !inquiry.isOfOtherType(page) else { return page }

        var reader = self
        if request.pageSize != nil, page.next != nil || request.cursor != nil {
            // A client that wants one row must not have the source read one at a time.
            reader.inquiry = inquiry.changing { $0.pageSize = nil }
            page = try await reader.inquiry.page(at: request.cursor, request.direction)
        }
        reader.progress.totalCount = page.totalCount
        guard rest.order == nil else { return try await reader.sort(page, by: rest) }
        return try await reader.narrow(from: page, by: rest, size: request.pageSize ?? page.boxes.count)
    }

    // MARK: Answering

    /// The page without the text, if its source would otherwise search children of another type by their parent's.
    private func pageOfOtherType() async throws -> Page? {
        guard inquiry.maySearchOtherType else { return nil }
        let unsearched = inquiry.changing { $0.question.text = "" }
        let first = try await unsearched.page(at: nil)
        guard inquiry.isOfOtherType(first) else { return nil }
        return request.cursor == nil ? first : try await unsearched.page(at: request.cursor, request.direction)
    }

    private mutating func narrow(from first: Page, by rest: Remainder, size: Int) async throws -> Page {
        var pages: [Page] = []
        var found = 0
        var walk = Walk(request.direction, from: request.cursor, policy: policy)
        var page = first
        while true {
            let cursor = try walk.cursor(after: page)
            page = try await keep(page, by: rest)
            found += page.boxes.count
            pages.append(page)
            let hasEnough = found >= size || pages.count >= Self.fillingPageLimit || isAtLimit
            guard let cursor, found == 0 || !hasEnough else { break }
            page = try await readOn(inquiry, at: cursor, request.direction)
        }
        if request.direction == .backward { pages.reverse() }
        var joined = Page(joining: pages)
        let isWhole = request.cursor == nil && joined.next == nil && joined.previous == nil
        joined.totalCount = isWhole ? joined.boxes.count : nil
        return joined
    }

    private mutating func sort(_ page: Page, by rest: Remainder) async throws -> Page {
        if page.next != nil, page.totalCount ?? 0 > policy.readLimit { throw limitFailure }
        let first = request.cursor == nil ? page : try await inquiry.page(at: nil)
        var pages = [try await keep(first, by: rest)]
        // A source may start in the middle, as a chat does.
        for direction in [PageDirection.backward, .forward] {
            var walk = Walk(direction, from: nil, policy: policy)
            var last = first
            while let cursor = try walk.cursor(after: last) {
                last = try await readOn(inquiry, at: cursor, direction)
                pages.append(try await keep(last, by: rest))
            }
        }
        var all = Page(joining: pages)
        if inquiry.source.queries != nil { all.figures = first.figures }
        guard pages.count > 1 else { return whole(all.boxes, rest, like: all) }
        // A row that has moved between two pages is as the later one has it.
        var seen: Set<ListID> = []
        return whole(all.boxes.reversed().filter { seen.insert($0.id).inserted }.reversed(), rest, like: all)
    }

    private func whole(_ boxes: [ItemBox], _ rest: Remainder, like page: Page) -> Page {
        var whole = Page(boxes: rest.sorted(boxes), next: nil, previous: nil, totalCount: boxes.count)
        (whole.refused, whole.waysToMatches, whole.figures) = (page.refused, page.waysToMatches, page.figures)
        return whole
    }

    /// The rows that pass, and the parents of any that do.
    private mutating func keep(_ page: Page, by rest: Remainder) async throws -> Page {
        progress.rowsRead += page.boxes.count
        var kept = page
        (kept.boxes, kept.figures.totals) = ([], nil)
        for box in page.boxes {
            if rest.passes(box) != false {
                kept.boxes.append(box)
            } else if inquiry.source.hasChildren != nil, try await mayHaveMatch(beneath: AnyListItem(box)) {
                kept.boxes.append(box)
                if rest.hasText { kept.waysToMatches.append(box.id) }
            }
        }
        return kept
    }

    private mutating func mayHaveMatch(beneath top: AnyListItem) async throws -> Bool {
        var parents = [(row: top, level: inquiry)]
        while let (parent, level) = parents.popLast() {
            let type = ObjectIdentifier(parent.id.type)
            guard inquiry.source.hasChildren?(parent) == true, !parentsOfOtherTypes.contains(type) else { continue }
            let children = level.beneath(parent)
            guard !children.isKnownToBeOfOtherType else { continue }
            var walk = Walk(.forward, from: nil, policy: policy)
            var cursor: ListCursor?
            repeat {
                let page: Page
                do {
                    page = try await readOn(children, at: cursor, .forward)
                } catch  where !isAtLimit && !Task.isCancelled && !children.isOfOtherSource {
                    // One folder that cannot be read must not fail the list. It stays, and says why when it is opened.
                    return true
                }
                progress.rowsRead += page.boxes.count
                progress.totalCount = nil
                guard !children.isOfOtherType(page) else {
                    parentsOfOtherTypes.insert(type)
                    break
                }
                let rest = children.remainder
                if page.boxes.contains(where: { rest.passes($0) == true }) { return true }
                parents += page.items.map { ($0, children) }
                cursor = try walk.cursor(after: page)
            } while cursor != nil
        }
        return false
    }

    // MARK: Reading

    private var isAtLimit: Bool { progress.rowsRead >= policy.readLimit }

    private var limitFailure: ListFailure {
        let cause = "This query needs more than the \(policy.readLimit) rows that a list reads"
        let error = ListError(.readLimit, cause + ". If its source does answer it, say so with `answering(_:)`")
        return ListFailure(error, publicMessage: cause + ".")
    }

    private func readOn(_ inquiry: Inquiry, at cursor: ListCursor?, _ direction: PageDirection) async throws -> Page {
        try Task.checkCancellation()
        guard !isAtLimit else { throw limitFailure }
        report(progress)
        return try await inquiry.page(at: cursor, direction)
    }
}

/// The way through one parent's pages, which ends even if the source does not.
private struct Walk {
    private let direction: PageDirection
    private let emptyPageLimit: Int
    private var seen: Set<ListCursor?>
    private var emptyPages: Int = 0

    init(_ direction: PageDirection, from cursor: ListCursor?, policy: ListLoadPolicy) {
        emptyPageLimit = max(policy.emptyPageLimit, 1)
        self.direction = direction
        seen = [cursor]
    }

    mutating func cursor(after page: ListSource.Page) throws(ListError) -> ListCursor? {
        guard let cursor = direction == .forward ? page.next : page.previous else { return nil }
        emptyPages = page.boxes.isEmpty ? emptyPages + 1 : 0
        guard emptyPages < emptyPageLimit else { throw .emptyPages(emptyPages) }
        guard seen.insert(cursor).inserted else { throw .repeated(cursor) }
        return cursor
    }
}

extension ListPage<ListCursor> {
    /// Neighbouring pages, in order, as one.
    fileprivate init(joining pages: [Self]) {
        let last = pages[pages.count - 1]
        self.init(boxes: pages.flatMap(\.boxes), next: last.next, previous: pages[0].previous, totalCount: nil)
        refused = pages.flatMap(\.refused)
        waysToMatches = pages.flatMap(\.waysToMatches)
        guard let start = pages[0].offsets, let end = last.offsets, start.lowerBound < end.upperBound else { return }
        offsets = start.lowerBound..<end.upperBound
        thinnedFrom = (start.count, last.totalCount)
    }
}
