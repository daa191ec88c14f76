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

    /// The order that a new walk takes.
    func ordering(of key: SortKey) -> Ordering {
        let field = key.field
        guard key.isByValue else { return field.ranks == nil ? column(field).ordering : .cases }
        return field.kind == .text && field.traits.collation == nil ? .compared : column(field).ordering
    }

    func key(_ field: Field, in ordering: Ordering) -> ColumnKey {
        guard ordering == .cases else { return column(field).key(ordering) }
        let cases = field.choices ?? []
        let tests = cases.map { conditions.test(Condition(field, .in, [$0])) }
        let branches = zip(tests, 0...).map { "WHEN \($0) THEN \(number: $1)" as ListSQL }
        let rank: ListSQL = cases.isEmpty ? "CAST(NULL AS integer)" : "CASE \(branches.joined(by: " ")) END"
        // A cursor holds the case itself, as the enum may have gained another by the time that it comes back.
        return ColumnKey(
            ordering: .cases, value: rank, canBeNull: true, cases: tests, betweenCases: gaps(between: cases, of: field),
            selected: ["CAST(\(rank) AS text)"],
            text: { $0[0].flatMap { Int($0.text) }.flatMap { cases.indices.contains($0) ? cases[$0].text : nil } },
            bound: { text in cases.firstIndex { $0.text == text }.map { "\(number: $0)" } })
    }

    /// A value that is none of these is below the first, above the last, or between two neighbours. That holds whatever
    /// order the database has them in.
    private func gaps(between cases: [FieldValue], of field: Field) -> ListSQL? {
        let column = column(field)
        let below = cases.sorted().compactMap { column.seeking("<", $0) }
        let above = cases.sorted().compactMap { column.seeking(">", $0) }
        guard let first = below.first, let last = above.last else { return nil }
        let null: [ListSQL] = column.place.canBeNull ? ["\(column.place.stored) IS NULL"] : []
        return (null + [first, last] + zip(above, below.dropFirst()).map { [$0, $1].all }).any
    }

    var conditions: Conditions { Conditions(dialect: layout.db.dialect, column: column) }

    var condition: ListSQL { conditions.all(of: terms, searching: text) }

    /// What its scopes ask of a row, without its filters and its text.
    var scope: ListSQL {
        var bare = terms
        bare.removeConditions { _ in true }
        return conditions.all(of: bare, searching: "")
    }

    /// Looks for a row that a condition or a key would pass over without knowing its value, and throws if there is one.
    ///
    /// That costs up to a count, so before a read it is done only where such rows are likely: among dates and truths,
    /// which every program writes in its own way, and in a column that is known to be irregular.
    ///
    /// - Returns: The query, with any column that has gained another form since its survey taken as irregular.
    func checked(beforeWriting: Bool = false, sortedBy keys: [Field] = []) async throws -> TableQuery {
        // Each field once, as a range has two conditions and may also be the order.
        var checks: [(field: Field, isFatal: Bool)] = []
        func check(_ field: Field, isFatal: Bool) {
            guard let known = checks.firstIndex(where: { $0.field === field }) else {
                return checks.append((field, isFatal))
            }
            if isFatal { checks[known].isFatal = true }
        }
        for condition in terms.allConditions where beforeWriting || !condition.testsOnlyForNil {
            let field = condition.field
            let isLikely = [.date, .boolean].contains(field.kind) || column(field).isConverted
            guard beforeWriting || isLikely else { continue }
            // A row whose value is none of those in a scope belongs to no reader, and must not stop them all.
            let isOwnership = condition.test == .in && !terms.conditions.contains(condition)
            check(field, isFatal: !isOwnership)
        }
        for field in keys where column(field).isConverted { check(field, isFatal: true) }

        var query = self
        for (field, isFatal) in checks {
            if let failure = try await query.failure(in: field), isFatal { throw failure }
        }
        return query
    }

    /// Why a value of this field cannot be compared, even with the column taken as irregular.
    private mutating func failure(in field: Field) async throws -> ListFailure? {
        let column = column(field)
        guard let outliers = column.outliers else { return nil }
        let selection = try await Selection(terms.schema, in: layout)
        let slot = try await selection.add(Property(name: field.name, shape: column.place.field, decode: field.decode))
        let others = conditions.all(of: terms, searching: text, leavingOut: field)
        guard let row = try await selection.rows("WHERE \(others) AND \(outliers) LIMIT 1").first else { return nil }
        guard column.isConverted else {
            layout.markIrregular(column.place.field)
            columns[ObjectIdentifier(field)] = try await layout.surveyedColumn(for: column.place.field)
            return try await failure(in: field)
        }
        let isReadable = (try? row.value(at: slot)) != nil
        return isReadable ? row.failure(at: slot, "which SQL cannot compare") : row.failure(at: slot)
    }
}

extension Condition {
    fileprivate var testsOnlyForNil: Bool { test == .null || (times.isEmpty && values.allSatisfy { $0 == nil }) }
}
