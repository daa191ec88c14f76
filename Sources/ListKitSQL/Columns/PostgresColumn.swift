import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A column of PostgreSQL, whose type says how all its values are stored.
struct PostgresColumn: Column {
    var place: ColumnPlace
    /// One of its values, if they are text that stands for something else.
    var sample: ListSQL.Value?
    let type: PostgresType
    /// Whether `place` is the column itself, and not a cast of it.
    private var isSeen: Bool = true

    /// Gives `nil` if a column of this type has no values of the field's kind.
    init?(_ place: ColumnPlace, type: PostgresType) {
        let fits =
            switch place.field.kind {
            case .text: true
            case .integer, .number, .decimal: type.isNumber
            case .boolean: [.boolean, .integer, .numeric].contains(type.family)
            case .date:
                [.instant, .localTime].contains(type.family) || (type.isNumber && place.field.storage != .usual)
            case .uuid: [.uuid, .bytes].contains(type.family)
            }
        guard fits || type.family == .text else { return nil }
        self.place = place
        self.type = type
    }

    /// A column of any type, which is first cast to one that is known.
    init(unseen place: ColumnPlace) {
        let stored = place.stored
        self.place = place
        isSeen = false
        switch (place.field.kind, place.field.storage) {
        case (.integer, _): type = PostgresType(family: .integer, name: "bigint")
        case (.decimal, _): (self.place.stored, type) = ("\(stored)::numeric", .numeric)
        case (.date, .seconds), (.date, .milliseconds): (self.place.stored, type) = ("\(stored)::float8", .float8)
        case (.number, _):
            let real: ListSQL = "WHEN 'real'::regtype THEN \(stored)::text::float8"
            (self.place.stored, type) = ("CASE pg_typeof(\(stored)) \(real) ELSE \(stored)::float8 END", .float8)
        case (.date, _):
            // As many seconds as it shows, in UTC for a type with no zone.
            let (first, last) = (Instant.range.lowerBound, Instant.range.upperBound)
            let seconds: ListSQL = "least(greatest(extract(epoch FROM \(stored)), \(number: first)), \(number: last))"
            (self.place.stored, type) = ("CASE WHEN \(stored) IS NOT NULL THEN \(seconds) END", .numeric)
            self.place.field.storage = .seconds
        case (.uuid, _):
            let bytes: ListSQL = "WHEN 'bytea'::regtype THEN encode(\(stored)::text::bytea, 'hex')"
            (self.place.stored, type) = ("CASE pg_typeof(\(stored)) \(bytes) ELSE \(stored)::text END", .text)
        case (.text, _), (.boolean, _): (self.place.stored, type) = ("\(stored)::text COLLATE \"C\"", .text)
        }
        self.place.stored = "(\(self.place.stored))"
    }

    private var field: FieldShape { place.field }

    /// A domain over an enum has no operators until it is cast.
    private var stored: ListSQL {
        switch type.family {
        case .enumeration: "\(place.stored)::\(trusted: type.name)"
        case .unordered: "\(place.stored)::text"
        default: place.stored
        }
    }

    var selected: ListSQL {
        let isFloat = type.family == .float4 || type.family == .float8
        return field.kind == .text && isFloat ? "\(stored)::text" : type.text(of: stored)
    }

    func plain(_ cell: ListSQL.Value) -> ListSQL.Value {
        guard type.family == .instant || type.family == .localTime else {
            return field.kind == .text ? cell : type.plain(cell)
        }
        return switch cell.text {
        case "infinity": .text("9999-12-31 23:59:59")
        case "-infinity": .text("0001-01-01")
        default: cell
        }
    }

    func written(_ value: FieldValue) -> ListSQL {
        if isConverted { return type.value(ValueForm(field.kind, field.storage, sample: sample).stored(value).text) }
        switch value {
        case .decimal(let decimal):
            return (type.family == .integer ? .numeric : type).value(decimal.stored(as: field.storage).description)
        case .text(let text) where type.family == .instant: return type.value(Instant(text)?.text() ?? text)
        case .boolean(let flag) where type.isNumber: return flag ? "1" : "0"
        case .uuid(let uuid):
            return type.value(uuid.uuidString.lowercased().filter { $0 != "-" || type.family != .bytes })
        case .date(let instant) where field.storage != .usual:
            let number = DateUnit(field.storage).number(at: instant.microseconds)
            return type.value(type.family == .integer ? Int64(number.rounded(.down)).description : number.description)
        case .number(let number) where type.family == .integer: return PostgresType.numeric.value(number.description)
        default: return type.value(value.text)
        }
    }

    var isConverted: Bool { type.family == .text && field.kind != .text }

    var outliers: ListSQL? { isConverted ? "\(stored)::text <> '' AND \(compared) IS NULL" : nil }

    // MARK: Comparing

