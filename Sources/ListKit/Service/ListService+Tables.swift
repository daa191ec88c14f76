// What a table of a schema asks of a list, whose own query may have no schema, or another.
extension ListService {
    /// Says that such a table shows the list, or with `nil` that it no longer does. Meanwhile a search looks in the
    /// searched fields, and rows stay selected when a sort through the source unloads them.
    package func show(asTableOf schema: Schema?) {
        withDraft {
            $0.contents.tableSchema = schema
            $0.contents.selectionOutlivesRows = schema != nil || $0.options.selectionOutlivesRows
        }
    }

    /// Sorts by a reader's text, such as `-cents,customer`, or with `nil` by the schema's own order if the list has
    /// none.
    ///
    /// - Parameters:
    ///   - text: The order.
    ///   - schema: The table's.
    ///   - loadsEveryPage: Whether the caller goes on to load every page, so that the loaded rows are all that there
    ///   are.
    /// - Returns: What is wrong with the text.
    package func sort(by text: String?, of schema: Schema, loadsEveryPage: Bool = false) -> ListError? {
        attempt { draft, _ throws(ListError) in
            let hasOrder = draft.contents.query.terms != nil || draft.contents.projection.sorted != nil
            guard text != nil || (!hasOrder && !schema.defaultKeys.isEmpty) else { return }
            var terms = Terms(schema)
            _ = try terms.add(typed: "", sort: text ?? "")

            let isOwn = draft.contents.query.terms?.schema === schema
            guard isOwn || !loadsEveryPage,
                var question = isOwn ? draft.contents.query : question(ofTable: schema, in: draft)
            else {
                var order = SiblingOrder(terms)
                order?.isOfQuery = false
                return draft.setOrder(order)
            }
            question.terms?.keys = terms.keys
            draft.ask(question)
            if draft.contents.projection.sorted?.order.isOfQuery == false { draft.setOrder(nil) }
        }
    }

    /// The terms that a reader's typed filters are added to: those of the list, if it has any.
    package func terms(ofTable schema: Schema) -> Terms {
        let contents = snapshot.frame.contents
        if let terms = contents.query.terms { return terms }
        var terms = Terms(schema)
        terms.readersZone = contents.settings.options.timeZone
        terms.keys = contents.projection.sorted?.order.keys.filter { schema.fields.contains($0.field) } ?? []
        return terms
    }

    /// Asks with other terms once the reader has paused. The text and the host's parameters stay.
    package func ask(typing terms: Terms) {
        commit { draft, state in
            var question = draft.contents.query
            question.terms = terms
            debounce(question, on: &draft, &state)
        }
    }

    /// Loads the answer to a question's terms and text. The host's parameters stay.
    package func load(_ terms: Terms, text: String) async {
        await load(.refresh, of: .root) { loader, _, draft in
            var question = draft.contents.query.searching(text)
            question.terms = terms
            if source == nil { draft.ask(question) } else { loader.setQuery(question, .atOnce, in: &draft) }
        }
    }

    /// The question that a search box asks in place of searching the loaded rows, if it does.
    func question(searchingFor text: String, in draft: ListDraft) -> Question? {
        guard source != nil else { return nil }
        let searched = draft.contents.tableSchema.flatMap { $0.searched.isEmpty ? nil : $0 }
        let ofTable = searched.flatMap { question(ofTable: $0, in: draft) }
        if draft.options.loading.searchesSource { return (ofTable ?? draft.contents.query).searching(text) }
        return draft.contents.criteria.text.isEmpty ? ofTable?.searching(text) : nil
    }

    /// The list's question with terms about the table's rows, if the loaded rows may not be all, and so cannot answer
    /// it.
    private func question(ofTable schema: Schema, in draft: ListDraft) -> Question? {
        var question = draft.contents.query
        if question.terms == nil {
            question.terms = Terms(schema)
            question.terms?.readersZone = draft.options.timeZone
        }
        return source?.isPaged == true && question.terms?.schema.itemType == schema.itemType ? question : nil
    }
}

extension ListSnapshot {
    /// Whether a search, and not only a filter, decides what shows.
    package var isSearched: Bool { frame.contents.projection.search != nil }

    /// Whether a search orders the rows, so that a sort decides only its ties.
    package var isRanked: Bool { frame.contents.projection.search?.ranking != nil }

    /// The field that the rows are sorted by first, if there is one.
    package var sortKey: SortKey? {
        (frame.contents.projection.sorted?.order.keys ?? question.terms?.keysInForce)?.first
    }

    /// Whether later pages may put rows among those that have loaded.
    package var rearrangesPages: Bool { isSorted || isRanked || frame.forest.sectionCount > 0 }

    /// Whether the rows are yet to answer what was last typed, as a search or as a query.
    package var awaitsText: Bool {
        let contents = frame.contents
        let answered = contents.answeredQuery
        let hasNewFilters = (question.terms?.conditions ?? []) != (answered.terms?.conditions ?? [])
        let isNew = query != answered.text || hasNewFilters
        return pendingSearchText != nil || (isNew && contents.loads[.root].refresh.isLoading)
    }
}
