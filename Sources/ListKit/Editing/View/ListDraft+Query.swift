// What the list asks for: a source is sent the question, and a list with none answers it in place.
extension ListDraft {
    /// Asks a new question at once. With a source, the loader takes it up at the end of the commit.
    mutating func ask(_ question: Question) {
        guard question != contents.query else { return }
        if contents.settings.hasSource { record.requests.append(.query(question)) } else { answerInPlace(question) }
    }

    /// Asks with terms that a client has changed. Nothing changes if they are refused.
    mutating func ask(_ change: (inout Terms) throws(ListError) -> Void) throws(ListError) {
        var question = contents.query
        guard var terms = question.terms else { throw .noSchema }
        try change(&terms)
        question.terms = terms
        ask(question)
    }

    /// Notes what is being asked for. What was meant for the rows of another question ends here.
    mutating func setQuery(_ question: Question) {
        guard question != contents.query else { return }
        contents.query = question
        didChangeScreen = true
        stopSelectingAll()
        if contents.pendingView?.isView(of: question) != true { contents.pendingView = nil }
    }

    private mutating func answerInPlace(_ question: Question) {
        let old = contents.query
        setQuery(question)
        contents.answeredQuery = question
        guard let terms = question.terms else { return }
        if terms.keysInForce != old.terms?.keysInForce ?? [] {
            let order = terms.order
            let key: @Sendable (AnyListItem) -> [FieldValue?]? = {
                terms.schema.describes($0) ? order.values(of: $0) : nil
            }
            let sorted = terms.keysInForce.isEmpty ? nil : SiblingOrder(key: key) { order.precedes($0, $1) }
            contents.projection.setOrder(sorted, in: contents.items)
            touchEverything()
        }
        guard terms.conditions != old.terms?.conditions ?? [] || question.text != old.text else { return }
        let keepsAll = terms.conditions.isEmpty && question.text.isEmpty
        setTest(\.query, to: keepsAll ? nil : terms.predicate(searching: question.text))
    }

    /// Another order is taking the place of the one that a query gave to a list with no source.
    mutating func forgetOrderOfQuery() {
        guard !contents.settings.hasSource else { return }
        contents.query.terms?.keys = []
        contents.answeredQuery = contents.query
    }
}

extension ListContents {
    /// The question of a saved view, with the host's own terms and parameters as they are now.
    ///
    /// - Returns: The question, and why any of the view's terms had to be left out.
    func question(of view: ListViewState) -> (question: Question, faults: [ListError]) {
        guard var terms = query.terms else {
            let faults: [ListError] = view.filters.isEmpty && view.sort.isEmpty ? [] : [.noSchema]
            return (settings.hasSource ? query.searching(view.query) : query, faults)
        }
        var question = query
        var faults: [ListError] = []
        func attempt(_ step: () throws -> Void) {
            do { try step() } catch { faults += [error as? ListError].compactMap { $0 } }
        }
        terms.removeFilters()
        for filter in view.filters { attempt { try terms.set(filter) } }
        if view.sort != terms.sort { attempt { try terms.setSort(view.sort) } }
        attempt {
            try Terms.check(search: view.query)
            question.text = view.query
        }
        question.terms = terms
        return (question, faults)
    }
}

extension ListSnapshot {
    /// What the list's schema does not allow in a saved view.
    package func faults(inQueryOf view: ListViewState) -> [ListError] { frame.contents.question(of: view).faults }
}

extension ListError {
    fileprivate static var noSchema: ListError {
        ListError(.invalidQuery, "This list has no fields to filter or sort by")
    }
}
