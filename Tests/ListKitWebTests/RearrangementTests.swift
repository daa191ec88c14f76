import ListKitTesting
import Testing

@testable import ListKitWeb

@Suite struct RearrangementTests {
    @Test(arguments: [false, true]) func stepsGiveTheNewOrderAndAreFewest(keysClash: Bool) {
        for seed in 0..<500 as Range<UInt64> {
            var random = SeededGenerator(seed: seed)
            let orders = (0..<2).map { _ in
                (0..<12).shuffled(using: &random).prefix(.random(in: 0...12, using: &random))
                    .map { String(keysClash ? $0 / 3 : $0) }
            }
            let old = orders[0]
            let new = orders[1]
            let steps = Rearrangement(from: old, to: new).steps
            var rows = old
            for step in steps {
                switch step {
                case .remove(let index): rows.remove(at: index)
                case .insert(let row, let index): rows.insert(new[row], at: index)
                case .move(let origin, let index): rows.insert(rows.remove(at: origin), at: index)
                }
            }
            #expect(rows == new, "seed \(seed)")
            // The standard library's difference is shortest, and counts a move twice.
            let fewest = (new.difference(from: old).count + Set(old).symmetricDifference(new).count) / 2
            #expect(keysClash || steps.count == fewest, "seed \(seed)")
        }
    }
}
