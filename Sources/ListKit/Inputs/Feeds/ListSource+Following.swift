/// Where a list whose source has no schema puts a row that its feed says is new.
public struct ListPlacement<Item: Sendable>: Sendable {
    let rule: Following.Rule

    /// Nowhere: the row waits for a refresh or for its page.
    public static var nowhere: ListPlacement { ListPlacement(rule: .nowhere) }

    /// Before the other rows, if the first page is loaded.
    public static var first: ListPlacement { ListPlacement(rule: .first) }

    /// After the other rows, if the last page is loaded.
    public static var last: ListPlacement { ListPlacement(rule: .last) }

    /// Wherever the source puts it: each upsert invalidates the list.
    public static var reloading: ListPlacement { ListPlacement(rule: .reloading) }

    /// In the source's own order, which `precedes` repeats. A row that changes moves to its new place.
    public static func sorted(by precedes: @escaping @Sendable (Item, Item) -> Bool) -> ListPlacement {
        ListPlacement(
            rule: .sorted { first, second in
                guard let left = first.model(as: Item.self), let right = second.model(as: Item.self) else {
                    return false
                }
                return precedes(left, right)
            })
    }
}

/// How a source follows one feed.
package struct Following: Sendable {
    enum Rule: Sendable {
        case nowhere, first, last, reloading
        case sorted(@Sendable (ItemBox, ItemBox) -> Bool)
        /// In the order of the list's query.
        case byQuery

        var isFirst: Bool { if case .first = self { true } else { false } }
    }

    /// How much a list can tell of what its source would give, besides the conditions of its query.
    package struct Knowledge: Sendable {
        /// Whether `admits` is all that the source asks of a row.
        package var condition: Bool
        /// Whether that holds under any parameters.
        package var parameters: Bool
        /// Whether the source matches text just as a list does in memory.
        package var text: Bool = false
        /// Whether the source orders a field just as a list does in memory. Each store has its own order of text.
        package var order: @Sendable (Field) -> Bool = { $0.kind != .text && $0.ranks == nil }
        /// Whether a loaded row may take the version that the feed has, before the source has given it.
        package var showsChanges: Bool = true
        /// Whether no write can fail to reach the feed, so that rows are right however long ago they were read.
        var hearsEveryWrite: Bool = false

        package init(condition: Bool, parameters: Bool = false) {
            self.condition = condition
            self.parameters = parameters
        }
    }

    let log: FeedLog
    /// The type in the ids of the feed's rows.
    let type: Any.Type
    let rule: Rule
    var knows: Knowledge
    /// The source's own conditions. Rows of other types pass.
    var admits: @Sendable (ItemBox, Question) -> Bool
    /// The source's scopes, if the feed is its own. Those and a query's terms are then all that it asks of a row.
    var ownScopes: [QueryScope]?

    func isAbout(_ id: ListID) -> Bool { ObjectIdentifier(id.type) == ObjectIdentifier(type) }

    /// The terms of a question, if they are about the feed's rows.
    func terms(of question: Question) -> Terms? {
        question.terms.flatMap { ListID.identityType(of: $0.schema.itemType) == type ? $0 : nil }
    }

    /// The source's own conditions, and as much of a question as a list can test.
    func test(for question: Question) -> @Sendable (ItemBox) -> Bool {
        guard let terms = terms(of: question) else { return { admits($0, question) } }
        guard knows.text, !question.text.isEmpty else {
            return { admits($0, question) && terms.admits(AnyListItem($0)) }
        }
        let passes = terms.predicate(searching: question.text)
        return { admits($0, question) && passes(AnyListItem($0)) }
    }

    /// Whether that test leaves out neither the text nor the parameters.
    func canTest(_ question: Question) -> Bool {
        let knowsText = knows.text || question.text.isEmpty
        let knowsParameters = knows.parameters || !question.hasParameters
        return knowsText && knowsParameters
    }
}

