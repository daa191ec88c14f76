// Keeping the reader's marks for rows that leave, and giving them to rows that arrive.
extension ListDraft {
    /// Keeps the marks of a row that is about to go, or only those that go with the flags that it is `losing`.
    mutating func keepMarks(of slot: Slot, losing: NodeFlags = [.parent, .selectable, .showsDetail]) {
        let flags = forest.flags(of: slot)
        let isOpen = contents.projection.source.places[slot].isOpen
        var mark: Marks.Mark = []
        if losing.contains(.parent), isOpen != contents.startsOpen(flags) { mark.insert(isOpen ? .open : .closed) }
        if losing.contains(.showsDetail), flags.contains(.showsDetail) { mark.insert(.detailed) }
        if losing.contains(.selectable), contents.selection.contains(slot) { mark.insert(.selected) }
        if !mark.isEmpty { contents.marks.byID[forest.lastingID(of: slot), default: []].formUnion(mark) }
    }

    /// Lets the selection and the focus of cached rows wait for those that are on the source's later pages.
    mutating func keepMarks(ofCached cached: ListContents) {
        func keyIfGone(_ slot: Slot) -> String? {
            guard slot != .nowhere, forest.slot(of: cached.items.forest.rowID(of: slot)) == nil else { return nil }
            return cached.key(of: slot)
        }
        let selected = contents.selectionOutlivesRows ? [] : cached.selection.slots.compactMap(keyIfGone)
        let focused = keyIfGone(cached.navigation.focus)
        guard !selected.isEmpty || focused != nil else { return }
        var view = contents.marks.byKey ?? ListViewState()
        view.setQuery(contents.query)
        view.selected.formUnion(selected)
        view.focused = view.focused ?? focused
        contents.marks.byKey = view
    }

    /// Gives the rows beneath and including `tops` their marks.
    mutating func applyMarks(from tops: [Slot]) {
        guard !contents.marks.isEmpty else { return }
        // Keys are for the rows of their own query.
        let view = contents.query == contents.answeredQuery ? contents.marks.byKey : nil
        let arrived = contents
        var marked: [(slot: Slot, mark: Marks.Mark)] = []
        var slotsByKey: [String: Slot] = [:]
        let places = Set((view?.drillPath ?? []) + [view?.focused])
        for top in tops where forest.isLive(top) {
            arrived.forEachKey(from: top) { slot, key in
                var mark = contents.marks.take(id: forest.lastingID(of: slot), flags: forest.flags(of: slot))
                if view != nil, !arrived.withholds(slot) {
                    mark.formUnion(contents.marks.take(key: key))
                    if places.contains(key) { slotsByKey[key] = slot }
                }
                if !mark.isEmpty { marked.append((slot, mark)) }
            }
        }
        apply(marked)
        if view != nil { restorePlace(among: slotsByKey) }
    }

    private mutating func apply(_ marked: [(slot: Slot, mark: Marks.Mark)]) {
        func slots(_ mark: Marks.Mark) -> [Slot] { marked.filter { $0.mark.contains(mark) }.map(\.slot) }
        // Closing from the top and opening from the bottom, each change stops at a closed ancestor.
        for slot in slots(.closed) where forest.flags(of: slot).contains(.parent) {
            setRememberedFold(.closed, of: slot)
        }
        for slot in slots(.open).reversed() where forest.flags(of: slot).contains(.parent) {
            setRememberedFold(.open, of: slot)
        }
        for slot in slots(.detailed) { setDetail(.open, of: slot) }
        let taken = contents.selection.count + contents.selection.unloaded.count
        let room = contents.selection.mode == .multiple ? marked.count : max(1 - taken, 0)
        mark(Array(slots(.selected).prefix(room)), as: .selected)
    }

    /// Goes as far towards a restored drill level and focus as the rows that have arrived allow.
    private mutating func restorePlace(among slotsByKey: [String: Slot]) {
        guard var view = contents.marks.byKey else { return }
        let trail = view.drillPath.compactMap { slotsByKey[$0] }.filter { forest.flags(of: $0).contains(.parent) }
        if let level = trail.last {
            setLevel(level)
            if view.drillPath.last.flatMap({ slotsByKey[$0] }) == level { view.drillPath = [] }
        }
        if let focus = view.focused.flatMap({ slotsByKey[$0] }) {
            view.focused = nil
            setFocus(focus)
            contents.revision += 1
        }
        view.searchText = ""
        var nothing = ListViewState()
        nothing.setQuery(contents.query)
        contents.marks.byKey = view == nothing ? nil : view
    }
}
