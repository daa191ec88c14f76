import Foundation
import ListKitSQL
import Testing

/// One way in which people store a column. Its rows are made by the database's own literals and functions.
struct StoredForm: Sendable, CustomTestStringConvertible {
    enum Kind { case integer, number, decimal, boolean, text, date, uuid }

    let testDescription: String
    let kind: Kind
    let type: String
    /// SQL for each value, in order, with the text that its row should show.
    let values: [(sql: String, shown: String)]
    var options: [ListFieldOption] = []
    /// Whether the database's own `ORDER BY` is that order, so that an ordinary index has to serve.
    var isInOwnOrder = true
    var setUp = ""

    init(
        _ name: String, _ kind: Kind, _ type: String, _ values: KeyValuePairs<String, String>,
        _ options: [ListFieldOption] = [], isInOwnOrder: Bool = true, setUp: String = ""
    ) {
        testDescription = name
        self.kind = kind
        self.type = type
        self.values = values.map { ($0, $1) }
        self.options = options
        self.isInOwnOrder = isInOwnOrder
        self.setUp = setUp
    }

    private static let a = "0A000000-0000-4000-8000-00000000000B", b = "9B000000-0000-4000-8000-00000000000C"
    private static let c = "FC000000-0000-4000-8000-00000000000D"
    private static func bare(_ uuid: String) -> String { uuid.replacing("-", with: "") }

