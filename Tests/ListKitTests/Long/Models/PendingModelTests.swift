import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

@Suite(LongRunning())
struct PendingModelTests {
    /// An edit of a flat list, as the service makes it and as an array would.
    struct Step {
        let name: String
        var row: Int?
        let onList: (borrowing ListBatch) -> Void
        let onArray: (inout [Row]) -> Void
    }

    func step(on shown: [Row], newID: Int, _ random: inout SeededGenerator) -> Step {
        let new = Row(newID)
        guard let row = random.pick(shown), !random.oneIn(3) else {
            if random.oneIn(2) {
                return Step(name: "append \(newID)", onList: { $0.append(new) }, onArray: { $0.append(new) })
            }
            return Step(
                name: "prepend \(newID)", onList: { $0.insertItems([new], at: 0) }, onArray: { $0.insert(new, at: 0) })
        }
        func move(to index: @escaping ([Row]) -> Int) -> (inout [Row]) -> Void {
            { rows in
                guard let old = rows.firstIndex(where: { $0.id == row.id }) else { return }
                let moved = rows.remove(at: old)
                rows.insert(moved, at: index(rows))
            }
        }
        switch random.below(4) {
        case 0:
            return Step(
                name: "remove \(row.id)", row: row.id, onList: { $0.removeItems([row]) },
                onArray: { $0.removeAll { $0.id == row.id } })
        case 1:
            return Step(
                name: "move \(row.id) first", row: row.id, onList: { try? $0.moveItem(id(row.id), to: nil, at: 0) },
                onArray: move { _ in 0 })
        case 2:
            return Step(
                name: "move \(row.id) last", row: row.id, onList: { try? $0.moveItem(id(row.id), to: nil) },
                onArray: move { $0.count })
        default:
            let changed = Row(row.id, "\(row.id)v\(newID)")
            return Step(
                name: "update \(row.id)", row: row.id, onList: { $0.updateItems([changed]) },
                onArray: { $0 = $0.map { $0.id == row.id ? changed : $0 } })
        }
    }

    /// Of two calls that edit one row, the last to end wins.
    func letWin(_ call: Int, in history: inout [(call: Int?, step: Step)], pending: [Int]) {
        guard let own = history.firstIndex(where: { $0.call == call }), let row = history[own].step.row else { return }
        let overtaker = history[own...].lastIndex { $0.step.row == row && $0.call.map(pending.contains) == false }
        guard let overtaker, overtaker > own else { return }
        let verb = history[own].step.name.prefix(4)
        for index in (own + 1...overtaker).reversed() where history[index].step.row == row {
            if history[index].step.name.hasPrefix(verb), verb != "remo" { history.remove(at: index) }
        }
    }

    @Test func theRowsAreThoseOfEveryEditThatHasNotFailedInTheOrderMade() throws {
        for seed in seeds(400) {
            var random = SeededGenerator(seed)
            let service = ListService(rows(0..<4))
            var history: [(call: Int?, step: Step)] = []
            var calls: [Int] = []
            var story: [String] = []
            for count in 0..<24 {
                let step = step(on: service.items(of: Row.self), newID: 10 + count, &random)
                switch random.below(calls.isEmpty ? 3 : 5) {
                case 0:
                    service.batch(step.onList)
                    history.append((nil, step))
                    story.append(step.name)
                case 1, 2:
                    calls.append(service.beginCall { ListBatch.lend(&$0, to: step.onList) })
                    history.append((calls.last, step))
                    story.append("call \(calls[calls.count - 1]): \(step.name)")
                case 3:
                    let call = calls.remove(at: random.below(calls.count))
                    service.confirmCall(call)
                    letWin(call, in: &history, pending: calls)
                    story.append("\(call) succeeds")
                default:
                    let call = calls.remove(at: random.below(calls.count))
                    service.failCall(call)
                    history.removeAll { $0.call == call }
                    story.append("\(call) fails")
                }
                let expected = history.reduce(into: rows(0..<4)) { $1.step.onArray(&$0) }
                try #require(service.titles == expected.map(\.title), "seed \(seed): \(story)")
            }
        }
    }

