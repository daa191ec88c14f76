/// The story of what goes wrong in a run, with as few of its steps as still make it do so; `nil` if nothing does.
func shortestStory(of allSteps: [UInt64], story: ([UInt64]) async -> String?) async -> String? {
    var steps = allSteps
    guard var shortest = await story(steps) else { return nil }
    for size in [16, 4, 2, 1, 1, 1] {
        for start in stride(from: steps.count - size, through: 0, by: -size) where start + size <= steps.count {
            let fewer = Array(steps[..<start] + steps[(start + size)...])
            guard let shorter = await story(fewer) else { continue }
            steps = fewer
            shortest = shorter
        }
    }
    return shortest
}
