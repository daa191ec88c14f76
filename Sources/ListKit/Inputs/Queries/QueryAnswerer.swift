/// Gets the page for one request from any source, and answers what that source has left of the question.
///
/// For a filter or a text it reads on from the request's cursor, and gives the rows that pass with the source's own
/// cursors. For an order it reads every page, and gives all the rows as one. Either way a list or an endpoint gets just
/// what a source that had answered would give, so nothing else has to know.
struct QueryAnswerer {
    private typealias Page = ListSource.Page
    private typealias Request = ListSource.Request

    /// Once it has found a row, it reads no more pages than this to fill its own.
    private static var fillingPageLimit: Int { 10 }

    private let source: ListSource
    private let request: Request
    private let options: ListOptions
    private let report: @Sendable (ListProgress) -> Void
    private var progress: ListProgress = ListProgress(rowsRead: 0, rowCount: nil)
    /// The other sources whose children have turned out to be of another type.
    private var foreignSources: Set<ObjectIdentifier> = []

    init(
        _ request: ListSource.Request, of source: ListSource, options: ListOptions,
        report: @escaping @Sendable (ListProgress) -> Void = { _ in }
    ) {
        // A source that hands its own request on to another has it answered there.
        request.reads?.note(.all)
        self.source = source
        self.request = request
        self.options = options
        self.report = report
    }

    /// Gives `nil` for a stream, whose lists go to `update`.
    func answer(update: @Sendable (ListSource.Page) -> Bool) async throws -> ListSource.Page? {
        let page = try await load(request) { list in
            let rest = remainder(of: request)
            return update(rest.isEmpty ? list : whole(list.boxes.filter { rest.passes($0) != false }, rest, like: list))
        }
        guard let page, !remainder(of: request).isEmpty else { return page }

        let giver = source.source(under: request.parent)
        if giver.declaredParts == nil, !giver.reads.isKnown(for: request.question) {
            _ = try await self.page(for: request, at: nil)
        }
        let rest = remainder(of: request)
        let isForeign = !page.boxes.isEmpty && !page.boxes.contains(where: rest.isAbout) && giver.reads !== source.reads
        guard !rest.isEmpty, !isForeign else { return page }

        var reader = self
        reader.progress.rowCount = page.totalCount
        return rest.order == nil ? try await reader.narrow(from: page, by: rest) : try await reader.sort(page, by: rest)
    }

    // MARK: Answering

    private mutating func narrow(from first: Page, by rest: Remainder) async throws -> Page {
        let size = request.pageSize ?? first.boxes.count
        var pages: [Page] = []
        var found = 0
        var walk = Walk(request.direction, from: request.cursor)
        var page = first
        while true {
            let cursor = try walk.cursor(after: page, emptyPageLimit: options.loading.emptyPageLimit)
            page.boxes = try await keep(page.boxes, by: rest)
            found += page.boxes.count
            pages.append(page)
            let hasEnough = found >= size || pages.count >= Self.fillingPageLimit || isAtLimit
            guard let cursor, found == 0 || !hasEnough else { break }
            page = try await readOn(request, at: cursor, request.direction)
        }
        if request.direction == .backward { pages.reverse() }
        var joined = Page(joining: pages)
        let isWhole = request.cursor == nil && joined.next == nil && joined.previous == nil
        joined.totalCount = isWhole ? joined.boxes.count : nil
        return joined
    }

    private mutating func sort(_ page: Page, by rest: Remainder) async throws -> Page {
        if page.next != nil, page.totalCount ?? 0 > options.loading.readLimit { throw limitError }
        let first = request.cursor == nil ? page : try await self.page(for: request, at: nil)
        var pages = [first]
        pages[0].boxes = try await keep(first.boxes, by: rest)
        // A source may start in the middle, as a chat does.
        for direction in [PageDirection.backward, .forward] {
            var walk = Walk(direction, from: nil)
            var last = first
            while let cursor = try walk.cursor(after: last, emptyPageLimit: options.loading.emptyPageLimit) {
                last = try await readOn(request, at: cursor, direction)
                pages.append(last)
                pages[pages.count - 1].boxes = try await keep(last.boxes, by: rest)
            }
        }
        let all = Page(joining: pages)
        // A row that has moved between two pages is as the later one has it.
        var seen: Set<ListID> = []
        let boxes =
            pages.count == 1 ? all.boxes : all.boxes.reversed().filter { seen.insert($0.id).inserted }.reversed()
        return whole(boxes, rest, like: all)
    }

    private func whole(_ boxes: [ItemBox], _ rest: Remainder, like page: Page) -> Page {
        var whole = Page(boxes: rest.sorted(boxes), next: nil, previous: nil, totalCount: boxes.count)
        whole.refused = page.refused
        return whole
    }

