import ListKit

extension ListSQL.Table {
    /// The `CREATE INDEX IF NOT EXISTS` that makes every page of a query's order as quick as the first, either way.
    ///
    /// The fields that the query or the scope filters to one value come first in it. Of a join, it has the columns of
    /// the first table.
    ///
    /// - Parameters:
    ///   - query: The order, and the filters that usually go with it.
    ///   - leading: The columns that a scope in SQL holds equal to one value, such as `shop`.
    /// - Returns: The statement, which has no values.
    /// - Throws: The driver's error, or one that says that the query is sorted by a column of another table.
    public func indexSQL(for query: ListQuery<Item>, after leading: [String] = []) async throws -> String {
        let terms = inScope(query)
        let order = terms.order
        let dialect = layout.db.dialect
        let found = try await TableQuery(terms, searching: "", using: order.map(\.field), in: layout)
        let table = try await layout.facts().first
        // No index has the order of an enum's cases. As the first key, it needs none.
        let held = order.prefix(1) + order.dropFirst().prefix { $0.field.ranks == nil }
        let own = held.lazy.map { table?.local(found.column($0.field)) }.prefix { $0 != nil }.compactMap { $0 }
        guard let table, !own.isEmpty else {
            let name = order.first?.field.name ?? "id"
            throw ListFailure(
                lasting: "No index of \(layout.name) can hold “\(name)”, which is no column of that table itself.")
        }

        let fixed = terms.allConditions.filter { condition in
            condition.test == .in && condition.values.count == 1 && !order.contains { $0.field == condition.field }
        }
        let before = fixed.compactMap { table.local(found.column($0.field)) }
        var parts = leading.map { ListSQL(trusted: dialect.quoted($0)) }
        parts += before.map { "(\($0.isConverted ? $0.compared : $0.place.stored))" }

        // An index serves its reverse too, unless PostgreSQL has to be told where a later key has its `NULL`s.
        let placesNulls = dialect == .postgres && order.dropFirst().contains(where: \.field.isOptional)
        let isFlipped = order[0].isDescending && !placesNulls
        for (index, (key, column)) in zip(order, own).enumerated() {
            let isLater = index > 0 && key.field.isOptional
            let columnKey = column.key(column.ordering)
            var part: ListSQL = "(\(isLater ? columnKey.valueOrNull : columnKey.value))"
            if key.isDescending != isFlipped { part += " DESC" }
            if isLater, placesNulls { part += " NULLS LAST" }
            parts.append(part)
        }
        let columns = parts.joined(by: ", ").statement(dialect).text

        let words = [table.name, "by"] + leading + (before + own).map(\.place.field.name)
        let name = dialect.quoted(Self.indexName(words, of: columns))
        // SQLite has the schema in the index's name, and PostgreSQL in the table's.
        let schema = table.schema.map { dialect.quoted($0) + "." } ?? ""
        let (index, indexed) = dialect == .sqlite ? (schema + name, "") : (name, schema)
        return "CREATE INDEX IF NOT EXISTS \(index) ON \(indexed)\(dialect.quoted(table.name)) (\(columns))"
    }

    /// It ends in a hash, so that two indexes never have one name, even after PostgreSQL's limit of 63 bytes.
    private static func indexName(_ words: [String], of columns: String) -> String {
        var name = words.joined(separator: "_")
        let ending = "_" + (name + columns).shortHash
        while name.utf8.count + ending.utf8.count > 63 { name.removeLast() }
        return name + ending
    }
}
