extension ListChange {
    /// The removals, insertions and fewest moves that lead from one array of ids to another, with no list involved.
    ///
    /// O(n) where rows keep their order, and O(n log n) at worst. Copies of one id are paired off, but the moves
    /// among them may not be the fewest.
    @inlinable  // Unspecialised, comparing and hashing the ids costs several times all the rest.
    public static func between<ID: Hashable>(_ old: [ID], and new: [ID]) -> [ListChange] {
        var pairing = Pairing(oldCount: old.count, newCount: new.count)
        var guess = 0
        for index in new.indices {
            // Most rows follow the row that they followed before, give or take a removal, and need no hashing.
            let near = (guess..<min(guess + 4, old.count)).first { old[$0] == new[index] && !pairing.isTaken[$0] }
            if near == nil, pairing.needsTable { pairing.index { old[$0].hashValue } }
            guard let found = near ?? pairing.find(new[index].hashValue, where: { old[$0] == new[index] }) else {
                continue
            }
            pairing.pair(old: found, new: index)
            guess = found + 1
        }
        return pairing.changes()
    }

    @usableFromInline
    struct Pairing {
        @usableFromInline var isTaken: [Bool]
        /// For each new index, the old one, or -1.
        @usableFromInline var origins: [Int]
        /// Old indices plus 1, by open addressing. It is filled at the first miss.
        @usableFromInline var table: [Int32] = []

        @inlinable
        init(oldCount: Int, newCount: Int) {
            isTaken = Array(repeating: false, count: oldCount)
            origins = Array(repeating: -1, count: newCount)
        }

        @inlinable var needsTable: Bool { table.isEmpty }

        @inlinable
        mutating func index(hash: (Int) -> Int) {
            table = Array(repeating: 0, count: 4 << (Int.bitWidth - 1 - max(isTaken.count, 1).leadingZeroBitCount))
            for index in isTaken.indices where !isTaken[index] {
                var cell = hash(index) & (table.count - 1)
                while table[cell] != 0 { cell = (cell + 1) & (table.count - 1) }
                table[cell] = Int32(index + 1)
            }
        }

        @inlinable
        func find(_ hash: Int, where isWanted: (Int) -> Bool) -> Int? {
            var cell = hash & (table.count - 1)
            while table[cell] != 0 {
                let index = Int(table[cell]) - 1
                if !isTaken[index], isWanted(index) { return index }
                cell = (cell + 1) & (table.count - 1)
            }
            return nil
        }

        @inlinable
        mutating func pair(old: Int, new: Int) {
            isTaken[old] = true
            origins[new] = old
        }

        @usableFromInline
        func changes() -> [ListChange] {
            var alignment = Alignment()
            for (new, old) in origins.enumerated() where old >= 0 { alignment.match(old: old, new: new) }
            return alignment.changes(oldCount: isTaken.count, newCount: origins.count)
        }
    }
}
