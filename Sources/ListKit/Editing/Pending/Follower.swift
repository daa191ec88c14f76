/// Makes some rows of a draft stand as they do in another state of the same list, and touches no others.
///
/// It is how the rows shown catch up with the truth and the pending edits. Nodes that stay keep their slots, and so
/// their expansion, selection and focus. Rows are placed from the top down and in order, each beside a neighbour that
/// is in its final place already, so no step can form a cycle.
struct Follower {
    let model: ListContents
    var depth: ListDraft.CopyDepth = .whole
    /// What the reader had done to rows that left before this commit.
    var marks: ReaderMarks = ReaderMarks()
    /// Edits that the draft shows and the model lacks. A row or an end where they put rows is no guide to a place.
    var missingEdits: EditLog?

    private var theirs: Forest { model.items.forest }

    /// Follows the model in all that `changes` name. Returns whether every row found a sure place.
    func follow(_ changes: [RowChange], in draft: inout ListDraft) -> Bool {
        let trail = draft.levelTrail
        var named: Set<ListID> = []
        var moved: Set<ListID> = []
        var ids: [ListID] = []
        for change in changes {
            switch change.kind {
            case .inserted, .moved, .removed, .forgotten: moved.insert(change.id)
            case .updated, .restated: break
            case .arrivedEarly, .removedUnloaded, .updatedUnloaded: continue
            }
            if named.insert(change.id).inserted { ids.append(change.id) }
        }
        let isSure = place(moved, in: &draft)
        for id in ids where moved.contains(id) && theirs.slot(of: id) == nil {
            if let slot = draft.forest.slot(of: id) { draft.remove(slot) }
        }
        for id in ids { update(id, in: &draft) }
        draft.keepLevel(on: trail)
        return isSure
    }

    /// Moves or copies the rows that the model has to where it has them. Returns whether each found a sure place.
    @discardableResult
    func place(_ ids: Set<ListID>, in draft: inout ListDraft) -> Bool {
        let wanted = ids.compactMap(theirs.slot(of:))
            .map { (depth: theirs.depth(of: $0), index: model.projection.source.offset(of: $0, by: .all), slot: $0) }
        var unplaced = ids
        var isSure = true
        for (_, index, slot) in wanted.sorted(by: { $0 < $1 }) {
            guard let parent = parent(of: slot, in: &draft),
                let position = position(of: slot, at: index, under: parent, avoiding: unplaced, in: draft)
            else {
                isSure = false
                continue
            }
            unplaced.remove(theirs.rowID(of: slot))
            do { try put(slot, under: parent, at: position, in: &draft) } catch { isSure = false }
        }
        return isSure
    }

    private func parent(of slot: Slot, in draft: inout ListDraft) -> Slot? {
        let parent = theirs.parent(of: slot)
        if let own = draft.forest.slot(ofParent: theirs.rowID(of: parent)) {
            if own != .root, !draft.forest.flags(of: own).contains(.parent) {
                draft.makeParent(own)
                draft.restoreReaderMarks(of: [own], or: marks)
            }
            return own
        }
        // A refresh drops the header of a section that has only the host's rows.
        let isDroppedHeader = depth == .unloadingLazyParents && theirs.flags(of: parent).contains(.section)
        return isDroppedHeader ? draft.section(for: theirs.items[parent]) : nil
    }

    private func put(_ slot: Slot, under parent: Slot, at position: Position<Slot>, in draft: inout ListDraft)
        throws(ListError)
    {
        let id = theirs.rowID(of: slot)
        // Under path identity, another node may have the row's name there. One that the model lacks is the same row.
        if let twin = draft.forest.clash(with: id.ofModel, under: parent), draft.forest.rowID(of: twin) != id {
            if draft.forest.slot(of: id) == nil, theirs.slot(of: draft.forest.rowID(of: twin)) == nil {
                draft.rename(twin, to: theirs.items[slot], serial: id.serial)
                draft.restoreReaderMarks(of: [twin], or: marks)
            } else {
                draft.remove(twin)
            }
        }
        if let own = draft.forest.slot(of: id) { return try draft.relocate(own, to: parent, at: position) }
        let copies = draft.copy(slot, from: model, depth, under: parent, at: position)
        draft.restoreReaderMarks(of: copies, or: marks)
    }

    /// The place beside the nearest of the model's neighbours that the draft has, looking both ways in turn.
    private func position(
        of slot: Slot, at index: Int, under parent: Slot, avoiding unplaced: Set<ListID>, in draft: ListDraft
    ) -> Position<Slot>? {
        let theirParent = theirs.parent(of: slot)
        var steps = [-1, 1]
        var distance = 1
        while !steps.isEmpty {
            for step in steps {
                guard
                    let neighbour = model.projection.source.child(
                        of: theirParent, at: index + step * distance, by: .all)
                else {
                    if missingEdits?.placesRows(under: theirs.rowID(of: theirParent)) != true {
                        return step < 0 ? .first : .last
                    }
                    steps.removeAll { $0 == step }
                    continue
                }
                let id = theirs.rowID(of: neighbour.slot)
                if missingEdits?.placesRows(beside: id) == true {
                    steps.removeAll { $0 == step }
                } else if !unplaced.contains(id), let own = draft.forest.slot(of: id),
                    draft.forest.parent(of: own) == parent
                {
                    return step < 0 ? .after(own) : .before(own)
                }
            }
            distance += 1
        }
        return nil
    }

    /// Gives a row the model's item, flags and loading.
    private func update(_ id: ListID, in draft: inout ListDraft) {
        guard let slot = theirs.slot(ofParent: id), let own = draft.forest.slot(ofParent: id) else { return }
        if slot != .root {
            let box = theirs.items[slot]
            let old = draft.forest.items[own]
            if old !== box, !old.hasEqualModel(to: box) { draft.setItem(box, of: own, .linked) }
            var flags = theirs.flags(of: slot).subtracting(.showsDetail)
            flags.formUnion(draft.forest.flags(of: own).intersection(.showsDetail))
            if draft.childCount(of: own) > 0 { flags.insert(.parent) }
            let gained = flags.subtracting(draft.forest.flags(of: own))
            draft.setFlags(flags, of: own, .linked)
            if !gained.isDisjoint(with: [.parent, .selectable]) { draft.restoreReaderMarks(of: [own], or: marks) }
        }
        guard model.settings.hasSource else { return }
        draft.setLoading(model.loads[slot], of: own)
        draft.requestChildren(of: own)
    }
}
