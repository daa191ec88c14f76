/// How numbers and dates are written, where the command line has said.
struct Notation: Sendable {
    enum DecimalMark: String, CaseIterable, Sendable {
        case point, comma

        var byte: UInt8 { self == .point ? .dot : .comma }
    }

    enum DateOrder: String, CaseIterable, Sendable {
        case dmy, mdy
    }

    var mark: DecimalMark?
    var order: DateOrder?
}

/// One column of a table. It is numbers or dates only for as long as all its cells are.
struct Column: Sendable {
    enum Kind: Equatable, Sendable {
        case text
        case integer
        /// `isLong` if a `Double` would lose digits, and `isReal` if a `Decimal` would not do.
        case number(Notation.DecimalMark, isLong: Bool, isReal: Bool)
        case date(Notation.DateOrder, hasTime: Bool)
    }

    /// The ways in which a cell can be read.
    private struct Readings: OptionSet {
        let rawValue: UInt8

        static let integer: Readings = Readings(rawValue: 1)
        static let point: Readings = Readings(rawValue: 2)
        static let comma: Readings = Readings(rawValue: 4)
        static let dmy: Readings = Readings(rawValue: 8)
        static let mdy: Readings = Readings(rawValue: 16)
    }

    private static let gaps: [[UInt8]] = ["NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "\\N", "-"].map {
        Array($0.utf8)
    }

    let heading: String
    /// Whether it is a field of an object in another column, and so not shown unless it is asked for.
    let isNested: Bool
    /// The decimal mark that the command line or the table's other columns settle.
    var tablesMark: Notation.DecimalMark?
    private let likelyMark: Notation.DecimalMark
    private var readings: Readings = [.integer, .point, .comma, .dmy, .mdy]
    private var traits: Numeral.Traits = []
    private var hasTime: Bool = false
    private(set) var valueCount: Int = 0
    /// How many cells are numbers or dates.
    private var fitCount: Int = 0
    /// The cell that made it text, and the first that means two things.
    private var misfit: String?
    private var ambiguous: String?
    /// The first cell that only a decimal comma makes a number.
    private var commaCell: String?
    /// The currency or the per cent sign of its numbers.
    private var unit: String = ""

    init(_ heading: String, isNested: Bool, notation: Notation, likelyMark: Notation.DecimalMark) {
        self.heading = heading
        self.isNested = isNested
        self.likelyMark = notation.mark ?? likelyMark
        if let mark = notation.mark { readings.remove(mark == .point ? .comma : .point) }
        if let order = notation.order { readings.remove(order == .dmy ? .mdy : .dmy) }
    }

    /// Whether a cell among numbers or dates says that there is no value.
    static func isMissing(_ cell: Bytes) -> Bool {
        cell.count <= 4 && cell.last?.isDigit == false && gaps.contains(where: cell.elementsEqual)
    }

    var kind: Kind {
        if valueCount == 0 { return .text }
        if readings.contains(.integer) { return .integer }
        guard readings.isDisjoint(with: [.dmy, .mdy]) else {
            return .date(readings.contains(.mdy) ? .mdy : .dmy, hasTime: hasTime)
        }
        guard let mark else { return .text }
        return .number(mark, isLong: traits.contains(.long), isReal: traits.contains(.real))
    }

    /// The mark that its own cells prove, if they do. Points alone, as in `192.168.100.200`, prove nothing.
    var provenMark: Notation.DecimalMark? {
        guard traits.contains(.marked), readings.contains(.point) != readings.contains(.comma) else { return nil }
        return readings.contains(.point) ? .point : traits.contains(.comma) ? .comma : nil
    }

    private var mark: Notation.DecimalMark? {
        let takesComma = readings.contains(.comma) && (tablesMark ?? likelyMark) == .comma
        return provenMark ?? (takesComma ? .comma : readings.contains(.point) ? .point : nil)
    }

    /// Why comparing its values may not give what the reader means.
    var doubt: String? {
        switch kind {
        case .text where fitCount * 2 > valueCount && !traits.contains(.code):
            misfit.map { "\"\(heading)\" is compared as text, as \($0)" }
        case .date where readings.isSuperset(of: [.dmy, .mdy]):
            ambiguous.map {
                "\"\(heading)\" is read with the month first, but \($0); say which with --dates dmy or mdy"
            }
        case .number(let mark, _, _)
        where readings.isSuperset(of: [.point, .comma]) && tablesMark == nil
            && (likelyMark == .comma || traits.contains(.comma)):
            ambiguous.map {
                "\"\(heading)\" is read with a decimal \(mark), but \($0); say which with --decimal point or comma"
            }
        case .number(.comma, _, _) where likelyMark == .point:
            commaCell.map {
                "\"\(heading)\" is read with a decimal comma, as \($0); say if so with --decimal comma or point"
            }
        default: nil
        }
    }

    mutating func note(_ cell: Bytes, on line: Int) {
        guard !Self.isMissing(cell) else { return }
        valueCount += 1
        // A column that is plainly text is not worth more time.
        guard !readings.isEmpty || valueCount < 100 || fitCount * 4 > valueCount else { return }
        let date = readings.contains(.point) ? nil : WrittenDate(cell)
        let (own, isAmbiguous) = date.map { read($0) } ?? read(cell)
        if !own.isEmpty { fitCount += 1 }
        readings.formIntersection(own)
        var place: String { "line \(line) has \"\(cell.prefix(40).text)\"" }
        if readings.isEmpty, misfit == nil { misfit = place }
        if own == .comma, commaCell == nil { commaCell = place }
        if isAmbiguous, ambiguous == nil { ambiguous = "\"\(cell.text)\" on line \(line) can be read two ways" }
    }

    private mutating func read(_ cell: Bytes) -> (Readings, isAmbiguous: Bool) {
        let point = Numeral(cell, mark: .dot)
        // Without a point or a comma, both marks give the same.
        let isUnmarked = point?.traits.contains(.marked) == false
        let isOpen = point == nil || readings.contains(.comma)
        let comma = isUnmarked ? point : isOpen ? Numeral(cell, mark: .comma) : nil
        guard let number = point ?? comma else { return WrittenDate(cell).map { read($0) } ?? ([], false) }
        traits.formUnion(number.traits)
        guard !number.traits.contains(.code) else { return ([], false) }
        if number.traits.contains(.dressed) {
            let own = cell.text.filter { $0.isCurrencySymbol || $0 == "%" }
            // Dollars and euros can be neither compared nor added.
            if unit.isEmpty { unit = own } else if !own.isEmpty, own != unit { readings = [] }
        }
        var own: Readings = number.traits.isEmpty ? .integer : []
        if point != nil { own.insert(.point) }
        if comma != nil { own.insert(.comma) }
        return (own, point != nil && comma != nil && !isUnmarked)
    }

    private mutating func read(_ date: WrittenDate) -> (Readings, isAmbiguous: Bool) {
        let (dayFirst, monthFirst) = (date.time(in: .dmy), date.time(in: .mdy))
        var own: Readings = dayFirst == nil ? [] : .dmy
        if monthFirst != nil { own.insert(.mdy) }
        hasTime = hasTime || date.hasTime
        return (own, dayFirst != monthFirst)
    }
}
