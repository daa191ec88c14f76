import ListKit

/// Reads rows of one query in its order, and makes their models and cursors.
///
/// A cursor holds the order that each key is in, and then the database's own values for the keys.
struct PageReader<Item> {
    /// Where reading starts.
    enum Start {
        case end
        case stored([String?])
        /// At a row that is known by its model's values.
        case model([FieldValue?])
    }

    private let query: TableQuery
    private let selection: Selection
    private let walk: Walk
    /// For each key, where its values are selected.
    private let keyCells: [[Int]]
    /// For each column that is taken to be regular, where a row says that it is not.
    private var checks: [(field: FieldShape, index: Int)] = []

    init(_ query: TableQuery, schema: Schema, from start: Start, isBackward: Bool) async throws {
        let order = query.terms.order
        var orderings = order.map(query.ordering)
        if case .stored(let parts) = start {
            orderings = (parts.first ?? nil)?.compactMap { Ordering(rawValue: String($0)) } ?? []
            guard orderings.count == order.count, parts.count == order.count + 1 else { throw ListError.invalidCursor }
        }
        let keys = zip(order, orderings).map { key, ordering in
            Walk.Key(
                column: query.key(key.field, in: ordering), isDescending: key.isDescending,
                isOptional: key.field.isOptional || ordering == .cases)
        }
        let selection = try await Selection(schema, in: query.layout)
        for property in query.layout.properties + schema.fields.map({ Property($0, in: schema) }) {
            try await selection.add(property)
        }
        self.query = query
        self.selection = selection
        walk = Walk(keys: keys, isBackward: isBackward)
        keyCells = keys.map { $0.column.selected.map(selection.add) }

        // In a fixed order, so that a driver which caches its statements gets the same one again.
        let shown = selection.slots.values.sorted { $0.property.name < $1.property.name }.map(\.column)
        for column in query.terms.allConditions.map({ query.column($0.field) }) + shown {
            guard let test = (column as? SQLiteColumn)?.irregularity else { continue }
            checks.append((column.place.field, selection.add(test)))
        }
    }

    /// Reads up to `size` rows, a range at a time, and one more to tell whether there are more.
    func rows(from start: Start, skip: Int, size: Int) async throws -> (rows: [ListSQL.Row], hasMore: Bool) {
        let condition = query.condition
        var rows: [ListSQL.Row] = []
        var skip = skip
        var wanted = size + 1
        // For each id, the number of the range that gave it.
        var ranges = [FieldValue?: Int](minimumCapacity: min(wanted, 2_000))
        for (number, stretch) in walk.stretches(after: try await boundary(at: start)).enumerated() where wanted > 0 {
            let both: ListSQL = "\(condition) AND \(stretch.condition)"
            let offset: ListSQL = skip > 0 ? " OFFSET \(.integer(Int64(skip)))" : ""
            let found = try await selection.rows("WHERE \(both) \(stretch.order) LIMIT \(number: wanted)\(offset)")
            if skip > 0 { skip = found.isEmpty ? max(skip - (try await query.count(where: both)), 0) : 0 }
            for row in found {
                wanted -= 1
                let earlier = ranges.updateValue(number, forKey: try row.value(at: selection.id))
                // No cursor could lie between two rows that are tied on their id too.
                guard earlier != number else {
                    throw query.layout.failure(
                        in: selection.id.property.shape, "is the id, but \(row.name) comes twice.")
                }
                // A row that was written between two statements may be in both.
                if earlier == nil, wanted > 0 { rows.append(row) }
            }
        }
        return (rows, wanted <= 0)
    }

    /// The models of rows, or `nil` if those have taught the table something, and have to be read again.
    func models(of rows: [ListSQL.Row], made make: (ListSQL.Row) throws -> Item) throws -> [Item]? {
        let models = Result { try rows.map(make) }
        if let property = selection.wanted {
            query.layout.add(property)
            return nil
        }
        let items = try models.get()
        let irregular = checks.filter { check in rows.contains { $0.cells[check.index] == .integer(1) } }
        for check in irregular { query.layout.markIrregular(check.field) }
        return irregular.isEmpty ? items : nil
    }

    // MARK: Cursors

    func cursor(at row: ListSQL.Row) -> [String?] {
        let orderings = walk.keys.map(\.column.ordering.rawValue).joined()
        return [orderings] + zip(walk.keys, keyCells).map { key, cells in key.column.text(cells.map { row.cells[$0] }) }
    }

    private func boundary(at start: Start) async throws -> [ListSQL?]? {
        switch start {
        case .end: return nil
        case .stored(let parts):
            return try zip(walk.keys, parts.dropFirst()).map { key, text in
                guard let text else { return nil }
                guard let value = key.column.bound(text) else { throw ListError.invalidCursor }
                return value
            }
        case .model(let values):
            if let row = try await row(showing: values) { return try await boundary(at: .stored(cursor(at: row))) }
            return zip(query.terms.order, values).map { key, value in
                guard let value else { return nil }
                return switch query.ordering(of: key) {
                case .cases: query.key(key.field, in: .cases).bound(value.text)
                case .compared: query.column(key.field).bounds(of: value).low
                case .stored, .caseless: query.column(key.field).written(value)
                }
            }
        }
    }

    /// The row with these values for the keys, unless it has changed. A model may have lost digits that its row has.
    private func row(showing values: [FieldValue?]) async throws -> ListSQL.Row? {
        let tests = zip(query.terms.order, values).map { query.conditions.test(Condition($0.field, .in, [$1])) }
        return try await selection.rows("WHERE \(tests.all) LIMIT 1").first
    }
}
