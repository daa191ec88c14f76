import Foundation

/// Some work, which gives the size of its result.
typealias Work = () async throws -> Int

/// Times work side by side with what it is compared to, and prints the medians and their ratio.
func compare(_ name: String, rounds: Int, _ work: Work, to baseline: Work) async throws {
    func time(_ work: Work) async throws -> Duration {
        let start = ContinuousClock.now
        guard try await work() > 0 else { throw DatabaseError("“\(name)” gave nothing. It needs more rows.") }
        return start.duration(to: .now)
    }
    var times: [(ours: Duration, theirs: Duration)] = []
    for _ in 0..<rounds { times.append((try await time(work), try await time(baseline))) }
    let ours = times.map(\.ours).sorted()[rounds / 2]
    let theirs = times.map(\.theirs).sorted()[rounds / 2]
    let figures = [ours / .milliseconds(1), theirs / .milliseconds(1), ours / theirs]
    print("| \(name) | " + String(format: "%.3f ms | %.3f ms | %.2fx |", arguments: figures))
}
