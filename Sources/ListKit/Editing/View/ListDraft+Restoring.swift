extension ListEditing where Self: ~Copyable {
    /// Brings back what a reader did, from ``ListSnapshot/viewState``. O(n).
    ///
    /// Rows that are not there yet get their part when they arrive, and lazy parents that were open or drilled into
    /// load, so it can be called before the first refresh. A different query is sent to the source. A filter or a sort
    /// that the list's schema does not allow is left out, and reported in ``ListService/diagnostics``.
    public func restore(_ state: ListViewState) {
        withDraft { $0.restore($0.contents.hidingIDs(in: state)) }
    }
}

extension ListDraft {
    fileprivate mutating func restore(_ state: ListViewState) {
        guard state != ListSnapshot(Frame(contents)).viewState else { return }
        search("")
        setActive(nil)
        replaceSelection(with: [])
        let slots = contents.projection.source.subtree(of: .root)
        for slot in slots.dropFirst() { setDetail(.closed, of: slot) }
        let starts = slots.map { contents.startsOpen(forest.flags(of: $0)) }
        setRememberedOpen(slots) { starts[$0] }
        let (question, faults) = contents.question(of: state)
        for fault in faults { report(fault) }
        contents.pendingView = state
        contents.pendingView?.setQuery(question)
        ask(question)
        // The rest is for the rows of the view's own query, so it waits for them.
        if question == contents.query { applyPendingView(from: [.root]) }
        search(state.searchText)
        fitSearchToLevel()
    }

    /// The reader has gone somewhere, so rows that arrive later must not take them elsewhere.
    mutating func forgetRestoredPlace() {
        contents.pendingView?.drillPath = []
        contents.pendingView?.focused = nil
    }

    /// The reader has opened or closed the whole list, which also decides for the rows that arrive later.
    mutating func forgetRestoredFolds() {
        contents.pendingView?.expanded = []
        contents.pendingView?.collapsed = []
    }

    /// Gives the rows beneath and including `tops` their part of a restored view.
    mutating func applyPendingView(from tops: [Slot]) {
        guard contents.query == contents.answeredQuery else { return }
        guard var pending = contents.pendingView.take() else { return }
        var toggles: [(slot: Slot, fold: Fold)] = []
        var selected: [Slot] = []
        var trail: [(slot: Slot, depth: Int)] = []
        var focus: Slot?
        let depths = Dictionary(zip(pending.drillPath, 0...)) { $1 }
        let arrived = contents
        for top in tops where arrived.items.forest.isLive(top) {
            arrived.forEachKey(from: top) { slot, key in
                guard !arrived.withholds(slot) else { return }
                if pending.expanded.remove(key) != nil { toggles.append((slot, .open)) }
                if pending.collapsed.remove(key) != nil { toggles.append((slot, .closed)) }
                if pending.detailed.remove(key) != nil { setDetail(.open, of: slot) }
                if pending.selected.remove(key) != nil { selected.append(slot) }
                if let depth = depths[key] { trail.append((slot, depth)) }
                if pending.focused == key { focus = slot }
            }
        }
        // Closing from the top and opening from the bottom, each change stops at a closed ancestor.
        let ordered = toggles.filter { $0.fold == .closed } + toggles.filter { $0.fold == .open }.reversed()
        for (slot, fold) in ordered where forest.flags(of: slot).contains(.parent) {
            setRememberedFold(fold, of: slot)
        }
        let room = contents.selection.mode == .multiple ? selected.count : max(1 - contents.selection.count, 0)
        mark(Array(selected.prefix(room)), as: .selected)
        if let last = trail.filter({ forest.flags(of: $0.slot).contains(.parent) }).last {
            setLevel(last.slot)
            if last.depth == pending.drillPath.count - 1 { pending.drillPath = [] }
        }
        if let focus {
            pending.focused = nil
            setFocus(focus)
            contents.revision += 1
        }
        pending.searchText = ""
        var nothing = PendingView()
        nothing.setQuery(contents.query)
        contents.pendingView = pending == nothing ? nil : pending
    }
}
