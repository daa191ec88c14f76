/// Works out the changes between the visible rows of two states of a list.
struct RowDiff {
    let old: Frame
    let new: Frame
    /// Whether both are states of one list, so that a slot and a serial name the same node in each.
    let areRelated: Bool

    init(old: Frame, new: Frame) {
        self.old = old
        self.new = new
        self.areRelated = old.contents.settings === new.contents.settings
    }

    func changes(log: ChangeLog) -> [ListChange] {
        let alignment =
            (log.isWholesale ? nil : align(around: log.slots)) ?? alignEveryRow(byID: log.mayRecreateRows)
        return alignment.changes(oldCount: old.rowCount, newCount: new.rowCount)
    }

    private func alignEveryRow(byID: Bool) -> Alignment {
        var alignment = Alignment()
        guard old.rowCount > 0, new.rowCount > 0 else { return alignment }
        let oldStops = old.outline.visibleStops(beneath: old.level)
        var oldIndices = [Int32](repeating: .nowhere, count: Int(old.contents.items.forest.slotLimit))
        for index in oldStops.indices { oldIndices[Int(oldStops[index].slot)] = Int32(index) }
        var plainTest = PlainRowTest(self)
        let stops = new.outline.visibleStops(beneath: new.level)
        var index = -1
        while index + 1 < stops.count {
            index += 1
            let stop = stops[index]
            let isPlain = plainTest.isPlainAndUnchanged(stop.slot)
            guard isPlain || byID || isShared(stop.slot),
                let was = isPlain ? stop.slot : counterpart(of: stop.slot), oldIndices[Int(was)] != .nowhere
            else {
                continue
            }
            let oldIndex = Int(oldIndices[Int(was)])
            oldIndices[Int(was)] = .nowhere
            if oldStops[oldIndex].depth != stop.depth || !(isPlain || isUnchanged(old: was, new: stop.slot)) {
                alignment.update(index..<index + 1)
            }
            // Plain rows that follow in both lists join the match with no more bookkeeping.
            var count = 1
            while index + count < stops.count, oldIndex + count < oldStops.count,
                stops[index + count] == oldStops[oldIndex + count],
                plainTest.isPlainAndUnchanged(stops[index + count].slot)
            {
                count += 1
            }
            alignment.match(old: oldIndex, new: index, count: count)
            index += count - 1
        }
        return alignment
    }

    func isShared(_ slot: Slot) -> Bool {
        areRelated && new.contents.items.forest.holdsSameNode(at: slot, as: old.contents.items.forest)
    }

    /// The old node with the row id of a new one.
    private func counterpart(of slot: Slot) -> Slot? {
        if slot == .root || isShared(slot) { return slot }
        guard old.contents.items.forest.identity == new.contents.items.forest.identity else { return nil }
        return old.contents.items.forest.slot(of: new.contents.items.forest.rowID(of: slot))
    }

    func isUnchanged(old was: Slot, new slot: Slot) -> Bool {
        let oldBox = old.contents.items.forest.items[was]
        let newBox = new.contents.items.forest.items[slot]
        guard oldBox === newBox || oldBox.hasEqualModel(to: newBox) else { return false }
        let look = new.look(of: slot)
        return old.look(of: was) == look
            && old.contents.items.forest.parent(of: was) == counterpart(of: new.contents.items.forest.parent(of: slot))
            && old.contents.loads.isEqual(at: was, to: new.contents.loads, at: slot)
            && (!look.isMatch || old.matchedRanges(of: was) == new.matchedRanges(of: slot))
    }
}

/// A quick answer for most rows of a long list: the same leaf with the same item, not selected, focused or matched.
private struct PlainRowTest {
    private typealias Nodes = PagedArray<Forest.Node>.Reader
    private typealias Boxes = PagedArray<ItemBox?>.Reader

    private var nodes: (old: Nodes, new: Nodes)
    private var boxes: (old: Boxes, new: Boxes)
    private let diff: RowDiff
    private let isUsable: Bool
    private let hasMarks: Bool

    init(_ diff: RowDiff) {
        let old = diff.old.contents
        let new = diff.new.contents
        self.diff = diff
        nodes = (Nodes(old.items.forest.nodes), Nodes(new.items.forest.nodes))
        boxes = (Boxes(old.items.forest.items.boxes), Boxes(new.items.forest.items.boxes))
        isUsable = diff.areRelated
        hasMarks = [old, new].contains {
            $0.selection.count > 0 || $0.navigation.focus != .nowhere || $0.projection.search != nil
        }
    }

    @inline(__always)
    mutating func isPlainAndUnchanged(_ slot: Slot) -> Bool {
        let node = nodes.new[slot]
        guard isUsable, node == nodes.old[slot], !node.flags.contains(.parent), boxes.new[slot] === boxes.old[slot]
        else {
            return false
        }
        return (node.parent == .root || diff.isShared(node.parent))
            && !(hasMarks && (diff.old.isMarked(slot) || diff.new.isMarked(slot)))
    }
}

extension Frame {
    fileprivate func isMarked(_ slot: Slot) -> Bool {
        contents.selection.contains(slot) || contents.navigation.focus == slot || isMatch(slot)
    }
}
