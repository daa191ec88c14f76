import ListKit
import ListKitTesting
import TestSupport
import Testing

private struct Twig: ListItem, Equatable {
    let id: Int
    var title: String
    var children: [Twig]?
}

/// Random batches over sections, parent ids and recursive models, with ids that repeat, under both identities.
@Suite(LongRunning())
struct RepeatedIDModelTests {
    @Test(arguments: 0..<6) func invariantsHoldAndChangesReplay(_ variant: Int) {
        var failures = 0
        for seed in seeds(15) where failures < 2 {
            var random = SeededGenerator(seed * 6 + variant)
            func word() -> String { ["a", "b", "c", "ab"][random.below(4)] }
            func flat() -> [Tagged] {
                (0..<random.below(7)).map { _ in
                    Tagged(
                        id: random.below(9), group: random.below(3), parent: random.oneIn(3) ? nil : random.below(9),
                        title: word())
                }
            }
            func twigs(_ depth: Int = 0) -> [Twig] {
                (0..<random.below(4)).map { _ in
                    Twig(
                        id: random.below(7), title: word(),
                        children: depth > 1 || random.oneIn(3) ? nil : twigs(depth + 1))
                }
            }
            let options = ListOptions(
                identity: variant % 2 == 0 ? .global : .path, startsExpanded: random.oneIn(2),
                isAccordion: random.oneIn(4),
                selectionMode: .multiple, isSelectable: { $0.title != "c" })
            let isTree = variant >= 4
            let service: ListService
            if isTree {
                service = ListService(twigs(), children: \.children, options: options)
            } else if variant < 2 {
                service = ListService(flat(), sectionedBy: \.group, options: options)
            } else {
                service = ListService(flat(), parentID: \.parent, options: options)
            }
            var trace: [Int] = []
            let seen = service.updates.record()
            for _ in 0..<30 {
                let old = service.snapshot
                let count = seen.values.count
                let ids = old.depthFirst().map(\.id)
                trace.append(-1)
                service.batch { list in
                    for _ in 0...random.below(3) {
                        let a = random.pick(ids) ?? id(0)
                        let b = random.pick(ids) ?? id(0)
                        let op = random.below(19)
                        trace.append(op)
                        switch op {
                        case 0, 1: isTree ? list.appendItems(twigs()) : list.appendItems(flat())
                        case 2: isTree ? list.setItems(twigs()) : list.setItems(flat())
                        case 3: _ = isTree ? list.updateItems(twigs()) : list.updateItems(flat())
                        case 4, 5: _ = try? isTree ? list.setChildren(twigs(), of: a) : list.setChildren(flat(), of: a)
                        case 6:
                            _ = try? isTree ? list.insertItems(twigs(), after: a) : list.insertItems(flat(), after: a)
                        case 7: list.removeItems(ids: [a])
                        case 8: _ = try? list.moveItem(a, to: b)
                        case 9: list.search(random.oneIn(3) ? "" : word())
                        case 10: random.oneIn(2) ? list.sortByTitle() : list.clearSort()
                        case 11: list.toggle(a)
                        case 12: list.select(a, withDescendants: random.oneIn(2))
                        case 13: list.focusedID = a
                        case 14: _ = random.oneIn(2) ? list.enter(a) : list.goBack()
                        case 15: list.expandAll()
                        case 16: list.restore(old.viewState)
                        case 17: _ = try? list.moveItem(a, before: b)
                        default: list.activeID = a
                        }
                    }
                }
                let new = service.snapshot
                let changes = seen.values.count > count ? seen.values[count].changes : []
                let before = old.rows.map(DrawnRow.init)
                let after = new.rows.map(DrawnRow.init)
                var problems = new.brokenInvariants
                if let found = fault(in: changes, from: before, to: after, isStrict: false) { problems.append(found) }
                if let found = fault(in: new.changes(since: old), from: before, to: after) {
                    problems.append("since " + found)
                }
                if let row = new.focusedRow, new[key: row.key]?.id != row.id { problems.append("key") }
                if !problems.isEmpty {
                    Issue.record("variant \(variant) seed \(seed) \(trace.suffix(8)): \(problems.prefix(3))")
                    failures += 1
                    break
                }
            }
        }
    }
}
