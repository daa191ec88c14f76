import Testing

@testable import ListKitTerminal

@Suite struct TableTests {
    private struct City: ListItem {
        let id: Int
        let title: String
        let country: String
    }

    private let cities = [
        City(id: 7, title: "東京", country: "Japan"), City(id: 120, title: "Rio de Janeiro", country: "Brazil"),
    ]
    private let renderer = ListTextRenderer(columns: [
        ListColumn("City"), ListColumn("No", \City.id), ListColumn("In") { (city: City) in "\(city.country)" },
    ])

    @Test func columnsAlignByCellsAndShrinkToFit() {
        let service = ListService(cities)
        #expect(
            service.text(renderer) == "City             No  In\n東京              7  Japan\nRio de Janeiro  120  Brazil")
        #expect(service.text(renderer, width: 20) == "City      No  In\n東京       7  Japan\nRio de…  120  Brazil")
        #expect(service.text(renderer, width: 12) == "City      No\n東京       7\nRio de…  120")
    }

    @Test func guidesGoInTheFirstColumnAndHeadersSpanTheTable() {
        let service = ListService(cities.prefix(1), sectionedBy: { _ in "A long section title" })
        #expect(service.text(renderer) == "  City    No  In\n▾ A long section title (1)\n└── 東京   7  Japan")
    }

    @Test func theWidestColumnsShrinkFirstAndTheLastAreDropped() {
        let cases: [(Int, [Int])] = [
            (37, [20, 3, 10]), (30, [13, 3, 10]), (22, [8, 3, 7]), (17, [4, 3, 6]), (16, [11, 3]),
            (8, [8]), (2, [2]), (0, [0]),
        ]
        for (available, widths) in cases {
            let needs = [(20, 4), (3, 3), (10, 6)].enumerated().map { index, sizes in
                ColumnWidths.Need(
                    index: index, priority: 0, natural: sizes.0, roomy: sizes.1, tight: sizes.1, least: sizes.1)
            }
            var line = ColumnWidths(needs, in: available)
            line.drop(until: \.least, keeping: 1)
            #expect(line.widths == widths)
        }
    }
}
