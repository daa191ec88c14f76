// Updates by a closure. Where one may have to be made again, on another version of its row, the closure is kept.
extension ListDraft {
    /// Changes the model of one row. Returns whether it could; if not, the cause is reported.
    mutating func patch<Model: Sendable>(_ id: ListID, by change: @escaping ModelChange<Model>) rethrows -> Bool {
        guard let slot = forest.slot(of: id) else {
            let mayLoadLater = record.author == .optimistic && !forest.isAmbiguous(id)
            if mayLoadLater { record.changes.append(RowChange(asPatch(change), of: RowName(id))) }
            if !mayLoadLater || !contents.settings.hasSource { report(unresolved: [id]) }
            return false
        }
        guard var model = forest.items[slot].model(as: Model.self) else {
            report(ListError(.refused, "This row is no \(ListID.name(of: Model.self))", ids: [id]))
            return false
        }
        try change(&model)
        return store(model, at: slot, recording: change)
    }

    /// Changes every loaded model that passes a test, and returns how many it changed. O(n).
    mutating func patch<Model: Sendable>(
        where isWanted: @escaping @Sendable (Model) -> Bool, by change: @escaping @Sendable (inout Model) -> Void
    ) -> Int {
        // The overlay makes a change of each row from it.
        let isSweep = record.author == .optimistic
        if isSweep { record.changes.append(RowChange(asPatch(change, where: isWanted), of: RowName(.root))) }
        let changeIfWanted: ModelChange<Model> = { if isWanted($0) { change(&$0) } }
        return contents.projection.source.subtree(of: .root).dropFirst().count { slot in
            guard var model = forest.items[slot].model(as: Model.self), isWanted(model) else { return false }
            change(&model)
            return store(model, at: slot, recording: isSweep ? nil : changeIfWanted)
        }
    }

    private mutating func store<Model: Sendable>(_ model: Model, at slot: Slot, recording change: ModelChange<Model>?)
        -> Bool
    {
        let old = forest.items[slot]
        guard let box = old.holding(model).map(stored), box.id == old.id else {
            report(ListError(.refused, "An update cannot change an id", ids: [old.id]))
            return false
        }
        if recordsChanges, let change { record(keepsClosure(for: slot) ? asPatch(change) : .put(box), of: slot) }
        update(slot, toStored: box)
        return true
    }

    /// A plain update of a row that has no pending edit runs only once, so it may count or toggle. Behind a pending
    /// edit, each closure runs again for every later one, so past 100 the whole model is kept in their place.
    private func keepsClosure(for slot: Slot) -> Bool {
        record.author == .optimistic
            || (1...100).contains(overlay?.edits.queue(of: forest.lastingID(of: slot)).count ?? 0)
    }

    private func asPatch<Model: Sendable>(
        _ change: @escaping ModelChange<Model>, where isWanted: @escaping @Sendable (Model) -> Bool = { _ in true }
    ) -> RowChange.Kind {
        .patch(RowChange.patch(change, where: isWanted, shape: contents.settings.shape))
    }
}