    @Test(arguments: [ListIdentity.global, .path]) func whenEveryEditOfATreeFailsItIsAsItBegan(identity: ListIdentity)
        throws
    {
        // The last four are rare meetings of edits.
        for seed in seeds(80, rare: [251, 789, 2765, 3781]) {
            var random = SeededGenerator(seed)
            let start = (0..<10).map { Linked(id: $0, parent: $0 < 3 ? nil : random.below($0)) }
            let service = ListService(
                start, parentID: \.parent, options: ListOptions(identity: identity, selectionMode: .multiple))
            for row in service.snapshot.depthFirst() {
                if random.oneIn(2) { service.expand(row.id) }
                if random.oneIn(3) { service.select(row.id) }
            }
            let before = service.snapshot.depthFirst().map(DrawnRow.init)
            var calls: [Int] = []
            var story = [service.snapshot.frame.contents.sketch]
            for count in 0..<8 {
                let ids = service.snapshot.depthFirst().map(\.id)
                let row = random.pick(ids) ?? id(0)
                let other = random.pick(ids) ?? id(0)
                let new = Linked(id: random.oneIn(4) ? random.below(10) : 20 + count)
                let choice = random.below(9)
                let call = try? service.beginCall { draft in
                    try ListBatch.lend(&draft) { list in
                        switch choice {
                        case 0, 1: list.removeItems(ids: [row])
                        case 2: try list.moveItem(row, to: other)
                        case 3: try list.moveItem(row, before: other)
                        case 4: try list.appendItems([new], to: row)
                        case 5: try list.insertItems([new], after: row)
                        case 6: try list.setChildren([new], of: row)
                        case 7: list.updateItem(row, as: Linked.self) { $0.parent = other.as(Int.self) }
                        default: list.setItems(start.dropFirst())
                        }
                    }
                }
                story.append("edit \(choice) of \(row), \(other), \(new.id): \(service.snapshot.frame.contents.sketch)")
                calls += call.map { [$0] } ?? []
                if !calls.isEmpty, random.oneIn(4) { service.failCall(calls.remove(at: random.below(calls.count))) }
                try #require(
                    service.snapshot.brokenInvariants + service.brokenPendingInvariants == [], "seed \(seed): \(story)")
            }
            for call in calls.shuffled(using: &random) { service.failCall(call) }
            let difference = service.snapshot.depthFirst().map(DrawnRow.init).difference(from: before)
            try #require(
                difference.count == 0, "seed \(seed): \(story), then \(service.snapshot.frame.contents.sketch)")
        }
    }

    @Test func plainEditsBesideAPendingOneAreNotKept() {
        let service = ListService(rows(0..<3))
        let call = service.beginCall { ListBatch.lend(&$0) { $0.append(Row(5)) } }
        for count in 10..<500 {
            service.append(Row(count))
            service.updateItems([Row(5, "\(count)"), Row(1, "\(count)")])
            service.removeItems([Row(count - 1)])
        }
        #expect(service.withDraft { $0.overlay?.edits.all.count { _ in true } } == 2)
        service.confirmCall(call)
        #expect(service.titles == ["0", "499", "2", "499", "499"] && service.withDraft { $0.overlay == nil })
    }

    @Test(arguments: [false, true]) func anEditEndsWithoutMakingThoseOnOtherRowsAgain(succeeds: Bool) {
        let service = ListService(rows(0..<10))
        let runs = Locked(0)
        _ = service.beginCall { _ = $0.patch(id(0)) { (_: inout Row) in runs.withLock { $0 += 1 } } }
        _ = service.beginCall { ListBatch.lend(&$0) { $0.insertItems([Row(20)], at: 0) } }
        let edits: [(borrowing ListBatch) -> Void] = [
            { $0.removeItems([Row(3)]) }, { $0.updateItems([Row(5, "new")]) }, { $0.append(Row(21)) },
            { try? $0.moveItem(id(8), before: id(7)) },
        ]
        let runsBefore = runs.withLock { $0 }
        for edit in edits {
            let call = service.beginCall { ListBatch.lend(&$0, to: edit) }
            if succeeds { service.confirmCall(call) } else { service.failCall(call) }
        }
        #expect(runs.withLock { $0 } == runsBefore)
    }
}
