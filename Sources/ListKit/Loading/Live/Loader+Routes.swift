/// What a list tells the feed of its own source, so that it hears only of the writes that concern it.
struct FeedInterest: Equatable, Sendable {
    /// The query that its rows answer, as the source sees it.
    var query: QueryKey?
    /// `nil` while it has to hear everything.
    var route: FeedRoute?
}

extension LiveState {
    /// The interest of a list that is at rest with these rows, and that has them all.
    static func interest(of placer: Placer, answering question: Question, isCounted: Bool) -> FeedInterest {
        guard let scopes = placer.following.ownScopes, var terms = placer.following.terms(of: question) else {
            return FeedInterest()
        }
        terms.scopes += scopes
        let query = QueryKey(terms, searching: question.text)
        guard !placer.isExact else {
            return FeedInterest(query: query, route: FeedRoute(query: query, isExact: true, isCounted: isCounted))
        }
        terms.scopes.removeAll { ![$0].canBeTested }
        let testable = QueryKey(terms, searching: placer.following.knows.text ? question.text : "")
        return FeedInterest(query: query, route: FeedRoute(query: testable, isExact: false, isCounted: isCounted))
    }
}

extension Loader {
    /// A list that has to hear of more particular rows than this hears everything.
    private static var routedRowLimit: Int { 100 }

    /// A page in flight may have any row, and so may a pending edit. Otherwise a row matters only if the list has it,
    /// would add it or counts it.
    func interest(in draft: ListDraft) -> FeedInterest {
        guard let live, let placer = live.placers.first else { return FeedInterest() }
        var interest = live.interest
        // A selection that can outlive its row must end when the row is removed, wherever that has gone meanwhile.
        let selection = draft.contents.selection
        let isSelectionKept = draft.contents.keepsUnloadedSelection && selection.exceptions == nil
        let keptCount = isSelectionKept ? selection.count + selection.unloaded.count : 0
        let isAtRest = pager.busy.isEmpty && pager.interrupted.isEmpty && !owesReload
        let hasPendingEdits = draft.overlay?.edits.isEmpty == false
        let hasFewRows = live.editedRows.count + keptCount <= Self.routedRowLimit
        guard isAtRest, !hasPendingEdits, hasFewRows, live.placers.count == 1, draft.contents.settings.isLazy == nil
        else {
            return FeedInterest(query: interest.query)
        }
        interest.route?.rows = live.editedRows
        if keptCount > 0 {
            interest.route?.rows.formUnion(ListSnapshot(Frame(draft.contents)).selectedIDs.map(\.ofModel))
        }
        guard placer.isExact, let keys = placer.order?.keys else { return interest }
        // A row that comes or goes above the first changes where that lies.
        let first = draft.contents.countsFromTop ? nil : placer.span.start.row
        interest.route?.first = first.map { keys.values(of: AnyListItem($0)) }
        interest.route?.last = placer.span.end.row.map { keys.values(of: AnyListItem($0)) }
        return interest
    }
}
