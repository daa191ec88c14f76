/// What the host's changes in one commit did to the number and the offsets of one parent's rows.
struct Shift {
    let parent: ListID
    /// How many rows they remove and insert.
    var drift: Drift = Drift()
    /// What they add to the total.
    var growth: Int = 0
    /// The time when the oldest of them was made, if any had been pending.
    var pendingSince: Int?

    /// The shift of each parent that `changes` concern. `loading` names the parents with a request in flight.
    static func all(in changes: [RowChange], loading: Set<ListID>) -> [Shift] {
        var shifts: [Shift] = []
        var indices: [ListID: Int] = [:]
        func add(_ drift: Drift, growth: Int, to parent: ListID?, for change: RowChange) {
            guard let parent else { return }
            let index = indices[parent] ?? shifts.count
            if index == shifts.count { shifts.append(Shift(parent: parent)) }
            indices[parent] = index
            shifts[index].drift.removed += drift.removed
            shifts[index].drift.inserted += drift.inserted
            shifts[index].growth += growth
            shifts[index].pendingSince = [shifts[index].pendingSince, change.pendingSince].compactMap { $0 }.min()
        }
        for change in changes {
            switch change.kind {
            case .inserted: add(Drift(inserted: 1), growth: 1, to: change.pagedParent, for: change)
            case .removed: add(Drift(removed: 1), growth: -1, to: change.pagedParent, for: change)
            case .arrivedEarly: add(Drift(inserted: 1), growth: 0, to: change.pagedParent, for: change)
            case .moved(let origin):
                add(Drift(removed: 1), growth: -1, to: origin, for: change)
                add(Drift(inserted: 1), growth: 1, to: change.pagedParent, for: change)
            case .removedUnloaded:
                // It may have been in a page that is on its way, or in one that was dropped. Stepping back is safe.
                for parent in loading.union([.root]) { add(Drift(removed: 1), growth: 0, to: parent, for: change) }
            case .updated, .restated, .updatedUnloaded, .forgotten: break
            }
        }
        return shifts
    }
}
