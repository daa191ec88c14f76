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
        let changes = changesOfLoadedRows(log: log)
        return old.gaps.isEmpty && new.gaps.isEmpty ? changes : addingPlaceholders(to: changes)
    }

    private func changesOfLoadedRows(log: ChangeLog) -> [ListChange] {
        guard !log.isWholesale, let suspects = touchedAndChangedAncestors(log.slots) else {
            return alignEveryRow(byID: log.mayRecreateRows).changes(oldCount: old.rowCount, newCount: new.rowCount)
        }
        if new.outline.isIdentical(to: old.outline), suspects.allSatisfy(isShared) { return changesInPlace(suspects) }
        return align(around: suspects).changes(oldCount: old.rowCount, newCount: new.rowCount)
    }

    private func alignEveryRow(byID: Bool) -> Alignment {
        var alignment = Alignment()
        guard old.rowCount > 0, new.rowCount > 0 else { return alignment }
        var oldPlaces = SlotMap(blank: (index: Int32.nowhere, depth: Int32(0)), covering: old.forest)
        for (index, stop) in old.outline.visibleStops(beneath: old.level).enumerated() {
            oldPlaces[stop.slot] = (Int32(index), stop.depth)
        }
        let stops = new.outline.visibleStops(beneath: new.level)
        // In a pass of its own, so that after a sort the cache misses overlap.
        let placesOfSameSlots = stops.map { oldPlaces[$0.slot] }
        var plainTest = PlainRowTest(self)
        for (index, stop) in stops.enumerated() {
            var was = placesOfSameSlots[index]
            var isSame = true
            if !plainTest.isPlainAndUnchanged(stop.slot) {
                guard byID || isShared(stop.slot), let slot = counterpart(of: stop.slot) else { continue }
                was = exchange(&oldPlaces[slot], with: (.nowhere, 0))
                isSame = was.index != .nowhere && isUnchanged(old: slot, new: stop.slot)
            }
            guard was.index != .nowhere else { continue }
            alignment.match(old: Int(was.index), new: index)
            if !isSame || was.depth != stop.depth { alignment.update(index..<index + 1) }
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

    private func hasSameSums(old was: Slot, new slot: Slot) -> Bool {
        guard let before = old.contents.items.sums, let now = new.contents.items.sums else {
            let isNarrowed = old.contents.isNarrowedInPlace || new.contents.isNarrowedInPlace
            if isNarrowed, new.forest.items[slot].branch != nil { return false }
            return old.contents.items.sums == nil && new.contents.items.sums == nil
        }
        return now.hasSameSums(at: slot, as: before, at: was)
    }

    func isUnchanged(old was: Slot, new slot: Slot) -> Bool {
        let oldBox = old.contents.items.forest.items[was]
        let newBox = new.contents.items.forest.items[slot]
        guard oldBox === newBox || oldBox.hasEqualModel(to: newBox) else { return false }
        let look = new.look(of: slot)
        if look.flags.contains(.parent), !hasSameSums(old: was, new: slot) { return false }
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
    /// Whether every row is a leaf and the same in both lists, as after a sort of a flat one.
    private let isSettled: Bool

    init(_ diff: RowDiff) {
        let (old, new) = (diff.old, diff.new)
        self.diff = diff
        nodes = (Nodes(old.forest.nodes), Nodes(new.forest.nodes))
        boxes = (Boxes(old.forest.items.boxes), Boxes(new.forest.items.boxes))
        isUsable = diff.areRelated
        hasMarks = old.hasMarks || new.hasMarks
        isSettled = isUsable && new.forest.parentCount == 0 && new.forest.isIdentical(to: old.forest)
    }

    @inline(__always)
    mutating func isPlainAndUnchanged(_ slot: Slot) -> Bool {
        if isSettled { return !(hasMarks && (diff.old.isMarked(slot) || diff.new.isMarked(slot))) }
        let node = nodes.new[slot]
        guard isUsable, node == nodes.old[slot], !node.flags.contains(.parent),
            boxes.new.identity(at: slot) == boxes.old.identity(at: slot)
        else {
            return false
        }
        return (node.parent == .root || diff.isShared(node.parent))
            && !(hasMarks && (diff.old.isMarked(slot) || diff.new.isMarked(slot)))
    }
}

extension Frame {
    fileprivate var hasMarks: Bool {
        contents.selection.count > 0 || contents.navigation.focus != .nowhere || contents.projection.search != nil
            || contents.projection.sieve != nil
    }

    fileprivate func isMarked(_ slot: Slot) -> Bool {
        contents.selection.contains(slot) || contents.navigation.focus == slot || isMatch(slot)
    }
}