    /// The rows that pass, and the parents of any that do.
    private mutating func keep(_ boxes: [ItemBox], by rest: Remainder) async throws -> [ItemBox] {
        progress.rowsRead += boxes.count
        var kept: [ItemBox] = []
        for box in boxes {
            if rest.passes(box) != false {
                kept.append(box)
            } else if source.hasChildren != nil, try await hasMatch(beneath: AnyListItem(box)) {
                kept.append(box)
            }
        }
        return kept
    }

    private mutating func hasMatch(beneath top: AnyListItem) async throws -> Bool {
        var parents = [top]
        while let parent = parents.popLast() {
            let giver = source.source(under: parent)
            let isForeign = giver.queries.map { !$0.schema.describes(parent) } ?? false
            guard source.hasChildren?(parent) == true, !isForeign,
                !foreignSources.contains(ObjectIdentifier(giver.reads))
            else { continue }
            var children = request
            (children.parent, children.isInherited) = (parent, true)
            var walk = Walk(.forward, from: nil)
            var cursor: ListCursor?
            repeat {
                let page = try await readOn(children, at: cursor, .forward)
                let rest = remainder(of: children)
                progress.rowsRead += page.boxes.count
                progress.rowCount = nil
                if page.boxes.contains(where: { rest.passes($0) == true }) { return true }
                if giver.reads !== source.reads, !page.boxes.isEmpty, !page.boxes.contains(where: rest.isAbout) {
                    foreignSources.insert(ObjectIdentifier(giver.reads))
                    break
                }
                parents += page.items
                cursor = try walk.cursor(after: page, emptyPageLimit: options.loading.emptyPageLimit)
            } while cursor != nil
        }
        return false
    }

    private func remainder(of request: Request) -> Remainder {
        var answered = source.source(under: request.parent).answeredParts
        // A text that the top level's source has matched is not matched again beneath it.
        if request.isInherited, source.answeredParts.contains(.text) { answered.insert(.text) }
        return Remainder(
            of: request.question, beyond: answered, inheritedFrom: request.isInherited ? request.parent : nil,
            options: options)
    }

    // MARK: Reading

    private var isAtLimit: Bool { progress.rowsRead >= options.loading.readLimit }

    private var limitError: ListError {
        let limit = options.loading.readLimit
        return ListError(
            .readLimit, "The source does not answer this query, which needs more than the \(limit) rows allowed")
    }

    private func readOn(_ request: Request, at cursor: ListCursor?, _ direction: PageDirection) async throws -> Page {
        try Task.checkCancellation()
        guard !isAtLimit else { throw limitError }
        report(progress)
        return try await page(for: request, at: cursor, direction)
    }

    /// Of a stream, its first list.
    private func page(for request: Request, at cursor: ListCursor?, _ direction: PageDirection = .forward) async throws
        -> Page
    {
        var next = request
        (next.cursor, next.direction) = (cursor, direction)
        return try await ListSource.firstPage { try await load(next, update: $0) }
    }

    private func load(_ request: Request, update: @Sendable (Page) -> Bool) async throws -> Page? {
        let giver = source.source(under: request.parent)
        var request = request
        request.reads = giver.reads
        if let parts = giver.declaredParts, parts != .all { request.question = request.question.keeping(parts) }
        let page = try await source.load(request, update)
        if request.cursor == nil { giver.reads.noteFirstPage(of: request.question) }
        return page
    }
}

/// The way through one parent's pages, which ends even if the source does not.
private struct Walk {
    private let direction: PageDirection
    private var seen: Set<ListCursor?>
    private var emptyPages: Int = 0

    init(_ direction: PageDirection, from cursor: ListCursor?) {
        self.direction = direction
        seen = [cursor]
    }

    mutating func cursor(after page: ListSource.Page, emptyPageLimit: Int) throws(ListError) -> ListCursor? {
        guard let cursor = direction == .forward ? page.next : page.previous else { return nil }
        emptyPages = page.boxes.isEmpty ? emptyPages + 1 : 0
        guard emptyPages < max(emptyPageLimit, 1) else { throw .emptyPages(emptyPages) }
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
        guard let start = pages[0].offsets, let end = last.offsets, start.lowerBound < end.upperBound else { return }
        offsets = start.lowerBound..<end.upperBound
        thinnedFrom = (start.count, last.totalCount)
    }
}

extension ListSource {
    /// The page that `load` returns or, of a stream, the first list.
    static func firstPage(of load: (@Sendable (Page) -> Bool) async throws -> Page?) async throws -> Page {
        let first = Locked<Page?>(nil)
        let returned = try await load { page in
            first.withLock { $0 = page }
            return false
        }
        return first.withLock { $0 } ?? returned ?? Page([])
    }
}
