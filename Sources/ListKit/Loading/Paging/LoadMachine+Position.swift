/// As a cursor, it asks a source with a schema to pass over some rows.
struct Skip: Hashable, Sendable {
    let count: Int
}

// Where the loaded rows lie in the query, for a list that counts from the top.
extension LoadMachine {
    /// How many rows lie before the first.
    var position: Int? {
        guard keepsPosition, hasLoaded else { return nil }
        return cursors.key(for: .prepend) == nil ? 0 : rowsBefore.map { min(max($0, 1), Int(Int32.max)) }
    }

    /// Whether rows that the list does not have may lie before its own, or before those that are on their way.
    var isPastFirstRow: Bool { keepsPosition && (position != 0 || walk.plan.origin != nil) }

    /// Replaces the rows with those at some offsets. Like any refresh, it cancels the loads before it. One that has
    /// failed, or has not found its rows, is not repeated.
    mutating func seek(_ rows: Range<Int>) {
        guard rows.lowerBound != lastSeek else { return }
        beginWalk(planToRead(rows), for: loadedQuery, .atOnce)
        lastSeek = rows.lowerBound
    }

    func planToRead(_ rows: Range<Int>) -> RefreshWalk.Plan {
        // Offsets stay multiples of the size of a page.
        let start = cursors.offsets.map { rows.lowerBound / $0.limit * $0.limit } ?? rows.lowerBound
        let cursor = cursors.offsets == nil ? ListCursor(Skip(count: start)) : ListCursor(start)
        return RefreshWalk.Plan(origin: start == 0 ? nil : cursor, rows: rows.upperBound - start)
    }

    /// Call it before the cursors hear of it.
    mutating func willDrop(rowCount: Int, at lane: Lane) {
        guard lane == .prepend else { return }
        rowsBefore = (cursors.key(for: .prepend) == nil ? 0 : rowsBefore).map { $0 + rowCount }
    }

    mutating func didAdd(rowCount: Int, at lane: Lane) {
        if lane == .prepend { rowsBefore = rowsBefore.map { $0 - rowCount } }
    }
}

extension Answer {
    /// How many rows lie before it, if it was asked for by their number.
    var rowsBefore: Int? { page.offsets?.lowerBound ?? bookmark.key.cursor?.as(Skip.self)?.count }
}
