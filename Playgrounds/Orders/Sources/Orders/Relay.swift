import ListKitSQL

extension Driver {
    /// Tells the table's readers of every write, whichever process or program has made it.
    ///
    /// The database sends only ids. Each row is read again, one at a time, so the last that is sent is the newest.
    func relayWrites(to table: ListSQL.Table<Order>, onFailure: (any Error) -> Void) async {
        let backoff = ListLoadPolicy.Backoff(retries: .max, initialDelay: .milliseconds(200), maximumDelay: .seconds(5))
        await table.feed.relay(backoff: backoff, onFailure: onFailure) {
            try listen().map { id -> ListFeed<Order>.Change in
                let order = try await table.rows(schema.all.filter(\.id, in: [id])).first
                return order.map { .upsert($0) } ?? .remove(id: id)
            }
        }
    }
}
