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
    mutating func restore(_ state: ListViewState, knowing ids: [String: ListID] = [:]) {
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
        (contents.marks.byKey, contents.marks.idsByKey) = (state, ids)
        contents.marks.byKey?.setQuery(question)
        ask(question)
        // The rest is for the rows of the view's own query, so it waits for them.
        if question == contents.query { applyMarks(from: [.root]) }
        search(state.searchText)
        fitSearchToLevel()
        if question == contents.query { restoreUnloadedSelection() }
    }

    /// Takes from a restored view the part of its selection that waits for no row, once the rows are of its query.
    mutating func restoreUnloadedSelection() {
        guard let view = contents.marks.byKey, contents.query == contents.answeredQuery, contents.loads.hasLoaded(.root)
        else { return }
        let ids = contents.marks.idsByKey.take() ?? [:]
        if let keys = contents.marks.byKey?.selectionExceptions.take(), contents.selection.mode == .multiple {
            selectAllMatching(but: keys, knowing: ids)
        } else if contents.keepsUnloadedSelection {
            for (key, id) in ids where view.selected.contains(key) && hasRoomInSelection {
                contents.marks.byKey?.selected.remove(key)
                contents.selection.unloaded.insert(id, key: key)
                didChangeScreen = true
            }
        }
    }

    private var hasRoomInSelection: Bool {
        switch contents.selection.mode {
        case .none: false
        case .single: contents.selection.count == 0 && contents.selection.unloaded.isEmpty
        case .multiple: true
        }
    }

    /// The reader has gone somewhere, so rows that arrive later must not take them elsewhere.
    mutating func forgetRestoredPlace() {
        contents.marks.byKey?.drillPath = []
        contents.marks.byKey?.focused = nil
    }

    /// The reader has opened or closed the whole list, which also decides for the rows that arrive later.
    mutating func forgetRestoredFolds() {
        contents.marks.byKey?.expanded = []
        contents.marks.byKey?.collapsed = []
    }
}
