// Working out one row from what the results have for it and its own edits.
extension Overlay {
    /// A row as it should show.
    struct Row {
        var item: ItemBox
        var flags: NodeFlags
        var parent: ListID
        /// Its node in the results, unless an edit has made it.
        var origin: Slot?
        /// `nil` while it stands where the results have it.
        var placement: Placement?
        /// Whether the host has not chosen this list for it, so that it shows only if it passes the query.
        var isOnTrial: Bool = false

        var rank: Int { placement?.rank ?? 0 }
        var placedAt: Int { abs(rank) }
    }

    /// Where an edit has put a row.
    struct Placement: Sendable {
        let number: Int
        let place: Place
        /// Whether the host named the place. If not, the row takes its place by the query.
        var isPinned: Bool = false

        var rank: Int { Overlay.rank(of: number, at: place.positions[0]) }
    }

    /// Orders the rows that edits put into one gap. Of two at one position, the later is nearer to its anchor or its
    /// end. A row that no edit has placed has rank 0, between those that lean on the start and on the end.
    static func rank(of number: Int, at position: Position<some Any>) -> Int {
        position.leansOnStart ? -number : number
    }

    /// What the results have for a row, with its edits in order. It is `nil` if the row should not show.
    ///
    /// - Parameters:
    ///   - id: The row.
    ///   - shown: The rows shown, which have the query, and release the items that closures make on the way.
    ///   - limit: The number from which edits do not place it.
    func row(_ id: ListID, beside shown: inout ListDraft, placedBefore limit: Int = .max) -> Row? {
        let query = shown.contents.query
        var row = rowOfResults(id)
        var queue = edits(of: id)
        if let first = queue.first, let entry = entry(of: id, under: query) { queue.insert(first.making(entry), at: 0) }
        for edit in queue where edit.isFor(query) {
            switch edit.change.kind {
            case .put, .patch:
                guard let old = row?.item, let item = edit.change.updated(old) else { continue }
                shown.effects.released.append(item)
                row?.item = item
                if edit.awaitsConfirmation, item !== old { row?.flags.insert(.pending) }
                guard edit.order < limit, let parent = row?.parent,
                    let place = home(of: item, after: old, under: parent)
                else { continue }
                row?.parent = self.id(of: place.parent)
                row?.placement = Placement(number: edit.order, place: place)
            case .insert(let item):
                row?.flags.formUnion(edit.change.flags.intersection(.parent))
                guard row == nil, edit.order < limit, let place = edit.change.place else { continue }
                // A draft's id says nothing of where it will be once it is saved.
                let hasDraftID = edit.change.isFor == nil || edit.change.mayBeNew
                let isPinned = place.positions != [.last] || (hasDraftID && results.rowOrders.contains(where: \.isByID))
                row = Row(item: item, flags: edit.change.flags, parent: self.id(of: place.parent))
                row?.placement = Placement(number: edit.order, place: place, isPinned: isPinned)
                row?.isOnTrial = edit.change.isFor != nil
                if edit.awaitsConfirmation, !edit.change.flags.contains(.section) { row?.flags.insert(.pending) }
            case .move:
                guard edit.order < limit, let place = edit.change.place else { continue }
                row?.parent = self.id(of: place.parent)
                row?.placement = Placement(number: edit.order, place: place, isPinned: true)
                if edit.awaitsConfirmation { row?.flags.insert(.pending) }
            case .remove:
                row = nil
            case .clear:
                row?.flags.insert(.parent)
            }
        }
        // A pending edit may have taken a section away, and a later one put a row in it.
        if let row, !row.flags.contains(.section) || row.placedAt >= clearedAt(row.parent) { return row }
        return header(id)
    }

    func rowOfResults(_ id: ListID) -> Row? {
        guard !hides(id), let slot = forest.slot(of: id), forest.lastingID(of: slot) == id else { return nil }
        let parent = forest.lastingID(of: forest.parent(of: slot))
        return Row(item: forest.items[slot], flags: forest.flags(of: slot), parent: parent, origin: slot)
    }

    /// The header of a section that only pending edits have rows in.
    private func header(_ id: ListID) -> Row? {
        guard id.serial == 0, !rows(placedUnder: id).isEmpty else { return nil }
        let start = max(clearedAt(id), clearedAt(.root))
        func isLater(_ row: ListID) -> Bool { placements[row]?.number ?? 0 > start }
        guard let child = rows(placedUnder: id).first(where: isLater).flatMap({ placements[$0] }),
            let item = child.place.header
        else { return nil }
        let number = placements[id].flatMap { isLater(id) ? $0.number : nil } ?? child.number
        let placement = Placement(number: number, place: Place(parent: RowName(.root)))
        return Row(item: item, flags: .header, parent: .root, placement: placement)
    }

    /// Where a row under `parent` goes with a new item, if that names another section or parent than its `old` one.
    func home(of item: ItemBox, after old: ItemBox, under parent: ListID) -> Place? {
        guard let shape = results.settings.shape, let home = shape.home(item), home.id != shape.home(old)?.id else {
            return nil
        }
        let name = RowName(home.id ?? .root)
        if case .section(let header) = home {
            // Only the top level has sections.
            return parent.type == header.id.type ? Place(parent: name, header: header) : nil
        }
        if name.slot(in: forest) != nil { return Place(parent: name) }
        return edits.all(ofModel: name.id).first(where: \.change.isInsert).map { Place(parent: $0.change.row) }
    }
}

extension Position {
    /// Whether a row that is put here goes beyond the next one, by their ranks.
    func passes(_ other: Int?, asRank rank: Int) -> Bool {
        guard let other else { return false }
        return leansOnStart ? other < rank : other > rank
    }
}
