extension RowDiff {
    /// Aligns the lists in time that grows with the touched nodes.
    ///
    /// Both lists are cut before and after each touched row and after its visible subtree. Rows between two cuts
    /// stay together, so looking up the first tells what became of them all.
    func align(around suspects: [Slot]) -> Alignment {
        let oldSpans = old.spans(of: suspects, isShared: isShared)
        let newSpans = new.spans(of: suspects, isShared: isShared)
        guard suspects.contains(where: isShared) else { return align(removing: oldSpans, inserting: newSpans) }
        let oldCuts = old.cuts(around: oldSpans)
        var alignment = Alignment()
        var start = Cut(index: 0)
        for end in new.cuts(around: newSpans) {
            var index = start.index
            while index < end.index, start.slot == .nowhere || isShared(start.slot),
                let stop = new.outline.row(at: index, beneath: new.level), isShared(stop.slot),
                let was = old.rowIndex(of: stop.slot)
            {
                let count = min(end.index - index, oldCuts.firstIndex(above: was) - was)
                alignment.match(old: was, new: index, count: count)
                if old.contents.items.forest.depth(of: stop.slot, below: old.level) != stop.depth {
                    alignment.update(index..<index + count)
                } else if !isUnchanged(old: stop.slot, new: stop.slot) {
                    alignment.update(index..<index + 1)
                }
                index += count
            }
            start = end
        }
        return alignment
    }

    /// The alignment when rows only came and went: what is left of the two lists pairs off in order.
    private func align(removing removed: [Span], inserting inserted: [Span]) -> Alignment {
        func gaps(_ spans: [Span], endingAt end: Int) -> [Range<Int>] {
            [end..<end] + spans.map(\.rows).sorted { $0.lowerBound > $1.lowerBound }
        }
        var oldGaps = gaps(removed, endingAt: old.rowCount)
        var newGaps = gaps(inserted, endingAt: new.rowCount)
        var alignment = Alignment()
        var was = 0
        var index = 0
        while let oldGap = oldGaps.last, let newGap = newGaps.last {
            let count = min(oldGap.lowerBound - was, newGap.lowerBound - index)
            if count > 0 {
                alignment.match(old: was, new: index, count: count)
                was += count
                index += count
            } else if oldGap.lowerBound <= was {
                was = max(was, oldGaps.removeLast().upperBound)
            } else {
                index = max(index, newGaps.removeLast().upperBound)
            }
        }
        return alignment
    }

    /// The changes when no row came, went or moved.
    func changesInPlace(_ suspects: [Slot]) -> [ListChange] {
        var changed = suspects.compactMap { isUnchanged(old: $0, new: $0) ? nil : new.rowIndex(of: $0) }
        if changed.count > 1 { changed.sort() }
        var alignment = Alignment()
        for index in changed { alignment.update(index..<index + 1) }
        return alignment.changesInPlace
    }

    /// The touched nodes and those of their ancestors whose rows changed with them; `nil` if finding them all in the
    /// two lists would take longer than reading every row.
    func touchedAndChangedAncestors(_ touched: [Slot]) -> [Slot]? {
        var suspects = touched
        var deepest = 1
        // One for both lists, as an ancestor whose own way up differs between them has been touched itself.
        var seen: Set<Slot> = []
        // Flat lists are spared the array.
        let hasParents = old.forest.parentCount > 0 || new.forest.parentCount > 0
        for side in hasParents ? [old, new] : [] where side.forest.parentCount > 0 {
            let forest = side.forest
            for slot in touched where forest.isLive(slot) {
                var ancestor = forest.parent(of: slot)
                var depth = 1
                while ancestor > .root, seen.insert(ancestor).inserted {
                    if isShared(ancestor), !isUnchanged(old: ancestor, new: ancestor) { suspects.append(ancestor) }
                    ancestor = forest.parent(of: ancestor)
                    depth += 1
                }
                deepest = max(deepest, depth)
            }
        }
        // Finding a row costs about as much as reading eight.
        return suspects.count < 16 || suspects.count * deepest * 8 <= old.rowCount + new.rowCount ? suspects : nil
    }
}

/// A row index at which a list may have parted.
private struct Cut {
    let index: Int
    /// The touched row that is there, if one is.
    var slot: Slot = .nowhere
}

/// The visible rows of a touched node and its subtree, or of a run of siblings that only one list has.
private struct Span {
    let slot: Slot
    var rows: Range<Int>
    let isShared: Bool
}

extension Frame {
    fileprivate func spans(of slots: [Slot], isShared: (Slot) -> Bool) -> [Span] {
        var spans: [Span] = []
        var follower: Slot?
        for slot in slots where contents.items.forest.isLive(slot) {
            // A run of siblings, as a page is, needs one seek and not one for each.
            guard let index = slot == follower ? spans.last?.rows.upperBound : rowIndex(of: slot) else { continue }
            let span = Span(
                slot: slot, rows: index..<index + outline.tally(of: slot)[.rows], isShared: isShared(slot))
            if slot == follower, !span.isShared, let last = spans.last, !last.isShared {
                spans[spans.count - 1].rows = last.rows.lowerBound..<span.rows.upperBound
            } else {
                spans.append(span)
            }
            follower = slots.count > 1 ? outline.sibling(after: slot, by: .shown) : nil
        }
        return spans
    }

    /// The cuts that `spans` make, ascending, and ending with the row count.
    fileprivate func cuts(around spans: [Span]) -> [Cut] {
        var cuts = [Cut(index: rowCount)]
        for span in spans {
            cuts.append(Cut(index: span.rows.lowerBound, slot: span.slot))
            if span.isShared, span.rows.count > 1 { cuts.append(Cut(index: span.rows.lowerBound + 1)) }
            cuts.append(Cut(index: span.rows.upperBound))
        }
        return cuts.sorted { ($0.index, $0.slot) < ($1.index, $1.slot) }
    }
}

extension [Cut] {
    /// The index of the first cut after `row`.
    fileprivate func firstIndex(above row: Int) -> Int {
        var range = indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range = self[middle].index > row ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return self[range.lowerBound].index
    }
}
