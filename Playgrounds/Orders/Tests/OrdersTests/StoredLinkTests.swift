import Foundation
import ListKitSQL
import ListKitWeb
import Testing

@testable import Orders

/// A table's cursors hold the database's own values. Add fixtures; never change those that are there.
@Suite struct StoredLinkTests {
    struct Part: Identifiable, Decodable {
        let id: Int
        let name: String?
        let price: Decimal
        let weight: Double
        let made: Date
        let code: UUID
        let parent: Int?
    }

    struct Link: Codable {
        let isTree: Bool
        let link: String
        let keys: [String]
    }

    static let schema = ListSchema<Part>([
        .field("id", \.id), .field("name", \.name), .field("price", \.price, [.summed]), .field("weight", \.weight),
        .field("made", \.made), .field("code", \.code), .field("parent", \.parent),
    ])

    @Test(arguments: Engine.available) func linksStillLeadToTheirRows(engine: Engine) async throws {
        let rows = (1...6).map { id in
            let name = id == 3 ? "NULL" : "'\(["ash", "birch", "cedar"][id % 3])'"
            let code = "'ab0\(id % 4)0000-0000-0000-0000-000000000000'"
            return "(\(id), \(name), \(id % 4).25, 0.\(7 - id), '2024-05-0\(id % 3 + 1) 09:30:00', \(code), NULL)"
        }
        let db = try engine.open(
            """
            CREATE TABLE parts (id integer PRIMARY KEY, name text, price numeric(6, 2), weight real, made timestamp,
                code uuid, parent integer);
            INSERT INTO parts VALUES \(rows.joined(separator: ", "))
            """)
        let table = ListSQL.Table(Self.schema, in: db.database, from: "parts")
        func page(at link: String, isTree: Bool) async -> ListScreen {
            await ListEndpoint(isTree ? table.tree(parentID: \.parent) : table.source, secret: "v1").respond(to: link)
                .screen
        }
        let file = URL(filePath: #filePath).deletingLastPathComponent()
            .appending(path: "Fixtures/cursors-\(engine)-v1.jsonl")
        let lines = try String(contentsOf: file, encoding: .utf8).split(separator: "\n")
        #expect(lines.count == 8)
        for stored in try lines.map({ try JSONDecoder().decode(Link.self, from: Data($0.utf8)) }) {
            #expect(await page(at: stored.link, isTree: stored.isTree).rows.map(\.key) == stored.keys, "\(stored.link)")
        }
    }
}
