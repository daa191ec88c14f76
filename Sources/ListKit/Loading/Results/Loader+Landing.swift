// The one way in which pages become results: they are written as they came, and the journal's newer changes are then
// made again over them.
extension Loader {
    enum PageUse: Equatable {
        case replace(isNewQuery: Bool)
        /// The first rows of a lazy parent.
        case fill
        case add(Lane)
        case cache
    }

    /// - Parameters:
    ///   - answers: The pages of a refresh, or one page.
    ///   - parent: Whose children they are.
    ///   - use: How they meet the rows that are there.
    ///   - draft: The list.
    /// - Returns: What they did.
    @discardableResult
    mutating func land(_ answers: [Answer], under parent: ListID, to use: PageUse, in draft: inout ListDraft)
        -> PageOutcome
    {
        let refused = answers.flatMap(\.page.refused).map(\.id)
        if !refused.isEmpty {
            draft.report(ListError(.inconsistentSource, "The source gave rows that fail its `where`", ids: refused))
        }
        let before = draft.results
        guard let top = before.items.forest.slot(ofParent: parent) else { return PageOutcome() }
        let boxes = unclaimed(in: answers, under: top, of: before)
        let placers = placers(in: draft)
        let newer =
            versions(newerThan: boxes, in: before.items.forest, by: placers) + journal.entries(since: answers.askedAt)
        draft.prepareOverlay { overlay, effects in
            overlay.supersedeUpdates(of: boxes.map(\.id), confirmedBefore: answers.askedAt, releasing: &effects)
            if case .add = use { return }
            if use != .fill { overlay.outdateEditedRows() }
        }

        let isNewQuery = use == .replace(isNewQuery: true)
        var isUnsure = false
        let outcome = draft.editResults(keepsMovedRows: !isNewQuery, forcesOverlay: !newer.isEmpty) { [pager] results in
            let outcome = results.write(
                boxes, of: answers, under: top, to: use, newer: newer, isCurrent: pager.isCurrent)
            assert(results.contents.hasRows(for: boxes, under: top), "A page was not written as it came")
            let due = newer.due(after: boxes, in: results.forest, since: before.items.forest, isNewQuery: isNewQuery)
            for entry in due where !results.apply(entry, by: placers) { isUnsure = true }
            if !results.contents.rowOrders.isEmpty {
                results.putInOrder(boxes.map(\.id) + due.map(\.change.modelID), since: before.items.forest)
            }
            return outcome
        }
        draft.effects.released.append(answers)
        if draft.overlay?.sweeps.isEmpty == false {
            let rows = draft.rowIDs(of: boxes, under: parent)
            draft.withOverlay { $0.sweep(rows, releasing: &$1.effects) }
        }
        if isUnsure, parent == .root {
            invalidatedAt = time
            pager.tell(.root, in: &draft) { [rows = draft.results.pagedRowCount] in $0.invalidate(rows: rows) }
        }
        if draft.contents.hasLazyRows {
            journal.answers[parent] = max(journal.answers[parent, default: 0], answers.askedAt)
            if !isNewQuery { didTake(boxes, from: before, to: top, in: &draft) }
        }
        return outcome
    }

    /// The rows of some pages, but for those that a newer answer has listed under another parent.
    private func unclaimed(in answers: [Answer], under parent: Slot, of results: ListContents) -> [ItemBox] {
        let boxes = answers.dropFirst().reduce(into: answers[0].page.boxes) { $0 += $1.page.boxes }
        let forest = results.items.forest
        guard forest.identity == .global else { return results.settings.shape == nil ? boxes : boxes.withoutRepeats }
        guard !journal.answers.isEmpty else { return boxes }
        return boxes.filter { box in
            guard let home = forest.slot(of: box.id).flatMap(forest.pagedParent(of:)), home != parent else {
                return true
            }
            return journal.answers[forest.rowID(of: home), default: .min] < answers.askedAt
        }
    }

    /// The loaded rows of which a page has an older version, as from a replica that lags. They count as changes.
    func versions(newerThan boxes: [ItemBox], in forest: Forest, by placers: [Placer]) -> [Journal.Entry] {
        placers.indices.filter { placers[$0].hasVersions }.flatMap { feed in
            boxes.compactMap { box in
                guard let slot = forest.slot(of: box.id), placers[feed].isOlder(box, than: forest.items[slot]) else {
                    return nil
                }
                return Journal.Entry(
                    change: RowChange(.put(forest.items[slot]), of: RowName(box.id)), time: time, feed: feed)
            }
        }
    }

    /// Tells parents that a page for another has taken rows from them. A pending move may have been the cause.
    private mutating func didTake(
        _ boxes: [ItemBox], from before: ListContents, to parent: Slot, in draft: inout ListDraft
    ) {
        let (old, new) = (before.items.forest, draft.results.items.forest)
        for slot in before.nodes(listedAs: boxes, under: parent) {
            guard let origin = old.pagedParent(of: slot).map(old.rowID(of:)), origin != old.rowID(of: parent),
                origin != new.pagedParent(ofRow: RowName(slot, in: old))
            else { continue }
            let since = draft.overlay?.edits.all.map(\.madeAt).min()
            shift(origin, by: Shift(drift: Drift(removed: 1), growth: -1, pendingSince: since), in: &draft)
        }
    }
}

extension ListDraft {
    fileprivate mutating func write(
        _ boxes: [ItemBox], of answers: [Answer], under parent: Slot, to use: Loader.PageUse, newer: [Journal.Entry],
        isCurrent: (ListID) -> Bool
    ) -> PageOutcome {
        switch use {
        case .replace(let isNewQuery):
            if !isNewQuery { gather(boxes, under: parent) { _ in false } }
            let placed = Set(newer.filter { $0.change.place != nil }.map(\.change.modelID))
            return replaceRows(with: boxes, under: parent, isNewQuery: isNewQuery, newer: placed)
        case .fill:
            gather(boxes, under: parent, isRepeat: isCurrent)
            return addFirstPage(boxes, under: parent)
        case .add(let lane):
            gather(boxes, under: parent, isRepeat: isCurrent)
            return addPage(boxes, under: parent, at: lane, reread: answers.first(where: \.isReread))
        case .cache:
            return PageOutcome(madeCount: merge(arrange(boxes), into: parent, .insert(at: nil)).madeCount)
        }
    }
}

extension [ItemBox] {
    /// The last of the items with each id. Under path identity, each section would otherwise get a row for it.
    var withoutRepeats: [ItemBox] {
        var seen: Set<ListID> = []
        return reversed().filter { seen.insert($0.id).inserted }.reversed()
    }
}

extension [Journal.Entry] {
    /// The entries that a page has undone: those of the rows that it lists, or has taken away, or has made room for.
    fileprivate func due(after page: [ItemBox], in forest: Forest, since before: Forest, isNewQuery: Bool) -> Self {
        guard !isEmpty else { return [] }
        let listed = Set(page.map(\.id))
        var rows = listed
        for entry in self where entry.change.row.slot(in: forest) == nil {
            if entry.feed != nil || entry.change.row.slot(in: before) != nil { rows.insert(entry.change.modelID) }
        }
        // A page that lists a new row was probably read after the earlier ones came, and has left those out on purpose.
        let readAfter = last { $0.change.mayBeNew && listed.contains($0.change.modelID) }?.number ?? 0
        return compactMap { entry in
            // A row of the old query does not become an answer to the new one by having been moved.
            if isNewQuery, entry.isForMove { return nil }
            guard rows.contains(entry.change.modelID) else { return nil }
            var entry = entry
            entry.mayBeLeftOut = entry.number < readAfter
            return entry
        }
    }
}
