extension ListService {
    /// Does what an action says, as one commit. A load or a search that it starts is not waited for.
    ///
    /// An action that does not apply, such as opening a leaf or going back from the top, does nothing.
    ///
    /// - Returns: Why it could not be done, if it names an unknown row, lacks an argument or is not allowed. Nothing
    ///   has changed then, and the error also goes to ``diagnostics``.
    @discardableResult
    public func send(_ action: ListAction) -> ListError? {
        commit { draft, state in
            do throws(ListError) {
                try perform(action, on: &draft, &state)
                return nil
            } catch {
                draft.report(error)
                return error
            }
        }
    }

    private func perform(_ action: ListAction, on draft: inout ListDraft, _ state: inout ServiceState) throws(ListError)
    {
        let named = try draft.require(action.row)
        let level = draft.contents.navigation.level
        switch action.kind {
        case .search where source == nil || !draft.options.loading.searchesSource:
            startSearch(try action.require(action.text, "text"), &draft, &state)
        case .search, .query:
            state.loader.setQuery(try action.require(action.text, "text"), debounced: true, in: &draft)
        case .refresh: state.loader.refresh(named ?? .root, in: &draft)
        case .loadMore: state.loader.load(.append, of: named ?? level, in: &draft)
        case .loadPrevious: state.loader.load(.prepend, of: named ?? level, in: &draft)
        case .retry: state.loader.retry(named, in: &draft)
        default: try draft.perform(action, named: named)
        }
    }
}

extension ListAction {
    func require<Value>(_ value: Value?, _ name: String) throws(ListError) -> Value {
        guard let value else { throw ListError(.invalidAction, "The action “\(kind)” needs a \(name)") }
        return value
    }
}
