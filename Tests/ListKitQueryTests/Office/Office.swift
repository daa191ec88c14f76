import Foundation
import ListKitWeb
import Testing

struct Client: ListItem, Equatable {
    let id: Int
    var name: String
    var country: String
    var agent = 1

    var title: String { name }

    static let schema = ListSchema<Client>([
        .field("id", \.id), .field("name", \.name, [.searched]), .field("country", \.country, [.faceted]),
        .field("agent", \.agent, [.hidden]),
    ])
}

struct Bill: ListItem, Equatable {
    let id: Int
    var client: Int
    var status = Status.open
    var cents = 123_450
    var issued = Date(timeIntervalSince1970: 1_772_323_200.25)  // Just after the start of March 2026, in UTC.
    var note: String?
    var agent = 1

    var title: String { "Bill \(id)" }

    static let schema = ListSchema<Bill>([
        .field("id", \.id), .field("client", \.client, [.faceted]), .field("status", \.status, [.faceted]),
        .field("cents", \.cents, [.money("EUR", places: 2), .summed], title: "Amount"), .field("issued", \.issued),
        .field("note", \.note, [.searched, .faceted]), .field("agent", \.agent, [.hidden]),
    ])
}

struct Position: Identifiable {
    let id: Int
    var bill: Int
    var item: String

    static let schema = ListSchema<Position>([.field("id", \.id), .field("bill", \.bill), .field("item", \.item)])
}

/// Three related lists, as agent 1 has them. Client 3 and bill 4 are another agent's.
struct Office {
    let clients = ListCollection(
        [
            Client(id: 1, name: "Ödön <b>", country: "Hungary"), Client(id: 2, name: "Ada", country: "England"),
            Client(id: 3, name: "Secret", country: "Atlantis", agent: 2),
        ], schema: Client.schema)
    let bills = ListCollection(
        [
            Bill(id: 1, client: 1), Bill(id: 2, client: 2, note: ""), Bill(id: 3, client: 2, status: .paid),
            Bill(id: 4, client: 3, agent: 2),
        ], schema: Bill.schema)
    let positions = ListCollection(
        [Position(id: 1, bill: 1, item: "Tea"), Position(id: 2, bill: 2, item: "Figs")], schema: Position.schema)
    var list: ListEndpoint
    var reader = ListReader(id: "kim")

    init() {
        let own = bills.scoped(to: Bill.schema.all.filter(\.agent, in: [1]))
        let known = clients.scoped(to: Client.schema.all.filter(\.agent, in: [1]))
        list = ListEndpoint(own.source, secret: "s", title: "Bills", address: "/bills")
        list.relations = [
            .reference(
                "client", to: ListEndpoint(known.source, secret: "s", title: "Clients", address: "/clients"),
                filters: ["country"]),
            .children(ListEndpoint(positions.source, secret: "s", title: "Positions"), by: "bill"),
        ]
        list.editor = .init(["client", "cents", "issued", "note"]) { (edit: ListRowEdit<Bill>) in
            guard edit.new.cents >= 0 else { throw ListRequestError(field: "cents", "Not <below> zero.") }
            try own.save(edit)
        }
        let pay = ListEndpoint.Action.selection("pay", title: "Pay") { [bills] (chosen: ListSelection<Bill>) in
            try await bills.change(chosen.query) { $0.status = .paid }
        }
        list.actions = [pay.only(for: Bill.schema.all.filter(\.status, in: [.open]))]
    }

    func bill(_ id: Int) async throws -> Bill {
        try #require(try await bills.rows(Bill.schema.all.filter(\.id, in: [id])).first)
    }

    func change(_ id: Int, _ change: (inout Bill) -> Void) async throws {
        try await bills.change(Bill.schema.all.filter(\.id, in: [id]), change)
    }

    /// `target` is a path, a query with its question mark, or both.
    func send(_ method: String, _ target: String, _ body: String = "", headers: [String: String] = [:]) async throws
        -> Answer
    {
        let parts = target.split(separator: "?", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        let request = ListRequest(
            method: method, path: parts[0], query: parts.dropFirst().first, headers: headers, body: body.utf8)
        let reply = await list.serve(request, for: reader)
        return Answer(status: reply.status, headers: reply.headers, text: try await reply.body.reduce("", +))
    }

    func get(_ target: String = "", language: String? = nil) async throws -> Answer {
        try await send("GET", target, headers: language.map { ["Accept-Language": $0] } ?? [:])
    }

    /// Sends a page's form as a browser would, with some of its values changed or added.
    func submit(_ page: Answer, _ changes: [String: String], headers: [String: String] = [:]) async throws -> Answer {
        let form = try page.form()
        let pairs = form.pairs.filter { changes[$0.name] == nil } + changes.map { ($0.key, $0.value) }
        let body = pairs.map { [$0.0, $0.1].map(\.percentEncoded).joined(separator: "=") }.joined(separator: "&")
        return try await send("POST", form.action, body, headers: headers)
    }

    func write(_ method: String, _ json: String, to query: String = "") async throws -> Answer {
        let token = try #require(try await get("rows.json").headers["ListKit-Token"])
        return try await send(method, "rows.json" + query, json, headers: ["ListKit-Token": token])
    }
}

extension ListCollection {
    func rows(_ query: ListQuery<Item>) async throws -> [Item] {
        try await source.page(for: PageRequest().asking(query)).items.compactMap { $0.as(Item.self) }
    }

    func change(_ query: ListQuery<Item>, _ change: (inout Item) -> Void) async throws {
        for var row in try await rows(query) {
            change(&row)
            upsert(row)
        }
    }
}
