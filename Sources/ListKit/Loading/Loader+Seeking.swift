// Going straight to rows that lie far from the loaded ones, in a list that counts from the top.
extension Loader {
    /// One seek reads at most this many pages. A longer screen gets its others as any does.
    private static var seekPageLimit: Int { 20 }

    /// Returns whether the screen is too far away for the next or the previous page to be of use.
    mutating func seekIfFar(in draft: inout ListDraft) -> Bool {
        let contents = draft.contents
        guard let start = Gaps(contents).start, let size = contents.settings.seekablePageSize,
            let reported = readAhead.wantedRows(in: contents), contents.query == contents.answeredQuery
        else { return false }
        let loading = contents.loads[.root]
        let end = start + contents.projection.shown.tally(under: .root)[.rows]
        // The total may have shrunk since the screen was drawn.
        let first = min(reported.lowerBound, max((loading.totalCount ?? .max) - 1, 0))
        let wanted = first..<first + max(reported.count, 1)
        let isFar = wanted.upperBound + size <= start || (loading.hasMore && wanted.lowerBound >= end + size)
        // The rows that a seek brings would replace those that the reader has come back to.
        let isSeeking = pager.top?.lastSeek != nil && loading.refresh.isLoading
        guard isFar || isSeeking else {
            if pager.top?.lastSeek != nil { pager.tell(.root, in: &draft) { $0.lastSeek = nil } }
            return false
        }
        let margin = min(readAhead.margin, size)
        let origin = max(wanted.lowerBound - margin, 0) / size * size
        let rows = origin..<min(wanted.upperBound + margin, origin + Self.seekPageLimit * size)
        tell(.root, in: &draft) { $0.seek(rows) }
        return true
    }

    /// A search, a sort or a filter is of the loaded rows, so those have to be the first. Once it ends, the rows count from
    /// the top again.
    mutating func followRearranging(in draft: inout ListDraft) {
        let isRearranged = draft.contents.projection.isRearranged
        guard isRearranged != draft.base.contents.projection.isRearranged, let top = pager.top else { return }
        pager.tell(.root, in: &draft) { $0.lastSeek = nil }
        guard isRearranged else { return loadNearScreen(in: &draft) }
        guard top.hasLoaded, top.isPastFirstRow, draft.contents.query == draft.contents.answeredQuery else { return }
        readAhead.returnToTop(in: draft.contents)
        tell(.root, in: &draft) { $0.seek(0..<1) }
    }

    /// Makes some rows, counted from the query's first, the ones that a live view shows.
    mutating func showWindow(_ rows: Range<Int>, in draft: inout ListDraft) {
        draft.contents.window = rows
        readAhead.startAfresh()
        if pager.top != nil { tell(.root, in: &draft) { _ in } }
        loadNearScreen(in: &draft)
    }
}
