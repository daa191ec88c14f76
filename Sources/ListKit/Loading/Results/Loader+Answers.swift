// What the machines want done to the rows.
extension Loader {
    /// A lazy parent whose children are old, and how it loads again if it is open; `nil` if the load under way will do.
    typealias Reload = (parent: ListID, urgency: LoadMachine.Urgency?)

    /// Gives an event to the machine of `parent`, and does to the rows what it asks.
    mutating func tell(_ parent: ListID, in draft: inout ListDraft, _ event: (inout LoadMachine) -> Void) {
        var reloads: [Reload] = []
        let command = pager.tell(parent, in: &draft, event)
        // The edges of their spans are the host's objects.
        if command != nil, let live { draft.effects.released.append(live.placers) }
        switch command {
        case .swap(let replacement): reloads = swap(replacement, under: parent, in: &draft)
        case .merge(let answer, let lane): reloads = merge(answer, under: parent, at: lane, in: &draft)
        case .addNewer(let answer): reloads = addNewer(answer, in: &draft)
        case .clear: clear(parent, in: &draft)
        case nil: break
        }
        pager.tell(parent, in: &draft) { $0.resume() }
        pager.publish(parent, in: &draft)
        dropAbandoned(in: &draft)
        for (child, urgency) in reloads {
            if draft.forest.slot(of: child).map(draft.wantsChildren(of:)) != true {
                pager.markStale(child, in: &draft)
            } else if let urgency {
                refresh(child, urgency, in: &draft)
            }
        }
    }

    /// Takes away the rows of a query that is no longer the list's.
    mutating func clear(_ parent: ListID, in draft: inout ListDraft) {
        let before = draft.contents
        if parent == .root {
            keepAnswer(in: &draft)
            forgetAnswer(in: &draft)
        }
        draft.editResults(keepsMovedRows: false) { results in
            if let slot = results.forest.slot(ofParent: parent) {
                results.merge(ListTree(flat: []), into: slot, .replace)
            }
        }
        rowLimit?.forget(parent)
        draft.keepSelectionForNewQuery(from: before)
        readAhead.returnToTopIfLost(in: draft.contents)
    }

    private mutating func swap(_ replacement: Replacement, under parent: ListID, in draft: inout ListDraft) -> [Reload]
    {
        let (answers, shown, results) = (replacement.answers, draft.contents, draft.results)
        if parent == .root { beginAnswer(replacement, in: &draft) }
        var use = PageUse.replace(isNewQuery: replacement.isNewQuery)
        if replacement.isFirstLoad, parent != .root { use = .fill }
        let outcome = land(answers, under: parent, to: use, in: &draft)
        if parent == .root { hideNewRows(of: replacement, since: results, in: &draft) }

        if replacement.isNewQuery {
            draft.keepSelectionForNewQuery(from: shown)
            if shown.countsFromTop, shown.loads.hasLoaded(.root) {
                readAhead.returnToTop(in: draft.contents)
                if shown.navigation.focusedGap != nil { draft.setFocus(.nowhere) }
            }
            if draft.contents.isWaitingForRows { draft.effects.arrivals.append(.root) }
        } else if answers.last?.page.next != nil || answers[0].page.previous != nil {
            // A row that is missing may be on another page. Without any, it has left the source.
            draft.keepSelection(from: shown)
            if parent == .root, shown.loads[.root].isStale { draft.keepMarks(ofCached: shown) }
        }
        if !replacement.isNewQuery, !replacement.isReload { draft.leaveFocusOnPlaceholder(asIn: shown) }
        if let gap = replacement.gap { draft.report(gap) }
        readAhead.returnToTopIfLost(in: draft.contents)
        if !replacement.isReload {
            readAhead.startAfresh()
            draft.openWaysToMatches(in: answers, under: parent)
        }

        rowLimit?.forget(parent)
        didLoad(answers, outcome, under: parent, at: .append, in: draft)
        for lane in [Lane.prepend, .append] { dropFarPages(of: parent, at: lane, in: &draft) }
        let hasRows = draft.shownRows(under: parent) != 0
        pager.tell(parent, in: &draft) { $0.didMerge(answers[0], at: .append, addedRows: hasRows) }
        return outcome.adoptedParents.map { ($0, .reload) }
            + outcome.keptParents.map { id, didChange in
                guard replacement.isReload else { return (id, .atOnce) }
                if pager.busy.contains(id), !didChange { return (id, nil) }
                return (id, .reload)
            }
    }

