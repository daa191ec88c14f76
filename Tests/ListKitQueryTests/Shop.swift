import Foundation
import ListKitWeb

enum Status: String, CaseIterable, Codable, Sendable { case open, paid, refunded }

struct Order: Identifiable, Codable, Equatable, Sendable {
    let id: Int
    var shop = 1
    var customer = "Ada"
    var status = Status.open
    var cents = 0
    var assignee: String?
}

let schema = ListSchema<Order>([
    .field("id", \.id),
    .field("shop", \.shop, [.hidden, .searched, .faceted]),
    .field("customer", \.customer, [.searched]),
    .field("status", \.status, [.faceted]),
    .field("cents", \.cents, title: "Total"),
    .field("assignee", \.assignee, [.faceted]),
])

/// Orders 1 to `count`. Every third is open, paid or refunded, the totals repeat every ten, and the odd have no
/// assignee.
func orders(_ count: Int) -> [Order] {
    (1...count).map {
        Order(
            id: $0, shop: 70 + $0 % 2, customer: $0 % 5 == 0 ? "Grace Hopper" : "Ada", status: Status.allCases[$0 % 3],
            cents: $0 % 10 * 100, assignee: $0 % 2 == 0 ? "kim" : nil)
    }
}

func collection(_ count: Int, pageSize: Int = 5) -> ListCollection<Order> {
    ListCollection(orders(count), schema: schema, pageSize: pageSize)
}

func endpoint(_ count: Int = 23) -> ListEndpoint { ListEndpoint(collection(count).source, secret: "s") }

extension QueryRequest<Order> {
    /// Answers a query for all rows by id, as a source of a host's own would.
    func page(among rows: [Order]) -> ListPage<ListCursor> {
        let edge = boundary?.last?.flatMap { Int($0) }
        let beyond = isBackward ? rows.reversed().filter { $0.id < edge ?? .max } : rows.filter { $0.id > edge ?? .min }
        return page(Array(beyond.dropFirst(skip).prefix(limit)))
    }
}

extension ListSnapshot {
    var ids: [Int] { of(Order.self).visible.map(\.id) }
}

extension ListResponse {
    var ids: [Int] { screen.rows.compactMap { schema.id(forKey: $0.key) } }
    var message: String { screen.error?.message ?? "" }
}

extension [ListCount] {
    var summary: String { map { "\($0.value ?? "nil") \($0.count)" }.joined(separator: ", ") }
}

func encoded(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    return String(decoding: try encoder.encode(value), as: UTF8.self)
}
