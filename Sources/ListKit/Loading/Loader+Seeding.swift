extension Loader {
    /// Shows a cache's rows, unless the list has any answer to its question. Returns whether it did.
    ///
    /// A cache is an answer that was asked for at time zero, so everything in the journal is newer.
    mutating func seed(_ cached: [ItemBox], in draft: inout ListDraft) -> Bool {
        guard let loading = draft.results.loading(of: .root) else {
            draft.report(ListError(.refused, "A list with no source has nothing to replace a cache, so use `setItems`"))
            return false
        }
        let question = draft.contents.query
        let isNewQuery = question != draft.contents.answeredQuery
        // After a sign-out, a cache that comes late must not show. One that comes with the next refresh may.
        let isAwaited = loading.refresh.isLoading && draft.results.items.forest.count == 0
        let hasNothing = !loading.hasLoaded && !loading.isStale
        guard isNewQuery || (hasHostsRows ? isAwaited : hasNothing) else { return false }
        let boxes = cached.filter { box in
            let passesFeeds = live?.followings.allSatisfy { $0.admits(box, question) } ?? true
            return passesFeeds && question.terms?.admits(AnyListItem(box)) != false
        }
        guard !boxes.isEmpty else { return false }

        if isNewQuery { clear(.root, in: &draft) }
        tell(.root, in: &draft) { $0.forgetRows(answering: question, areCached: true) }
        // Pending edits take their places among them, as among the source's.
        draft.contents.rowOrders = draft.contents.settings.followings.compactMap {
            Placer($0, answering: question, settings: draft.contents.settings).order
        }
        // The rows that the host has added are fresher.
        let missing = boxes.filter { draft.results.node(listedAs: $0, under: .root) == nil }
        land([Answer(cached: missing)], under: .root, to: .cache, in: &draft)
        return true
    }

    /// Takes away the rows of an earlier question, when the cache has none to put in their place.
    mutating func seedNothing(in draft: inout ListDraft) {
        let question = draft.contents.query
        guard question != draft.contents.answeredQuery else { return }
        clear(.root, in: &draft)
        tell(.root, in: &draft) { $0.forgetRows(answering: question) }
    }
}
