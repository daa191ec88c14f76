import ListKitWeb
import Testing

@Suite struct RelationTests {
    var office = Office()

    @Test func aReferenceIsNamedWhereverItShows() async throws {
        let page = try await office.get("?filter[client]=1&filter[client]=2")
        #expect(page.cells("Client") == ["Ödön <b>", "Ada", "Ada"] && page.chips == ["Client: Ödön <b>, Ada"])
        #expect(page.text.contains(#"<a href="/clients?lk-row=Client%3A2"><bdi>Ada"#) && !page.text.contains("<b>"))
        let facet = page.text.matches(
            of: /name="filter\[client\]" value="\d" checked> <bdi>(\w+)[^\/]*\/bdi> [^>]*>(\d)/)
        #expect(facet.map { "\($0.1) \($0.2)" } == ["Ada 2", "Ödön 1"])
        #expect(try await office.get("?group=client").text.contains(#"<bdi>Ada</bdi> <span class="lk-count">2"#))
        let file = try await office.get("rows.csv?columns=id,client&filter[id]=2")
        #expect(file.text == "\u{FEFF}ID,Client,Client (name)\r\n2,2,Ada\r\n")
    }

    @Test func aRowOutsideTheOthersScopeIsNeverNamed() async throws {
        try await office.change(1) { $0.client = 3 }
        for target in ["", "?filter[client]=3", "?group=client", "?lk-row=Bill:1", "?lk-find-client=3", "rows.csv"] {
            let answer = try await office.get(target)
            #expect(answer.status == 200 && !answer.text.contains(/Secret|Atlantis/), "\(target)")
        }
        #expect(try await office.get("?filter[client.country]=Atlantis").ids == [])
    }

    @Test func aFilterGoesThroughTheOtherTableForEveryPart() async throws {
        let query = "?filter[client.country]=England"
        let page = try await office.get(query)
        #expect(page.ids == [2, 3] && page.chips == ["Client › Country: England"])
        #expect(page.cells("Amount").last == "€2,469.00")
        #expect(try await office.get(query + "&filter[client]=1").ids == [])
        #expect(try await office.get("rows.csv" + query + "&columns=id").text == "\u{FEFF}ID\r\n2\r\n3\r\n")
        #expect(try await office.write("POST", #"{"action":"pay","all":true,"count":1}"#, to: query).status == 204)
        #expect(try await [office.bill(1).status, office.bill(2).status] == [.open, .paid])
        for name in ["client.name", "client.agent", "status.country"] {
            #expect(try await office.get("?filter[\(name)]=1").status == 400)
        }
    }

    @Test func aFilterThroughTooManyRowsIsRefused() async throws {
        office.clients.upsert(contentsOf: (10...10_009).map { Client(id: $0, name: "x", country: "England") })
        let page = try await office.get("?filter[client.country]=England")
        #expect(page.alerts == ["More than 10000 rows of Clients pass the filter. Narrow it."])
    }

    @Test func aSearchReachesTheRowsPastThoseOnOffer() async throws {
        office.clients.upsert(contentsOf: (10...400).map { Client(id: $0, name: "Firm \($0)x", country: "Peru") })
        let form = try await office.get("?lk-row=Bill:1")
        #expect(!form.text.contains("Firm 399x"))
        let found = try await office.submit(form, ["lk-find-client": "399x", "find": "1", "set[note]": "kept"])
        #expect(try found.text.contains(#"<option value="399">Firm 399x"#) && found.box("note") == "kept")
        #expect(try await office.bill(1).note == nil)
        #expect(try await office.submit(found, ["set[client]": "399"]).status == 303)
        #expect(try await office.bill(1) == Bill(id: 1, client: 399, note: "kept"))
        #expect(try await office.get("?lk-find-client=398x").text.contains(#"name="filter[client]" value="398""#))
    }

    @Test func choicesOfOneNameAreToldApart() async throws {
        office.clients.upsert(Client(id: 7, name: "Ada", country: "Peru"))
        #expect(try await office.get("?lk-row=Bill:1").text.matches(of: /Ada \((\d)\)/).map(\.1) == ["2", "7"])
    }

    @Test mutating func savingAChildLeadsBackToThoseOfItsParent() async throws {
        var positions = ListEndpoint(office.positions.source, secret: "s", address: "/positions")
        positions.editor = .init(["item"], office.positions.save)
        office.list.relations = [.children(positions, by: "bill")]
        let page = try await office.get("?lk-row=Bill:2")
        #expect(page.text.contains(/href="\/positions\?filter(\[|%5B)bill(\]|%5D)=2&amp;lk-row=Position/))
    }

    @Test func aRowOpensToItsChildren() async throws {
        let page = try await office.get("?lk-row=Bill:2")
        #expect(page.cells("Item") == ["Figs"] && page.headings == ["ID", "Item"])
    }

    @Test mutating func aRelationThatCannotWorkIsTheHostsError() async throws {
        let reports = StateSubject([String]())
        office.list.onRequest = { reports.send(reports.value + [$0.failure?.message ?? ""]) }
        let clients = ListEndpoint(office.clients.source, secret: "s", title: "Clients")
        for relation in [ListEndpoint.Relation.reference("note", to: clients), .reference("agent", to: clients)] {
            office.list.relations = [relation]
            #expect(try await office.get().status == 500)
        }
        #expect(
            reports.value == [
                "“note” is a text, and cannot hold the ids of Clients.",
                "Bills has no revealed field “agent” for a reference.",
            ])
    }
}
