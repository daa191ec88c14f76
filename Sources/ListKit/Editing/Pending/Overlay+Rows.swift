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
    func row(_ id: ListID, askedFor query: Question) -> Row? {
        var row = rowOfResults(id)
        for edit in edits(of: id) where edit.isFor(query) {
            switch edit.change.kind {
            case .put(let item):
                update(&row, to: item, by: edit)
            case .insert(let item):
                row?.flags.formUnion(edit.change.flags.intersection(.parent))
                guard row == nil, let place = edit.change.place else { continue }
                let isPinned = place.positions != [.last] || results.rowOrders.contains(where: \.isByID)
                row = Row(item: item, flags: edit.change.flags, parent: self.id(of: place.parent))
                row?.placement = Placement(number: edit.number, place: place, isPinned: isPinned)
            case .patch(let patch):
                if let item = row?.item { update(&row, to: patch(item), by: edit) }
            case .move:
                guard let place = edit.change.place else { continue }
                row?.parent = self.id(of: place.parent)
                row?.placement = Placement(number: edit.number, place: place, isPinned: true)
            case .remove:
                row = nil
            case .clear:
                row?.flags.insert(.parent)
            }
        }
        return row ?? header(id)
    }

    func rowOfResults(_ id: ListID) -> Row? {
        guard !hides(id), let slot = forest.slot(of: id), forest.lastingID(of: slot) == id else { return nil }
        let parent = forest.lastingID(of: forest.parent(of: slot))
        return Row(item: forest.items[slot], flags: forest.flags(of: slot), parent: parent, origin: slot)
    }

    /// The header of a section that only pending edits have rows in.
    private func header(_ id: ListID) -> Row? {
        guard id.serial == 0, let child = rows(placedUnder: id).first.flatMap({ placements[$0] }),
            let item = child.place.header,
            !edits(of: id).contains(where: { $0.change.isRemoval && $0.number > child.number })
        else { return nil }
        let placement = Placement(number: placements[id]?.number ?? child.number, place: Place(parent: RowName(.root)))
        return Row(item: item, flags: .header, parent: .root, placement: placement)
    }

    /// Gives a row another item, and moves it if that names another section or parent.
    private func update(_ row: inout Row?, to item: ItemBox, by edit: PendingEdit) {
        guard let old = row else { return }
        row?.item = item
        guard let shape = results.settings.shape, let home = shape.home(item), home.id != shape.home(old.item)?.id
        else { return }
        var place = Place(parent: RowName(home.id ?? .root))
        if case .section(let header) = home {
            // Only the top level has sections.
            guard old.parent.type == header.id.type else { return }
            place.header = header
        } else if place.parent.slot(in: forest) == nil {
            guard let draft = edits.queue(of: place.parent.id).first(where: \.change.isInsert) else { return }
            place.parent = draft.change.row
        }
        row?.parent = id(of: place.parent)
        row?.placement = Placement(number: edit.number, place: place)
    }
}

extension Position {
    /// Whether a row that is put here goes beyond the next one, by their ranks.
    func passes(_ other: Int?, asRank rank: Int) -> Bool {
        guard let other else { return false }
        return leansOnStart ? other < rank : other > rank
    }
}
