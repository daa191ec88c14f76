@testable import ListKit

extension ListSnapshot {
    /// Recomputes every link and cached count the slow way, and names those that are wrong.
    var brokenInvariants: [String] {
        var checker = InvariantChecker(contents: frame.contents)
        checker.run()
        return checker.problems
    }
}

private struct InvariantChecker {
    let contents: ListContents
    var problems: [String] = []

    mutating func check(_ isRight: Bool, _ what: @autoclosure () -> String) {
        if !isRight { problems.append(what()) }
    }

    mutating func run() {
        let forest = contents.items.forest
        let slots = contents.projection.source.subtree(of: .root)
        check(slots.count - 1 == forest.count, "node count")
        check((1..<forest.slotLimit).count(where: forest.isLive) == forest.count, "live slots")
        check(slots.count { forest.flags(of: $0).contains(.parent) } == forest.parentCount, "parent count")
        check(forest.byID.count + forest.twinsByParent.count == forest.count, "index size")
        check(forest.twinsBySerial.count == forest.twinsByParent.count, "size of the index of serials")
        check(slots.count(where: contents.selection.contains) == contents.selection.count, "selection size")
        check(slots.count { !contents.loads.isComplete($0) } == contents.loads.incompleteCount, "incomplete count")
        for slot in slots.dropFirst() {
            check(forest.slot(of: forest.rowID(of: slot)) == slot, "index of \(slot)")
            check(forest.child(forest.items[slot].id, of: forest.parent(of: slot)) == slot, "child index of \(slot)")
        }
        for outline in [
            contents.projection.source, contents.projection.sorted?.outline, contents.projection.search?.outline,
        ] {
            if let outline { check(outline, slots: slots) }
        }
        _ = selectionCounts(below: .root)
        if let search = contents.projection.search {
            _ = isKept(.root, in: search)
            check(slots.count { search.hits[$0].isMatch } == search.matchCount, "match count")
        }
        checkFilters(among: slots)
        let focus = contents.navigation.focus
        check(
            focus == .nowhere || contents.projection.shown.isVisible(focus, beneath: contents.navigation.level), "focus"
        )
    }

    private mutating func checkFilters(among slots: [Slot]) {
        let projection = contents.projection
        func passes(_ slot: Slot) -> Bool? {
            let isSection = contents.items.forest.flags(of: slot).contains(.section)
            return slot == .root || isSection ? nil : projection.sieve?.tests.passes(contents.items[slot])
        }
        var holdsPassing: Set<Slot> = []
        for slot in slots.dropFirst().reversed() {
            if passes(slot) == true || holdsPassing.contains(slot) {
                holdsPassing.formUnion([slot, projection.source.parent(of: slot)])
            }
            var isExcluded = passes(slot) == false && !holdsPassing.contains(slot)
            if projection.sieve != nil, contents.items.forest.flags(of: slot).contains(.section) {
                isExcluded = projection.source.children(of: slot).allSatisfy { projection.source.places[$0].isHidden }
            }
            for outline in [projection.source, projection.unsearched, projection.shown] {
                check(outline.places[slot].isExcluded == isExcluded, "exclusion of \(slot)")
            }
        }
        check(slots.count { passes($0) == true } == projection.sieve?.passCount ?? 0, "count of passing rows")
    }

    private mutating func check(_ outline: Outline, slots: [Slot]) {
        var blockCount = 0
        for slot in slots {
            let top = outline.places[slot].children
            if top != .nowhere { _ = tally(of: top, above: .nowhere, owner: slot, in: outline, blocks: &blockCount) }
            check(
                Set(outline.children(of: slot)) == Set(contents.projection.source.children(of: slot)),
                "children of \(slot)")
            let flags = contents.items.forest.flags(of: slot)
            check(outline.places[slot].isVacant == (flags.contains(.section) && top == .nowhere), "vacancy of \(slot)")
            check(slot == .root || flags.contains(.parent) || top == .nowhere, "leaf \(slot) has children")
        }
        let free = sequence(first: outline.firstFreeBlock) { $0 == .nowhere ? nil : outline.blocks[$0].above }
        check(blockCount + free.count { $0 != .nowhere } == outline.blockLimit, "leaked blocks")
    }

