import ListKit
import Testing

private struct Coded: ListItem, Equatable {
    let id: Int
    var code: Int
    var title: String
    var children: [Coded]?
}

private func tag(_ id: Int, _ group: Int) -> Tagged { Tagged(id: id, group: group, title: "t\(id)") }

struct ArrangementTests {
    @Test func anEmptyListTakesTheIdentityOfItsFirstTree() {
        let list = ListService()
        let reports = list.diagnostics.record()
        list.setItems(ListTree(paths: ["a/x", "b/x"]))
        list.expandAll()
        #expect(list.outline == "a .x b .x" && reports.values.isEmpty)
    }

    @Test func sectionsSurviveBeingHandedTheirOwnItems() {
        let list = ListService([tag(1, 7), tag(2, 7), tag(3, 8)], sectionedBy: \.group)
        let before = list.outline
        list.setItems(list.items.filter { _ in true })
        #expect(list.outline == before)
        let isHeader = list.snapshot.rows[0].isSectionHeader
        #expect(isHeader)
    }

    @Test func anInsertedRowJoinsItsSection() {
        let list = ListService([tag(1, 7)], sectionedBy: \.group)
        list.insertItems([tag(2, 7)], at: 0)
        #expect(list.outline == "7 .t1 .t2")
    }

    @Test func onlyEmptySectionsAreNoDataEvenInASearch() {
        let list = ListService([tag(1, 7)], sectionedBy: \.group)
        list.removeItems([tag(1, 7)])
        list.search("x")
        #expect(list.snapshot.emptyReason == .noData)
    }

    @Test func aParentAndItsChildChangePlacesInOneUpdate() {
        let list = ListService(chain(2), parentID: \.parent, options: ListOptions(startsExpanded: true))
        list.updateItems([Linked(id: 0, parent: 1), Linked(id: 1, parent: nil)])
        #expect(list.outline == "n1 .n0")
    }

    @Test func anIDKeyPathOverridesTheModelsOwnID() {
        let models = [Coded(id: 1, code: 2, title: "a"), Coded(id: 2, code: 3, title: "b")]
        let list = ListService(models, id: \.code, children: \.children)
        list.updateItems([Coded(id: 2, code: 3, title: "B")])
        #expect(list.titles == ["a", "B"])
        #expect(list.snapshot.brokenInvariants == [])
    }

    @Test func aFlatListByKeyPathIsEditedByThatKeyPath() {
        let list = ListService(
            ListTree([Coded(id: 1, code: 2, title: "a"), Coded(id: 2, code: 3, title: "b")], id: \.code))
        list.removeItems([Coded(id: 2, code: 3, title: "b")])
        #expect(list.snapshot.rows.keys == ["Coded:2"])
    }

    @Test func pathsThatClashUnderGlobalIdentityAreReported() {
        let list = ListService(paths: ["a/x", "b/x"], options: ListOptions(identity: .global))
        #expect(
            list.initialDiagnostics.map(\.description) == [
                "This id was there already, so its row was updated in place: ListPathPart:x."
            ])
    }

    @Test func mixedRowsNameTheirParentsByListID() {
        let items = [AnyListItem(item: Contact(id: 5, name: "")), AnyListItem(item: Row(1))]
        let list = ListService(
            items, parentID: { $0.id == id(1) ? nil : id(1) }, options: ListOptions(startsExpanded: true))
        #expect(list.outline == "1 .5")
    }

    @Test func anOptionalSectionKeyReadsAsItsValue() {
        let list = ListService([Linked(id: 1, parent: 7), Linked(id: 2)], sectionedBy: \.parent)
        #expect(list.titles == ["7", "n1", "", "n2"])
    }

    @Test(arguments: [false, true]) func aKeyThatIsNotANumberSortsLast(descending: Bool) {
        struct Score: ListItem {
            let id: Int
            let value: Double
            var title: String { "\(value)" }
        }
        let service = ListService([8, .nan, 2].enumerated().map { Score(id: $0, value: $1) })
        service.sort(by: \Score.value, descending: descending)
        service.append(Score(id: 3, value: 4))
        #expect(service.titles == (descending ? ["8.0", "4.0", "2.0", "nan"] : ["2.0", "4.0", "8.0", "nan"]))
    }

    @Test func everyKindOfWindowIsCutToFit() {
        let rows = ListService(rows(0..<3)).snapshot.rows
        let windows = [rows[0...49], rows[..<49], rows[...Int.max], rows[1...1], rows[5...9], rows[-9 ... -5]]
        #expect(windows.map(\.count) == [3, 3, 3, 1, 0, 0])
    }
}
