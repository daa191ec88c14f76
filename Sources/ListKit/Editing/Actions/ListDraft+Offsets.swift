// The delete and move actions, for rows that are named by their offsets among rows that a view has drawn.
extension ListDraft {
    mutating func delete(offsets: [Int], among rows: ListRows) throws(ListError) {
        try delete(require(offsets: offsets, among: rows))
    }

    mutating func drag(offsets: [Int], to destination: Int, among rows: ListRows) throws(ListError) {
        let slots = try require(offsets: offsets, among: rows)
        guard (0...rows.count).contains(destination) else { throw .outside(rows, destination) }
        guard var parent = slots.first.map(forest.parent(of:)) else { return }
        let isOfSiblings = slots.allSatisfy { forest.parent(of: $0) == parent }
        // Among rows with their headers, a drop is into the section of the row above it.
        if forest.flags(of: parent).contains(.section), let above = rows.row(atOffset: destination - 1) {
            let slot = try require(above.id)
            parent = ([slot] + forest.ancestors(of: slot)).first { forest.flags(of: $0).contains(.section) } ?? parent
        }
        guard isOfSiblings, let place = try siblingOffset(at: destination, among: rows, under: parent) else {
            throw ListError(
                .refused, "Rows can be dragged only among their siblings", ids: slots.map { forest.items[$0].id })
        }
        try drag(slots, to: parent, at: position(ofDropping: slots, at: place, in: parent))
    }

    /// The offset among the visible children of `parent` that a place between two drawn rows stands for.
    private func siblingOffset(at destination: Int, among rows: ListRows, under parent: Slot) throws(ListError) -> Int?
    {
        let outline = contents.projection.shown
        if let row = rows.row(atOffset: destination), let next = forest.slot(of: row.id),
            forest.parent(of: next) == parent
        {
            return outline.offset(of: next, by: .shown)
        }
        guard let row = rows.row(atOffset: destination - 1) else { return nil }
        let previous = try require(row.id)
        guard previous != parent else { return 0 }
        let elder = ([previous] + forest.ancestors(of: previous)).first { forest.parent(of: $0) == parent }
        return elder.map { outline.offset(of: $0, by: .shown) + 1 }
    }

    /// The nodes of the rows at these offsets, from the top down. Each must still be visible.
    private func require(offsets: [Int], among rows: ListRows) throws(ListError) -> [Slot] {
        try Set(offsets).sorted().map { offset throws(ListError) in
            guard let row = rows.row(atOffset: offset) else { throw .outside(rows, offset) }
            let slot = try require(row.id)
            guard base.rowIndex(of: slot) != nil else {
                throw ListError(.refused, "This row is no longer visible", ids: [forest.items[slot].id])
            }
            return slot
        }
    }
}

extension ListError {
    fileprivate static func outside(_ rows: ListRows, _ offset: Int) -> ListError {
        ListError(.outOfRange, "The offset \(offset) is outside the \(rows.count) visible rows")
    }
}
