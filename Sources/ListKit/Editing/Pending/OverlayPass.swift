/// Makes the outdated rows show as the overlay now has them, and touches no others.
///
/// Nodes that stay keep their slots, and so their expansion, selection and focus. A row's ancestors are settled before
/// it, so no step can form a cycle, and rows are removed last, once all that outlives them has left them.
struct OverlayPass {
    var overlay: Overlay
    var shown: ListDraft
    /// Whether the host has just put the rows where they are, so that only their placements have to be noted.
    let keepsPlaces: Bool

    var line: Queue<ListID> = Queue()
    /// The rows that have yet to be put in their places. No other row may be placed by them.
    var unplaced: Set<ListID> = []
    /// The rank that each row had as it was last shown.
    var oldRanks: [ListID: Int] = [:]
    var settled: Set<ListID> = []
    var visited: [(id: ListID, row: Overlay.Row?)] = []
    var leaving: Set<ListID> = []
    /// The rows whose moves would form a cycle, with the numbers of those, and the rows that lose their place to another
    /// with their id. The next pass tries them again.
    var circular: [ListID: Int] = [:]
    var crowdedOut: Set<ListID> = []

    mutating func run() {
        let author = exchange(&shown.record.author, with: .overlay)
        let (before, trail) = (shown.forest, shown.levelTrail)
        while let id = nextRow() { settle(id) }
        for (id, _) in visited where leaving.contains(id) { remove(id) }
        for (id, row) in visited {
            restate(id, as: row)
            if !overlay.edits.has(id), let item = overlay.outside.removeValue(forKey: id) {
                shown.effects.released.append(item)
            }
            if shown.contents.settings.hasSource { overlay.recount(id, as: row, under: shown.contents.answeredQuery) }
        }
        shown.putInOrder(visited.map(\.id), since: before) { [overlay] in overlay.placements[$0]?.isPinned == true }
        shown.keepLevel(on: trail)
        shown.record.author = author
        for id in crowdedOut.union(circular.keys) { overlay.outdate(id) }
    }

    /// Rows go in the order of the results, and then those that edits have placed in the order of the edits. So each
    /// finds the neighbour that it is placed by.
    private mutating func nextRow() -> ListID? {
        let touches = exchange(&overlay.outdated, with: [])
        unplaced.formUnion(touches.filter(\.didMove).map(\.id))
        var ids = touches.map(\.id)
        if overlay.forest.identity == .path { ids += namesakes(of: ids) }
        var seen: Set<ListID> = []
        let ranked = ids.filter { seen.insert($0).inserted }.map { id in
            let number = overlay.edits(of: id).last { $0.change.place != nil }?.number
            let index = overlay.forest.slot(of: id).map { overlay.results.projection.source.offset(of: $0, by: .all) }
            return (id: id, rank: (number ?? 0, index ?? 0))
        }
        for row in ranked.sorted(by: { $0.rank < $1.rank }) {
            settled.remove(row.id)
            line.append(row.id)
        }
        return line.popFirst()
    }

    /// Under path identity, a row that has come or gone may change which row an edit is about. An edit by a bare id is
    /// about a row only while no other has that id.
    private func namesakes(of ids: [ListID]) -> [ListID] {
        let (results, edits) = (overlay.forest, overlay.edits)
        let aliases = ids.flatMap { edits.aliases(of: $0, in: results.slot(of: $0) == nil ? shown.forest : results) }
        var seen: Set<ListID> = []
        let bareIDs = ids.map(\.ofModel).filter { !edits.queue(of: $0).isEmpty && seen.insert($0).inserted }
        let twins = bareIDs.flatMap(results.slots(ofModel:))
        // The edit may be one that takes the row's children away.
        let children = twins.flatMap(overlay.results.projection.source.children(of:))
        return aliases + (twins + children).map(results.lastingID(of:))
    }

    /// Puts a row where it belongs, after those of its ancestors that are not settled yet.
    private mutating func settle(_ first: ListID) {
        guard first != .root else { return visited.append((.root, nil)) }
        var chain: [(id: ListID, row: Overlay.Row?)] = []
        var depths: [ListID: Int] = [:]
        var next: ListID? = first
        while let id = next, id != .root, !settled.contains(id) {
            if let start = depths.updateValue(chain.count, forKey: id) {
                // The latest of the moves that form the cycle gives way.
                let moves = chain[start...].compactMap { id, row in row.map { (id: id, number: $0.placedAt) } }
                if let latest = moves.max(by: { $0.number < $1.number }) { circular[latest.id] = latest.number }
                return settle(first)
            }
            let row = row(id)
            chain.append((id, row))
            next = row?.parent
        }
        for (id, row) in chain.reversed() {
            settled.insert(id)
            visited.append((id, row))
            if let row, place(row, id) {
                leaving.remove(id)
            } else if leaving.insert(id).inserted {
                // An update cannot take a row to a parent that has gone.
                for child in overlay.rows(placedUnder: id) { overlay.outdate(child) }
            }
        }
    }

    /// What the overlay has for a row. Its placement is noted at once, as that may call for a header.
    private mutating func row(_ id: ListID) -> Overlay.Row? {
        let row = overlay.row(id, beside: &shown, placedBefore: circular[id] ?? .max)
        let old = overlay.placements[id]
        overlay.setPlacement(row?.placement, of: id)
        if oldRanks[id] == nil { oldRanks[id] = old?.rank ?? 0 }
        if let row, row.placement?.place.header != nil, leaving.contains(row.parent) { settled.remove(row.parent) }
        // The parent that it leaves may have been a header, or a parent at all, only for its sake.
        if let left = old.map({ overlay.id(of: $0.place.parent) }), left != row?.parent { overlay.outdate(left) }
        return row
    }

