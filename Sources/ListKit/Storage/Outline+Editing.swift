extension Outline {
    /// Puts detached nodes, each with its subtree, among the children of `parent`.
    mutating func insert(_ slots: ArraySlice<Slot>, under parent: Slot, at index: Int) {
        assert((0...tally(under: parent)[.all]).contains(index), "The index is outside the children")
        let present = tally(under: parent)[.all]
        if slots.count > present {
            var all = children(of: parent)
            all.insert(contentsOf: slots, at: index)
            setChildren(all[...], of: parent)
        } else {
            insertAmongOthers(slots, under: parent, at: index)
        }
        propagate(from: parent)
    }

    private mutating func insertAmongOthers(_ slots: ArraySlice<Slot>, under parent: Slot, at index: Int) {
        guard let neighbour = child(of: parent, at: max(index - 1, 0), by: .all)?.slot else { return }
        var number = places[neighbour].block
        var position = index == 0 ? 0 : blocks[number].position(of: neighbour) + 1
        for slot in slots {
            (number, position) = insert(entry: slot, into: number, at: position)
            position += 1
        }
        recount(from: number)
    }

    /// Adds an entry, splitting the block if it is full. The caller recounts the block that the entry ended in.
    private mutating func insert(entry: Int32, into number: Int32, at position: Int) -> (block: Int32, position: Int) {
        var number = number
        var position = position
        if Int(blocks[number].size) == Block.capacity {
            // Splitting at the very end leaves full blocks behind a run of appends.
            let kept = position == Block.capacity ? Block.capacity : Block.capacity / 2
            let right = split(number, keeping: kept)
            if position >= kept {
                number = right
                position -= kept
            }
        }
        var block = blocks[number]
        for moved in stride(from: Int(block.size), to: position, by: -1) {
            block.entries[moved] = block.entries[moved - 1]
        }
        block.entries[position] = entry
        block.size += 1
        blocks[number] = block
        if block.isBottom { places[entry].block = number } else { blocks[entry].above = number }
        return (number, position)
    }

    /// Moves the entries past `kept` into a new right neighbour, and leaves every tally above both true.
    private mutating func split(_ number: Int32, keeping kept: Int) -> Int32 {
        let full = blocks[number]
        let moved = (kept..<Block.capacity).map { full.entries[$0] }
        blocks[number].size = Int32(kept)
        recount(from: number)
        let right = makeBlock(moved[...], owner: full.owner, isBottom: full.isBottom)
        if full.above == .nowhere {
            places[full.owner].children = makeBlock([number, right], owner: full.owner, isBottom: false)
        } else {
            recount(from: insert(entry: right, into: full.above, at: blocks[full.above].position(of: number) + 1).block)
        }
        return right
    }

    /// Takes a node from among its siblings. Its subtree stays with it.
    mutating func detach(_ slot: Slot) {
        assert(places[slot].block != .nowhere, "The node is detached already")
        var entry = slot
        var number = places[slot].block
        let parent = blocks[number].owner
        places[slot].block = .nowhere
        while number != .nowhere, blocks[number].size == 1 {
            entry = number
            number = blocks[number].above
            freeBlock(entry)
        }
        if number == .nowhere {
            places[parent].children = .nowhere
        } else {
            var block = blocks[number]
            block.size -= 1
            for moved in block.position(of: entry)..<Int(block.size) {
                block.entries[moved] = block.entries[moved + 1]
            }
            blocks[number] = block
            recount(from: number)
        }
        propagate(from: parent)
    }

    /// Replaces the list of children of `parent` in O(count). The caller propagates.
    mutating func setChildren(_ slots: ArraySlice<Slot>, of parent: Slot) {
        freeChildren(of: parent)
        guard !slots.isEmpty else { return }
        var level = makeBottomBlocks(slots, owner: parent)
        while level.count > 1 {
            level = stride(from: 0, to: level.count, by: Block.capacity).map { [level] start in
                makeBlock(level[start...].prefix(Block.capacity), owner: parent, isBottom: false)
            }
        }
        places[parent].children = level[0]
    }

    /// Lists the nodes in full blocks, with one visit to each node's place.
    private mutating func makeBottomBlocks(_ slots: ArraySlice<Slot>, owner: Slot) -> [Int32] {
        let numbers = stride(from: 0, to: slots.count, by: Block.capacity).map { _ in takeBlockNumber() }
        var tallies = [Tally](repeating: Tally(), count: numbers.count)
        let positions = Self.positionsInSlotOrder(of: slots)
        places.update(positions?.slots[...] ?? slots) { [blocks] visit, place in
            let block = (positions.map { Int($0.positions[visit]) } ?? visit) / Block.capacity
            place.block = numbers[block]
            tallies[block].add(place.tally(among: blocks))
        }
        blocks.update(numbers[...]) { position, block in
            block = Block(
                slots.dropFirst(position * Block.capacity).prefix(Block.capacity), owner: owner, isBottom: true)
            block.tally = tallies[position]
        }
        return numbers
    }

    /// After a large sort, it is quicker to visit the places page by page than in the nodes' new order.
    private static func positionsInSlotOrder(of slots: ArraySlice<Slot>) -> (slots: [Slot], positions: [Int32])? {
        guard slots.count > 4_096, let last = slots.max(), Int(last) < 4 * slots.count,
            zip(slots, slots.dropFirst()).contains(where: >)
        else { return nil }
        var bySlot = [Int32](repeating: .nowhere, count: Int(last) + 1)
        for (slot, position) in zip(slots, Int32(0)...) { bySlot[Int(slot)] = position }
        return ((0...last).filter { bySlot[Int($0)] != .nowhere }, bySlot.filter { $0 != .nowhere })
    }

    /// Clears the place of a node whose slot is being freed.
    mutating func forget(_ slot: Slot) {
        freeChildren(of: slot)
        places[slot] = Place()
    }

    private mutating func freeChildren(of parent: Slot) {
        let top = places[parent].children
        guard top != .nowhere else { return }
        freeBlocks(from: top)
        places[parent].children = .nowhere
    }

    private mutating func freeBlocks(from number: Int32) {
        let block = blocks[number]
        if !block.isBottom {
            for position in 0..<Int(block.size) { freeBlocks(from: block.entries[position]) }
        }
        freeBlock(number)
    }

    private mutating func freeBlock(_ number: Int32) {
        blocks[number] = Block(above: firstFreeBlock)
        firstFreeBlock = number
    }

    private mutating func takeBlockNumber() -> Int32 {
        let number = firstFreeBlock == .nowhere ? blockLimit : firstFreeBlock
        if number == blockLimit { blockLimit += 1 } else { firstFreeBlock = blocks[number].above }
        return number
    }

    private mutating func makeBlock(_ entries: ArraySlice<Int32>, owner: Slot, isBottom: Bool) -> Int32 {
        let number = takeBlockNumber()
        var block = Block(entries, owner: owner, isBottom: isBottom)
        if isBottom {
            places.update(entries) { $1.block = number }
        } else {
            blocks.update(entries) { $1.above = number }
        }
        block.tally = sum(of: block)
        blocks[number] = block
        return number
    }
}

extension Outline.Block {
    @inline(__always)
    fileprivate init(_ members: ArraySlice<Int32>, owner: Slot, isBottom: Bool) {
        self.init(owner: owner, size: Int32(members.count), isBottom: isBottom)
        // Safe: a vector is its 16 entries in a row, and no more than those are copied.
        withUnsafeMutableBytes(of: &entries) {
            _ = $0.assumingMemoryBound(to: Int32.self).update(fromContentsOf: members)
        }
    }
}
