import ListKit

/// What a client may ask of its view. Whatever it may not change stays as the host has made it.
struct ViewPermissions {
    enum Visit {
        /// A new view, whose own query is the default.
        case first
        /// A new view that is to take over from another.
        case resumed(ListViewState)
        case open
    }

    let allowed: Set<ListAction.Kind>
    let maximumLimit: Int

    var mayChangeQuery: Bool { allowed.contains(.filter) && !allowed.isDisjoint(with: [.query, .search]) }

    /// The state and the window that a client's parameters ask for, if it may.
    func read(_ text: String?, on visit: Visit, to snapshot: ListSnapshot) throws(ListRequestError)
        -> (state: ListViewState, window: Range<Int>)
    {
        let parameters = try ListParameters(
            text, defaultLimit: ListViewState.defaultLimit, maximumLimit: maximumLimit,
            schema: snapshot.question.terms?.schema)
        let namesQuery = parameters.pairs != parameters.others
        let window = parameters.window
        if !snapshot.canSeek { try checkReach(of: window, in: snapshot) }
        let hosts = snapshot.viewState
        var asked = (visit.savedState ?? hosts).asking(parameters)
        func settle<Part: Collection & Equatable>(
            _ part: WritableKeyPath<ListViewState, Part>, needing kinds: Set<ListAction.Kind>, to verb: String
        ) throws(ListRequestError) {
            let mayChange = !allowed.isDisjoint(with: kinds)
            let isNamed = !asked[keyPath: part].isEmpty && asked[keyPath: part] != hosts[keyPath: part]
            switch visit {
            case .first where mayChange && !namesQuery: break
            case _ where mayChange: return
            // A ticket also has what the host asked for on the other process, and must not be refused for it.
            case .first where isNamed, .open where isNamed:
                throw ListRequestError(.forbiddenAction, "This list does not allow a client to \(verb).")
            default: break
            }
            asked[keyPath: part] = hosts[keyPath: part]
        }
        try settle(\.query, needing: [.query, .search], to: "search")
        try settle(\.filters, needing: [.filter], to: "filter")
        if !allowed.contains(.filter) { asked.timeZone = hosts.timeZone }
        try settle(\.sort, needing: [.sort], to: "sort")
        try settle(\.groups, needing: [.group], to: "group")
        if !allowed.contains(.search) { asked.searchText = hosts.searchText }
        if allowed.isDisjoint(with: [.select, .toggleSelection, .selectAll]) { asked.selected = hosts.selected }
        if !allowed.contains(.selectAll) { asked.selectionExceptions = hosts.selectionExceptions }
        if allowed.isDisjoint(with: [.expand, .toggle, .expandAll]) { asked.expanded = hosts.expanded }
        if !allowed.contains(.enter) { asked.drillPath = hosts.drillPath }
        if let fault = snapshot.faults(inQueryOf: asked).first { throw ListRequestError(fault) }
        return (asked, window)
    }

    /// A list that cannot seek loads and keeps every row before its window.
    private func checkReach(of window: Range<Int>, in snapshot: ListSnapshot) throws(ListRequestError) {
        let offsetLimit = ListSnapshot.walkedRowLimit
        guard window.lowerBound <= offsetLimit else {
            throw ListRequestError(.invalidParameter, "The parameter offset is over the limit of \(offsetLimit).")
        }
        if let limit = snapshot.rowLimit, window.lowerBound > 0, window.upperBound > limit {
            throw ListRequestError(.invalidParameter, "The window ends past the \(limit) rows that this list keeps.")
        }
    }
}

extension ViewPermissions.Visit {
    fileprivate var savedState: ListViewState? { if case .resumed(let state) = self { state } else { nil } }
}
