import ListKit

/// A type of PostgreSQL, and how its values go to text and back whatever the connection's settings are.
struct PostgresType: Sendable {
    enum Family: Sendable {
        case integer, numeric, money, float4, float8, boolean, uuid, bytes, text, enumeration, other
        /// `timestamptz`.
        case instant
        /// `timestamp` and `date`, which are taken to be in UTC.
        case localTime
        /// One that is ordered by its text, as it has no order, or no text that a cursor could come back to exactly.
        case unordered
    }

    let family: Family
    /// With its schema, as a cast needs it.
    let name: String
    /// The schema of its operators, if it is an extension's.
    var operatorSchema: String?
    /// Whether it is text whose `=` holds only for the same bytes.
    var equalsByBytes: Bool = false

    static let text: PostgresType = PostgresType(family: .text, name: "text", equalsByBytes: true)
    static let numeric: PostgresType = PostgresType(family: .numeric, name: "numeric")
    static let float8: PostgresType = PostgresType(family: .float8, name: "float8")

    var isNumber: Bool { [.integer, .numeric, .money, .float4, .float8].contains(family) }

    /// `DateStyle`, `TimeZone`, `extra_float_digits`, `lc_monetary` and `bytea_output` would each change a plain cast.
    func text(of value: ListSQL) -> ListSQL {
        switch family {
        case .instant: "(to_json(\(value) AT TIME ZONE 'UTC') #>> '{}')"
        case .localTime: "(to_json(\(value)) #>> '{}')"
        case .float4: "encode(float4send(\(value)), 'hex')"
        case .float8: "encode(float8send(\(value)), 'hex')"
        case .money: "\(value)::numeric::text"
        case .bytes: "encode(\(value), 'hex')"
        default: "\(value)::text"
        }
    }

    /// What `text(of:)` gave, as a plain value.
    func plain(_ cell: ListSQL.Value) -> ListSQL.Value {
        switch family {
        // Its shortest text, so that 0.1 stays 0.1.
        case .float4:
            UInt32(cell.text, radix: 16).flatMap { Double(Float(bitPattern: $0).description) }.map { .real($0) } ?? cell
        case .float8: UInt64(cell.text, radix: 16).map { .real(Double(bitPattern: $0)) } ?? cell
        default: cell
        }
    }

    /// The value whose plain text this is. Through `text`, as some drivers bind a string as nothing else.
    func value(_ text: String) -> ListSQL {
        let text: ListSQL = "\(.text(text))::text"
        return switch family {
        case .instant: "(\(text)::timestamp AT TIME ZONE 'UTC')"
        case .localTime: "\(text)::timestamp"
        case .money: "\(text)::numeric::money"
        case .bytes: "decode(\(text), 'hex')"
        default: "\(text)::\(trusted: name)"
        }
    }

    /// A decimal number. PostgreSQL would not use the index of a column of integers to compare it with a `numeric`.
    static func exactly(_ digits: String) -> ListSQL {
        Int64(digits).map { ListSQL(.integer($0)) } ?? numeric.value(digits)
    }
}

extension PostgresType {
    private static let families: [String: Family] = [
        "int2": .integer, "int4": .integer, "int8": .integer, "numeric": .numeric, "money": .money, "float4": .float4,
        "float8": .float8, "bool": .boolean, "uuid": .uuid, "bytea": .bytes, "timestamptz": .instant,
        "timestamp": .localTime, "date": .localTime, "json": .unordered, "xml": .unordered, "_float4": .unordered,
        "_float8": .unordered,
    ]

    /// Asks for the type of an expression, which needs no row. Of a domain, `COALESCE` gives the type beneath it.
    init(of value: ListSQL, from source: ListSQL, in db: ListSQL.Database) async throws {
        let rows = try await db.texts(
            """
            SELECT typname::text, quote_ident(nspname), typcategory::text, typtype::text, (
                SELECT collisdeterministic::text FROM pg_collation
                WHERE oid = pg_collation_for(lk_value::text)::regcollation)
            FROM (SELECT 1) AS lk_one
            LEFT JOIN (SELECT COALESCE(\(value), NULL) AS lk_value FROM \(source) LIMIT 0) AS lk_none ON TRUE
            JOIN pg_type ON pg_type.oid = pg_typeof(lk_value) JOIN pg_namespace ON pg_namespace.oid = typnamespace
            """, width: 5)
        guard let row = rows.first else { throw ListFailure(lasting: "The driver gave no row for its type.") }
        let (type, schema, category, isBase) = (row[0], row[1], row[2], row[3] == "b")
        let isBuiltIn = schema == "pg_catalog"
        let ofCategory: [String: Family] = ["S": .text, "E": .enumeration, "G": .unordered, "C": .unordered]
        family = (isBuiltIn ? Self.families[type] : nil) ?? ofCategory[category] ?? .other
        name = schema + "." + db.dialect.quoted(type)
        if !isBuiltIn, isBase, category != "A" { operatorSchema = schema }
        equalsByBytes = isBuiltIn && ["text", "varchar"].contains(type) && row[4] != "false"
    }
}
