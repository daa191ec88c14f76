/// Works out the changes between the visible rows of two states of a list.
struct RowDiff {
    let old: Frame
    let new: Frame

    func changes(log: ChangeLog) -> [ListChange] {
        let alignment: Alignment = (log.isWholesale ? nil : align(around: log.slots)) ?? alignEveryRow()
        return alignment.changes(oldCount: old.rowCount, newCount: new.rowCount)
    }

    /// Aligns the lists in time that grows with the touched nodes, or gives `nil` if that would not be quicker.
    ///
    /// Both lists are cut before and after each touched row and after its visible subtree. Rows between two cuts
    /// stay together, so looking up the first tells what became of them all.
    private func align(around touched: [Slot]) -> Alignment? {
        var budget: Int = 4096 + old.rowCount + new.rowCount
        guard let suspects: [Slot] = touchedAndChangedAncestors(touched, budget: &budget) else { return nil }
        let oldCuts: [Int] = old.cuts(around: suspects)
        let newCuts: [Int] = new.cuts(around: suspects)
        var alignment: Alignment = Alignment()
        var index: Int = 0
        for end: Int in newCuts {
            while index < end, let stop: Stop = new.outline.row(at: index, beneath: new.level) {
                guard isShared(stop.slot), let was: Int = old.rowIndex(of: stop.slot) else { break }
                let count: Int = min(end - index, oldCuts.firstElement(above: was) - was)
                alignment.match(old: was, new: index, count: count)
                if old.forest.depth(of: stop.slot, below: old.level) != stop.depth {
                    alignment.update(index..<index + count)
                } else if !isUnchanged(old: stop.slot, new: stop.slot) {
                    alignment.update(index..<index + 1)
                }
                index += count
            }
            index = end
        }
        return alignment
    }

    /// The touched nodes, and those of their ancestors whose rows changed with them.
    private func touchedAndChangedAncestors(_ touched: [Slot], budget: inout Int) -> [Slot]? {
        var suspects: [Slot] = touched
        var deepest: Int = 1
        for side: Frame in [old, new] {
            var seen: Set<Slot> = []
            for slot: Slot in touched where side.forest.isLive(slot) {
                var ancestor: Slot = side.forest.parent(of: slot)
                var depth: Int = 1
                while ancestor > .root, seen.insert(ancestor).inserted {
                    if isShared(ancestor), !isUnchanged(old: ancestor, new: ancestor) { suspects.append(ancestor) }
                    ancestor = side.forest.parent(of: ancestor)
                    depth += 1
                }
                deepest = max(deepest, depth)
            }
        }
        budget -= suspects.count * deepest
        return budget >= 0 || suspects.count < 16 ? suspects : nil
    }

    private func alignEveryRow() -> Alignment {
        var seats: [Stop] = Array(repeating: Stop(slot: .nowhere, depth: 0), count: Int(old.forest.slotLimit))
        var count: Int32 = 0
        // A seat's `slot` holds the node's old index.
        for stop: Stop in old.outline.walk(beneath: old.level, visibleOnly: true) {
            seats[Int(stop.slot)] = Stop(slot: count, depth: stop.depth)
            count += 1
        }
        var alignment: Alignment = Alignment()
        guard count > 0 else { return alignment }
        var index: Int = 0
        for stop: Stop in new.outline.walk(beneath: new.level, visibleOnly: true) {
            if let was: Slot = counterpart(of: stop.slot), seats[Int(was)].slot != .nowhere {
                alignment.match(old: Int(seats[Int(was)].slot), new: index)
                if seats[Int(was)].depth != stop.depth || !isUnchanged(old: was, new: stop.slot) {
                    alignment.update(index..<index + 1)
                }
                seats[Int(was)].slot = .nowhere
            }
            index += 1
        }
        return alignment
    }

    private func isShared(_ slot: Slot) -> Bool {
        old.contents.settings === new.contents.settings && new.forest.holdsSameNode(at: slot, as: old.forest)
    }

    /// The old node with the row id of a new one.
    private func counterpart(of slot: Slot) -> Slot? {
        if slot == .root || isShared(slot) { return slot }
        guard old.forest.identity == new.forest.identity else { return nil }
        return old.forest.slot(of: new.forest.rowID(of: slot))
    }

    private func isUnchanged(old was: Slot, new slot: Slot) -> Bool {
        let oldBox: ItemBox = old.forest.items[was]
        let newBox: ItemBox = new.forest.items[slot]
        let look: RowLook = new.look(of: slot)
        return (oldBox === newBox || oldBox.hasEqualModel(to: newBox)) && old.look(of: was) == look
            && old.forest.parent(of: was) == counterpart(of: new.forest.parent(of: slot))
            && old.contents.loads.isEqual(at: was, to: new.contents.loads, at: slot)
            && (!look.isMatch || old.matchedRanges(of: was) == new.matchedRanges(of: slot))
    }
}

extension Frame {
    /// The ascending row indices at which the rows may have parted because of `slots`, ending with the row count.
    fileprivate func cuts(around slots: [Slot]) -> [Int] {
        var cuts: [Int] = []
        cuts.reserveCapacity(slots.count * 3 + 1)
        for slot: Slot in slots {
            guard let index: Int = rowIndex(of: slot) else { continue }
            let rows: Int = outline.tally(of: slot)[.rows]
            if cuts.last != index { cuts.append(index) }
            cuts.append(index + 1)
            if rows > 1 { cuts.append(index + rows) }
        }
        cuts.append(rowCount)
        cuts.sort()
        return cuts
    }
}

extension [Int] {
    /// The first element greater than `value`, in an ascending array whose last element is.
    fileprivate func firstElement(above value: Int) -> Int {
        var range: Range<Int> = indices
        while !range.isEmpty {
            let middle: Int = range.lowerBound + range.count / 2
            range = self[middle] > value ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return self[range.lowerBound]
    }
}
