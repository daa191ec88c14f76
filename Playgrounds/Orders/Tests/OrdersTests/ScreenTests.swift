import Foundation
import ListKitSQL
import ListKitWeb
import Testing

@testable import Orders

/// The screen as outside programs see it.
@Suite struct ScreenTests {
    static let awkward = ["'; DROP TABLE orders; --", "100%", "=1+1", "<img src=x>", "a,\"b\"\r\nc"]
    static let browser = URL(
        fileURLWithPath: "../../../../Tests/ListKitWebTests/Scripts/browser.py",
        relativeTo: URL(fileURLWithPath: #filePath)
    ).path

    /// Serves 2,500 orders until the tests end, and returns the address. The first few have awkward customers.
    func serve(_ engine: Engine = .sqlite) async throws -> String {
        let db = try engine.open()
        try await db.seed(count: 2_500)
        for (id, text) in zip(1..., Self.awkward) {
            try db.run("UPDATE orders SET customer = \(text) WHERE id = \(id)")
        }
        try db.run("UPDATE orders SET status = CASE WHEN id <= 120 THEN 'open' ELSE 'shipped' END")
        let list = orderList(of: orders(in: db.database), secret: "secret")
        let server = try Server(port: 0)
        Thread.detachNewThread { server.run(serving: list) }
        return "http://127.0.0.1:\(server.port)/"
    }

    /// Runs a program whose last argument is a file that holds `input`.
    func output(of arguments: String..., reading input: String) async throws -> String {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try Data(input.utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        return try await Program(arguments + [file.path]).output()
    }

    @Test(.needs("python3", "chromium")) func aReaderFiltersSortsPagesActsAndEditsWithNoScript() async throws {
        try await drive(.sqlite)
    }

    @Test(.needs("python3", "chromium"), .needsPostgres) func andTheSameOverPostgres() async throws {
        try await drive(.postgres)
    }

    func drive(_ engine: Engine) async throws {
        let state =
            #"print [texts(".lk-pages p")[0], texts("tbody td:nth-child(2)")[0], ...texts(".lk-done, .lk-chip")]"#
        let address = try await serve(engine)
        let steps = """
            scripts off
            size 1280 900
            open \(address)
            click [name="filter[status]"][value=open]
            follow .lk-apply
            follow thead a
            \(state)
            print [texts("[aria-sort=ascending]"), texts(".lk-boxes label")[3], document.images.length]
            print texts("tbody td:nth-child(3)").slice(0, 4)
            follow [rel=next]
            \(state)
            click [name=key][value="Order:51"]
            click [name=key][value="Order:53"]
            follow [name=action]
            print texts(".lk-question, .lk-titles li")
            follow .lk-finish button
            \(state)
            follow [aria-label="Page 3"]
            \(state)
            print document.querySelector("[name=scope]").value = "all"
            follow [name=action]
            follow .lk-finish button
            print [texts(".lk-done, .lk-empty"), texts(".lk-boxes label").slice(0, 2)]
            follow .lk-chip
            click [name=q]
            type 0%
            follow .lk-search button
            \(state)
            follow .lk-row-link
            print document.forms[0]["set[total]"].value = "-1"
            follow .lk-finish button
            print [texts("[role=alert]"), document.forms[0]["set[total]"].value]
            print document.forms[0]["set[total]"].value = "1234.5"
            follow .lk-finish button
            print texts(".lk-done, [data-label=Total]")
            size 360 700
            language de
            open \(address)?q=0%25
            print [texts("[data-label=Total], .lk-row-link"), document.querySelector(".lk-scroll").scrollWidth <= innerWidth]
            """
        let expected = """
            ["1–50 of 120", "1", "Status: open"]
            [["ID"], " refunded 0", 0]
            ["'; DROP TABLE orders; --", "100%", "=1+1", "<img src=x>"]
            ["51–100 of 120", "51", "Status: open"]
            ["This will be done for 2 rows.", "Order 51", "Order 53"]
            ["51–100 of 118", "52", "Mark as paid: done for 2 rows.", "Status: open"]
            ["101–118 of 118", "103", "Status: open"]
            "all"
            [["Mark as paid: done for 118 rows.", "No matches"], [" open 0", " paid 120"]]
            ["1–1 of 1", "2", "“0%”"]
            "-1"
            [["A total cannot be negative."], "-1"]
            "1234.5"
            ["Saved.", "$1,234.50"]
            [["1.234,50\u{A0}$", "Bearbeiten"], true]

            """
        let printed = try await output(of: "python3", Self.browser, reading: steps)
        #expect(printed == expected)
    }

    @Test(.needs("python3", "chromium", "curl")) func aCellIsEditedInPlaceAndNeverOverAnotherChange() async throws {
        let address = try await serve()
        let cell = #"[data-key="Order:9"] [data-edit=customer]"#
        let popup = #"document.querySelector(".lk-popup [name='set[customer]']")"#
        let said = #"texts(".lk-popup [role=alert]")"#
        let other = #"{"key": "Order:9", "set": {"customer": "<i>Theirs"}, "was": {"customer": "Mine"}}"#
        let steps = """
            size 1280 900
            open \(address)?sort=id
            click [name=key][value="Order:8"]
            click \(cell)
            until \(popup)
            type Mine
            click .lk-popup .lk-main
            until !\(popup) && texts('\(cell)')[0] == "Mine"

            click \(cell)
            until \(popup)
            type Again
            print dispatchEvent(new Event("beforeunload", { cancelable: true }))
            run \(Self.write("PATCH", other, to: address))
            until texts('\(cell)')[0] == "<i>Theirs"
            click .lk-popup .lk-main
            until \(said).length
            print [\(said)[1], \(popup).value]

            print window.ours = fetch, window.fetch = async () => new Response("<h1>Sign in</h1>"), null
            click .lk-popup .lk-main
            until \(said)[0]?.startsWith("This was not saved")
            print void (window.fetch = ours)
            click .lk-popup .lk-main
            until !\(popup) && texts('\(cell)')[0] == "Again"
            print [...document.querySelectorAll("[name=key]:checked")].map(box => box.value)
            print dispatchEvent(new Event("beforeunload", { cancelable: true }))
            """
        let expected = """
            false
            ["It is now “<i>Theirs”. Save again to replace that.", "Again"]
            null
            null
            ["Order:8"]
            true

            """
        let printed = try await output(of: "python3", Self.browser, reading: steps)
        #expect(printed == expected)
    }

    /// A shell command that writes as a program would.
    static func write(_ method: String, _ json: String, to address: String) -> String {
        let curl = "curl -sf --noproxy '*' \(address)/rows.json"
        return #"\#(curl) -X \#(method) -d '\#(json)' -H "$(\#(curl) -i | grep -i ^listkit-token | tr -d '\r')""#
    }

    @Test(.needs("python3")) func pythonReadsTheExport() async throws {
        let script = """
            import csv, decimal, io, urllib.request
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            file = opener.open("\(try await serve())rows.csv?sort=id&filter[id][ne]=6&columns=id,customer,total,warehouse")
            rows = list(csv.DictReader(io.TextIOWrapper(file, encoding="utf-8-sig", newline="")))
            print(list(rows[0]), [int(row["ID"]) for row in rows] == [n for n in range(1, 2501) if n != 6])
            print([row["Customer"] for row in rows[:5]])
            print(sorted({str(decimal.Decimal(row["Total"]) % 1) for row in rows}))
            """
        let expected = #"""
            ['ID', 'Customer', 'Total', 'Warehouse'] True
            ["'; DROP TABLE orders; '--", '100%', "'=1+1", '<img src=x>', 'a,"b"\r\nc']
            ['0.49', '0.99']

            """#
        #expect(try await output(of: "python3", reading: script) == expected)
    }

    @Test(.needs("openapi-spec-validator")) func anOutsideValidatorAcceptsTheDescription() async throws {
        let plain = ListEndpoint(.pages { (_: PageRequest<Int>) in ListPage([Order]()) })
        let everyKind = ListEndpoint(ListCollection([], schema: Specimen.schema).source)
        for list in [orderList(of: orders(in: try SQLite().database), secret: ""), everyKind, plain] {
            let document = list.openAPI(path: "/shops/{shop}/orders", title: "Orders")
            #expect(try await output(of: "openapi-spec-validator", reading: document).hasSuffix(": OK\n"))
            let broken = document.replacing(#""in":"query""#, with: #""in":"body""#)
            #expect(try await !output(of: "openapi-spec-validator", reading: broken).hasSuffix(": OK\n"))
        }
    }
}
