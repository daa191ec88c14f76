import ListKit

extension ListSQL.Table {
    /// The fields that an update sets.
    public struct Changes {
        fileprivate let schema: Schema
        fileprivate var values: FieldValues = []

        /// Sets a field of the schema, which must be a column of the first table.
        public mutating func set<Value>(_ keyPath: KeyPath<Item, Value>, to value: Value) {
            let field = schema.field(at: keyPath)
            values.removeAll { $0.field == field }
            values.append((field, field.encode(value)))
        }
    }

    /// For a write of more rows than this, it costs less to have every list load again.
    private static var announcedRowLimit: Int { 1_000 }

    /// Sets one field in the rows that a query finds within the scope, in one statement, and tells the feed.
    ///
    /// The value is written in the form that the column's other values have, and to their precision.
    ///
    /// - Returns: How many rows it changed.
    @discardableResult
    public func update<Value>(_ query: ListQuery<Item>, set keyPath: KeyPath<Item, Value>, to value: Value) async throws
        -> Int
    {
        try await update(query) { $0.set(keyPath, to: value) }
    }

    /// The same for several fields, as in `{ $0.set(\.status, to: .paid); $0.set(\.paidAt, to: .now) }`.
    @discardableResult
    public func update(_ query: ListQuery<Item>, _ change: (inout Changes) -> Void) async throws -> Int {
        var changes = Changes(schema: schema.erased)
        change(&changes)
        var assignments: [ListSQL] = []
        for (field, value) in changes.values {
            let column = try await layout.surveyedColumn(for: FieldShape(field, in: schema.erased))
            guard let name = column.place.ownName else {
                throw layout.failure(in: column.place.field, "cannot be set, as it is no column of that table itself.")
            }
            assignments.append("\(trusted: layout.db.dialect.quoted(name)) = \(value.map(column.written) ?? "NULL")")
        }
        guard !assignments.isEmpty else { return 0 }
        // Only the new ids would be known.
        let renames = changes.values.contains { $0.field == schema.erased.id }
        return try await write(query, namingRows: !renames) { "UPDATE \($0) SET \(assignments.joined(by: ", "))" }
    }

    /// Sets the fields that a reader's edit changes, in one statement that also tests their old values.
    ///
    /// - Throws: The edit's `conflict` if its query no longer finds the row, or the driver's error.
    @Sendable public func save(_ edit: ListRowEdit<Item>) async throws {
        guard try await update(edit.query, { $0.values = edit.values }) > 0 else { throw edit.conflict }
    }

    /// Deletes the rows that a query finds within the scope, in one statement, and tells the feed. In a join, they are
    /// the rows of the first table.
    ///
    /// - Returns: How many rows it deleted.
    @discardableResult
    public func delete(_ query: ListQuery<Item>) async throws -> Int {
        try await write(query, namingRows: true) { "DELETE FROM \($0)" }
    }

    /// Tells the feed of rows that you have inserted, changed or deleted in some other way, once that has committed.
    ///
    /// It reads them again, whatever the scope. If that fails, every list loads again.
    public func announce(_ ids: [Item.ID]) async {
        await announce(ids, after: feed.beginWrite())
    }

    /// The same for rows that are new. It disturbs only the lists that they belong to, which ``announce(_:)`` cannot.
    public func announce(inserted ids: [Item.ID]) async {
        var before = feed.beginWrite()
        for id in ids { before.note(id, as: nil) }
        await announce(ids, after: before)
    }

    private func write(_ query: ListQuery<Item>, namingRows: Bool, _ command: (ListSQL) -> ListSQL) async throws -> Int
    {
        let facts = try await layout.facts()
        guard let table = facts.first else {
            throw ListFailure(lasting: "\(layout.name) cannot be written, as it does not start with a table's name.")
        }
        let id = try await Selection(schema.erased, in: layout).id.column
        let found = try await TableQuery(inScope(query), searching: query.text, in: layout).checked(beforeWriting: true)
        var condition = found.condition
        if !table.isAlone {
            // With the lock, PostgreSQL tests a row again if another transaction has changed it meanwhile.
            let lock: ListSQL = layout.db.dialect == .postgres ? " FOR UPDATE OF \(table.qualifier)" : ""
            condition =
                "(\(table.rowIdentity)) IN (SELECT \(table.rowIdentity) FROM \(layout.source) WHERE \(condition)\(lock))"
        }
        let statement: ListSQL = "\(command(table.aliased)) WHERE \(condition)"
        let before = await readBeforeWriting(query, isWanted: namingRows && facts.hasReturning)
        do {
            guard facts.hasReturning else {
                let count = try await found.count(where: found.condition)
                try await layout.db.run(statement)
                feed.abandon(before)
                return count
            }
            let returned = table.local(id)?.selected ?? "CAST(NULL AS text)"
            let written = try await layout.db.rows("\(statement) RETURNING \(returned)", width: 1)
            let field = id.place.field
            let values = written.compactMap {
                try? $0[0].flatMap { try id.plain($0).value(as: field.kind, field.storage) }
            }
            let ids = values.compactMap { schema.erased.id?.decode($0) as? Item.ID }
            if namingRows, ids.count == written.count {
                await announce(ids, after: before)
            } else {
                feed.abandon(before)
            }
            return written.count
        } catch {
            // It may have been carried out all the same.
            feed.abandon(before)
            throw error
        }
    }

    /// With the rows as they were, the feed can tell which lists a write concerns. Without them it tells every list.
    private func readBeforeWriting(_ query: ListQuery<Item>, isWanted: Bool) async -> ListFeed<Item>.Before {
        var before = feed.beginWrite()
        guard isWanted, feed.isFollowed else { return before }
        var terms = inScope(query)
        terms.keys = schema.erased.id.map { [SortKey($0, isDescending: false)] } ?? []
        let old = try? await read(terms, searching: query.text, size: Self.announcedRowLimit).items
        for item in old ?? [] { before.note(item.id, as: item) }
        return before
    }

    private func announce(_ ids: [Item.ID], after before: ListFeed<Item>.Before) async {
        guard ids.isEmpty || (feed.isFollowed && ids.count <= Self.announcedRowLimit) else {
            return feed.abandon(before)
        }
        let values = ids.compactMap { schema.erased.id?.encode($0) }
        await feed.announce(ids, after: before) {
            values.isEmpty ? [] : try await read(Terms(schema.erased).naming(values)).items
        }
    }
}
