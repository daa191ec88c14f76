import Foundation
import ListKitWeb
import Testing

/// The stored forms of groups, days, hidden ids and wide selections. Add fixtures; never change those that are there.
@Suite(.timeLimit(.minutes(20))) struct LaterFormatTests {
    typealias Sale = QueryFormatTests.Sale

    struct Link: Codable {
        let endpoint: String
        let link: String
        let keys: [String]
    }

    static let schema = ListSchema<Sale>([
        .field("id", \.id), .field("buyer", \.buyer), .field("status", \.status), .field("placed", \.placed),
        .field("total", \.total, [.summed]),
        .field("essay", value: { (sale: Sale) in String(repeating: "word ", count: 500) + "\(9 - sale.id)" }),
    ])

    let sales = (1...8).map(Sale.init)
    let reader = ListReader(id: "user 1", timeZone: TimeZone(identifier: "Asia/Tokyo"))

    func source(_ name: String) -> ListSource {
        let hiding = ListSchema<Sale>([.field("id", \.id, [.hidden]), .field("buyer", \.buyer)])
        return ListCollection(sales, schema: name == "hiddenID" ? hiding : Self.schema).source
    }

    func screen(at link: String, of name: String) async throws -> ListScreen {
        let request = ListRequest(path: "rows.json", query: link.split(separator: "?").last.map(String.init))
        let reply = await ListEndpoint(source(name), secret: "v1").serve(request, for: reader)
        return try decoded(try await reply.body.reduce("", +))
    }

    @Test func linksStillLeadToTheirRows() async throws {
        let links = try fixtureLines("cursors-readers-v1.jsonl").map { try decoded($0, as: Link.self) }
        #expect(links.count == 16)
        for stored in links {
            let keys = try await screen(at: stored.link, of: stored.endpoint).rows.map(\.key)
            #expect(keys == stored.keys, "\(stored.link)")
        }
    }

    @Test func aScreenOfGroupsIsWrittenAndRead() async throws {
        let screen = try await screen(at: "group=status&openRow=ListGroup:status%3Dpaid&filter[id][lte]=5", of: "plain")
        let stored = try fixtureLines("screens-groups-v1.jsonl")
        #expect([screen.json.replacing("word ", with: "")] == stored)
        #expect(try stored.map { try decoded($0, as: ListScreen.self).json } == stored)
    }

    @Test func aTicketResumesItsDayAndAllThatMatchButOne() async throws {
        let stored = try fixture("ticket-exceptions-v1.json")
        #expect(try encoded(decoded(stored, as: ListViewTicket.self)) == stored.filter { !$0.isWhitespace })
        let views = ListViews(allowing: ListAction.Kind.viewing.union(ListAction.Kind.querying))
        let options = ListOptions(selectionMode: .multiple, timeZone: reader.timeZone)
        let events = try await views.connect(json: stored.utf8, owner: "user 1") {
            ListService(source: source("plain"), options: options)
        }
        var client = ScreenEventReader()
        for await event in events {
            if try client.read(event.text.utf8), client.screen?.state != .loading { break }
        }
        #expect(client.screen?.rows.map(\.key) == ["Sale:7", "Sale:6"])
        #expect(client.screen?.rows.map(\.isSelected) == [true, false])
    }
}
