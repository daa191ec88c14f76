import ListKit
import ListKitTesting
import TestSupport

/// One edit of a flat list, while the previous snapshot is held and an observer reads the changes.
enum FlatEdit: Sendable {
    case update, remove, insert, append

    /// What one edit works on: a row that is there, a position, and rows that are not there yet.
    struct Step {
        let existing: Row
        let position: Int
        let fresh: [Row]
    }

    var title: String {
        switch self {
        case .update: "Update one row"
        case .remove: "Remove one row"
        case .insert: "Insert one row"
        case .append: "Append a page of 50"
        }
    }

    /// Rounds of steps on distinct rows.
    func rounds(rowCount: Int, stepsEach: Int, count: Int = 9) -> [[Step]] {
        var dice = SeededGenerator(1)
        var used: Set<Int> = []
        return (0..<count).map { round in
            (0..<stepsEach).map { step in
                var id = dice.below(rowCount)
                while !used.insert(id).inserted { id = dice.below(rowCount) }
                let fresh = Row.many(self == .append ? 50 : 1, from: rowCount + (round * stepsEach + step) * 50)
                return Step(
                    existing: Row(id: id, title: "Edited"), position: dice.below(rowCount / 2) * 2, fresh: fresh)
            }
        }
    }

    func time(rowCount: Int, stepsEach: Int, rounds count: Int = 9, _ perform: (Step) -> Void) -> Samples {
        var remaining = rounds(rowCount: rowCount, stepsEach: stepsEach, count: count)
        let next: () -> [Step] = { remaining.removeFirst() }
        return .time(rounds: count, operations: stepsEach, setUp: next) { $0.forEach(perform) }
    }

    func time(rowCount: Int) -> Samples {
        time(on: ObservedList(ListService(Row.many(rowCount))), rowCount: rowCount)
    }

    /// Few enough steps that the list stays near its size: appending pages, the most, adds a fifth to 10,000 rows.
    func time(on list: ObservedList, rowCount: Int) -> Samples {
        let service = list.service
        let before = service.snapshot.itemCount
        let stepsEach = self == .append ? 5 : 100
        let samples = time(rowCount: rowCount, stepsEach: stepsEach) { step in
            switch self {
            case .update: service.updateItems([step.existing])
            case .remove: service.removeItems([step.existing])
            case .insert: service.insertItems(step.fresh, at: step.position)
            case .append: service.appendItems(step.fresh)
            }
        }
        let steps = stepsEach * samples.values.count
        let growth = self == .update ? 0 : self == .remove ? -1 : self == .insert ? 1 : 50
        check(service.snapshot.itemCount == before + steps * growth && list.seen.count > 0, "\(title) went wrong")
        return samples
    }

    fileprivate func timeBaseline(rowCount: Int) -> Samples {
        var array = ErasedArray(Row.many(rowCount))
        return time(rowCount: rowCount, stepsEach: 2, rounds: 5) { step in
            let found =
                self == .update || self == .remove ? array.index(of: step.existing.id) ?? -1 : step.position
            check(found >= 0, "the baseline lost a row")
            array.edit { elements in
                switch self {
                case .update: elements[found] = ErasedArray.Element(step.existing)
                case .remove: elements.remove(at: found)
                case .insert: elements.insert(ErasedArray.Element(step.fresh[0]), at: found)
                case .append: elements += step.fresh.map(ErasedArray.Element.init)
                }
            }
        }
    }
}

extension Benchmark {
    static let update: Benchmark = flat("update", .update)
    static let remove: Benchmark = flat("remove", .remove)
    static let insert: Benchmark = flat("insert", .insert)
    static let append: Benchmark = flat("append", .append)

    private static func flat(_ name: String, _ edit: FlatEdit) -> Benchmark {
        Benchmark(name) {
            let small = edit.time(rowCount: 10_000)
            let large = edit.time(rowCount: 1_000_000)
            let work = "\(edit.title), 1M rows"
            return [
                Comparison(work, large, against: "the same at 10k rows", small, goal: .within(4)),
                Comparison(work, large, against: "an array of AnyHashable ids", edit.timeBaseline(rowCount: 1_000_000)),
            ]
        }
    }
}
