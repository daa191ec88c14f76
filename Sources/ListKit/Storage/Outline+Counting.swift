extension Outline {
    /// Sums one block afresh and carries the difference up its B-tree. Returns whether the rows changed.
    @discardableResult
    mutating func recount(from number: Int32) -> Bool {
        let block = blocks[number]
        var difference = sum(of: block)
        difference.add(block.tally, times: -1)
        guard difference != Tally() else { return false }
        var current = number
        while current != .nowhere {
            blocks[current].tally.add(difference)
            current = blocks[current].above
        }
        return difference.rows != 0
    }

    /// Brings the sums of the ancestors up to date after the place or the children of `slot` changed.
    mutating func propagate(from slot: Slot) {
        var number = places[slot].block
        while number != .nowhere, recount(from: number) {
            number = places[blocks[number].owner].block
        }
    }

    /// Sums all the children of `parent` afresh, after many of their places changed. The caller propagates.
    mutating func recountChildren(of parent: Slot) {
        let top = places[parent].children
        if top != .nowhere { recountBlocks(from: top) }
    }

    private mutating func recountBlocks(from number: Int32) {
        let block = blocks[number]
        if !block.isBottom {
            for position in 0..<Int(block.size) { recountBlocks(from: block.entries[position]) }
        }
        let sum = sum(of: block)
        if sum != block.tally { blocks[number].tally = sum }
    }

    /// Opens or closes many nodes beneath and including `top`, summing once.
    ///
    /// `parents` lists parents before their children, and holds every ancestor below `top` of a node that changes.
    mutating func setOpen(_ parents: [Slot], top: Slot, to isOpen: (Int) -> Bool?) -> Bool {
        assert(parents.first == top, "The top comes first")
        var didChange = false
        for position in parents.indices.reversed() {
            let slot = parents[position]
            if didChange { recountChildren(of: slot) }
            if slot != .root, let wanted = isOpen(position), places[slot].isOpen != wanted {
                places[slot].isOpen = wanted
                didChange = true
            }
        }
        propagate(from: top)
        return didChange
    }
}

extension Outline {
    mutating func setFold(_ fold: Fold, of slot: Slot) {
        places[slot].isOpen = fold == .open
        propagate(from: slot)
    }
}