    /// Returns whether the row shows.
    private mutating func place(_ row: Overlay.Row, _ id: ListID) -> Bool {
        guard !leaving.contains(row.parent), let parent = shown.forest.slot(ofParent: row.parent) else { return false }
        let isInSection = shown.forest.flags(of: parent).contains(.section)
        if overlay.clearedAt(row.parent) > row.placedAt { return false }
        if isInSection, overlay.clearedAt(.root) > row.placedAt { return false }
        guard answersQuery(row, id), makeRoom(for: row, id, under: parent) else { return false }
        if let slot = shown.forest.slot(of: id) {
            if !keepsPlaces, oldRanks[id] != row.rank { unplaced.insert(id) }
            if unplaced.contains(id) || shown.forest.parent(of: slot) != parent {
                try? shown.relocate(slot, to: parent, at: position(of: row, id, under: parent))
            }
        } else {
            add(row, id, under: parent)
        }
        unplaced.remove(id)
        oldRanks[id] = row.rank
        return true
    }

    /// A live list does not show a row that a pending edit takes out of its query.
    private func answersQuery(_ row: Overlay.Row, _ id: ListID) -> Bool {
        guard overlay.edits.has(id) else { return true }
        // The results answer the last question until the next one's rows have come.
        if row.origin != nil { return shown.contents.settings.admits(row.item, under: shown.contents.answeredQuery) }
        return !row.isOnTrial || shown.contents.settings.admits(row.item, under: shown.contents.query)
    }

    /// Under path identity, another node may have the row's id under that parent. The one that was put there later
    /// gets the place, and this returns whether that is the row.
    private mutating func makeRoom(for row: Overlay.Row, _ id: ListID, under parent: Slot) -> Bool {
        let own = shown.forest.slot(of: id)
        guard let twin = shown.forest.child(id.ofModel, of: parent), twin != own else { return true }
        let theirs = overlay.row(shown.forest.lastingID(of: twin), beside: &shown)
        if let theirs, theirs.parent == row.parent, theirs.placedAt > row.placedAt {
            crowdedOut.insert(id)
            return false
        }
        if theirs == nil, own == nil {
            // It is the same row under an older id, and keeps what the reader did to it.
            shown.rename(twin, to: row.item, serial: id.serial)
            shown.effects.arrivals.append(twin)
            unplaced.insert(id)
            overlay.outdate(id, withChildren: true)
        } else {
            for slot in shown.contents.projection.source.subtree(of: twin) {
                overlay.outdate(shown.forest.lastingID(of: slot))
            }
            shown.remove(twin)
        }
        return true
    }

    /// Adds a row, and at once all that the results have beneath it. Those of them that edits alter are settled later.
    private mutating func add(_ row: Overlay.Row, _ id: ListID, under parent: Slot) {
        let flags = row.flags.subtracting([.selectable, .showsDetail])
        let slot = shown.add(row.item, as: id, flags: flags, under: parent, at: position(of: row, id, under: parent))
        shown.noteIfOrphan(slot)
        let copies = row.origin.map { shown.copyChildren(of: $0, in: overlay.results, to: slot) } ?? []
        for member in ([slot] + copies).map(shown.forest.lastingID(of:)) {
            let orphans = shown.orphans(naming: member.ofModel).map(shown.forest.lastingID(of:))
            for child in orphans + overlay.rows(placedUnder: member) { overlay.outdate(child) }
            guard overlay.edits.has(member) || overlay.hides(member) else { continue }
            overlay.outdate(member, withChildren: overlay.clearing(of: member) != nil)
            // It may be moved away before its ancestor's marks are looked for.
            if let slot = shown.forest.slot(of: member) { shown.effects.arrivals.append(slot) }
        }
    }

    private mutating func remove(_ id: ListID) {
        if let slot = shown.forest.slot(of: id), shown.forest.lastingID(of: slot) == id {
            // The list's own group may have other rows than the results say, and goes once it has none.
            if shown.contents.ownGroup(at: slot) == nil { shown.remove(slot) }
        }
        let mayComeBack = overlay.forest.slot(of: id) != nil || overlay.edits.has(id)
        if !mayComeBack, shown.contents.marks.byID[id] != nil { shown.contents.marks.byID[id] = nil }
    }

    /// Gives a node its item, flags and loading. The root has only the last.
    private mutating func restate(_ id: ListID, as row: Overlay.Row?) {
        guard !leaving.contains(id), let slot = shown.forest.slot(ofParent: id) else { return }
        if let row {
            let old = shown.forest.items[slot]
            if old !== row.item, !old.hasEqualModel(to: row.item) { shown.setItem(row.item, of: slot, .linked) }
            shown.setPending(row.flags.contains(.pending), at: slot)
            var flags = row.flags.subtracting([.selectable, .showsDetail])
            flags.formUnion(shown.forest.flags(of: slot).intersection(.showsDetail))
            if shown.childCount(of: slot) > 0 { flags.insert(.parent) }
            shown.setFlags(shown.contents.settings.flags(for: row.item, staged: flags), of: slot, .linked)
        }
        guard shown.contents.settings.hasSource else { return }
        if let loading = overlay.loading(of: id) { shown.setLoading(loading, of: slot) }
        shown.requestChildren(of: slot)
    }
}
