/// Repeated measurements of one thing.
struct Samples: Sendable {
    let values: [Double]

    init(_ values: [Double]) {
        self.values = values.sorted()
    }

    /// Times `body` in each of several rounds, as seconds for each of its `operations`. `setUp` is not timed.
    static func time<Input, Output>(
        rounds: Int = 7, operations: Int = 1, setUp: () throws -> Input, _ body: (Input) throws -> Output
    ) rethrows -> Samples {
        Samples(
            try (0..<rounds).map { _ in
                let input = try setUp()
                let start = ContinuousClock.Instant.now
                let output = try body(input)
                let elapsed = start.duration(to: .now)
                // Releasing them is not part of the work.
                withExtendedLifetime((input, output)) {}
                return elapsed / .seconds(operations)
            })
    }

    static func time<Output>(rounds: Int = 7, operations: Int = 1, _ body: () throws -> Output) rethrows -> Samples {
        try time(rounds: rounds, operations: operations, setUp: {}, body)
    }

    static func timeAsync(rounds: Int = 7, operations: Int = 1, _ body: () async throws -> Void) async rethrows
        -> Samples
    {
        var values: [Double] = []
        for _ in 0..<rounds {
            let start = ContinuousClock.Instant.now
            try await body()
            values.append(start.duration(to: .now) / .seconds(operations))
        }
        return Samples(values)
    }

    /// Measures two things in turns, so that a change in the machine's speed falls on both.
    static func inTurns(_ first: () -> Samples, _ second: () -> Samples) -> (Samples, Samples) {
        let turns = (0..<3).map { _ in (first(), second()) }
        return (Samples(turns.flatMap(\.0.values)), Samples(turns.flatMap(\.1.values)))
    }

    var median: Double { values[values.count / 2] }

    /// Half the distance between the quartiles, as a share of the median.
    var spread: Double { (values[values.count * 3 / 4] - values[values.count / 4]) / 2 / median }
}
