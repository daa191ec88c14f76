import Foundation
import ListKitTesting
import TestSupport
import Testing

struct SectionTests {
    let service = ListService(
        [(1, 0), (2, 0), (3, 1), (4, 1), (5, 2)].map { Tagged(id: $0, group: $1, title: "t\($0)") },
        sectionedBy: \.group)

    func tag(_ number: Int) -> ListID { ListID(Tagged.self, number) }

    /// The parts of the last update's table changes that are not empty.
    func changes(of edit: () throws -> Void) rethrows -> String {
        let updates = service.updates.record()
        try edit()
        return Mirror(reflecting: updates.values[updates.values.count - 1].tableChanges).children
            .filter { "\($0.value)" != "[]" }.map { "\($0.label ?? "") \($0.value)" }.joined(separator: "; ")
    }

    @Test func sectionsHaveTitlesRowsAndPaths() {
        let sections = service.snapshot.sections
        #expect(sections.map(\.title) == ["0", "1", "2"])
        #expect(sections.map { $0.rows.map(\.title) } == [["t1", "t2"], ["t3", "t4"], ["t5"]])
        #expect(sections[[1, 1] as IndexPath]?.title == "t4" && sections.indexPath(of: tag(4)) == [1, 1])
        let outside: [IndexPath] = [[], [0], [3, 0], [2, 1], [-1, 0], [0, -1], [0, 0, 0]]
        #expect(outside.allSatisfy { sections[$0] == nil })
        #expect(sections[0].id.flatMap(sections.indexPath) == nil)
    }

    @Test func aListWithoutSectionsIsOneWithNoHeader() {
        for list in [ListService(), ListService(files, children: \.children)] {
            let sections = list.snapshot.sections
            #expect(sections.count == 1 && sections[0].header == nil)
            #expect(sections[0].rows.map(\.title) == list.titles)
        }
    }

    @Test func anEditNamesOnlyItsOwnRows() {
        let list = service.of(Tagged.self)
        #expect(changes { list.update(4) { $0.title = "four" } } == "reloadedRows [[1, 1]]")
        #expect(
            changes {
                service.batch {
                    $0.of(Tagged.self).remove(3)
                    $0.of(Tagged.self).update(4) { $0.title = "4" }
                }
            } == "deletedRows [[1, 0]]; reloadedRows [[1, 1]]; redrawnHeaders [1]")
        #expect(changes { list.remove(4) } == "deletedSections [1]")
        #expect(
            changes { list.update(1) { $0.group = 2 } }
                == "movedRows [(from: [0, 0], to: [1, 1])]; redrawnRows [[1, 1]]; redrawnHeaders [0, 1]")
        #expect(changes { list.update(1) { $0.group = 9 } }.hasPrefix("insertedSections [2]; deletedRows [[1, 1]]"))
    }

    @Test func theFirstUpdateFillsAnEmptyTable() {
        let first = service.updates.record().values[0]
        #expect(StrictTable().fault(in: first.tableChanges, to: first.snapshot) == nil)
    }

    @Test(arguments: seeds(short: 1, long: 40)) func aStrictTableTakesEveryUpdate(seed: Int) throws {
        var random = SeededGenerator(seed)
        let updates = service.updates.record()
        var earlier = [service.snapshot]
        for step in 0..<120 {
            let count = updates.values.count
            if random.oneIn(3) {
                service.batch { for _ in 0..<4 { Self.edit($0, &random) } }
            } else {
                Self.edit(service, &random)
            }
            guard let update = updates.values.dropFirst(count).first, let before = earlier.last else { continue }
            let now = update.snapshot
            try #require(StrictTable(before).fault(in: update.tableChanges, to: now) == nil, "step \(step)")
            let old = random.one(of: earlier)
            try #require(StrictTable(old).fault(in: now.tableChanges(since: old), to: now) == nil, "step \(step)")
            let listed = now.sections.flatMap { [$0.header].compactMap(\.self) + $0.rows }
            try #require(listed.map(\.id) == now.rows.map(\.id), "step \(step)")
            for row in now.sections.flatMap(\.rows) {
                try #require(now.sections.indexPath(of: row.id).flatMap { now.sections[$0] }?.id == row.id)
            }
            earlier.append(now)
        }
    }

    private static func edit(_ list: borrowing some ListEditing & ~Copyable, _ random: inout SeededGenerator) {
        func model(_ id: Int) -> Tagged { Tagged(id: id, group: random.below(5), title: "t\(random.below(4))") }
        let ids = list.snapshot.rows.map(\.id)
        let some = random.pick(ids) ?? id(0)
        let other = random.pick(ids) ?? id(0)
        switch random.below(16) {
        case 0, 1, 2: list.appendItems([model(random.below(25))])
        case 3, 4: list.updateItems([model(random.below(25))])
        case 5: list.removeItems(ids: [some])
        case 6: list.toggle(some)
        case 7: try? list.moveItem(some, before: other)
        case 8: try? list.moveItem(some, to: random.oneIn(2) ? nil : other)
        case 9: list.search(random.one(of: ["", "", "t1"]))
        case 10: random.oneIn(2) ? list.sortByTitle(descending: random.oneIn(2)) : list.clearSort()
        case 11: list.toggleSelection(some)
        case 12: _ = random.oneIn(4) ? list.enter(some) : list.goBack()
        case 13: list.appendItems([Row(random.below(3))])
        case 14: list.setItems(list.items(of: Tagged.self).shuffled(using: &random))
        default:
            let models = (0..<random.below(12)).map(model)
            list.setItems(
                random.oneIn(5) ? ListTree(models, parentID: \.parent) : ListTree(models, sectionedBy: \.group))
        }
    }
}
