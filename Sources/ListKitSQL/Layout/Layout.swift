import ListKit

/// What a table has learned from its database. It asks about each column once, when a request first needs it.
final class Layout: Sendable {
    /// What is known of the table as a whole.
    struct Facts: Sendable {
        var first: FirstTable?
        /// SQLite has `RETURNING` from 3.35.
        var hasReturning: Bool = true
        var isInUTF8: Bool = true
    }

    private struct State: Sendable {
        var facts: Facts?
        var columns: [FieldShape: any Column] = [:]
        var properties: [Property] = []
    }

    let db: ListSQL.Database
    /// The `FROM` clause.
    let source: ListSQL
    private let state: Locked<State> = Locked(State())

    init(_ db: ListSQL.Database, source: ListSQL) {
        self.db = db
        // The line break ends any comment.
        self.source = "\(source)\n"
    }

    /// What messages call the table.
    var name: String {
        let text = source.statement(db.dialect).text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        return FirstTable(source, dialect: db.dialect)?.name ?? String(text.prefix(60))
    }

    /// The columns that models have asked for, and that are no fields.
    var properties: [Property] { state.withLock { $0.properties } }

    func add(_ property: Property) {
        state.withLock { state in
            if !state.properties.contains(where: { $0.name == property.name }) { state.properties.append(property) }
        }
    }

    func knownColumn(for field: FieldShape) -> (any Column)? { state.withLock { $0.columns[field] } }

    func facts() async throws -> Facts {
        if let known = state.withLock({ $0.facts }) { return known }
        var facts = Facts(first: FirstTable(source, dialect: db.dialect))
        try await facts.first?.readColumns(in: db)
        if facts.first?.hasColumns != true {
            facts.first = nil
            // If there is no such table, the database says so.
            try await db.run("SELECT 1 FROM \(source) LIMIT 0")
        }
        if db.dialect == .sqlite, let row = try await db.texts("SELECT sqlite_version(), hex('a')", width: 2).first {
            facts.hasReturning = !row[0].split(separator: ".").compactMap { Int($0) }.lexicographicallyPrecedes([3, 35])
            facts.isInUTF8 = row[1] == "61"
        }
        state.withLock { [facts] in $0.facts = facts }
        return facts
    }

    /// A column that is only to be shown.
    func column(for field: FieldShape) async throws -> any Column {
        if let known = knownColumn(for: field) { return known }
        let facts = try await facts()
        let place = facts.first?.place(of: field) ?? ColumnPlace(field, in: db.dialect)
        let column: any Column
        if db.dialect == .postgres {
            let type = try await asking(about: field) { try await PostgresType(of: place.stored, from: source, in: db) }
            guard let fitting = PostgresColumn(place, type: type) else {
                throw failure(in: field, "is of the type \(type.name), which holds no \(field.kind).\(field.hint)")
            }
            column = fitting
        } else {
            if place.ownName == nil {
                _ = try await asking(about: field) { try await db.run("SELECT \(place.stored) FROM \(source) LIMIT 0") }
            }
            guard !field.isID || field.collation == nil else {
                throw failure(in: field, "is the id, so it cannot be ordered by a collation in which two ids may tie.")
            }
            column = SQLiteColumn(place: place, isInUTF8: facts.isInUTF8)
        }
        return state.withLock { state in
            if let known = state.columns[field] { return known }
            state.columns[field] = column
            return column
        }
    }

    /// A column that is to be compared, ordered or written, for which its type may not say enough.
    ///
    /// One that held nothing is asked about again each time, unless it is only to be tested for `NULL`.
    func surveyedColumn(for field: FieldShape, forNullsOnly: Bool = false) async throws -> any Column {
        let known = try await column(for: field)
        if var column = known as? PostgresColumn, column.isConverted, column.sample == nil {
            column.sample = try await db.sample(of: column, from: source)
            state.withLock { [column] in $0.columns[field] = column }
            return column
        }
        guard var column = known as? SQLiteColumn else { return known }
        guard column.survey == .notMade || (column.survey == .empty && !forNullsOnly) else { return column }
        try await column.makeSurvey(of: source, first: facts().first, in: db)
        state.withLock { [column] in $0.columns[field] = column }
        return column
    }

    /// Notes that a value has been written in another form since the column's survey.
    func markIrregular(_ field: FieldShape) {
        state.withLock { state in
            guard var column = state.columns[field] as? SQLiteColumn else { return }
            column.survey = .irregular
            state.columns[field] = column
        }
    }

    func failure(in field: FieldShape, _ fault: String) -> ListFailure {
        ListFailure(lasting: "The column “\(field.columnName)” of \(name) \(fault)")
    }

    /// Adds the column's name to the driver's error.
    private func asking<Answer>(about field: FieldShape, _ ask: () async throws -> Answer) async throws -> Answer {
        do { return try await ask() } catch {
            // The table may have gained the column by the next request.
            state.withLock { $0.facts = nil }
            try Task.checkCancellation()
            let cause = ListFailure(error)
            let message = failure(in: field, "cannot be read: \(cause.message)").message
            throw ListFailure(message: message, isRetryable: cause.isRetryable)
        }
    }
}

extension FieldShape {
    /// What to add to a message about a value that the field cannot hold.
    var hint: String {
        kind == .date && storage == .usual
            ? " If its dates are numbers, give the field `.storedAsSeconds` or `.storedAsMilliseconds`." : ""
    }
}
