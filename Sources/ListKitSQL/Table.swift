import ListKit

extension ListSQL {
    /// The rows of a table, a view or a join, which answer any query of a schema.
    ///
    /// ```swift
    /// struct Order: Identifiable, Decodable { let id: Int; var shop: Int; var paid: Bool }
    /// let schema = ListSchema<Order>([.field("id", \.id), .field("shop", \.shop), .field("paid", \.paid)])
    ///
    /// func payAll(of shop: Int, in db: ListSQL.Database) async throws {
    ///     let mine = ListSQL.Table(schema, in: db, from: "orders").scoped(to: schema.all.filter(\.shop, in: [shop]))
    ///     try await mine.update(schema.all, set: \.paid, to: true)
    /// }
    /// ```
    ///
    /// It learns from the database how each column is stored, and keeps that, so make it once. A scoped table is a
    /// cheap value that shares all this, and the feed.
    public struct Table<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
        typealias Found = (items: [Item], hasMore: Bool, cursor: (Int) -> [String?])

        /// The changes that its lists follow. Its own writes are sent there.
        public let feed: ListFeed<Item>

        let schema: ListSchema<Item>
        let layout: Layout
        private(set) var scopes: [QueryScope] = []
        let pageSize: Int
        let stamp: Stamp = Stamp()
        private let recounts: SharedRequests = SharedRequests()
        private let make: @Sendable (Row) throws -> Item

        /// Makes a table whose models come from a closure.
        ///
        /// - Parameters:
        ///   - schema: The fields. Each is the column of its name, unless it has an `sql:` expression.
        ///   - db: The database.
        ///   - source: What follows `FROM`. A join starts with the table whose rows are listed, and gives each once.
        ///   - pageSize: How many rows a page has, unless a request asks for another number.
        ///   - feed: Give one to share it with another table of the same rows.
        ///   - make: Makes the model of a row.
        public init(
            _ schema: ListSchema<Item>, in db: Database, from source: ListSQL, pageSize: Int = 50,
            feed: ListFeed<Item> = ListFeed(), _ make: @escaping @Sendable (Row) throws -> Item
        ) {
            self.schema = schema
            self.pageSize = pageSize
            self.feed = feed
            self.make = make
            layout = Layout(db, source: source)
        }

        /// Makes a table whose models are decoded. Each key is the name of a field, or of a column of the first table.
        public init(
            _ schema: ListSchema<Item>, in db: Database, from source: ListSQL, pageSize: Int = 50,
            feed: ListFeed<Item> = ListFeed()
        ) where Item: Decodable {
            self.init(schema, in: db, from: source, pageSize: pageSize, feed: feed) {
                try Item(from: RowDecoder(row: $0))
            }
        }

        /// The part of this table that a query finds. Its pages, counts, exports, actions, writes and changes all keep
        /// within it. The query's order plays no part.
        public func scoped(to query: ListQuery<Item>) -> Table { scoped(by: QueryScope(query)) }

        /// The same for a condition in SQL. A list cannot test that, so it loads again for each row that is written.
        public func scoped(where condition: ListSQL) -> Table { scoped(by: QueryScope(condition: condition)) }

        /// This table with a search of your own, such as a full-text index, for its pages, counts, exports and writes.
        ///
        /// - Parameter condition: Gives the SQL that a matching row passes. It gets the reader's text as it was typed,
        ///   and its words and quoted phrases, of which there is at least one.
        /// - Returns: The new table.
        public func searching(_ condition: @escaping @Sendable (_ text: String, _ words: [String]) -> ListSQL) -> Table
        {
            scoped(by: QueryScope(carrying: OwnSearch(condition), for: schema.erased))
        }

        private func scoped(by scope: QueryScope) -> Table {
            var table = self
            table.scopes.append(scope)
            return table
        }

        /// The source for a list or an endpoint, with a total, facets, sums and groups. Its lists follow ``feed``.
        public var source: ListSource { source(counting: true) }

        /// The same with no total, facets or sums, for a table that is too large to count.
        public var uncountedSource: ListSource { source(counting: false) }

        /// All the rows of a query, in its order.
        public func rows(_ query: ListQuery<Item>) async throws -> [Item] {
            try await read(inScope(query), searching: query.text).items
        }

        func inScope(_ query: ListQuery<Item>) -> Terms {
            var terms = query.terms
            terms.scopes += scopes
            return terms
        }

        private func source(counting: Bool) -> ListSource {
            var knowledge = Following.Knowledge(condition: true, parameters: true)
            knowledge.order = { [layout, schema] field in
                guard field.ranks == nil else { return true }
                return layout.knownColumn(for: FieldShape(field, in: schema.erased))?.ordersAsInMemory ?? false
            }
            return ListSource.queries(
                schema, within: scopes, pageSize: pageSize, storesCursors: true, page, counts: counting ? counts : nil,
                totaller: counting ? ListSource.Totaller(totals: totals, groups: groups) : nil
            )
            .sharingRecounts(in: recounts, after: feed).followingOwn(feed, of: stamp, knowing: knowledge)
        }

        @Sendable func page(for request: QueryRequest<Item>) async throws -> ListPage<ListCursor> {
            let found = try await read(request.query.terms, searching: request.query.text, for: request)
            return request.page(found.items, hasMore: found.hasMore, stored: found.cursor)
        }

        @Sendable func counts(for request: QueryRequest<Item>) async throws -> [ListCount] {
            let query = try await TableQuery(
                request.query.terms, searching: request.query.text, using: request.faceted, in: layout)
            return try await query.checked().counts(of: request.faceted)
        }

        /// The rows at a request's place, among those of some terms.
        func read(_ terms: Terms, searching text: String = "", for request: QueryRequest<Item>) async throws -> Found {
            let start = request.storedEdge.map(PageReader<Item>.Start.stored) ?? request.edge.map { .model($0) } ?? .end
            return try await read(
                terms, searching: text, from: start, isBackward: request.isBackward, skip: request.skip,
                size: request.limit - 1)
        }

        /// It reads again each time that the rows teach it something, which is at most twice for each column.
        func read(
            _ terms: Terms, searching text: String = "", from start: PageReader<Item>.Start = .end,
            isBackward: Bool = false, skip: Int = 0, size: Int = .max - 1
        ) async throws -> Found {
            guard terms.schema.id != nil else { throw ListError(.invalidQuery, "The query's schema has no id field") }
            while true {
                var query = try await TableQuery(terms, searching: text, using: terms.order.map(\.field), in: layout)
                if case .end = start { query = try await query.checked(sortedBy: terms.order.map(\.field)) }
                let reader = try await PageReader<Item>(
                    query, schema: schema.erased, from: start, isBackward: isBackward)
                let (rows, hasMore) = try await reader.rows(from: start, skip: skip, size: size)
                guard let items = try reader.models(of: rows, made: make) else { continue }
                return (items, hasMore, { reader.cursor(at: rows[$0]) })
            }
        }
    }
}
