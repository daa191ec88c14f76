/// The order in which a live list's source gives its top-level rows of one type, where the list knows it.
struct RowOrder: Sendable {
    let type: ObjectIdentifier
    let precedes: @Sendable (ItemBox, ItemBox) -> Bool
    /// Whether a row passes the list's query and its source's own condition.
    let admits: @Sendable (ItemBox) -> Bool
    /// The keys, if it is the order of the query.
    let keys: [SortKey]?

    /// Whether the id alone decides it. A draft's id says nothing of where it will be once it is saved.
    var isByID: Bool { keys?.count == 1 }

    func isAbout(_ item: ItemBox) -> Bool { ObjectIdentifier(item.id.type) == type }
}
