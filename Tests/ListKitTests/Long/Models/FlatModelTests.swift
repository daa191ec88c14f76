import ListKit
import ListKitTesting
import TestSupport
import Testing

/// Random edits of a flat list, beside the same edits of an array.
@Suite(LongRunning())
struct FlatModelTests {
    @Test(arguments: seeds(8))
    func editsAgreeWithAnArray(seed: Int) throws {
        var random = SeededGenerator(seed)
        // Past 256 rows, the children's B-tree has three levels.
        var model = rows(0..<(seed % 2 == 0 ? 300 : 5))
        var nextID = model.count
        let service = ListService(model)
        let updates = service.updates.record()
        for step in 0..<150 {
            let before = service.snapshot
            let oldModel = model
            let published = updates.values.count
            let edits = random.oneIn(4) ? 4 : 1
            try service.batch { list in
                for _ in 0..<edits { try edit(list, &model, &nextID, &random) }
            }
            let place: Comment = "seed \(seed), step \(step)"
            try #require(service.snapshot.rows.map { $0.item.as(Row.self) } == model, place)
            try #require(before.items(of: Row.self) == oldModel, place)
            try #require(service.snapshot.brokenInvariants == [], place)
            try #require(service.listState == (model.isEmpty ? .empty : .items), place)
            if edits == 1 { try #require(updates.values.count - published == (model == oldModel ? 0 : 1), place) }
            if let index = random.pick(Array(model.indices)) {
                try #require(service.snapshot.index(of: id(model[index].id)) == index, place)
                try #require(service.snapshot.rows[index].id == id(model[index].id), place)
            }
            guard updates.values.count > published, let update = updates.values.last else { continue }
            let old = before.rows.map(DrawnRow.init)
            let new = update.snapshot.rows.map(DrawnRow.init)
            try #require(fault(in: update.changes, from: old, to: new) == nil, place)
            try #require(update.snapshot.changes(since: before).count == update.changes.count, place)
        }
    }

    private func edit(
        _ list: borrowing ListBatch, _ model: inout [Row], _ nextID: inout Int, _ random: inout SeededGenerator
    ) throws {
        let fresh = rows(nextID..<nextID + 1 + random.below(random.oneIn(5) ? 40 : 3))
        nextID += fresh.count
        let index = random.below(max(model.count, 1))
        let gap = random.below(model.count + 1)
        switch model.isEmpty ? 0 : random.below(10) {
        case 0:
            list.appendItems(fresh)
            model += fresh
        case 1:
            list.insertItems(fresh, at: gap)
            model.insert(contentsOf: fresh, at: gap)
        case 2:
            try list.insertItems(fresh, after: id(model[index].id))
            model.insert(contentsOf: fresh, at: index + 1)
        case 3:
            model[index].title = "t\(nextID)"
            list.updateItems([model[index]])
        case 4:
            let range = index..<min(index + 1 + random.below(35), model.count)
            list.removeItems(model[range])
            model.removeSubrange(range)
        case 5:
            let remainder = random.below(23)
            list.removeItems { ($0.id.as(Int.self) ?? 0) % 23 == remainder }
            model.removeAll { $0.id % 23 == remainder }
        case 6:
            let destination = random.below(model.count)
            try list.moveItem(id(model[index].id), to: nil, at: destination)
            model.insert(model.remove(at: index), at: destination)
        case 7:
            let offsets = Set((0...random.below(3)).map { _ in random.below(model.count) })
            try list.moveItems(fromOffsets: offsets, toOffset: gap)
            let moved = offsets.sorted().map { model[$0] }
            model = model.indices.filter { !offsets.contains($0) }.map { model[$0] }
            model.insert(contentsOf: moved, at: gap - offsets.count { $0 < gap })
        case 8:
            model = model.filter { _ in !random.oneIn(15) } + fresh
            for _ in 0..<random.below(6) { model.swapAt(random.below(model.count), random.below(model.count)) }
            list.setItems(model)
        default:
            list.setItems(model)
        }
    }
}
