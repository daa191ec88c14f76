import Testing

@testable import ListKit

struct RecentWordsTests {
    @Test func anAnswerGetsOnlyTheUpdatesThatWereConfirmedAfterItWasAskedFor() {
        var words = RecentWords()
        for time in [1, 5] {
            let kind = RowChange.Kind.updatedUnloaded { box in
                AnyListItem(item: Row(7, "\(box.model(as: Row.self)?.title ?? "") \(time)")).box
            }
            words.add(RowChange(kind: kind, id: id(7)), at: time, identity: .global)
        }
        func title(askedAt time: Int) -> String? {
            let page = [AnyListItem(item: Row(7, "at")).box]
            return words.corrected(page, under: .root, askedAt: time, in: ListService().snapshot.frame.contents)
                .first?.model(as: Row.self)?.title
        }
        #expect([1, 3, 6].map(title) == ["at 1 5", "at 5", "at"])
        words.forget(before: 3)
        #expect(words.count == 1)
    }
}
