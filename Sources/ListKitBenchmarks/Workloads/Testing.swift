import ListKitTesting

extension Benchmark {
    /// What a user's test suite waits for, against a budget for each.
    static let testKit: Benchmark = Benchmark("test-kit") {
        let rows: [Row] = Row.many(20)
        let transitions = try await Samples.timeAsync(operations: 100) {
            for _ in 0..<100 {
                let script = ScriptedSource<Int>()
                let service = ListService(source: script.source)
                let recorder = ListRecorder(service)
                service.send(.refresh())
                try await script.nextRequest().fail()
                service.send(.retry())
                try await script.nextRequest().answer(rows)
                try recorder.expect(states: [.loading, .error, .loading, .items])
                try recorder.finish()
            }
        }
        let orders = try await Samples.timeAsync(rounds: 5) {
            let coverage = try await RaceExplorer(includesFailures: false).explore { race in
                let service = race.service(source: tree(fanOut: 1, count: 0))
                service.setItems(Row.many(6))
                service.expandAll()
                race.check(service, "rows are showing") { $0.listState == .items }
                race.checkAtEnd(service, "all have loaded") { !$0.hasUnloadedRows }
            }
            check(coverage.orderCount == 720 && coverage.isExhaustive, "the explorer ran \(coverage)")
        }
        return [
            Comparison(
                "Test loading, failure, retry and items", transitions, against: "a millisecond", Samples([0.001]),
                goal: .within(1)),
            Comparison(
                "Explore 720 orders of six requests", orders, against: "a second", Samples([1]), goal: .within(1)),
        ]
    }

    /// The cost of one request and its commit must not grow with the tree.
    static let lazyTree: Benchmark = Benchmark("lazy-tree") {
        func load(_ count: Int) async -> Samples {
            await .timeAsync(rounds: 5, operations: count) {
                let list = ObservedList(ListService(source: tree(fanOut: 10, count: count)))
                await list.service.refresh()
                list.service.expandAll(nodeLimit: .max)
                await list.service.settled()
                check(list.service.snapshot.rows.count == count, "some folders did not load")
            }
        }
        return [
            Comparison(
                "Load one of 100k lazy parents", await load(100_000), against: "one of 1k", await load(1_000),
                goal: .within(4))
        ]
    }

    /// `count` rows, each of them a parent whose children load.
    private static func tree(fanOut: Int, count: Int) -> ListSource {
        let isParent: @Sendable (Row) -> Bool = { _ in true }
        return .children(where: isParent) { parent in
            let first = parent.map { ($0.id + 1) * fanOut } ?? 0
            return first < count ? Row.many(min(fanOut, count - first), from: first) : []
        }
    }
}
