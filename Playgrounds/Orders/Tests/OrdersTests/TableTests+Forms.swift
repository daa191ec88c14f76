import Foundation
import ListKitSQL
import ListKitTesting
import ListKitWeb
import Testing

@testable import Orders

extension TableTests {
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
}
