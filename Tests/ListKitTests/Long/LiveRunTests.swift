import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

extension LiveRun.Store {
    /// A collection with its own feed, or standing in for a database whose changes come late.
    static func inMemory(isLive: Bool) -> Self {
        let shops = (0..<2).map { _ in ListCollection([Ticket](), schema: Ticket.schema, pageSize: 5) }
        return Self(isLive: isLive) { id, ticket in
            for (shop, collection) in shops.enumerated() {
                if let ticket, isLive || ticket.shop == shop {
                    collection.upsert(ticket)
                } else {
                    collection.remove(id: id)
                }
            }
        } source: { shop, _, pause in
            var source = shops[shop].source.gated { _ in try await pause() }
            if !isLive { source.followings = [] }
            source.load = { [load = source.load] in
                try await pause()
                return try await load($0, $1)
            }
            return source
        }
    }
}

@Suite(LongRunning())
struct LiveRunTests {
    @Test func manyViewsEndRightAfterManyWrites() async throws {
        let run = try LiveRun(seed: 1, views: 100, rows: 200, in: .inMemory(isLive: true))
        try await run.run(writes: 1_000)
    }

    /// Few rows make rare meetings common.
    @Test func everyUpdateOfSmallRunsIsWhole() async throws {
        for seed in seeds(12) {
            let run = try LiveRun(seed: seed, views: 4, rows: 50, in: .inMemory(isLive: seed % 4 == 0))
            let tokens = run.services.map { service in
                service.updates.sink { update in
                    let rows = update.snapshot.rows.map(DrawnRow.init)
                    let old = update.previous?.rows.map(DrawnRow.init) ?? []
                    #expect(replay(update.changes, on: old) { rows[$0] } == rows, "seed \(seed)")
                    #expect(update.snapshot.brokenInvariants.isEmpty, "seed \(seed)")
                    #expect(Set(update.snapshot.of(Ticket.self).all.map(\.shop)).count <= 1, "seed \(seed)")
                }
            }
            try await run.run(writes: 120)
            withExtendedLifetime(tokens) {}
        }
    }
}
