import ListKit
import ListKitTesting
import TestSupport
import Testing

struct SearchTests {
    @Test func matchesShowUnderOpenAncestorsAndClearingRestoresTheExpansion() {
        let tree = ListService(files, children: \.children)
        tree.expand(tree.file("docs"))
        tree.expand(tree.file("src/lib"))
        tree.search("README")
        #expect(tree.outline == "src .app ..readme docs .readme" && tree.snapshot.matchCount == 2)
        tree.collapse(tree.file("docs"))
        tree.search("lib")
        #expect(tree.outline == "src .lib")
        tree.expand(tree.file("src/lib"))
        #expect(tree.outline == "src .lib ..util")
        tree.search("")
        #expect(tree.outline == "src docs .guide .readme license" && tree.snapshot.matchCount == nil)
    }

    @Test(arguments: [ListOptions(), ListOptions(matcher: .fuzzy)])
    func aMatchOpensToTheRowsOfItsSectionsHoweverTheyCameThere(options: ListOptions) throws {
        let list = ListService([Row(0, "hit")], options: options)
        list.search("hit")
        try list.setChildren(ListTree(rows(1..<3), sectionedBy: { _ in "s" }), of: id(0))
        list.expandAll()
        #expect(list.titles == ["hit", "s", "1", "2"])
        list.updateItems([Row(1, "hit 1")])
        #expect(list.titles == ["hit", "s", "hit 1"])
        list.updateItems([Row(1)])
        list.expandAll()
        #expect(list.titles == ["hit", "s", "1", "2"])

        let header = list.snapshot.rows[1].id
        try list.moveItem(header, to: nil, at: 1)
        #expect(list.titles == ["hit"])
        list.updateItems([Row(2, "hit 2")])
        #expect(list.titles == ["hit", "s", "hit 2"])
        list.updateItems([Row(2)])
        try list.moveItem(header, to: id(0), at: 0)
        list.expandAll()
        #expect(list.titles == ["hit", "s", "1", "2"])
    }

    @Test func aHiddenRowThatReturnsAsAMatchInheritsTheFocus() {
        let list = ListService([Row(1, "hit"), Row(2, "miss"), Row(3, "hit")])
        list.search("hit")
        list.focusedID = id(1)
        list.batch {
            $0.removeItems([Row(2)])
            $0.removeItems([Row(1)])
            $0.appendItems([Row(2, "hit")])
        }
        #expect(list.focusedID == id(2))
    }

    static let matching: [(title: String, text: String, found: [String])] = [
        ("Café CAFE", "cafe", ["Café", "CAFE"]), ("cafe\u{301}!", "CAFÉ", ["cafe\u{301}"]), ("cafe", "é", ["e"]),
        ("Straße", "SS", ["ß"]), ("Łódź Việt", "lodz viet", ["Łódź Việt"]), ("ПРИВЕТ", "вет", ["ВЕТ"]),
        ("\u{1112}\u{1161}\u{11AB}글", "한", ["한"]), ("か\u{3099}", "が", ["が"]), ("が", "か", []), ("й", "и", []),
        ("👩‍👩‍👧 🇩🇪", "🇩🇪", ["🇩🇪"]), ("aaaa", "aa", ["aa", "aa"]), ("a[b", "{", []), ("abc", "abcd", []),
        ("a\r\nb", "\nb", ["\r\nb"]), ("Αθήνα ΑΘΗΝΑ", "αθηνα", ["Αθήνα", "ΑΘΗΝΑ"]), ("ᾠδή", "ΩΔΗ", ["ᾠδή"]),
        ("Ёлка за\u{301}мок", "елка замок", ["Ёлка за\u{301}мок"]), ("и\u{306}", "Й", ["и\u{306}"]),
        ("שָׁלוֹם", "שלום", ["שָׁלוֹם"]), ("أَحْمَـد", "احمد", ["أَحْمَـد"]), ("ＰＤＦ資料", "pdf", ["ＰＤＦ"]),
        ("ｶﾞｲﾄﾞ", "ガイド", ["ｶﾞｲﾄﾞ"]), ("ｶﾞ", "カ", []), ("“Baker’s”", "baker's\"", ["Baker’s”"]),
        ("green tea", "“n t", ["n t"]), ("green tea", "\"green tea\"", ["green tea"]),
        ("Green tea", "tea ", ["tea"]), ("tea pot", "tea ", ["tea "]), ("teapot", "tea ", []),
        ("thé, vert", "the\u{3000}", ["thé"]), ("a b", " ", [" "]), ("옷", "ㅅ", []), ("과", "가", []),
        ("닭", "달", ["닭"]), ("달걀", "닭", ["달걀"]), ("किताब", "कत", []), ("\u{958}लम", "क\u{93C}ल", ["\u{958}ल"]),
        ("น\u{E49}\u{E39}", "น\u{E39}", ["น\u{E49}\u{E39}"]),
    ]

