// Keeping a live list's top-level rows and sections in the order of its source.
extension ListDraft {
    /// Moves rows that have changed to where the known order says, and with them the sections that they are in now or
    /// were in `before`. All other rows must be in order. O(k log n).
    ///
    /// A row that `isPinned` stays where it is, and no other is placed by it.
    mutating func putInOrder(_ ids: [ListID], since before: Forest, isPinned: (ListID) -> Bool = { _ in false }) {
        guard !contents.rowOrders.isEmpty else { return }
        let slots = ids.compactMap(forest.slot(of:))
        let rows = slots.filter { forest.pagedParent(of: $0) == .root }
        let oldParents = ids.compactMap(before.slot(of:)).map { before.lastingID(of: before.parent(of: $0)) }
        let parents = slots.map(forest.parent(of:)) + oldParents.compactMap(forest.slot(of:))
        let sections = Set((slots + parents).filter { forest.flags(of: $0).isImpliedSection }).sorted()
        let groups = Dictionary(grouping: rows, by: forest.parent(of:))

        for order in contents.rowOrders {
            func key(ofRow slot: Slot, in contents: ListContents) -> ItemBox? {
                let item = contents.items.forest.items[slot]
                return order.isAbout(item) && !isPinned(contents.items.forest.lastingID(of: slot)) ? item : nil
            }
            func key(ofSection slot: Slot, in contents: ListContents) -> ItemBox? {
                guard contents.items.forest.flags(of: slot).isImpliedSection else { return nil }
                let rows = contents.projection.source.walk(beneath: slot, visibleOnly: false)
                for row in rows {
                    if let key = key(ofRow: row.slot, in: contents) { return key }
                }
                return nil
            }
            for (parent, rows) in groups { sort(rows, under: parent, by: order.precedes, key: key(ofRow:in:)) }
            let headers = sections.filter { forest.parent(of: $0) == .root }
            sort(headers, under: .root, by: order.precedes, key: key(ofSection:in:))
        }
        // A fresh answer has no empty section.
        for section in sections where record.author.editsResults && childCount(of: section) == 0 { remove(section) }
    }

    /// Sets the rows that are out of order aside, at the end, and then puts each back by a binary search of the rest.
    mutating func sort(
        _ changed: [Slot], under parent: Slot, by precedes: (ItemBox, ItemBox) -> Bool,
        key: (Slot, ListContents) -> ItemBox?
    ) {
        var sortedCount = childCount(of: parent)
        /// The nearest of the sorted rows from `index` on, going by `step`, that has a key.
        func guide(from start: Int, step: Int) -> (slot: Slot, index: Int, key: ItemBox)? {
            var index = start
            while index < sortedCount, let child = contents.projection.source.child(of: parent, at: index, by: .all) {
                if let key = key(child.slot, contents) { return (child.slot, index, key) }
                index += step
            }
            return nil
        }

        let isChanged = Set(changed)
        var unchecked = changed
        var aside: [(slot: Slot, key: ItemBox)] = []
        while let slot = unchecked.popLast() {
            let index = sourceIndex(of: slot)
            guard index < sortedCount, let own = key(slot, contents) else { continue }
            let (elder, younger) = (guide(from: index - 1, step: -1), guide(from: index + 1, step: 1))
            let isTooLate = elder.map { precedes(own, $0.key) } ?? false
            let isTooEarly = younger.map { precedes($0.key, own) } ?? false
            guard isTooLate || isTooEarly else { continue }
            try? relocate(slot, to: parent, at: .last)
            sortedCount -= 1
            aside.append((slot, own))
            unchecked += [elder, younger].compactMap { $0?.slot }.filter(isChanged.contains)
        }
        for (slot, own) in aside {
            var index = (0..<sortedCount).firstFailing { start in
                guide(from: start, step: 1).map { !precedes(own, $0.key) } ?? false
            }
            // What is pinned to the top stays there.
            if index == 0 { index = guide(from: 0, step: 1)?.index ?? sortedCount }
            try? relocate(slot, to: parent, at: position(at: index, under: parent))
            sortedCount += 1
        }
    }
}
