import Foundation
import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

/// Sorting all rows at once, against comparing them two at a time.
@Suite struct QuerySortTests {
    struct Sample: Identifiable, Sendable {
        let id: Int
        let whole: Int?
        let large: UInt64
        let number: Double
        let decimal: Decimal?
        let flag: Bool
        let text: String?
        let date: Date

        var computed: String { text ?? "A" }

        init(id: Int, _ random: inout SeededGenerator) {
            self.id = id
            whole = random.one(of: [nil, .min, -1, 0, 1, 256, .max])
            large = random.one(of: [0, 7, .max, .max - 1])
            number = random.one(of: [.nan, -.infinity, -1.5, -0.0, 0, 1e-300, 2, .infinity])
            decimal = random.one(of: [nil, -3, 0, 2.5, 10])
            flag = random.oneIn(2)
            text = random.one(of: [nil, "", "a", "a\0", "B", "b", "é", "e\u{301}", "seven..", "seven..a", "😀"])
            date = Date(timeIntervalSince1970: random.one(of: [-1e9, -0.5, 0, 1e-7, 1e-6, 1e9]))
        }
    }

    let schema = ListSchema<Sample>([
        .field("id", \.id), .field("whole", \.whole), .field("large", \.large), .field("number", \.number),
        .field("decimal", \.decimal), .field("flag", \.flag), .field("text", \.text), .field("date", \.date),
        .field("computed", \.computed, [.ordered(by: { $0.lowercased() < $1.lowercased() })]),
    ])

    @Test func aQueryInPlaceAndACollectionGiveTheOrderOfComparisons() async throws {
        let paths: [PartialKeyPath<Sample>] = [
            \.whole, \.large, \.number, \.decimal, \.flag, \.text, \.date, \.computed,
        ]
        for seed in 0..<size(short: 16, long: 48) {
            var random = SeededGenerator(seed)
            let rows = (0..<random.one(of: [9, 300])).shuffled(using: &random).map { Sample(id: $0, &random) }
            let first = paths[seed % paths.count]
            let query = schema.all.sorted(by: first, descending: seed / paths.count % 2 == 0)
                .thenSorted(by: random.one(of: paths.filter { $0 != first }), descending: random.oneIn(2))
            let list = ListService(rows)
            await list.load(query)
            let order = try #require(list.snapshot.question.terms).order
            let expected = rows.sorted { order.precedes(AnyListItem(item: $0).box, AnyListItem(item: $1).box) }

            let source = ListCollection(rows, schema: schema, pageSize: rows.count).source
            for snapshot in [list.snapshot, await source.snapshot(for: PageRequest().asking(query))] {
                try #require(snapshot.of(Sample.self).visible.map(\.id) == expected.map(\.id), "seed \(seed)")
            }
        }
    }
}
