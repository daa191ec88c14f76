import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

struct FuzzyTests {
    private func list(_ titles: [String], _ matcher: ListMatcher = .fuzzy) -> ListService {
        ListService(values: titles, options: ListOptions(matcher: matcher))
    }

    private func marked(_ row: ListRow) -> String {
        row.title.indices.map { index in
            row.matchedRanges.contains { $0.contains(index) }
                ? row.title[index].uppercased() : row.title[index].lowercased()
        }.joined()
    }

    @Test(arguments: [
        ("pyjsondec", ["python3/json/decoder.py", "copy/js/tone/index.c"], "PYthon3/JSON/DECoder.py"),
        ("dec json", ["json/decoder.py", "indecent/jargons/one"], "JSON/DECoder.py"),
        ("ls", ["src/ListService.swift", "src/pulse.c"], "src/ListService.swift"),
        ("main", ["app/main.c", "app/core/main.c", "main/app.c", "app/domain.c"], "app/MAIN.c"),
        ("cafe", ["menu/Café", "cold/safe"], "menu/CAFÉ"), ("ab", ["a-a-ab", "axb"], "a-a-AB"),
    ])
    func theBestMatchComesFirst(text: String, order: [String], best: String) {
        let list = list(order.reversed() + ["zzz"])
        list.search(text)
        #expect(list.titles == order && list.snapshot.rows.first.map(marked) == best)
    }

    @Test func aTitleMatchesIfItHoldsEachWordInOrderWhateverItsScript() {
        var random = SeededGenerator(1)
        func text(_ limit: Int) -> String {
            String((0...random.below(limit)).compactMap { _ in random.pick(Array("abcAB/_ 1")) })
        }
        var matches = 0
        for _ in 0..<1_500 {
            let title = text(30)
            let needle = text(7)
            let expected = needle.lowercased().split(separator: " ").allSatisfy { word in
                title.lowercased().reduce(word) { $0.dropFirst($0.first == $1 ? 1 : 0) }.isEmpty
            }
            let score = FuzzyText(needle).score(of:)
            matches += expected ? 1 : 0
            #expect((score(title) != nil) == expected, "\(needle) in \(title)")
            #expect(ListMatcher.fuzzyTest(for: needle)(title) == expected, "\(needle) in \(title)")
            // The last bit says whether it is spelled as it was typed.
            let accented = String(title.map { $0 == "c" ? "ç" : $0 })
            #expect(score(accented).map { $0 >> 1 } == score(title).map { $0 >> 1 }, "\(needle) in \(title)")
            guard expected, !needle.contains(" ") else { continue }
            let list = list([title])
            list.search(needle)
            #expect(list.snapshot.rows[0].matchedRanges.map { title[$0] }.joined().lowercased() == needle.lowercased())
        }
        #expect((300..<1_200).contains(matches))
    }

    @Test(arguments: [63, 64, 65, 200])
    func aWordMayBeOfAnyLength(count: Int) {
        let word = String(repeating: "a", count: count - 1) + "b"
        let titles = ["x" + word, "é" + word, String(word.dropLast()), "é", ""]
        #expect(titles.map(ListMatcher.fuzzyTest(for: word)) == [true, true, false, false, false])
    }

