extension ListService {
    /// How many of a saved view's rows the source is asked for, and how many at a time.
    private static var lookup: (limit: Int, batch: Int) { (10_000, 500) }

    /// Restores a view that a client has kept. Its selected and excepted rows are looked up in the source, so that they
    /// count wherever they lie, and no key stands for a row that the reader could not have selected.
    ///
    /// `mayChangeQuery` says whether the client could have reached rows that its present filters and text leave out.
    package func resume(_ saved: ListViewState, mayChangeQuery: Bool) async {
        let contents = snapshot.frame.contents
        var state = contents.hidingIDs(in: saved)
        var question = contents.question(of: state).question
        if mayChangeQuery, state.selectionExceptions != nil || contents.selectionOutlivesRows {
            question.text = ""
            question.terms?.removeConditions(where: \.field.isFilterable)
        }
        let keys = Array((state.selectionExceptions ?? state.selected).sorted().prefix(Self.lookup.limit))
        var ids: [String: ListID] = [:]
        // After a failure, each waits for its row to load.
        if !keys.isEmpty, let found = try? await rows(withKeys: keys, answering: question, in: contents) {
            state.selectionExceptions?.subtract(keys.filter { found[$0] == nil })
            let isSelectable = { contents.settings.flags(for: $0, staged: []).contains(.selectable) }
            ids = found.filter { state.selectionExceptions != nil || isSelectable($0.value) }.mapValues(\.id)
        }
        withDraft { $0.restore(state, knowing: ids) }
    }

    /// Gives `nil` unless keys can be read back as values of the id's field.
    private func rows(withKeys keys: [String], answering question: Question, in contents: ListContents) async throws
        -> [String: ItemBox]?
    {
        guard let source, contents.settings.seekablePageSize != nil, !question.isGrouped,
            contents.items.forest.identity == .global,
            source.queries != nil, let terms = question.terms, let field = terms.schema.id
        else { return nil }
        func read(_ terms: Terms, limit: Int) async throws -> [(key: String, box: ItemBox)] {
            var request = PageRequest<ListCursor>(question)
            (request.question.terms, request.pageSize, request.counting) = (terms, limit, .nothing)
            request.isFlat = true
            return try await source.page(for: request).boxes.map {
                (contents.hidingID(in: contents.ownKey(of: $0)), $0)
            }
        }
        let prefix = contents.kind(of: ListID.identityType(of: terms.schema.itemType)) + ":"
        guard let sample = try await read(terms, limit: 1).first else { return [:] }
        guard sample.key == prefix + (field.read(AnyListItem(sample.box))?.text ?? "") else { return nil }

        let values = keys.filter { $0.hasPrefix(prefix) }.compactMap {
            field.value(spelled: String($0.dropFirst(prefix.count)))
        }
        var found: [String: ItemBox] = [:]
        for start in stride(from: 0, to: values.count, by: Self.lookup.batch) {
            var named = terms
            let ids = Terms(terms.schema).naming(Array(values[start...].prefix(Self.lookup.batch)))
            named.scopes.append(QueryScope(ids))
            for (key, box) in try await read(named, limit: Self.lookup.batch) { found[key] = box }
        }
        return found
    }
}