    var mayBeNaN: Bool {
        field.isOptional && field.kind != .text && field.kind != .boolean
            && [.numeric, .float4, .float8].contains(type.family)
    }

    var compared: ListSQL {
        switch (field.kind, type.family) {
        case (.text, _): "\(selected) COLLATE \"C\""
        case (.integer, _), (.decimal, _), (.number, .float4), (.number, .float8): number
        case (.number, _): "\(number)::float8"
        case (.boolean, .boolean): stored
        case (.boolean, .text): "coalesce(\(number) <> 0, \(truth(ofWord: stored)))::int"
        case (.boolean, _): "(\(stored) <> 0)::int"
        case (.date, .instant), (.date, .localTime), (.uuid, .uuid), (.uuid, .bytes): stored
        case (.date, _): microseconds
        case (.uuid, _): "substring(lower(replace(\(stored)::text, '-', '')) FROM '[0-9a-f]{32}$') COLLATE \"C\""
        }
    }

    var number: ListSQL {
        switch type.family {
        case .money: "\(stored)::numeric"
        case .text:
            "CASE WHEN \(stored)::text ~ '^[+-]?[0-9]*[.]?[0-9]+([eE][+-]?[0-9]+)?$' THEN \(stored)::text::numeric END"
        default: stored
        }
    }

    /// A date that is a number or text. It rounds as `DateUnit` does, where `round` would go to an even number.
    private var microseconds: ListSQL {
        guard field.storage == .usual else {
            let ticks: ListSQL = "\(number)::float8 * \(number: DateUnit(field.storage).ticksInUnit)"
            return "trunc(\(ticks) + sign(\(ticks)) / 2)"
        }
        return Self.microseconds(inDate: "\(stored)::text")
    }

    /// By arithmetic, as a cast fails on text that is no date, takes one with no zone as the connection's, rounds the
    /// decimals, and cannot be indexed.
    private static func microseconds(inDate text: ListSQL) -> ListSQL {
        func part(_ pattern: ListSQL) -> ListSQL { "coalesce(substring(\(text) FROM '\(pattern)')::int, 0)" }
        func part(at start: Int, digits: Int = 2) -> ListSQL { part("^.{\(number: start)}([0-9]{\(number: digits)})") }
        let dayForm: ListSQL = "(?!0000)[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
        let timeForm: ListSQL = "[T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?"
        let zoneForm: ListSQL = "(Z| ?[+-]([01][0-9]|2[0-3])(:?[0-5][0-9])?)"

        let (year, month, day) = (part(at: 0, digits: 4), part(at: 5), part(at: 8))
        let date: ListSQL = "make_date(\(year), \(month), 1) + (\(day) - 1)"
        let zone: ListSQL = """
            (\(part("^.{16}.*[+-]([0-9]{2})")) * 60 + \(part("^.{16}.*[+-][0-9]{2}:?([0-9]{2})"))) \
            * CASE WHEN \(text) ~ '^.{16}.*-' THEN -1 ELSE 1 END
            """
        let minutes: ListSQL =
            "(\(date) - make_date(1970, 1, 1))::bigint * 1440 + \(part(at: 11)) * 60 + \(part(at: 14)) - \(zone)"
        let fraction: ListSQL = "rpad(coalesce(substring(\(text) FROM '[.]([0-9]+)'), ''), 6, '0')::int"
        return """
            CASE WHEN (\(text) ~ '^\(dayForm)(\(timeForm)\(zoneForm)?)?$') IS NOT TRUE THEN NULL \
            WHEN extract(month FROM \(date)) = \(month) THEN ((\(minutes)) * 60 + \(part("^.{16}:([0-9]{2})"))) * 1000000 + \(fraction) END
            """
    }

    func bounds(of value: FieldValue) -> Bounds {
        switch (value, type.family) {
        case (.text(let text), _): return Bounds(exactly: PostgresType.text.value(text))
        case (.boolean(let flag), .boolean): return Bounds(exactly: flag ? "TRUE" : "FALSE")
        case (.boolean(let flag), _): return Bounds(exactly: flag ? "1" : "0")
        case (.uuid(let uuid), .text):
            return Bounds(exactly: PostgresType.text.value(uuid.uuidString.lowercased().filter { $0 != "-" }))
        case (.uuid, _): return Bounds(exactly: written(value))
        case (.integer, _), (.unsigned, _): return Bounds(exactly: PostgresType.exactly(value.text))
        case (.number(let number), _): return bounds(ofNumber: number)
        case (.decimal(let decimal), _): return bounds(ofDecimal: decimal.shifted(by: field.storage.places))
        case (.date(let instant), .instant), (.date(let instant), .localTime):
            let same = instant.sameMicroseconds
            let low = instant.isFirst ? "-infinity" : Instant(microseconds: same.lowerBound).text()
            let high = instant.isLast ? "infinity" : Instant(microseconds: same.upperBound).text()
            return Bounds(low: type.value(low), high: type.value(high))
        case (.date(let instant), _):
            var bounds = instant.microsecondBounds
            if !isConverted { bounds.near = DateUnit(field.storage).numbers(around: instant) }
            return bounds
        }
    }

