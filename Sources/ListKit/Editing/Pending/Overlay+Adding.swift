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
            addSweep(edits.numbered(edit), of: call, releasing: &effects)
        }
    }

    /// Begins a call, or gives one that has begun other edits, which take the turn of its old ones.
    mutating func restate(_ call: Int, as new: [PendingEdit], isDraft: Bool, releasing effects: inout Effects) {
        guard let start = starts[call], let keys = edits.calls.updateValue([], forKey: call) else {
            starts[call] = edits.lastNumber + 1
            return begin(call, with: new, isDraft: isDraft, releasing: &effects)
        }
        effects.released.append(sweeps.removeValue(forKey: call))
        for key in keys {
            if let old = edits[key] { remove(old, releasing: &effects) }
        }
        for (offset, var edit) in new.enumerated() {
            edit.order = start + offset
            if edit.change.isSweep {
                addSweep(edit, of: call, releasing: &effects)
            } else {
                edits.insertInOrder(edit)
                outdate(edit.key.row)
            }
        }
    }

    private mutating func addSweep(_ sweep: PendingEdit, of call: Int, releasing effects: inout Effects) {
        sweeps[call, default: []].append(sweep)
        let rows = results.projection.source.subtree(of: .root).dropFirst().map { RowName($0, in: forest) }
        let drafts = edits.all.filter(\.change.isInsert).sorted { $0.number < $1.number }.map(\.change.row)
        for row in rows + drafts + outside.keys.map(RowName.init) { extend(sweep, to: row, releasing: &effects) }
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

    /// Extends a call's sweeps to rows that other lists have, and which they may bring into this one.
    mutating func extendSweeps(of call: Int, to items: [ItemBox], releasing effects: inout Effects) {
        for sweep in sweeps[call] ?? [] {
            for item in items { extend(sweep, to: RowName(item.id), releasing: &effects) }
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
