import ListKit

/// The ways from one page of a query to the others.
struct QueryLinks: Sendable {
    let parameters: ListParameters
    /// How many rows or groups the page has, not counting what lies within them.
    let count: Int
    /// Whether an action can find a row by its key alone, whatever lies above it.
    var findsEveryRow: Bool = false
    private let seal: CursorSeal
    private let total: Int?
    private let maximumOffset: Int
    private let next: QueryPlace?
    private let previous: QueryPlace?

    init(
        from loading: ListLoading, at span: PageSpan, of parameters: ListParameters, seal: CursorSeal,
        maximumOffset: Int
    ) {
        self.parameters = parameters
        self.seal = seal
        self.maximumOffset = maximumOffset
        total = span.total
        count = span.count
        next = loading.nextCursor.map { QueryPlace(key: $0.text, offset: span.rows?.upperBound) }
        previous = loading.previousCursor.map {
            QueryPlace(key: $0.text, direction: .backward, offset: span.rows?.lowerBound)
        }
    }

    /// The cursors of the neighbours. A page whose cursor carries the total is not counted again.
    func cursors(carryingTotal: Bool) -> ListScreen.Neighbours {
        func token(for place: QueryPlace?) -> String? {
            guard var place else { return nil }
            place.total = carryingTotal ? total : nil
            return seal.seal(place.bytes)
        }
        return ListScreen.Neighbours(next: token(for: next), previous: token(for: previous))
    }

    /// The links to the neighbours and to both ends.
    func links(to cursors: ListScreen.Neighbours) -> ListScreen.Neighbours {
        let pairs = parameters.pairs
        let start = (pairs + [FormPair("cursor", "")]).link
        return ListScreen.Neighbours(
            next: cursors.next.map { start + $0 }, previous: cursors.previous.map { start + $0 }, first: pairs.link,
            last: start + seal.seal(QueryPlace.end.bytes))
    }

    /// The link to a page by number, unless it lies too deep.
    func link(toPage page: Int) -> String? {
        let offset = try? parameters.offset(ofPage: page, total: total, maximum: maximumOffset)
        return offset == nil ? nil : parameters.link(page: page)
    }
}