    private mutating func merge(_ answer: Answer, under parent: ListID, at lane: Lane, in draft: inout ListDraft)
        -> [Reload]
    {
        let (shown, oldCount) = (draft.shownRows(under: parent), draft.results.items.forest.count)
        if parent == .root { live?.add(answer.page, at: lane) }
        let outcome = land([answer], under: parent, to: .add(lane), in: &draft)
        pager.tell(parent, in: &draft) { [count = draft.results.items.forest.count] in
            $0.didAdd(rowCount: count - oldCount, at: lane)
        }
        draft.openWaysToMatches(in: [answer], under: parent)
        // While a pending edit hides the parent, there is no reader to find something new for.
        var addedRows = true
        if let shown, let now = draft.shownRows(under: parent) { addedRows = now > shown }
        didLoad([answer], outcome, under: parent, at: lane, in: draft)
        if parent == .root { countRowsIfComplete(in: &draft) }
        dropFarPages(of: parent, at: lane.opposite, in: &draft)
        pager.tell(parent, in: &draft) { $0.didMerge(answer, at: lane, addedRows: addedRows) }
        return outcome.adoptedParents.map { ($0, .reload) }
    }

    /// Tells the row limit and the expander of the rows of some pages.
    private mutating func didLoad(
        _ answers: [Answer], _ outcome: PageOutcome, under parent: ListID, at lane: Lane, in draft: ListDraft
    ) {
        guard rowLimit != nil || expander.isInterested(in: parent) else { return }
        let pages = answers.map { draft.rowIDs(of: $0.page.boxes, under: parent) }
        for (rows, answer) in zip(pages, answers) { rowLimit?.add(rows, of: answer, under: parent, at: lane) }
        expander.didLoad(pages.joined(), madeCount: outcome.madeCount, under: parent, in: draft)
    }

    /// Readies the top level for the pages of a refresh.
    private mutating func beginAnswer(_ replacement: Replacement, in draft: inout ListDraft) {
        if replacement.isNewQuery { keepAnswer(in: &draft) }
        draft.setAnsweredQuery(replacement.question)
        refreshedAt = replacement.answers.askedAt
        hasHostsRows = false
        live?.begin(replacement, in: draft.results)
        draft.contents.rowOrders = live?.placers.compactMap(\.order) ?? []
    }

    private mutating func keepAnswer(in draft: inout ListDraft) {
        guard !hasHostsRows else { return }
        recentAnswers.keep(draft.results, answering: draft.contents.answeredQuery, releasing: &draft.effects.released)
    }

    /// The top-level rows are no longer an answer of the source's.
    mutating func forgetAnswer(in draft: inout ListDraft) {
        live?.placers = []
        draft.contents.rowOrders = []
        draft.showHeldRows()
    }
}

extension ListDraft {
    /// Opens the rows that pages have given for the sake of a match beneath them, as a search of loaded rows does.
    fileprivate mutating func openWaysToMatches(in answers: [Answer], under parent: ListID) {
        guard forest.count < ListSource.openedRowLimit, let top = forest.slot(ofParent: parent) else { return }
        for id in answers.flatMap(\.page.waysToMatches) {
            if let slot = forest.pagedChild(id, of: top) { setFoldAlone(.open, of: slot) }
        }
    }

    /// The rows of the results that some items of a page stand for.
    func rowIDs(of boxes: [ItemBox], under parent: ListID) -> [ListID] {
        let results = results
        guard let top = results.items.forest.slot(ofParent: parent) else { return [] }
        let slots = results.nodes(listedAs: boxes, under: top).filter {
            results.items.forest.pagedParent(of: $0) == top
        }
        return slots.map(results.items.forest.rowID(of:))
    }

    /// How many rows show beneath a parent when it is open, or `nil` if a pending edit hides it.
    fileprivate func shownRows(under parent: ListID) -> Int? {
        forest.slot(ofParent: parent).map { contents.projection.shown.tally(under: $0)[.rows] }
    }
}
