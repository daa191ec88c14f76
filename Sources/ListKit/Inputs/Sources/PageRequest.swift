/// Which way from its cursor a page lies.
public enum PageDirection: Hashable, Sendable {
    /// The first page, or the one after the rows so far.
    case forward
    /// The page before the rows so far.
    case backward
}

/// Which counts a request wants of a source with a schema.
package enum Counting: Sendable {
    case everything, total, nothing
    /// All the counts, although the page is one that a cursor leads to.
    case fromCursor
    /// All the counts, and no rows.
    case alone
}

/// What a source is asked for.
public struct PageRequest<Cursor: Hashable & Sendable>: Sendable {
    /// Where the page starts, as an earlier page gave it; `nil` for the first page.
    public var cursor: Cursor?
    /// What to search for; empty for everything. A source that reads it is taken to have matched it, and the rows that
    /// come back are not filtered again.
    public var query: String {
        get {
            asker?.reads.note([.text])
            return question.text
        }
        set { question.text = newValue }
    }
    /// The row whose children are wanted; `nil` for the top level.
    public var parent: AnyListItem?
    /// Which way from the cursor the page lies.
    public var direction: PageDirection
    /// How many rows the caller would like, if it said.
    public var pageSize: Int?

    package var question: Question
    /// For a source with a schema, how many rows to pass over.
    package var skip: Int = 0
    package var counting: Counting = .everything
    /// How far the feeds that the source follows had got when it was asked.
    var feedMarks: [FeedLog.Mark] = []

    /// If the question was asked of the top level and comes down to the children of `parent`, that row. Any others
    /// above it follow if there is a text, which they may have matched.
    package var ancestors: [AnyListItem] = []
    var asker: Asker?
    /// The group whose children are wanted. The question has then been narrowed to it.
    var group: ListGroup?
    /// Whether a tree in one table is to give the rows that match at any depth, and no others.
    package var isFlat: Bool = false

    /// A request; by default, for the first page of everything.
    public init(
        cursor: Cursor? = nil, query: String = "", parent: AnyListItem? = nil, direction: PageDirection = .forward,
        pageSize: Int? = nil
    ) {
        self.cursor = cursor
        self.question = Question(text: query)
        self.parent = parent
        self.direction = direction
        self.pageSize = pageSize
    }

    package init(
        _ question: Question, cursor: Cursor? = nil, parent: AnyListItem? = nil, direction: PageDirection = .forward
    ) {
        self.init(cursor: cursor, parent: parent, direction: direction)
        self.question = question
    }

    /// What the host gave to ``ListService/load(_:)``, if it is a `Value`: its own parameters, or a ``ListQuery``.
    ///
    /// A source that reads the query is taken to answer all of it, unless ``ListSource/answering(_:)`` says less.
    public func parameters<Value>(as type: Value.Type) -> Value? {
        let value = question.parameters(as: type)
        if value != nil, type is any AnyListQuery.Type { asker?.reads.note(.all) }
        return value
    }

    /// This request with a ``ListQuery`` or parameters, as ``ListService/load(_:)`` would give them.
    public func asking(_ queryOrParameters: some Hashable & Sendable) -> PageRequest {
        var request = self
        request.question = question.asking(queryOrParameters)
        return request
    }
}

/// What a source of offset or numbered pages is asked for.
public struct OffsetRequest: Sendable {
    /// How many rows to skip.
    public let offset: Int
    /// How many rows to return. Unless the source gives a total, fewer ends the list.
    public let limit: Int
    /// The same place as a page number, from 1.
    public var pageNumber: Int { offset / limit + 1 }
    /// What to search for; empty for everything.
    public var query: String { base.query }
    /// The row whose children are wanted; `nil` for the top level.
    public var parent: AnyListItem? { base.parent }
    let base: PageRequest<Int>

    /// What the host gave to ``ListService/load(_:)``, if it is a `Value`: its own parameters, or a ``ListQuery``.
    public func parameters<Value>(as type: Value.Type) -> Value? { base.parameters(as: type) }
}

/// What a source answers.
public struct ListPage<Cursor: Hashable & Sendable>: Sendable {
    var boxes: [ItemBox]
    /// Where the next page starts. Only `nil` ends the list: an empty page with a cursor does not.
    public var next: Cursor?
    /// Where the page before starts, if there are rows before this page.
    public var previous: Cursor?
    /// How many rows there are on all pages, if that is known.
    public var totalCount: Int?

    /// The offsets that were asked for, if the source is one of offsets.
    package var offsets: Range<Int>?
    /// If the list has kept only some rows of those offsets, the size of the source's pages and its total.
    var thinnedFrom: (pageSize: Int, totalCount: Int?)?
    package var figures: Figures = Figures()
    /// The rows that are here for the sake of one beneath them that matches the text.
    var waysToMatches: [ListID] = []
    /// The rows that the source gave, but that fail the condition which it follows a feed with.
    var refused: [ItemBox] = []

    /// A page of models.
    public init<Item: Identifiable & Sendable>(
        _ items: some Sequence<Item>, next: Cursor? = nil, previous: Cursor? = nil, totalCount: Int? = nil
    ) where Item.ID: Sendable {
        self.init(boxes: ItemBox.boxes(items), next: next, previous: previous, totalCount: totalCount)
    }

    /// A page of mixed types, or of `[]`.
    public init(_ items: [AnyListItem], next: Cursor? = nil, previous: Cursor? = nil, totalCount: Int? = nil) {
        self.init(boxes: items.map(\.box), next: next, previous: previous, totalCount: totalCount)
    }

    init(boxes: [ItemBox], next: Cursor?, previous: Cursor?, totalCount: Int?) {
        self.boxes = boxes
        self.next = next
        self.previous = previous
        self.totalCount = totalCount
    }

    /// The rows of the page.
    public var items: [AnyListItem] { boxes.map { AnyListItem($0) } }
}
