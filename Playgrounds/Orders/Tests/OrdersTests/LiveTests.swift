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
        func pay(_ id: Int, through process: Int) -> String {
            let table = "curl -sf --noproxy '*' $ORDERS_URL_\(process)"
            let token = #"$(\#(table) | grep -o 'name="token" value="[^"]*' | cut -d'"' -f4)"#
            return "run \(table) -d token=\(token) -d action=pay -d scope=ticked -d key=Order:\(id)"
        }
        // The proxy's one open connection is to the process that holds the view.
        func isHolder(_ process: Int) -> String {
            #"ss -Htnp state established "dport = :${ORDERS_URL_\#(process)##*:}" | grep -q nginx"#
        }
        // A write as a replica fires no trigger, and so stands for those that a listener misses while it is away.
        let ids = ##"texts("#rows td:nth-child(2)")"##
        let state =
            ##"print [location.search, \##(ids), texts("#rows tr:has(:checked) td:nth-child(2)"), texts("#span")[0]]"##
        let steps = """
            run \(sql("UPDATE orders SET status = CASE WHEN id <= 20 THEN 'open' ELSE 'shipped' END"))
            open $ORDERS_URL_1/live?filter[status]=open&sort=id&limit=3
            until texts("#span")[0] == "1–3 of 20" && \(ids).join() == "1,2,3"
            print [...rows.children].map(row => row.wasKept = true).length
            \(pay(2, through: 2))
            until texts("#span")[0] == "1–3 of 19" && \(ids).join() == "1,3,4"
            print [...rows.children].map(row => row.wasKept ?? false)

            open $ORDERS_URL/live?sort=id&limit=3&utm=x
            until \(ids).join() == "1,2,3"
            click #status [value=open]
            until \(ids).join() == "1,3,4"
            click #next
            until \(ids).join() == "5,6,7"
            click [data-key="Order:6"] input
            until texts("#chosen")[0] == "1 selected"
            \(state)
            print void new MutationObserver(() => window.said ??= offline.textContent).observe(offline, { childList: true })
            run \(isHolder(1)) && kill -9 $ORDERS_PID_1 || kill -9 $ORDERS_PID_2
            until window.said && !offline.textContent
            print said
            \(state)

            run \(sql("SET session_replication_role = replica; DELETE FROM orders WHERE id = 7"))
            run eval "$LISTKIT_POSTGRES_RESTART"
            until \(ids).join() == "5,6,8"
            click #pay
            until \(ids).join() == "5,8,9" && texts("#span")[0] == "4–6 of 17"
            click #search
            type 17
            until \(ids).join() == "17"
            print [location.search, texts("mark")]
            """
        let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try Data(steps.utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        let output = try await Program([
            "env", "ORDERS_ROWS=500", "ORDERS_LOG=/dev/null", "\(Self.root)/.ci/postgres",
            "\(Self.root)/Playgrounds/Orders/cluster", Bundle.main.bundleURL.appendingPathComponent("Orders").path,
            "python3", ScreenTests.browser, file.path,
        ]).output()
        let resumed =
            #"["?utm=x&filter%5Bstatus%5D=open&sort=id&offset=3&limit=3", ["5", "6", "7"], ["6"], "4–6 of 19"]"#
        let expected = """
            3
            [true, true, false]
            \(resumed)
            null
            "Offline. Reconnecting…"
            \(resumed)
            ["?utm=x&q=17&filter%5Bstatus%5D=open&sort=id&limit=3", ["17"]]

            """
        #expect(output == expected)
    }
}
