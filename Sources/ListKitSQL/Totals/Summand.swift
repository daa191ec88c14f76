import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// How a database adds up one column.
///
/// It adds only the *plain* values: those that it can add exactly as their rows show them. Any others are counted by
/// value, and read as a row would read them.
struct Summand {
    /// `NULL` unless the value is plain.
    let plain: ListSQL
    /// What to select of those values, given their name: the least, the greatest, and then the parts of their sum.
    let aggregates: (ListSQL) -> [ListSQL]
    /// Reads the least or the greatest.
    let value: (ListSQL.Value) throws(Unreadable) -> FieldValue?
    let sum: ([ListSQL.Value]) -> Sum?
}

extension SQLiteColumn {
    var summand: Summand {
        let field = place.field
        guard field.kind != .number else { return realSummand }
        let isWhole = field.kind == .integer || field.storage != .usual
        let places = isWhole ? field.storage.places : 6
        let plain = isWhole ? Self.whole : Self.millionths
        func scaled(_ whole: Int128) -> FieldValue? {
            if field.kind == .integer { return Sum(whole).value(as: .integer) }
            return .decimal(Sum(whole).decimalValue.shifted(by: -places))
        }
        // Longer text may have more digits than the number that SQLite makes of it.
        let text: ListSQL = "CASE WHEN length(\(place.stored)) <= 15 THEN \(plain(number)) END"
        return Summand(
            plain: "CASE typeof(\(place.stored)) WHEN 'text' THEN \(text) ELSE \(plain(place.stored)) END",
            // In halves, as `SUM` fails past 64 bits.
            aggregates: { ["MIN(\($0))", "MAX(\($0))", "SUM(\($0) >> 32)", "SUM(\($0) & 4294967295)"] },
            value: { Int128($0.text).flatMap(scaled) },
            sum: { halves in
                guard let high = Int128(halves[0].text), let low = Int128(halves[1].text) else { return nil }
                return Sum(scaled(high << 32 + low))
            })
    }

    private var realSummand: Summand {
        Summand(
            plain: "CASE WHEN \(number) BETWEEN -1e290 AND 1e290 THEN CAST(\(number) AS REAL) END",
            aggregates: { ["MIN(\($0))", "MAX(\($0))", "TOTAL(\($0))"] }, value: { $0.double.map(FieldValue.number) },
            sum: { $0[0].double.map { Sum(.number($0)) } })
    }

    private static func whole(_ number: ListSQL) -> ListSQL {
        """
        CASE WHEN typeof(\(number)) = 'integer' THEN \(number) \
        WHEN \(number) BETWEEN -1e15 AND 1e15 AND \(number) = round(\(number)) THEN CAST(\(number) AS INTEGER) END
        """
    }

    /// A real is a decimal of 15 digits, so it has to be that close to a whole number of them.
    private static func millionths(_ number: ListSQL) -> ListSQL {
        let scaled: ListSQL = "\(number) * 1e6"
        return """
            CASE WHEN \(number) BETWEEN -1e9 AND 1e9 \
            THEN CASE WHEN abs(\(scaled) - round(\(scaled))) <= abs(\(scaled)) * 3e-16 THEN CAST(round(\(scaled)) AS INTEGER) END \
            WHEN \(number) BETWEEN -9e12 AND 9e12 THEN (\(whole(number))) * 1000000 END
            """
    }

    var secondsSinceYearOne: ListSQL {
        "(\(compared) - (\(number: Int64(Instant.range.lowerBound))) * 1000000) / 1000000"
    }
}

extension PostgresColumn {
    var summand: Summand {
        let field = place.field
        let isReal = field.kind == .number && type.family == .float8
        let added = isReal ? PostgresType.float8 : .numeric
        // NaN is greater than any bound.
        var plain: ListSQL =
            switch type.family {
            case .integer: number
            case .float8 where isReal: "CASE WHEN abs(\(number)) < 1e290 THEN \(number) END"
            case .float8: "CASE WHEN abs(\(number)) BETWEEN 1e-8 AND 1e14 THEN \(number)::numeric END"
            case .float4:
                "CASE WHEN NOT abs(\(number)) < 1e14 THEN NULL WHEN \(number)::numeric::float4 = \(number) THEN \(number)::numeric END"
            default: "CASE WHEN abs(\(number)) < 1e30 THEN \(number) END"
            }
        if field.kind == .integer, type.family != .integer {
            plain = "CASE WHEN \(plain) = trunc(\(plain)) THEN \(plain) END"
        }
        return Summand(
            plain: plain,
            aggregates: { name in ["MIN", "MAX", "SUM"].map { added.text(of: "\(trusted: $0)(\(name))") } },
            value: { cell throws(Unreadable) in try added.plain(cell).value(as: field.kind, field.storage) },
            sum: { cells in
                let text = added.plain(cells[0]).text
                switch field.kind {
                case .integer: return Int128(text.prefix { $0 != "." }).map(Sum.init)
                case .decimal: return Decimal(string: text).map { Sum(.decimal($0.shifted(by: -field.storage.places))) }
                default: return Double(text).map { Sum(.number($0)) }
                }
            })
    }

    var secondsSinceYearOne: ListSQL {
        let isTime = type.family == .instant || type.family == .localTime
        let seconds: ListSQL = isTime ? "extract(epoch FROM \(place.stored))" : "(\(compared)) / 1e6"
        let (first, last) = (Int64(Instant.range.lowerBound), Int64(Instant.range.upperBound))
        return """
            CASE WHEN \(seconds) BETWEEN \(number: first) AND \(number: last) \
            THEN floor(\(seconds))::bigint - (\(number: first)) END
            """
    }
}
