/// Tells every list that follows it what has become of rows.
///
/// ```swift
/// struct Post: Identifiable { let id: Int }
///
/// let feed = ListFeed<Post>()
/// let view = ListService(source: ListSource.all { [Post(id: 1)] }.following(feed, newRows: .first))
/// await view.refresh()
/// feed.upsert(Post(id: 2))
/// await view.settled()
/// print(view.of(Post.self).visible.map(\.id))  // [2, 1]
/// ```
///
/// Send a change once the source would give it, from any thread. Sending never waits for a list: each takes its changes
/// in a task of its own, and ``ListService/settled()`` includes those that were sent before it was called.
public final class ListFeed<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
    /// One change, as a value that a sequence can give to `relay`.
    public struct Change: Sendable {
        let event: FeedEvent
        var former: FeedWrite.Former = .unknown

        /// ``ListFeed/upsert(_:)``.
        public static func upsert(_ item: Item) -> Change {
            Change(event: .change(RowChange(putting: item, mayBeNew: true)))
        }

        /// ``ListFeed/update(_:)``.
        public static func update(_ item: Item) -> Change {
            Change(event: .change(RowChange(putting: item, mayBeNew: false)))
        }

        /// ``ListFeed/remove(id:)``.
        public static func remove(id: Item.ID) -> Change {
            Change(event: .change(RowChange(removing: ListID(Item.self, id))))
        }

        /// ``ListFeed/replace(_:with:)``.
        public static func replace(_ old: Item?, with new: Item?) -> Change {
            if let old, let new, old.id != new.id { return .invalidate }
            guard var change = new.map(upsert) ?? old.map({ remove(id: $0.id) }) else { return .invalidate }
            change.former = .known(old.map { AnyListItem(item: $0).box })
            return change
        }

        /// ``ListFeed/invalidate()``.
        public static var invalidate: Change { Change(event: .invalidation) }
    }

    let log: FeedLog
    /// Held while a store reads rows again and sends them, so that the last to be sent is the newest.
    let announcing: Turnstile = Turnstile()

    /// A feed whose changes to one row are sent in the order in which they were made.
    public init() {
        log = FeedLog(isOlder: nil)
    }

    /// A feed of models that have a version, such as a counter or the time of their last write. An older one never
    /// replaces a newer, so changes may come in any order.
    public init(version: @escaping @Sendable (Item) -> some Comparable & SendableMetatype) {
        log = FeedLog { first, second in
            guard let left = first.model(as: Item.self), let right = second.model(as: Item.self) else { return false }
            return version(left) < version(right)
        }
    }

    /// Says that a row is new or has changed.
    public func upsert(_ item: Item) { send(.upsert(item)) }

    /// Says that a row has changed and is not new. It differs from ``upsert(_:)`` only for a list that puts new rows
    /// first or last, which does not add this one.
    public func update(_ item: Item) { send(.update(item)) }

    /// Says that a row has gone.
    public func remove(id: Item.ID) { send(.remove(id: id)) }

    /// Says what a row was just before a write and what it is after, with `nil` for an insert or a delete.
    ///
    /// Unlike the other calls, it wakes only those lists of a table that the write concerns. So `old` must be exact, as
    /// a trigger's is. If the ids differ, every list loads again.
    public func replace(_ old: Item?, with new: Item?) { send(.replace(old, with: new)) }

    /// Says that anything may have changed. Each list loads again, as after ``ListService/invalidate()``.
    public func invalidate() { send(.invalidate) }

    /// Whether any list follows it.
    package var isFollowed: Bool { log.hasReaders }

    package func send(_ change: Change) {
        guard case .change(let row) = change.event else { return log.append(change.event).wakeReaders() }
        log.append([FeedWrite(row, over: change.former)]).wakeReaders()
    }
}
