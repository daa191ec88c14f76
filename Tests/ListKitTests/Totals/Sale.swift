import Foundation
import ListKitTesting
import TestSupport

struct Sale: Identifiable, Equatable, Sendable {
    let id: Int
    var name = "a"
    var region: String?
    var kind = 0
    var placed = Date(timeIntervalSince1970: 0)
    var cents = 0
    var weight: Double?
    var parent: Int?

    static let schema = ListSchema<Sale>([
        .field("id", \.id), .field("name", \.name, [.searched]), .field("region", \.region), .field("kind", \.kind),
        .field("placed", \.placed), .field("cents", \.cents, [.summed]), .field("weight", \.weight, [.summed]),
        .field("parent", \.parent, [.hidden]),
    ])
}

extension Sale {
    /// Its time is within some hours of the start of a month, and its weight is one that adds up exactly.
    init(_ id: Int, _ random: inout SeededGenerator) {
        let month = random.one(of: [1_704_067_200, 1_706_745_600, 1_709_251_200])
        self.init(
            id: id, name: random.one(of: ["a", "b", "ab"]), region: random.one(of: ["east", "north", "west", "", nil]),
            kind: random.below(3), placed: Date(timeIntervalSince1970: Double(month + random.int(-9...9) * 3_600)),
            cents: random.int(-3...20), weight: random.oneIn(3) ? nil : Double(random.below(40)) / 8)
    }
}

extension ListRows {
    /// Each row's title, with a dot for each level of depth, a group's count, and its sum.
    var sums: [String] {
        map { row in
            let count = row.item.as(ListGroup.self).map { " (\($0.count))" } ?? ""
            let title = row.item.as(Sale.self)?.id.description ?? row.title
            return String(repeating: ".", count: row.depth) + title + count + " "
                + (row.sum(of: \Sale.cents)?.description ?? "?")
        }
    }
}
