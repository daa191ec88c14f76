import ListKit
import Testing

@Suite struct FuzzyOperatorTests {
    static let titles = ["notes", "NOTES", "my notes.txt", "no tea sets", "Nötes!", "end$"]

    @Test(arguments: [
        ("'notes", "notes|NOTES|Nötes!|my notes.txt"), ("^notes", "notes|NOTES|Nötes!"), ("tes$", "notes|NOTES"),
        ("^notes$", "notes|NOTES"), ("!notes", "no tea sets|end$"), ("notes !txt$ !^notes", "no tea sets"),
        ("'end$", "end$"), ("'!", "Nötes!"), ("NOTES ^", "NOTES|notes|Nötes!|my notes.txt|no tea sets"),
    ])
    func anOperatorAsksForTheWordInOnePiece(text: String, found: String) {
        let list = ListService(values: Self.titles, options: ListOptions(matcher: .fuzzy))
        // Letter by letter, as each search may start from the last one's matches.
        for length in 1...text.count { list.search(String(text.prefix(length))) }
        #expect(list.snapshot.rows.map(\.title).joined(separator: "|") == found)
    }

    @Test func anAnchoredWordIsHighlightedWhereItIsAnchored() {
        let list = ListService(values: ["ab/ab.ab"], options: ListOptions(matcher: .fuzzy))
        list.search("ab$ !x")
        let row = list.snapshot.rows[0]
        #expect(row.matchedRanges.map { row.title[$0.lowerBound...] } == ["ab"])
    }
}
