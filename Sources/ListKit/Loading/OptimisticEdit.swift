/// An edit that was made before its call returned, with what it takes to undo it.
struct OptimisticEdit: Sendable {
    /// The list as it would have been without this edit. Undoing an earlier edit corrects it.
    var before: ListContents
    let after: ListContents
    let edits: [HostEdit]
    /// The parents whose children it replaced, and whose cursors went with them. `nil` is the root.
    let replacedParents: [ListID?]
    /// Once the rows answer another query: which of the edited rows that query has listed.
    var listedByNewQuery: Set<ListID>?

    init(_ draft: ListDraft) {
        before = draft.base.contents
        after = draft.contents
        edits = draft.effects.edits
        replacedParents =
            (draft.effects.abandonsAll ? [nil] : [])
            + draft.effects.abandoned.filter(draft.forest.isLive).map(draft.forest.rowID(of:))
    }
}

extension Loader {
    /// Holds on to the edits of a draft until their call ends.
    mutating func beginOptimisticEdit(_ id: Int, in draft: inout ListDraft) {
        optimisticEdits[id] = OptimisticEdit(draft)
        if draft.contents.settings.hasSource { journal.add(draft.effects.edits, pendingAs: id) }
        draft.effects.edits = []
    }

    mutating func confirmOptimisticEdit(_ id: Int) {
        journal.confirm(id)
        if let edit = optimisticEdits.removeValue(forKey: id), policy.rowLimit != nil {
            edited.formUnion(edit.edits.touchedIDs)
        }
    }

    /// O(size of the edit × number of later edits still pending).
    mutating func undoOptimisticEdit(_ id: Int, in draft: inout ListDraft) {
        journal.withdraw(id)
        guard let edit = optimisticEdits.removeValue(forKey: id) else { return }
        draft.undo(edit, restoring: { edit.listedByNewQuery?.contains($0.ofModel) ?? true })
        // A later edit would otherwise be undone to a list that still had this one in it.
        for (laterID, later) in optimisticEdits where laterID > id {
            var corrected = ListDraft(later.before)
            corrected.undo(edit, restoring: { _ in true })
            optimisticEdits[laterID]?.before = corrected.contents
        }
        dropAbandoned(in: &draft)
        for parent in edit.replacedParents where edit.listedByNewQuery == nil {
            resumePaging(of: parent, from: edit.before, in: &draft)
        }
    }

    /// Notes what a page lists, for the pending edits that were made under an earlier query.
    mutating func noteListed(_ boxes: [ItemBox], isNewQuery: Bool) {
        for (id, edit) in optimisticEdits {
            guard let listed = isNewQuery ? [] : edit.listedByNewQuery else { continue }
            let own = Set(edit.edits.map(\.id.ofModel))
            optimisticEdits[id]?.listedByNewQuery = listed.union(boxes.map(\.id).filter(own.contains))
        }
    }

    /// Gives a parent its cursors back, unless it has been asked for since.
    private mutating func resumePaging(of parent: ListID?, from old: ListContents, in draft: inout ListDraft) {
        guard let slot = parent.map(draft.forest.slot(of:)) ?? .root, entries[slot] == nil,
            let oldSlot = parent.map(old.items.forest.slot(of:)) ?? .root
        else { return }
        let was = old.loads[oldSlot]
        let machine = LoadMachine(was, query: query(for: slot, in: draft), policy: policy)
        publish(Entry(machine: machine), of: slot, in: &draft)
        if was.refresh != .idle { refresh(slot, in: &draft) }
    }
}

extension ListDraft {
    /// Takes back one optimistic edit, and leaves alone whatever was done to the same rows since.
    /// A row that it removed returns if `restoring` agrees.
    fileprivate mutating func undo(_ edit: OptimisticEdit, restoring: (ListID) -> Bool) {
        let before = edit.before.items.forest
        let after = edit.after.items.forest
        var displaced: [ListID] = []
        var inserted: [ListID] = []
        for change in edit.edits {
            let slot = forest.slot(of: change.id)
            let new = after.slot(of: change.id).map { after.items[$0] }
            guard let old = before.slot(of: change.id).map({ before.items[$0] }) else {
                if change.kind == .inserted, new != nil { inserted.append(change.id) }
                continue
            }
            if change.kind != .updated, slot != nil || (new == nil && restoring(change.id)) {
                displaced.append(change.id)
            }
            if let slot, forest.items[slot] === new, old !== new { update(slot, to: old) }
        }
        reinstate(displaced, from: edit.before)
        remove(inserted.compactMap(forest.slot(of:)))
    }
}
