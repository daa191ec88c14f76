// Taking rows, and their order, from another state of the same list.
extension ListDraft {
    /// Gives `parent` the descendants of a node of `other`, but for those that are here already, and returns them.
    mutating func copyChildren(of top: Slot, in other: ListContents, to parent: Slot) -> [Slot] {
        let theirs = other.items.forest
        func missingChildren(of slot: Slot) -> [Slot] {
            other.projection.source.children(of: slot).filter { forest.slot(of: theirs.lastingID(of: $0)) == nil }
        }
        var members = missingChildren(of: top)
        guard !members.isEmpty else { return [] }
        var tree = ListTree(flat: members.map { theirs.items[$0] })
        var next = 0
        while next < members.count {
            let start = members.count
            members += missingChildren(of: members[next])
            if members.count > start { tree.groups.append(ListTree.Group(parent: next, range: start..<members.count)) }
            next += 1
        }
        tree.boxes = members.map { theirs.items[$0] }
        tree.flags = members.map { theirs.flags(of: $0).subtracting([.selectable, .showsDetail]) }
        tree.serials = members.map { theirs.rowID(of: $0).serial }
        let slots = merge(tree, into: parent, .insert(at: nil)).slots
        for (member, slot) in zip(members, slots) where theirs.flags(of: member).contains(.lazy) {
            setLoading(other.loads[member], of: slot)
        }
        return slots
    }

    /// The position beside the nearest sibling of a node of `other` that is here under `parent`, and passes a test.
    func position(of slot: Slot, in other: ListContents, under parent: Slot, isGuide: (ListID) -> Bool) -> Position<
        Slot
    > {
        let (theirs, outline) = (other.items.forest, other.projection.source)
        let index = outline.offset(of: slot, by: .all)
        // It looks both ways in turn: -1, 1, -2, 2 and so on.
        var offset = -1
        while let sibling = outline.child(of: theirs.parent(of: slot), at: index + offset, by: .all) {
            let id = theirs.lastingID(of: sibling.slot)
            if isGuide(id), let own = forest.slot(of: id), forest.parent(of: own) == parent {
                return offset < 0 ? .after(own) : .before(own)
            }
            offset = offset < 0 ? -offset : -offset - 1
        }
        return offset < 0 ? .first : .last
    }

    /// Moves a position away from its anchor or its end, for as long as it `passes` the next row.
    func advance(_ start: Position<Slot>, under parent: Slot, passes: (ListID) -> Bool) -> Position<Slot> {
        let (forest, outline) = (forest, contents.projection.source)
        let step = start.leansOnStart ? 1 : -1
        var index = index(of: start, under: parent) + min(step, 0)
        var position = start
        while let next = outline.child(of: parent, at: index, by: .all)?.slot, passes(forest.lastingID(of: next)) {
            position = start.leansOnStart ? .after(next) : .before(next)
            index += step
        }
        return position
    }
}
