import Testing

@testable import ListKitTerminal

@Suite struct ColumnWidthsTests {
    @Test func theWidestColumnsShrinkFirstAndTheLastAreDropped() {
        let cases: [(Int?, [Int])] = [
            (nil, [20, 3, 10]), (37, [20, 3, 10]), (30, [13, 3, 10]), (22, [8, 3, 7]), (17, [4, 3, 6]), (16, [11, 3]),
            (8, [8]), (2, [2]), (0, [0]),
        ]
        for (available, widths) in cases {
            #expect(ColumnWidths.fit([20, 3, 10], minimums: [4, 4, 6], into: available) == widths)
        }
    }
}
