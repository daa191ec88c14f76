extension ListService {
    /// Does what an action says, as one commit. A load or a search that it starts is not waited for.
    ///
    /// An action that does not apply, such as opening a leaf or going back from the top, does nothing.
    ///
    /// - Returns: Why it could not be done, if it names an unknown row, lacks an argument or is not allowed. Nothing
    ///   has changed then, and the error also goes to ``diagnostics``.
    @discardableResult
    public func send(_ action: ListAction) -> ListError? {
        attempt { draft, state throws(ListError) in try perform(action, on: &draft, &state) }
    }

    /// Commits an edit that throws, if at all, before it changes anything. Its error is reported and returned.
    func attempt(_ edit: (inout ListDraft, inout ServiceState) throws(ListError) -> Void) -> ListError? {
        var handovers: [GestureHandlers.Handover] = []
        let refusal = commit { draft, state -> ListError? in
            do throws(ListError) {
                try edit(&draft, &state)
                handovers = draft.effects.handovers
                return nil
            } catch {
                draft.report(error)
                return error
            }
        }
        do {
            for handover in handovers { try handover.add() }
            return refusal
        } catch {
            let failure = ListError(.refused, "The outbox did not take the edit (\(ListFailure(error).message))")
            withDraft { $0.report(failure) }
            return failure
        }
    }

    private func perform(_ action: ListAction, on draft: inout ListDraft, _ state: inout ServiceState) throws(ListError)
    {
        let named = try draft.require(action.row)
        let namedID = named.map(draft.forest.rowID(of:))
        let level = draft.forest.rowID(of: draft.contents.navigation.level)
        let row = named ?? (draft.contents.navigation.focus == .nowhere ? nil : draft.contents.navigation.focus)
        switch try ListAction.Verb(action.kind) {
        case .toggle: if let row { _ = draft.setFold(draft.fold(of: row).opposite, of: row) }
        case .expand: if let row { _ = draft.setFold(.open, of: row) }
        case .collapse: if let row { _ = draft.setFold(.closed, of: row) }
        case .expandSiblings: if let row { draft.expandSiblings(of: row) }
        case .expandAll: draft.open(named ?? .root, levels: .max, nodeLimit: defaultNodeLimit)
        case .collapseAll: draft.open(named ?? .root, levels: 0, nodeLimit: 0)
        case .expandToDepth:
            draft.open(.root, levels: max(try action.require(action.count, "count"), 0), nodeLimit: defaultNodeLimit)
        case .reveal: if let row { _ = draft.reveal(row) }
        case .toggleDetail: if let row { draft.toggleDetail(of: row) }

        case .select: if let row { _ = draft.choose(row, as: .selected) }
        case .deselect: if let row { _ = draft.choose(row, as: .deselected) }
        case .toggleSelection: if let row { _ = draft.toggleSelection(of: row) }
        case .selectRange: if let row { _ = draft.selectRange(to: row) }
        case .selectAll: draft.selectAll()
        case .selectMatches: draft.selectMatches(beneath: named)
        case .deselectAll: draft.replaceSelection(with: [])
        case .beginEditing: draft.setEditing(true)
        case .endEditing: draft.setEditing(false)
        case .activate: if let row { draft.activate(row) }

        case .focus: if let row { _ = draft.focus(row) }
        case .moveFocus: draft.moveFocus(.by(try action.require(action.count, "count")))
        case .focusFirst: draft.moveFocus(.first)
        case .focusLast: draft.moveFocus(.last)
        case .focusParent: draft.moveFocus(.parent)
        case .enter: if let row { _ = draft.enter(row) }
        case .goBack: _ = draft.goBack()
        case .goForward: _ = draft.goForward()
        case .setActive: draft.setActive(named)

        case .search, .query:
            let text = try action.require(action.text, "text")
            let asked =
                action.kind == .query ? draft.contents.query.searching(text) : question(searchingFor: text, in: draft)
            guard let asked else { return startSearch(text, &draft, &state) }
            do { if asked.terms != nil { try Terms.check(search: text) } } catch { throw error.forClient }
            debounce(asked, on: &draft, &state)
        case .filter:
            let filter = try action.require(action.filter, "filter")
            try draft.ask { terms throws(QueryFault) in
                try filter.values.isEmpty ? terms.remove(filter) : terms.set(filter)
            }
        case .clearFilters: try draft.ask { $0.removeFilters() }
        case .sort:
            let names = SortKey.names(in: try action.require(action.text, "text"))
            try draft.ask { terms throws(QueryFault) in try terms.setSort(names) }
            if draft.contents.projection.sorted?.order.isOfQuery == false { draft.setOrder(nil) }
        case .group:
            let levels = SortKey.names(in: try action.require(action.text, "text"))
            try draft.ask { terms throws(QueryFault) in try terms.setGroups(levels) }
        case .sortByTitle: draft.setOrder(.byTitle(descending: false, options: draft.options))
        case .clearSort: draft.setOrder(nil)

        case .refresh: state.loader.refresh(namedID ?? .root, reach: .rowsInUse, in: &draft)
        case .loadMore: state.loader.load(.append, of: namedID ?? level, in: &draft)
        case .loadPrevious: state.loader.load(.prepend, of: namedID ?? level, in: &draft)
        case .retry: state.loader.retry(namedID, in: &draft)

        case .delete: if let row { try draft.delete([row]) }
        case .moveBefore: if let row { try draft.drag(row, .before, targetOf: action) }
        case .moveAfter: if let row { try draft.drag(row, .after, targetOf: action) }
        case .moveTo: if let row { try draft.drag(row, nil, targetOf: action) }
        }
    }
}
