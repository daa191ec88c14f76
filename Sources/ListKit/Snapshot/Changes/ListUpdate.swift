import Synchronization

/// One commit: the list as it now is, and what changed.
///
/// ```swift
/// let service = ListService(values: ["Assam"])
/// let token = service.updates.dropFirst().sink { update in
///     print(update.changes)  // [.insert(1..<2)]
/// }
/// service.appendValues(["Bancha"])
/// token.cancel()
/// ```
public struct ListUpdate: Sendable {
    private final class Memo: Sendable {
        final class Changes: Sendable {
            let all: [ListChange]

            init(_ all: [ListChange]) { self.all = all }
        }

        let log: ChangeLog
        let changes: AtomicLazyReference<Changes> = AtomicLazyReference()

        init(_ log: ChangeLog) { self.log = log }
    }

    /// The list after the commit.
    public let snapshot: ListSnapshot
    /// Whether all that differs is `isPending` or `confirmed`. A transcript has no place for those.
    package var isOnlyAboutPending: Bool = false

    /// The snapshot of this observer's update before, or `nil` in its first.
    public let previous: ListSnapshot?

    /// `nil` in a first update.
    private let memo: Memo?

    init(_ snapshot: ListSnapshot, previous: ListSnapshot? = nil, log: ChangeLog = .wholesale) {
        self.snapshot = snapshot
        self.previous = previous
        self.memo = previous == nil ? nil : Memo(log)
    }

    /// What leads from the previous rows to the new ones. In an observer's first update, every row is inserted.
    ///
    /// They are worked out when first read. After an edit that costs O(log n) for each row that it named; after
    /// `setItems`, a search, a sort or a refresh, O(n).
    public var changes: [ListChange] {
        guard let memo, let previous else { return Alignment().changes(oldCount: 0, newCount: snapshot.rows.count) }
        if let known = memo.changes.load() { return known.all }
        let changes = RowDiff(old: previous.frame, new: snapshot.frame).changes(log: memo.log)
        return memo.changes.storeIfNil(Memo.Changes(changes)).all
    }
}

extension ListUpdate: Coalescing {
    package func followed(by newer: ListUpdate) -> ListUpdate {
        ListUpdate(newer.snapshot, previous: previous)
    }
}
