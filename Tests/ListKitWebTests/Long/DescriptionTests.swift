import Foundation
import ListKitWeb
import Testing

/// What an endpoint sends fits what it says of itself.
@Suite(.needsPython) struct DescriptionTests {
    enum Shelf: String, CaseIterable, Sendable { case top, bottom }

    struct Part: Identifiable, Sendable {
        let id: Int
        var shelf: Shelf?
        var weight = Double.infinity
        var price: Decimal = 1.5
        var isSold = false
        var made = Date(timeIntervalSince1970: 0)
    }

    var list: ListEndpoint {
        let schema = ListSchema<Part>([
            .field("id", \.id), .field("shelf", \.shelf, [.faceted]), .field("weight", \.weight, [.summed]),
            .field("price", \.price, [.summed]), .field("isSold", \.isSold), .field("made", \.made, [.unsorted]),
            .field("secret", \.id, [.hidden]),
        ])
        let parts = [Part(id: 1), Part(id: 2, shelf: .top, weight: .nan), Part(id: 3), Part(id: 4, weight: 0.5)]
        var list = ListEndpoint(ListCollection(parts, schema: schema).source, secret: "s")
        list.actions = [.row("sell", title: "Sell") { (_: Part) in }]
        return list
    }

    func screen() async throws -> String {
        try await list.respond(to: "filter[id][gt]=0&sort=-id&limit=3").adding(meta: ["a": 1]).body
    }

    @Test func aScreenWithAQueryHasNoMemberThatTheSchemaLacks() async throws {
        #expect(try await Programs.replay("event: screen\nid: 1\ndata: \(screen())\n\n").hasPrefix("1 screen\n"))
    }

    @Test func aScreenOfGroupsFitsBoth() async throws {
        let screen = await list.respond(to: "group=shelf&openRow=ListGroup:shelf").body
        #expect(screen.contains(#""group":{"field":"shelf","value":null,"count":3}"#) && screen.contains("Part:4"))
        #expect(try await Programs.replay("event: screen\nid: 1\ndata: \(screen)\n\n").hasPrefix("1 screen\n"))
        #expect(try await Programs.script("fits", input: list.openAPI(path: "/parts", title: "Parts"), screen) == "")
    }

    @Test func aPageFitsTheOpenAPIDocument() async throws {
        let document = list.openAPI(path: "/parts", title: "Parts")
        #expect(document.contains(#""name":"filter[shelf][null]""#) && !document.contains("secret"))
        #expect(document.contains(#""-isSold"]"#) && !document.contains("-made"))
        #expect(try await Programs.script("fits", input: document, screen()) == "")
        let wrong = try await screen().replacing(#""shelf":"top""#, with: #""shelf":"side""#)
        #expect(try await Programs.script("fits", input: document, wrong).contains("'side' is not one of"))
    }
}
