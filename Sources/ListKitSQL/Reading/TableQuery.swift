import ListKit

/// One query on a table, with the columns that it compares.
struct TableQuery {
    let layout: Layout
    let terms: Terms
    let text: String
    private var columns: [ObjectIdentifier: any Column] = [:]

    /// `others` are the fields that will be used besides those that the query filters and searches by.
    init(_ terms: Terms, searching text: String, using others: [Field] = [], in layout: Layout) async throws {
        self.layout = layout
        self.terms = terms
        self.text = text
        var rest = [(terms: terms, text: text, others: others)]
        while let (terms, text, others) = rest.popLast() {
            let compared = terms.conditions.filter { !$0.testsOnlyForNil }.map(\.field)
            try await learn(others + compared + (text.isEmpty ? [] : terms.schema.searched), of: terms.schema)
            try await learn(terms.conditions.map(\.field), of: terms.schema, forNullsOnly: true)
            rest += terms.scopes.compactMap { scope in scope.terms.map { ($0, scope.text, []) } }
        }
    }

    private mutating func learn(_ fields: [Field], of schema: Schema, forNullsOnly: Bool = false) async throws {
        for field in fields where columns[ObjectIdentifier(field)] == nil {
            let shape = FieldShape(field, in: schema)
            columns[ObjectIdentifier(field)] = try await layout.surveyedColumn(for: shape, forNullsOnly: forNullsOnly)
        }
    }

    func column(_ field: Field) -> any Column {
        guard let column = columns[ObjectIdentifier(field)] else {
            preconditionFailure("“\(field.name)” was not asked for.")
        }
        return column
    }

    var conditions: Conditions { Conditions(dialect: layout.db.dialect, column: column) }

    var condition: ListSQL { conditions.all(of: terms, searching: text) }

    /// Looks for a row that a filter would pass over without knowing its value, and throws if there is one.
    ///
    /// That costs up to a count, so before a read it is done only where such rows are likely: in a column of dates, and
    /// in one that is known to be irregular.
    ///
    /// - Returns: The query, with any column that has gained another form since its survey taken as irregular.
    func checked(beforeWriting: Bool = false) async throws -> TableQuery {
        var query = self
        for field in terms.conditions.filter({ !$0.testsOnlyForNil }).map(\.field) {
            while beforeWriting || field.kind == .date || query.column(field).isConverted,
                let row = try await query.outlier(in: field)
            {
                let shape = FieldShape(field, in: terms.schema)
                guard let column = query.column(field) as? SQLiteColumn, column.isRegular else { throw row }
                layout.markIrregular(shape)
                query.columns[ObjectIdentifier(field)] = try await layout.surveyedColumn(for: shape)
            }
        }
        return query
    }

    private func outlier(in field: Field) async throws -> ListFailure? {
        guard let outliers = column(field).outliers else { return nil }
        var others = terms
        others.removeConditions { $0.field == field }
        let selection = try await Selection(terms.schema, in: layout)
        let slot = try await selection.add(Property(field, in: terms.schema))
        let rows = try await selection.rows(
            "WHERE \(conditions.all(of: others, searching: text)) AND \(outliers) LIMIT 1")
        return rows.first?.failure(at: slot)
    }

    // MARK: Counting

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
        let value = column(field).compared
        var order: ListSQL = "COUNT(*) DESC, \(value) NULLS LAST"
        let chosen = terms.chosenValues(of: field)
        if !chosen.isEmpty {
            order = "MAX(CASE WHEN \(conditions.test(Condition(field, .in, chosen))) THEN 1 ELSE 0 END) DESC, \(order)"
        }
        let rows = try await layout.db.rows(
            """
            SELECT CAST(\(value) AS text) AS lk_0, CAST(COUNT(*) AS text) AS lk_1, CAST(SUM(COUNT(*)) OVER () AS text) AS lk_2 \
            FROM \(layout.source) WHERE \(conditions.all(of: terms.countingFacet(of: field), searching: text)) \
            GROUP BY \(value) ORDER BY \(order) LIMIT \(number: Counts.valueLimit)
            """, width: 3)
        let counts = try rows.map { row in
            // A value that its field cannot hold is counted as it is. It is an error once its row is read.
            let text = row[0].map { (try? $0.value(as: field.kind, .usual))?.text ?? $0.text }
            return ListCount(field: field.name, value: text, count: try whole(row[1]?.text))
        }
        return (counts, try rows.first.map { try whole($0[2]?.text) } ?? 0)
    }

    private func whole(_ text: String?) throws -> Int {
        guard let count = text.flatMap({ Int($0) }) else {
            throw ListFailure(lasting: "The driver gave no number for a count.")
        }
        return count
    }
}

extension Condition {
    fileprivate var testsOnlyForNil: Bool { test == .null || values.allSatisfy { $0 == nil } }
}
