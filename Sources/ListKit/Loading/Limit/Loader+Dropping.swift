/// A row in use that has kept an end of a live list from being cut, so that the rows are not walked again at each write.
struct Obstacle: Sendable {
    let row: ListID
    /// How many rows there were then.
    let rowCount: Int

    /// Once the list has grown by an eighth, there may be enough rows beyond it to be worth a look.
    fileprivate func stands(among count: Int, _ inUse: RowsInUse) -> Bool {
        count <= rowCount + rowCount / 8 && inUse.contains(row)
    }
}

// Dropping far rows when there are more than the row limit.
extension Loader {
    /// The feed whose rows are in the order of their query, so that they can be cut at any row and not only by pages.
    private var keysetFeed: Int? { live?.placers.firstIndex { $0.keyset != nil } }

    mutating func dropFarPages(of parent: ListID, at lane: Lane, in draft: inout ListDraft) {
        guard rowLimit != nil else { return }
        // A feed moves those rows from page to page.
        if parent == .root, keysetFeed != nil {
            rowLimit?.forget(.root)
            return
        }
        // What is near the screen depends on where the rows now start.
        if draft.contents.countsFromTop { pager.publish(parent, in: &draft) }
        while pager.isIdle(lane, of: parent) {
            let forest = draft.results.items.forest
            let heldCount = parent == .root ? draft.heldRows.count { forest.slot(of: $0) != nil } : 0
            let page = rowLimit?.takeFarPage(of: parent, at: lane, heldCount: heldCount) { [readAhead] in
                RowsInUse(in: draft, readAhead: readAhead)
            }
            guard let page else { return }
            draft.drop(page.rows, under: parent)
            pager.tell(parent, in: &draft) { [count = forest.count - draft.results.items.forest.count] machine in
                machine.willDrop(rowCount: count, at: lane)
                machine.cursors.drop(page.bookmark, at: lane, drift: machine.drift)
            }
            if draft.contents.countsFromTop { pager.publish(parent, in: &draft) }
        }
    }

    /// Drops rows from one end of a live list, a page's worth at a time, while there are more than the limit.
    mutating func cutFarRows(at lane: Lane, in draft: inout ListDraft) {
        guard let size = live?.pageSize, let limit = policy.rowLimit.map({ max($0, size) }),
            draft.results.pagedRowCount > limit, pager.isIdle(lane, of: .root),
            let feed = keysetFeed, let terms = live?.placers[feed].keyset, let order = live?.placers[feed].order
        else { return }
        let (forest, count) = (draft.results.items.forest, draft.results.pagedRowCount)
        let inUse = RowsInUse(in: draft, readAhead: readAhead)
        guard !inUse.includes([], of: .root, at: lane), live?.obstacles[lane]?.stands(among: count, inUse) != true
        else {
            return
        }
        var rows = draft.results.pagedRows(under: .root)
            .filter { order.isAbout(forest.items[$0]) && !draft.isHeld(forest.items[$0].id) }
        if draft.contents.settings.shape != nil { rows.sort { order.precedes(forest.items[$0], forest.items[$1]) } }
        if lane == .prepend { rows.reverse() }
        draft.effects.released.append(live?.placers)
        while rows.count > limit {
            let far = rows.suffix(size).map(forest.rowID(of:))
            let inUse = RowsInUse(in: draft, readAhead: readAhead)
            live?.obstacles[lane] = far.last(where: inUse.contains).map { Obstacle(row: $0, rowCount: count) }
            guard !inUse.includes(far, of: .root, at: lane) else { return }
            rows.removeLast(size)
            // Held rows lie above the first. They stay in their count.
            draft.drop(lane == .prepend ? far + draft.heldRows : far, under: .root)
            let edge = forest.items[rows[rows.count - 1]]
            if lane == .prepend {
                live?.placers[feed].span.start = .at(edge)
            } else {
                live?.placers[feed].span.end = .at(edge)
            }
            let cursor = QueryCursors(terms, text: draft.contents.answeredQuery.text).cursor(atFirstOf: [edge])
            tell(.root, in: &draft) { [count = size + draft.heldRows.count] machine in
                machine.willDrop(rowCount: count, at: lane)
                machine.cursors.cut(at: lane, cursor)
            }
        }
    }
}

extension ListDraft {
    /// Takes away rows, and the sections that this leaves empty.
    fileprivate mutating func drop(_ rows: [ListID], under parent: ListID) {
        let (shown, before) = (contents, results.items.forest)
        editResults { results in
            let top = results.forest.slot(ofParent: parent)
            for id in rows {
                guard let slot = results.forest.slot(of: id), results.forest.pagedParent(of: slot) == top else {
                    continue
                }
                let above = results.forest.parent(of: slot)
                results.remove(slot)
                if above != top, results.childCount(of: above) == 0 { results.remove(above) }
            }
            results.putInOrder(rows, since: before)
        }
        keepSelection(from: shown, among: rows)
    }
}
