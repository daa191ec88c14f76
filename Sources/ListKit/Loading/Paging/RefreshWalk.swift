/// A refresh on its way through the pages. It collects them until it has all that it wants.
struct RefreshWalk: Sendable {
    /// What it is to read, besides the pages up to the first that has rows.
    struct Plan: Sendable {
        /// Where it starts, if not at the first page.
        var origin: ListCursor?
        var pages: Int = 1
        /// How many pages it wants from before its origin.
        var pagesBehind: Int = 0
        /// How many rows it wants, as the pages that were loaded may have grown.
        var rows: Int = 0
        var reach: Reach?
    }

    /// The old rows that it reads on to, however many others have come above them.
    enum Reach: Sendable {
        /// Those that the reader is using.
        case rowsInUse
        /// All of a cache's, to which it then adds the newer ones.
        case cache
    }

    var plan: Plan = Plan()
    var isReload: Bool = false
    /// In the order of their rows.
    private(set) var answers: [Answer] = []
    var cursors: Cursors = Cursors()
    var emptyPages: Int = 0
    /// How many pages it has read beyond its plan, in search of the rows that the reader is using.
    private(set) var extraPages: Int = 0
    private var rowCount: Int = 0
    private var pagesBehind: Int = 0

    init(_ plan: Plan = Plan(), isReload: Bool = false) {
        self.plan = plan
        self.isReload = isReload
    }

    var hasItems: Bool { rowCount > 0 }

    /// The answer that it began with, which has the counts.
    var firstAnswer: Answer? { answers.isEmpty ? nil : answers[pagesBehind] }

    /// The page that its plan wants next.
    var nextKey: PageKey? {
        if pagesBehind < plan.pagesBehind, let key = cursors.key(for: .prepend) { return key }
        return isEnough(pages: answers.count - pagesBehind, rows: rowCount) ? nil : onwardKey
    }

    private var onwardKey: PageKey? { answers.last?.page.next.map { PageKey(cursor: $0) } }

    mutating func readExtraPage() -> PageKey? {
        extraPages += 1
        return onwardKey
    }

    /// Whether it is from the first page, and its plan wants no page after this one, though there is one.
    func mayEnd(with page: ListSource.Page) -> Bool {
        plan.origin == nil && page.next != nil && isEnough(pages: answers.count + 1, rows: rowCount + page.boxes.count)
    }

    private func isEnough(pages: Int, rows: Int) -> Bool { pages >= plan.pages && rows >= max(plan.rows, 1) }

    /// Returns what keeps it from reading on, if anything does.
    mutating func add(_ answer: Answer, drift: inout Drift, emptyPageLimit: Int) -> ListError? {
        var answer = answer
        let isBehind = answer.bookmark.key.direction == .backward
        let repeated = cursors.pass(&answer, at: isBehind ? .prepend : .append, drift: &drift)
        if isBehind {
            // A source need not say that rows follow a page which was read backward.
            answer.page.next = answer.page.next ?? plan.origin
            pagesBehind += 1
        }
        answers.insert(answer, at: isBehind ? 0 : answers.count)
        rowCount += answer.page.boxes.count
        emptyPages = answer.page.boxes.isEmpty ? emptyPages + 1 : 0
        if let repeated { return .repeated(repeated) }
        return emptyPages >= emptyPageLimit && nextKey != nil ? .emptyPages(emptyPages) : nil
    }
}
