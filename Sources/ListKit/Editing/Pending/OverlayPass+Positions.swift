// Where a row goes among its siblings. If the list knows its source's order, `putInOrder` has the last word.
extension OverlayPass {
    /// Where an edit has put a row, or else beside its neighbours in the results.
    func position(of row: Overlay.Row, _ id: ListID, under parent: Slot) -> Position<Slot> {
        if let placement = row.placement { return position(of: id, at: placement, under: parent) }
        guard let origin = row.origin else { return .last }
        let start = shown.position(of: origin, in: overlay.results, under: parent) { sibling in
            !unplaced.contains(sibling) && !leaving.contains(sibling) && overlay.placements[sibling] == nil
        }
        let rank = overlay.ranks[id, default: 0]
        // A row whose edit has just been confirmed stays where the reader sees it, if that is in the right gap.
        if rank != 0, oldRanks[id].map(abs) == abs(rank), let slot = shown.forest.slot(of: id),
            isInGap(id, at: start, under: parent)
        {
            return .after(slot)
        }
        return shown.advance(start, under: parent) {
            $0 == id || start.passes(overlay.placements[$0]?.rank, asRank: rank)
        }
    }

    private func position(of id: ListID, at placement: Overlay.Placement, under parent: Slot) -> Position<Slot> {
        let asked = shown.position(in: placement.place, under: parent) { anchor in
            // A row that a later edit has moved is no longer where this one found it.
            if let theirs = overlay.placements[anchor], theirs.number >= placement.number { return false }
            return !unplaced.contains(anchor)
        }
        let start = asked ?? .last
        let rank = Overlay.rank(of: placement.number, at: start)
        return shown.advance(start, under: parent) { other in
            other == id || start.passes(overlay.placements[other]?.rank ?? overlay.ranks[other], asRank: rank)
        }
    }

    /// Whether nothing but rows that have no place in the results lies between a row and a position.
    private func isInGap(_ id: ListID, at start: Position<Slot>, under parent: Slot) -> Bool {
        var isFound = false
        _ = shown.advance(start, under: parent) { other in
            isFound = other == id
            guard !isFound else { return false }
            return overlay.placements[other] != nil || unplaced.contains(other)
        }
        return isFound
    }
}
