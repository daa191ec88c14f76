/// Says what a list should do with a changed row of one feed, given the question that its rows answer.
struct Placer {
    enum Verdict: Equatable {
        /// The source would not give it, or not with the pages that are loaded.
        case absent
        /// It belongs among the loaded rows.
        case present
        /// It stays if it is loaded, and is not added.
        case asItIs
        /// The same for now, but only the source knows.
        case unknown
    }

    let following: Following
    /// The order of the top-level rows, if the list knows it.
    let precedes: ((ItemBox, ItemBox) -> Bool)?
    /// Whether the list has answered some of the question itself, so that the source's own order says nothing of a row.
    let isAnsweredByList: Bool
    private let question: Question
    private let settings: ListSettings
    /// The terms of the question, if they are about the feed's rows.
    private let terms: Terms?
    private let rule: Following.Rule
    /// Whether a row that passes the list's tests is one that the source would give.
    private let isSure: Bool

    init(_ following: Following, answering question: Question, settings: ListSettings) {
        self.following = following
        self.question = question
        self.settings = settings
        terms = question.terms.flatMap { following.isAbout($0.schema) ? $0 : nil }
        let knows = following.knows
        var isSure = (knows.text || question.text.isEmpty) && (knows.parameters || !question.hasParameters)
        isAnsweredByList = settings.leavesPart?(question) ?? false
        switch following.rule {
        case _ where isAnsweredByList:
            rule = .reloading
            precedes = nil
        case .nowhere:
            rule = .nowhere
            precedes = nil
        case _ where settings.isLazy != nil:
            // Nothing says whose child a row is.
            rule = .reloading
            precedes = nil
        case .byQuery:
            isSure = isSure && knows.condition && terms?.scopes.canBeTested != false
            let order = terms.map(\.order).flatMap { $0.allSatisfy { knows.order($0.field) } ? $0 : nil }
            rule = order == nil ? .reloading : .byQuery
            precedes = order.map { order in { order.precedes($0, $1) } }
        case .sorted where terms?.keys.isEmpty == false:
            // The rows are in the query's order, and not in the one that the host has told of.
            rule = .reloading
            precedes = nil
        case .first, .last, .reloading, .sorted:
            rule = following.rule
            precedes = following.rule.hostsOrder
            // Under a row limit, a row that came with no page could not be dropped and asked for again.
            isSure = isSure && settings.options.loading.rowLimit == nil && (knows.parameters || question.terms == nil)
        }
        self.isSure = isSure
    }

    /// The terms that the rows are in the order of, if they are. A cursor can then be made for any row.
    var keyset: Terms? {
        if case .byQuery = rule { question.terms } else { nil }
    }

    func answers(_ other: Question) -> Bool { question == other }

    /// Whether a row passes the source's own condition.
    func admits(_ box: ItemBox) -> Bool { following.admits(box, question) }

    /// Whether `box` is an older version of its row than `other`.
    func isOutdated(_ box: ItemBox?, by other: ItemBox) -> Bool {
        box.map { following.log.isOlder?($0, other) ?? false } ?? false
    }

    func verdict(on news: RowNews, in span: LoadedSpan) -> Verdict {
        guard let box = news.box, admits(box), passesQuery(box) else { return .absent }
        if span.startsAtOffset, news.mayBeNew, goesAbove(span, box) { return .unknown }
        let belongs: Bool
        switch rule {
        case .nowhere: return .asItIs
        case .reloading: return .unknown
        case .first: belongs = news.mayBeNew && span.start.isOpen
        case .last: belongs = news.mayBeNew && span.end.isOpen
        case .sorted, .byQuery:
            guard let precedes, span.contains(box, by: precedes) else { return .absent }
            belongs = true
        }
        return !belongs ? .asItIs : isSure ? .present : .unknown
    }

    private func goesAbove(_ span: LoadedSpan, _ box: ItemBox) -> Bool {
        if rule.isFirst { return true }
        return precedes.map { span.startsAfter(box, by: $0) } ?? false
    }

    /// Whether a row that belongs among the loaded ones goes above the first of them.
    func puts(_ box: ItemBox, above first: ItemBox) -> Bool {
        if rule.isFirst { return true }
        return precedes?(box, first) ?? false
    }

    /// Whether the total and the facets are the same with either version of a row that is loaded and stays so.
    func countsAlike(_ old: ItemBox, _ new: ItemBox) -> Bool {
        let faceted = question.terms?.schema.faceted ?? []
        return faceted.allSatisfy { $0.read(AnyListItem(old)) == $0.read(AnyListItem(new)) }
    }

    private func passesQuery(_ box: ItemBox) -> Bool {
        // The query is for the top level, and a child of the same type need not pass it.
        guard settings.isLazy == nil, let terms else { return true }
        guard question.text.isEmpty || !following.knows.text else {
            return terms.predicate(searching: question.text)(AnyListItem(box))
        }
        return terms.admits(AnyListItem(box))
    }
}

extension Following {
    fileprivate func isAbout(_ schema: Schema) -> Bool {
        ObjectIdentifier(ListID.identityType(of: schema.itemType)) == ObjectIdentifier(type)
    }
}

extension Following.Rule {
    fileprivate var hostsOrder: ((ItemBox, ItemBox) -> Bool)? {
        if case .sorted(let precedes) = self { precedes } else { nil }
    }
}
