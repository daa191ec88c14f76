/// The order in which a live list's source gives its top-level rows of one type, where the list knows it.
struct RowOrder: Sendable {
    let type: ObjectIdentifier
    let precedes: @Sendable (ItemBox, ItemBox) -> Bool
    /// The keys, if it is the order of the query.
    let keys: [SortKey]?

    /// Whether the id alone decides it.
    var isByID: Bool { keys?.count == 1 }

    func isAbout(_ item: ItemBox) -> Bool { ObjectIdentifier(item.id.type) == type }
}
