import ListKit

/// The rows of an order, from a boundary on, as ranges that an index can serve.
///
/// The rows after a boundary are not one range: first come those that are tied with it on every key but the last, then
/// those that are tied on all but two, and so on. As one `WHERE`, a database would read past every tied row before it.
/// The rows with no value for a key are a range of their own too, as they come last either way, and no index has them
/// so.
struct Walk {
    struct Key {
        let column: ColumnKey
        let isDescending: Bool
        let isOptional: Bool

        /// Which of an enum's cases a boundary's value is.
        func rank(of value: ListSQL) -> Int? { column.cases.indices.first { value == "\(number: $0)" } }
    }

    /// One range, with the `ORDER BY` that is left to do within it.
    struct Stretch {
        let condition: ListSQL
        let order: ListSQL
    }

    /// Each case of an enum is a range of its own, up to this many. With no index, each would cost a scan.
    private static let caseLimit: Int = 16

    let keys: [Key]
    let isBackward: Bool

    /// - Parameter boundary: A row's value for each key, or `nil` to start at an end.
    func stretches(after boundary: [ListSQL?]?) -> [Stretch] {
        guard let boundary else {
            let present = present(at: 0, tied: [], beyond: nil)
            return absentRowsLead(at: 0) ? absent(at: 0, tied: []) + present : present + absent(at: 0, tied: [])
        }
        return keys.indices.reversed().flatMap { level -> [Stretch] in
            let tied = zip(keys, boundary).prefix(level).map { key, value in
                guard let value else { return key.column.isAbsent }
                return key.rank(of: value).map { key.column.cases[$0] } ?? key.column.compare("=", with: value)
            }
            let present = present(at: level, tied: tied, beyond: boundary[level])
            guard boundary[level] != nil else { return absentRowsLead(at: level) ? present : [] }
            return absentRowsLead(at: level) ? present : present + absent(at: level, tied: tied)
        }
    }

    /// The rows that have a value for the key at `level`, or one beyond the boundary's.
    private func present(at level: Int, tied: [ListSQL], beyond value: ListSQL?) -> [Stretch] {
        let key = keys[level].column
        if (1...Self.caseLimit).contains(key.cases.count) {
            let ranks = goesDown(at: level) ? key.cases.indices.reversed() : Array(key.cases.indices)
            let passed = value.flatMap(keys[level].rank).flatMap(ranks.firstIndex).map { $0 + 1 } ?? 0
            return ranks.dropFirst(passed).map { stretch(tied + [key.cases[$0]], from: level + 1, allHaveIt: false) }
        }
        var conditions = tied
        if let value { conditions.append(key.compare(goesDown(at: level) ? "<" : ">", with: value)) }
        if value == nil ? key.canBeNull : key.mayBeNaN { conditions.append(key.isPresent) }
        return [stretch(conditions, from: level)]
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
