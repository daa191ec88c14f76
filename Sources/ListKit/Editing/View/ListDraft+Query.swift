#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

// What the list asks for: a source is sent the question, and a list with none answers it in place.
extension ListDraft {
    /// Asks a new question at once. With a source, the loader takes it up at the end of the commit.
    mutating func ask(_ question: Question) {
        guard question != contents.query else { return }
        if let fault = contents.fault(inGroupsOf: question) { return report(fault) }
        if contents.settings.hasSource { record.requests.append(.query(question)) } else { answerInPlace(question) }
    }

    /// Asks with terms that a client has changed. Nothing changes if they are refused.
    mutating func ask(_ change: (inout Terms) throws(QueryFault) -> Void) throws(ListError) {
        var question = contents.query
        guard var terms = question.terms else { throw .noSchema }
        do { try change(&terms) } catch { throw error.forClient }
        question.terms = terms
        if let fault = contents.fault(inGroupsOf: question) { throw fault }
        ask(question)
    }

    /// Notes what is being asked for. What was meant for the rows of another question ends here.
    mutating func setQuery(_ question: Question) {
        guard question != contents.query else { return }
        contents.query = question
        didChangeScreen = true
        stopSelectingAll()
        if contents.marks.byKey?.isView(of: question) != true { contents.marks.byKey = nil }
        if contents.settings.hasSource { withOverlayIfAny { overlay, _ in overlay.outdateEditedRows() } }
    }

    mutating func setAnsweredQuery(_ question: Question) {
        guard question != contents.answeredQuery else { return }
        contents.answeredQuery = question
        didChangeScreen = true
    }

    private mutating func answerInPlace(_ question: Question) {
        let old = contents.query
        setQuery(question)
        contents.answeredQuery = question
        let isNewSchema = question.terms?.schema !== old.terms?.schema
        if isNewSchema || question.text != old.text { searchForQuery(question.textTest(matcher: options.matcher)) }
        guard let terms = question.terms else { return }
        // The rows' keys may have changed, and their groups and sums follow at the end of the commit.
        if isNewSchema || question.isGrouped || old.isGrouped { touchEverything() }
        // A first query that names no order leaves the host's own alone.
        let bringsOrder = isNewSchema && (!terms.keysInForce.isEmpty || contents.isSortedByQuery)
        if bringsOrder || terms.keys != old.terms?.keys ?? [] { replaceOrder(with: SiblingOrder(terms)) }
        if isNewSchema || terms.conditions != old.terms?.conditions || terms.scopes != old.terms?.scopes {
            setFilter(\.query, to: terms.filterTest)
        }
    }

    /// Ends the order that a query asked of a list with no source, and gives the schema's own, if it has one.
    mutating func forgetOrderOfQuery() -> SiblingOrder? {
        guard !contents.settings.hasSource else { return nil }
        contents.query.terms?.keys = []
        contents.answeredQuery = contents.query
        return contents.query.terms.flatMap(SiblingOrder.init)
    }
}

extension ListContents {
    var isSortedByQuery: Bool { projection.sorted?.order.isOfQuery == true }

    /// Whether a list with no source hides a row for a condition of the host's own, which no reader can take away. To
    /// a reader there is then no such row.
    func withholds(_ slot: Slot) -> Bool {
        guard !settings.hasSource, slot != .root, projection.sieve != nil, var terms = query.terms else { return false }
        terms.removeFilters()
        return ([slot] + items.forest.ancestors(of: slot)).contains {
            projection.source.places[$0].isExcluded && !terms.admits(items[$0])
        }
    }

    /// The question of a saved view, with the host's own terms and parameters as they are now.
    ///
    /// - Returns: The question, and why any of the view's terms had to be left out.
    func question(of view: ListViewState) -> (question: Question, faults: [ListError]) {
        guard var terms = query.terms else {
            let needsSchema = !view.filters.isEmpty || !view.sort.isEmpty || !view.groups.isEmpty
            return (query.searching(view.query), needsSchema ? [.noSchema] : [])
        }
        var question = query
        var faults: [ListError] = []
        func attempt(_ step: () throws -> Void) {
            do { try step() } catch { faults += [(error as? QueryFault)?.forClient].compactMap { $0 } }
        }
        terms.removeFilters()
        if let name = view.timeZone, name != (terms.timeZone ?? .gmt).identifier {
            let zone = TimeZone(identifier: name)
            if zone == nil {
                faults.append(ListError(.invalidQuery, "The time zone “\(name.prefix(40))” is not known"))
            }
            terms.viewsZone = zone
        }
        for filter in view.filters { attempt { try terms.set(filter) } }
        if view.sort != terms.sort { attempt { try terms.setSort(view.sort) } }
        if view.groups != terms.clientsGroups { attempt { try terms.setGroups(view.groups) } }
        attempt {
            try Terms.check(search: view.query)
            question.text = view.query
        }
        question.terms = terms
        return (question, faults)
    }
}

extension ListSnapshot {
    /// Whether the rows are shown in another order than their query's.
    package var overridesOrderOfQuery: Bool { isSorted && !frame.contents.isSortedByQuery }

    /// What the list's schema does not allow in a saved view.
    package func faults(inQueryOf view: ListViewState) -> [ListError] { frame.contents.question(of: view).faults }
}

extension ListError {
    fileprivate static var noSchema: ListError {
        ListError(.invalidQuery, "This list has no fields to filter or sort by")
    }
}