extension ListSource {
    /// This source, whose lists follow a feed.
    ///
    /// With a schema, a changed row enters, leaves or moves as each list's query says. Without one, updates and
    /// removals apply by id. A list that cannot know where a row belongs invalidates itself. See <doc:LiveLists>.
    ///
    /// - Parameters:
    ///   - feed: The changes.
    ///   - condition: The source's own condition, such as the reader's account. An upsert that fails it is a removal,
    ///     and a page's row that fails it is dropped and reported. Without one, a list with a schema asks its source
    ///     about each row that may be its own.
    ///   - newRows: Where a new row goes, if the source has no schema. It says that the source gives every new row
    ///     that passes `condition`.
    /// - Returns: The new source.
    public func following<Item>(
        _ feed: ListFeed<Item>, where condition: (@Sendable (Item) -> Bool)? = nil,
        newRows: ListPlacement<Item> = .nowhere
    ) -> ListSource {
        following(feed, knowing: Following.Knowledge(condition: condition != nil), newRows: newRows) { item, _ in
            condition?(item) ?? true
        }
    }

    /// The same, for a source whose condition depends on the parameters given to ``ListService/load(_:)``.
    public func following<Item, Parameters: SendableMetatype>(
        _ feed: ListFeed<Item>, where condition: @escaping @Sendable (Item, Parameters?) -> Bool,
        newRows: ListPlacement<Item> = .nowhere
    ) -> ListSource {
        following(feed, knowing: Following.Knowledge(condition: true, parameters: true), newRows: newRows) {
            condition($0, $1.parameters(as: Parameters.self))
        }
    }

    /// This source of a schema, whose lists follow the writes to the rows that it reads. Sources of one `store` with
    /// equal scopes give the same answers.
    package func followingOwn<Item>(_ feed: ListFeed<Item>, of store: Stamp, knowing knowledge: Following.Knowledge)
        -> ListSource
    {
        let scopes = queries?.scopes ?? []
        let isInScope = scopes.predicate
        var knowledge = knowledge
        knowledge.showsChanges = scopes.canBeTested
        var live = following(feed, knowing: knowledge) { _, _ in true }
        // The source has tested the rows of its pages.
        live.load = load
        live.followings[0].ownScopes = scopes
        live.identity = Identity(store: store, scopes: scopes, isCounted: queries?.count != nil)
        if knowledge.showsChanges { live.followings[0].admits = { box, _ in isInScope(AnyListItem(box)) } }
        return live
    }

    private func following<Item>(
        _ feed: ListFeed<Item>, knowing knowledge: Following.Knowledge, newRows: ListPlacement<Item> = .nowhere,
        where condition: @escaping @Sendable (Item, Question) -> Bool
    ) -> ListSource {
        let own: @Sendable (ItemBox, Question) -> Bool = { box, question in
            box.model(as: Item.self).map { condition($0, question) } ?? true
        }
        // Every condition holds for the changes of every feed.
        let earlier = followings.last?.admits
        let following = Following(
            log: feed.log, type: ListID.identityType(of: Item.self),
            rule: queries?.schema.itemType == Item.self ? .byQuery : newRows.rule, knows: knowledge,
            admits: { own($0, $1) && earlier?($0, $1) ?? true })
        var live = self
        for index in live.followings.indices { live.followings[index].admits = following.admits }
        live.followings.append(following)
        live.load = { request, update in
            var marked = request
            marked.feedMarks.append(following.log.mark)
            @Sendable func checked(_ page: Page) -> Page { page.keeping { own($0, request.question) } }
            return try await load(marked) { update(checked($0)) }.map(checked)
        }
        return live
    }
}

extension ListPage {
    fileprivate func keeping(_ isWanted: (ItemBox) -> Bool) -> ListPage {
        guard !boxes.allSatisfy(isWanted) else { return self }
        var page = self
        page.boxes = boxes.filter(isWanted)
        page.refused += boxes.filter { !isWanted($0) }
        return page
    }
}
