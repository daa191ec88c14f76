import Foundation
import ListKitSQL
import Testing

@testable import Orders

/// `LiveRun` is ListKit's own, and knows the generator by this name.
typealias SeededGenerator = Orders.SeededGenerator

@Suite struct LiveTests {
    static let root = URL(fileURLWithPath: "../../../../", relativeTo: URL(fileURLWithPath: #filePath)).path

    @Test func aHundredViewsOverSQLiteEndRightAfterTenThousandWrites() async throws {
        let db = try SQLite()
        try db.run("CREATE TABLE tickets (id integer PRIMARY KEY, shop, name, state, cents, owner, version)")
        let store = LiveRun.Store(followsFeed: true) { id, ticket in
            guard let row = ticket else {
                try db.run("DELETE FROM tickets WHERE id = \(id)")
                return
            }
            try db.run(
                """
                REPLACE INTO tickets VALUES (
                    \(id), \(row.shop), \(row.name), \(row.state), \(row.cents), \(row.owner), \(row.version))
                """)
        } source: { shop, feed, pause in
            let slow = ListSQL.Database(.sqlite) { sql in
                try await pause()
                let rows = try db.rows(sql.text, sql.values)
                try await pause()
                return rows
            }
            return ListSQL.Table(Ticket.schema, in: slow, from: "tickets", pageSize: 5, feed: feed) { row in
                var ticket = Ticket(id: try row["id"])
                (ticket.shop, ticket.name, ticket.state) = try (row["shop"], row["name"], row["state"])
                (ticket.cents, ticket.owner, ticket.version) = try (row["cents"], row["owner"], row["version"])
                return ticket
            }
            .scoped(to: Ticket.schema.all.filter(\.shop, in: [shop])).source
        }
        let run = try LiveRun(seed: 2, views: 100, rows: 200, in: store)
        try await run.run(writes: 10_000)
    }

    @Test func aWriteToSQLiteReachesItsListener() async throws {
        let db = try SQLite()
        try await db.seed(count: 1_200)
        var ids = db.listen().makeAsyncIterator()
        try db.run("DELETE FROM orders WHERE id = 7")
        #expect(try await ids.next() == 7)
        try db.run("UPDATE orders SET cents = 1")
        await #expect(throws: DatabaseError.self) { while try await ids.next() != nil {} }
    }

    /// It starts a PostgreSQL of its own, since it restarts it.
    @Test(.needs("python3", "chromium", "nginx", "curl", "psql", "ss"), .needsPostgres)
    func readersBehindNginxFollowWritesAndOutliveAProcessAndTheDatabase() async throws {
        func sql(_ statement: String) -> String {
            #"psql "$LISTKIT_POSTGRES" -qc "SET search_path = listkit_example; \#(statement)""#
        }
        func pay(_ id: Int, through address: String) -> String {
            "run " + ScreenTests.write("POST", #"{"action": "pay", "keys": ["Order:\#(id)"]}"#, to: address)
        }
        // The proxy's open connections are to the process that has the stream.
        func isHolder(_ process: Int) -> String {
            #"ss -Htnp state established "dport = :${ORDERS_URL_\#(process)##*:}" | grep -q nginx"#
        }
        let ids = #"texts("[data-label=ID]").join()"#
        let rows = #"[...document.querySelectorAll("tbody tr")]"#
        // A write as a replica fires no trigger, and so stands for those that a listener misses while it is away.
        let steps = """
            run \(sql("UPDATE orders SET status = CASE WHEN id <= 20 THEN 'open' ELSE 'shipped' END"))
            size 1280 900
            open $ORDERS_URL_1/?filter[status]=open&sort=id&limit=3
            print \(rows).map(row => row.wasKept = true).length
            \(pay(2, through: "$ORDERS_URL_2"))
            until texts(".lk-pages p")[0] == "1–3 of 19" && \(ids) == "1,3,4"
            print \(rows).map(row => row.wasKept ?? false)

            open $ORDERS_URL/?filter[status]=open&sort=id&limit=3
            follow [rel=next]
            click [name=key][value="Order:6"]
            run \(sql("UPDATE orders SET customer = 'By hand' WHERE id = 5"))
            until texts("[data-label=Customer]")[0] == "By hand"
            print import("/listkit.js").then(({ LiveList }) => void (window.list = new LiveList("/live", { \
            parameters: "sort=id&offset=4&limit=2", draw: screen => document.body.dataset.view = \
            screen.rows.map(row => row.key + (row.selected ? "!" : "")) })))
            until document.body.dataset.view == "Order:5,Order:6"
            print list.send("select", { key: "Order:5" })
            until document.body.dataset.view == "Order:5!,Order:6"
            run \(isHolder(1)) && kill -9 $ORDERS_PID_1 || kill -9 $ORDERS_PID_2

            run \(sql("SET session_replication_role = replica; DELETE FROM orders WHERE id IN (1, 7)"))
            run eval "$LISTKIT_POSTGRES_RESTART"
            until \(ids) == "5,6,8" && document.body.dataset.view == "Order:6,Order:8"
            print list.screen.selectedCount
            follow [name=action]
            follow .lk-finish button
            print [\(ids), texts(".lk-done")]
            """
        let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try Data(steps.utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        let output = try await Program([
            "env", "ORDERS_ROWS=500", "ORDERS_LOG=/dev/null", "\(Self.root)/.ci/postgres",
            "\(Self.root)/Playgrounds/Orders/cluster", Bundle.main.bundleURL.appendingPathComponent("Orders").path,
            "python3", ScreenTests.browser, file.path,
        ]).output()
        let expected = """
            3
            [true, true, false]
            null
            true
            1
            ["5,8,9", ["Mark as paid: done for 1 row."]]

            """
        #expect(output == expected)
    }

    @Test(.needs("python3", "pgbouncer", "psql"), .needsPostgres)
    func aRelayBehindTransactionPoolingFailsAndSaysWhy() async throws {
        let orders = Bundle.main.bundleURL.appendingPathComponent("Orders").path
        let firstComplaint = #"""
            exec 3< <(exec "$0" --rows 1 --postgres "$LISTKIT_POSTGRES" 2>&1 >/dev/null)
            timeout 120 head -n 1 <&3
            kill -9 $!
            """#
        let output = try await Program([
            "\(Self.root)/.ci/postgres", "\(Self.root)/.ci/pgbouncer", "bash", "-c", firstComplaint, orders,
        ]).output()
        #expect(output.hasPrefix("Listening failed: LISTEN hears nothing."), "\(output)")
    }
}
