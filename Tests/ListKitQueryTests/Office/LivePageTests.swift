import Foundation
import ListKitTesting
import ListKitWeb
import Testing

@Suite(.timeLimit(.minutes(20))) struct LivePageTests {
    let clock = ManualClock()
    let views: ListViews
    var office = Office()

    init() {
        views = ListViews(limit: 2, clock: clock)
        office.list.views = views
    }

    func open(_ method: String = "GET", _ path: String = "events", query: String = "") async -> ListReply {
        let request = ListRequest(
            method: method, path: path, query: query, headers: ["ListKit-Client": "1"], body: "{}".utf8)
        return await office.list.serve(request, for: office.reader)
    }

    func page(from events: inout ListReply.Body.AsyncIterator) async throws -> Answer {
        await clock.advance(by: .seconds(1))
        let event = try #require(try await events.next())
        let text = try JSONDecoder().decode(String.self, from: Data(event.trimmingPrefix("event: page\ndata: ").utf8))
        return Answer(status: 200, headers: [:], text: text)
    }

    @Test func aPageFollowsItsRowsAndTheNamesOfOthers() async throws {
        let link = try await office.get("?filter[status]=open").text.firstMatch(of: /data-live="\?([^"]*)"/)
        var events = await open("GET", "", query: try #require(link).1.unescaped).body.makeAsyncIterator()
        #expect(try await page(from: &events).ids == [1, 2])
        try await office.change(1) { $0.status = .paid }
        office.bills.upsert(Bill(id: 5, client: 2))
        office.bills.upsert(Bill(id: 6, client: 2, agent: 2))
        #expect(try await page(from: &events).ids == [2, 5])
        office.clients.upsert(Client(id: 2, name: "Lady\n\nAda", country: "England"))
        #expect(try await page(from: &events).text.contains("Lady"))

        // Another agent's write sends nothing, not even the same page.
        try await office.change(4) { $0.cents = 1 }
        await clock.advance(by: .seconds(15))
        #expect(try await events.next() == "event: beat\ndata:\n\n")
    }

    @Test func noStreamMayBeKept() async {
        for reply in await [open(), open("POST", "live")] {
            #expect(reply.status == 200 && reply.headers["Cache-Control"] == "no-store")
        }
    }

    @Test func closingEndsEveryStreamAndRefusesNewOnes() async throws {
        var streams = await [open(), open("POST", "live")].map { $0.body.makeAsyncIterator() }
        for index in streams.indices { #expect(try await streams[index].next() != nil) }
        views.close()
        for index in streams.indices { while try await streams[index].next() != nil {} }
        #expect(await [open().status, open("POST", "live").status] == [429, 429])
    }

    @Test func pagesAreLimitedAndOneThatIsDroppedMakesRoom() async throws {
        var held = await [open(), open()]
        #expect(await open().status == 429)
        held.removeLast()
        #expect(await open().status == 200)
        #expect(held.map(\.status) == [200])
    }

    @Test func anotherSiteCannotOpenOrDriveAView() async throws {
        #expect(try await office.send("POST", "live", "{}").status == 403)
        #expect(try await office.send("POST", "live/x", #"{"kind":"selectAll"}"#).status == 403)
    }
}
