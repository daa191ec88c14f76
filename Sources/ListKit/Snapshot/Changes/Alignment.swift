/// Which rows two lists have in common, gathered in the order of the new list, and the changes that follow from it.
struct Alignment {
    private struct Run {
        let old: Int
        let new: Int
        var count: Int
    }

    private var runs: [Run] = []
    private var updates: [Range<Int>] = []

    /// Says that `count` rows from the old index `old` are now at `new`.
    mutating func match(old: Int, new: Int, count: Int = 1) {
        assert(count > 0 && new >= runs.last.map { $0.new + $0.count } ?? 0, "Matches ascend by their new index")
        if let last = runs.last, last.old + last.count == old, last.new + last.count == new {
            runs[runs.count - 1].count += count
        } else {
            runs.append(Run(old: old, new: new, count: count))
        }
    }

    /// Says that the rows at these new indices changed.
    mutating func update(_ range: Range<Int>) {
        assert(range.lowerBound >= updates.last?.lowerBound ?? 0, "Updates ascend")
        if let last = updates.last, last.upperBound >= range.lowerBound {
            updates[updates.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
        } else {
            updates.append(range)
        }
    }

    func changes(oldCount: Int, newCount: Int) -> [ListChange] {
        let byOld = runs.indices.sorted { runs[$0].old < runs[$1].old }
        var changes: [ListChange] = []
        var end = 0
        for index in byOld {
            if runs[index].old > end { changes.append(.remove(end..<runs[index].old)) }
            end = runs[index].old + runs[index].count
        }
        if oldCount > end { changes.append(.remove(end..<oldCount)) }
        end = 0
        for run in runs {
            if run.new > end { changes.append(.insert(end..<run.new)) }
            end = run.new + run.count
        }
        if newCount > end { changes.append(.insert(end..<newCount)) }
        if !byOld.elementsEqual(runs.indices) {
            let stays = heaviestIncreasingRuns(byOld: byOld)
            for index in byOld where !stays[index] {
                changes.append(.move(runs[index].old..<runs[index].old + runs[index].count, to: runs[index].new))
            }
        }
        return changes + updates.map(ListChange.update)
    }

    /// The runs that stay put: the most rows that are in the same order in both lists. O(r log r) for r runs.
    private func heaviestIncreasingRuns(byOld: [Int]) -> [Bool] {
        // A Fenwick tree over new positions holds the run that ends the best chain so far.
        var best = [Int?](repeating: nil, count: runs.count + 1)
        var weights = [Int](repeating: 0, count: runs.count)
        var previous = [Int?](repeating: nil, count: runs.count)
        func weight(_ run: Int?) -> Int { run.map { weights[$0] } ?? 0 }
        func heaviest(before limit: Int) -> Int? {
            var winner: Int?
            var node = limit
            while node > 0 {
                if weight(best[node]) > weight(winner) { winner = best[node] }
                node &= node - 1
            }
            return winner
        }
        for index in byOld {
            previous[index] = heaviest(before: index)
            weights[index] = runs[index].count + weight(previous[index])
            var node = index + 1
            while node <= runs.count {
                if weight(best[node]) < weights[index] { best[node] = index }
                node += node & -node
            }
        }
        var stays = [Bool](repeating: false, count: runs.count)
        var chain = heaviest(before: runs.count)
        while let index = chain {
            stays[index] = true
            chain = previous[index]
        }
        return stays
    }
}