    private func bounds(ofDecimal decimal: Decimal) -> Bounds {
        switch type.family {
        case .float4: return bounds(ofNumber: decimal.asDouble)
        case .float8: return decimal.boundsAmongReals
        default: return Bounds(exactly: PostgresType.exactly(decimal.description))
        }
    }

    private func bounds(ofNumber number: Double) -> Bounds {
        if type.family == .float4 {
            // If no `real` shows as this number, the bounds cross.
            let nearest = Float(number.description) ?? Float(number)
            let shown = Double(nearest.description) ?? number
            let (low, high) = (shown < number ? nearest.nextUp : nearest, shown > number ? nearest.nextDown : nearest)
            return Bounds(low: type.value(low.description), high: type.value(high.description))
        }
        var bounds = Bounds(exactly: ListSQL(.real(number)))
        if [.integer, .numeric].contains(type.family), number.magnitude < 1e15 {
            bounds.near = (ListSQL(.integer(Int64(number) - 1)), ListSQL(.integer(Int64(number) + 1)))
        }
        return bounds
    }

    func narrowing(to values: [FieldValue]) -> ListSQL? {
        let list: [ListSQL]
        switch (field.kind, type.family) {
        case (.text, .enumeration):
            // A cast of text that is none of its labels would fail.
            let labels = values.map { PostgresType.text.value($0.text) }.joined(by: ", ")
            let all: ListSQL = "unnest(enum_range(NULL::\(trusted: type.name))) AS lk_label"
            let chosen: ListSQL = "SELECT lk_label FROM \(all) WHERE lk_label::text IN (\(labels))"
            return values.count == 1 ? "\(stored) = (\(chosen))" : "\(stored) = ANY (ARRAY(\(chosen)))"
        case (.text, .text): list = values.map(written)
        case (.text, .uuid): list = values.filter { UUID(uuidString: $0.text) != nil }.map(written)
        case (.text, .integer): list = values.compactMap { Int64($0.text).map { ListSQL(.integer($0)) } }
        case (.decimal, .money) where field.storage == .usual:
            list = values.filter { Double($0.text)?.magnitude ?? .infinity < 9e16 }.map(written)
        case (.uuid, .text) where isSeen:
            list = values.flatMap { UUID(uuidString: $0.text)?.spellings.dropLast() ?? [] }.map { type.value($0.text) }
        default: return nil
        }
        return list.isEmpty ? "1 = 0" : "\(stored) IN (\(list.joined(by: ", ")))"
    }

    var narrowsExactly: Bool {
        guard field.kind == .text else { return false }
        return type.family == .enumeration || type.equalsByBytes
    }

    func seeking(_ sign: ListSQL, _ value: FieldValue) -> ListSQL? {
        guard field.kind == .text ? type.equalsByBytes : field.kind == .integer && type.family == .integer else {
            return nil
        }
        return "\(stored) \(sign) \(bounds(of: value).low)"
    }

    // MARK: Ordering

    var ordering: Ordering { isConverted && field.kind != .uuid ? .compared : .stored }

    var ordersAsInMemory: Bool {
        switch field.kind {
        case .text: false
        case .integer: true
        case .boolean: !type.isNumber
        case .number: type.family != .numeric
        case .decimal: type.family != .float8
        case .date: !type.isNumber || type.family == .integer
        case .uuid: !isConverted
        }
    }

    func key(_ ordering: Ordering) -> ColumnKey {
        guard ordering != .compared else {
            let type = field.kind == .text ? PostgresType.text : .numeric
            let converted: ListSQL = "(\(compared))::\(trusted: type.name)"
            return ColumnKey(
                ordering: ordering, value: converted, canBeNull: true, selected: ["\(converted)::text"],
                text: { $0[0]?.text }, bound: { type.isNumber && Double($0) == nil ? nil : type.value($0) })
        }
        var (value, ordered) = (place.stored, type)
        if let collation = field.collation {
            (value, ordered) = ("\(stored)::text COLLATE \(trusted: ListSQL.Dialect.postgres.quoted(collation))", .text)
        } else if type.family == .unordered {
            (value, ordered) = (stored, .text)
        }
        let mayBeNaN = mayBeNaN
        return ColumnKey(
            ordering: ordering, value: value, canBeNull: place.canBeNull || mayBeNaN, mayBeNaN: mayBeNaN,
            operand: ordered.family == .enumeration ? stored : nil, operatorSchema: ordered.operatorSchema,
            selected: [ordered.text(of: stored)],
            text: { cells in
                let text = cells[0].map { ordered.plain($0).text }
                return mayBeNaN && text?.lowercased() == "nan" ? nil : text
            }, bound: ordered.value)
    }
}
