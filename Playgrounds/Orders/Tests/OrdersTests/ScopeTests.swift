import Foundation
import ListKitSQL
import ListKitTesting
import ListKitWeb
import Testing

@testable import Orders

/// A scope is declared once, and holds for all that a table does.
@Suite struct ScopeTests {
    struct Sale: Identifiable, Decodable, Equatable {
        let id: Int
        var shop: Int
        var buyer: String
        var cents: Int
    }

    enum Way: CaseIterable { case query, sql }

    static let schema = ListSchema<Sale>([
        .field("id", \.id), .field("shop", \.shop, [.faceted]), .field("buyer", \.buyer, [.searched]),
        .field("cents", \.cents),
    ])

    struct Shop {
        let db: any Driver
        let recorder: Recorder
        let all: ListSQL.Table<Sale>
        let mine: ListSQL.Table<Sale>

        init(_ engine: Engine, _ way: Way) throws {
            db = try engine.open(
                """
                CREATE TABLE sales (id integer PRIMARY KEY, shop integer, buyer text, cents integer);
                INSERT INTO sales VALUES (1, 1, 'Ivy', 10), (2, 2, 'Ivy', 20), (3, 1, 'Oak', 30), (4, 2, 'Elm', 40)
                """)
            recorder = Recorder(db)
            all = ListSQL.Table(schema, in: recorder.database, from: "sales")
            mine =
                way == .query
                ? all.scoped(to: schema.all.filter(\.shop, in: [1])) : all.scoped(where: "shop = \(1) OR shop = \(9)")
        }
    }

    let everything = schema.all

    @Test(arguments: Engine.available, Way.allCases) func noRequestReadsBeyondIt(engine: Engine, way: Way) async throws
    {
        let list = ListEndpoint(try Shop(engine, way).mine)
        #expect(try await list.walk("limit=1") == [1, 3])
        #expect(try await list.walk("q=ivy") == [1])
        #expect(try await list.walk("filter[shop]=2") == [])
        #expect(try await list.exportedIDs("") == [1, 3])
        let screen = await list.respond(to: "filter[shop]=1").screen
        #expect(screen.total == 2)
        #expect(screen.facets["shop"] == [ListCount(field: "shop", value: "1", count: 2)])
        #expect(await list.respond(to: "").screen.filters == [])
    }

    @Test(arguments: Engine.available, Way.allCases) func noWriteReachesBeyondIt(engine: Engine, way: Way) async throws
    {
        let shop = try Shop(engine, way)
        #expect(try await shop.mine.update(everything.filter(\.shop, in: [1, 2]), set: \.cents, to: 0) == 2)
        #expect(try await shop.mine.scoped(where: "id > \(1)").delete(everything) == 1)
        #expect(try shop.db.ids("SELECT cents FROM sales ORDER BY id") == [0, 20, 40])
    }

    @Test(arguments: Engine.available, ["PRIMARY KEY (shop, id)", "CHECK (id > 0)"])
    func norDoesOneWhereEachShopCountsItsOwnIDs(engine: Engine, key: String) async throws {
        for source in ["sales s", "sales JOIN (SELECT 1 AS one) AS other ON one = 1"] as [ListSQL] {
            let db = try engine.open(
                """
                CREATE TABLE sales (id integer, shop integer, buyer text, cents integer, \(key));
                INSERT INTO sales VALUES (1, 1, 'Ivy', 10), (1, 2, 'Oak', 20), (2, 2, 'Elm', 30)
                """)
            let table = ListSQL.Table(Self.schema, in: db.database, from: source)
            let mine = table.scoped(to: everything.filter(\.shop, in: [1]))
            let theirs = ListService(source: table.scoped(to: everything.filter(\.shop, in: [2])).source)
            await theirs.refresh()
            #expect(try await mine.update(everything, set: \.cents, to: 0) == 1)
            #expect(try await mine.delete(everything) == 1)
            await theirs.settled()
            #expect(try db.ids("SELECT cents FROM sales ORDER BY id") == [20, 30])
            #expect(theirs.of(Sale.self).visible.map(\.cents) == [20, 30])
        }
    }

    /// The action leaves the scope out, and runs on the whole table or as the host's own SQL.
    @Test(arguments: Engine.available, Way.allCases) func aSelectionsQueryCarriesIt(engine: Engine, way: Way)
        async throws
    {
        let shop = try Shop(engine, way)
        var list = ListEndpoint(shop.mine)
        list.actions = [
            .selection("void", title: "Void") { (chosen: ListSelection<Sale>) in
                try await shop.all.update(chosen.query, set: \.cents, to: 0)
            },
            .selection("drop", title: "Drop") { (chosen: ListSelection<Sale>) in
                try shop.db.run("DELETE FROM sales WHERE \(chosen.query)")
            },
        ]
        #expect(await list.perform(json: #"{"action": "void", "keys": ["Sale:2"]}"#.utf8, to: "").status == 404)
        #expect(await list.perform(json: #"{"action": "void", "all": true, "count": 2}"#.utf8, to: "").status == 204)
        #expect(try shop.db.ids("SELECT cents FROM sales ORDER BY id") == [0, 20, 0, 40])
        #expect(await list.perform(json: #"{"action": "drop", "all": true, "count": 2}"#.utf8, to: "").status == 204)
        #expect(try shop.db.ids("SELECT id FROM sales ORDER BY id") == [2, 4])
    }

