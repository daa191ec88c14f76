import Testing

@testable import ListKitTesting

struct LineDiffTests {
    @Test func longUnchangedStretchesAreFolded() {
        let expected = (1...20).map(String.init)
        var actual = expected
        actual[9] = "10 "
        let lines = LineDiff(expected: expected, actual: actual).lines
        #expect(
            lines == [
                "  ... 6 lines the same", "  7", "  8", "  9", "- 10", "+ 10 ¬", "  11", "  12", "  13",
                "  ... 7 lines the same",
            ])
    }

    @Test(arguments: 1...20) func bothTextsCanBeReadBackFromTheDiff(seed: UInt64) {
        var generator = SeededGenerator(seed: seed)
        func text() -> [String] { (0..<generator.next() % 5).map { _ in String(generator.next() % 3) } }
        let expected = text()
        let actual = text() + ["end"]
        let lines = LineDiff(expected: expected, actual: actual).lines
        #expect(lines.filter { $0.first != "+" }.map { String($0.dropFirst(2)) } == expected)
        #expect(lines.filter { $0.first != "-" }.map { String($0.dropFirst(2)) } == actual)
    }

    @Test func hugeDifferenceIsCutShort() {
        let lines = LineDiff(expected: (0..<20_000).map { "a\($0)" }, actual: (0..<20_000).map { "b\($0)" }).lines
        #expect(lines.count == 201)
        #expect(lines.last == "  ... 39800 more lines")
    }
}
