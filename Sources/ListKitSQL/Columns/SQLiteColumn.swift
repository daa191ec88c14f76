import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A column of SQLite, where each value may be of any type.
///
/// A regular column is compared and ordered as it is, so its index serves. Any other has each value converted in SQL,
/// which is right for every form.
struct SQLiteColumn: Column {
    /// What its values were found to be.
    enum Survey: Sendable {
        case notMade, empty, regular, irregular
    }

    var place: ColumnPlace
    var survey: Survey = .notMade
    /// One of its values that can be read, if the survey met any.
    var sample: ListSQL.Value?
    /// Whether an index has its text in the column's own order, and none has it without case.
    var isIndexedWithCase: Bool = false
    var isInUTF8: Bool = true

    var isRegular: Bool { survey == .regular }

    var form: ValueForm { ValueForm(field.kind, field.storage, sample: sample, isOnlyForm: isRegular) }

    /// Whether SQLite makes text of every number that is stored in it, or compared with it.
    private var hasTextAffinity: Bool {
        !place.declaredType.contains("INT") && ["CHAR", "CLOB", "TEXT"].contains(where: place.declaredType.contains)
    }

    private var field: FieldShape { place.field }
    private var stored: ListSQL { place.stored }

    var selected: ListSQL { field.kind == .text ? "CAST(\(stored) AS TEXT)" : stored }

    func plain(_ cell: ListSQL.Value) -> ListSQL.Value { cell }

    func written(_ value: FieldValue) -> ListSQL {
        guard survey == .empty else { return ListSQL(form.stored(value)) }
        // With no value to go by, the declared type may say.
        var presumed: ListSQL.Value?
        if field.kind == .uuid, place.declaredType == "BLOB" { presumed = UUID().spellings.last }
        if field.storage != .usual, place.declaredType.contains("INT") { presumed = .integer(0) }
        return ListSQL(ValueForm(field.kind, field.storage, sample: presumed).stored(value))
    }

    var isConverted: Bool { (survey == .notMade || survey == .irregular) && field.kind != .text }

    /// The test by which a row shows that the column is no longer regular, if it can cease to be.
    var irregularity: ListSQL? {
        let keepsOneForm = place.isRowID || (field.kind == .text && hasTextAffinity)
        return isRegular && !keepsOneForm ? form.differs(stored) : nil
    }

    var outliers: ListSQL? {
        guard isConverted else { return irregularity == nil ? nil : form.isOfOtherKind(stored) }
        let unreadable: ListSQL = "\(stored) <> '' AND \(compared) IS NULL"
        guard field.kind == .decimal else { return unreadable }
        // SQLite compares a fraction as a real number, which has 15 digits.
        let digits: ListSQL = "length(trim(replace(\(stored), '.', ''), '+-0'))"
        let isReal: ListSQL = "(instr(\(stored), '.') OR typeof(\(compared)) = 'real')"
        return "(\(unreadable) OR typeof(\(stored)) = 'text' AND \(isReal) AND \(digits) > 15)"
    }

    // MARK: Comparing

    var mayBeNaN: Bool { false }

    var compared: ListSQL {
        switch field.kind {
        case .text: text
        case .integer, .number, .decimal: isRegular ? stored : number
        case .boolean: isRegular ? stored : "coalesce(\(number) <> 0, \(truth(ofWord: stored)))"
        case .date: microseconds
        case .uuid: digitsOfUUID
        }
    }

    private var text: ListSQL {
        // In a file in UTF-16, `BINARY` is the order of those bytes. The other collations always compare UTF-8.
        let collation: ListSQL = isInUTF8 ? "BINARY" : "RTRIM"
        let isText = isRegular && hasTextAffinity
        return "\(isText ? stored : selected) COLLATE \(collation)"
    }

    /// A cast makes a number of any text. The comparison does so only of one that is all a number.
    var number: ListSQL {
        "CASE WHEN \(stored) = CAST(\(stored) AS NUMERIC) THEN CAST(\(stored) AS NUMERIC) END"
    }

    private var digitsOfUUID: ListSQL {
        let digits: ListSQL =
            "lower(CASE typeof(\(stored)) WHEN 'blob' THEN hex(\(stored)) ELSE replace(\(stored), '-', '') END)"
        return "CASE WHEN length(\(digits)) = 32 THEN \(digits) END"
    }

    /// A date in any form. SQLite's own functions keep only milliseconds, and take only a zone with a colon.
    private var microseconds: ListSQL {
        let local: ListSQL = "substr(\(stored), 1, CASE substr(\(stored), 17, 1) WHEN ':' THEN 19 ELSE 16 END)"
        let rest: ListSQL = "trim(ltrim(substr(\(stored), 17), ':.0123456789'))"
        let offset: ListSQL = "substr(\(rest), 1, 3) || ':' || substr(replace(\(rest), ':', '') || '00', 4, 2)"
        let zone: ListSQL = "CASE WHEN \(rest) GLOB '[+-]*' THEN \(offset) ELSE \(rest) END"
        let fraction: ListSQL =
            "CASE substr(\(stored), 20, 1) WHEN '.' THEN CAST(substr(\(stored), 20, 7) * 1e6 + 0.5 AS INTEGER) ELSE 0 END"
        let unit = DateUnit(field.storage)
        let ticks: ListSQL =
            "CAST(round((\(stored) - \(number: unit.origin)) * \(number: unit.ticksInUnit)) AS INTEGER)"
        return """
            CASE WHEN \(stored) GLOB '[0-9][0-9][0-9][0-9]-*' THEN strftime('%s', \(local) || \(zone)) * 1000000 + \(fraction) \
            WHEN \(number) BETWEEN \(number: unit.range.lowerBound) AND \(number: unit.range.upperBound) \
            THEN \(ticks) * \(number: unit.microsecondsInTick) END
            """
    }

