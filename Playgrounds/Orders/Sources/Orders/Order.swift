import Foundation
import ListKit

enum Status: String, CaseIterable, Codable, Sendable { case open, paid, shipped, refunded }

struct Order: ListItem, Equatable, Codable {
    let id: Int
    var customer: String
    var status: Status
    var total: Decimal
    var placed: Date
    var warehouse: String?

    var title: String { "Order \(id)" }
}
