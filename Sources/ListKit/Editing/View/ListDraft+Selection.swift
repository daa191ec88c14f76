extension ListDraft {
    func canSelect(_ slot: Slot) -> Bool {
        contents.selection.mode != .none && forest.flags(of: slot).contains(.selectable)
    }

    /// Adds nodes to the selection or takes them out, whatever the mode says about their number.
    mutating func mark(_ slots: [Slot], as membership: Selection.Membership) {
        // Telling the ancestors of each node is the quick way for a few. Past this budget, one count of all is.
        var budget = forest.count
        for slot in slots
        where contents.selection.membership(of: slot) != membership && (membership == .deselected || canSelect(slot)) {
            contents.selection.mark(slot, as: membership)
            log.touch(slot)
            noteException(slot, membership)
            guard budget >= 0 else { continue }
            budget -= forest.depth(of: slot)
            contents.selection.add(
                Selection.Counts(selected: membership == .selected ? 1 : -1), from: forest.parent(of: slot), in: forest)
        }
        guard budget < 0 else { return }
        let outline = contents.projection.source
        for parent in outline.subtree(of: .root).reversed() where outline.tally(under: parent).all > 0 {
            let counts = contents.selection.counts(of: outline.children(of: parent)[...], in: forest)
            contents.selection.setCounts(counts, below: parent)
        }
    }

    /// Selects one node as a person would: it becomes the anchor and, in single mode, the only one.
    mutating func choose(_ slot: Slot, as membership: Selection.Membership, alone: Bool = false) -> Bool {
        guard membership == .deselected || canSelect(slot) else { return false }
        if membership == .selected, alone || contents.selection.mode == .single { replaceSelection(with: [slot]) }
        mark([slot], as: membership)
        setAnchor(slot, rangeEnd: .nowhere)
        return true
    }

    mutating func toggleSelection(of slot: Slot) -> Bool {
        choose(slot, as: contents.selection.membership(of: slot).opposite)
    }

    mutating func markSubtree(_ slot: Slot, as membership: Selection.Membership) -> Bool {
        guard membership == .deselected || contents.selection.mode == .multiple else {
            return choose(slot, as: .selected)
        }
        mark(contents.projection.source.subtree(of: slot), as: membership)
        return true
    }

    mutating func replaceSelection(with slots: [Slot]) {
        var wanted = slots.filter(canSelect)
        if contents.selection.mode == .single, wanted.count > 1 {
            let ids = wanted.map { forest.items[$0].id }
            report(ListError(.refused, "Only one row can be selected, so the first of these is", ids: ids))
            wanted = [wanted.min { contents.projection.shown.precedes($0, $1) } ?? wanted[0]]
        }
        forgetUnloadedSelection()
        let kept = Set(wanted)
        mark(contents.selection.slots.filter { !kept.contains($0) }, as: .deselected)
        mark(wanted, as: .selected)
    }

    /// Selects the visible rows from the anchor to `slot`, in place of the last range from that anchor.
    mutating func selectRange(to slot: Slot) -> Bool {
        let frame = Frame(contents)
        guard let end = frame.rowIndex(of: slot) else { return false }
        let anchor = contents.selection.anchor
        guard contents.selection.mode == .multiple, anchor != .nowhere, let start = frame.rowIndex(of: anchor)
        else {
            return choose(slot, as: .selected)
        }
        func rows(_ range: Range<Int>) -> [Slot] { frame.loadedRows(range).map(\.slot) }
        let range = min(start, end)..<max(start, end) + 1
        if contents.selection.rangeEnd != .nowhere, let last = frame.rowIndex(of: contents.selection.rangeEnd) {
            mark(rows(min(last, range.lowerBound)..<range.lowerBound), as: .deselected)
            mark(rows(range.upperBound..<max(last + 1, range.upperBound)), as: .deselected)
        }
        mark(rows(range), as: .selected)
        setAnchor(anchor, rangeEnd: slot)
        return true
    }

    mutating func selectAll() {
        guard contents.selection.mode == .multiple else { return }
        let projection = contents.projection
        let visible = projection.shown.walk(beneath: contents.navigation.level, visibleOnly: true).map(\.slot)
        mark(visible.filter { projection.sieve?.grains[$0].passes != false }, as: .selected)
    }

    mutating func selectMatches(beneath top: Slot?) {
        guard contents.selection.mode == .multiple else { return }
        let projection = contents.projection
        let below = contents.projection.source.subtree(of: top ?? contents.navigation.level).dropFirst()
        mark(below.filter { projection.isMatch($0) ?? true }, as: .selected)
    }

    mutating func setSelectionMode(_ mode: ListSelectionMode) {
        guard mode != contents.selection.mode else { return }
        if mode != .multiple {
            let anchor = contents.selection.anchor
            let isAnchored = anchor != .nowhere && contents.selection.contains(anchor)
            let kept = mode == .none ? [] : isAnchored ? [anchor] : Array(contents.selection.slots.suffix(1))
            let isWithinMode = mode == .single && contents.selection.count + contents.selection.unloaded.count <= 1
            if isWithinMode { stopSelectingAll() } else { replaceSelection(with: kept) }
        }
        contents.selection.mode = mode
        didChangeScreen = true
    }

    mutating func setEditing(_ isEditing: Bool) {
        guard isEditing != contents.selection.isEditing else { return }
        contents.selection.isEditing = isEditing
        didChangeScreen = true
    }

    private mutating func setAnchor(_ anchor: Slot, rangeEnd: Slot) {
        contents.selection.anchor = anchor
        contents.selection.rangeEnd = rangeEnd
    }
}
