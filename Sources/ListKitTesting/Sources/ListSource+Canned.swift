import ListKit

extension ListSource {
    /// Pages through an array, and fails where it is told to. Its cursors are offsets.
    ///
    /// A query keeps the items whose titles contain it, whatever the case and the accents.
    ///
    /// - Parameters:
    ///   - items: The rows of all the pages.
    ///   - pageSize: How many rows make a page, unless a request says.
    ///   - failingPages: Page numbers, from 1. A page fails once for each time that it is listed, and then answers.
    ///   - error: What those pages throw.
    /// - Returns: The source. Services that share it share its failures.
    public static func canned<Item: Identifiable & Sendable>(
        _ items: some Sequence<Item>, pageSize: Int = .max, failingPages: [Int] = [],
        error: any Error = SimulatedError()
    ) -> ListSource where Item.ID: Sendable {
        let all = items.map(AnyListItem.init(item:))
        let failures = Locked(failingPages)
        return .pages { (request: PageRequest<Int>) in
            try Task.checkCancellation()
            let matches = ListMatcher.standardTest(for: request.query)
            let rows = request.query.isEmpty ? all : all.filter { matches($0.title) }
            let size = max(request.pageSize ?? pageSize, 1)
            let start = min(max(request.cursor ?? 0, 0), rows.count)
            let fails = failures.withLock { pages in
                pages.firstIndex(of: start / size + 1).map { pages.remove(at: $0) } != nil
            }
            if fails { throw error }
            let page = rows[start...].prefix(size)
            return ListPage(
                Array(page), next: page.endIndex < rows.count ? page.endIndex : nil,
                previous: start > 0 ? max(start - size, 0) : nil, totalCount: rows.count)
        }
    }
}
