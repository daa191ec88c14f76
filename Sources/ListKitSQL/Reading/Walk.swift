import ListKit

/// The rows of an order, from a boundary on, as ranges that an index can serve.
///
/// The rows after a boundary are not one range: first come those that are tied with it on every key but the last, then
/// those that are tied on all but two, and so on. As one `WHERE`, a database would read past every tied row before it.
/// The rows with no value for a key are a range of their own too, as they come last either way, and no index has them so.
struct Walk {
    struct Key {
        let column: ColumnKey
        let isDescending: Bool
        let isOptional: Bool
    }

    /// One range, with the `ORDER BY` that is left to do within it.
    struct Stretch {
        let condition: ListSQL
        let order: ListSQL
    }

    let keys: [Key]
    let isBackward: Bool

    /// - Parameter boundary: A row's value for each key, or `nil` to start at an end.
    func stretches(after boundary: [ListSQL?]?) -> [Stretch] {
        guard let boundary else {
            let present = stretch(keys[0].column.canBeNull ? [keys[0].column.isPresent] : [], from: 0)
            return absentRowsLead(at: 0) ? absent(at: 0, tied: []) + [present] : [present] + absent(at: 0, tied: [])
        }
        return keys.indices.reversed().flatMap { level -> [Stretch] in
            let key = keys[level].column
            let tied = zip(keys, boundary).prefix(level).map { key, value in
                value.map { key.column.compare("=", with: $0) } ?? key.column.isAbsent
            }
            guard let value = boundary[level] else {
                return absentRowsLead(at: level) ? [stretch(tied + [key.isPresent], from: level)] : []
            }
            let beyond = key.compare(goesDown(at: level) ? "<" : ">", with: value)
            let present = stretch(tied + [beyond] + (key.mayBeNaN ? [key.isPresent] : []), from: level)
            return absentRowsLead(at: level) ? [present] : [present] + absent(at: level, tied: tied)
        }
    }

    private func goesDown(at level: Int) -> Bool { keys[level].isDescending != isBackward }

    /// A `NULL` that its field cannot hold lies ahead of every walk, so that none ends without the error.
    private func absentRowsLead(at level: Int) -> Bool { isBackward && keys[level].isOptional }

    private func absent(at level: Int, tied: [ListSQL]) -> [Stretch] {
        let key = keys[level].column
        return key.canBeNull ? [stretch(tied + [key.isAbsent], from: level + 1, allHaveIt: false)] : []
    }

    /// - Parameter allHaveIt: Whether all its rows have a value for the key at `level`.
    private func stretch(_ conditions: [ListSQL], from level: Int, allHaveIt: Bool = true) -> Stretch {
        let terms = keys.indices.dropFirst(level).map { index -> ListSQL in
            let key = keys[index]
            let direction: ListSQL = goesDown(at: index) ? " DESC" : ""
            let isKnownPresent = index == level && allHaveIt
            let mayLackIt = key.isOptional && key.column.canBeNull && !isKnownPresent
            guard mayLackIt else { return "\(key.column.value)\(direction)" }
            return "\(key.column.valueOrNull)\(direction) NULLS \(trusted: isBackward ? "FIRST" : "LAST")"
        }
        return Stretch(condition: conditions.all, order: terms.isEmpty ? "" : "ORDER BY \(terms.joined(by: ", "))")
    }
}
