extension ListDraft {
    mutating func setFocus(_ slot: Slot) {
        didLoseFocus = false
        if contents.navigation.focusedGap.take() != nil { didChangeScreen = true }
        guard slot != contents.navigation.focus else { return }
        log.touch(contents.navigation.focus)
        log.touch(slot)
        contents.navigation.focus = slot
    }

    /// Focuses a node for the host, and brings it into view.
    mutating func focus(_ slot: Slot) -> Bool {
        guard reveal(slot) else { return false }
        forgetRestoredPlace()
        setFocus(slot)
        return true
    }

    mutating func moveFocus(_ move: ListFocusMove) {
        settle()
        let (level, focus) = (contents.navigation.level, contents.navigation.focus)
        switch move.step {
        case .parent:
            if focus != .nowhere, forest.parent(of: focus) != level { _ = self.focus(forest.parent(of: focus)) }
        case .rows(let distance):
            let (outline, gaps) = (contents.projection.shown, Gaps(contents))
            let count = gaps.before + outline.tally(under: level)[.rows] + gaps.after
            var index = contents.navigation.focusedGap ?? (distance < 0 ? count : -1)
            if focus != .nowhere, let loaded = outline.rowIndex(of: focus, beneath: level) {
                index = gaps.before + loaded
            }
            focusRow(at: index + min(max(distance, -count), count))
        }
    }

    /// Focuses the row or the placeholder that is nearest to an index.
    private mutating func focusRow(at wanted: Int) {
        let (outline, level, gaps) = (contents.projection.shown, contents.navigation.level, Gaps(contents))
        let loaded = gaps.before..<gaps.before + outline.tally(under: level)[.rows]
        guard !loaded.isEmpty else { return setFocus(.nowhere) }
        let index = min(max(wanted, 0), loaded.upperBound + gaps.after - 1)
        if loaded.contains(index), let row = outline.row(at: index - gaps.before, beneath: level) {
            _ = focus(row.slot)
        } else if contents.navigation.focusedGap != index {
            forgetRestoredPlace()
            setFocus(.nowhere)
            contents.navigation.focusedGap = index
            didChangeScreen = true
        }
    }

    /// If the focused row has just become a placeholder, the focus waits there for it.
    mutating func leaveFocusOnPlaceholder(asIn before: ListContents) {
        guard !Gaps(before).isEmpty, let row = ListSnapshot(Frame(before)).focusedRow, forest.slot(of: row.id) == nil
        else { return }
        setFocus(.nowhere)
        contents.navigation.focusedGap = row.index
    }

    /// Makes the focus and the marks fit the rows as they now are.
    mutating func settle() {
        settleTotals()
        if !effects.arrivals.isEmpty {
            let tops = exchange(&effects.arrivals, with: [])
            applyMarks(from: tops)
            selectArrivals(from: tops)
            restoreUnloadedSelection()
        }
        if let index = contents.navigation.focusedGap { focusRow(at: index) }
        let focus = contents.navigation.focus
        if didLoseFocus {
            setFocus(heirOfRemovedFocus() ?? .nowhere)
        } else if focus != .nowhere, contents.revision != base.contents.revision, !isVisible(focus) {
            let isSameLevel = focusFrame.level == contents.navigation.level
            setFocus(nearestVisible(to: focus) ?? (isSameLevel ? heirOfRemovedFocus() : nil) ?? .nowhere)
        }
    }

    /// Call it before nodes are removed or moved, as the focus may have moved since the draft began.
    mutating func rememberFocus() {
        let focus = contents.navigation.focus
        if focus != .nowhere, focus != focusFrame.contents.navigation.focus { focusFrame = Frame(contents) }
    }

    /// The node itself if it is visible; else its collapsed ancestor, a sibling or its parent.
    private func nearestVisible(to slot: Slot) -> Slot? {
        let level = contents.navigation.level
        guard slot != level, forest.isWithin(slot, level) else { return nil }
        let outline = contents.projection.shown
        for node in forest.ancestors(of: slot).prefix(while: { $0 != level }).reversed() + [slot] {
            if outline.places[node].isHidden {
                let parent = forest.parent(of: node)
                let rank = outline.offset(of: node, by: .shown)
                let sibling =
                    outline.child(of: parent, at: rank, by: .shown)?.slot
                    ?? outline.child(of: parent, at: rank - 1, by: .shown)?.slot
                return sibling ?? (parent == level ? nil : parent)
            }
            if !outline.places[node].isOpen { return node }
        }
        return slot
    }

    /// The next sibling of what was removed, else the previous one, else the parent, by the order before the edit.
    private func heirOfRemovedFocus() -> Slot? {
        var gone = focusFrame.contents.navigation.focus
        guard gone != .nowhere, forest.count > 0 else { return nil }
        func survivor(_ old: Slot) -> Slot? {
            let isSame = forest.holdsSameNode(at: old, as: focusFrame.forest)
            let slot = isSame ? old : forest.slot(of: focusFrame.forest.rowID(of: old))
            return slot.flatMap { $0 == .root || forest.isWithin($0, contents.navigation.level) ? $0 : nil }
        }
        if let same = survivor(gone) { return nearestVisible(to: same) }
        while survivor(focusFrame.forest.parent(of: gone)) == nil { gone = focusFrame.forest.parent(of: gone) }
        let parent = focusFrame.forest.parent(of: gone)
        // Siblings that were hidden need a look only if one of them may show now.
        let isUnhiding =
            log.isWholesale || log.mayRecreateRows
            || log.slots.contains { focusFrame.outline.places[$0].isHidden && forest.isLive($0) && isVisible($0) }
        let measure: Tally.Measure = isUnhiding ? .all : .shown
        let rank = focusFrame.outline.offset(of: gone, by: measure)
        let later = sequence(first: gone) { focusFrame.outline.sibling(after: $0, by: measure) }
        let earlier = (0..<rank).reversed().lazy.compactMap {
            focusFrame.outline.child(of: parent, at: $0, by: measure)?.slot
        }
        return later.lazy.compactMap(survivor).first(where: isVisible)
            ?? earlier.lazy.compactMap(survivor).first(where: isVisible) ?? survivor(parent).flatMap(nearestVisible)
    }
}
