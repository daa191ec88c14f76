import ListKit
import ListKitTesting
import TestSupport

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// 100,000 UUIDs, of which 10,000 are removed, 10,000 inserted and 2,000 shuffled.
struct DiffInput {
    struct Item: Identifiable, Equatable, Sendable {
        let id: UUID
    }

    let old: [UUID]
    var new: [UUID]

    init(scattered: Bool) {
        var dice = SeededGenerator(1)
        func uuids(_ count: Int) -> [UUID] {
            // Safe: any 16 bytes are a UUID.
            (0..<count).map { _ in UUID(uuid: unsafeBitCast((dice.next(), dice.next()), to: uuid_t.self)) }
        }
        old = uuids(100_000)
        let fresh = uuids(10_000)
        new = old
        guard scattered else {
            new.removeSubrange(40_000..<50_000)
            new.insert(contentsOf: fresh, at: 70_000)
            new[..<2_000].shuffle(using: &dice)
            return
        }
        let removed = Set(old.indices.shuffled(using: &dice).prefix(10_000))
        new = old.indices.filter { !removed.contains($0) }.map { old[$0] }
        for uuid in fresh { new.insert(uuid, at: dice.below(new.count + 1)) }
        let places = Array(new.indices.shuffled(using: &dice).prefix(2_000))
        for (place, uuid) in zip(places, places.map { new[$0] }.shuffled(using: &dice)) {
            new[place] = uuid
        }
    }

    func timeDiff() -> Samples {
        .time { verify(ListChange.between(old, and: new)) }
    }

    func timeSetItems() -> Samples {
        let before = old.map(Item.init)
        let after = new.map(Item.init)
        let setUp: () -> ObservedList = { ObservedList(ListService(before)) }
        return .time(setUp: setUp) { list in
            list.service.setItems(after)
            check(list.seen.count > 1_000, "setItems published too few changes")
        }
    }

    @discardableResult
    func verify(_ changes: [ListChange]) -> Int {
        var removed = 0
        var inserted = 0
        var moved = 0
        for change in changes {
            if case .remove(let range) = change { removed += range.count }
            if case .insert(let range) = change { inserted += range.count }
            if case .move(let range, _) = change { moved += range.count }
        }
        check(
            removed == 10_000 && inserted == 10_000 && moved <= 2_000, "the diff is \(removed), \(inserted), \(moved)")
        return moved
    }

    fileprivate func timeStandardLibrary() -> (samples: Samples, moved: Int) {
        var removals = 0
        let samples = Samples.time(rounds: 5) { removals = new.difference(from: old).inferringMoves().removals.count }
        return (samples, removals - 10_000)
    }
}

extension Benchmark {
    static let diffBlocks: Benchmark = diff("diff", scattered: false)
    static let diffScattered: Benchmark = diff("diff-scattered", scattered: true)

    static let setItems: Benchmark = Benchmark("set-items") {
        let input = DiffInput(scattered: false)
        return [
            Comparison(
                "setItems, 100k UUIDs in blocks", input.timeSetItems(), against: "our diff alone", input.timeDiff())
        ]
    }

    private static func diff(_ name: String, scattered: Bool) -> Benchmark {
        Benchmark(name) {
            let input = DiffInput(scattered: scattered)
            let ours = input.timeDiff()
            let baseline = input.timeStandardLibrary()
            // The standard library finds a longest common subsequence, so its count of moves is the least there is.
            let moved = input.verify(ListChange.between(input.old, and: input.new))
            check(moved == baseline.moved, "\(moved) moves, where \(baseline.moved) would do")
            let work = "Diff 100k UUIDs, \(scattered ? "scattered" : "in blocks") (\(moved) moves)"
            return [
                Comparison(
                    work, ours, against: "difference(from:)", baseline.samples,
                    goal: scattered ? nil : .timesBetter(500))
            ]
        }
    }
}
