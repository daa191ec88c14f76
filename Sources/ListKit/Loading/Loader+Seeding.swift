extension Loader {
    /// Shows a cache's rows, unless the list has any answer to its question. Returns whether it did.
    mutating func seed(_ cached: [ItemBox], in draft: inout ListDraft) -> Bool {
        guard let loading = draft.truth.loading(of: .root) else {
            draft.report(ListError(.refused, "A list with no source has nothing to replace a cache, so use `setItems`"))
            return false
        }
        let question = draft.contents.query
        let isNewQuery = question != draft.contents.answeredQuery
        // After a sign-out, a cache that comes late must not show. One that comes with the next refresh may.
        let wasEmptied = hasHostsRows && loading.refresh.isLoading && draft.truth.items.forest.count == 0
        guard isNewQuery || wasEmptied || (!loading.hasLoaded && !loading.isStale) else { return false }
        let boxes = current(cached, answering: question)
        guard !boxes.isEmpty else { return false }

        if isNewQuery { clear(.root, in: &draft) }
        let newer = writer.recent.corrected(boxes, under: .root, askedAt: 0, in: draft.truth)
        draft.editTruth { truth in
            // The rows that the host has added are fresher.
            let missing = newer.filter { truth.contents.node(listedAs: $0, under: .root) == nil }
            truth.merge(truth.arrange(missing), into: .root, .insert(at: nil))
        }
        send(.seeded(question, hasRows: true), to: .root, in: &draft)
        return true
    }

    /// Takes away the rows of an earlier question, when the cache has none to put in their place.
    mutating func seedNothing(in draft: inout ListDraft) {
        let question = draft.contents.query
        guard question != draft.contents.answeredQuery else { return }
        clear(.root, in: &draft)
        send(.seeded(question, hasRows: false), to: .root, in: &draft)
    }

    /// Lets the selection and the focus of cached rows wait for those that are on the source's later pages.
    func awaitMarkedRows(of cached: ListContents, in draft: inout ListDraft) {
        func keyIfGone(_ slot: Slot) -> String? {
            let isGone = slot != .nowhere && draft.forest.slot(of: cached.items.forest.rowID(of: slot)) == nil
            return isGone ? cached.key(of: slot) : nil
        }
        let selected = draft.contents.selectionOutlivesRows ? [] : cached.selection.slots.compactMap(keyIfGone)
        let focused = keyIfGone(cached.navigation.focus)
        guard !selected.isEmpty || focused != nil else { return }
        var view = draft.contents.pendingView ?? PendingView()
        view.setQuery(draft.contents.query)
        view.selected.formUnion(selected)
        view.focused = view.focused ?? focused
        draft.contents.pendingView = view
    }

    /// The rows as the feeds last had them, without those that the source would not give.
    private func current(_ cached: [ItemBox], answering question: Question) -> [ItemBox] {
        var boxes = cached
        for feed in live?.feeds ?? [] {
            boxes = boxes.compactMap { box in feed.words[box.id].map(\.news.box) ?? box }
                .filter { feed.following.admits($0, question) }
        }
        return boxes.filter { question.terms?.admits(AnyListItem($0)) ?? true }
    }
}
