// The ways in which a commit meets the overlay.
extension ListDraft {
    /// Readies the draft for the host's plain edits.
    mutating func beginPlainEdits() {
        record.author = $overlay.isAbsent ? .host : .hostOverOverlay
    }

    /// Makes the plain edits so far part of the results, but for those that have to wait for a pending one.
    mutating func endPlainEdits() {
        guard !record.changes.isEmpty else { return }
        let edits = takeEdits(call: nil)
        guard !$overlay.isAbsent else {
            record.joined += edits
            return
        }
        withOverlay(keepsPlaces: true) { $0.add(edits, releasing: &$1.effects) }
        withOverlay { $0.join(beside: &$1) }
    }

    /// Lays the edits made so far over the results, until `call` ends.
    mutating func holdEdits(for call: Int, isDraft: Bool) {
        let edits = takeEdits(call: call)
        record.changes = exchange(&record.sweeps, with: []).map { RowChange(.patch($0), of: RowName(.root)) }
        let sweeps = takeEdits(call: call)
        if $overlay.isAbsent { overlay = Overlay(over: base.contents, identity: forest.identity) }
        withOverlay(keepsPlaces: true) { overlay, shown in
            if overlay.edits.calls[call] == nil { overlay.edits.calls[call] = [] }
            if !sweeps.isEmpty { overlay.sweeps[call] = sweeps }
            if isDraft { overlay.savingCalls.insert(call) }
            overlay.add(edits, releasing: &shown.effects)
        }
    }

    private mutating func takeEdits(call: Int?) -> [PendingEdit] {
        exchange(&record.changes, with: []).map { change in
            var edit = PendingEdit(change: change, call: call, madeAt: record.time, question: contents.query)
            if call == nil { edit.confirmedAt = record.time }
            return edit
        }
    }

    /// - Parameters:
    ///   - call: The call that has succeeded.
    ///   - saved: The item that the server has for the row that it inserted or updated, if it has said.
    mutating func confirmEdits(of call: Int, saved: ItemBox?) {
        if let saved, !$overlay.isAbsent, let id = withOverlay({ $0.save(saved, for: call, beside: &$1) }),
            let slot = forest.slot(of: id), let children = arrange([saved], isPlaced: true).beneathTop
        {
            record.author = .optimistic
            setChildren(children, of: slot)
            holdEdits(for: call, isDraft: false)
        }
        withOverlayIfAny { $0.confirm(call, beside: &$1) }
    }

    mutating func dropEdits(of call: Int) {
        withOverlayIfAny { $0.drop(call, beside: &$1) }
    }

    /// Forgets every pending edit and hidden row. The caller is about to remove all the rows.
    mutating func discardOverlay() {
        guard let old = overlay.take() else { return }
        effects.released += [old, exchange(&record.changes, with: [])]
        contents.marks.byID = [:]
        beginPlainEdits()
    }

    mutating func discardPlacings(beneath parent: Slot) {
        let id = forest.lastingID(of: parent)
        withOverlayIfAny { overlay, shown in
            overlay.discardPlacings(beneath: id, before: .max, releasing: &shown.effects)
            overlay.join(beside: &shown)
        }
    }

    /// Extends the pending sweeps to rows that have just loaded.
    mutating func sweep(_ ids: [ListID]) {
        withOverlayIfAny { overlay, shown in
            for (call, sweep) in overlay.sweeps.sorted(by: { $0.key < $1.key }) {
                let new = ids.filter { id in !overlay.edits(of: id).contains { $0.call == call } }
                let edits = new.compactMap(overlay.forest.slot(of:)).flatMap { slot in
                    sweep.map { $0.making(RowChange($0.change.kind, of: RowName(slot, in: overlay.forest))) }
                }
                overlay.add(edits, releasing: &shown.effects)
            }
        }
    }

    /// Lets `body` edit the results, and brings the rows shown up to date.
    ///
    /// - Parameters:
    ///   - keepsMovedRows: Whether a row that the results lose stays for a pending move.
    ///   - forcesOverlay: Whether to do so beneath an overlay even if there is none. A row that `body` takes away and brings
    ///     back then never leaves the rows shown.
    ///   - body: The edit.
    @discardableResult
    mutating func editResults<Result>(
        keepsMovedRows: Bool = true, forcesOverlay: Bool = false, _ body: (inout ListDraft) -> Result
    ) -> Result {
        guard forcesOverlay || !$overlay.isAbsent else {
            let author = exchange(&record.author, with: .source)
            defer { record.author = author }
            return body(&self)
        }
        return withOverlay { overlay, shown in
            var draft = overlay.draftOfResults(beside: &shown)
            let result = body(&draft)
            shown.effects.events += draft.effects.events
            overlay.accept(&draft, beside: &shown, keepsMovedRows: keepsMovedRows)
            return result
        }
    }

    /// Sets how a parent stands with its source, and shows that unless a pending edit has replaced its children.
    mutating func setLoadingOfResults(_ loading: ListLoading, of parent: ListID) {
        if let slot = overlay?.forest.slot(ofParent: parent) { overlay?.results.loads.set(loading, at: slot) }
        guard let slot = forest.slot(ofParent: parent), overlay?.clearing(of: parent) == nil else { return }
        setLoading(loading, of: slot)
    }

    /// Changes the overlay, if there is one, and leaves what that outdates to be shown with the edit that follows.
    mutating func prepareOverlay(_ body: (inout Overlay, inout Effects) -> Void) {
        guard var lent = overlay.take() else { return }
        body(&lent, &effects)
        overlay = lent
    }

    mutating func withOverlayIfAny(_ body: (inout Overlay, inout ListDraft) -> Void) {
        if !$overlay.isAbsent { withOverlay(body) }
    }

    /// Lends the overlay to `body`, and then shows the rows that it has outdated. An overlay that is left empty ends.
    @discardableResult
    mutating func withOverlay<Result>(keepsPlaces: Bool = false, _ body: (inout Overlay, inout ListDraft) -> Result)
        -> Result
    {
        // Both are moved and not copied, so that they are edited in place.
        var pass = OverlayPass(
            overlay: overlay.take() ?? Overlay(over: contents, identity: forest.identity),
            shown: exchange(&self, with: ListDraft(base)), keepsPlaces: keepsPlaces)
        pass.overlay.outdated += exchange(&pass.shown.record.touched, with: [])
        let result = body(&pass.overlay, &pass.shown)
        pass.run()
        swap(&self, &pass.shown)
        if pass.overlay.isEmpty {
            if !contents.marks.byID.isEmpty { settle() }
            contents.marks.byID = [:]
            effects.released.append(pass.overlay)
        } else {
            overlay = pass.overlay
        }
        beginPlainEdits()
        return result
    }
}

extension Overlay {
    fileprivate mutating func add(_ new: [PendingEdit], releasing effects: inout Effects) {
        for edit in new {
            let id = id(of: edit.change.row)
            outdate(id)
            // A plain update with a whole model leaves nothing of those just before it.
            guard edit.isPlainUpdate, edit.change.item != nil else { continue }
            for older in edits(of: id).reversed().prefix(while: \.isPlainUpdate) { remove(older, releasing: &effects) }
        }
        enqueue(new)
    }
}
