// Writing down the host's edits as changes.
extension ListDraft {
    /// Whether anyone will read them: the overlay, or a loader.
    var recordsChanges: Bool {
        switch record.author {
        case .host: contents.settings.hasSource
        case .hostOverOverlay, .optimistic: true
        case .source, .beneathOverlay, .overlay: false
        }
    }

    func name(of slot: Slot) -> RowName { RowName(slot, in: forest) }

    mutating func record(_ kind: RowChange.Kind, of slot: Slot) {
        if recordsChanges { record.changes.append(RowChange(kind, of: name(of: slot))) }
    }

    /// Notes a section that the host takes a row from, as the overlay may then have it elsewhere or not at all.
    mutating func recordLeaving(_ parent: Slot) {
        guard recordsChanges, !record.author.editsResults, forest.flags(of: parent).contains(.section) else { return }
        record.touched.append(CommitRecord.Touch(id: forest.lastingID(of: parent)))
    }

    /// A position that is about to be used, with the neighbour on its other side to fall back on.
    func place(at position: Position<Slot>, under parent: Slot) -> Place {
        func child(_ index: Int) -> Slot? { contents.projection.source.child(of: parent, at: index, by: .all)?.slot }
        let index = index(of: position, under: parent)
        var positions = [position]
        switch position {
        case .first, .last: break
        case .after: positions.append(child(index).map { .before($0) } ?? .last)
        case .before: positions.append(child(index - 1).map { .after($0) } ?? .first)
        }
        let header = forest.flags(of: parent).contains(.section) ? forest.items[parent] : nil
        let named = positions.compactMap { $0.map(forest.lastingID(of:)) }
        return Place(parent: name(of: parent), header: header, positions: named)
    }

    mutating func recordInsert(of slot: Slot, at place: Place) {
        var insert = RowChange(.insert(forest.items[slot]), of: name(of: slot), to: place)
        insert.flags = forest.flags(of: slot).subtracting([.selectable, .lazy, .showsDetail, .pending])
        record.changes.append(insert)
        if !record.author.editsResults { record.inserted.insert(insert.row.id) }
    }

    /// Records an insert for each row of a merge. Those under its target start at `start`; any others went last.
    mutating func recordInserts(of merge: Merge, at start: Place) {
        let repeats = Set(merge.repeats)
        let results = overlay?.results.items.forest ?? base.forest
        var order = Array(merge.slots.indices)
        // Each row that is put at such a position pushes back those that were put there before.
        if start.positions[0].leansOnStart { order[merge.tree.groups[0].range].reverse() }
        for (index, slot) in zip(order, order.map { merge.slots[$0] }) where forest.isLive(slot) {
            let id = forest.lastingID(of: slot)
            let isInResults = results.slot(of: id) != nil
            // A row that was there has been updated. It needs an insert only if a pending one had put it there.
            let hasEdits = overlay?.edits.has(id) == true
            if repeats.contains(index), isInResults || !hasEdits { continue }
            // Another row has had this id, and a pending edit hides it. A section is the same one whoever makes it.
            let hadChildren = overlay?.rows(placedUnder: id).isEmpty == false
            let isKnown = isInResults || hasEdits || hadChildren || record.inserted.contains(id)
            let isNewRow = !repeats.contains(index) && !forest.flags(of: slot).contains(.section)
            if isKnown, isNewRow, !record.author.editsResults { record(.remove, of: slot) }
            let parent = forest.parent(of: slot)
            recordInsert(of: slot, at: parent == merge.target ? start : place(at: .last, under: parent))
        }
    }
}
