/// One of a parent's three kinds of load.
enum Lane: CaseIterable, Sendable {
    case refresh, append, prepend

    var direction: PageDirection { self == .prepend ? .backward : .forward }

    /// The other end of the rows.
    var opposite: Lane { self == .prepend ? .append : .prepend }
}

/// What it takes to ask for one page.
struct PageKey: Hashable, Sendable {
    var cursor: ListCursor?
    var direction: PageDirection = .forward
}

/// A page that one end of a parent's rows may load.
struct Neighbour: Sendable {
    let key: PageKey
    /// How it was when its rows were dropped, if it has been loaded before.
    var dropped: Bookmark?
}

/// How many rows the list has seen leave and join a parent's pages. Each one shifts the offsets of the rows after it.
struct Drift: Equatable, Sendable {
    var removed: Int = 0
    var inserted: Int = 0
}

/// What it takes to ask for a page again after its rows were dropped.
struct Bookmark: Sendable {
    let key: PageKey
    /// The cursor that it gave for going on in its key's direction.
    let onward: ListCursor?
    /// The offsets that the page covered, if its source has offsets, and the parent's drift when it was asked for.
    let offsets: Range<Int>?
    let drift: Drift
}

/// A page that has arrived.
struct Answer: Sendable {
    var page: ListSource.Page
    let bookmark: Bookmark
    /// The loader's time when it was asked for. Edits from this time on are newer than it.
    let askedAt: Int
    /// The time when it came, if edits were pending that may have added or removed rows on the server.
    var doubtfulAt: Int?
    /// Whether it was read again only to check its offsets, so that the reader has yet to get their page.
    var isOverlap: Bool = false
    /// Whether it has got further through offsets that were read before, and so is not empty if it adds no row.
    var catchesUp: Bool = false
    /// Whether it covers offsets that were read before, so that its new rows belong among the loaded ones.
    var isReread: Bool = false
    /// How many rows come before it, from the first that is loaded, if its source has offsets.
    var index: Int?
    /// Whether it was asked for as rows may be missing between loaded ones.
    var fillsGap: Bool = false
}

extension [Answer] {
    /// When the oldest was asked for.
    var askedAt: Int { lazy.map(\.askedAt).min() ?? 0 }
}

extension Answer {
    init(cached boxes: [ItemBox]) {
        let bookmark = Bookmark(key: PageKey(), onward: nil, offsets: nil, drift: Drift())
        self.init(
            page: ListSource.Page(boxes: boxes, next: nil, previous: nil, totalCount: nil), bookmark: bookmark,
            askedAt: 0)
    }

    /// The pages from the first on as one, which ends at the row `last` if that is given.
    init(newer answers: [Answer], through last: ListID?) {
        self.init(joining: answers)
        // Rows that come meanwhile push those that were read into later pages, where they have their right place.
        if page.offsets != nil { page.boxes = page.boxes.withoutRepeats }
        if let last { page.boxes.removeLast(page.boxes.reversed().prefix { $0.id != last }.count) }
    }

    /// Pages that were read one after another, as one.
    init(joining answers: [Answer]) {
        let first = answers[0]
        let inOrder = first.bookmark.key.direction == .forward ? answers : answers.reversed()
        var page = first.page
        page.boxes = inOrder.flatMap(\.page.boxes)
        let bookmark = Bookmark(
            key: first.bookmark.key, onward: answers.last?.bookmark.onward, offsets: nil, drift: first.bookmark.drift)
        self.init(page: page, bookmark: bookmark, askedAt: first.askedAt, isReread: true)
    }
}

/// The pages that a refresh has read, ready to replace a parent's rows.
struct Replacement: Sendable {
    var answers: [Answer]
    /// What they answer.
    let question: Question
    let isNewQuery: Bool
    /// The parent had loaded nothing, so any rows that it has are the host's own.
    let isFirstLoad: Bool
    let isReload: Bool
    /// Whether they were read to add newer rows to a cache.
    let joinsCache: Bool
    /// Why they end short of the rows that the reader was using, if they do.
    var gap: ListError?
}
