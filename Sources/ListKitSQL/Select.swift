import ListKit

/// The rows of one query in the host's table, from which each statement is written.
///
/// The rows after a cursor are not one range of an index, but one for each key: the rest of those tied on every key but
/// the last, then those tied on all but two, and so on, with the `NULL`s of each key apart. As one `WHERE`, a database
/// reads past every tied row before the cursor. So each range is a `SELECT` of its own, and they are merged.
struct Select {
    /// One range of an index: the rows that are tied with the cursor's on the keys before `level`.
    private struct Stretch {
        enum Rest {
            /// They lie beyond it on the key at `level`.
            case beyond
            /// They lie beyond it on all the keys from `level` on, compared as one row.
            case beyondOnAll
            case null, notNull
        }

        let level: Int
        let rest: Rest
    }

    let terms: Terms
    let text: String
    var columns: ListSQL = "*"
    let table: ListSQL
    let condition: ListSQL?
    /// Whether rows are read in the reverse of the query's order.
    var isBackward: Bool = false

    func writeAll(to sql: inout SQLWriter) {
        sql.write("SELECT ")
        sql.write(columns)
        writeSource(to: &sql)
        writeOrder(to: &sql)
    }

    func writePage(after boundary: [FieldValue?]?, limit: Int, skip: Int, to sql: inout SQLWriter) {
        if let boundary {
            let stretches = stretches(after: boundary, comparesRows: sql.isPostgres)
            writeMerge(of: stretches, after: boundary, limit: limit + skip, to: &sql)
        } else {
            writeAll(to: &sql)
        }
        sql.write(" LIMIT \(limit)")
        guard skip > 0 else { return }
        sql.write(" OFFSET ")
        sql.bind(.integer(Int64(skip)))
    }

    func writeCounts(of fields: [Field], to sql: inout SQLWriter) {
        sql.write(#"SELECT CAST(NULL AS text) AS "field", CAST(NULL AS text) AS "value", COUNT(*) AS "count""#)
        writeSource(to: &sql)
        for field in fields {
            let value = sql.expression(of: field)
            sql.write(" UNION ALL SELECT * FROM (SELECT '\(field.name.replacing("'", with: "''"))' AS lk_field, ")
            sql.write("\(sql.text(of: field)) AS lk_value, COUNT(*) AS lk_count")
            Select(terms: terms.countingFacet(of: field), text: text, table: table, condition: condition)
                .writeSource(to: &sql)
            sql.write(" GROUP BY \(value) ORDER BY ")
            let chosen = terms.chosenValues(of: field)
            if !chosen.isEmpty {
                sql.write("MAX(CASE WHEN ")
                sql.write(Condition(field, .in, chosen))
                sql.write(" THEN 1 ELSE 0 END) DESC, ")
            }
            sql.write("lk_count DESC, \(value) NULLS LAST LIMIT \(Counts.valueLimit)) AS lk_facet")
        }
    }

    private func writeSource(to sql: inout SQLWriter) {
        sql.write(" FROM ")
        sql.write(table)
        sql.write(" WHERE ")
        if let condition {
            sql.write("(")
            sql.write(condition)
            sql.write(") AND ")
        }
        sql.writeCondition(terms, searching: text)
    }

    /// Orders by the keys themselves, or by the columns that a merge has added for them.
    private func writeOrder(byAliases: Bool = false, to sql: inout SQLWriter) {
        let order = terms.order
        if !order.isEmpty { sql.write(" ORDER BY ") }
        sql.write(order.enumerated(), separatedBy: ", ") { sql, entry in
            let key = entry.element
            sql.write(byAliases ? "lk_\(entry.offset)" : sql.expression(of: key))
            sql.write(key.isDescending != isBackward ? " DESC" : "")
            sql.write(!key.field.isOptional ? "" : isBackward ? " NULLS FIRST" : " NULLS LAST")
        }
    }

    // MARK: After a cursor

    /// SQLite does not seek by a whole row of values when the last is its rowid, so only PostgreSQL compares rows.
    private func stretches(after boundary: [FieldValue?], comparesRows: Bool) -> [Stretch] {
        let order = terms.order
        var stretches: [Stretch] = []
        for level in order.indices {
            guard boundary[level] != nil else {
                if isBackward { stretches.append(Stretch(level: level, rest: .notNull)) }
                continue
            }
            if order[level].field.isOptional, !isBackward { stretches.append(Stretch(level: level, rest: .null)) }
            let isOneRow = order[(level + 1)...].allSatisfy {
                !$0.field.isOptional && $0.isDescending == order[level].isDescending
            }
            if comparesRows, isOneRow { return stretches + [Stretch(level: level, rest: .beyondOnAll)] }
            stretches.append(Stretch(level: level, rest: .beyond))
        }
        return stretches
    }

    private func writeMerge(of stretches: [Stretch], after boundary: [FieldValue?], limit: Int, to sql: inout SQLWriter)
    {
        guard stretches.count > 1 else {
            sql.write("SELECT ")
            sql.write(columns)
            writeSource(to: &sql)
            if let only = stretches.first { write(only, after: boundary, to: &sql) } else { sql.write(" AND 1 = 0") }
            return writeOrder(to: &sql)
        }
        sql.write(stretches, separatedBy: " UNION ALL ") { sql, stretch in
            sql.write(sql.isPostgres ? "(SELECT " : "SELECT ")
            sql.write(columns)
            for (index, key) in terms.order.enumerated() { sql.write(", \(sql.expression(of: key)) AS lk_\(index)") }
            writeSource(to: &sql)
            write(stretch, after: boundary, to: &sql)
            // SQLite merges as it reads. PostgreSQL has to be told how much of each range can matter.
            guard sql.isPostgres else { return }
            writeOrder(to: &sql)
            sql.write(" LIMIT \(limit))")
        }
        writeOrder(byAliases: true, to: &sql)
    }

    private func write(_ stretch: Stretch, after boundary: [FieldValue?], to sql: inout SQLWriter) {
        let keys = Array(zip(terms.order, boundary))
        for (key, value) in keys[..<stretch.level] {
            sql.write(" AND \(sql.expression(of: key))" + (value == nil ? " IS NULL" : " = "))
            if value != nil { sql.bind(value, storedAs: key.field.traits.storage) }
        }
        let key = keys[stretch.level].0
        switch stretch.rest {
        case .null: sql.write(" AND \(sql.expression(of: key)) IS NULL")
        case .notNull: sql.write(" AND \(sql.expression(of: key)) \(sql.testForAnyValue(of: key.field))")
        case .beyond, .beyondOnAll:
            let compared = keys[stretch.level...].prefix(stretch.rest == .beyond ? 1 : keys.count)
            sql.write(" AND (\(compared.map { sql.expression(of: $0.0) }.joined(separator: ", ")))")
            sql.write(key.isDescending != isBackward ? " < (" : " > (")
            sql.write(compared, separatedBy: ", ") { $0.bind($1.1, storedAs: $1.0.field.traits.storage) }
            sql.write(")")
        }
    }
}

extension SQLWriter {
    func expression(of key: SortKey) -> String { expression(of: key.field, collation: key.field.traits.collation) }

    /// For `IS NOT NULL`, SQLite reads past all the `NULL`s in an index. It seeks to the least value that there can be.
    fileprivate func testForAnyValue(of field: Field) -> String {
        guard !isPostgres else { return "IS NOT NULL" }
        return switch (field.kind, field.traits.storage) {
        case (.text, _), (.uuid, _), (.date, .usual): ">= ''"
        default: ">= -9e999"
        }
    }
}
