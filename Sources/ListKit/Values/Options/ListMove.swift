/// Where the reader has dropped a row.
public struct ListMove<Model: Sendable>: Sendable {
    /// The row's model, as it is before the move.
    public let item: Model
    /// The row that is to be above it, whether or not a search hides that.
    public let previous: Model?
    /// The loaded row that is to be below it.
    public let next: Model?
    /// The row or the section's header that it is to be under, or `nil` at the top level.
    public let parent: AnyListItem?

    /// A value between those of ``previous`` and ``next``, for a list that is in ascending order of it.
    ///
    /// A gap can be halved about 50 times. After that the rank is a neighbour's, and the list may refuse the move.
    public func rank(by value: (Model) -> Double) -> Double {
        switch (previous.map(value), next.map(value)) {
        case (let low?, let high?): low / 2 + high / 2
        case (let low?, nil): low + 1
        case (nil, let high?): high - 1
        case (nil, nil): value(item)
        }
    }
}

extension ListMove where Model == AnyListItem {
    func `as`<Item>(_ type: Item.Type) -> ListMove<Item>? {
        item.as(type).map {
            ListMove<Item>(item: $0, previous: previous?.as(type), next: next?.as(type), parent: parent)
        }
    }
}

/// What the host makes of swipes and drags, by the type in their rows' ids. Each gives `nil` to refuse.
struct GestureHandlers: Sendable {
    /// An edit for an outbox.
    struct Handover: Sendable {
        /// The log of the outbox's feed.
        let log: ObjectIdentifier
        /// It runs once the list's lock is released.
        let add: @Sendable () throws -> Void
    }

    struct Moved {
        /// The row's item in its new place.
        let item: ItemBox
        /// `nil` if the list is to make the change itself.
        var handover: Handover?
    }

    var delete: [ObjectIdentifier: @Sendable (AnyListItem) -> Handover?] = [:]
    var move: [ObjectIdentifier: @Sendable (ListMove<AnyListItem>) -> Moved?] = [:]
}
