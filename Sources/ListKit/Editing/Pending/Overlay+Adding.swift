// How edits come to be pending. A *sweep* is a patch of every row, also of those that load later.
extension Overlay {
    /// Adds the edits of a call. `isDraft` says whether its new rows may be saved under other ids.
    mutating func begin(_ call: Int, with new: [PendingEdit], isDraft: Bool, releasing effects: inout Effects) {
        if edits.calls[call] == nil { edits.calls[call] = [] }
        if isDraft { savingCalls.insert(call) }
        for edit in new {
            guard edit.change.isSweep else {
                add([edit], releasing: &effects)
                continue
            }
            let sweep = edits.numbered(edit)
            sweeps[call, default: []].append(sweep)
            let rows = results.projection.source.subtree(of: .root).dropFirst().map { RowName($0, in: forest) }
            let drafts = edits.all.filter(\.change.isInsert).sorted { $0.number < $1.number }.map(\.change.row)
            for row in rows + drafts + outside.keys.map(RowName.init) { extend(sweep, to: row, releasing: &effects) }
        }
    }

    mutating func add(_ new: [PendingEdit], releasing effects: inout Effects) {
        for edit in new {
            let id = id(of: edit.change.row)
            outdate(id)
            // A plain update with a whole model leaves nothing of those just before it.
            guard edit.isPlainUpdate, edit.change.item != nil else { continue }
            for older in edits(of: id).reversed().prefix(while: \.isPlainUpdate) { remove(older, releasing: &effects) }
        }
        enqueue(new)
    }

    /// Extends the pending sweeps to rows that have just loaded.
    mutating func sweep(_ ids: [ListID], releasing effects: inout Effects) {
        let rows = ids.compactMap(forest.slot(of:)).map { RowName($0, in: forest) }
        for sweep in sweeps.values.joined().sorted(by: { $0.order < $1.order }) {
            for row in rows { extend(sweep, to: row, releasing: &effects) }
        }
    }

    /// Gives a row its own edit for a sweep, behind those that were made before the sweep, unless that would do nothing.
    private mutating func extend(_ sweep: PendingEdit, to row: RowName, releasing effects: inout Effects) {
        let id = id(of: row)
        let queue = edits(of: id)
        guard !queue.contains(where: { $0.order == sweep.order }) else { return }
        if queue.isEmpty, let slot = forest.slot(of: id) {
            let item = sweep.change.updated(forest.items[slot])
            guard item !== forest.items[slot] else { return }
            effects.released.append(item)
        }
        edits.insertInOrder(sweep.making(RowChange(sweep.change.kind, of: row)))
        outdate(id)
    }
}
