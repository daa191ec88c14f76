/// One question, put to whichever source gives the rows under one parent.
struct Inquiry: Sendable {
    private(set) var request: ListSource.Request
    let source: ListSource
    let options: ListOptions
    /// The source of these rows, which for children may not be `source`.
    private let giver: ListSource
    private let reads: QueryReads
    /// Whether every row is wanted, on one page.
    var readsAll: Bool = false

    init(_ request: ListSource.Request, of source: ListSource, options: ListOptions) {
        self.request = request
        self.source = source
        self.options = options
        giver = source.source(under: request.parent)
        reads = giver.habits.reads(of: request.question)
    }

    private var answered: Set<ListQueryPart> { giver.declaredParts ?? reads.parts }

    /// Whether the source has said or shown what it answers.
    var isKnown: Bool { giver.declaredParts != nil || reads.isKnown }

    /// Whether the rows are children from another source than the top level's.
    var isOfOtherSource: Bool { !request.ancestors.isEmpty && giver.habits !== source.habits }

    /// Whether that source's schema says that they are of another type than their parent.
    var isKnownToBeOfOtherType: Bool { giver.queries.map { request.parent.map($0.schema.describes) == false } ?? false }

    /// Whether another source, whose type of rows is not known, is searching by their parent's text.
    var maySearchOtherType: Bool {
        isOfOtherSource && giver.queries == nil && answered.contains(.text) && !request.question.text.isEmpty
    }

    /// What the source leaves to the list, going by what it has read so far.
    var remainder: Remainder {
        var answered = answered
        // A text that the top level's source has matched is not matched again beneath it.
        if isOfOtherSource, source.answeredParts(of: request.question).contains(.text) { answered.insert(.text) }
        return Remainder(
            of: request.question, beyond: answered, beneath: request.ancestors, options: options, readsAll: readsAll)
    }

    /// Whether a page shows that another source gives children that the question is not about.
    func isOfOtherType(_ page: ListSource.Page) -> Bool {
        isOfOtherSource && !page.boxes.isEmpty && !page.boxes.contains(where: remainder.isAbout)
    }

    func changing(_ change: (inout ListSource.Request) -> Void) -> Inquiry {
        var other = self
        change(&other.request)
        return other
    }

    func beneath(_ parent: AnyListItem) -> Inquiry {
        var children = request
        children.parent = parent
        children.ancestors = [parent] + (remainder.matchingAncestor.map { [$0] } ?? [])
        return Inquiry(children, of: source, options: options)
    }

    /// Gives `nil` for a stream, whose lists go to `update`.
    func load(update: @Sendable (ListSource.Page) -> Bool) async throws -> ListSource.Page? {
        var request = request
        request.asker = Asker(reads: reads, options: options)
        if giver.queries == nil { request.question = request.question.narrowed(to: giver.declaredParts ?? .all) }
        let page = try await source.load(request, update)
        if request.cursor == nil { reads.noteFirstPage() }
        return page
    }

    /// Of a stream, its first list.
    func page(at cursor: ListCursor?, _ direction: PageDirection = .forward) async throws -> ListSource.Page {
        let other = changing { ($0.cursor, $0.direction) = (cursor, direction) }
        return try await ListSource.firstPage { try await other.load(update: $0) }
    }
}

extension Question {
    /// What a source with no schema is asked, if it answers only these parts.
    fileprivate func narrowed(to parts: Set<ListQueryPart>) -> Question {
        var question = searching(parts.contains(.text) ? text : "")
        question.terms?.removeConditions { !parts.answers($0) }
        let sorts = terms.map(parts.answers(orderOf:)) ?? true
        if !sorts { question.terms?.keys = [] }
        question.terms?.namesDefaultOrder = sorts
        return question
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
