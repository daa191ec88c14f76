import ListKit

/// The marked rows that the source has unloaded, as after a sort. The list keeps only their ids, and a pick needs rows.
struct UnloadedMarks {
    private var previous: ListSnapshot
    /// As they last were, in the order in which they went.
    private(set) var rows: [ListRow] = []

    init(_ snapshot: ListSnapshot) {
        previous = snapshot
    }

    /// Call it with every snapshot in which a person can mark a row.
    mutating func follow(_ snapshot: ListSnapshot) {
        let unloaded = Set(snapshot.unloadedSelectedIDs)
        rows.removeAll { !unloaded.contains($0.id) }
        let gone = unloaded.subtracting(rows.map(\.id)).compactMap { previous[$0] }
        rows += gone.sorted { $0.index ?? .max < $1.index ?? .max }
        previous = snapshot
    }
}
