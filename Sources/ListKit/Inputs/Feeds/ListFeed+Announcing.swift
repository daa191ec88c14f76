// How a store that only learns of a row by reading it, such as a database, sends its writes.
extension ListFeed {
    /// What a store knew of some rows before it wrote them. It must be given to `announce` or to `abandon`.
    package struct Before: Sendable {
        fileprivate let watch: Int
        fileprivate var rows: [Item.ID: Item?] = [:]

        /// Notes a row, or that there was none with this id.
        package mutating func note(_ id: Item.ID, as item: Item?) { rows[id] = .some(item) }
    }

    /// Call it before the rows are read.
    package func beginWrite() -> Before { Before(watch: log.beginWatch()) }

    /// Ends a write whose rows are not known, so that every list loads again.
    package func abandon(_ before: Before) {
        log.endWatch(before.watch, sending: []).wakeReaders()
        invalidate()
    }

    /// Sends rows as `read` now finds them, and the removals of those that it does not.
    package func announce(_ ids: [Item.ID], after before: Before, read: () async throws -> [Item]) async {
        await announcing.pass {
            guard let items = try? await read() else { return abandon(before) }
            func write(_ change: RowChange, of id: Item.ID) -> FeedWrite {
                FeedWrite(
                    change, over: before.rows[id].map { .known($0.map { AnyListItem(item: $0).box }) } ?? .unknown)
            }
            let found = Set(items.map(\.id))
            let puts = items.map { write(RowChange(putting: $0, mayBeNew: true), of: $0.id) }
            let removals = ids.filter { !found.contains($0) }.map {
                write(RowChange(removing: ListID(Item.self, $0)), of: $0)
            }
            log.endWatch(before.watch, sending: puts + removals).wakeReaders()
        }
    }
}
