import Foundation
import ListKitWeb
import Testing

@Suite struct ServingTests {
    var office = Office()
    let pay = #"{"action":"pay","keys":["Bill:1"]}"#

    @Test func oneRouteHasEveryPart() async throws {
        let page = try await office.get()
        #expect(page.status == 200 && page.ids == [1, 2, 3])
        #expect(page.headers["Content-Security-Policy"]?.contains("script-src 'self'; style-src 'self'") == true)
        #expect(!page.text.contains("<style") && !page.text.contains("style=") && !page.text.contains("<script>"))

        let links = page.text.matches(of: /(?:href|src)="(\?lk=[^"]*)"/).map { $0.1.unescaped }
        var types: [String] = []
        for target in links + ["rows.json", "/rows.csv/", "listkit.js"] {
            let answer = try await office.get(target)
            #expect(answer.status == 200 && answer.headers["X-Content-Type-Options"] == "nosniff")
            #expect(answer.headers["Cache-Control"]?.contains(/no-store|private/) == true)
            types.append(String(answer.headers["Content-Type"]?.prefix { $0 != ";" } ?? ""))
        }
        #expect(
            types == ["text/css", "text/javascript", "text/csv", "application/json", "text/csv", "text/javascript"])
    }

    @Test func rowsAreIndentedWithNoInlineStyle() async throws {
        let page = try await office.get("?group=status&openRow=" + "ListGroup:status=open".percentEncoded)
        #expect(page.ids == [1, 2] && page.text.contains(#"data-depth="1""#))
        #expect(!page.text.contains("style="))
    }

    @Test func whatItDoesNotHaveIsRefused() async throws {
        #expect(try await office.get("secrets").status == 404)
        #expect(try await office.get("events").status == 404)
        let wrong = try await office.send("DELETE", "rows.json")
        #expect(wrong.status == 405 && wrong.headers["Allow"] == "GET, PATCH, POST")
        let head = try await office.send("HEAD", "")
        #expect(head.status == 200 && head.text.isEmpty)
        let file = try await office.send("GET", "?lk=rows.csv&sort=%3Cx", headers: ["accept": "text/html"])
        #expect(file.status == 400 && file.alerts.count == 1 && !file.text.contains("<x"))
    }

    @Test(arguments: ["text/plain", "application/json", "application/x-www-form-urlencoded"])
    func aWriteNeedsTheTokenWhateverItsType(type: String) async throws {
        let edit = #"{"key":"Bill:1","set":{"cents":1},"was":{"cents":123450}}"#
        for (method, path, body) in [
            ("POST", "rows.json", pay), ("PATCH", "rows.json", edit), ("POST", "", "action=pay&key=Bill:1"),
            ("POST", "", "action=pay&key=Bill:1&token="),
        ] {
            #expect(try await office.send(method, path, body, headers: ["Content-Type": type]).status == 403)
        }
        #expect(try await office.bill(1) == Bill(id: 1, client: 1))
        #expect(try await office.write("POST", pay).status == 204)
        #expect(try await office.bill(1).status == .paid)
    }

    @Test mutating func aTokenAndACursorAreOneReadersAndAnotherSiteCannotUseThem() async throws {
        let form = try await office.get("?lk-row=Bill:1")
        let next = try #require(try await office.get("?limit=1").text.firstMatch(of: /rel="next" href="([^"]*)"/))
        let foreign = try await office.submit(form, ["set[note]": "<kept>"], headers: ["Sec-Fetch-Site": "cross-site"])
        #expect(foreign.status == 403 && foreign.text.contains("&lt;kept&gt;") && !foreign.text.contains("<form"))
        #expect(try await office.get(next.1.unescaped).ids == [2])

        office.reader.id = "lee"
        #expect(try await office.submit(form, ["set[note]": "x"]).status == 403)
        #expect(try await office.get(next.1.unescaped).status == 400)
        #expect(try await office.bill(1).note == nil)
    }

    @Test func headersFitADefaultProxy() async throws {
        let query = "?limit=1&mine=" + String(repeating: "x", count: 5_000)
        let saved = try await office.submit(office.get(query + "&lk-row=Bill:1"), ["set[note]": "x"])
        #expect(saved.status == 200 && saved.text.contains("Saved."))
        for answer in [saved, try await office.get("rows.json" + query)] {
            #expect(answer.headers.map { $0.utf8.count + $1.utf8.count + 4 }.reduce(0, +) < 4_000)
        }
    }

    @Test mutating func aSourceThatFailsGivesAnErrorAndNoFile() async throws {
        let source = ListSource.queries(Bill.schema) { (_: QueryRequest<Bill>) in throw POSIXError(.EIO) }
        office.list = ListEndpoint(source, secret: "s")
        let file = try await office.get("rows.csv")
        #expect(file.status >= 500 && file.headers["Content-Disposition"] == nil)
    }
}
