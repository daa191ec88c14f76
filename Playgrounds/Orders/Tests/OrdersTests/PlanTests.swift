import Foundation
import ListKitSQL
import ListKitWeb
import Testing

@testable import Orders

/// A page reads its rows from the index that its order asks for, wherever it lies. It never sorts the table.
@Suite struct PlanTests {
    func expectSeeks(_ plans: [String], in engine: Engine, through index: String, hasCursor: Bool = true) {
        #expect(plans.contains { $0.contains(index) }, "\(plans)")
        for plan in plans {
            let counts = plan.matches(of: /(?:actual rows=|Removed by Filter: )(\d+)/).compactMap { Int($0.1) }
            switch engine {
            // The rows that have none of an enum's cases are sorted, once the index has found them.
            case .sqlite where plan.contains("END IS NULL"): #expect(!plan.contains("SCAN"), "\(plan)")
            case .sqlite: #expect(!plan.contains("TEMP B-TREE") && !(hasCursor && plan.contains("SCAN")), "\(plan)")
            case .postgres: #expect(counts.max() ?? .max < 1_000, "\(plan)")
            }
        }
    }

    /// For each order: the pages at both ends, and those on both sides of three rows between.
    @Test(arguments: Engine.available) func everyPageSeeksInTheIndexThatWasMadeForIt(engine: Engine) async throws {
        let recorder = Recorder(try engine.open())
        try await recorder.driver.seed(count: 20_000)
        let source = orders(in: recorder.database).uncountedSource
        for column in [\Order.customer, \.status, \.total, \.placed, \.warehouse] as [PartialKeyPath<Order>] {
            for descending in [false, true] {
                let query = schema.all.sorted(by: column, descending: descending)
                var cursors: [ListCursor?] = [nil]
                for depth in [100, 9_000, 19_000] {
                    cursors.append(try await source.page(for: PageRequest(pageSize: depth).asking(query)).next)
                }
                for cursor in cursors {
                    for direction in [PageDirection.forward, .backward] {
                        _ = recorder.take()
                        _ = try await source.page(for: PageRequest(cursor: cursor, direction: direction).asking(query))
                        expectSeeks(try recorder.takePlans(), in: engine, through: "orders_", hasCursor: cursor != nil)
                    }
                }
            }
        }
    }

    struct Sale: Identifiable, Decodable {
        let id: Int
        var shop: Int
        var name: String
        var placed: Date
        var weight: Double
        var city: String
    }

    static let sales = ListSchema<Sale>([
        .field("id", \.id), .field("shop", \.shop), .field("name", \.name), .field("placed", \.placed),
        .field("weight", \.weight), .field("city", \.city),
    ])

    /// 20,000 sales in a schema of their own, and their shops.
    func sales(in engine: Engine) throws -> (recorder: Recorder, table: ListSQL.Table<Sale>) {
        let start = engine == .sqlite ? "ATTACH '' AS listkit_shop" : "BEGIN; CREATE SCHEMA listkit_shop"
        let placed = engine == .sqlite ? "datetime(n * 3600, 'unixepoch')" : "to_timestamp(n * 3600) AT TIME ZONE 'UTC'"
        let db = try engine.open(
            """
            \(start);
            CREATE TABLE shops (id integer PRIMARY KEY, name text, city text);
            INSERT INTO shops VALUES (0, 'a', 'Lyon'), (1, 'b', 'Leeds');
            CREATE TABLE listkit_shop.sales (id integer PRIMARY KEY, shop integer, name text, placed timestamp, weight float8);
            WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 20000)
            INSERT INTO listkit_shop.sales SELECT n, n % 2, 'Sale ' || (n * 7 % 9973), \(placed), n * 13 % 9973 / 7.0 FROM numbers
            """)
        let recorder = Recorder(db)
        let join: ListSQL = "listkit_shop.sales AS s JOIN shops ON shops.id = s.shop"
        return (recorder, ListSQL.Table(Self.sales, in: recorder.database, from: join))
    }

