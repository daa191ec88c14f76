import Foundation
import Testing

@Suite(LongRunning())
struct MixedRunTests {
    /// `LISTKIT_MIXED_SEEDS` makes it longer.
    @Test func everythingAtOnceEndsWithTheServersRows() async {
        let count = ProcessInfo.processInfo.environment["LISTKIT_MIXED_SEEDS"].flatMap(Int.init) ?? 300
        // These are rare meetings of edits and answers.
        let rare = [23_542, 30_758, 37_121, 38_239, 53_069, 56_339, 69_162, 70_335, 80_752, 89_174, 93_914, 97_553]
        for seed in rare + Array(1...count) {
            guard let story = await MixedRun.failure(seed: seed) else { continue }
            Issue.record("\(story)")
            return
        }
    }
}
