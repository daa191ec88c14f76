extension ListDraft {
    /// What a copy of a lazy parent gets.
    enum CopyDepth {
        /// Its children and its loading, as the loader still knows it.
        case whole
        /// Neither, as the loader has forgotten it.
        case unloadingLazyParents
    }

    /// Adds a node of another state of this list, with those of its descendants that are not here already.
    ///
    /// - Returns: The new nodes, parents first.
    @discardableResult
    mutating func copy(
        _ top: Slot, from other: ListContents, _ depth: CopyDepth, under parent: Slot, at position: Position<Slot>
    ) -> [Slot] {
        let theirs = other.items.forest
        var members = [top]
        var tree = ListTree(flat: [theirs.items[top]])
        var next = 0
        while next < members.count {
            let start = members.count
            if depth == .whole || !theirs.flags(of: members[next]).contains(.lazy) {
                members += other.projection.source.children(of: members[next])
                    .filter { forest.slot(of: theirs.rowID(of: $0)) == nil }
            }
            if members.count > start { tree.groups.append(ListTree.Group(parent: next, range: start..<members.count)) }
            next += 1
        }
        tree.boxes = members.map { theirs.items[$0] }
        tree.flags = members.map { theirs.flags(of: $0).subtracting([.selectable, .showsDetail]) }
        tree.serials = members.map { theirs.rowID(of: $0).serial }
        let slots = merge(tree, into: parent, .insert(at: index(of: position, under: parent))).slots
        for (member, slot) in zip(members, slots) where depth == .whole && theirs.flags(of: member).contains(.lazy) {
            setLoading(other.loads[member], of: slot)
        }
        return slots
    }
}
