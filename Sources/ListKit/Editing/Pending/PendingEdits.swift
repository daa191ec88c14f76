/// The truth of a list, and the edits that lie over it. The rows shown are always the one with the other applied.
///
/// It exists only while an edit is pending; at other times the rows shown are the truth. The source writes only to the
/// truth. An optimistic edit is made on the rows shown and kept in the log. When it is confirmed it is made on the
/// truth and leaves the log, and when it fails it only leaves the log. Nothing is ever undone.
///
/// After any of these the rows shown are *derived* again: the log is made on a copy of the truth, and a `Follower`
/// carries over just the rows that the truth's changes and the edits touch. An edit that shares no row with any other
/// needs none of the others made again, so ending it costs the same however many are pending.
struct PendingEdits: Sendable {
    /// Only its rows and their loading count. What the reader has done is in the rows shown.
    var truth: ListContents
    var log: EditLog = EditLog()
    /// What the reader had done to the rows that the edits hide.
    var marks: ReaderMarks = ReaderMarks()
    /// Whether an edit could not be made, as a move that would form a cycle. The end of any other may free it.
    var hasStuckEdit: Bool = false

    /// Sets apart the truth of a list that had no pending edit.
    init(_ contents: ListContents, identity: ListIdentity) {
        truth = contents
        truth.projection = Projection(source: contents.projection.source)
        truth.selection = Selection(mode: .none)
        truth.navigation = Navigation()
        truth.pendingView = nil
        // An empty list takes the identity of the first tree that it is given.
        if identity != contents.items.forest.identity { truth.items.forest = Forest(identity: identity) }
    }

    /// A draft of the truth, whose new nodes get serials that the rows shown have not used.
    func draftOfTruth(beside shown: ListDraft) -> ListDraft {
        var draft = ListDraft(truth)
        draft.forest.skipSerials(of: shown.forest)
        draft.record.author = .pendingEdits
        return draft
    }

    /// Makes a draft the truth, and tells the loader which parents it ended.
    mutating func accept(_ draft: ListDraft, beside shown: inout ListDraft) {
        truth = draft.contents
        shown.forest.skipSerials(of: draft.forest)
        shown.record.abandoned += draft.record.abandoned
        shown.effects.released += [draft.base, draft.effects.released]
    }

    /// Whether the row shown for a parent is the truth's, and not one that an edit has cleared or made anew.
    func showsLoading(of parent: ListID) -> Bool {
        let edits = log.edits(.row(parent)).map(\.edit)
        guard edits.contains(where: \.isInsert) else { return !edits.contains(where: \.isClear) }
        return log.clearCount == 0 && !edits.contains(where: \.isRemoval)
    }

    /// Whether any edit adds, removes or moves a row. O(p).
    var changesRows: Bool { log.edits.contains { !$0.isUpdate } }

    /// The rows that the edits are about or put rows under, and their ancestors in the truth. O(p × depth).
    var editedRowsAndAncestors: Set<ListID> {
        let forest = truth.items.forest
        let ids = log.edits.flatMap { $0.ids + ($0.place.map { [$0.parent.id] } ?? []) }
        return Set(ids + ids.compactMap(forest.slot(of:)).flatMap(forest.ancestors(of:)).map(forest.rowID(of:)))
    }

    /// Drops the edits of a call that failed.
    mutating func drop(_ call: Int, from shown: inout ListDraft) {
        var changes: [RowChange] = []
        var edits: [Edit] = []
        for number in log.numbers(of: call) {
            guard let edit = log[number]?.edit else { continue }
            log[number] = nil
            edits.append(edit)
            changes += edit.changes
        }
        shown.effects.released.append(edits)
        let isAlone =
            !hasStuckEdit && log.clearCount == 0 && !edits.contains { $0.ids.contains(where: log.mentions) }
            && !changes.contains { log.mentions($0.id) }
        if isAlone, follow(truth, in: changes, lacking: log, on: &shown) {
            if log.hasEchoes { finish(Confirmation(draftOfTruth(beside: shown)), on: &shown) }
            return
        }
        var confirmation = Confirmation(draftOfTruth(beside: shown), staleRows: changes)
        confirmation.dropEdits(thatNeed: edits, in: &log)
        finish(confirmation, on: &shown)
    }

    /// Makes the insert of a call one of the `saved` item, as if it had been so from the start.
    mutating func replaceDraft(of call: Int, with saved: ItemBox, on shown: inout ListDraft) {
        // The insert of a section's header may come before it. Signing out or removing the draft leaves none.
        guard let number = log.numbers(of: call).last, let edit = log[number]?.edit,
            case .insert(let draft, let flags) = edit.kind,
            !flags.contains(.section)
        else { return }
        let box = shown.stored(saved)
        let new = box.id == draft.id ? edit.row.id : shown.forest.reserveRowID(for: box)
        var changes = edit.changes
        if new != edit.row.id {
            // The node is renamed where it stands, so that the reader's selection and focus stay with it.
            let record = exchange(&shown.record, with: CommitRecord(author: .pendingEdits))
            if let slot = shown.forest.slot(of: edit.row.id) { _ = shown.replace(slot, with: box, serial: new.serial) }
            changes += exchange(&shown.record, with: record).changes
            marks.rename(edit.row.id, to: new)
            let struck = log.replace(edit.row.id, with: box, as: new)
            changes += struck.flatMap(\.changes)
            shown.effects.released.append(struck)
        }
        shown.effects.released.append(edit)
        log[number]?.edit.kind = .insert(box, flags)
        // A saved model may belong in another section than its draft.
        if case .section(let header)? = shown.contents.settings.shape?.home(box), let old = edit.place?.header,
            old.id != header.id
        {
            log[number]?.edit.place = Place(parent: RowName(header.id), header: header, positions: [.last])
        }
        derive(after: changes, on: &shown)
    }

