import Foundation
import ListKitSQL
import Testing

@testable import Orders

/// A model with a field of each kind, in each way that it can be stored. Its values are few, so that rows tie.
struct Specimen: Identifiable, Sendable {
    enum Rank: Int, CaseIterable, Sendable {
        case high = 10
        case low = -1
        case middle = 2
    }

    static let texts = [
        "", "a", "A", "ab", "a b", "B", "é", "e\u{301}", "É", "Žižkov", "ß", "İ", "日本", "😀", "\u{FF5E}", "100%", "a_b",
        "a\\b", "'; DROP TABLE specimens; --", "=1+1", "10", "9",
    ]
    static let numbers = [-Double.infinity, -1.5, -0.0, 0, 0.1, 0.1 + 0.2, 0.3, 1e300, .infinity, .nan]
    static let integers = [Int.min, -7, 0, 9, 10, 1 << 53 + 1, 1 << 53, .max]
    static let cents = [-250, 0, 1, 10, 1_999, 2_000, 123_456_789_012]
    static let milliseconds = [
        -62_135_596_800_000, -14_818_723_200_000, -86_400_001, 0, 1, 999, 1_000, 1_714_555_800_000, 1_714_555_800_250,
    ]
    static let uuids = ["00", "0A", "7F", "80", "A0", "FF"].compactMap {
        UUID(uuidString: $0 + "000000-0000-4000-8000-00000000000B")
    }

    let id: Int
    let shop: Int
    let name: String
    let note: String?
    let status: Status
    let rank: Rank?
    let whole: Int
    let ratio: Double
    let isNew: Bool?
    let priceInCents: Int
    let dueInMilliseconds: Int?
    let token: UUID?

    var price: Decimal { Decimal(priceInCents) / 100 }
    var due: Date? { dueInMilliseconds.map { Date(timeIntervalSince1970: Double($0) / 1_000) } }

    init(id: Int, using random: inout SeededGenerator) {
        self.id = id
        shop = random.one(of: [1, 1, 1, 2])
        name = random.one(of: Self.texts)
        note = random.maybe(Self.texts)
        status = random.one(of: Status.allCases)
        rank = random.maybe(Rank.allCases)
        whole = random.one(of: Self.integers)
        ratio = random.one(of: Self.numbers)
        isNew = random.maybe([true, false])
        priceInCents = random.one(of: Self.cents)
        dueInMilliseconds = random.maybe(Self.milliseconds)
        token = random.maybe(Self.uuids)
    }

    /// It reads each field, so that all the forms of one value are seen to agree.
    static func table(of specimens: [Specimen], in db: any Driver) -> ListSQL.Table<Specimen> {
        ListSQL.Table(schema, in: db.database, from: "specimens") { row in
            let known = specimens[try row["id"] - 1]
            let dates: [Date?] = try ["due", "seconds", "milliseconds"].map { try row[$0] }
            let tokens: [UUID?] = try ["token", "bytes", "lower"].map { try row[$0] }
            let prices: [Decimal] = try ["price", "cents"].map { try row[$0] }
            #expect(dates.allSatisfy { $0 == known.due } && tokens.allSatisfy { $0 == known.token })
            #expect(prices == [known.price, known.price])
            return known
        }
    }

    static let schema = ListSchema<Specimen>([
        .field("id", \.id, [.searched]), .field("name", \.name, [.searched]),
        .field("note", \.note, [.searched, .faceted]), .field("status", \.status, [.faceted]),
        .field("rank", \.rank, [.faceted]), .field("order", \.whole), .field("ratio", \.ratio),
        .field("isNew", \.isNew, [.faceted]), .field("price", \.price),
        .field("cents", \.price, [.storedAsInteger(places: 2)]), .field("due", \.due),
        .field("seconds", \.due, [.storedAsSeconds]), .field("milliseconds", \.due, [.storedAsMilliseconds]),
        .field("token", \.token), .field("bytes", \.token),
        .field("lower", \.token, sql: "lower_token"),
    ])

    /// What a client might filter each field by: the values that rows have, and some between them.
    static func spellings(of field: String) -> [String] {
        switch field {
        case "id": ["1", "17", "60", "9999999999"]
        case "name", "note": texts + ["%", "_", "Ž", "b"]
        case "status": Status.allCases.map(\.rawValue)
        case "rank": Rank.allCases.map(\.rawValue.description)
        case "order": integers.map(\.description)
        case "ratio": numbers.filter { !$0.isNaN }.map(\.description)
        case "isNew": ["true", "false"]
        case "price", "cents":
            cents.map { (Decimal($0) / 100).description } + [
                "0.005", "19.995", "1" + String(repeating: "0", count: 126),
            ]
        case "due", "seconds", "milliseconds":
            [
                "0001-01-01", "1500-05-22", "9999-12-31T23:59:59.999999", "1970-01-01", "1970-01-01T00:00:00.0005Z",
                "1970-01-01T00:00:00.999Z", "2024-05-01T11:30:00.25+02:00", "2024-05-01", "2024-04-30", "1969-12-31",
                "9999-12-31",
            ]
        default: uuids.map(\.uuidString)
        }
    }
}

extension Driver {
    /// Writes the rows as a host's own code would, with literals, and not through ListKit's conversions.
    func store(_ specimens: [Specimen]) throws {
        let isPostgres = dialect == .postgres
        let types = isPostgres ? "due timestamptz, token uuid, bytes bytea" : "due text, token text, bytes blob"
        try run(
            """
            CREATE TEMPORARY TABLE specimens (id integer PRIMARY KEY, name text, status text, \(trusted: types),
                shop smallint, note text,
                rank smallint, "order" bigint, ratio float8, "isNew" boolean, price numeric, cents bigint,
                seconds float8, milliseconds bigint, lower_token text)
            """)
        func quoted(_ text: String?) -> String? { text.map { "'\($0.replacing("'", with: "''"))'" } }
        let formatter = DateFormatter()
        formatter.timeZone = .gmt
        formatter.locale = Locale(identifier: "en_US_POSIX")
        formatter.gregorianStartDate = .distantPast
        formatter.dateFormat = "yyyy-MM-dd HH:mm:ss.SSS"
        for row in specimens {
            let due = row.due.map {
                isPostgres ? "to_timestamp(\($0.timeIntervalSince1970))" : "'\(formatter.string(from: $0))'"
            }
            let hex = row.token?.uuidString.replacing("-", with: "")
            let inSQLite = row.ratio.isNaN ? nil : row.ratio.description.replacing("inf", with: "9e999")
            let values: [String?] = [
                "\(row.id)", quoted(row.name), quoted(row.status.rawValue), due,
                quoted(row.token?.uuidString), hex.map { isPostgres ? "'\\x\($0)'" : "x'\($0)'" }, "\(row.shop)",
                quoted(row.note), row.rank?.rawValue.description, "\(row.whole)",
                isPostgres ? "'\(row.ratio)'" : inSQLite, row.isNew?.description, "\(row.price)", "\(row.priceInCents)",
                row.due?.timeIntervalSince1970.description, row.dueInMilliseconds?.description,
                quoted(row.token?.uuidString.lowercased()),
            ]
            try run("INSERT INTO specimens VALUES (\(trusted: values.map { $0 ?? "NULL" }.joined(separator: ", ")))")
        }
    }
}

extension SeededGenerator {

    mutating func maybe<Element>(_ elements: [Element]) -> Element? {
        one(of: [0, 1, 2]) == 0 ? nil : one(of: elements)
    }
}
