import ListKit

/// Goes through all the rows of a list in order. It opens parents and loads pages only as it comes to them.
struct RowWalk {
    /// What has to happen before the next row is known.
    private enum Step {
        case open(ListRow)
        case load(ListID?)
    }

    private let service: ListService
    /// The index after the last row that was given, and that row. Others may have come or gone before it since.
    private var place: (index: Int, id: ListID?) = (0, nil)
    private var step: Step?
    private var isStarted: Bool = false
    /// Whether the list has lacked rows before those that were given, as one with a row limit may.
    private(set) var hasGap: Bool = false

    init(_ service: ListService) {
        self.service = service
    }

    /// The next rows that are certain, which may be none, or `nil` at the end.
    mutating func next() async -> (rows: ListRows, snapshot: ListSnapshot)? {
        guard await takeStep(), !Task.isCancelled else { return nil }
        let snapshot = service.snapshot
        let resumed = place.id.flatMap(snapshot.index).map { $0 + 1 }
        if resumed == nil, snapshot.loading.hasPrevious { hasGap = true }
        let start = resumed ?? place.index
        let (end, next) = Self.scan(snapshot, from: start)
        let rows = snapshot.rows[min(start, end)..<end]
        if let last = rows.last { place = (end, last.id) }
        step = next
        return (rows, snapshot)
    }

    private mutating func takeStep() async -> Bool {
        let count = service.snapshot.itemCount
        var parent: ListID?
        switch step {
        case nil where isStarted: return false
        case nil:
            isStarted = true
            if service.snapshot.awaitsFirstLoad { await service.refresh() }
        case .open(let row) where row.isLazy:
            parent = row.id
            service.expand(row.id)
        case .open(let row):
            // One commit opens all that need no loading.
            let snapshot = service.snapshot
            let rest = snapshot.rows[(row.index ?? 0)...].filter { !$0.isLazy && snapshot.isToOpen($0) }
            service.batch { list in for row in rest { list.expand(row.id) } }
        case .load(let id):
            parent = id
            await service.loadMore(id)
        }
        await service.settled()
        await retryHiddenPages(of: parent, since: count)
        return true
    }

    /// A list gives up after many pages that show nothing new. Under a filter they may still have brought rows.
    private func retryHiddenPages(of parent: ListID?, since first: Int) async {
        var count = first
        while service.snapshot.itemCount > count {
            let snapshot = service.snapshot
            let failure = (parent.flatMap { snapshot[$0]?.loading } ?? snapshot.loading).failure
            guard (failure?.underlying as? ListError)?.kind == .emptyPages else { return }
            count = snapshot.itemCount
            await service.retry(parent)
            await service.settled()
        }
    }

    /// Where the rows that are certain end, and why.
    private static func scan(_ snapshot: ListSnapshot, from start: Int) -> (end: Int, step: Step?) {
        func isUnfinished(_ loading: ListLoading) -> Bool { loading.hasMore && loading.failure == nil }
        let end = snapshot.rows.count - snapshot.rows.reversed().prefix(while: \.isPlaceholder).count
        if snapshot.hasParents {
            let last = snapshot.rows[start - 1..<start].first
            var unfinished = last.map { ([$0] + $0.ancestors.prefix($0.depth)).reversed() } ?? []
            unfinished.removeAll { $0.expansion != .open || !isUnfinished($0.loading) }
            for (row, index) in zip(snapshot.rows[min(start, end)..<end], start...) {
                if let parent = unfinished.last, parent.depth >= row.depth { return (index, .load(parent.id)) }
                if snapshot.isToOpen(row) { return (index, .open(row)) }
                if row.expansion == .open, isUnfinished(row.loading) { unfinished.append(row) }
            }
            if let parent = unfinished.last { return (end, .load(parent.id)) }
        }
        return (end, isUnfinished(snapshot.loading) ? .load(nil) : nil)
    }
}

extension ListSnapshot {
    /// The innermost groups stay closed, and so does a match with no other beneath it.
    fileprivate func isToOpen(_ row: ListRow) -> Bool {
        guard row.expansion == .closed, row.loading.failure == nil else { return false }
        if let group = row.group { return group.path.count < question.terms?.groups.count ?? 0 }
        return !isSearched || (row.isLazy && !row.loading.hasLoaded)
    }
}