    @Test(arguments: Engine.available, Way.allCases) func itsListsFollowWritesAndNeverShowOthersRows(
        engine: Engine, way: Way
    ) async throws {
        let shop = try Shop(engine, way)
        let list = ListService(source: shop.mine.source)
        await list.load(everything.sorted(by: \.cents))
        let seen = list.updates.map { $0.snapshot.of(Sale.self).all }.record()
        func expect(_ ids: [Int], line: Int = #line) async {
            await list.settled()
            #expect(list.of(Sale.self).visible.map(\.id) == ids, "line \(line)")
            #expect(list.snapshot.loading.totalCount == ids.count, "line \(line)")
        }
        try await shop.all.update(everything.filter(\.id, in: [3, 4]), set: \.cents, to: 5)
        await expect([3, 1])
        try await shop.all.update(everything.filter(\.id, in: [2]), set: \.shop, to: 1)
        await expect([3, 1, 2])
        try await shop.mine.update(everything.filter(\.id, in: [1]), set: \.shop, to: 2)
        await expect([3, 2])
        try await shop.mine.delete(everything.filter(\.id, in: [3]))
        await expect([2])
        try shop.db.run("INSERT INTO sales VALUES (5, 1, 'Ash', 1), (6, 2, 'Ash', 1)")
        await shop.all.announce([5, 6, 7])
        await expect([5, 2])
        try await shop.mine.update(everything.filter(\.id, in: [5]), set: \.id, to: 8)
        await expect([8, 2])
        #expect(seen.values.joined().allSatisfy { $0.shop == 1 })
    }

    @Test(arguments: Engine.available, Way.allCases) func anOutboxsEditsShowWithinTheScopeAndThenInTheTable(
        engine: Engine, way: Way
    ) async throws {
        struct Reprice: ListMutation {
            let id: Int

            func apply(to sales: inout ListEdits<Sale>) { sales.update(id) { $0.cents = 5 } }
        }
        let (shop, isOnline) = (try Shop(engine, way), StateSubject(false))
        let (mine, all) = (ListService(source: shop.mine.source), ListService(source: shop.all.source))
        await mine.load(everything.sorted(by: \.cents))
        await all.refresh()
        let outbox = try ListOutbox(shop.all.feed) { [table = shop.all, everything] (edit: Reprice, _) in
            guard isOnline.value else { throw ListFailure(message: "Offline") }
            try await table.update(everything.filter(\.id, in: [edit.id]), set: \.cents, to: 5)
        }
        for id in [2, 3] { try outbox.add(Reprice(id: id)) }
        #expect(mine.of(Sale.self).visible.map(\.id) == [3, 1])
        #expect(all.of(Sale.self).visible.map(\.cents) == [10, 5, 5, 40])

        isOnline.send(true)
        outbox.retry()
        await outbox.settled()
        await mine.settled()
        #expect(try shop.db.ids("SELECT cents FROM sales ORDER BY id") == [10, 5, 5, 40])
        #expect(mine.of(Sale.self).confirmed.map(\.id) == [3, 1])
    }

    @Test(arguments: Engine.available) func aListAsksForRowsOnlyWhereTheOrderIsTheDatabasesOwn(engine: Engine)
        async throws
    {
        let shop = try Shop(engine, .query)
        let list = ListService(source: shop.mine.uncountedSource)
        for (column, asks) in [(\Sale.cents, false), (\.buyer, true)] as [(PartialKeyPath<Sale>, Bool)] {
            await list.load(everything.sorted(by: column))
            _ = shop.recorder.take()
            try shop.db.run("UPDATE sales SET cents = 99, buyer = 'Yew' WHERE id = 1")
            shop.all.feed.upsert(Sale(id: 1, shop: 1, buyer: "Yew", cents: 99))
            await list.settled()
            #expect(list.of(Sale.self).visible.map(\.id) == [3, 1])
            #expect(shop.recorder.take().isEmpty != asks)
        }
    }

    /// The first write's rows are read before the second is made, and would be sent after its rows.
    @Test func writesThatRaceReachTheFeedInOrder() async throws {
        let shop = try Shop(.sqlite, .query)
        let clock = ManualClock()
        let (isSlow, updates) = (StateSubject(false), StateSubject(0))
        let db = ListSQL.Database(.sqlite) { sql in
            let rows = try shop.db.rows(sql.text, sql.values)
            if sql.text.hasPrefix("UPDATE") { updates.send(updates.value + 1) }
            if isSlow.value, updates.value == 1, sql.text.contains(" AS lk_1") {
                isSlow.send(false)
                try await clock.sleep(for: .seconds(1))
            }
            return rows
        }
        let table = ListSQL.Table(Self.schema, in: db, from: "sales")
        let list = ListService(source: table.source, options: ListOptions(clock: clock))
        await list.refresh()
        isSlow.send(true)
        for cents in [1, 2] {
            clock.task { try? await table.update(everything.filter(\.id, in: [1]), set: \.cents, to: cents) }
            await clock.settle()
        }
        await clock.advance(by: .seconds(1))
        await list.settled()
        #expect(list.of(Sale.self)[1]?.cents == 2)
    }
}
