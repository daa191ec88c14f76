/// Says what a list should do with a changed row of one feed, given the question that its rows answer.
struct Placer: Sendable {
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
    /// How the list can place a new row, which may be less than the host has asked for.
    let rule: Following.Rule
    /// The order of the top-level rows, if the list knows it.
    let order: RowOrder?
    /// Whether a row passes the source's own condition.
    let admits: @Sendable (ItemBox) -> Bool
    var span: LoadedSpan = LoadedSpan()
    private let question: Question
    /// Whether it passes that and the query.
    let answers: @Sendable (ItemBox) -> Bool
    /// Whether a row that passes the list's tests is one that the source would give.
    private let isSure: Bool

    init(_ following: Following, answering question: Question, settings: ListSettings, addsRows: Bool = true) {
        self.following = following
        self.question = question
        let terms = following.terms(of: question)
        let knows = following.knows
        rule = addsRows ? following.rule(for: question, terms: terms, settings: settings) : .nowhere

        admits = { following.admits($0, question) }
        // The query is for the top level, and in a tree a child of the same type need not pass it.
        answers = settings.isLazy == nil ? following.test(for: question) : admits

        let type = ObjectIdentifier(following.type)
        if case .byQuery = rule, let keys = terms?.order {
            order = RowOrder(type: type, precedes: { keys.precedes($0, $1) }, keys: keys)
            let knowsConditions = knows.condition && terms?.scopes.canBeTested == true
            isSure = following.canTest(question) && knowsConditions
        } else {
            order = rule.hostsOrder.map { RowOrder(type: type, precedes: $0, keys: nil) }
            // Under a row limit, a row that came with no page could not be dropped and asked for again.
            let keepsEveryRow = settings.options.loading.rowLimit == nil
            let knowsConditions = knows.parameters || question.terms == nil
            isSure = following.canTest(question) && keepsEveryRow && knowsConditions
        }
    }

    /// The terms that the rows are in the order of, if they are. A cursor can then be made for any row.
    var keyset: Terms? { order?.keys == nil ? nil : question.terms }

    /// Whether the list can tell of any row whether its source gives it, and where.
    var isExact: Bool { isSure && order?.keys != nil && following.knows.showsChanges }

    var hasVersions: Bool { following.log.isOlder != nil }

    func isOlder(_ item: ItemBox, than other: ItemBox) -> Bool { following.log.isOlder?(item, other) ?? false }

    mutating func widenSpan(by page: ListSource.Page, at lane: Lane) {
        span.add(page, at: lane, in: order)
    }

    func verdict(on change: RowChange) -> Verdict {
        guard let item = change.item, answers(item) else { return .absent }
        if span.startsAtOffset, change.mayBeNew, rule.isFirst { return .unknown }
        switch rule {
        case .nowhere: return .asItIs
        case .reloading: return .unknown
        case .first: guard change.mayBeNew, span.start.isOpen else { return .asItIs }
        case .last: guard change.mayBeNew, span.end.isOpen else { return .asItIs }
        case .sorted, .byQuery: guard let order, span.contains(item, in: order) else { return .absent }
        }
        return isSure ? .present : .unknown
    }

    /// Whether a change's row was loaded and still is, and the total and the other figures are the same with or without it.
    func keepsCounts(_ change: RowChange, from before: Forest, to after: Forest) -> Bool {
        guard let new = change.item, answers(new), let old = before.slot(of: new.id), after.slot(of: new.id) != nil
        else {
            return false
        }
        return question.terms?.schema.countsAlike(before.items[old], new) ?? true
    }
}

extension Following {
    fileprivate func rule(for question: Question, terms: Terms?, settings: ListSettings) -> Rule {
        // If the list has answered some of the question itself, the source's own order says nothing of a row.
        if settings.leavesPart?(question) == true || question.isGrouped { return .reloading }
        switch rule {
        case .nowhere: return .nowhere
        // Nothing says whose child a row is.
        case _ where settings.isLazy != nil: return .reloading
        case .byQuery: return terms?.order.allSatisfy { knows.order($0.field) } == true ? .byQuery : .reloading
        // The rows are in the query's order, and not in the one that the host has told of.
        case .sorted where terms?.keys.isEmpty == false: return .reloading
        case .first, .last, .reloading, .sorted: return rule
        }
    }
}

extension Following.Rule {
    var isAnEnd: Bool { if case .last = self { true } else { isFirst } }

    fileprivate var hostsOrder: (@Sendable (ItemBox, ItemBox) -> Bool)? {
        if case .sorted(let precedes) = self { precedes } else { nil }
    }
}
