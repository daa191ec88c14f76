// Writing down the host's edits, and making them again.
extension ListDraft {
    /// Keeps an edit that has just been made, with the changes since the one before.
    mutating func keep(_ edit: Edit) {
        var edit = edit
        edit.changes = exchange(&record.looseChanges, with: [])
        record.edits.append(edit)
    }

    /// A position that is about to be used, with the neighbour on its other side to fall back on.
    func place(at position: Position<Slot>, under parent: Slot) -> Place {
        var positions = [position]
        let index = index(of: position, under: parent)
        func child(_ index: Int) -> Slot? { contents.projection.source.child(of: parent, at: index, by: .all)?.slot }
        switch position {
        case .first, .last: break
        case .after: positions.append(child(index).map { .before($0) } ?? .last)
        case .before: positions.append(child(index - 1).map { .after($0) } ?? .first)
        }
        return Place(
            parent: RowName(parent, in: forest), header: header(parent),
            positions: positions.compactMap { $0.map(forest.rowID(of:)) })
    }

    private func header(_ slot: Slot) -> ItemBox? {
        forest.flags(of: slot).contains(.section) ? forest.items[slot] : nil
    }

    /// Keeps an insert for each row of a merge. Those under its target start at `place`; any others went last.
    mutating func keepInserts(of merge: Merge, at place: Place) {
        let repeats = Set(merge.repeats)
        // The updates of repeated rows were kept as they were made, and may have taken the changes of the inserts.
        var changes = exchange(&record.looseChanges, with: [])
        var previous: [Slot: ListID] = [:]
        for (index, slot) in merge.slots.enumerated() where forest.isLive(slot) {
            let id = forest.rowID(of: slot)
            // A row that was there needs no insert, unless it is there only by a pending one.
            if repeats.contains(index), header(slot) != nil || pending?.log.inserts(id) != true { continue }
            let parent = forest.parent(of: slot)
            var own = place
            if parent != merge.target {
                let isNew = previous.keys.contains(forest.parent(of: parent))
                let name = isNew ? RowName(forest.rowID(of: parent)) : RowName(parent, in: forest)
                own = Place(parent: name, header: header(parent), positions: [.last])
            }
            if let elder = previous.updateValue(id, forKey: parent) { own.positions.insert(.after(elder), at: 0) }
            let flags = forest.flags(of: slot).subtracting([.selectable, .lazy, .showsDetail])
            var edit = Edit(.insert(forest.items[slot], flags), of: RowName(id), to: own)
            edit.changes = exchange(&changes, with: []) + [RowChange(kind: .inserted, id: id, parent: own.parent.id)]
            record.edits.append(edit)
        }
        if let last = record.edits.indices.last { record.edits[last].changes += changes }
    }

    /// The node that an edit is about. For an insert, that is a row that has its id already.
    func slot(for edit: Edit) -> Slot? {
        if let slot = edit.row.slot(in: forest) { return slot }
        guard edit.isInsert, let parent = edit.place?.parent.slot(in: forest) else { return nil }
        return forest.clash(with: edit.row.id.ofModel, under: parent)
    }

    /// Makes an edit again. It does nothing where its row or its parent is missing.
    ///
    /// - Throws: If a move would now form a cycle, or meet a sibling with its id.
    mutating func apply(_ edit: Edit) throws(ListError) {
        let slot = slot(for: edit)
        switch (edit.kind, slot) {
        case (.insert(let box, let flags), let slot?):
            if flags.contains(.parent) { makeParent(slot) }
            setStoredItem(box, of: slot)
        case (.insert(let box, let flags), nil):
            guard let (parent, position) = resolve(edit.place, for: edit.row.id) else { return }
            var tree = ListTree(flat: [box])
            tree.flags = [flags]
            tree.serials = [edit.row.id.serial]
            merge(tree, into: parent, .insert(at: index(of: position, under: parent)))
        case (.update(let box), let slot?):
            setStoredItem(box, of: slot)
        case (.change(let change), let slot?):
            self.change(slot, by: change)
        case (.move, _):
            try applyMove(edit, of: slot)
        case (.reorder, let slot?):
            guard edit.place?.parent.slot(in: forest) == forest.parent(of: slot),
                let (parent, position) = resolve(edit.place, for: edit.row.id)
            else { return }
            try relocate(slot, to: parent, at: position)
        case (.rename(let box, let id), let slot?):
            _ = replace(slot, with: box, serial: id.serial)
        case (.remove, let slot?):
            remove(slot)
        case (.clear, let slot?):
            makeParent(slot)
            abandonLoads(beneath: slot)
            merge(ListTree(flat: []), into: slot, .replace)
        case (.update, nil), (.change, nil), (.reorder, nil), (.rename, nil), (.remove, nil), (.clear, nil):
            break
        }
    }

