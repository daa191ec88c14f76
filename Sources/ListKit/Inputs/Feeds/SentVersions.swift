/// The last change that a feed sent for each of the rows that changed lately, by which it knows a change that comes late.
///
/// A list compares versions too, but it forgets a row that has left it, and a late change would bring that back.
struct SentVersions: Sendable {
    /// It remembers at least this many rows, and at most twice as many.
    private static var limit: Int { 10_000 }

    private let isOlder: @Sendable (ItemBox, ItemBox) -> Bool
    private var newer: [ListID: RowChange] = [:]
    private var older: [ListID: RowChange] = [:]

    init(isOlder: @escaping @Sendable (ItemBox, ItemBox) -> Bool) {
        self.isOlder = isOlder
    }

    /// The event to send in place of `event`, if any. What it lets go of is added to `released`.
    mutating func check(_ event: FeedEvent, releasing released: inout [any Sendable]) -> FeedEvent? {
        guard case .change(var change) = event else { return event }
        if let item = change.item, let known = newer[item.id] ?? older[item.id] {
            // A removal has no version, so only the source knows whether this is late or the row is back.
            guard let latest = known.item else {
                change.mayBeLate = true
                return .change(change)
            }
            if isOlder(item, latest) {
                // The row's first change has been overtaken by an update, which did not say that it was new.
                guard change.mayBeNew, !known.mayBeNew else { return nil }
                change.kind = .put(latest)
            }
        }
        released.append(newer.updateValue(change, forKey: change.modelID))
        if newer.count >= Self.limit { released.append(exchange(&older, with: exchange(&newer, with: [:]))) }
        return .change(change)
    }
}
