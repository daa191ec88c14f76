// A placeholder is known by its index, so it stays for as long as both lists have one there.
extension RowDiff {
    func addingPlaceholders(to ofLoadedRows: [ListChange]) -> [ListChange] {
        let (was, now) = (old.loadedIndices, new.loadedIndices)
        var removed = old.placeholders(notIn: new)
        var inserted = new.placeholders(notIn: old)
        var moves: [ListChange] = []
        var updated = focusChanges
        if max(was.lowerBound, now.lowerBound) > min(was.upperBound, now.upperBound) {
            // Placeholders that stay lie between the two, so no row can.
            removed.append(was)
            inserted.append(now)
        } else {
            for change in ofLoadedRows {
                switch change {
                case .remove(let rows): removed.append(rows.shifted(by: was.lowerBound))
                case .insert(let rows): inserted.append(rows.shifted(by: now.lowerBound))
                case .move(let rows, let start):
                    moves.append(.move(rows.shifted(by: was.lowerBound), to: start + now.lowerBound))
                case .update(let rows): updated.append(rows.shifted(by: now.lowerBound))
                }
            }
        }
        func ascending(_ ranges: [Range<Int>]) -> [Range<Int>] {
            ranges.filter { !$0.isEmpty }.sorted { $0.lowerBound < $1.lowerBound }
        }
        return ascending(removed).map(ListChange.remove) + ascending(inserted).map(ListChange.insert) + moves
            + ascending(updated).map(ListChange.update)
    }

    /// The placeholders that stay, and have gained or lost the focus.
    private var focusChanges: [Range<Int>] {
        let (was, now) = (old.contents.navigation.focusedGap, new.contents.navigation.focusedGap)
        guard was != now else { return [] }
        let kept = [was, now].compactMap { $0 }.filter { index in
            [old, new].allSatisfy { $0.placeholderRanges.contains { $0.contains(index) } }
        }
        return kept.map { $0..<$0 + 1 }
    }
}

extension Frame {
    fileprivate var placeholderRanges: [Range<Int>] {
        [0..<gaps.before, loadedIndices.upperBound..<countWithPlaceholders]
    }

    fileprivate func placeholders(notIn other: Frame) -> [Range<Int>] {
        let taken = [other.loadedIndices, other.countWithPlaceholders..<Int.max]
        return placeholderRanges.flatMap { gap in taken.map(gap.clamped(to:)) }
    }
}
