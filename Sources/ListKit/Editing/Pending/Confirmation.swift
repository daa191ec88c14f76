/// Makes confirmed edits part of the truth while edits that were made before them are still pending.
///
/// A confirmed edit joins the truth at once, so that the truth is what the list would be if every pending edit failed.
/// The pending ones are then made on top of it, which is the wrong way round. Three things put that right:
///
/// - It strikes out the earlier edits that it overrules, such as an update of the same row.
/// - Earlier edits that put a row at the same position, or beside the row that it takes away, get another anchor.
/// - If it builds on an earlier edit, as an update of a pending row does, it also stays in the log as an *echo*. That
///   is made again after the earlier one, and leaves the log with it.
///
/// So the log holds confirmed edits only for rows that pending ones involve, however many plain edits are made.
struct Confirmation {
    /// How much of a confirmed edit has to be made again after the earlier ones.
    private enum Echo {
        case none, order, whole
    }

    var truth: ListDraft
    /// What the edits that were struck out or altered had done to the rows shown.
    private(set) var staleRows: [RowChange]
    /// Whether other edits were affected, so that the rows shown have to be derived again.
    private(set) var isEntangled: Bool

    init(_ truth: ListDraft, staleRows: [RowChange]? = nil) {
        self.truth = truth
        self.staleRows = staleRows ?? []
        self.isEntangled = staleRows != nil
    }

    mutating func confirm(_ number: Int, in log: inout EditLog) {
        if truth.identifyRows(of: number, in: &log) { isEntangled = true }
        guard let entry = log[number] else { return }
        var edit = entry.edit
        if edit.isMove {
            edit.carried = edit.carried ?? log.edits(.row(edit.row.id), before: number).compactMap(\.edit.carried).last
        }
        // An earlier edit of the row, which this one may strike out, can have shifted the source's rows first.
        let pendingSince = log.edits(.row(edit.row.id), before: number + 1).compactMap { log[$0.number]?.madeAt }.min()
        log[number] = nil
        staleRows += edit.changes
        truth.effects.released.append(edit)
        overrule(before: number, by: edit, in: &log)

        var echo = echo(of: edit, before: number, in: log)
        let start = truth.record.changes.count
        if echo != .whole || isPossibleAlone(edit) {
            // Its anchor may be a row that only the rows shown have.
            if truth.position(for: edit) != edit.place?.used { isEntangled = true }
            let before = log.moveCount > 0 ? truth.contents : nil
            if edit.isInsert, entry.call != nil { noteEarlyArrival(of: edit) }
            do { try truth.apply(edit) } catch { echo = log.hasEdits(before: number) ? .whole : .none }
            if let before {
                log.carryRows(lostIn: truth.record.changes[start...], from: before, releasing: &truth.effects.released)
            }
            if truth.record.changes.count == start { noteMiss(of: edit, in: &log) }
        }
        for index in truth.record.changes.indices[start...] {
            let change = truth.record.changes[index]
            truth.record.changes[index].pendingSince = pendingSince
            // An update that moves its row and a header that is made on the way have no position that rivals could
            // yield to.
            let isUnanchored = change.placesRow && (edit.place == nil || change.id != edit.row.id)
            if isUnanchored, change.parent.map(log.placesRows(under:)) == true { isEntangled = true }
        }

        guard echo != .none else { return outrankRivals(of: edit, before: number, in: &log) }
        var kept = edit
        if echo == .order { kept.kind = .reorder }
        log[number] = EditLog.Entry(edit: kept)
        isEntangled = true
    }

    /// Lets the echoes leave the log whose earlier edits have ended.
    mutating func releaseEchoes(in log: inout EditLog) {
        var numbers = log.numbers(of: nil)
        while !numbers.isEmpty {
            for number in numbers {
                guard let edit = log[number]?.edit, echo(of: edit, before: number, in: log) == .none else { continue }
                isEntangled = true
                confirm(number, in: &log)
            }
            // One that has left may have been what an earlier one waited for, by carrying its row.
            let left = log.numbers(of: nil)
            numbers = left.count < numbers.count ? left : []
        }
    }

    /// Strikes out the moves of and into rows that only `failed` edits had added. They could not have been made.
    mutating func dropEdits(thatNeed failed: [Edit], in log: inout EditLog) {
        var gone: Set<ListID> = []
        func noteGone(_ id: ListID) {
            if truth.forest.slot(of: id) == nil, !log.inserts(id) { gone.insert(id) }
        }
        for edit in failed where !edit.isRemoval && !edit.isUpdate && !edit.isMove { edit.ids.last.map(noteGone) }
        for number in gone.isEmpty ? [] : log.numbers {
            guard let edit = log[number]?.edit, let place = edit.place else { continue }
            let lacksParent = gone.contains(place.parent.id) && place.header == nil
            guard lacksParent || (edit.isMove && gone.contains(edit.row.id)) else { continue }
            strike(number, in: &log)
            if edit.isInsert { noteGone(edit.row.id) }
        }
    }

