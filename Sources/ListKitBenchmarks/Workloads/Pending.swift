import ListKit

extension Benchmark {
    static let failedEdit: Benchmark = Benchmark("failed-edit") {
        var comparisons: [Comparison] = []
        for edit in [FlatEdit.update, .remove, .insert] {
            var crowded: [Double] = []
            var alone: [Double] = []
            for _ in 0..<7 {
                crowded.append(await timeDropping(edit, besidePending: 1_000))
                alone.append(await timeDropping(edit, besidePending: 0))
            }
            comparisons.append(
                Comparison(
                    "\(edit.title) and fail, 1,000 pending", Samples(crowded), against: "none pending", Samples(alone),
                    goal: .within(3)))
        }
        return comparisons
    }

    /// The mean time from a call's failure until the list has dropped its edit and told its observer.
    private static func timeDropping(_ edit: FlatEdit, besidePending count: Int) async -> Double {
        let list = ObservedList(ListService(Row.many(100_000)))
        let service = list.service
        let (arrivals, arrive) = AsyncStream.makeStream(of: Void.self)
        let calls = (0..<count).map { number in
            Task {
                try await service.optimistically {
                    [FlatEdit.update, .remove, .insert][number % 3].make(at: number * 100, in: $0)
                } confirm: {
                    arrive.yield()
                    try await Task.sleep(for: .seconds(3600))
                }
            }
        }
        for await _ in arrivals.prefix(count) {}
        let shown = service.snapshot

        let rounds = 500
        var total = Duration.zero
        for number in 0..<rounds {
            var failedAt = ContinuousClock.now
            try? await service.optimistically {
                edit.make(at: number * 100 + 50, in: $0)
            } confirm: {
                failedAt = .now
                throw CancellationError()
            }
            total += failedAt.duration(to: .now)
        }
        check(service.snapshot.changes(since: shown).isEmpty, "a failed edit stayed")
        for call in calls { call.cancel() }
        for call in calls { _ = await call.result }
        return total / .seconds(rounds)
    }
}

extension FlatEdit {
    fileprivate func make(at id: Int, in list: borrowing ListBatch) {
        switch self {
        case .update: list.updateItems([Row(id: id, title: "Edited")])
        case .remove: list.removeItems([Row(id)])
        case .insert, .append: try? list.insertItems([Row(-1 - id)], after: ListID(Row.self, id))
        }
    }
}
