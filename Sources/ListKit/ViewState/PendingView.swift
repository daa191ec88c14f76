/// What is left of a restored state: each key is struck off when its row arrives.
typealias PendingView = ListViewState

extension ListSnapshot {
    /// What the reader did to this list, including what was restored for rows that have yet to load. O(n).
    public var viewState: ListViewState {
        let contents = frame.contents
        var state = contents.pendingView ?? ListViewState()
        func differsFromStart(_ slot: Slot) -> Bool {
            contents.projection.source.places[slot].isOpen != contents.startsOpen(frame.forest.flags(of: slot))
        }
        func isDetailed(_ slot: Slot) -> Bool { frame.forest.flags(of: slot).contains(.showsDetail) }
        let isWanted: (Slot) -> Bool = { differsFromStart($0) || isDetailed($0) || contents.selection.contains($0) }
        contents.forEachKey(from: .root, where: isWanted) { slot, key in
            if differsFromStart(slot), contents.projection.source.places[slot].isOpen { state.expanded.insert(key) }
            if differsFromStart(slot), !contents.projection.source.places[slot].isOpen { state.collapsed.insert(key) }
            if isDetailed(slot) { state.detailed.insert(key) }
            if contents.selection.contains(slot) { state.selected.insert(key) }
        }
        state.focused = state.focused ?? focusedRow?.key
        if state.drillPath.isEmpty {
            for row in header.path {
                state.drillPath.append(contents.key(of: row.slot, under: state.drillPath.last ?? ""))
            }
        }
        state.searchText = pendingSearchText ?? searchText
        state.query = query
        return state
    }
}

extension ListEditing where Self: ~Copyable {
    /// Brings back what a reader did, from ``ListSnapshot/viewState``. O(n).
    ///
    /// Rows that are not there yet get their part when they arrive, and lazy parents that were open or drilled into
    /// load, so it can be called before the first refresh. A different query is sent to the source.
    public func restore(_ state: ListViewState) {
        withDraft { $0.restore(state) }
    }
}

extension ListDraft {
    fileprivate mutating func restore(_ state: ListViewState) {
        guard state != ListSnapshot(Frame(contents)).viewState else { return }
        search("")
        setActive(nil)
        replaceSelection(with: [])
        let slots = contents.projection.source.subtree(of: .root)
        for slot in slots.dropFirst() { _ = setShowsDetail(slot, false) }
        let starts = slots.map { contents.startsOpen(forest.flags(of: $0)) }
        setRememberedOpen(slots) { starts[$0] }
        contents.pendingView = state
        effects.arrivals = [.root]
        applyPendingView()
        search(state.searchText)
        fitSearchToLevel()
        if contents.settings.hasSource, state.query != contents.query { effects.query = state.query }
    }

    mutating func applyPendingView() {
        guard !effects.arrivals.isEmpty else { return }
        let tops = effects.arrivals
        effects.arrivals = []
        guard var pending = contents.pendingView.take() else { return }
        var toggles: [(slot: Slot, isOpen: Bool)] = []
        var selected: [Slot] = []
        var trail: [(slot: Slot, depth: Int)] = []
        var focus: Slot?
        let depths = Dictionary(zip(pending.drillPath, 0...)) { $1 }
        let arrived = contents
        for top in tops where arrived.items.forest.isLive(top) {
            arrived.forEachKey(from: top) { slot, key in
                if pending.expanded.remove(key) != nil { toggles.append((slot, true)) }
                if pending.collapsed.remove(key) != nil { toggles.append((slot, false)) }
                if pending.detailed.remove(key) != nil { _ = setShowsDetail(slot, true) }
                if pending.selected.remove(key) != nil { selected.append(slot) }
                if let depth = depths[key] { trail.append((slot, depth)) }
                if pending.focused == key { focus = slot }
            }
        }
        // Closing from the top and opening from the bottom, each change stops at a closed ancestor.
        let ordered = toggles.filter { !$0.isOpen } + toggles.filter(\.isOpen).reversed()
        for (slot, isOpen) in ordered where forest.flags(of: slot).contains(.parent) {
            setRememberedOpen(slot, isOpen)
        }
        let room = contents.selection.mode == .multiple ? selected.count : max(1 - contents.selection.count, 0)
        setSelected(Array(selected.prefix(room)), true)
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
        pending.query = ""
        contents.pendingView = pending == PendingView() ? nil : pending
    }
}
