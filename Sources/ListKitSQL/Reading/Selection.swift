import ListKit

/// What the statements of one request select, and where each value lies in their rows.
final class Selection {
    /// A class, as it is fetched for every value of every row.
    final class Slot {
        let property: Property
        let column: any Column
        let index: Int

        init(property: Property, column: any Column, index: Int) {
            self.property = property
            self.column = column
            self.index = index
        }
    }

    let layout: Layout
    private let first: FirstTable?
    private(set) var slots: [String: Slot] = [:]
    let id: Slot
    private var expressions: [ListSQL]
    /// A column that a model has asked for, and that was not selected. The request is then made again.
    private(set) var wanted: Property?

    /// Starts with the id alone.
    init(_ schema: Schema, in layout: Layout) async throws {
        guard let field = schema.id else { throw ListError(.invalidQuery, "The query's schema has no id field") }
        let property = Property(field, in: schema)
        self.layout = layout
        first = try await layout.facts().first
        id = Slot(property: property, column: try await layout.column(for: property.shape), index: 0)
        expressions = [id.column.selected]
    }

    var width: Int { expressions.count }

    /// Each has a name of ours, so that none can stand in for a column in `ORDER BY`.
    var sql: ListSQL { zip(expressions, 0...).map { "\($0) AS lk_\(number: $1)" }.joined(by: ", ") }

    /// Selects an expression, unless it is there already, and gives its index.
    func add(_ expression: ListSQL) -> Int {
        if let known = expressions.firstIndex(of: expression) { return known }
        expressions.append(expression)
        return expressions.count - 1
    }

    @discardableResult
    func add(_ property: Property) async throws -> Slot {
        let column = try await layout.column(for: property.shape)
        let slot = Slot(property: property, column: column, index: add(column.selected))
        slots[property.name] = slot
        return slot
    }

    func rows(_ clauses: ListSQL) async throws -> [ListSQL.Row] {
        let cells = try await layout.db.rows("SELECT \(sql) FROM \(layout.source) \(clauses)", width: width)
        return cells.map { ListSQL.Row(cells: $0, selection: self) }
    }

    /// Notes that a model needs a column, and gives the error that stops it meanwhile.
    func want(_ name: String, as type: Any.Type) -> ListFailure {
        let shape = FieldShape(name: name, kind: .text)
        // The catalog does not list a subquery's columns, so only the database can say if it has this one.
        guard let place = first == nil ? ColumnPlace(shape, in: layout.db.dialect) : first?.place(of: shape) else {
            return ListFailure(
                lasting: "The model asks for “\(name)”, which is no field and no column of \(layout.name).")
        }
        wanted = wanted ?? Property(name, at: place, as: type, dialect: layout.db.dialect)
        return layout.failure(in: place.field, "cannot be read as \(type). Declare it as a field.")
    }
}
