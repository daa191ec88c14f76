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

    // MARK: Forms that come later

    @Test(arguments: ["'2024-03-01T08:00:00Z'", "julianday('2024-03-01 08:00')"])
    func aSecondFormThatComesLaterIsFoundByFiltersAndOrders(value: String) async throws {
        for query in ["filter[v][gte]=2024-03-01T08:00:00Z&filter[v][lt]=2024-03-01T08:30:00Z", "sort=v"] {
            let db = try Engine.sqlite.open(
                "CREATE TABLE t (id integer, v); INSERT INTO t VALUES (1, '2024-03-01 07:00:00'), (3, '2024-03-01 09:00:00')"
            )
            let list = ListEndpoint(table(of: Date.self, in: db))
            let begun = try #require(await list.respond(to: "sort=v&limit=1").screen.links?.next)
            try db.run(script: "INSERT INTO t VALUES (2, \(value))")
            #expect(try await list.walk(query) == (query == "sort=v" ? [1, 2, 3] : [2]))
            #expect(try await list.walk(begun).filter { $0 != 2 } == [3])
        }
    }

    @Test func aTableThatWasEmptyLearnsFromItsFirstRow() async throws {
        let db = try Engine.sqlite.open("CREATE TABLE t (id integer, v)")
        let schema = ListSchema<Cell<Date?>>([.field("id", \.id), .field("v", \.v)])
        let table = ListSQL.Table(schema, in: db.database, from: "t")
        #expect(try await ListEndpoint(table).walk("sort=v") == [])
        try db.run("INSERT INTO t VALUES (1, '2024-03-01T09:00:00+02:00'), (2, NULL)")
        try await table.update(schema.all.filter(\.v, in: [nil]), set: \.v, to: Date(timeIntervalSince1970: 0.5))
        #expect(try db.run("SELECT v FROM t WHERE id = 2") == [[.text("1970-01-01T02:00:00+02:00")]])
    }

    @Test func aWriteIsNotMadeOnRowsWhoseValuesCannotBeCompared() async throws {
        let db = try Engine.sqlite.open("CREATE TABLE t (id integer, v integer); INSERT INTO t VALUES (1, 9)")
        let schema = ListSchema<Cell<Int>>([.field("id", \.id), .field("v", \.v)])
        let table = ListSQL.Table(schema, in: db.database, from: "t")
        let large = schema.all.filter(\.v, in: 5...)
        #expect(try await table.rows(large).count == 1)
        try db.run("INSERT INTO t VALUES (2, 'n/a')")
        #expect(await failure { try await table.delete(large) }.contains("\"n/a\" in the row with the id 2"))
        #expect(try db.ids("SELECT id FROM t") == [1, 2])
    }

    @Test func aFormThatComesLaterIsSeenByScopesNullsAndTruths() async throws {
        let db = try Engine.sqlite.open("CREATE TABLE t (id integer, v integer); INSERT INTO t VALUES (1, 9), (2, 1)")
        let schema = ListSchema<Cell<Int?>>([.field("id", \.id), .field("v", \.v)])
        let tables = (0..<3).map { _ in ListSQL.Table(schema, in: db.database, from: "t") }
        let large = schema.all.filter(\.v, in: 5...)
        for table in tables { #expect(try await table.rows(large).count == 1) }
        try db.run("INSERT INTO t VALUES (3, '')")
        #expect(try await tables[0].scoped(to: large).rows(schema.all).map(\.id) == [1])
        #expect(try await tables[1].scoped(to: large).delete(schema.all) == 1)
        #expect(try await tables[2].delete(schema.all.filter(\.v, notIn: [nil])) == 1)
        #expect(try db.ids("SELECT id FROM t") == [3])

        try db.run("UPDATE t SET v = 1")
        let truths = (0..<2).map { _ in ListEndpoint(table(of: Bool.self, [.faceted], in: db)) }
        for list in truths { #expect(try await list.walk("filter[v]=true") == [3]) }
        try db.run("INSERT INTO t VALUES (4, 'true')")
        #expect(try await truths[0].walk("filter[v]=true") == [3, 4])
        #expect(await truths[1].respond(to: "limit=1").screen.facets["v"]?.map(\.count) == [0, 2])
    }

    @Test(arguments: Engine.available) func aBadDateFailsAScopeByDatesButNoScopeByAnOwner(engine: Engine) async throws {
        let db = try engine.open(
            "CREATE TABLE t (id integer, v text); INSERT INTO t VALUES (1, '2024-03-01'), (2, 'last tuesday')")
        let schema = ListSchema<Cell<Date>>([.field("id", \.id), .field("v", \.v)])
        let table = ListSQL.Table(schema, in: db.database, from: "t")
        let recent = table.scoped(to: schema.all.filter(\.v, in: Date(timeIntervalSince1970: 0)...))
        #expect(await failure { try await recent.rows(schema.all) }.contains("last tuesday"))
        let one = table.scoped(to: try schema.all.filter(ListFilter("v", .in, ["2024-03-01"])))
        #expect(try await one.rows(schema.all).map(\.id) == [1])
    }

    @Test func sqliteDoesNotRoundALongFractionToCompareIt() async throws {
        let db = try Engine.sqlite.open("CREATE TABLE t (id integer, v text); INSERT INTO t VALUES (1, '1.00')")
        let list = ListEndpoint(table(of: Decimal.self, in: db))
        #expect(try await list.walk("filter[v]=1.000000000000000001") == [])
        #expect(try await list.walk("filter[v][lt]=1.000000000000000001") == [1])
        try db.run("INSERT INTO t VALUES (2, '1.000000000000000001')")
        #expect(try await list.walk("") == [1, 2])
        for query in ["filter[v]=1", "sort=v"] {
            #expect(
                await failure { try await list.walk(query) }.hasSuffix(
                    "in the row with the id 2, which SQL cannot compare."))
        }
    }

    @Test(arguments: [
        "CREATE TABLE t (id integer, v DATETIME)", "PRAGMA encoding = 'UTF-16le'; CREATE TABLE t (id integer, v text)",
    ])
    func textIsComparedAsItsUTF8WhateverTheColumnOrTheFile(setUp: String) async throws {
        let db = try Engine.sqlite.open(
            setUp + "; INSERT INTO t VALUES (1, '2021-01-01'), (2, '2025-01-01'), (3, 'Иван')")
        #expect(try await ListEndpoint(table(of: String.self, in: db)).walk("filter[v][gte]=2024") == [2, 3])
    }

    // MARK: Writing

    /// The last row is set to `value`, and the column has `others` before it.
    func written<Value: ListFieldValue & Decodable>(
        _ value: Value, _ options: [ListFieldOption] = [], to type: String, among others: [String],
        in engine: Engine = .sqlite
    ) async throws -> String? {
        let rows = zip(1..., others + ["NULL"]).map { "(\($0), \($1))" }.joined(separator: ", ")
        let db = try engine.open("CREATE TABLE t (id integer, v \(type)); INSERT INTO t VALUES \(rows)")
        let schema = ListSchema<Cell<Value?>>([.field("id", \.id), .field("v", \.v, options)])
        try await ListSQL.Table(schema, in: db.database, from: "t").update(
            schema.all.filter(\.id, in: [others.count + 1]), set: \.v, to: value)
        let shown: ListSQL = engine == .sqlite ? "quote(v)" : "quote_literal(v)"
        return try db.run("SELECT \(sql: shown) FROM t ORDER BY id DESC")[0][0].text
    }

    @Test(arguments: Engine.available) func aWrittenDateIsSpoiledByNoOddNeighbour(engine: Engine) async throws {
        let time = Date(timeIntervalSince1970: 86_405.25)
        let blanks = Array(repeating: "''", count: 100)
        let days = Array(repeating: "'2024-01-01'", count: 100)
        #expect(
            try await written(time, to: "text", among: blanks + ["'2024-01-01T09:00:00Z'"], in: engine)
                == "'1970-01-02T00:00:05.250Z'")
        #expect(
            try await written(time, to: "text", among: blanks + ["'n/a'"], in: engine) == "'1970-01-02 00:00:05.250'")
        #expect(
            try await written(time, to: "text", among: days + ["'2024-01-01 09:00:00'"], in: engine)
                == "'1970-01-02 00:00:05.250'")
        let cents = try await written(
            Decimal(10_825) / 1_000, [.storedAsInteger(places: 2)], to: "integer", among: ["1"], in: engine)
        #expect(cents?.filter(\.isNumber) == "1083")
    }

    @Test func aWrittenValueTakesItsColumnsForm() async throws {
        let token = try #require(UUID(uuidString: "AB000000-0000-0000-0000-000000000000"))
        let zeros = "'00000000-0000-0000-0000-000000000000'"
        #expect(try await written(token, to: "BLOB", among: []) == "X'AB000000000000000000000000000000'")
        #expect(try await written(token, to: "text", among: [zeros, "'\(token)'"]) == "'\(token)'")
        #expect(
            try await written(Date(timeIntervalSince1970: 5.25), [.storedAsSeconds], to: "integer", among: []) == "5")
        #expect(try await written(true, to: "text", among: ["'False'"]) == "'True'")
    }

    // MARK: Names

    @Test func sqliteIgnoresCaseUnlessTheOnlyIndexDoesNot() async throws {
        let db = try Engine.sqlite.open(
            "CREATE TABLE t (id integer, shop, v text); INSERT INTO t VALUES (1, 0, 'Zed'), (2, 0, 'ada'), (3, 0, 'Abe')"
        )
        func order() async throws -> [Int] {
            try await ListEndpoint(table(of: String.self, in: db)).walk("sort=v&limit=1")
        }
        #expect(try await order() == [3, 2, 1])
        try db.run("CREATE INDEX bytes ON t (shop, v)")
        #expect(try await order() == [3, 1, 2])
        try db.run("CREATE INDEX caseless ON t (v COLLATE NOCASE)")
        #expect(try await order() == [3, 2, 1])
    }

    @Test(arguments: Engine.available) func namesThatBothTablesHaveOrThatShadowAColumnAreRight(engine: Engine)
        async throws
    {
        struct Line: Identifiable, Decodable, Equatable {
            let id: Int
            var name: String
            var order: Int
            var total: Int
            var owner: String
        }
        let db = try engine.open(
            """
            CREATE TABLE "Line Items" (id integer PRIMARY KEY, name text, "order" integer, total integer, owner integer);
            CREATE TABLE owners (id integer PRIMARY KEY, name text);
            INSERT INTO "Line Items" VALUES (9, 'b', 1, 20, 1), (10, 'a', 2, 10, 2), (11, 'c', 3, 30, 2);
            INSERT INTO owners VALUES (1, 'Zed'), (2, 'Ivy')
            """)
        let schema = ListSchema<Line>([
            .field("id", \.id), .field("name", \.name), .field("order", \.order),
            .field("total", \.total, sql: "-total"),
            .field("owner", \.owner, [.faceted], sql: "owners.name"),
        ])
        let table = ListSQL.Table(
            schema, in: db.database, from: #""Line Items" l JOIN owners ON owners.id = l.owner -- theirs"#)
        let orders = [
            "id": [9, 10, 11], "name": [10, 9, 11], "-order": [11, 10, 9], "total": [11, 9, 10], "owner": [10, 11, 9],
        ]
        for (sort, expected) in orders {
            #expect(try await ListEndpoint(table).walk("sort=\(sort)&limit=1") == expected)
        }

        let ivys = schema.all.filter(\.owner, in: ["Ivy"])
        #expect(
            try await table.update(ivys) {
                $0.set(\.name, to: "x")
                $0.set(\.order, to: 0)
            } == 2)
        #expect(try await table.rows(ivys).first == Line(id: 10, name: "x", order: 0, total: -10, owner: "Ivy"))
        #expect(
            await failure { try await table.update(ivys, set: \.owner, to: "Oak") }.hasPrefix(
                "The column “owners.name” of Line Items cannot be set"))
        #expect(try await table.delete(ivys) == 2)
        #expect(try db.ids(#"SELECT id FROM "Line Items" UNION ALL SELECT count(*) FROM owners"#) == [9, 2])
    }

    @Test(arguments: Engine.available) func aViewOrASubqueryIsReadAndASubqueryIsNotWritten(engine: Engine) async throws
    {
        let db = try engine.open(
            "CREATE TABLE t (id integer, v integer); INSERT INTO t VALUES (1, 3), (2, 1), (3, 2); CREATE VIEW w AS SELECT * FROM t"
        )
        #expect(try await ListEndpoint(table(of: Int.self, in: db, from: "w")).walk("sort=v&limit=1") == [2, 3, 1])
        let schema = ListSchema<Cell<Int>>([.field("id", \.id), .field("v", \.v)])
        let part = ListSQL.Table(schema, in: db.database, from: "(SELECT * FROM t WHERE v > \(1)) AS part")
        #expect(try await ListEndpoint(part).walk("sort=v&limit=1") == [3, 1])
        #expect(
            await failure { try await part.delete(schema.all) }.contains(
                "cannot be written, as it does not start with a table"))
    }

    @Test func anIDThatCouldTieIsRefused() async throws {
        struct Tag: Identifiable, Decodable { let id: String }
        let db = try Engine.sqlite.open("CREATE TABLE t (id text PRIMARY KEY); INSERT INTO t VALUES ('a'), ('A')")
        let schema = ListSchema<Tag>([.field("id", \.id, [.ordered(collation: "NOCASE")])])
        #expect(
            await failure { try await ListSQL.Table(schema, in: db.database, from: "t").rows(schema.all) }.hasSuffix(
                "two ids may tie."))
    }

    // MARK: Models

    @Test(arguments: Engine.available) func aModelGetsTheColumnsThatAreNoFields(engine: Engine) async throws {
        struct Post: Identifiable, Decodable, Equatable {
            let id: Int
            var status: Status
            var tags: [String]?
            var seen: Date?
            var picture: Data?
            var likes: Int
        }
        struct Stranger: Identifiable, Decodable {
            let id: Int
            var note: String?
        }
        let (type, bytes) = engine == .sqlite ? ("blob", "x'00ff'") : ("bytea", #"'\x00ff'"#)
        let db = try engine.open(
            """
            CREATE TABLE t (id integer, status text, tags json, seen timestamp, picture \(type), likes integer, unused text);
            INSERT INTO t VALUES (1, 'open', NULL, NULL, NULL, 0, ''), (2, 'paid', '["a"]', '1970-01-02', \(bytes), 3, '')
            """)
        let schema = ListSchema<Post>([.field("id", \.id)])
        let expected = [
            Post(id: 1, status: .open, likes: 0),
            Post(
                id: 2, status: .paid, tags: ["a"], seen: Date(timeIntervalSince1970: 86_400), picture: Data([0, 255]),
                likes: 3),
        ]
        #expect(try await ListSQL.Table(schema, in: db.database, from: "t").rows(schema.all) == expected)
        let made = ListSQL.Table(schema, in: db.database, from: "t") { row in
            try Post(
                id: row["id"], status: row["status"], tags: row["tags"], seen: try? row["seen"],
                picture: row["picture"], likes: row["likes"])
        }
        #expect(try await made.rows(schema.all) == expected)

        try db.run("UPDATE t SET status = 'lost' WHERE id = 2")
        #expect(
            await failure { try await made.rows(schema.all) }.hasPrefix(
                #"The column “status” of t has "lost" in the row with the id 2"#))
        let other = ListSchema<Stranger>([.field("id", \.id)])
        let message = await failure { try await ListSQL.Table(other, in: db.database, from: "t").rows(other.all) }
        #expect(message == "The model asks for “note”, which is no field and no column of t.")
    }

    // MARK: Limits

    @Test(arguments: Engine.available) func noStatementBindsMoreThanAnOldDatabaseTakes(engine: Engine) async throws {
        let db = try engine.open(
            "CREATE TABLE t (id integer, v text); \(numbers(upTo: 1_500)) INSERT INTO t SELECT n, 'it''s é ' || n FROM numbers"
        )
        let recorder = Recorder(db)
        let schema = ListSchema<Cell<String>>([.field("id", \.id), .field("v", \.v)])
        let table = ListSQL.Table(schema, in: recorder.database, from: "t")
        let many = 3...(engine == .sqlite ? 2_000 : 33_000)
        let query = schema.all.filter(\.id, in: Array(many)).filter(\.v, in: many.map { "it's é \($0)" } + [""])
        #expect(try await table.rows(query).map(\.id) == Array(3...1_500))
        #expect(try await table.delete(query) == 1_498)
        #expect(recorder.take().allSatisfy { $0.values.count < 1_000 && !$0.text.contains("é") })
    }

    @Test(arguments: Engine.available) func aLongSortValueKeepsItsPlaceWhileOthersWrite(engine: Engine) async throws {
        let db = try engine.open("CREATE TABLE t (id integer, v text)")
        for id in 1...9 {
            try db.run("INSERT INTO t VALUES (\(id), \(String(repeating: "a", count: 9_000) + "\(id)"))")
        }
        let list = ListEndpoint(table(of: String.self, in: db))
        let next = try #require(await list.respond(to: "sort=v&limit=3").screen.links?.next)
        #expect(next.utf8.count < 500)
        #expect(try await list.walk("sort=v&limit=2", backward: true) == Array(1...9))
        try db.run("DELETE FROM t WHERE id IN (1, 3)")
        #expect(try await list.walk(next) == Array(4...9))
    }

    /// A cursor that holds a model's values is what a collection gives out, and what a table did in 0.2.0.
    @Test(arguments: Engine.available) func aCursorOfAModelsValuesGoesOnInATable(engine: Engine) async throws {
        let db = try engine.open(
            """
            CREATE TABLE t (id integer, v float8);
            INSERT INTO t VALUES (1, 1), (2, CAST(0.99 AS float8) * 3), (3, CAST(0.99 AS float8) * 3), (4, 2.97), (5, 4)
            """)
        let schema = ListSchema<Cell<Decimal>>([.field("id", \.id), .field("v", \.v)])
        let table = ListSQL.Table(schema, in: db.database, from: "t")
        let old = ListEndpoint(ListCollection(try await table.rows(schema.all), schema: schema).source, secret: "s")
        let afterTwo = try #require(await old.respond(to: "sort=v&limit=2").screen.links?.next)
        #expect(try await ListEndpoint(table).walk(afterTwo) == [3, 4, 5])
        let afterOne = try #require(await old.respond(to: "sort=v&limit=1").screen.links?.next)
        try db.run("DELETE FROM t WHERE id = 1")
        #expect(try await ListEndpoint(table).walk(afterOne) == [2, 3, 4, 5])
        let stored = try #require(await ListEndpoint(table).respond(to: "sort=v&limit=1").screen.links?.next)
        #expect(await old.respond(to: stored).screen.error?.code == "invalidCursor")
    }

    @Test(arguments: Engine.available, ["smallint", "char(1)"]) func soDoesOneOfATruthWhoseRowHasGone(
        engine: Engine, type: String
    ) async throws {
        let db = try engine.open("CREATE TABLE t (id integer, v \(type)); INSERT INTO t VALUES (2, '1'), (3, '0')")
        let rows = [Cell(id: 1, v: false), Cell(id: 2, v: true)]
        let old = ListEndpoint(
            ListCollection(rows, schema: ListSchema([.field("id", \.id), .field("v", \.v)])).source, secret: "s")
        let next = try #require(await old.respond(to: "sort=v&limit=1").screen.links?.next)
        #expect(try await ListEndpoint(table(of: Bool.self, in: db)).walk(next) == [3, 2])
    }

    @Test func aDriverThatDropsColumnsGetsAnError() async throws {
        let driver = try Engine.sqlite.open("CREATE TABLE t (id integer, v); INSERT INTO t VALUES (1, 1)")
        let db = ListSQL.Database(.sqlite) { try driver.rows($0.text, $0.values).map { Array($0.prefix(1)) } }
        let schema = ListSchema<Cell<Int>>([.field("id", \.id), .field("v", \.v)])
        #expect(
            await failure { try await ListSQL.Table(schema, in: db, from: "t").rows(schema.all) }.hasPrefix(
                "The driver gave a row of 1 columns"))
    }
}
