// Rows that name a parent which has yet to come.
extension ListDraft {
    /// Lets a row wait for the parent that it names, if that is not there.
    mutating func noteIfOrphan(_ slot: Slot) {
        guard let wanted = wantedParent(of: slot), forest.slot(of: wanted) == nil else { return }
        let isNoted = contents.orphans.first(hash: wanted.tableHash) { $0 == slot } != nil
        if !isNoted { contents.orphans.insert(slot, hash: wanted.tableHash) }
    }

    /// Moves under new rows the orphans that name them.
    mutating func adoptOrphans(by parents: [Slot]) {
        for parent in parents where contents.orphans.count > 0 {
            let id = forest.items[parent].id
            for child in orphans(naming: id) {
                // A pending parent may yet fail, and its children are then orphans again.
                if record.author.editsResults { contents.orphans.remove(child, hash: id.tableHash) }
                guard forest.parent(of: child) != parent else { continue }
                do { try move(child, to: parent, at: .last) } catch { report(error) }
            }
        }
    }

    func orphans(naming parent: ListID) -> [Slot] {
        var orphans: [Slot] = []
        _ = contents.orphans.first(hash: parent.tableHash) { slot in
            if forest.isLive(slot), wantedParent(of: slot) == parent { orphans.append(slot) }
            return false
        }
        return orphans.sorted(by: contents.projection.source.precedes)
    }

    private func wantedParent(of slot: Slot) -> ListID? {
        guard let shape = contents.settings.shape, !shape.addsHeaders else { return nil }
        return shape.home(forest.items[slot])?.id
    }
}