    /// The plans of a query's second page.
    func plans(of query: ListQuery<Sale>, in table: ListSQL.Table<Sale>, _ recorder: Recorder) async throws -> [String]
    {
        try recorder.driver.run(script: "ANALYZE listkit_shop.sales; ANALYZE shops")
        let next = try await table.uncountedSource.page(for: PageRequest().asking(query)).next
        _ = recorder.take()
        _ = try await table.uncountedSource.page(for: PageRequest(cursor: next).asking(query))
        return try recorder.takePlans()
    }

    @Test(arguments: Engine.available) func ordinaryIndexesServeBothDirectionsAndFilters(engine: Engine) async throws {
        let (recorder, table) = try sales(in: engine)
        for (name, column) in [("name", \Sale.name), ("placed", \.placed), ("weight", \.weight)]
            as [(String, PartialKeyPath<Sale>)]
        {
            let index = engine == .sqlite ? "listkit_shop.own_\(name) ON sales" : "own_\(name) ON listkit_shop.sales"
            try recorder.driver.run(script: "CREATE INDEX \(index) (\(name))")
            for descending in [false, true] {
                let query = Self.sales.all.sorted(by: column, descending: descending)
                expectSeeks(try await plans(of: query, in: table, recorder), in: engine, through: "own_\(name)")
            }
        }
        let day = Date(timeIntervalSince1970: 10_000 * 3_600)
        let filtered = [
            (Self.sales.all.filter(\.placed, in: day..<day + 86_400).sorted(by: \.placed), "own_placed"),
            (Self.sales.all.filter(\.placed, in: [day]), "own_placed"),
            (Self.sales.all.filter(\.name, in: ["Sale 7"]), "own_name"),
            (Self.sales.all.filter(\.weight, in: [1]), "own_weight"),
        ]
        for (query, index) in filtered {
            #expect(try await !table.rows(query).isEmpty)
            // The few rows that match may have to be sorted.
            let plans = try recorder.takePlans().map { $0.replacing("TEMP B-TREE", with: "") }
            expectSeeks(plans, in: engine, through: index)
        }
    }

    @Test func anIndexThatIsMadeForAnEmptyTableServesItLater() async throws {
        struct Note: Identifiable, Decodable {
            let id: String
            var name: String
            var placed: Date
        }
        let schema = ListSchema<Note>([.field("id", \.id), .field("name", \.name), .field("placed", \.placed)])
        let recorder = Recorder(
            try Engine.sqlite.open("CREATE TABLE t (id integer PRIMARY KEY, name text, placed datetime)"))
        let table = ListSQL.Table(schema, in: recorder.database, from: "t")
        for key in [\Note.name, \.placed] as [PartialKeyPath<Note>] {
            try await recorder.driver.run(script: table.indexSQL(for: schema.all.sorted(by: key)))
        }
        try recorder.driver.run("INSERT INTO t VALUES (1, 'a', CURRENT_TIMESTAMP)")
        let queries = [
            (schema.all.sorted(by: \.placed), "t_by_placed"), (schema.all.filter(\.name, in: ["a"]), "t_by_name"),
            (schema.all.filter(\.id, in: ["1"]), "INTEGER PRIMARY KEY (rowid=?)"),
        ]
        for (query, index) in queries {
            #expect(try await table.rows(query).count == 1)
            expectSeeks(try recorder.takePlans(), in: .sqlite, through: index, hasCursor: false)
        }
    }

    @Test(arguments: Engine.available) func aJoinInASchemaGetsAnIndexOfItsFirstTable(engine: Engine) async throws {
        let (recorder, all) = try sales(in: engine)
        let table = all.scoped(to: Self.sales.all.filter(\.shop, in: [1]))
        let query = Self.sales.all.sorted(by: \.name, descending: true)
        let index = try await table.indexSQL(for: query)
        #expect(
            try await all.scoped(where: "shop = 1").indexSQL(for: query, after: ["shop"]).contains("by_shop_name_id"))
        try recorder.driver.run(script: index)
        expectSeeks(try await plans(of: query, in: table, recorder), in: engine, through: "sales_by_shop_name_id")
        let refusal = await failure { try await table.indexSQL(for: Self.sales.all.sorted(by: \.city)) }
        #expect(refusal == "No index of sales can hold “city”, which is no column of that table itself.")
    }
}
