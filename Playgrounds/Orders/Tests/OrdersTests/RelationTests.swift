import ListKitSQL
import ListKitWeb
import Testing

@testable import Orders

@Suite struct RelationTests {
    /// Each id is a value in a statement, and a database takes only so many.
    @Test(arguments: Engine.available) func aFilterGoesThroughAsManyRowsAsItsLimit(engine: Engine) async throws {
        let db = try engine.open(
            """
            CREATE TABLE t (id integer PRIMARY KEY, v integer);
            WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 12000)
            INSERT INTO t SELECT id, 12001 - id FROM n
            """)
        let schema = ListSchema<Cell<Int>>([.field("id", \.id), .field("v", \.v, [.faceted, .summed])])
        let table = ListSQL.Table(schema, in: db.database, from: "t")
        var list = ListEndpoint(table)
        list.relations = [.reference("v", to: ListEndpoint(table), filters: ["id"])]
        list.actions = [
            .selection("drop", title: "Drop") { (chosen: ListSelection<Cell<Int>>) in
                try await table.delete(chosen.query)
            }
        ]
        let query = "filter[v.id][lte]=10000&sort=-v"
        let page = await list.respond(to: query)
        #expect(page.screen.total == 10_000 && page.ids.first == 2_001, "\(page.failure?.message ?? "")")
        #expect(await list.respond(to: page.screen.links?.next).ids.first == 2_051)
        #expect(await list.respond(to: query + "&group=v").screen.total == 10_000)
        #expect(await list.respond(to: "filter[v.id][lte]=10001").status == 400)
        #expect(await list.perform(json: #"{"action":"drop","all":true,"count":10000}"#.utf8, to: query).status == 204)
        #expect(try db.ids("SELECT count(*) FROM t") == [2_000])
    }
}