    static let sqlite: [StoredForm] = [
        StoredForm(
            "CURRENT_TIMESTAMP", .date, "DATETIME",
            [
                "datetime('1500-05-22')": "1500-05-22T00:00:00Z", "datetime(0, 'unixepoch')": "1970-01-01T00:00:00Z",
                "datetime('2024-02-29 23:59:59')": "2024-02-29T23:59:59Z",
                "datetime('2024-03-01')": "2024-03-01T00:00:00Z",
                "datetime('9999-12-31 23:59:59')": "9999-12-31T23:59:59Z",
            ]),
        StoredForm(
            "days", .date, "DATE",
            [
                "date('0001-01-01')": "0001-01-01T00:00:00Z", "date('2024-03-01')": "2024-03-01T00:00:00Z",
                "date('2024-03-02')": "2024-03-02T00:00:00Z",
            ]),
        StoredForm(
            "minutes", .date, "TEXT",
            ["'2024-03-01T09:00'": "2024-03-01T09:00:00Z", "'2024-03-01T09:01'": "2024-03-01T09:01:00Z"]),
        StoredForm(
            "ISO 8601", .date, "TEXT",
            [
                "strftime('%Y-%m-%dT%H:%M:%fZ', '2024-03-01 09:00:00')": "2024-03-01T09:00:00Z",
                "strftime('%Y-%m-%dT%H:%M:%fZ', '2024-03-01 09:00:00.25')": "2024-03-01T09:00:00.250Z",
                "strftime('%Y-%m-%dT%H:%M:%fZ', '2024-03-01 09:00:59.999')": "2024-03-01T09:00:59.999Z",
            ]),
        StoredForm(
            "Python's, with no zeros", .date, "timestamp",
            [
                "'2024-03-01 09:00:00'": "2024-03-01T09:00:00Z",
                "'2024-03-01 09:00:00.000001'": "2024-03-01T09:00:00.000001Z",
                "'2024-03-01 09:00:00.999999'": "2024-03-01T09:00:00.999999Z",
                "'2024-03-01 09:00:01'": "2024-03-01T09:00:01Z",
            ]),
        StoredForm(
            "seven decimals", .date, "TEXT",
            [
                "'2024-03-01 09:00:00.1234565'": "2024-03-01T09:00:00.123456Z",
                "'2024-03-01 09:00:00.1234569'": "2024-03-01T09:00:00.123456Z",
                "'2024-03-01 09:00:00.1234570'": "2024-03-01T09:00:00.123457Z",
                "'9999-12-31 23:59:59.9999999'": "9999-12-31T23:59:59Z",
            ]),
        StoredForm(
            "one zone", .date, "TEXT",
            [
                "'2024-03-01T00:30:00+14:00'": "2024-02-29T10:30:00Z",
                "'2024-03-01T23:30:00+14:00'": "2024-03-01T09:30:00Z",
            ]),
        StoredForm(
            "a short zone", .date, "TEXT",
            ["'2024-03-01 23:00:00-11'": "2024-03-02T10:00:00Z", "'2024-03-02 01:00:00-11'": "2024-03-02T12:00:00Z"]),
        StoredForm(
            "Swift's description", .date, "TEXT",
            [
                "'2024-03-01 09:00:00 +0530'": "2024-03-01T03:30:00Z",
                "'2024-03-01 09:00:01 +0530'": "2024-03-01T03:30:01Z",
            ]),
        StoredForm(
            "summer time", .date, "TEXT",
            [
                "'2024-10-27T02:30:00+02:00'": "2024-10-27T00:30:00Z",
                "'2024-10-27T02:10:00+01:00'": "2024-10-27T01:10:00Z",
            ], isInOwnOrder: false),
        StoredForm(
            "Go's, with no zeros", .date, "TEXT",
            [
                "'2024-03-01T09:00:00Z'": "2024-03-01T09:00:00Z",
                "'2024-03-01T09:00:00.5Z'": "2024-03-01T09:00:00.500Z",
                "'2024-03-01T09:00:00.500001999Z'": "2024-03-01T09:00:00.500001Z",
            ], isInOwnOrder: false),
        StoredForm(
            "dates in every form", .date, "",
            [
                "date('2024-03-01')": "2024-03-01T00:00:00Z", "'2024-03-01T08:00:00Z'": "2024-03-01T08:00:00Z",
                "datetime('2024-03-01 09:00')": "2024-03-01T09:00:00Z",
                "julianday('2024-03-01 10:00')": "2024-03-01T10:00:00Z",
            ], isInOwnOrder: false),
        StoredForm(
            "seconds and text", .date, "DATETIME",
            [
                "datetime(10, 'unixepoch')": "1970-01-01T00:00:10Z", "20": "1970-01-01T00:00:20Z",
            ], [.storedAsSeconds], isInOwnOrder: false),
        StoredForm(
            "Julian days", .date, "NUMERIC",
            [
                "julianday('2024-03-01 09:00:00.001')": "2024-03-01T09:00:00.001Z",
                "julianday('2024-03-01 12:00')": "2024-03-01T12:00:00Z",
            ]),
        StoredForm(
            "seconds", .date, "INTEGER",
            [
                "strftime('%s', '1969-12-31 23:59:59')": "1969-12-31T23:59:59Z",
                "strftime('%s', '2024-03-01')": "2024-03-01T00:00:00Z",
            ], [.storedAsSeconds]),
        StoredForm(
            "seconds with a fraction", .date, "REAL",
            [
                "0.1 + 0.2": "1970-01-01T00:00:00.300Z", "1709283600.1234562": "2024-03-01T09:00:00.123456Z",
            ], [.storedAsSeconds]),
        StoredForm(
            "milliseconds", .date, "INTEGER",
            ["-1": "1969-12-31T23:59:59.999Z", "1709283600250": "2024-03-01T09:00:00.250Z"], [.storedAsMilliseconds]),
        StoredForm("upper-case UUID", .uuid, "TEXT", ["'\(a)'": a, "'\(b)'": b, "'\(c)'": c]),
        StoredForm("lower-case UUID", .uuid, "UUID", ["lower('\(a)')": a, "lower('\(b)')": b, "lower('\(c)')": c]),
        StoredForm("Django's UUID", .uuid, "char(32)", ["lower('\(bare(a))')": a, "lower('\(bare(c))')": c]),
        StoredForm("GRDB's UUID", .uuid, "BLOB", ["x'\(bare(a))'": a, "x'\(bare(b))'": b, "x'\(bare(c))'": c]),
        StoredForm(
            "UUIDs in every form", .uuid, "", ["x'\(bare(a))'": a, "lower('\(b)')": b, "'\(c)'": c], isInOwnOrder: false
        ),
        StoredForm(
            "computed money", .decimal, "NUMERIC(10,2)",
            [
                "-0.1 - 0.2": "-0.3", "0": "0", "0.99 * 3": "2.97", "2.97": "2.97", "3": "3",
                "1.1 * 1.1 * 1000": "1210", "9007199254740993": "9007199254740993",
            ]),
        StoredForm(
            "money as text", .decimal, "TEXT", ["'-1.50'": "-1.5", "'9.99'": "9.99", "'10.00'": "10"],
            isInOwnOrder: false),
        StoredForm(
            "cents", .decimal, "INTEGER", ["-1": "-0.01", "999": "9.99", "1000": "10"], [.storedAsInteger(places: 2)]),
        StoredForm(
            "reals", .number, "REAL",
            ["-9e999": "-Infinity", "0.3": "0.3", "0.1 + 0.2": "0.30000000000000004", "1e300": "1e+300"]),
        StoredForm("reals as text", .number, "TEXT", ["'9.5'": "9.5", "'1e1'": "10.0"], isInOwnOrder: false),
        StoredForm(
            "integers", .integer, "INTEGER",
            [
                "-9223372036854775807 - 1": "-9223372036854775808", "9007199254740992": "9007199254740992",
                "9007199254740993": "9007199254740993",
            ]),
        StoredForm(
            "integers as text", .integer, "TEXT", ["'007'": "7", "'9'": "9", "'10'": "10"], isInOwnOrder: false),
        StoredForm("truths", .boolean, "BOOLEAN", ["1 = 0": "false", "1 = 1": "true"]),
        StoredForm("Rails' truths", .boolean, "boolean", ["'f'": "false", "'t'": "true"], isInOwnOrder: false),
        StoredForm("Access's truths", .boolean, "INTEGER", ["0": "false", "-1": "true"], isInOwnOrder: false),
        StoredForm(
            "text", .text, "TEXT",
            [
                "''": "", "'10'": "10", "'9'": "9", "'a' || char(0) || 'b'": "a\0b", "'a b'": "a b", "'b'": "b",
                "'é'": "é",
            ]),
        StoredForm(
            "text with no case", .text, "TEXT COLLATE NOCASE", ["'abe'": "abe", "'Ada'": "Ada", "'zed'": "zed"]),
        StoredForm("text that became numbers", .text, "NUMERIC", ["'9'": "9", "'10.5'": "10.5", "'n1 9gu'": "n1 9gu"]),
    ]

