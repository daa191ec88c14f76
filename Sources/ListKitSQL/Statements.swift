import ListKit

extension QueryRequest {
    /// The statement that reads this page. Give its rows, as they come, to `page(_:)`.
    ///
    /// It may have more columns after those that you select, whose names start with `lk_`.
    ///
    /// - Parameters:
    ///   - dialect: The database.
    ///   - columns: What to select.
    ///   - table: A table, or a join that gives each row once.
    ///   - condition: Your own condition, such as `"shop = \(shop)"`.
    /// - Returns: The statement.
    public func sql(
        _ dialect: ListSQL.Dialect, select columns: ListSQL = "*", from table: ListSQL, where condition: ListSQL? = nil
    ) -> ListSQL.Statement {
        var sql = SQLWriter(dialect)
        Select(
            terms: query.terms, text: query.text, columns: columns, table: table, condition: condition,
            isBackward: isBackward
        ).writePage(after: boundary, limit: limit, skip: skip, to: &sql)
        return sql.statement
    }

    /// The statement for the total and the facets. Its columns are the `field`, `value` and `count` of a `ListCount`.
    public func countSQL(
        _ dialect: ListSQL.Dialect, from table: ListSQL, where condition: ListSQL? = nil
    ) -> ListSQL.Statement {
        var sql = SQLWriter(dialect)
        Select(terms: query.terms, text: query.text, table: table, condition: condition).writeCounts(
            of: faceted, to: &sql)
        return sql.statement
    }
}

extension ListQuery {
    /// The statement that reads all of this query's rows, in order.
    public func sql(
        _ dialect: ListSQL.Dialect, select columns: ListSQL = "*", from table: ListSQL, where condition: ListSQL? = nil
    ) -> ListSQL.Statement {
        var sql = SQLWriter(dialect)
        Select(terms: terms, text: text, columns: columns, table: table, condition: condition).writeAll(to: &sql)
        return sql.statement
    }

    /// The `CREATE INDEX IF NOT EXISTS` that makes every page of this query's order as quick as the first.
    ///
    /// The fields that the query filters to one value come first in it. One index serves an order and its reverse,
    /// except in PostgreSQL for an order with an optional field.
    ///
    /// - Parameters:
    ///   - dialect: The database.
    ///   - table: The table's name.
    ///   - leading: The columns that your own condition holds equal to one value, such as `shop`.
    /// - Returns: The statement, which has no values.
    public func indexSQL(_ dialect: ListSQL.Dialect, on table: String, after leading: [String] = []) -> String {
        let sql = SQLWriter(dialect)
        let order = terms.order
        // SQLite reads an index's `NULL`s at whichever end a statement wants.
        let placesNulls = sql.isPostgres && order.contains(where: \.field.isOptional)
        let isFlipped = !placesNulls && order.first?.isDescending == true
        let keys = order.map { SortKey($0.field, isDescending: $0.isDescending != isFlipped) }
        let columns = keys.map { key in
            "(\(sql.expression(of: key)))" + (key.isDescending ? " DESC" : "")
                + (placesNulls && key.field.isOptional ? " NULLS LAST" : "")
        }
        let fixed = terms.conditions.filter { $0.test == .in && $0.values.count == 1 }.map(\.field)
            .filter { field in !order.contains { $0.field == field } }
        let before = leading.map(sql.quoted) + fixed.map { "(\(sql.expression(of: $0)))" }
        let name =
            [table, "by"] + leading + fixed.map(\.name) + keys.map { $0.field.name + ($0.isDescending ? "_desc" : "") }
        return "CREATE INDEX IF NOT EXISTS \(sql.quoted(Self.indexName(name))) ON \(sql.quoted(table)) "
            + "(\((before + columns).joined(separator: ", ")))"
    }

    /// PostgreSQL would cut a name at 63 bytes, and so take two indexes for one.
    private static func indexName(_ words: [String]) -> String {
        var name = words.joined(separator: "_")
        guard name.utf8.count > 63 else { return name }
        let ending = "_" + name.shortHash
        while name.utf8.count + ending.utf8.count > 63 { name.removeLast() }
        return name + ending
    }
}
