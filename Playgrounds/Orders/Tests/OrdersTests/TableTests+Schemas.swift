import Foundation
import ListKitSQL
import ListKitTesting
import ListKitWeb
import Testing

@testable import Orders

extension TableTests {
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

    @Test(arguments: Engine.available) func aModelReadsASubquerysColumnsThatAreNoFields(engine: Engine) async throws {
        let db = try engine.open("CREATE TABLE t (n integer, word text); INSERT INTO t VALUES (1, 'tea')")
        let schema = ListSchema<Cell<String>>([.field("id", \.id)])
        let table = ListSQL.Table(schema, in: db.database, from: "(SELECT n AS id, word AS v FROM t) s")
        #expect(try await table.rows(schema.all).map(\.v) == ["tea"])
        let lacking = ListSQL.Table(schema, in: db.database, from: "(SELECT n AS id FROM t) s")
        #expect(await failure { try await lacking.rows(schema.all) }.hasPrefix("The column “v” of (SELECT"))
    }

    // MARK: Limits

    @Test(arguments: Engine.available) func noStatementBindsMoreThanAnOldDatabaseTakes(engine: Engine) async throws {
        let db = try engine.open(
            "CREATE TABLE t (id integer, v text); \(numbers(upTo: 50)) INSERT INTO t SELECT n, 'it''s é ' || n FROM numbers"
        )
        let recorder = Recorder(db)
        let schema = ListSchema<Cell<String>>([.field("id", \.id), .field("v", \.v)])
        let table = ListSQL.Table(schema, in: recorder.database, from: "t")
        let many = 3...(engine == .sqlite ? 2_000 : 33_000)
        let query = schema.all.filter(\.id, in: Array(many)).filter(\.v, in: many.map { "it's é \($0)" } + [""])
        #expect(try await table.rows(query).map(\.id) == Array(3...50))
        #expect(try await table.delete(query) == 48)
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
