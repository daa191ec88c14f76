import Foundation
import ListKitSQL
import ListKitTesting
import Testing

@testable import Orders

/// A table's write reaches only the lists that it concerns, and each query is counted once.
@Suite struct SharingTests {
    struct Sale: Identifiable, Decodable {
        let id: Int
        var shop: Int
        var cents: Int
        var note: String?
    }

    static let schema = ListSchema<Sale>([
        .field("id", \.id), .field("shop", \.shop), .field("cents", \.cents), .field("note", \.note),
    ])

    let all = schema.all
    let clock = ManualClock()

    func open(_ engine: Engine) throws -> (table: ListSQL.Table<Sale>, recorder: Recorder) {
        let values = (0..<60).map { "(\($0), \($0 % 3), \($0 * 7 % 60), NULL)" }.joined(separator: ", ")
        let recorder = Recorder(
            try engine.open(
                """
                CREATE TABLE sales (id integer PRIMARY KEY, shop integer, cents integer, note text);
                INSERT INTO sales VALUES \(values)
                """))
        return (ListSQL.Table(Self.schema, in: recorder.database, from: "sales", pageSize: 4), recorder)
    }

    /// Three lists for each of three shops. The last of each has a selection, so it shares no rows.
    func lists(of table: ListSQL.Table<Sale>, policy: ListLoadPolicy = ListLoadPolicy()) async -> [ListService] {
        var lists: [ListService] = []
        for number in 0..<9 {
            let source = table.scoped(to: all.filter(\.shop, in: [number % 3])).source
            lists.append(ListService(source: source, options: ListOptions(loading: policy, clock: clock)))
            await lists[number].load(all.sorted(by: \.cents))
            if number >= 6 { lists[number].select(lists[number].snapshot.rows[0].id) }
        }
        return lists
    }

    func countsAsked(of recorder: Recorder) async -> Int {
        await clock.settle()
        return recorder.take().count { $0.text.uppercased().contains("COUNT(") }
    }

    @Test(arguments: Engine.available) func eachQueryThatAWriteChangesIsCountedOnce(engine: Engine) async throws {
        let (table, recorder) = try open(engine)
        let lists = await lists(of: table)
        _ = await countsAsked(of: recorder)
        try await table.update(all.filter(\.id, in: [8]), set: \.note, to: "far from every window")
        #expect(await countsAsked(of: recorder) == 0)
        try await table.update(all.filter(\.id, in: [8]), set: \.shop, to: 0)
        #expect(await countsAsked(of: recorder) == 2)
        try recorder.driver.run("INSERT INTO sales VALUES (60, 1, 0, NULL)")
        await table.announce(inserted: [60])
        #expect(await countsAsked(of: recorder) == 1)
        #expect(lists.map(\.snapshot.loading.totalCount) == [21, 21, 19, 21, 21, 19, 21, 21, 19])
    }

    @Test(arguments: Engine.available, [false, true])
    func everyListEndsRightAfterWritesThatOverlap(engine: Engine, showsPlaceholders: Bool) async throws {
        let (table, _) = try open(engine)
        let lists = await lists(of: table, policy: ListLoadPolicy(threshold: 0, showsPlaceholders: showsPlaceholders))
        let visible = showsPlaceholders ? 12..<15 : 0..<3
        for round in 0..<15 {
            for list in lists { list.reportVisibleRows(visible) }
            try await withThrowingDiscardingTaskGroup { group in
                for writer in 0..<4 {
                    group.addTask {
                        var random = SeededGenerator(seed: UInt64(round * 4 + writer))
                        let id = round * 4 + Int.random(in: 0..<2, using: &random)
                        try await table.update(all.filter(\.id, in: [id])) {
                            $0.set(\.shop, to: .random(in: 0..<3, using: &random))
                            $0.set(\.cents, to: .random(in: 0..<60, using: &random))
                        }
                    }
                }
            }
            await clock.settle()
            for (number, list) in lists.enumerated() {
                let wanted = try await table.rows(all.filter(\.shop, in: [number % 3]).sorted(by: \.cents)).map(\.id)
                let loaded = list.snapshot.loadedRows
                #expect(loaded.map { $0.item.as(Sale.self)?.id } == Array(wanted[loaded.indices]), "round \(round)")
                #expect(list.snapshot.loading.totalCount == wanted.count, "round \(round)")
            }
        }
    }
}
