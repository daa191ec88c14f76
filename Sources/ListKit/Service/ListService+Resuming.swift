extension ListService {
    /// How many of a saved view's rows the source is asked for, and how many at a time.
    private static var lookup: (limit: Int, batch: Int) { (10_000, 500) }

    /// Restores a view that a client has kept. Its selected and excepted rows are looked up in the source, so that they
    /// count wherever they lie, and no key stands for a row that the reader may not see.
    package func resume(_ saved: ListViewState) async {
        let contents = snapshot.frame.contents
        var state = contents.hidingIDs(in: saved)
        let question = contents.question(of: state).question
        let keys = (state.selectionExceptions ?? state.selected).sorted().prefix(Self.lookup.limit)
        var ids: [String: ListID] = [:]
        // After a failure, each waits for its row to load.
        if !keys.isEmpty, var found = try? await rows(withKeys: Array(keys), under: question, in: contents) {
            if state.selectionExceptions == nil, !contents.selectionOutlivesRows {
                found = found.filter { contents.settings.admits($0.value, under: question) }
            }
            let missing = keys.filter { found[$0] == nil }
            state.selectionExceptions?.subtract(missing)
            state.selected.subtract(missing)
            ids = found.mapValues(\.id)
        }
        withDraft { $0.restore(state, knowing: ids) }
    }

    /// Gives `nil` unless keys can be read back as values of the id's field.
    private func rows(withKeys keys: [String], under question: Question, in contents: ListContents) async throws
        -> [String: ItemBox]?
    {
        guard let source, contents.settings.seekablePageSize != nil, contents.items.forest.identity == .global,
            source.queries != nil, var terms = question.terms, let field = terms.schema.id
        else { return nil }
        // The host's own conditions may be what keeps the reader from other rows.
        terms.removeConditions(where: \.field.isFilterable)
        func read(_ terms: Terms, limit: Int) async throws -> [(key: String, box: ItemBox)] {
            var request = PageRequest<ListCursor>(question.searching(""))
            (request.question.terms, request.pageSize, request.counting) = (terms, limit, .nothing)
            return try await source.page(for: request).boxes.map { (contents.hidingID(in: contents.ownKey(of: $0)), $0) }
        }
        let prefix = contents.kind(of: ListID.identityType(of: terms.schema.itemType)) + ":"
        guard let sample = try await read(terms, limit: 1).first else { return [:] }
        guard sample.key == prefix + (field.read(AnyListItem(sample.box))?.text ?? "") else { return nil }

        let values = keys.filter { $0.hasPrefix(prefix) }.compactMap { field.value(spelled: String($0.dropFirst(prefix.count))) }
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