    /// Makes edits part of the truth.
    mutating func confirm(_ numbers: [Int], on shown: inout ListDraft) {
        var confirmation = Confirmation(draftOfTruth(beside: shown))
        for number in numbers { confirmation.confirm(number, in: &log) }
        finish(confirmation, on: &shown)
    }

    private mutating func finish(_ confirmation: consuming Confirmation, on shown: inout ListDraft) {
        confirmation.releaseEchoes(in: &log)
        let changes = confirmation.truth.record.changes
        accept(confirmation.truth, beside: &shown)
        shown.record.changes += changes
        // Under path identity, a header that an edit makes has another id each time.
        let isShared =
            hasStuckEdit
            || changes.contains { log.mentions($0.id) || ($0.placesRow && shown.forest.slot(of: $0.id) == nil) }
        if confirmation.isEntangled || isShared { derive(after: confirmation.staleRows + changes, on: &shown) }
        forgetMarks(after: changes, in: shown)
        // A lazy parent cannot load until the truth has it.
        for change in changes where truth.settings.isLazy != nil {
            if let slot = shown.forest.slot(of: change.id) { shown.requestChildren(of: slot) }
        }
    }

    /// Makes every edit on a copy of the truth, and notes in the log what each did.
    mutating func replay(beside shown: ListDraft) -> ListDraft {
        var derived = draftOfTruth(beside: shown)
        let numbers = log.numbers
        // Carried rows come first, as edits from before their move may be about them too.
        var broughtBack: [Int: [RowChange]] = [:]
        for number in numbers {
            guard let edit = log[number]?.edit, edit.carried != nil else { continue }
            try? derived.bringBack(edit, under: .root, at: .last)
            broughtBack[number] = exchange(&derived.record.changes, with: [])
        }
        hasStuckEdit = false
        for number in numbers {
            derived.identifyRows(of: number, in: &log)
            guard var edit = log[number]?.edit else { continue }
            if let used = derived.position(for: edit) { edit.place?.used = used }
            // A path leads nowhere while another edit has an ancestor elsewhere.
            if derived.forest.identity == .path, !edit.isInsert, derived.slot(for: edit) == nil { hasStuckEdit = true }
            do { try derived.apply(edit) } catch { hasStuckEdit = true }
            edit.changes = (broughtBack[number] ?? []) + exchange(&derived.record.changes, with: [])
            log[number]?.edit = edit
        }
        if derived.record.didRefuseMove { hasStuckEdit = true }
        return derived
    }

    /// Brings the rows shown up to date after `changes` to the truth or to the log. O(p), plus the changes.
    mutating func derive(after changes: [RowChange], on shown: inout ListDraft) {
        var changes = changes + log.edits.flatMap(\.changes)
        let derived = replay(beside: shown)
        changes += log.edits.flatMap(\.changes)
        shown.forest.skipSerials(of: derived.forest)
        shown.effects.released += [derived.contents, derived.effects.released]
        follow(derived.contents, in: changes, lacking: nil, on: &shown)
    }

    /// Carries `changes` over from `model` to the rows shown. If the model lacks edits that the rows shown have, and
    /// these turn out to matter, it changes nothing and returns `false`.
    @discardableResult
    private mutating func follow(
        _ model: ListContents, in changes: [RowChange], lacking edits: EditLog?, on shown: inout ListDraft
    ) -> Bool {
        var draft = shown
        draft.record = CommitRecord(author: .pendingEdits)
        draft.readerMarks = ReaderMarks()
        let isSure = Follower(model: model, marks: marks, missingEdits: edits).follow(changes, in: &draft)
        let followed = draft.record
        if let edits, !isSure || followed.changes.contains(where: { edits.mentions($0.id) }) { return false }

        if let departed = draft.readerMarks.take() { marks.add(departed) }
        draft.record = shown.record
        draft.record.requests += followed.requests
        shown = draft
        forgetMarks(after: followed.changes + changes, in: shown)
        return true
    }

    /// Keeps marks only for rows that can come back: those of the truth, and those that an edit is about.
    private mutating func forgetMarks(after changes: [RowChange], in shown: ListDraft) {
        guard marks.count > 0 else { return }
        for change in changes where truth.items.forest.slot(of: change.id) == nil && !log.mentions(change.id) {
            marks.forget(change.id)
        }
    }
}
