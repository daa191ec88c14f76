#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// The edits that wait in the outboxes of a list's feeds. Each is one call in the list's overlay.
///
/// A list that has no rows and has been asked for none shows none of them, and gets them all when that changes.
struct WaitingEdits: Sendable {
    struct Entry: Sendable {
        var edit: WaitingEdit
        let feed: Int
        let call: Int
        /// The loader's time when the list heard of it.
        let time: Int
    }

    /// The list reloads once for a run of edits whose outcomes it cannot tell, or for every so many of them.
    static var unsureLimit: Int { 100 }

    var unsureCount: Int = 0
    private var entries: [UUID: Entry] = [:]

    var isEmpty: Bool { entries.isEmpty }

    mutating func keep(_ entry: Entry) { entries[entry.edit.key] = entry }

    mutating func add(_ entry: Entry, in draft: inout ListDraft) {
        keep(entry)
        if draft.overlay?.hasWaitingEdits == true { draft.show([entry]) }
    }

    mutating func replace(_ edit: WaitingEdit, in draft: inout ListDraft) {
        guard var entry = entries[edit.key] else { return }
        draft.effects.released.append(exchange(&entry.edit, with: edit))
        add(entry, in: &draft)
    }

    mutating func remove(_ edit: WaitingEdit) -> Entry? { entries.removeValue(forKey: edit.key) }

    /// Shows the edits, if the list is in use and its overlay lacks them. Returns whether it did.
    @discardableResult
    func showIfDue(in draft: inout ListDraft, loader: Loader) -> Bool {
        guard !entries.isEmpty, draft.overlay?.hasWaitingEdits != true else { return false }
        guard loader.pager.top != nil || draft.forest.count > 0 else { return false }
        // Other lists may have newer versions of the rows by now.
        let lists = draft.contents.settings.followings.flatMap(\.log.subscribers)
        let rows = Set(entries.values.flatMap(\.edit.steps).compactMap(\.row))
        draft.effects.released.append(lists)
        let known = rows.compactMap { id in lists.lazy.compactMap { $0.item(id) }.first }
        draft.show(entries.values.sorted { $0.call < $1.call }, knowing: known)
        return true
    }
}

extension Loader {
    /// Makes an edit that its server has taken part of the results.
    ///
    /// - Returns: `false` if only the source can say what it means for this list.
    mutating func confirm(_ entry: WaitingEdits.Entry, saved: [ListID: ItemBox], in draft: inout ListDraft) -> Bool {
        let steps = entry.edit.steps
        let isSure = steps.allSatisfy { knowsOutcome(of: $0, of: entry, saved: saved, in: draft) }
        var unsaved = saved
        let items = steps.compactMap(\.row).compactMap { row in
            unsaved.removeValue(forKey: row).map { (Optional(row), $0) }
        }
        draft.record.time = time
        draft.confirmEdits(of: entry.call, saved: items)
        takeEndedEdits(in: &draft)
        return isSure
    }

    /// Whether the list can tell if its source now has a step's row, and where. The feed may never speak of it.
    private func knowsOutcome(
        of step: WaitingEdit.Step, of entry: WaitingEdits.Entry, saved: [ListID: ItemBox], in draft: ListDraft
    ) -> Bool {
        guard let id = step.row, journal.news(of: saved[id]?.id ?? id, since: entry.time) == nil else { return true }
        let (placer, results) = (placers(in: draft)[entry.feed], draft.results.items.forest)
        func verdict(on item: ItemBox, isNew: Bool) -> Placer.Verdict {
            var change = RowChange(.put(item), of: RowName(item.id))
            change.mayBeNew = isNew
            return placer.verdict(on: change)
        }
        let loaded = results.slot(of: id).map { results.items[$0] }
        switch step {
        case .insert:
            return saved[id].map { [.present, .absent].contains(verdict(on: $0, isNew: true)) } ?? false
        case .update(_, let patch):
            guard let old = loaded ?? draft.overlay?.outside[id] else { return false }
            let new = saved[id] ?? patch(old)
            let outcome = verdict(on: new, isNew: false)
            if loaded != nil { return placer.rule.isAnEnd || outcome != .unknown }
            let question = draft.contents.answeredQuery
            if draft.overlay?.entry(of: id, under: question) != nil {
                // Without a saved model, the row may have been deleted since it was last seen.
                return outcome == .absent || (outcome == .present && saved[id] != nil)
            }
            // If the list can test it, it lies beyond the loaded rows, and counts as long as it passes.
            guard placer.following.knows.condition, placer.following.canTest(question) else { return false }
            return [.absent, .asItIs].contains(outcome) && draft.contents.settings.admits(new, under: question)
        case .remove:
            return loaded != nil || live?.recounter != nil || draft.results.loads[.root].totalCount == nil
        case .sweep:
            return true
        }
    }
}

extension ListDraft {
    /// Makes some edits pending, all in one pass. One that is pending already keeps its turn.
    fileprivate mutating func show(_ entries: [WaitingEdits.Entry], knowing known: [ItemBox] = []) {
        let contents = contents
        withOverlay { overlay, shown in
            overlay.hasWaitingEdits = true
            for entry in entries {
                let changes = contents.changes(for: entry.edit)
                let edits = changes.map {
                    PendingEdit(change: $0, call: entry.call, madeAt: entry.time, question: contents.query)
                }
                let isDraft = changes.contains(where: \.mayBeNew)
                overlay.restate(entry.call, as: edits, isDraft: isDraft, releasing: &shown.effects)
            }
            for entry in entries {
                overlay.extendSweeps(of: entry.call, to: entry.edit.known, releasing: &shown.effects)
            }
            for item in known + entries.flatMap(\.edit.known) where overlay.outside[item.id] == nil {
                overlay.noteVersion(item, of: item.id, releasing: &shown.effects)
            }
        }
    }
}

extension ListContents {
    fileprivate func changes(for edit: WaitingEdit) -> [RowChange] {
        edit.steps.flatMap { step in
            switch step {
            case .insert(let item): settings.inserts(ofDraft: item, under: query)
            case .update(let id, let patch): [RowChange(.patch(patch), of: RowName(id))]
            case .sweep(let patch): [RowChange(.patch(patch), of: RowName(.root))]
            case .remove(let id): [RowChange(removing: id)]
            }
        }
    }
}
