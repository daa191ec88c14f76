import ListKit

/// One pass through all the pages of a source and of its parents, breadth first.
struct SourceReading {
    typealias Fault = SourceChecker.Fault

    struct Row {
        let item: AnyListItem
        /// An index into `rows`.
        let parent: Int?
        let depth: Int
        /// Tells this row from the others in every reading.
        let name: Name
        let page: String
    }

    /// An id, after those of its ancestors if ids need to be unique only among siblings.
    typealias Name = [ListID]

    private static let depthLimit: Int = 100

    private let checker: SourceChecker
    /// An order other than the source's own. Only the top level is read in it.
    private let terms: Terms?
    private(set) var rows: [Row] = []
    private(set) var faults: [Fault] = []
    private(set) var largestPage: Int = 0
    /// How many rows each page was asked for, if the source is one of offsets.
    private(set) var offsetLimit: Int?
    /// Whether it reached the last page of every parent.
    private(set) var isWhole: Bool = true
    private var positions: [Name: Int] = [:]
    private var requestCount: Int = 0

    init(_ source: ListSource, by checker: SourceChecker, pageSize: Int? = nil, terms: Terms? = nil) async {
        self.checker = checker
        self.terms = terms
        await readChildren(of: nil, from: source, pageSize: pageSize)
        var next = 0
        while next < rows.count, terms == nil {
            if source.hasChildren?(rows[next].item) == true {
                await readChildren(of: next, from: source, pageSize: pageSize)
            }
            next += 1
        }
    }

    /// How a second reading of the same kind differs from this one.
    func differences(from other: SourceReading) -> [Fault] {
        guard other.faults.isEmpty else { return other.faults }
        let same = zip(rows, other.rows).prefix { $0.name == $1.name }.count
        guard same < max(rows.count, other.rows.count) else { return [] }
        let found = [rows, other.rows].map { same < $0.count ? "\($0[same].item.id)" : "missing" }
        let sentence = "Row \(same + 1) was \(found[0]) in one reading and \(found[1]) in the next."
        return [Fault(kind: .unstableOrder, description: sentence)]
    }

    /// The rows that only one of two readings found, where the other asked for pages of another size.
    func omissions(beside other: SourceReading) -> [Fault] {
        guard other.isWhole else { return [] }
        let missed =
            other.rows.filter { positions[$0.name] == nil } + rows.filter { other.positions[$0.name] == nil }
        guard let first = missed.first else { return [] }
        let sentence =
            "Whether \(counted(missed.count, "row")) can be reached depends on the page size, first \(first.item.id)."
        return [Fault(kind: .skippedID, description: sentence)]
    }

    private mutating func readChildren(of parent: Int?, from source: ListSource, pageSize: Int?) async {
        var request = PageRequest<ListCursor>(
            Question(text: checker.query, terms: terms), parent: parent.map { rows[$0].item })
        request.pageSize = pageSize
        var cursors: Set<ListCursor> = []
        var ids: Set<ListID> = []
        var emptyPages = 0
        while let page = await fetch(request, from: source) {
            let items = page.items
            for item in items { add(item, under: parent, page: request.summary) }
            ids.formUnion(items.map(\.id))
            largestPage = max(largestPage, items.count)
            offsetLimit = page.offsets?.count ?? offsetLimit
            emptyPages = items.isEmpty ? emptyPages + 1 : 0
            guard let next = page.next else {
                guard let total = page.totalCount, total > ids.count else { return }
                return note(
                    .skippedID, "The total is \(total), but the rows end after \(ids.count) (\(request.summary)).")
            }
            guard cursors.insert(next).inserted else {
                note(.cursorLoop, "The cursor \(next) is given a second time (\(request.summary)).")
                break
            }
            guard emptyPages < ListLoadPolicy().emptyPageLimit else {
                note(.cursorLoop, "\(emptyPages) pages in a row are empty (\(request.summary)).")
                break
            }
            request.cursor = next
        }
        isWhole = false
    }

    private mutating func fetch(_ request: PageRequest<ListCursor>, from source: ListSource) async
        -> ListPage<ListCursor>?
    {
        guard requestCount < max(checker.requestLimit, 1), !Task.isCancelled else { return nil }
        requestCount += 1
        switch await checker.ask(source, for: request) {
        case .success(let page): return page
        case .failure(let error): note(.failedRequest, "A request threw (\(request.summary)): \(ListFailure(error))")
        case nil: note(.failedRequest, "A request took more than \(checker.timeout) (\(request.summary)).")
        }
        return nil
    }

    private mutating func add(_ item: AnyListItem, under parent: Int?, page: String) {
        let name = (checker.identity == .path ? parent.map { rows[$0].name } ?? [] : []) + [item.id]
        let depth = parent.map { rows[$0].depth + 1 } ?? 0
        if let earlier = positions[name] {
            let isAncestor = sequence(first: parent) { [rows] in $0.map { rows[$0].parent } }.contains(earlier)
            let cause = isAncestor ? "is among its own descendants" : "comes twice"
            return note(isAncestor ? .cycle : .repeatedID, "\(item.id) \(cause) (\(rows[earlier].page); \(page)).")
        }
        guard checker.identity == .global || depth <= Self.depthLimit else {
            return note(.cycle, "\(item.id) is more than \(Self.depthLimit) levels deep (\(page)).")
        }
        positions[name] = rows.count
        rows.append(Row(item: item, parent: parent, depth: depth, name: name, page: page))
    }

    private mutating func note(_ kind: Fault.Kind, _ sentence: String) {
        faults.append(Fault(kind: kind, description: sentence))
    }
}
