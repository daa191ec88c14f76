import Foundation
import ListKitWeb
import Testing

/// The stored forms of a list with a schema. Add fixtures; never change those that are there.
@Suite(.timeLimit(.minutes(20))) struct QueryFormatTests {
    enum Status: String, CaseIterable { case open, paid }

    struct Sale: Identifiable {
        let id: Int
        let buyer: String?
        let status: Status
        let total: Decimal
        let weight: Double
        let placed: Date
        let ticket: UUID
        let isGift: Bool

        init(_ id: Int) {
            self.id = id
            buyer = id % 3 == 0 ? nil : ["Ivy: 1", "Éla"][id % 2]
            status = id <= 4 ? .open : .paid
            total = Decimal(id % 4) / 4
            weight = Double(9 - id) / 10
            placed = Date(timeIntervalSince1970: 1_700_000_000.25 - Double(id % 3))
            ticket = UUID(uuid: (0xAB, UInt8(id % 5), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
            isGift = id % 2 == 0
        }
    }

    static let schema = ListSchema<Sale>([
        .field("id", \.id), .field("buyer", \.buyer, [.searched]), .field("status", \.status, [.faceted]),
        .field("total", \.total), .field("weight", \.weight), .field("placed", \.placed), .field("ticket", \.ticket),
        .field("gift", \.isGift),
    ])

    let source = ListCollection((1...8).map(Sale.init), schema: schema).source

    func service() -> ListService { ListService(source: source, options: ListOptions(selectionMode: .multiple)) }

    @Test func aViewStateBringsBackItsQuery() async throws {
        let stored = try fixture("view-state-query-v1.json")
        let list = service()
        try list.restore(json: stored.utf8)
        await list.settled()
        #expect(list.of(Sale.self).visible.map(\.id) == [7, 5, 1])
        #expect(list.of(Sale.self).selected.map(\.id) == [5])
        #expect(try encoded(list.snapshot.viewState) == stored.filter { !$0.isWhitespace })
    }

    @Test func actionsFilterSortAndSelect() async throws {
        let stored = try fixtureLines("actions-query-v1.jsonl")
        let actions: [ListAction] = try stored.map { try decoded($0) }
        #expect(try actions.map(encoded) == stored)
        #expect(Set(actions.map(\.kind)) == [.filter, .clearFilters, .sort, .selectMatches])
        let list = service()
        var shown: [[Int]] = []
        for action in actions {
            #expect(list.send(action) == nil)
            await list.settled()
            shown.append(list.of(Sale.self).visible.map(\.id))
        }
        #expect(
            shown == [
                [1, 3, 5, 6, 7], [3, 6, 7], [7, 6, 3], [7, 6, 3, 2], [7, 6, 5, 8, 3, 2, 1, 4],
                [7, 6, 5, 8, 3, 2, 1, 4],
            ])
        #expect(list.snapshot.selectedCount == 8)
    }

    @Test func anActionAndAViewStateHaveGroups() async throws {
        let stored = try fixtureLines("groups-v1.jsonl")
        let (acted, restored) = (service(), service())
        #expect(try acted.send(decoded(stored[0]) as ListAction) == nil)
        try restored.restore(json: stored[1].utf8)
        for list in [acted, restored] { await list.settled() }
        #expect(acted.snapshot.rows.map(\.title) == ["Éla", "Ivy: 1", "(none)"])
        #expect(restored.snapshot.rows.map(\.title) == ["Éla", "2023-11", "Ivy: 1", "(none)"])
        #expect(try encoded(restored.snapshot.viewState) == stored[1])
    }

    @Test func linksStillLeadToTheirRows() async throws {
        struct Link: Decodable {
            let link: String
            let keys: [String]
        }
        let links = try fixtureLines("cursors-query-v1.jsonl").map { try decoded($0, as: Link.self) }
        for field in ["buyer", "status", "total", "weight", "placed", "ticket", "gift"] {
            #expect(links.contains { $0.link.contains(field) })
        }
        for stored in links {
            let response = await ListEndpoint(source, secret: "v1").respond(to: stored.link, scope: "user 1")
            #expect(response.screen.rows.map(\.key) == stored.keys, "\(stored.link)")
        }
    }

    @Test func aScreenIsWrittenAndReadWithEveryMember() async throws {
        var endpoint = ListEndpoint(source, secret: "v1")
        endpoint.actions = [.row("pay", title: "Pay") { (_: Sale) in }]
        let response = await endpoint.respond(to: "filter[id][gt]=1&sort=-total&limit=2&page=2")
        let screen = try response.adding(meta: ["currency": "EUR"]).screen
        let stored = try fixtureLines("screens-query-v1.jsonl")
        #expect([screen.json] == stored)
        #expect(try stored.map { try decoded($0) } == [screen])
    }

    @Test func aTicketResumesItsView() async throws {
        let stored = try fixture("ticket-v1.json")
        #expect(try encoded(decoded(stored, as: ListViewTicket.self)) == stored.filter { !$0.isWhitespace })
        let views = ListViews(allowing: ListAction.Kind.viewing.union(ListAction.Kind.querying))
        var reader = ScreenEventReader()
        for await event in try await views.connect(json: stored.utf8, owner: "user 1", { service() }) {
            if try reader.read(event.text.utf8), reader.screen?.state != .loading { break }
        }
        #expect(reader.screen?.rows.map(\.key) == ["Sale:7", "Sale:6"])
        #expect(reader.screen?.rows.map(\.isSelected) == [false, true])
    }
}
