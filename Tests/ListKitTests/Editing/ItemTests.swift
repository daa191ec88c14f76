import Foundation
import ListKit
import Testing

struct ItemTests {
    struct Secretive: Identifiable, Sendable {
        let id = 7
        private let password = "hunter2"
    }

    struct Described: Identifiable, Sendable, CustomStringConvertible {
        let id: Int64
        var description: String { "described" }
    }

    struct Tagged<ID: Hashable & Sendable>: Identifiable, Sendable { let id: ID }

    struct Code: Hashable, ExpressibleByStringLiteral {
        let text: String
        init(stringLiteral: String) { text = stringLiteral }
    }

    class Animal: Identifiable, @unchecked Sendable {  // Unchecked: it has no mutable state.
        let id = 1
    }

    final class Dog: Animal, @unchecked Sendable {}  // Unchecked: it adds no state.

    @Test func typeAndIDTogetherAreTheIdentity() {
        let service = ListService()
        service.append(Contact(id: 1, name: "Ada"), Row(1, "Tea"))
        service.removeItems([Row(1)])
        #expect(service.items(of: Contact.self).map(\.name) == ["Ada"])
        #expect(service.items.count == 1)
        #expect(service.items[0].as(Row.self) == nil)
    }

    @Test func titlesComeFromTheClosureTheItemTheDescriptionOrTheID() {
        let service = ListService([Contact(id: 1, name: "Ada")], title: \.name)
        service.append(Row(2, "Own"), Described(id: 3), Secretive())
        #expect(service.titles == ["Ada", "Own", "described", "7"])
        #expect(service.snapshot.rows[0].item.title == "Ada")
    }

    @Test func wrappingAgainChangesNothing() {
        let item = AnyListItem(item: Contact(id: 1, name: "Ada"))
        #expect(AnyListItem(item: item) == item)
        #expect(AnyListItem(item: item).as(Contact.self)?.name == "Ada")
        #expect(ListID(item) == ListID(Contact.self, 1))
    }

    @Test func aSubclassObjectHasOneIdentity() {
        let dog = Dog()
        let service = ListService([dog as Animal])
        #expect(AnyListItem(item: dog).id == AnyListItem(item: dog as Animal).id)
        #expect(service.snapshot[ListID(Dog.self, 1)]?.item.as(Dog.self) === dog)
    }

    @Test func idsOfEveryTypeAreFoundAndGivenBack() {
        let uuid = UUID()
        let service = ListService()
        service.append(
            Described(id: -3), Tagged(id: uuid), Tagged(id: "é"), Tagged<Code>(id: "c"), Tagged(id: UInt64.max))
        let ids = [
            ListID(Described.self, -3), ListID(Tagged<UUID>.self, uuid), ListID(Tagged<String>.self, "e\u{301}"),
            ListID(Tagged<Code>.self, "c"), ListID(Tagged<UInt64>.self, .max),
        ]
        #expect(ids.map(service.snapshot.index(of:)) == [0, 1, 2, 3, 4])
        #expect(ids[0].as(Int64.self) == -3 && ids[1].as(UUID.self) == uuid && ids[3].as(Code.self) == "c")
    }

    @Test func equalValuesStaySeparateRowsAndKeepThemAcrossSetValues() {
        let service = ListService(values: ["a", "b", "a"])
        service.appendValues(["a"])
        service.select(service.snapshot.rows[2].id)
        let updates = service.updates.dropFirst().record()
        service.setValues(["a", "a", "c"])
        #expect(service.titles == ["a", "a", "c"])
        #expect(service.snapshot.rows.map(\.isSelected) == [false, true, false])
        #expect(updates.values.map(\.changes) == [[.remove(1..<2), .remove(3..<4), .insert(2..<3)]])
    }

    @Test func modelsThatCannotBeComparedCountAsChanged() {
        let service = ListService()
        service.append(Contact(id: 1, name: "Ada"), Row(2))
        let updates = service.updates.dropFirst().record()
        service.updateItems([Row(2)])
        service.updateItems([Contact(id: 1, name: "Ada")])
        service.setItems(service.items)
        #expect(updates.values.map(\.changes) == [[.update(0..<1)], [.update(0..<1)]])
    }

    @Test func aRemovedModelIsReleased() {
        let service = ListService()
        weak var weakDog: Dog?
        do {
            let dog = Dog()
            weakDog = dog
            service.append(dog, Row(1))
        }
        #expect(weakDog != nil)
        service.removeItems(ids: [ListID(Dog.self, 1)])
        #expect(weakDog == nil)
    }
}
