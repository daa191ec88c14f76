import Foundation
import Testing

@Suite(LongRunning())
struct MixedRunTests {
    /// `LISTKIT_MIXED_SEEDS` makes it longer.
    @Test func everythingAtOnceEndsWithTheServersRows() async {
        let count = ProcessInfo.processInfo.environment["LISTKIT_MIXED_SEEDS"].flatMap(Int.init) ?? 300
        for seed in 1...count {
            guard let story = await MixedRun.failure(seed: seed) else { continue }
            Issue.record("\(story)")
            return
        }
    }
}