    @Test func aParentRanksAsItsBestMatchAndAPathIsSearchedWhole() {
        let paths = ["copy/js/tone/index.c", "lib/python3/io.py", "lib/python3/json/decoder.py", "readme"]
        let tree = ListService(paths: paths, options: ListOptions(matcher: .fuzzy.inPaths(), canMove: { _ in true }))
        tree.search("pyjsondec")
        #expect(
            tree.snapshot.rows.map(marked) == ["lib", "python3", "json", "DECoder.py", "copy", "js", "tone", "iNDEx.C"])
        let rows = tree.snapshot.rows
        #expect(tree.send(.move(rows[4].id, before: rows[0].id))?.kind == .refused)
        tree.search("")
        #expect(tree.titles == ["copy", "lib", "readme"])
    }

    @Test func aNewTitleIsMatchedInThePathsThatHoldItAndNoOthers() {
        let scored = Locked(0)
        let matcher = ListMatcher.standard.inPaths().ranked { _, _ in scored.withLock { exchange(&$0, with: $0 + 1) } }
        let chain = ListService(
            rows(0..<200), parentID: { $0.id == 0 ? nil : $0.id - 1 }, options: ListOptions(matcher: matcher))
        chain.search("top")
        chain.updateItems([Row(0, "top")])
        #expect(chain.snapshot.matchCount == 65)
        chain.search("/")
        scored.withLock { $0 = 0 }
        chain.updateItems([Row(0, "first")])
        #expect(scored.withLock { $0 } == 64)
    }

    @Test func eachWordMayBeInAnySearchedField() {
        struct Bug: ListItem {
            let id: Int
            let title: String
            let owner: String?
            let secret: String
        }
        let schema = ListSchema<Bug>([
            .field("id", \.id, [.searched]), .field("title", \.title, [.searched]),
            .field("owner", \.owner, [.searched]), .field("secret", \.secret, [.searched, .hidden]),
        ])
        let bugs = [
            Bug(id: 41, title: "Crash", owner: "core", secret: "x"), Bug(id: 7, title: "Typo", owner: nil, secret: "x"),
        ]
        let found = [ListMatcher.fuzzy, .standard].map { matcher in
            let list = ListService(bugs, options: ListOptions(matcher: matcher.inFields(of: schema)))
            return ["cor crsh", "7", "core", "hc", "x"].map {
                list.search($0)
                return list.titles.joined()
            }
        }
        #expect(found == [["Crash", "Typo", "Crash", "", ""], ["", "Typo", "Crash", "", ""]])
    }

    @Test func oneMoreLetterLooksOnlyAtTheLastMatches() {
        let reads = Locked(0)
        let options = ListOptions(matcher: .fuzzy).describing(Row.self) { row in
            reads.withLock { $0 += 1 }
            return row.title
        }
        let list = ListService(rows(0..<10_000), options: options)
        let counts = ["77", "777", "777 1", "77"].map { text in
            reads.withLock { $0 = 0 }
            list.search(text)
            return [reads.withLock { $0 }, list.snapshot.matchCount ?? 0]
        }
        #expect(counts == [[10_000, 523], [523, 37], [37, 4], [10_000, 523]])
    }

    @Test func aLargeListIsRankedAsItsTitlesScoreAndStaysSoAsRowsArrive() {
        var random = SeededGenerator(2)
        let all = (0..<14_000).map { Row($0, String((0..<8).compactMap { _ in random.pick(Array("abcd/")) })) }
        let list = ListService(all[..<9_000], options: ListOptions(matcher: .fuzzy))
        list.search("abc")
        list.appendItems(all[9_000..<13_900])
        list.appendItems(all[13_900...])
        let score = FuzzyText("abc").score(of:)
        let expected = all.compactMap { row in score(row.title).map { (id: row.id, score: $0) } }
        #expect(list.snapshot.rows.map { $0.id.as(Int.self) } == expected.sorted { $0.score > $1.score }.map(\.id))
    }

    @Test func aBackgroundSearchOfPathsCatchesUpWithAMove() async {
        let meanwhile = Locked<(() -> Void)?>(nil)
        let matcher = ListMatcher.fuzzy.inPaths().ranked { _, _ in
            meanwhile.withLock { $0.take() }?()
            return 0
        }
        let tree = ListService(paths: ["x/stall", "y/z/leaf"], options: ListOptions(matcher: matcher))
        let rows = Array(tree.snapshot.depthFirst())
        meanwhile.withLock { $0 = { try? tree.moveItem(rows[3].id, to: rows[0].id, at: 0) } }
        tree.send(.search("x/l"))
        await tree.settled()
        #expect(tree.outline == "x .z ..leaf .stall" && tree.snapshot.brokenInvariants == [])
    }
}
