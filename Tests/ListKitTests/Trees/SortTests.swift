import Foundation
import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

/// Sorting by radix, against sorting by comparison.
@Suite(LongRunning()) struct SortTests {
    private struct Record: ListItem {
        let isOdd: Bool
        let id: Int
        let whole: Int
        let wide: Int64
        let small: Int8
        let real: Double
        let date: Date
        let title: String
        var computed: Int { whole % 7 }

        init(_ id: Int, _ random: inout SeededGenerator) {
            self.id = id
            isOdd = id % 2 == 1
            whole = [.min, .max, random.below(9) - 4, Int(truncatingIfNeeded: random.next())][random.below(4)]
            wide = Int64(whole >> 40)
            small = Int8(truncatingIfNeeded: whole)
            real = [.nan, -0.0, 0, .infinity, -.infinity, Double(whole), 1 / Double(whole)][random.below(7)]
            date = Date(timeIntervalSinceReferenceDate: Double(wide) / 8)
            // The first rows are ASCII, which takes another way than the rest.
            let parts = ["a", "B", "\0", "shared/", "shared/prefix/", "f", "é", "e\u{301}", "한", "\u{1112}\u{1161}"]
            let text = (0..<random.below(5)).map { _ in parts[random.below(id < 1_000 ? 6 : 10)] }.joined()
            // `String.<` gives no order to a text and a longer one that starts with it in another normal form, such as
            // "e\u{301}" and "éa". So no such title is the start of another.
            title = id < 1_000 ? text : text + "."
        }
    }

    @Test(arguments: runsLong ? [30, 1_000, 2_000] : [30, 1_000], [false, true])
    func eachKindOfKeyGivesTheOrderOfAStableSort(count: Int, descending: Bool) {
        var random = SeededGenerator(count)
        let records = (0..<count).map { Record($0, &random) }
        func check<Key: Comparable>(_ key: (Record) -> Key, _ sort: (ListService) -> Void) {
            let list = ListService([Row(-1, "~")])
            list.appendItems(records.dropLast(5))
            sort(list)
            for record in records.suffix(5) { list.appendItems([record]) }
            let keyed = records.filter { key($0) == key($0) }.sorted {
                descending ? key($1) < key($0) : key($0) < key($1)
            }
            let expected = keyed.map(\.id) + records.filter { key($0) != key($0) }.map(\.id)
            #expect(list.snapshot.rows.compactMap { $0.item.as(Record.self)?.id } == expected, "\(Key.self)")
        }
        func check<Key: Comparable & Sendable>(_ path: any KeyPath<Record, Key> & Sendable) {
            check({ $0[keyPath: path] }, { $0.sort(by: path, descending: descending) })
        }
        check(\.whole)
        check(\.wide)
        check(\.small)
        check(\.real)
        check(\.date)
        check(\.title)
        check(\.computed)
        check({ Folding.fold($0.title) }, { $0.sortByTitle(descending: descending) })
    }

    @Test(arguments: [["éa", "e\u{301}"], ["e\u{301}", "éa"]])
    func textsOfWhichNeitherIsLessKeepTheirOrder(titles: [String]) {
        let records = [Row(0, titles[0]), Row(1, titles[1])]
        let list = ListService(records)
        list.sort(by: \Row.title)
        #expect(list.titles == records.sorted { $0.title < $1.title }.map(\.title))
    }

    @Test func aPropertyOfAnObjectIsReadThroughItsKeyPath() {
        final class Thing: Identifiable, Sendable {
            let id: Int

            init(_ id: Int) { self.id = id }
        }
        let list = ListService([2, 3, 1].map(Thing.init))
        list.sort(by: \Thing.id)
        #expect(list.titles == ["1", "2", "3"])
    }

    @Test func aLongRangeIsSortedByWiderDigits() {
        var random = SeededGenerator(1)
        var words = (0..<40_000).map { SortWord(word: random.next() & 0xF000_0000_00FF_0FFF, index: Int32($0)) }
        let expected = [0] + words.dropFirst().sorted { $0.word < $1.word }.map(\.index)
        words.sortByWord(in: 1..<words.count)
        #expect(words.map(\.index) == expected)
    }
}
