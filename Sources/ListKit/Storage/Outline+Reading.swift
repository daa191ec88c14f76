extension Outline {
    /// The sum of `measure` over the siblings before `slot`.
    func offset(of slot: Slot, by measure: Tally.Measure) -> Int {
        var offset = 0
        var entry = slot
        var number = places[slot].block
        while number != .nowhere {
            let block = blocks[number]
            let position = block.position(of: entry)
            if block.isBottom, measure != .open, countsOneEach(block, measure) {
                offset &+= position
            } else if position * 2 <= block.size {
                for earlier in 0..<position { offset &+= tally(at: earlier, in: block)[measure] }
            } else {
                offset &+= block.tally[measure]
                for later in position..<Int(block.size) { offset &-= tally(at: later, in: block)[measure] }
            }
            entry = number
            number = block.above
        }
        return offset
    }

    /// The child of `parent` in which the running sum of `measure` passes `offset`, and what is left of `offset`.
    func child(of parent: Slot, at offset: Int, by measure: Tally.Measure) -> (slot: Slot, remainder: Int)? {
        guard offset >= 0, offset < tally(under: parent)[measure] else { return nil }
        var remainder = offset
        var block = blocks[places[parent].children]
        while true {
            if block.isBottom, measure != .open, countsOneEach(block, measure) { return (block.entries[remainder], 0) }
            var position = 0
            while true {
                let amount = tally(at: position, in: block)[measure]
                if remainder < amount { break }
                remainder &-= amount
                position &+= 1
            }
            if block.isBottom { return (block.entries[position], remainder) }
            block = blocks[block.entries[position]]
        }
    }

    /// Whether each node of a bottom block adds exactly 1, so that none has to be looked at.
    @inline(__always)
    private func countsOneEach(_ block: Block, _ measure: Tally.Measure) -> Bool {
        measure == .all || (block.tally.shown == block.size && block.tally[measure] == Int(block.size))
    }

    /// The first child of `parent` that adds to `measure`.
    func firstChild(of parent: Slot, by measure: Tally.Measure) -> Slot? {
        child(of: parent, at: 0, by: measure)?.slot
    }

    /// The next sibling that adds to `measure`. A walk over all siblings is O(1) for each.
    func sibling(after slot: Slot, by measure: Tally.Measure) -> Slot? {
        var number = places[slot].block
        var block = blocks[number]
        var position = block.position(of: slot) &+ 1
        while true {
            if position == Int(block.size) {
                guard block.above != .nowhere else { return nil }
                let finished = number
                number = block.above
                block = blocks[number]
                position = block.position(of: finished) &+ 1
            } else if block.tally[measure] < Int(block.tally.all) || measure == .rows,
                tally(at: position, in: block)[measure] == 0
            {
                position &+= 1
            } else if block.isBottom {
                return block.entries[position]
            } else {
                number = block.entries[position]
                block = blocks[number]
                position = 0
            }
        }
    }

    func children(of parent: Slot) -> [Slot] {
        var children: [Slot] = []
        children.reserveCapacity(tally(under: parent)[.all])
        appendChildren(of: parent, to: &children)
        return children
    }

    func appendChildren(of parent: Slot, to slots: inout [Slot]) {
        let top = places[parent].children
        if top != .nowhere { appendSlots(beneath: top, to: &slots) }
    }

    // This recurses on the height of a B-tree, never on the depth of the data.
    private func appendSlots(beneath number: Int32, to slots: inout [Slot]) {
        let block = blocks[number]
        let entries = block.entries
        if block.isBottom {
            // Safe: the bytes are those of 16 slots, and are copied before the closure ends.
            withUnsafeBytes(of: entries) { slots += $0.assumingMemoryBound(to: Slot.self).prefix(Int(block.size)) }
        } else {
            for position in 0..<Int(block.size) { appendSlots(beneath: entries[position], to: &slots) }
        }
    }

    /// `top` and all beneath it, level by level, so that every parent comes before its children.
    func subtree(of top: Slot) -> [Slot] {
        var slots = [top]
        var next = 0
        while next < slots.count {
            appendChildren(of: slots[next], to: &slots)
            next += 1
        }
        return slots
    }
}

extension Outline {
    /// The offsets of a node and its ancestors among their siblings, from the top down.
    func path(to slot: Slot) -> [Int] {
        sequence(first: slot) { parent(of: $0) == .root ? nil : parent(of: $0) }.map { offset(of: $0, by: .all) }
            .reversed()
    }

    func precedes(_ first: Slot, _ second: Slot) -> Bool {
        path(to: first).lexicographicallyPrecedes(path(to: second))
    }
}