    private mutating func tally(of number: Int32, above: Int32, owner: Slot, in outline: Outline, blocks: inout Int)
        -> Tally
    {
        let block = outline.blocks[number]
        blocks += 1
        check(block.above == above && block.owner == owner && block.size > 0, "links of block \(number)")
        var sum = Tally()
        for entry in (0..<Int(block.size)).map({ block.entries[$0] }) {
            guard block.isBottom else {
                sum.add(tally(of: entry, above: number, owner: owner, in: outline, blocks: &blocks))
                continue
            }
            let place = outline.places[entry]
            check(place.block == number && contents.items.forest.parent(of: entry) == owner, "links of \(entry)")
            let rows = 1 + (place.isOpen ? outline.tally(under: entry).rows : 0)
            sum.add(
                Tally(
                    all: 1, shown: place.isHidden ? 0 : 1, rows: place.isHidden ? 0 : rows, open: place.isOpen ? 1 : 0))
        }
        check(sum == block.tally, "tally of block \(number) under \(owner)")
        return sum
    }

    private mutating func selectionCounts(below slot: Slot) -> Selection.Counts {
        var sum = Selection.Counts()
        for child in contents.projection.source.children(of: slot) {
            sum.add(selectionCounts(below: child))
            sum.selectable += contents.items.forest.flags(of: child).contains(.selectable) ? 1 : 0
            sum.selected += contents.selection.contains(child) ? 1 : 0
            sum.incomplete += contents.loads.isComplete(child) ? 0 : 1
        }
        check(slot == .root || sum == contents.selection.counts(below: slot), "selection below \(slot)")
        return sum
    }

    private mutating func isKept(_ slot: Slot, in search: SearchProjection) -> Bool {
        let children = search.outline.children(of: slot)
        let kept = children.map { isKept($0, in: search) }
        check(kept.count { $0 } == search.hits[slot].keptChildren, "kept children of \(slot)")
        for (child, isKept) in zip(children, kept) {
            check(search.outline.places[child].isFilteredOut == (search.filters(slot) && !isKept), "hiding of \(child)")
        }
        let score = slot == .root ? nil : search.criteria.score(of: slot, in: contents.items)
        let isMatch = score != nil
        if let scores = search.ranking?.scores {
            check(scores[slot].own == score ?? .min, "score of \(slot)")
            check(scores[slot].below == children.map { scores[$0].best }.max() ?? .min, "best score below \(slot)")
        }
        check(isMatch == search.hits[slot].isMatch, "match of \(slot)")
        return isMatch || kept.contains(true)
    }
}

extension ListService {
    /// Names what is wrong between the rows shown, the results and the pending edits.
    var brokenPendingInvariants: [String] {
        var draft = withDraft { $0 }
        guard let overlay = draft.overlay else { return [] }
        if overlay.edits.calls.isEmpty, !overlay.edits.isEmpty { return ["confirmed edits wait for nothing"] }
        // The slow way: every row, worked out again.
        let shown = draft.contents
        draft.withOverlay { overlay, _ in
            overlay.outdate(.root)
            for contents in [shown, overlay.results] {
                for slot in contents.projection.source.subtree(of: .root).dropFirst() {
                    overlay.outdate(contents.items.forest.lastingID(of: slot))
                }
            }
            for edit in overlay.edits.all { overlay.outdate(overlay.id(of: edit.change.row)) }
        }
        guard draft.contents.sketch != shown.sketch else { return [] }
        return ["the rows are \(shown.sketch), but the results and the edits give \(draft.contents.sketch)"]
    }
}

extension ListContents {
    /// Every row but empty sections, in source order, with a dot for each level of depth and a mark if it may load.
    var sketch: String {
        projection.source.walk(beneath: .root, visibleOnly: false).filter {
            !projection.source.places[$0.slot].isVacant
        }
        .map {
            String(repeating: ".", count: Int($0.depth)) + items[$0.slot].title + (loads.isComplete($0.slot) ? "" : "+")
        }
        .joined(separator: " ")
    }
}
