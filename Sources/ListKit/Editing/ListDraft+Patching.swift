/// A host's closure that changes a model in place.
typealias ModelChange<Model> = @Sendable (inout Model) throws -> Void

// Updates by a closure. Where one may have to be made again, on another version of its row, the closure is kept.
extension ListDraft {
    /// Changes the model of one row. Returns whether it could; if not, the cause is reported.
    mutating func patch<Model: Sendable>(_ id: ListID, by change: @escaping ModelChange<Model>) rethrows -> Bool {
        guard let slot = forest.slot(of: id) else {
            let mayLoadLater = record.author == .optimistic && !forest.isAmbiguous(id)
            if mayLoadLater { record.changes.append(RowChange(.patch(asPatch(change)), of: RowName(id))) }
            if !mayLoadLater || !contents.settings.hasSource { report(unresolved: [id]) }
            return false
        }
        guard var model = forest.items[slot].model(as: Model.self) else {
            report(ListError(.refused, "This row is no \(ListID.name(of: Model.self))", ids: [id]))
            return false
        }
        try change(&model)
        return store(model, at: slot, madeBy: change)
    }

    /// Changes every loaded model that passes a test, and returns how many it changed. O(n).
    mutating func patch<Model: Sendable>(
        where isWanted: @escaping @Sendable (Model) -> Bool, by change: @escaping @Sendable (inout Model) -> Void
    ) -> Int {
        let changeIfWanted: ModelChange<Model> = { if isWanted($0) { change(&$0) } }
        if record.author == .optimistic { record.sweeps.append(asPatch(changeIfWanted)) }
        return contents.projection.source.subtree(of: .root).dropFirst().count { slot in
            guard var model = forest.items[slot].model(as: Model.self), isWanted(model) else { return false }
            change(&model)
            return store(model, at: slot, madeBy: changeIfWanted)
        }
    }

    private mutating func store<Model: Sendable>(
        _ model: Model, at slot: Slot, madeBy change: @escaping ModelChange<Model>
    )
        -> Bool
    {
        let old = forest.items[slot]
        guard let box = old.holding(model).map(stored), box.id == old.id else {
            report(ListError(.refused, "An update cannot change an id", ids: [old.id]))
            return false
        }
        if recordsChanges { record(keepsClosure(for: slot) ? .patch(asPatch(change)) : .put(box), of: slot) }
        update(slot, toStored: box)
        return true
    }

    /// A plain update of a row that has no pending edit runs only once, so it may count or toggle. Behind a pending
    /// edit, each closure runs again for every later one, so past 100 the whole model is kept in their place.
    private func keepsClosure(for slot: Slot) -> Bool {
        record.author == .optimistic
            || (1...100).contains(overlay?.edits.queue(of: forest.lastingID(of: slot)).count ?? 0)
    }

    /// The closure as one that can run on any item. If it throws or alters the id then, the item stays as it is.
    private func asPatch<Model: Sendable>(_ change: @escaping ModelChange<Model>) -> @Sendable (ItemBox) -> ItemBox {
        { [shape = contents.settings.shape] old in
            guard var model = old.model(as: Model.self), (try? change(&model)) != nil else { return old }
            guard let new = old.holding(model).map(shape?.stored ?? { $0 }), new.id == old.id else { return old }
            return new
        }
    }
}
