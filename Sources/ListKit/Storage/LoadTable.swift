/// The `ListLoading` of each parent, as snapshots show it.
struct LoadTable: Sendable {
    private final class Entry: Sendable {
        let loading: ListLoading

        init(_ loading: ListLoading) { self.loading = loading }

        static let unloaded: Entry = Entry(.unloaded)
    }

    private var entries: PagedArray<Entry?> = PagedArray()
    /// How many parents have children that have not loaded.
    private(set) var incompleteCount: Int = 0

    subscript(slot: Slot) -> ListLoading { entries[slot]?.loading ?? ListLoading() }

    func isComplete(_ slot: Slot) -> Bool { entries[slot]?.loading.isComplete ?? true }

    func hasLoaded(_ slot: Slot) -> Bool { entries[slot]?.loading.hasLoaded ?? true }

    func isEqual(at slot: Slot, to other: LoadTable, at otherSlot: Slot) -> Bool {
        entries[slot] === other.entries[otherSlot] || self[slot] == other[otherSlot]
    }

    mutating func set(_ loading: ListLoading, at slot: Slot) {
        store(loading == ListLoading() ? nil : Entry(loading), at: slot)
    }

    mutating func setUnloaded(_ slot: Slot) { store(.unloaded, at: slot) }

    mutating func clear(_ slot: Slot) {
        if entries[slot] != nil { store(nil, at: slot) }
    }

    private mutating func store(_ entry: Entry?, at slot: Slot) {
        incompleteCount -= isComplete(slot) ? 0 : 1
        entries[slot] = entry
        incompleteCount += isComplete(slot) ? 0 : 1
    }
}
