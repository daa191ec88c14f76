import Foundation

extension Samples {
    /// The time that all threads spend on one call of `operation`, over several rounds of so many calls.
    static func processorTime(rounds: Int = 7, operations: Int = 1, _ operation: () async -> Void) async -> Samples {
        var values: [Double] = []
        for _ in 0..<rounds {
            let start = clock()
            for _ in 0..<operations { await operation() }
            values.append(Double(clock() - start) / Double(CLOCKS_PER_SEC) / Double(operations))
        }
        return Samples(values)
    }
}
