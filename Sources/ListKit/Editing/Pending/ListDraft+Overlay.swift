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
        if $overlay.isAbsent { overlay = Overlay(over: base.contents, identity: forest.identity) }
        withOverlay(keepsPlaces: true) { $0.begin(call, with: edits, isDraft: isDraft, releasing: &$1.effects) }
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
    ///   - saved: The items that the server has given back, each with the id that the call had for its row. Where that
    ///     is not known, it is the call's first row of the item's type.
    mutating func confirmEdits(of call: Int, saved: [(row: ListID?, item: ItemBox)]) {
        for (row, item) in saved where !$overlay.isAbsent {
            guard let id = withOverlay({ $0.save(item, as: row, for: call, beside: &$1) }),
                let slot = forest.slot(of: id), let children = arrange([item], isPlaced: true).beneathTop
            else { continue }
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

    /// Marks a row as pending or not. The commit logs that last, so that it can tell whether anything else has changed.
    mutating func setPending(_ isPending: Bool, at slot: Slot) {
        guard forest.flags(of: slot).contains(.pending) != isPending else { return }
        forest.setFlags(forest.flags(of: slot).symmetricDifference(.pending), at: slot)
        effects.pendingMarks.append(slot)
    }

    /// Logs the changes of the pending marks and of the results, and returns whether nothing else has changed.
    mutating func logPendingChanges() -> Bool {
        let hasOtherChanges = didChange
        if let old = base.results, old.contents.revision != overlay?.results.revision { didChangeScreen = true }
        for slot in effects.pendingMarks where forest.isLive(slot) {
            if hasOtherChanges || forest.flags(of: slot) != base.forest.flags(of: slot) { log.touch(slot) }
        }
        return !hasOtherChanges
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
