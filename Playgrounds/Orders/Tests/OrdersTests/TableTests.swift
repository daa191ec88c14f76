import Foundation
import ListKitSQL
import ListKitTesting
import ListKitWeb
import Testing

@testable import Orders

/// Tables that were not made for ListKit, and data that does not fit its fields.
@Suite struct TableTests {
    func table<Value: ListFieldValue>(
        of type: Value.Type, _ options: [ListFieldOption] = [], in db: any Driver, from source: ListSQL = "t"
    )
        -> ListSQL.Table<Cell<Value>>
    {
        ListSQL.Table(ListSchema([.field("id", \.id), .field("v", \.v, options)]), in: db.database, from: source)
    }

    func numbers(upTo count: Int) -> String {
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < \(count))"
    }

    @Test func anExportOfRowsFromOneSecondIsWhole() async throws {
        let db = try Engine.sqlite.open(
            """
            CREATE TABLE t (id integer PRIMARY KEY, v DEFAULT CURRENT_TIMESTAMP);
            \(numbers(upTo: 2_500)) INSERT INTO t (id) SELECT n FROM numbers
            """)
        let table = table(of: Date.self, in: db)
        #expect(try await ListEndpoint(table).exportedIDs("sort=v") == Array(1...2_500))
        #expect(try await ListEndpoint(table).exportedIDs("sort=-v") == (1...2_500).reversed())
        #expect(await SourceChecker(checksCancellation: false).faults(in: table.scoped(where: "id < 200").source) == [])
    }

    // MARK: Values that do not fit

    @Test(arguments: Engine.available) func aNullIsAnErrorInEveryWalk(engine: Engine) async throws {
        let db = try engine.open(
            "CREATE TABLE t (id integer, v integer); INSERT INTO t VALUES (1, 5), (2, NULL), (3, 5), (4, 6), (5, 7)")
        let list = ListEndpoint(table(of: Int.self, in: db))
        let message = "The column “v” of t has NULL in the row with the id 2, which “v” cannot hold."
        for sort in ["v", "-v", "id"] {
            #expect(await failure { try await list.walk("sort=\(sort)&limit=1") } == message)
            #expect(await failure { try await list.walk("sort=\(sort)&limit=1", backward: true) } == message)
            #expect(await failure { try await list.exportedIDs("sort=\(sort)") } == message)
        }
        let response = await list.respond(to: "")
        #expect(response.status == 500 && !response.body.contains("column"))
        try db.run("UPDATE t SET id = NULL, v = 5 WHERE id = 2")
        for sort in ["v", "-v", "id", "-id"] {
            #expect(
                await failure { try await list.walk("sort=\(sort)&limit=1") }.hasPrefix("The column “id” of t has NULL")
            )
        }
    }

    @Test(arguments: Engine.available, ["01/03/2024", "n/a", "2024-02-30", "2024-03-01 25:00"])
    func aDateThatDoesNotParseIsAnErrorAndNoShortList(engine: Engine, text: String) async throws {
        let db = try engine.open(
            "CREATE TABLE t (id integer, v text); INSERT INTO t VALUES (1, '2024-02-01'), (2, '\(text)'), (3, '2024-04-01')"
        )
        let list = ListEndpoint(table(of: Date?.self, in: db))
        for query in ["", "sort=v&limit=1", "sort=-v&limit=1", "filter[v][gte]=2024-01-01", "filter[v][lt]=2025-01-01"]
        {
            let message = await failure { try await list.walk(query) }
            #expect(message.contains("The column “v” of t has \"\(text)\" in the row with the id 2"), "\(query)")
        }
    }

    @Test(arguments: Engine.available) func secondsNeedTheirOption(engine: Engine) async throws {
        let db = try engine.open("CREATE TABLE t (id integer, v bigint); INSERT INTO t VALUES (1, 1709283600)")
        for query in ["", "filter[v][gte]=2024-01-01", "filter[v][lt]=2025-01-01"] {
            let message = await failure { try await ListEndpoint(table(of: Date.self, in: db)).walk(query) }
            #expect(message.hasPrefix("The column “v” of t") && message.contains("`.storedAsSeconds`"))
        }
    }

    @Test(arguments: Engine.available) func whatIsMissingIsNamedAndFoundOnceItIsThere(engine: Engine) async throws {
        let db = try engine.open()
        let list = ListEndpoint(table(of: String?.self, in: db))
        #expect(await failure { try await list.walk("") }.contains(/no such table: t|relation "t" does not exist/))
        try db.run(script: "CREATE TABLE t (id integer); INSERT INTO t VALUES (1)")
        #expect(await failure { try await list.walk("") }.hasPrefix("The column “v” of t cannot be read: "))
        try db.run("ALTER TABLE t ADD COLUMN v text")
        #expect(try await list.walk("") == [1])
    }

    @Test(arguments: Engine.available) func aJoinThatGivesARowTwiceIsAnError(engine: Engine) async throws {
        let db = try engine.open("CREATE TABLE t (id integer, v integer); INSERT INTO t VALUES (1, 1), (2, 2), (3, 2)")
        let list = ListEndpoint(table(of: Int.self, in: db, from: "t JOIN t AS other ON other.v = t.v"))
        #expect(
            await failure { try await list.walk("limit=1") }
                == "The column “id” of t is the id, but the row with the id 2 comes twice.")
    }

    @Test func emptyTextFromAnImportIsNoValue() async throws {
        let db = try Engine.sqlite.open(
            "CREATE TABLE t (id text, v text); INSERT INTO t VALUES ('9', ''), ('10', '20'), ('11', '3')")
        let list = ListEndpoint(table(of: Int?.self, in: db))
        #expect(try await list.walk("limit=1") == [9, 10, 11])
        #expect(try await list.walk("sort=v&limit=1") == [11, 10, 9])
        #expect(try await list.walk("filter[v][null]=true") == [9])
    }

    @Test(.needsPostgres) func notANumberIsNoValue() async throws {
        let db = try Engine.postgres.open(
            "CREATE TABLE t (id integer, v real NOT NULL); INSERT INTO t VALUES (1, 'NaN'), (2, 1), (3, 'NaN'), (4, 2)")
        let list = ListEndpoint(table(of: Double.self, in: db))
        for backward in [false, true] {
            #expect(try await list.walk("sort=-v&limit=1", backward: backward) == [4, 2, 3, 1])
            #expect(try await list.walk("sort=v&limit=1", backward: backward) == [2, 4, 1, 3])
        }
        #expect(try await list.walk("filter[v][gt]=1") == [4])
    }

    @Test func textThatIsNotUTF8StillPages() async throws {
        let db = try Engine.sqlite.open(
            "CREATE TABLE t (id integer, v text); INSERT INTO t SELECT column1, CAST(column2 AS TEXT) FROM (VALUES (1, x'4de4'), (2, x'4df6'), (3, x'4dfc'), (4, x'4de4'))"
        )
        #expect(try await ListEndpoint(table(of: String.self, in: db)).walk("sort=v&limit=1") == [1, 4, 2, 3])
    }
}
