import ListKit

/// Chooses the focus for as long as the reader has not: the first row, or after a search the first match.
struct FocusKeeper {
    private var isChoosing: Bool
    /// The row that it last chose.
    private var chosen: ListID?
    /// Whether erasing the search goes back to the first row too, and does not stay on the row that was found.
    private let followsEmptySearch: Bool

    init(_ snapshot: ListSnapshot, followsEmptySearch: Bool) {
        self.followsEmptySearch = followsEmptySearch
        isChoosing = snapshot.focusedRow == nil
    }

    mutating func notice(_ action: ListAction) {
        isChoosing = action.kind == .search && (followsEmptySearch || action.text != "")
        chosen = nil
    }

    mutating func keep(in service: ListService) {
        let snapshot = service.snapshot
        guard snapshot.listState == .items, snapshot.pendingSearchText == nil else { return }
        let focused = snapshot.focusedRow?.id
        // The reader has gone to a row that has yet to load.
        if focused == nil, snapshot.focusedIndex != nil {
            isChoosing = false
            return
        }
        // The host has moved it.
        if let chosen, focused != chosen, snapshot.index(of: chosen) != nil { isChoosing = false }
        guard isChoosing || focused == nil else { return }
        // Only ancestors come before the first match, so the limit matters only where the level holds none.
        let match = snapshot.matchCount == nil ? nil : snapshot.rows[0..<10_000].first(where: \.isMatch)
        chosen = (match ?? snapshot.loadedRows.first)?.id
        if let chosen, chosen != focused { service.send(.focus(chosen)) }
        // Following the first row would page back to the very start.
        if snapshot.loading.hasPrevious { isChoosing = false }
    }
}