    private func echo(of edit: Edit, before number: Int, in log: EditLog) -> Echo {
        let own = edit.ids.flatMap { log.edits(.row($0), before: number) }.map(\.edit)
        // The earlier edits name a renamed row by its new id, unless one of them gave it the old.
        if edit.isRename { return own.contains(where: \.isRename) ? .whole : .none }
        if own.contains(where: { !$0.isMove && !$0.isUpdate }) { return .whole }
        // A change has to see the item as the earlier updates leave it.
        if case .change = edit.kind, own.contains(where: \.isUpdate) { return .whole }
        if edit.carried == nil, !edit.isInsert, isCarried(edit.row, in: log) { return .whole }
        guard let place = edit.place else { return .none }
        if isCarried(place.parent, in: log) { return .whole }
        if log.edits(.row(place.parent.id), before: number).contains(where: { !$0.edit.isMove && !$0.edit.isUpdate }) {
            return .whole
        }
        if let anchor = place.used.anchor { return log.edits(.placed(anchor), before: number).isEmpty ? .none : .order }
        // A row that an update sends to another section, or a header made on the way, has no anchor to be changed.
        let rivals = place.used == .last ? log.edits(.position(.last, under: place.parent.id), before: number) : []
        return rivals.contains { $0.edit.place?.parent.id != place.parent.id } ? .order : .none
    }

    /// Whether a row that the truth has lost is shown all the same, as a pending move has brought it along.
    private func isCarried(_ name: RowName, in log: EditLog) -> Bool {
        guard log.moveCount > 0, name.slot(in: truth.forest) == nil else { return false }
        return log.numbers.contains { number in
            guard let entry = log[number], let forest = entry.edit.carried?.items.forest,
                let slot = forest.slot(of: name.id), let top = forest.slot(of: entry.edit.row.id)
            else { return false }
            return forest.isWithin(slot, top)
        }
    }

    /// Whether an edit that builds on pending ones also means something without them.
    private func isPossibleAlone(_ edit: Edit) -> Bool {
        if case .change = edit.kind { return false }
        let hasParent = edit.place.map { $0.header != nil || $0.parent.slot(in: truth.forest) != nil } ?? true
        return hasParent && (edit.isInsert || truth.slot(for: edit) != nil)
    }

    /// Tells the loader of an insert whose row is there already, as it has shifted the source's rows all the same.
    private mutating func noteEarlyArrival(of insert: Edit) {
        guard let parent = truth.slot(for: insert).flatMap(truth.forest.pagedParent(of:)) else { return }
        truth.record.changes.append(
            RowChange(kind: .arrivedEarly, id: insert.row.id, pagedParent: truth.forest.rowID(of: parent)))
    }

    /// Tells the loader of an edit whose row is not loaded, as an answer that is on its way may list it.
    private mutating func noteMiss(of edit: Edit, in log: inout EditLog) {
        guard truth.slot(for: edit) == nil else { return }
        let kind: RowChange.Kind
        switch edit.kind {
        case .remove: kind = .removedUnloaded
        case .update(let box): kind = .updatedUnloaded { _ in box }
        case .change(let change): kind = .updatedUnloaded(change)
        case .insert: return carry(edit, in: &log)
        case .move, .reorder, .rename, .clear: return
        }
        var parent = edit.row.parentSlot(in: truth.forest)
        guard parent != nil || edit.row.id.serial == 0 else { return }
        if let header = parent, truth.forest.flags(of: header).contains(.section) { parent = .root }
        truth.record.changes.append(
            RowChange(kind: kind, id: edit.row.id, pagedParent: parent.map(truth.forest.rowID(of:))))
    }

    /// Hands a row whose parent has gone to the pending moves that take it elsewhere.
    private mutating func carry(_ insert: Edit, in log: inout EditLog) {
        for (number, edit) in log.edits(.row(insert.row.id)) where edit.isMove && edit.carried == nil {
            var alone = insert
            alone.place = Place(parent: RowName(.root), header: nil, positions: [])
            var list = ListDraft(ListContents(truth.contents.settings, identity: truth.forest.identity))
            list.forest.skipSerials(of: truth.forest)
            try? list.apply(alone)
            log[number]?.edit.carried = list.contents
            isEntangled = true
        }
    }

