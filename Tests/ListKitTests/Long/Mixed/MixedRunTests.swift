import TestSupport
import Testing

@Suite(LongRunning())
struct MixedRunTests {
    @Test func everythingAtOnceEndsWithTheServersRows() async {
        // These are rare meetings of edits and answers.
        let rare = [23_542, 30_758, 37_121, 38_239, 53_069, 56_339, 69_162, 70_335, 80_752, 89_174, 93_914, 97_553]
        for seed in seeds(100, rare: rare) {
            guard let story = await MixedRun.failure(seed: seed) else { continue }
            Issue.record("\(story)")
            return
        }
    }
}