    func bounds(of value: FieldValue) -> Bounds {
        switch value {
        case .integer(let whole): return Bounds(exactly: ListSQL(.integer(whole)))
        case .unsigned(let whole): return Bounds(exactly: ListSQL(.real(Double(whole))))
        case .boolean(let flag): return Bounds(exactly: ListSQL(.integer(flag ? 1 : 0)))
        case .text(let text): return Bounds(exactly: ListSQL(.text(text)))
        case .uuid(let uuid): return Bounds(exactly: ListSQL(.text(uuid.uuidString.lowercased().filter { $0 != "-" })))
        case .number(let number) where !isRegular && number.isFinite:
            // SQLite may read a number's text as its neighbour.
            let both: ListSQL = "\(.real(number)), CAST(\(.text(number.description)) AS REAL)"
            return Bounds(low: "min(\(both))", high: "max(\(both))")
        case .number(let number): return Bounds(exactly: ListSQL(.real(number)))
        case .decimal(let decimal):
            let number = decimal.shifted(by: field.storage.places)
            if let whole = Int64(number.description), whole.magnitude >= 1_000_000_000_000_000 {
                return Bounds(exactly: ListSQL(.integer(whole)))
            }
            return number.boundsAmongReals
        case .date(let instant):
            var bounds = instant.microsecondBounds
            guard isRegular else { return bounds }
            bounds.near = form.hasTextDates ? days(around: instant) : DateUnit(field.storage).numbers(around: instant)
            return bounds
        }
    }

    /// Every form of text starts with a day, which is at most one from the day in UTC. A tilde sorts after any time.
    private func days(around instant: Instant) -> (start: ListSQL, end: ListSQL) {
        func day(_ shift: Int64) -> String {
            String(Instant(microseconds: instant.microseconds + shift * 86_400_000_000).text().prefix(10))
        }
        return (ListSQL(.text(day(-1))), ListSQL(.text(day(1) + "~")))
    }

    func narrowing(to values: [FieldValue]) -> ListSQL? {
        let spellings = values.flatMap { value -> [ListSQL.Value] in
            switch value {
            case .uuid(let uuid): uuid.spellings
            case .text(let text) where isRegular || place.isRowID: [.text(text)]
            default: []
            }
        }
        guard !spellings.isEmpty else { return nil }
        // In the collation that an index of the column would have.
        return
            "\(field.kind == .text ? key(ordering).value : stored) IN (\(spellings.map(ListSQL.init).joined(by: ", ")))"
    }

    var narrowsExactly: Bool { field.kind == .uuid }

    func seeking(_ sign: ListSQL, _ value: FieldValue) -> ListSQL? {
        guard field.kind == .text || field.kind == .integer, isRegular else { return nil }
        return "likelihood(\(compared) \(sign) \(bounds(of: value).low), 0.0001)"
    }

    // MARK: Ordering

    var ordering: Ordering {
        guard field.kind == .text else { return isConverted ? .compared : .stored }
        // Ids that differ only in case must not tie.
        let keepsCase = field.isID || field.hasChoices || field.collation != nil || isIndexedWithCase
        return keepsCase ? .stored : .caseless
    }

    var ordersAsInMemory: Bool {
        guard isRegular else { return field.kind != .text && field.kind != .decimal }
        return form.showsEveryDifference
    }

    func key(_ ordering: Ordering) -> ColumnKey {
        let collation = ordering == .caseless ? "NOCASE" : field.collation
        let plain = ordering == .compared ? compared : stored
        // A driver mends text that is not valid, and a cursor needs it as it is.
        let readsBytes = field.kind == .text && isInUTF8
        return ColumnKey(
            ordering: ordering,
            value: collation.map { "\(plain) COLLATE \(trusted: ListSQL.Dialect.sqlite.quoted($0))" } ?? plain,
            canBeNull: place.canBeNull || ordering == .compared,
            selected: readsBytes ? [plain, "CAST(\(plain) AS BLOB)"] : [plain], text: Self.cursorText, bound: Self.bound
        )
    }

    /// A letter for the type, and then the value.
    private static func cursorText(of cells: [ListSQL.Value?]) -> String? {
        switch (cells[0], cells[cells.count - 1]) {
        case (nil, _): nil
        case (.integer(let whole), _): "i\(whole)"
        case (.real(let number), _): "r\(number)"
        case (.text(let text), .blob(let bytes)) where !text.utf8.elementsEqual(bytes): "x" + bytes.hexadecimal
        case (.text(let text), _): "t" + text
        case (.blob(let bytes), _): "b" + bytes.hexadecimal
        }
    }

    private static func bound(_ text: String) -> ListSQL? {
        let rest = String(text.unicodeScalars.dropFirst())
        return switch text.unicodeScalars.first {
        case "i": Int64(rest).map { ListSQL(.integer($0)) }
        case "r": Double(rest).map { ListSQL(.real($0)) }
        case "t": ListSQL(.text(rest))
        case "x": [UInt8](hexadecimal: rest).map { "(\(.blob($0)) || '')" }
        case "b": [UInt8](hexadecimal: rest).map { ListSQL(.blob($0)) }
        default: nil
        }
    }
}

extension Column {
    /// The truth that a word such as `yes` stands for, in either database.
    func truth(ofWord text: ListSQL) -> ListSQL {
        let cases = ListSQL.Value.truthWords.map { "WHEN '\($0.no)' THEN FALSE WHEN '\($0.yes)' THEN TRUE" }
        return "CASE lower(\(text)) \(trusted: cases.joined(separator: " ")) END"
    }
}
