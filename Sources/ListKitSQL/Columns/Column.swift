import ListKit

/// How one field is read, compared, ordered and written in a table, by what the database has said of its column.
///
/// One rule ties these together: `compared` lies within `bounds(of: v)` for just the rows that show `v`.
protocol Column: Sendable {
    var place: ColumnPlace { get set }

    /// What is selected to show the value.
    var selected: ListSQL { get }
    /// What was selected, as one of the four kinds of value that SQLite has.
    func plain(_ cell: ListSQL.Value) -> ListSQL.Value

    /// The value as filters compare it. It is `NULL` where there is none, or none that can be read.
    var compared: ListSQL { get }
    /// Whether that may be NaN, which counts as no value.
    var mayBeNaN: Bool { get }
    func bounds(of value: FieldValue) -> Bounds
    /// A test that an index of the column can serve, and that each row with one of these values passes.
    func narrowing(to values: [FieldValue]) -> ListSQL?
    /// Whether no other row passes that.
    var narrowsExactly: Bool { get }
    /// Compares the column with a value, in an order that its index may have and in which only the same values tie. It
    /// is for a test that few rows pass. Gives `nil` if there is no such order.
    func seeking(_ sign: ListSQL, _ value: FieldValue) -> ListSQL?

    /// The order that a new walk takes.
    var ordering: Ordering { get }
    /// Whether that is the order in which a list would put the models.
    var ordersAsInMemory: Bool { get }
    func key(_ ordering: Ordering) -> ColumnKey

    /// A value in the form that the column has.
    func written(_ value: FieldValue) -> ListSQL

    /// Whether SQL has to find out what each value means, and may fail to.
    var isConverted: Bool { get }
    /// Finds the rows that a filter could miss, as their values are not what the column is taken to hold.
    var outliers: ListSQL? { get }

    var summand: Summand { get }
    /// A date as whole seconds, so never negative. It is `NULL` for one that SQL cannot work out.
    var secondsSinceYearOne: ListSQL { get }
}

/// All that a table needs to know of a field. Two schemas may have fields of one shape.
struct FieldShape: Hashable, Sendable {
    let name: String
    var sql: String?
    let kind: FieldKind
    var storage: Field.Storage = .usual
    var collation: String?
    var isOptional: Bool = true
    var isID: Bool = false
    var hasChoices: Bool = false
}

extension FieldShape {
    init(_ field: Field, in schema: Schema) {
        self.init(
            name: field.name, sql: field.sql, kind: field.kind, storage: field.traits.storage,
            collation: field.traits.collation, isOptional: field.isOptional, isID: field === schema.id,
            hasChoices: field.choices != nil)
    }

    /// What messages call its column.
    var columnName: String { sql ?? name }
}

/// Where a field's values are.
struct ColumnPlace: Sendable {
    var field: FieldShape
    /// The column, or the host's expression.
    var stored: ListSQL
    /// The column's name, if it is one of the first table's.
    var ownName: String?
    var canBeNull: Bool = true
    /// In SQLite, the type that the column was declared with, in upper case.
    var declaredType: String = ""
    var isRowID: Bool = false
}

extension ColumnPlace {
    /// The place that a field names, wherever the database finds that.
    init(_ field: FieldShape, in dialect: ListSQL.Dialect) {
        self.init(field: field, stored: ListSQL(trusted: field.sql.map { "(\($0))" } ?? dialect.quoted(field.name)))
    }
}

/// The least and the greatest of a column's `compared` values that show as one value of its field.
struct Bounds {
    let low: ListSQL
    let high: ListSQL
    /// Where `compared` is worked out from the column: every stored value below `start` is less, and every one above
    /// `end` is greater. An index can serve that, and only the values between need working out.
    var near: (start: ListSQL, end: ListSQL)?
}

extension Bounds {
    init(exactly value: ListSQL) {
        self.init(low: value, high: value)
    }
}

/// An order of one column. A cursor names it, so that a walk ends in the order in which it began.
enum Ordering: String, Sendable {
    /// The database's own order of the column.
    case stored = "s"
    /// That, without the case of ASCII letters.
    case caseless = "i"
    /// The order of what the values mean, where they are not stored in that order. For text, that of its bytes.
    case compared = "c"
    /// The order of an enum's cases. A value that is none of them counts as no value.
    case cases = "e"
}

/// A column in one order.
struct ColumnKey {
    let ordering: Ordering
    /// What is ordered.
    let value: ListSQL
    var canBeNull: Bool
    var mayBeNaN: Bool = false
    /// What is compared with a cursor, if that is not `value` itself.
    var operand: ListSQL?
    /// The schema of its type's operators, if they are an extension's.
    var operatorSchema: String?
    /// If `value` is the number of an enum's case, a test for each case that an index of the column can serve.
    var cases: [ListSQL] = []
    /// A test that an index can serve too, and that every row with none of those cases passes.
    var betweenCases: ListSQL?
    /// What is selected for a cursor.
    let selected: [ListSQL]
    /// What that gave, as a cursor's text. It is `nil` for a row with no value.
    let text: ([ListSQL.Value?]) -> String?
    /// Such a text as SQL that equals `value` in its row, or `nil` for any other text.
    let bound: (String) -> ListSQL?

    var isAbsent: ListSQL {
        if let betweenCases { return "(\(betweenCases) AND \(value) IS NULL)" }
        return mayBeNaN ? "(\(value) IS NULL OR \(value) = 'NaN')" : "\(value) IS NULL"
    }

    var isPresent: ListSQL { mayBeNaN ? "\(value) < 'NaN'" : "\(value) IS NOT NULL" }

    /// `value`, with NaN as `NULL`.
    var valueOrNull: ListSQL { mayBeNaN ? "NULLIF(\(value), 'NaN')" : value }

    func compare(_ sign: String, with other: ListSQL) -> ListSQL {
        // An order takes its type's own operators, whatever the connection's `search_path` is.
        "\(operand ?? value) \(trusted: operatorSchema.map { "OPERATOR(\($0).\(sign))" } ?? sign) \(other)"
    }
}
