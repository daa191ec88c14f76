/// The parts of a question that a source has not answered, for the rows under one parent.
struct Remainder: Sendable {
    private let filter: (@Sendable (AnyListItem) -> Bool?)?
    private let text: (@Sendable (AnyListItem) -> Bool)?
    /// The whole order, if the rows are not in it, or have all to be read for their groups.
    let order: [SortKey]?
    /// A row that matches the text opens to all that is beneath it.
    let matchingAncestor: AnyListItem?
    private let schema: Schema?
    private let parent: AnyListItem?
    private let names: ItemNames?

    /// `ancestors` are those of the request.
    init(
        of question: Question, beyond answered: Set<ListQueryPart>, beneath ancestors: [AnyListItem],
        options: ListOptions, readsAll: Bool = false
    ) {
        let names = options.names.isEmpty ? nil : ItemNames(options.names)
        var terms = question.terms
        terms?.removeConditions(where: answered.answers)
        if answered.contains(.filters) { terms?.scopes = [] }
        filter = terms?.filterTest
        let matches = answered.contains(.text) ? nil : question.textTest(matcher: options.matcher)
        matchingAncestor = ancestors.first { matches?(AnyListItem($0.box, names: names)) == true }
        text = matchingAncestor == nil ? matches : nil
        order = terms.flatMap { answered.answers(orderOf: $0) && !readsAll ? nil : $0.order }
        schema = terms?.schema
        parent = ancestors.first
        self.names = names
    }

    var isEmpty: Bool { filter == nil && text == nil && order == nil }

    var hasText: Bool { text != nil }

    /// Whether the question is asked of a row. It is not of a child of another type.
    func isAbout(_ box: ItemBox) -> Bool {
        guard let parent else { return true }
        return schema?.describes(AnyListItem(box)) ?? (box.id.type == parent.id.type)
    }

    /// Gives `nil` for a row that the question says nothing of.
    func passes(_ box: ItemBox) -> Bool? {
        guard isAbout(box) else { return nil }
        let item = AnyListItem(box, names: names)
        let verdict = filter?(item)
        if verdict == false { return false }
        if let text { return text(item) }
        return filter == nil ? true : verdict
    }

    /// Rows of other types follow, in the order that they had.
    func sorted(_ boxes: [ItemBox]) -> [ItemBox] {
        guard let order, let schema else { return boxes }
        let own = boxes.map { AnyListItem($0) }.filter(schema.describes)
        return order.ranking(own).map { own[$0].box } + boxes.filter { !schema.describes(AnyListItem($0)) }
    }
}
