import ListKit
import ListKitTesting
import TestSupport
import Testing

struct EditingTests {
    @Test func aRepeatedIDUpdatesItsRowAndIsReported() {
        let service = ListService(rows(1...2))
        let reports = service.diagnostics.record()
        service.appendItems([Row(3), Row(1, "one"), Row(3, "three")])
        #expect(service.titles == ["one", "2", "three"])
        service.setItems([Row(5), Row(6), Row(5, "five")])
        #expect(service.titles == ["five", "6"])
        #expect(reports.values.map(\.kind) == [.repeatedID, .repeatedID])
        #expect(reports.values.map(\.ids) == [[id(1), id(3)], [id(5)]])
        #expect(ListService([Row(1), Row(1)]).initialDiagnostics.map(\.ids) == [[id(1)]])
    }

    @Test func anUnknownIDChangesNothingAndTheCallerCanTell() {
        let service = ListService(rows(1...2))
        let updates = service.updates.dropFirst().record()
        let reports = service.diagnostics.record()
        #expect(service.updateItems([Row(9)]) == 0)
        #expect(service.removeItems(ids: [id(9)]) == 0)
        #expect(!service.updateItem(id(9)) { (row: inout Row) in row.title = "x" })
        #expect(errorKind { try service.insertItems([Row(3)], before: id(9)) } == .unknownID)
        #expect(errorKind { try service.appendItems([Row(3)], to: id(9)) } == .unknownID)
        #expect(updates.values.isEmpty)
        #expect(reports.values.map(\.description) == Array(repeating: "No row has this id: Row:9.", count: 3))
    }

    @Test func anUpdateInPlaceCannotChangeTheIDOrTheType() {
        let service = ListService(rows(1...2))
        #expect(!service.updateItem(id(1)) { (row: inout Row) in row = Row(2, "clash") })
        #expect(!service.updateItem(id(1)) { (contact: inout Contact) in contact.name = "x" })
        #expect(service.updateItem(id(1), as: Row.self) { $0.title += "!" })
        #expect(service.titles == ["1!", "2"])
    }

    @Test func anIndexOutOfRangeLosesNoRow() {
        let service = ListService(rows(1...2))
        let reports = service.diagnostics.record()
        service.insertItems([Row(3)], at: .max)
        service.insertItems([Row(0)], at: .min)
        #expect(service.titles == ["0", "1", "2", "3"])
        #expect(reports.values.map(\.kind) == [.outOfRange, .outOfRange])
        #expect(errorKind { try service.moveItem(id(1), to: nil, at: 4) } == .outOfRange)
        #expect(errorKind { try service.moveItems(fromOffsets: [4], toOffset: 0) } == .outOfRange)
        #expect(service.snapshot.rows[9...].isEmpty)
        #expect(service.snapshot.rows[2..<99].map(\.title) == ["2", "3"])
    }

    @Test func underASearchIndicesMeanSourceOrderAndOffsetsMeanVisibleRows() throws {
        let service = ListService([Row(1, "ax"), Row(2, "b"), Row(3, "cx"), Row(4, "d"), Row(5, "ex")])
        service.search("x")
        service.insertItems([Row(6, "fx")], at: 2)
        #expect(service.titles == ["ax", "fx", "cx", "ex"])
        try service.moveItems(fromOffsets: [3], toOffset: 1)
        service.removeItems([Row(3)])
        service.search("")
        #expect(service.titles == ["ax", "b", "ex", "fx", "d"])
        service.sortByTitle()
        #expect(errorKind { try service.moveItems(fromOffsets: [0], toOffset: 2) } == .refused)
    }

    @Test func changesComeAsRanges() throws {
        let service = ListService(rows(0..<100))
        let updates = service.updates.record()
        service.appendItems(rows(100..<150))
        service.removeItems(rows(10..<20))
        try service.moveItem(id(0), after: id(5))
        service.updateItems([Row(1, "a"), Row(2, "b")])
        let expected: [ListChange] = [
            .insert(0..<100), .insert(100..<150), .remove(10..<20), .move(0..<1, to: 5), .update(0..<2),
        ]
        #expect(updates.values.flatMap(\.changes) == expected)
    }

    @Test func aBatchLargerThanTheLogStillGivesItsChanges() {
        let service = ListService(rows(0..<3_000))
        let updates = service.updates.dropFirst().record()
        service.removeItems(rows(500..<2_500))
        #expect(updates.values.map(\.changes) == [[.remove(500..<2_500)]])
    }

    @Test func rowsThatABatchClearsAndAddsAgainAreTheSameRows() {
        let service = ListService(rows(1...3))
        let updates = service.updates.dropFirst().record()
        service.batch { list in
            list.removeAllItems()
            list.appendItems(rows(2...4))
        }
        #expect(updates.values.map(\.changes) == [[.remove(0..<1), .insert(2..<3)]])
    }

    @Test func setItemsTellsEqualModelsWithOtherIDsApart() {
        struct Loose: Identifiable, Equatable {
            let id: Int
            static func == (left: Loose, right: Loose) -> Bool { true }
        }
        let service = ListService([Loose(id: 1), Loose(id: 2)])
        service.setItems([Loose(id: 2), Loose(id: 3)])
        #expect(service.items(of: Loose.self).map(\.id) == [2, 3])
    }

    @Test func snapshotsOfTwoServicesAreComparedByID() {
        let old = ListService(rows(1...3))
        let new = ListService([Row(3), Row(1, "one"), Row(2), Row(4)])
        #expect(new.snapshot.changes(since: old.snapshot) == [.insert(3..<4), .move(2..<3, to: 0), .update(1..<2)])
    }

    @Test(arguments: 1...30)
    func twoArraysAreDiffedWithTheFewestMoves(seed: Int) {
        var random = SeededGenerator(seed)
        let old = Array(0..<random.below(80))
        var new = old.filter { _ in !random.oneIn(4) } + (100..<101 + random.below(9))
        for _ in 0..<random.below(9) { new.swapAt(random.below(new.count), random.below(new.count)) }
        let drawn = [old, new].map { ListService(rows($0)).snapshot.rows.map(DrawnRow.init) }
        #expect(fault(in: ListChange.between(old, and: new), from: drawn[0], to: drawn[1]) == nil)
        let repeats = [old, new].map { $0.map { $0 % 5 } }
        #expect(
            replay(ListChange.between(repeats[0], and: repeats[1]), on: repeats[0]) { repeats[1][$0] } == repeats[1])
    }
}
