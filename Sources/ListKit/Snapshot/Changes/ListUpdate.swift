/// One commit: the list as it now is, and what changed.
public struct ListUpdate: Sendable {
    private final class Memo: Sendable {
        let log: ChangeLog
        let changes: Locked<[ListChange]?> = Locked(nil)

        init(_ log: ChangeLog) { self.log = log }
    }

    /// The list after the commit.
    public let snapshot: ListSnapshot

    /// The snapshot of this observer's update before, or `nil` in its first.
    public let previous: ListSnapshot?

    private let memo: Memo

    init(_ snapshot: ListSnapshot, previous: ListSnapshot? = nil, log: ChangeLog = .wholesale) {
        self.snapshot = snapshot
        self.previous = previous
        self.memo = Memo(log)
    }

    /// What leads from the previous rows to the new ones. In an observer's first update, every row is inserted.
    ///
    /// They are worked out when first read. After an edit that costs O(log n) for each row that it named; after
    /// `setItems`, a search, a sort or a refresh, O(n).
    public var changes: [ListChange] {
        if let known = memo.changes.withLock({ $0 }) { return known }
        let changes =
            previous.map { RowDiff(old: $0.frame, new: snapshot.frame).changes(log: memo.log) }
            ?? Alignment().changes(oldCount: 0, newCount: snapshot.frame.rowCount)
        memo.changes.withLock { $0 = changes }
        return changes
    }

    /// The removals, insertions and moves as a difference between the two lists of row ids. It has no updates.
    public var difference: CollectionDifference<ListID> {
        var steps: [CollectionDifference<ListID>.Change] = []
        func remove(_ range: Range<Int>, to start: Int?) {
            for (step, row) in (previous ?? snapshot).rows[range].enumerated() {
                steps.append(
                    .remove(offset: range.lowerBound + step, element: row.id, associatedWith: start.map { $0 + step }))
            }
        }
        func insert(_ range: Range<Int>, from start: Int?) {
            for (step, row) in snapshot.rows[range].enumerated() {
                steps.append(
                    .insert(offset: range.lowerBound + step, element: row.id, associatedWith: start.map { $0 + step }))
            }
        }
        for change in changes {
            switch change {
            case .remove(let range): remove(range, to: nil)
            case .insert(let range): insert(range, from: nil)
            case .update: break
            case .move(let range, let destination):
                remove(range, to: destination)
                insert(destination..<destination + range.count, from: range.lowerBound)
            }
        }
        guard let difference = CollectionDifference(steps) else {
            preconditionFailure("ListKit worked out changes that overlap.")
        }
        return difference
    }
}

extension ListUpdate: Coalescing {
    package func followed(by newer: ListUpdate) -> ListUpdate {
        ListUpdate(newer.snapshot, previous: previous)
    }
}
