extension ListChange {
    /// The removals, insertions and fewest moves that lead from one array of ids to another, with no list involved.
    ///
    /// O(n) where rows keep their order, and O(n log n) at worst. Copies of one id are paired off, but the moves
    /// among them may not be the fewest.
    @inlinable  // Unspecialised, comparing and hashing the ids costs several times all the rest.
    public static func between<ID: Hashable>(_ old: [ID], and new: [ID]) -> [ListChange] {
        var origins = [Int32?](repeating: nil, count: new.count)
        var isTaken = [Bool](repeating: false, count: old.count)
        // The old rows that were free at the first miss.
        var table = IndexTable()
        var hasMissed = false
        func hash(_ id: ID) -> UInt32 { UInt32(truncatingIfNeeded: id.hashValue) }
        var guess = 0
        for index in new.indices {
            // Most rows follow the row that they followed before, give or take a removal, and need no hashing.
            let near = (guess..<min(guess + 4, old.count)).first { old[$0] == new[index] && !isTaken[$0] }
            if near == nil, !hasMissed {
                hasMissed = true
                table = IndexTable(capacity: old.count)
                for free in old.indices where !isTaken[free] { table.insert(free, hash: hash(old[free])) }
            }
            let found = near ?? table.first(hash: hash(new[index])) { old[$0] == new[index] && !isTaken[$0] }
            guard let found else { continue }
            isTaken[found] = true
            origins[index] = Int32(found)
            guess = found + 1
        }
        return changes(origins: origins, oldCount: old.count)
    }

    /// The changes, given the old index of each new row that has one.
    @usableFromInline
    static func changes(origins: [Int32?], oldCount: Int) -> [ListChange] {
        var alignment = Alignment()
        for case (let new, let old?) in origins.enumerated() { alignment.match(old: Int(old), new: new) }
        return alignment.changes(oldCount: oldCount, newCount: origins.count)
    }
}
