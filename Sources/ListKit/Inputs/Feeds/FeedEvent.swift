/// What a list hears from a feed.
enum FeedEvent: Sendable {
    case change(RowChange)
    /// A row that the list does not have has changed its counts.
    case recount
    case invalidation
    case outbox(WaitingEdit, WaitingEdit.Event)

    var isOfOutbox: Bool { if case .outbox = self { true } else { false } }
    var isRemoval: Bool { if case .change(let change) = self { change.isRemoval } else { false } }
    var isRecount: Bool { if case .recount = self { true } else { false } }
}

/// A change as a store sends it. With the row that it replaces, it need not reach the lists that had no part in either.
struct FeedWrite: Sendable {
    enum Former: Sendable {
        case unknown
        case known(ItemBox?)
    }

    let change: RowChange
    let former: Former

    init(_ change: RowChange, over former: Former) {
        self.change = change
        self.former = former
    }
}
