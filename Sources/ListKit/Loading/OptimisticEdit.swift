/// An edit that was made before its call returned, with what it takes to undo it.
struct OptimisticEdit: Sendable {
    let before: ListContents
    let after: ListContents
    let edits: [HostEdit]
}

/// The items of optimistic edits that failed, so that undoing a later edit of the same row does not bring them back.
struct RevokedItems: Sendable {
    /// The revoked box is kept so that its address is not used again. `nil` says that its row was never there.
    private var replacements: [ObjectIdentifier: (revoked: ItemBox, by: ItemBox?)] = [:]

    mutating func revoke(_ box: ItemBox, for older: ItemBox?) {
        if box !== older { replacements[ObjectIdentifier(box)] = (box, older) }
    }

    func standing(_ box: ItemBox) -> ItemBox? {
        var current: ItemBox? = box
        for _ in 0..<replacements.count {
            guard let entry: (revoked: ItemBox, by: ItemBox?) = current.flatMap({ replacements[ObjectIdentifier($0)] })
            else { break }
            current = entry.by
        }
        return current
    }
}

extension ListDraft {
    /// Takes back one optimistic edit, and leaves alone whatever was done to the same rows since.
    mutating func undo(_ edit: OptimisticEdit, revoked: inout RevokedItems) {
        let (before, after): (Forest, Forest) = (edit.before.items.forest, edit.after.items.forest)
        var displaced: [ListID] = []
        var inserted: [ListID] = []
        var seen: Set<ListID> = []
        for change: HostEdit in edit.edits {
            let old: ItemBox? = before.slot(of: change.id).map { before.items[$0] }
            let new: ItemBox? = after.slot(of: change.id).map { after.items[$0] }
            if old != nil, change.kind != .updated, new == nil || forest.slot(of: change.id) != nil {
                displaced.append(change.id)
            }
            guard seen.insert(change.id).inserted, let new: ItemBox else { continue }
            revoked.revoke(new, for: old)
            if old == nil { inserted.append(change.id) }
            if let slot: Slot = forest.slot(of: change.id), forest.items[slot] === new,
                let standing: ItemBox = revoked.standing(new),
                standing !== new
            {
                update(slot, to: standing)
            }
        }
        reinstate(displaced, from: edit.before, item: revoked.standing)
        remove(inserted.compactMap(forest.slot(of:)))
    }
}
