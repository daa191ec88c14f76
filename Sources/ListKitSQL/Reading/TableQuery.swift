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
}

extension Condition {
    fileprivate var testsOnlyForNil: Bool { test == .null || values.allSatisfy { $0 == nil } }
}
