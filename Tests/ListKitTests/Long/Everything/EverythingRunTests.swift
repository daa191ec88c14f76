import TestSupport
import Testing

@testable import ListKit

@Suite(LongRunning())
struct EverythingRunTests {
    @Test func everyLiveFeatureAtOnceEndsWithTheSourcesRows() async {
        // The last are rare meetings of events.
        for seed in seeds(100, rare: [2_505, 6_975, 17_979, 24_451, 26_300, 51_933, 58_515, 90_640]) {
            let story = await EverythingRun.failure(seed: seed) { update in
                guard let previous = update.previous else { return nil }
                let (old, new) = (previous.rows.map(DrawnRow.init), update.snapshot.rows.map(DrawnRow.init))
                return update.snapshot.brokenInvariants.first ?? fault(
                    in: update.changes, from: old, to: new, isStrict: false)
                    ?? StrictTable(previous).fault(in: update.tableChanges, to: update.snapshot)
            }
            guard let story else { continue }
            Issue.record("\(story)")
            return
        }
    }
}