    @Test(arguments: matching)
    func theMatcherIgnoresWhatPeopleDoNotType(title: String, text: String, found: [String]) {
        let list = ListService([Row(1, title)])
        list.search(text)
        #expect(list.snapshot.rows.flatMap(\.matchedRanges).map { String(title[$0]) } == found)
        #expect(list.snapshot.rows.count == min(found.count, 1))
    }

    @Test func bytesAndCharactersGiveTheSameAnswers() {
        var random = SeededGenerator(1)
        func text(_ limit: Int) -> String {
            String((0...random.below(limit)).compactMap { _ in random.pick(Array("aAb@`[{")) })
        }
        var matches = 0
        for _ in 0..<1_500 {
            let title = text(70)
            let needle = text(4)
            let test = ListMatcher.standardTest(for: needle)
            let expected = title.lowercased().contains(needle.lowercased())
            matches += expected ? 1 : 0
            #expect(test(title) == expected && test(title + "語") == expected, "\(needle) in \(title)")
        }
        #expect((300..<1_200).contains(matches))
    }

    @Test func aHostsMatcherAndFilterBothHaveToPass() {
        let list = ListService(
            rows(8...22), options: ListOptions(matcher: ListMatcher(where: { $0.title.hasPrefix($1) })))
        list.search("2")
        #expect(list.titles == ["20", "21", "22"])
        list.filter(Row.self) { $0.id % 2 == 0 }
        #expect(list.titles == ["20", "22"])
        list.search("")
        #expect(list.snapshot.rows.count == 8)
        list.clearFilter()
        #expect(list.snapshot.rows.count == 15)
    }

    @Test func sortingIsStableHoldsAsRowsArriveAndEnds() {
        let list = ListService([Row(1, "b"), Row(2, "a"), Row(3, "b")])
        list.sort(by: \Row.title, descending: true)
        list.append(Contact(id: 9, name: ""))
        list.insertItems([Row(4, "b")], at: 1)
        list.appendItems([Row(5, "c")])
        #expect(list.snapshot.rows.map { $0.id.as(Int.self) } == [5, 1, 4, 3, 2, 9])
        list.clearSort()
        #expect(list.snapshot.rows.map { $0.id.as(Int.self) } == [1, 4, 2, 3, 9, 5])
    }

    @Test func titlesSortNaturallyAsAnOption() {
        let titles = [
            "a", "a 1", "a.b", "A2", "a02b", "a9", "á10", "a999999999", "a1000000000", "a" + "1\(UInt64.max)", "ab",
        ]
        var options = ListOptions()
        options.sortsTitlesNaturally = true
        let list = ListService(values: titles.reversed(), options: options)
        list.send(.sortByTitle)
        #expect(list.titles == titles)
        let plain = ListService(values: ["각", "a9", "가나", "a10"])
        plain.sortByTitle()
        #expect(plain.titles == ["a10", "a9", "가나", "각"])
    }

    @Test func anEditAsksTheMatcherOnceAndTheComparatorALogarithmicNumberOfTimes() {
        let calls = Locked((matcher: 0, comparator: 0))
        let list = ListService(rows(0..<2_000))
        list.filter { _ in calls.withLock { $0.matcher += 1 } == () }
        list.sort { first, second in calls.withLock { $0.comparator += 1 } == () && first.title < second.title }
        calls.withLock { $0 = (0, 0) }
        list.appendItems([Row(5_000)])
        list.updateItems([Row(7, "x")])
        #expect(calls.withLock { $0.matcher } == 2)
        #expect((20...48).contains(calls.withLock { $0.comparator }))
    }

    @Test func aBackgroundSearchCatchesUpWithEditsOrLosesToANewerOne() async {
        // It is run from inside the search, when that has begun and is outside the lock.
        let meanwhile = Locked<(() -> Void)?>(nil)
        let matcher = ListMatcher(where: { item, text in
            meanwhile.withLock { $0.take() }?()
            return item.title.contains(text)
        })
        let rows = [Row(1, "slow 1"), Row(2, "quick"), Row(3, "slow 3")]
        let list = ListService(rows, options: ListOptions(matcher: matcher))
        let seen = Locked("")
        meanwhile.withLock {
            $0 = {
                seen.withLock { $0 = "\(list.snapshot.pendingSearchText ?? "") \(list.titles.count)" }
                list.removeItems([Row(1)])
                list.appendItems([Row(4, "slow 4")])
                list.updateItems([Row(2, "slow 2"), Row(3, "quick")])
            }
        }
        list.send(.search("slow"))
        await list.settled()
        #expect(seen.withLock { $0 } == "slow 3")
        #expect(list.titles == ["slow 2", "slow 4"] && list.snapshot.brokenInvariants == [])

        let other = ListService(rows, options: ListOptions(matcher: matcher))
        let texts = other.updates.map(\.snapshot.searchText).removeDuplicates().record()
        meanwhile.withLock { $0 = { other.send(.search("quick")) } }
        other.send(.search("slow"))
        await other.settled()
        #expect(other.titles == ["quick"] && texts.values == ["", "quick"] && other.snapshot.pendingSearchText == nil)
    }
}
