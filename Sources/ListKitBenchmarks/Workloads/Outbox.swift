import Foundation
import ListKit

private struct Price: Identifiable, Equatable {
    let id: Int
    var cents: Int = 0

    static let schema: ListSchema<Price> = ListSchema([.field("id", \.id)])
}

private struct Reprice: ListMutation {
    let id: Price.ID

    func apply(to prices: inout ListEdits<Price>) { prices.update(id) { $0.cents = 1 } }
}

extension Benchmark {
    /// Each edit is of another row of a live list, and none is due to be sent.
    static let outbox: Benchmark = Benchmark("outbox") {
        var comparisons: [Comparison] = []
        for isOnDisk in [false, true] {
            var (crowded, few): ([Double], [Double]) = ([], [])
            for _ in 0..<3 {
                crowded.append(await addCost(waiting: 10_000, isOnDisk: isOnDisk))
                few.append(await addCost(waiting: 10, isOnDisk: isOnDisk))
            }
            let work = "Add an edit \(isOnDisk ? "on disk" : "in memory"), 10,000 waiting"
            comparisons.append(
                Comparison(work, Samples(crowded), against: "10 waiting", Samples(few), goal: .within(2)))
        }
        let (large, small) = (await openCost(waiting: 10_000), await openCost(waiting: 1_000))
        return comparisons + [
            Comparison("Open and show 10,000 edits", large, against: "1,000 edits", small, goal: .within(12))
        ]
    }
}

private func filledOutbox(_ feed: ListFeed<Price>, file: URL?, adding count: Int) -> ListOutbox<Reprice>? {
    let outbox = try? ListOutbox(feed, file: file) { (_: Reprice, _) in try await Task.sleep(for: .seconds(3600)) }
    for id in 0..<count {
        check((try? outbox?.add(Reprice(id: id), after: .seconds(3600))) != nil, "an edit was not added")
    }
    return outbox
}

/// The mean time of an `add`. Each is undone, untimed, so that as many wait for the next.
private func addCost(waiting count: Int, isOnDisk: Bool) async -> Double {
    let (folder, ids) = (ScratchFolder(), 10_000..<10_500)
    let collection = ListCollection(
        (0..<ids.upperBound).map { Price(id: $0) }, schema: Price.schema, pageSize: ids.upperBound)
    let view = ObservedList(ListService(source: collection.source))
    await view.service.refresh()
    let outbox = filledOutbox(
        collection.feed, file: isOnDisk ? URL(filePath: folder.path + "/edits") : nil, adding: count)
    var time = Duration.zero
    for id in ids {
        let start = ContinuousClock.now
        let edit = try? outbox?.add(Reprice(id: id), after: .seconds(3600))
        time += start.duration(to: .now)
        check(view.service.of(Price.self)[id]?.cents == 1 && edit?.undo() == true, "an edit did not show")
    }
    return withExtendedLifetime((folder, outbox)) { time / .seconds(ids.count) }
}

/// The time to open a file, and to load a list with as many rows as it has edits.
private func openCost(waiting count: Int) async -> Samples {
    let folder = ScratchFolder()
    let file = URL(filePath: folder.path + "/edits")
    _ = filledOutbox(ListFeed(), file: file, adding: count)
    var times: [Double] = []
    for _ in 0..<7 {
        let collection = ListCollection((0..<count).map { Price(id: $0) }, schema: Price.schema, pageSize: count)
        let start = ContinuousClock.now
        let (outbox, service) = (
            filledOutbox(collection.feed, file: file, adding: 0), ListService(source: collection.source)
        )
        await service.refresh()
        times.append(start.duration(to: .now) / .seconds(1))
        check(service.snapshot.rows.count(where: \.isPending) == outbox?.waiting.count, "the edits did not show")
    }
    return withExtendedLifetime(folder) { Samples(times) }
}
