/// The fewest single-row steps that turn one order of keys into another.
///
/// JSON Patch applies its operations one after another, so each index here counts the rows as the steps before it
/// left them. That is why a service's own changes, which are ranges of the whole list, are not used.
struct Rearrangement {
    enum Step: Equatable {
        case remove(at: Int)
        case insert(row: Int, at: Int)
        case move(from: Int, to: Int)
    }

    /// For each new row, its index among the old ones.
    let origins: [Int?]
    private(set) var steps: [Step] = []

    init(from old: [String], to new: [String]) {
        // Each old row is claimed once, so keys that clash still give a right answer.
        var unclaimed = Dictionary(zip(old, old.indices)) { first, _ in first }
        origins = new.map { unclaimed.removeValue(forKey: $0) }

        // Lay every place that a row has, before or after, on one line. A row that stays has one place for both.
        var oldPlaces: [Int] = []
        var newPlaces: [Int] = []
        var placeCount = 0
        func extend(_ places: inout [Int], to count: Int) {
            while places.count < count {
                places.append(placeCount)
                placeCount += 1
            }
        }
        for row in Rearrangement.longestIncreasingRun(in: origins) {
            extend(&newPlaces, to: row.index)
            extend(&oldPlaces, to: row.origin + 1)
            newPlaces.append(placeCount - 1)
        }
        extend(&newPlaces, to: new.count)
        extend(&oldPlaces, to: old.count)

        // A row's index at any moment is the number of taken places before its own.
        var line = Occupancy(count: placeCount)
        for place in oldPlaces { line.take(place) }
        let kept = Set(origins.lazy.compactMap { $0 })
        for index in old.indices.reversed() where !kept.contains(index) {
            steps.append(.remove(at: line.leave(oldPlaces[index])))
        }
        for (row, place) in newPlaces.enumerated() {
            guard let origin = origins[row] else {
                steps.append(.insert(row: row, at: line.take(place)))
                continue
            }
            if oldPlaces[origin] != place {
                steps.append(.move(from: line.leave(oldPlaces[origin]), to: line.take(place)))
            }
        }
    }

    /// The most rows that can stay where they are, in order.
    private static func longestIncreasingRun(in origins: [Int?]) -> [(index: Int, origin: Int)] {
        var tails: [(index: Int, origin: Int)] = []
        var previous = [(index: Int, origin: Int)?](repeating: nil, count: origins.count)
        for case (let index, let origin?) in origins.enumerated() {
            var bounds = tails.indices
            while !bounds.isEmpty {
                let middle = (bounds.lowerBound + bounds.upperBound) / 2
                bounds = tails[middle].origin < origin ? middle + 1..<bounds.upperBound : bounds.lowerBound..<middle
            }
            let length = bounds.lowerBound
            if length > 0 { previous[index] = tails[length - 1] }
            if length == tails.count { tails.append((index, origin)) } else { tails[length] = (index, origin) }
        }
        return tails.last.map { sequence(first: $0) { previous[$0.index] }.reversed() } ?? []
    }
}

/// Which places on a line are taken, as a Fenwick tree.
private struct Occupancy {
    private var sums: [Int]

    init(count: Int) {
        sums = Array(repeating: 0, count: count + 1)
    }

    /// Takes a place, and returns the number of taken places before it.
    @discardableResult
    mutating func take(_ place: Int) -> Int {
        add(1, at: place)
    }

    /// Frees a place, and returns the number of taken places before it.
    mutating func leave(_ place: Int) -> Int {
        add(-1, at: place)
    }

    private mutating func add(_ amount: Int, at place: Int) -> Int {
        var node = place + 1
        while node < sums.count {
            sums[node] += amount
            node += node & -node
        }
        var before = 0
        node = place
        while node > 0 {
            before += sums[node]
            node &= node - 1
        }
        return before
    }
}