    private mutating func setStoredItem(_ box: ItemBox, of slot: Slot) {
        if forest.items[slot] !== box { update(slot, toStored: box) }
    }

    private mutating func applyMove(_ edit: Edit, of slot: Slot?) throws(ListError) {
        // A row that went to a parent which is not loaded is not loaded either.
        guard let (parent, position) = resolve(edit.place, for: edit.row.id) else {
            return slot.map { remove($0) } ?? ()
        }
        if let slot {
            try move(slot, to: parent, at: position)
        } else {
            try bringBack(edit, under: parent, at: position)
        }
    }

    /// Adds the row that a move carries, unless it is here.
    mutating func bringBack(_ edit: Edit, under parent: Slot, at position: Position<Slot>) throws(ListError) {
        guard let origin = edit.carried, let old = origin.items.forest.slot(of: edit.row.id), slot(for: edit) == nil
        else { return }
        try refuseTwin(of: edit.row.id.ofModel, under: parent)
        markUnlisted(copy(old, from: origin, .unloadingLazyParents, under: parent, at: position)[0])
    }

    private mutating func resolve(_ place: Place?, for row: ListID) -> (parent: Slot, position: Position<Slot>)? {
        guard let place, let parent = place.parent.slot(in: forest) ?? place.header.map({ section(for: $0) }) else {
            return nil
        }
        return (parent, position(in: place, under: parent, for: row))
    }

    /// The first of a place's positions whose anchor is there.
    private func position(in place: Place, under parent: Slot, for row: ListID) -> Position<Slot> {
        func sibling(_ id: ListID) -> Slot? {
            forest.slot(of: id).flatMap { id != row && forest.parent(of: $0) == parent ? $0 : nil }
        }
        return place.positions.lazy.compactMap { $0.map(sibling) }.first ?? .last
    }

    /// The position that an edit would put its row at here.
    func position(for edit: Edit) -> Position<ListID>? {
        guard let place = edit.place, let parent = place.parent.slot(in: forest) else { return edit.place?.used }
        return position(in: place, under: parent, for: edit.row.id).map(forest.rowID(of:))
    }

    /// Under path identity, makes an edit and those after it name the nodes that now stand for its row and its parent.
    ///
    /// - Returns: Whether that changed anything.
    @discardableResult
    func identifyRows(of number: Int, in log: inout EditLog) -> Bool {
        guard forest.identity == .path, let edit = log[number]?.edit else { return false }
        var didChange = false
        func rename(_ old: ListID, to slot: Slot?, from first: Int) {
            guard let new = slot.map(forest.rowID(of:)), new != old else { return }
            log.rename(old, to: new, in: first..<Int.max)
            didChange = true
        }
        rename(edit.row.id, to: slot(for: edit), from: number)
        guard let name = edit.place?.parent, let parent = name.slot(in: forest) else { return didChange }
        rename(name.id, to: parent, from: number)
        // A source that lists a moved row in its new place makes a second node for it. Only the first has still to go.
        guard case .move(let newest) = edit.kind, let twin = forest.clash(with: edit.row.id.ofModel, under: parent),
            twin != slot(for: edit), forest.nodes[twin].serial > newest, let old = log[number]?.edit.row.id,
            slot(for: edit).map({ forest.isWithin(twin, $0) }) != true
        else { return didChange }
        log[number]?.edit.kind = .remove
        log[number]?.edit.place = nil
        // Whatever comes to stand at the old path from now on is another row.
        for (earlier, _) in log.edits(.row(old), before: number + 1) { log[earlier]?.edit.row = RowName(old) }
        rename(old, to: twin, from: number + 1)
        return true
    }
}