    private mutating func strike(_ number: Int, in log: inout EditLog) {
        guard let edit = log[number]?.edit else { return }
        log[number] = nil
        staleRows += edit.changes
        truth.effects.released.append(edit)
        isEntangled = true
    }

    private mutating func replace(
        _ old: ListID, with box: ItemBox, as new: ListID, before number: Int, in log: inout EditLog
    ) {
        for (earlier, edit) in log.edits(.row(new), before: number) where edit.isRemoval || edit.isUpdate {
            strike(earlier, in: &log)
        }
        isEntangled = isEntangled || log.mentions(old)
        let struck = log.replace(old, with: box, as: new, before: number)
        staleRows += struck.flatMap(\.changes)
        truth.effects.released.append(struck)
    }

    // MARK: Earlier edits

    private mutating func overrule(before number: Int, by edit: Edit, in log: inout EditLog) {
        if edit.isRemoval || edit.isMove { takeAnchor(edit.row.id, before: number, in: &log) }
        if case .rename(let box, let new) = edit.kind {
            replace(edit.row.id, with: box, as: new, before: number, in: &log)
        }
        if edit.isClear { discardEdits(beneath: edit.row, before: number, in: &log) }
        for (earlier, other) in log.edits(.row(edit.row.id), before: number) where edit.overrules(other) {
            strike(earlier, in: &log)
        }
    }

    /// Keeps the earlier edits that put a row at the same position from getting ahead of this one.
    private mutating func outrankRivals(of edit: Edit, before number: Int, in log: inout EditLog) {
        guard let place = edit.place else { return }
        let position = place.used
        // Of two rows that were put at one position, the later is nearer to its anchor or its end.
        let beyond: Position<ListID> =
            switch position {
            case .first, .after: .after(edit.row.id)
            case .last, .before: .before(edit.row.id)
            }
        for (earlier, other) in log.edits(.position(position, under: place.parent.id), before: number) {
            guard let positions = other.place?.positions, other.row.id != edit.row.id else { continue }
            log[earlier]?.edit.place?.positions = [beyond] + positions.suffix(2)
            isEntangled = true
        }
    }

    /// Gives the earlier edits that lean on a row, which is about to leave its place, the anchors that it had there.
    private mutating func takeAnchor(_ id: ListID, before number: Int, in log: inout EditLog) {
        for (earlier, other) in log.edits(.anchor(id), before: number) {
            let pending = log.edits(.row(id), before: earlier).compactMap(\.edit.place).last
            let positions = other.place?.positions.flatMap { position -> [Position<ListID>] in
                guard position.anchor == id else { return [position] }
                if let pending { return pending.positions }
                guard let slot = truth.forest.slot(of: id), let own = position.map({ _ in slot }) else { return [] }
                // After the row becomes after its elder sibling, and before it becomes before its younger one.
                let far: Position<Slot> = own == .after(slot) ? .before(slot) : .after(slot)
                return Array(truth.place(at: far, under: truth.forest.parent(of: slot)).positions.dropFirst())
            }
            log[earlier]?.edit.place?.positions = Array((positions ?? []).prefix(4))
            isEntangled = true
        }
    }

    /// The host has said what lies beneath a parent, so what was pending there no longer counts, whatever its outcome.
    private mutating func discardEdits(beneath parent: RowName, before number: Int, in log: inout EditLog) {
        let forest = truth.forest
        let top = parent.slot(in: forest)
        var beneath = Set<ListID>()
        func isWithin(_ name: RowName) -> Bool {
            guard name.id != parent.id, !beneath.contains(name.id) else { return true }
            guard let top else { return false }
            return name.slot(in: forest).map { forest.isWithin($0, top) } ?? (top == .root)
        }
        for earlier in log.numbers.prefix(while: { $0 < number }) {
            guard let edit = log[earlier]?.edit, edit.row.id != parent.id || edit.isClear else { continue }
            let endsWithin = isWithin(edit.place?.parent ?? edit.row)
            guard endsWithin else { continue }
            if edit.isMove, !isWithin(edit.row) {
                // The row has left its old place, and is not in the new one either.
                log[earlier]?.edit.kind = .remove
                log[earlier]?.edit.place = nil
                isEntangled = true
            } else {
                if edit.isInsert { beneath.insert(edit.row.id) }
                strike(earlier, in: &log)
            }
        }
    }
}

extension Edit {
    /// Whether an earlier edit of the same row makes no difference after this one.
    fileprivate func overrules(_ earlier: Edit) -> Bool {
        switch kind {
        case .update: earlier.isUpdate
        case .insert: earlier.isUpdate || earlier.isInsert
        case .move: earlier.isMove
        case .remove: !earlier.isRename
        case .change, .reorder, .rename, .clear: false
        }
    }
}
