// How pages become rows.
extension Loader {
    /// Replaces the children of `slot` with the held pages. Returns the lazy parents whose children are now old.
    mutating func swap(_ entry: inout Entry, into slot: Slot, isNewQuery: Bool, in draft: inout ListDraft) -> [Slot] {
        let pages = entry.held
        let boxes = pages.count == 1 ? pages[0].boxes : pages.flatMap(\.boxes)
        let edits = journal.digest(
            since: entry.heldSince ?? journal.time, identity: draft.forest.identity)
        entry.held = []
        entry.heldSince = nil
        entry.ledger = PageLedger()
        var rules = edits.rules
        rules.keepsLoadedChildren = !isNewQuery
        let before = edits.placed.isEmpty ? nil : draft.contents
        let isFirstLoad = slot != .root && !draft.contents.loads.hasLoaded(slot)
        if !isFirstLoad, slot != .root || !isNewQuery { adopt(boxes, into: slot, sparing: edits.placed, in: &draft) }
        // Rows that the host put under a parent before it had loaded are not the source's to replace.
        let merge = draft.merge(
            draft.arrange(boxes, isPlaced: slot != .root), into: slot, isFirstLoad ? .insert(at: 0) : .replace,
            rules: rules)
        if isFirstLoad, !merge.repeats.isEmpty {
            // Those that the source lists after all take their places in its order.
            for child in merge.slots.reversed() where child != .nowhere && draft.forest.parent(of: child) == slot {
                try? draft.move(child, to: slot, at: 0)
            }
        }
        if let before {
            // A row of the old query does not become an answer to the new one by having been moved.
            let placed = edits.placed.filter {
                !isNewQuery || edits.inserted.contains($0) || draft.forest.slot(of: $0) != nil
            }
            draft.reinstate(placed, from: before)
        }
        noteListed(boxes, isNewQuery: isNewQuery)
        viewport?.returnToTopIfLost(in: draft.contents)
        if slot == .root { edited = [] }
        for page in pages where policy.rowLimit != nil {
            entry.ledger.add(page.key, boxes: page.boxes, under: slot, atEnd: true, in: draft.forest)
        }
        expansion.didLoad(merge, in: &draft)
        draft.reportRowsOfOtherParents(in: merge, sparing: edits.placed)
        return merge.scope.filter { child in
            merge.marks[child] != .unclaimed && draft.forest.flags(of: child).contains(.lazy)
                && draft.contents.loads[child] != .unloaded
        }
    }

    /// Moves rows here that a refresh lists under `slot`, and that the list has under another lazy parent.
    private func adopt(_ boxes: [ItemBox], into slot: Slot, sparing placed: [ListID], in draft: inout ListDraft) {
        guard draft.contents.settings.isLazy != nil, draft.forest.identity == .global else { return }
        let spared = Set(placed)
        for id in boxes.lazy.map(\.id) where !spared.contains(id) {
            guard let found = draft.forest.slot(of: id), draft.forest.parent(of: found) != slot,
                !draft.forest.flags(of: draft.forest.parent(of: found)).contains(.section)
            else { continue }
            try? draft.move(found, to: slot, at: nil)
        }
    }

    /// Adds one page to the children of `slot`. Returns whether the reader has anything new to see.
    mutating func merge(
        _ page: Arrival, key: LoadMachine.PageKey, lane: LoadMachine.Lane, _ entry: inout Entry, into slot: Slot,
        in draft: inout ListDraft
    ) -> Bool {
        let rows = draft.contents.projection.shown.tally(under: slot).rows
        let edits = journal.digest(since: page.since, identity: draft.forest.identity)
        var rules = edits.rules
        rules.prependsEverywhere = lane == .prepend
        let merge = draft.merge(
            draft.arrange(page.boxes, isPlaced: slot != .root), into: slot, .insert(at: lane == .prepend ? 0 : nil),
            rules: rules)
        let addedRows = draft.contents.projection.shown.tally(under: slot).rows > rows
        noteListed(page.boxes, isNewQuery: false)
        draft.reportRowsOfOtherParents(in: merge, sparing: edits.placed)
        expansion.didLoad(merge, in: &draft)
        if let limit = policy.rowLimit {
            entry.ledger.add(key, boxes: page.boxes, under: slot, atEnd: lane == .append, in: draft.forest)
            dropFarPages(&entry, of: slot, on: lane == .append ? .prepend : .append, limit: limit, in: &draft)
        }
        return addedRows
    }
}

extension ListDraft {
    /// Reports the rows of a page that another lazy parent has. They stay there, so this parent would seem to lack them.
    fileprivate mutating func reportRowsOfOtherParents(in merge: Merge, sparing moved: [ListID]) {
        guard contents.settings.isLazy != nil, !merge.repeats.isEmpty else { return }
        let spared = Set(moved)
        let ids = merge.repeats.map { merge.slots[$0] }.filter { slot in
            forest.isLive(slot)
                && forest.ancestors(of: slot).first { forest.flags(of: $0).contains(.lazy) } ?? .root != merge.target
        }.map(forest.rowID(of:)).filter { !spared.contains($0) }
        guard !ids.isEmpty else { return }
        report(ListError(.repeatedID, "Another parent has this id; with path identity both can", ids: ids))
    }
}
