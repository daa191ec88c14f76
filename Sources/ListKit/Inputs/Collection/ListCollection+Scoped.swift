extension ListCollection {
    /// The part of a collection that one reader may see and change.
    ///
    /// ```swift
    /// struct Order: Identifiable { let id: Int; var shop: Int }
    /// let schema = ListSchema<Order>([.field("id", \.id), .field("shop", \.shop, [.hidden])])
    ///
    /// let orders = ListCollection([Order(id: 1, shop: 7), Order(id: 2, shop: 8)], schema: schema)
    /// let mine = orders.scoped(to: schema.all.filter(\.shop, in: [7]))
    /// print(await mine.source.snapshot().itemCount, mine.remove(id: 2))  // 1 false
    /// ```
    public struct Scoped: Sendable {
        fileprivate let collection: ListCollection
        fileprivate let scopes: [QueryScope]

        /// The source whose pages, counts, actions and changes all keep within the scope.
        public var source: ListSource { collection.source(within: scopes) }

        /// The part of this part that a query finds.
        public func scoped(to query: ListQuery<Item>) -> Scoped {
            Scoped(collection: collection, scopes: scopes + [QueryScope(query)])
        }

        /// Adds an item that is in the scope, or replaces one that is.
        ///
        /// - Returns: Whether it did.
        @discardableResult
        public func upsert(_ item: Item) -> Bool {
            collection.write([RowChange(putting: item, mayBeNew: true)], if: scopes.predicate)
        }

        /// Saves an edit of a row that is in the scope, as ``ListCollection/save(_:)`` does.
        @Sendable public func save(_ edit: ListRowEdit<Item>) throws { try collection.save(edit, within: scopes) }

        /// Removes the item with this id, if it is in the scope.
        ///
        /// - Returns: Whether it did.
        @discardableResult
        public func remove(id: Item.ID) -> Bool {
            collection.write([RowChange(removing: ListID(Item.self, id))], if: scopes.predicate)
        }
    }

    /// The part of this collection that a query finds, now and after any write. The query's order plays no part.
    public func scoped(to query: ListQuery<Item>) -> Scoped { Scoped(collection: self, scopes: [QueryScope(query)]) }
}
