// The second pass of a merge: the nodes join their parents' lists.
extension Merge {
    mutating func link(in draft: inout ListDraft) {
        if replaces { noteReordering(in: &draft) }
        guard didChange else { return }
        if replaces {
            draft.rebuilding(beneath: target) { draft in
                dropUnclaimed(in: &draft)
                rebuildWholeRuns(in: &draft)
            }
            draft.log.touch(scope[...])
        } else {
            rebuildWholeRuns(in: &draft)
        }
        if replaces || !tree.serials.isEmpty { draft.log.touch(placed[...]) }
        attachRuns(in: &draft)
        if draft.contents.isWaitingForRows {
            for run in runs where !run.isWhole || run.parent == target {
                draft.effects.arrivals += placed[run.range]
            }
        }
    }

    private func rebuildWholeRuns(in draft: inout ListDraft) {
        for run in runs.reversed() where run.isWhole { draft.rebuild(run.parent, children: placed[run.range]) }
    }

    /// Notices a replacement that differs from what is there only in its order, or in what it lacks.
    private mutating func noteReordering(in draft: inout ListDraft) {
        didChange = didChange || placed.count != scope.count
        for run in runs where !didChange || draft.record.author == .beneathOverlay {
            guard !run.isWhole || draft.contents.projection.source.children(of: run.parent)[...] != placed[run.range]
            else {
                continue
            }
            didChange = didChange || !run.range.isEmpty
            for slot in placed[run.range] where marks[slot] != .outside { draft.note(slot, didMove: true) }
        }
    }

    /// Frees the replaced nodes that did not come again, and empties the parents that came without children.
    private func dropUnclaimed(in draft: inout ListDraft) {
        for slot in scope where scopeHasParents || marks[slot] == .unclaimed {
            let hasOwnChildren = draft.contents.projection.source.places[slot].children != .nowhere
            // The children that a lazy parent had loaded are not being replaced.
            let keeps =
                hasOwnChildren
                && draft.contents.projection.source.firstChild(of: slot, by: .all).map { marks[$0] } == .outside
            switch marks[slot] {
            case .unclaimed where keeps:
                for member in draft.contents.projection.source.subtree(of: slot) { draft.forget(member) }
            case .unclaimed: draft.forget(slot)
            case .claimed where hasOwnChildren && !keeps: draft.rebuild(slot, children: [])
            case .claimed, .refilled, .outside: break
            }
        }
    }

    private func attachRuns(in draft: inout ListDraft) {
        var position: Int?
        if case .insert(let index) = mode { position = index }
        for run in runs where !run.isWhole {
            let index = run.parent == target ? position : nil
            let edge = rules.prependsEverywhere ? 0 : draft.childCount(of: run.parent)
            draft.attach(placed[run.range], to: run.parent, at: index ?? edge)
            if replaces { draft.pathsDidChange(of: placed[run.range]) }
            if let index { position = index + run.range.count }
        }
    }

    /// An id that was there already updates its row in place.
    func updateRepeats(in draft: inout ListDraft) {
        for index in repeats where draft.forest.isLive(slots[index]) {
            let staged = tree.flags.isEmpty ? [] : tree.flags[index]
            if staged.contains(.parent) { draft.makeParent(slots[index]) }
            draft.update(slots[index], to: tree.boxes[index])
        }
        guard !reported.isEmpty else { return }
        draft.report(
            ListError(.repeatedID, "This id was there already, so its row was updated in place", ids: reported))
    }
}