    static let postgres: [StoredForm] = [
        StoredForm(
            "timestamptz", .date, "timestamptz",
            [
                "'-infinity'": "0001-01-01T00:00:00Z", "'1500-05-22 00:00Z'": "1500-05-22T00:00:00Z",
                "to_timestamp(0)": "1970-01-01T00:00:00Z",
                "'2024-03-01 09:00:00.000001+01'": "2024-03-01T08:00:00.000001Z",
                "'2024-03-01 08:00:00.000002Z'": "2024-03-01T08:00:00.000002Z",
                "'infinity'": "9999-12-31T23:59:59Z",
            ]),
        StoredForm(
            "timestamp", .date, "timestamp",
            [
                "make_timestamp(2024, 3, 1, 9, 0, 0)": "2024-03-01T09:00:00Z",
                "make_timestamp(2024, 3, 1, 9, 0, 0.5)": "2024-03-01T09:00:00.500Z",
                "make_timestamp(2024, 3, 1, 14, 0, 0)": "2024-03-01T14:00:00Z",
                "'9999-12-31 23:59:59.999999'": "9999-12-31T23:59:59Z",
            ]),
        StoredForm(
            "date", .date, "date",
            [
                "make_date(2024, 1, 3)": "2024-01-03T00:00:00Z", "make_date(2024, 3, 1)": "2024-03-01T00:00:00Z",
                "make_date(2024, 3, 2)": "2024-03-02T00:00:00Z",
            ]),
        StoredForm(
            "dates as text", .date, "text",
            [
                "'2024-03-01'": "2024-03-01T00:00:00Z",
                "'2024-03-01T09:00:00.1234567+02:00'": "2024-03-01T07:00:00.123456Z",
                "'2024-03-01 08:00:00'": "2024-03-01T08:00:00Z", "'2024-03-01 08:00 -0030'": "2024-03-01T08:30:00Z",
            ], isInOwnOrder: false),
        StoredForm(
            "seconds", .date, "integer", ["-1": "1969-12-31T23:59:59Z", "1709283600": "2024-03-01T09:00:00Z"],
            [.storedAsSeconds]),
        StoredForm(
            "seconds with a fraction", .date, "float8",
            ["0.3": "1970-01-01T00:00:00.300Z", "1709283600.1234562": "2024-03-01T09:00:00.123456Z"], [.storedAsSeconds]
        ),
        StoredForm(
            "milliseconds", .date, "bigint",
            ["-1": "1969-12-31T23:59:59.999Z", "1709283600250": "2024-03-01T09:00:00.250Z"], [.storedAsMilliseconds]),
        StoredForm(
            "real", .number, "real",
            ["'-Infinity'": "-Infinity", "0.1": "0.1", "0.10000001": "0.10000001", "16777216": "16777216.0"]),
        StoredForm(
            "float8", .number, "float8",
            ["0.3": "0.3", "0.1::float8 + 0.2::float8": "0.30000000000000004", "'Infinity'": "Infinity"]),
        StoredForm(
            "numeric as a Double", .number, "numeric",
            ["-1.50": "-1.5", "1 / 3.0": "0.3333333333333333", "2.97": "2.97"]),
        StoredForm(
            "numeric", .decimal, "numeric", ["-1.50": "-1.5", "1 / 3.0": "0.33333333333333333333", "10.00": "10"]),
        StoredForm("money", .decimal, "money", ["-1.5": "-1.5", "9.99": "9.99", "1234.5": "1234.5"]),
        StoredForm("computed money", .decimal, "float8", ["0.99::float8 * 3": "2.97", "2.97": "2.97", "3": "3"]),
        StoredForm("money as a real", .decimal, "real", ["0.99": "0.99", "1.99": "1.99"]),
        StoredForm("money as text", .decimal, "varchar(9)", ["'9.99'": "9.99", "'10.00'": "10"], isInOwnOrder: false),
        StoredForm("cents", .decimal, "integer", ["-1": "-0.01", "1000": "10"], [.storedAsInteger(places: 2)]),
        StoredForm("smallint", .integer, "smallint", ["-7": "-7", "9": "9", "10": "10"]),
        StoredForm("whole numerics", .integer, "numeric(20, 2)", ["9": "9", "9007199254740993": "9007199254740993"]),
        StoredForm(
            "a domain", .integer, "pg_temp.count", ["9": "9", "10": "10"],
            setUp: "CREATE DOMAIN pg_temp.count AS int CHECK (VALUE > 0)"),
        StoredForm("boolean", .boolean, "boolean", ["false": "false", "true": "true"]),
        StoredForm("truths as numbers", .boolean, "smallint", ["0": "false", "1": "true"]),
        StoredForm("truths as letters", .boolean, "char(1)", ["'N'": "false", "'Y'": "true"], isInOwnOrder: false),
        StoredForm("uuid", .uuid, "uuid", ["'\(a)'": a, "'\(b)'": b, "'\(c)'": c]),
        StoredForm("UUID as text", .uuid, "varchar(36)", ["lower('\(a)')": a, "lower('\(c)')": c]),
        StoredForm("UUID as bytes", .uuid, "bytea", ["uuid_send('\(a)')": a, "uuid_send('\(c)')": c]),
        StoredForm(
            "text in a language's order", .text, "text COLLATE \"und-x-icu\"",
            ["''": "", "'abe'": "abe", "'Abe'": "Abe", "'éa'": "éa", "'Zed'": "Zed"]),
        StoredForm(
            "text with no case", .text, "text COLLATE pg_temp.caseless",
            ["'abe'": "abe", "'ABE'": "ABE", "'Zed'": "Zed"],
            setUp:
                "CREATE COLLATION pg_temp.caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"),
        StoredForm("char(n)", .text, "char(5)", ["'a'": "a", "'a b'": "a b", "'ab'": "ab"]),
        // In a transaction that never commits, and in a schema that is not on the connection's path.
        StoredForm(
            "citext", .text, "listkit_tests.citext", ["'abe'": "abe", "'ABE'": "ABE", "'b'": "b", "'Zed'": "Zed"],
            setUp: "BEGIN; CREATE SCHEMA listkit_tests; CREATE EXTENSION citext SCHEMA listkit_tests"),
        StoredForm(
            "an enum", .text, "pg_temp.\"Rank\"", ["'low'": "low", "'middle'": "middle", "'high'": "high"],
            setUp: "CREATE TYPE pg_temp.\"Rank\" AS ENUM ('low', 'middle', 'high')"),
        StoredForm(
            "a domain over an enum", .text, "pg_temp.rank", ["'low'": "low", "'high'": "high"],
            setUp: "CREATE TYPE pg_temp.level AS ENUM ('low', 'high'); CREATE DOMAIN pg_temp.rank AS pg_temp.level"),
        StoredForm("uuid as a String", .text, "uuid", ["'\(a)'": a.lowercased(), "'\(c)'": c.lowercased()]),
        StoredForm("integers as a String", .text, "bigint", ["9": "9", "10": "10"]),
        StoredForm("inet", .text, "inet", ["'192.0.2.9'": "192.0.2.9/32", "'192.0.2.10'": "192.0.2.10/32"]),
        StoredForm("time", .text, "time", ["'9:00'": "09:00:00", "'10:00:00.5'": "10:00:00.5"]),
        StoredForm("interval", .text, "interval", ["'9 hours'": "9:00:00", "'10 hours'": "10:00:00"]),
        StoredForm("an array", .text, "integer[]", ["ARRAY[9]": "{9}", "ARRAY[10, 1]": "{10,1}"]),
        StoredForm(
            "a composite", .text, "pg_temp.pair", ["'(1,)'": "(1,)", "'(2,2)'": "(2,2)"], isInOwnOrder: false,
            setUp: "CREATE TYPE pg_temp.pair AS (a int, b int)"),
        StoredForm(
            "an array of reals", .text, "float8[]", ["'{0.1}'": "{0.1}", "'{0.2000000000000001}'": "{0.2}"],
            isInOwnOrder: false),
        StoredForm("jsonb", .text, "jsonb", ["'9'": "9", "'10'": "10"]),
        StoredForm("json", .text, "json", ["'[1]'": "[1]", "'[2]'": "[2]"], isInOwnOrder: false),
    ]
}
