import ListKitTesting
import TestSupport
import Testing

/// Random reading, editing and replying against a server that never changes. Whatever happened, the list must come to
/// rest, and loading it afresh must give exactly the server's tree.
@Suite(.timeLimit(.minutes(20))) struct RandomLoadingTests {
    static let children: [Int?: [Int]] = [
        nil: [1, 1_000, 2, 1_001, 3, 4], 1_000: [5, 1_002, 6], 1_001: [], 1_002: [7, 8, 9, 10, 11],
    ]

    func serve(_ request: Rig.Request) async throws {
        let all = Self.children[request.parent?.as(Post.self)?.id, default: []]
        let page = all.dropFirst(request.cursor ?? 0).prefix(2)
        try await request.answer(posts(page), next: page.endIndex < all.count ? page.endIndex : nil)
    }

    @Test(arguments: seeds(50).map(UInt64.init)) func anyRunComesToRestAndRecovers(seed: UInt64)
        async throws
    {
        var dice = SeededGenerator(seed: seed)
        func roll(_ sides: Int) -> Int { Int(dice.next() % UInt64(sides)) }
        let policy = ListLoadPolicy(
            threshold: roll(2), debounce: .seconds(roll(2)), refreshesAllPages: roll(2) == 0,
            rowLimit: seed % 3 == 0 ? 2 : nil, backoff: roll(2) == 0 ? .init(retries: 1, jitter: 0) : nil,
            progressDelay: .seconds(roll(2)), concurrencyLimit: roll(2) == 0 ? 2 : nil)
        let rig = try await Rig(.root, policy, identity: seed % 2 == 0 ? .path : .global)
        let service = rig.service
        var requests: [Rig.Request] = []
        var calls: [Rig.Request] = []
        var taken: Int = 0
        func collect() async {
            await rig.clock.settle()
            requests += rig.script.requests[taken...]
            taken = rig.script.requests.count
        }
        func comeToRest() async throws {
            for _ in 0..<200 {
                await rig.clock.advance(by: .seconds(60))
                await collect()
                guard !requests.isEmpty else { return }
                try await serve(requests.removeFirst())
            }
            Issue.record("The requests have no end.")
        }

        for _ in 0..<80 {
            await collect()
            let rows = Array(service.snapshot.depthFirst())
            let row = rows.isEmpty ? id(1) : rows[roll(rows.count)].id
            let parent = roll(2) == 0 ? nil : row
            switch roll(24) {
            case 0: service.send(.refresh(parent))
            case 1, 2: service.send(.loadMore(parent))
            case 3: service.send(.loadPrevious(parent))
            case 4: service.send(.retry(parent))
            case 5, 6: service.toggle(row)
            case 7: service.expandAll(parent)
            case 8: service.removeItems(ids: [row])
            case 9: service.query(["", "a"][roll(2)])
            case 10: service.search(["", "P1", "zzz"][roll(3)])
            case 11: service.send(roll(2) == 0 ? .enter(row) : .goBack)
            case 12: service.reportVisibleRows(roll(3)..<3 + roll(6))
            case 13: await rig.clock.advance(by: .seconds(1))
            case 14: calls.append(try await rig.optimistically { $0.removeItems(ids: [row]) })
            case 15 where !calls.isEmpty: try await calls.remove(at: roll(calls.count)).fail()
            case 16 where !requests.isEmpty: try await requests.remove(at: roll(requests.count)).fail()
            default: if !requests.isEmpty { try await serve(requests.remove(at: roll(requests.count))) }
            }
        }
        for call in calls { try await call.fail() }
        try await comeToRest()
        service.search("")
        #expect(await rig.start { await $0.settled() }.hasReturned)
        let waiting = service.snapshot.rows.filter { row in
            row.loading.isLoading || (row.expansion == .open && !row.loading.hasLoaded && row.loading.failure == nil)
        }
        #expect(waiting.map(\.title) == [])

        guard policy.rowLimit == nil else { return }
        while service.goBack() {}
        service.send(.refresh())
        for _ in 0..<3 {
            try await comeToRest()
            service.send(.loadMore())
        }
        try await comeToRest()
        service.expandAll()
        try await comeToRest()
        #expect(rig.ids == [1, 1_000, 5, 1_002, 7, 8, 9, 10, 11, 6, 2, 1_001, 3, 4])
    }
}
