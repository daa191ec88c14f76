import ListKit
import Testing

// Unchecked: each test uses its object on one thread.
private final class Object: ListItem, Equatable, @unchecked Sendable {
    let id: Int
    var title: String
    init(_ id: Int, _ title: String) {
        self.id = id
        self.title = title
    }
    static func == (a: Object, b: Object) -> Bool { a.id == b.id && a.title == b.title }
}

private struct Status: Error, CustomStringConvertible {
    let code: Int
    var description: String { "Request failed" }
}

struct ModelKindTests {
    @Test func closuresOverErasedItemsAreCalled() {
        let items = [AnyListItem(item: Row(2, "b")), AnyListItem(item: Row(1, "a"))]
        let sorted = ListService(items)
        sorted.sort(by: \AnyListItem.title)
        #expect(sorted.titles == ["a", "b"])
        #expect(ListService(items, title: { "<\($0.id)>" }).titles == ["<Row:2>", "<Row:1>"])
        #expect(ListService(items, sectionedBy: { $0.title }).outline == "b .b a .a")
    }

    @Test func anObjectThatWasChangedInPlaceIsPublishedAndMatchedAgain() {
        let object = Object(1, "a")
        let list = ListService([object])
        list.search("a")
        let seen = list.updates.record()
        list.updateItem(ListID(object), as: Object.self) { $0.title = "z" }
        list.updateItems([object])
        list.setItems([object])
        #expect(seen.values.count > 1)
        #expect(list.titles == [])
    }

    @Test func aModelIsReleasedOutsideTheCommit() async {
        await #expect(processExitsWith: .success) {
            let list = ListService()
            let log = ListService()
            list.batch { list in
                list.appendItems([Noisy(1) { log.appendValues(["gone"]) }])
                list.removeItems(ids: [ListID(Noisy.self, 1)])
            }
        }
    }

    @Test func anEqualFailureStillGivesItsOwnErrorBack() {
        let list = ListService()
        list.fail(Status(code: 500))
        list.fail(Status(code: 401))
        #expect((list.listState.error?.underlying as? Status)?.code == 401)
    }

    @Test func reflectionEndsSoThatAFailedExpectationCanPrint() {
        let list = ListService(rows([1]))
        let subjects: [Any] = [list.snapshot.rows[0], list.snapshot, list.snapshot.rows, list]
        for subject in subjects {
            var stack = [subject]
            var count = 0
            while count < 20_000, let next = stack.popLast() {
                stack += Mirror(reflecting: next).children.map(\.value)
                count += 1
            }
            #expect(count < 20_000, "\(type(of: subject))")
        }
    }

    @Test func aRowStandsForItsItem() {
        let first = ListService(rows(1...2))
        let second = ListService()
        second.setItems(first.snapshot.rows)
        second.append(first.snapshot.rows[0])
        #expect(second.items(of: Row.self) == rows(1...2))
    }
}
