// The first pass of a merge: each staged item finds or makes its node.
extension Merge {
    /// Adds the descendants of `top` to the nodes being replaced.
    mutating func widenScope(beneath top: Slot, in draft: ListDraft) {
        var next = scope.count
        draft.contents.projection.source.appendChildren(of: top, to: &scope)
        var nodes = PagedArray.Reader(draft.contents.items.forest.nodes)
        while next < scope.count {
            let slot = scope[next]
            marks[slot] = .unclaimed
            let flags = nodes[slot].flags
            scopeHasParents = scopeHasParents || flags.contains(.parent)
            if flags.contains(.parent), !keepsChildren(flags) {
                draft.contents.projection.source.appendChildren(of: slot, to: &scope)
            }
            next += 1
        }
    }

    func keepsChildren(_ flags: NodeFlags) -> Bool { rules.keepsLoadedChildren && flags.contains(.lazy) }

    mutating func place(in draft: inout ListDraft) {
        slots = Array(repeating: .nowhere, count: tree.boxes.count)
        isOwner = Array(repeating: false, count: tree.boxes.count)
        placed.reserveCapacity(tree.boxes.count)
        if tree.unchanged?.forest.isIdentical(to: draft.contents.items.forest) == true {
            unchanged = tree.unchanged?.slots ?? []
        }
        draft.contents.items.forest.byID.reserve(
            draft.contents.items.forest.byID.count + tree.boxes.count - scope.count)
        let isPlain = makesPlainLeaves(in: draft)
        for group in tree.groups {
            let parent = group.parent.map { slots[$0] } ?? target

            let isWhole = group.parent.map { isOwner[$0] } ?? replaces
            if isWhole, marks[parent] == .claimed { marks[parent] = .refilled }
            var run = Run(parent: parent, range: placed.count..<placed.count, isWhole: isWhole)
            var rest = group.range
            while let index = rest.popFirst() {
                let home = group.parent == nil && !tree.wantedParents.isEmpty ? home(of: index, in: draft) : parent
                let madeBefore = madeCount
                guard claimIfUnchanged(index) || place(index, under: home, in: &draft) else { continue }
                if run.parent != home {
                    runs.append(run)
                    run = Run(parent: home, range: placed.count..<placed.count, isWhole: false)
                }
                placed.append(slots[index])
                // One new row is mostly followed by more.
                if isPlain, madeCount > madeBefore { rest.removeFirst(placeNewLeaves(rest, under: home, in: &draft)) }
                run.range = run.range.lowerBound..<placed.count
            }
            runs.append(run)
        }
    }

    /// Whether making a node takes nothing but adding a selectable leaf to the forest.
    private func makesPlainLeaves(in draft: ListDraft) -> Bool {
        tree.flags.isEmpty && tree.serials.isEmpty && tree.wantedParents.isEmpty && settings.isLazy == nil
            && settings.options.isSelectable == nil && draft.contents.projection.search == nil
            && draft.contents.projection.sieve == nil && draft.record.author != .beneathOverlay
            && draft.contents.items.sums == nil && tree.boxes.first?.branch == nil
    }

    /// Places as many of the items as are plainly new, and returns how many that was.
    private mutating func placeNewLeaves(_ indices: Range<Int>, under parent: Slot, in draft: inout ListDraft) -> Int {
        let node = Forest.Node(parent: parent, flags: rules.addedFlags.union(.selectable))
        let made = draft.forest.addNewLeaves(tree.boxes[indices], of: lastType, like: node)
        let taken = indices.prefix(made.count)
        slots.replaceSubrange(taken, with: made)
        isOwner.replaceSubrange(taken, with: repeatElement(true, count: made.count))
        placed += made
        madeCount += made.count
        return made.count
    }

    /// The parent of a top-level item: the one that it asked for, if the list has that one.
    private mutating func home(of index: Int, in draft: ListDraft) -> Slot {
        guard let wanted = tree.wantedParents[index] else { return target }
        if let found = draft.contents.items.forest.slot(of: wanted), !replaces || found == target { return found }
        orphans.append(tree.boxes[index].id)
        return target
    }

    /// Takes over a leaf that the staging found to be unchanged, if no edit has come between.
    @inline(__always)
    private mutating func claimIfUnchanged(_ index: Int) -> Bool {
        guard index < unchanged.count, unchanged[index] != .nowhere, marks[unchanged[index]] == .unclaimed else {
            return false
        }
        marks[unchanged[index]] = .claimed
        slots[index] = unchanged[index]
        isOwner[index] = true
        return true
    }

    /// Returns whether the item's node now has to be listed under `parent`.
    private mutating func place(_ index: Int, under parent: Slot, in draft: inout ListDraft) -> Bool {
        let box = tree.boxes[index]

        let id = box.id
        let hash = id.tableHash
        let twin = draft.contents.items.forest.representative(of: id, hash: hash)
        let staged = tree.flags.isEmpty ? [] : tree.flags[index]
        if let twin,
            let known = draft.contents.items.forest.clash(with: id, hash: hash, twin: twin, under: parent)
        {
            slots[index] = known
            guard marks[known] == .unclaimed else {
                repeats.append(index)
                let isExpected =
                    !staged.isDisjoint(with: [.implied, .section])
                    && draft.contents.items.forest.parent(of: known) == parent
                if rules.reportsRepeats, !isExpected { reported.append(id) }
                return false
            }
            claim(known, box: box, staged: staged, under: parent, in: &draft)
        } else {
            if lastType != ObjectIdentifier(id.type) { note(id.type, in: &draft) }
            let serial = tree.serials.isEmpty ? 0 : tree.serials[index]
            let node = Forest.Node(
                parent: parent, serial: serial, flags: settings.flags(for: box, staged: staged.union(rules.addedFlags)))
            slots[index] = draft.makeNode(box, hash: hash, twin: twin, node: node)

            madeCount += 1
            didChange = true
        }
        isOwner[index] = true
        return true
    }

    /// Takes over a node that is being replaced. Its parent's list will be built afresh, so no sums are kept here.
    private mutating func claim(
        _ slot: Slot, box: ItemBox, staged: NodeFlags, under parent: Slot, in draft: inout ListDraft
    ) {
        marks[slot] = .claimed
        draft.contents.items.forest.setParent(parent, of: slot)
        if let replacement = draft.contents.items.forest.items[slot].replacement(by: box) {
            draft.setItem(replacement, of: slot, .unlinked)
            didChange = true
        }
        let was = draft.contents.items.forest.flags(of: slot)
        let now = settings.flags(
            for: draft.contents.items.forest.items[slot],
            staged: staged.union(was.intersection([.showsDetail, .pending])))
        if keepsChildren(was), !keepsChildren(now) { widenScope(beneath: slot, in: draft) }
        if now != was {
            draft.setFlags(now, of: slot, .unlinked)
            didChange = true
        }
        if was.contains(.lazy), now.contains(.lazy), !rules.keepsLoadedChildren {
            draft.unload(slot, .unlinked)
            didChange = true
        }
    }

    private mutating func note(_ type: Any.Type, in draft: inout ListDraft) {
        lastType = ObjectIdentifier(type)
        guard !draft.contents.knownTypes.contains(where: { $0 == type }) else { return }
        let kind = draft.contents.kind(of: type)
        if let other = draft.contents.knownTypes.first(where: { draft.contents.kind(of: $0) == kind }) {
            let names = "\(String(reflecting: other)) and \(String(reflecting: type))"
            draft.report(ListError(.kindClash, "\(names) both have the kind “\(kind)”, so their keys can clash"))
        }
        draft.contents.knownTypes.append(type)
    }
}
