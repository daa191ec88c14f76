import Foundation
import ListKitSQL
import ListKitTesting
import ListKitWeb
import Testing

@testable import Orders

private struct Node: Identifiable, Decodable, Equatable, Sendable {
    let id: Int
    var parent: Int?
    var name: String
    var size: Int
    var shop: Int
}

/// Sums, groups and trees that a database works out.
@Suite struct TotalsTests {
    private let schema = ListSchema<Node>([
        .field("id", \.id), .field("parent", \.parent), .field("name", \.name, [.searched]),
        .field("size", \.size, [.summed]), .field("shop", \.shop, [.hidden]),
    ])
    private let sample = """
        (1, NULL, 'src', 1, 1), (2, 1, 'app', 2, 1), (3, 2, 'main', 40, 1), (4, 1, 'lib', 30, 1),
        (5, NULL, 'docs', 50, 1), (6, 2, 'secret', 1000, 2), (7, 6, 'orphan', 3, 1)
        """

    private func open(_ engine: Engine, _ values: String) throws -> (db: any Driver, table: ListSQL.Table<Node>) {
        let db = try engine.open(
            "CREATE TABLE t (id integer PRIMARY KEY, parent integer, name text, size bigint, shop integer); INSERT INTO t VALUES \(values)"
        )
        return (db, ListSQL.Table(schema, in: db.database, from: "t").scoped(to: schema.all.filter(\.shop, in: [1])))
    }

    private func lines(_ list: ListService) -> [String] {
        list.snapshot.rows.map { row in
            let name = row.item.as(Node.self)?.name ?? row.title
            return String(repeating: ".", count: row.depth) + "\(name) \(row.sum(of: \Node.size) ?? -1)"
        }
    }

    @Test(arguments: Engine.available) func aTreeLoadsSumsAndSortsWithinItsScope(engine: Engine) async throws {
        let (_, table) = try open(engine, sample)
        let clock = ManualClock()
        let list = ListService(source: table.tree(parentID: \.parent), options: ListOptions(clock: clock))
        await list.load(schema.all.sorted(by: \.size, descending: true))
        #expect(lines(list) == ["src 73", "docs 50", "orphan 3"] && list.snapshot.sum(of: \Node.size) == 126)
        #expect(list.snapshot.rows.map(\.expansion) == [.closed, .leaf, .leaf])
        func refuse(seeing sum: Int?) throws {
            #expect(list.snapshot.sum(of: \Node.size) == sum)
            throw ListFailure(message: "no")
        }
        _ = await list.innermostGroups(depth: 2)
        #expect(lines(list) == ["src 73", ".app 42", "..main 40", ".lib 30", "docs 50", "orphan 3"])
        try? await list.of(Node.self).update(3, { $0.size = 41 }, confirm: { try refuse(seeing: 127) })
        try? await list.of(Node.self).remove(2) { try refuse(seeing: 84) }
        try await table.delete(schema.all.filter(\.id, in: [3]))
        await clock.advance(by: .seconds(60))
        await list.settled()
        #expect(lines(list) == ["docs 50", "src 33", ".lib 30", ".app 2", "orphan 3"])
    }

    @Test(arguments: Engine.available) func aSearchShowsTheWayToADeepRow(engine: Engine) async throws {
        let tree = try open(engine, sample).table.tree(parentID: \.parent)
        let list = ListService(source: tree)
        await list.load(schema.all.matching("main"))
        await list.settled()
        #expect(lines(list) == ["src 40", ".app 40", "..main 40"])
        let endpoint = ListEndpoint(tree, secret: "s")
        #expect(await endpoint.respond(to: "q=main").ids == [1, 2, 3])
        #expect(await endpoint.respond(to: "q=secret").screen.state == .empty)
        #expect(await endpoint.respond(to: "openRow=Node:1&sort=size").ids == [7, 5, 1, 4, 2])
        let inner = await endpoint.respond(to: "inRow=Node:1&inRow=Node:2")
        #expect(try inner.ids == [3] && inner.screen.sum(of: "size", as: Int.self) == 42)
        #expect(try await endpoint.walk("inRow=Node:1&sort=-size&limit=1") == [2, 4])
        #expect(try await endpoint.exportedIDs("") == [1, 2, 3, 4, 5, 7])
    }

    @Test(arguments: Engine.available) func aCycleOfParentsIsAnErrorThatNamesItsRows(engine: Engine) async throws {
        let (_, table) = try open(engine, sample + ", (8, 9, 'a', 1, 1), (9, 8, 'b', 1, 1)")
        let message = await failure { try await table.tree(parentID: \.parent).page() }
        #expect(message.contains("“parent” of t makes a cycle of parents") && message.contains("ids: 8, 9"))
    }

    @Test(arguments: Engine.available) func aSumPastSixtyFourBitsIsExact(engine: Engine) async throws {
        let (_, table) = try open(engine, (1...3).map { "(\($0), NULL, 'a', \(Int.max), 1)" }.joined(separator: ", "))
        let list = ListService(source: table.source)
        await list.load(schema.all.grouped(by: \.parent))
        #expect(list.snapshot.sum(of: \Node.size) == nil && list.snapshot.rows.map(\.title) == ["(none)"])
        #expect(
            list.snapshot.rows.first?.summary(of: \Node.size)?.decimalSum == Decimal(string: "27670116110564327421"))
    }

    @Test(arguments: Engine.available) func aHundredThousandGroupsPage(engine: Engine) async throws {
        let (db, table) = try open(engine, "(0, 0, 'a', 0, 2)")
        try db.run(
            script: """
                WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 100000)
                INSERT INTO t SELECT n, n, 'a', n, 1 FROM numbers
                """)
        let page = try await table.source.page(for: PageRequest(pageSize: 2).asking(schema.all.grouped(by: \.parent)))
        #expect(page.totalCount == 100_000 && page.items.map(\.title) == ["1", "2"])
    }

    @Test(arguments: Engine.available) func randomWritesLeaveEveryOpenGroupAsAFreshReadHasIt(engine: Engine)
        async throws
    {
        let (db, table) = try open(engine, sample)
        let query = schema.all.grouped(by: \.name).sorted(by: \.size)
        let clock = ManualClock()
        let live = ListService(source: table.source, options: ListOptions(clock: clock))
        await live.load(query)
        var random = SeededGenerator(seed: 1)
        for step in 0..<40 {
            let (id, size) = (Int.random(in: 1...12, using: &random), Int.random(in: 0...9, using: &random))
            let (name, shop) = (["a", "b", "c"][size % 3], step % 7 == 0 ? 2 : 1)
            try db.run("DELETE FROM t WHERE id = \(id)")
            if size > 1 { try db.run("INSERT INTO t VALUES (\(id), NULL, \(name), \(size * step), \(shop))") }
            await table.announce([id])
            await clock.advance(by: .seconds(60))
            _ = await live.innermostGroups(depth: 1)
            let fresh = ListService(try await table.rows(schema.all), options: ListOptions(startsExpanded: true))
            await fresh.load(query)
            try #require(lines(live) == lines(fresh), "step \(step)")
            try #require(live.snapshot.sum(of: \Node.size) == fresh.snapshot.sum(of: \Node.size))
        }
    }
}
