import ListKit

extension TableQuery {
    /// The total, and the counts of each field's values.
    func counts(of fields: [Field]) async throws -> [ListCount] {
        var total: Int?
        var counts: [ListCount] = []
        for field in fields {
            let facet = try await facet(of: field)
            counts += facet.counts
            // A facet that the reader has not filtered has counted every row.
            if terms.countingFacet(of: field).conditions.count == terms.conditions.count { total = facet.total }
        }
        if let total { return [ListCount(count: total)] + counts }
        return [ListCount(count: try await count(where: condition))] + counts
    }

    func count(where condition: ListSQL) async throws -> Int {
        let rows = try await layout.db.texts(
            "SELECT CAST(COUNT(*) AS text) FROM \(layout.source) WHERE \(condition)", width: 1)
        return try whole(rows.first?[0])
    }

    private func facet(of field: Field) async throws -> (counts: [ListCount], total: Int) {
        let column = column(field)
        let isChosen = conditions.test(Condition(field, .in, terms.chosenValues(of: field)))
        var values: ListSQL = """
            SELECT \(column.compared) AS lk_value, CASE WHEN \(isChosen) THEN 1 ELSE 0 END AS lk_chosen \
            FROM \(layout.source) WHERE \(conditions.all(of: terms.countingFacet(of: field), searching: text))
            """
        // SQLite would rather start a join from its small table, and then jump about in the large one for this column.
        // That takes three times as long as reading it in order. The `LIMIT` keeps the order from being dropped.
        if let first = try await layout.facts().first, !first.isAlone, column.place.ownName != nil, let id = first.rowID
        {
            values += " ORDER BY \(id) LIMIT -1"
        }
        let choicesFirst: ListSQL = terms.chosenValues(of: field).isEmpty ? "" : "MAX(lk_chosen) DESC, "
        let rows = try await layout.db.rows(
            """
            SELECT CAST(lk_value AS text), CAST(COUNT(*) AS text), CAST(SUM(COUNT(*)) OVER () AS text) \
            FROM (\(values)) AS lk_rows GROUP BY lk_rows.lk_value \
            ORDER BY \(choicesFirst)COUNT(*) DESC, lk_rows.lk_value NULLS LAST LIMIT \(number: Counts.valueLimit)
            """, width: 3)
        // Two stored values may mean the same.
        var tallies: [FieldValue?: Int] = [:]
        for row in rows {
            // A value that its field cannot hold is counted as it is. It is an error once its row is read.
            var value = row[0].map { FieldValue.text($0.text) }
            do { value = try row[0]?.value(as: field.kind, .usual) } catch {}
            tallies[value, default: 0] += try whole(row[1]?.text)
        }
        let counts = tallies.map { ListCount(field: field.name, value: $0?.text, count: $1) }
        return (counts, try rows.first.map { try whole($0[2]?.text) } ?? 0)
    }

    func whole(_ text: String?) throws -> Int {
        guard let count = text.flatMap({ Int($0) }) else {
            throw ListFailure(lasting: "The driver gave no number for a count.")
        }
        return count
    }
}
