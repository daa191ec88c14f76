// Rows that a live list's source does not give, and that a pending edit may bring in: an outbox's drafts, and rows that
// fail the query until they are updated.
extension Overlay {
    /// Notes the latest version of a row that has edits, or that the source no longer has it.
    mutating func noteVersion(_ item: ItemBox?, of id: ListID, releasing effects: inout Effects) {
        guard edits.has(id), results.settings.following(of: id) != nil else { return }
        effects.released.append(exchange(&outside[id], with: item))
        outdate(id)
    }

    /// An insert of a row that the results lack as it fails a question. One that passes waits for its page.
    func entry(of id: ListID, under question: Question) -> RowChange? {
        guard let item = outside[id], forest.slot(of: id) == nil, let following = results.settings.following(of: id)
        else {
            return nil
        }
        guard following.knows.condition, following.canTest(question), !question.isGrouped else { return nil }
        guard !following.test(for: question)(item) else { return nil }
        return results.settings.insert(of: item, onTop: following.rule.isFirst) { _ in true }
    }
}

extension ListSettings {
    /// The feed of a row, if the list can place its rows. Nothing says whose child a lazy tree's row is, or whether a row
    /// is within a scope that only the source can test.
    func following(of id: ListID) -> Following? {
        isLazy == nil ? followings.last { $0.isAbout(id) && $0.knows.showsChanges } : nil
    }

    /// The changes that add an outbox's draft where its feed's new rows go.
    func inserts(ofDraft item: ItemBox, under question: Question) -> [RowChange] {
        guard let following = following(of: item.id) else { return [] }
        let keys = following.terms(of: question)?.order ?? []
        let isOnTop = following.rule.isFirst || (keys.count == 1 && keys[0].isDescending)
        var draft = insert(of: item, onTop: isOnTop, isFor: following.canTest)
        draft.mayBeNew = true
        guard isOnTop, let header = draft.place?.header else { return [draft] }
        var section = insert(of: header, onTop: true, isFor: following.canTest)
        section.flags = .header
        return [section, draft]
    }

    fileprivate func insert(of item: ItemBox, onTop: Bool, isFor: @escaping @Sendable (Question) -> Bool) -> RowChange {
        var place = Place(parent: RowName(.root), positions: [onTop ? .first : .last])
        if case .section(let header)? = shape?.home(item) {
            (place.parent, place.header) = (RowName(header.id), header)
        }
        var insert = RowChange(.insert(item), of: RowName(item.id), to: place)
        (insert.flags, insert.isFor) = (.unlisted, isFor)
        return insert
    }
}
